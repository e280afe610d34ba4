"""A cost that is given as a formula."""

import re
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from functools import cached_property

from mlcalc.errors import InputError, listed
from mlcalc.inputs.scalars import pick
from mlcalc.topics.bare import DECIMALS, Vector
from mlcalc.topics.linear.costs import (
    Slope,
    Square,
    Weights,
    WithCost,
    each_stated,
    in_range,
    partial_of,
    read_penalty,
    values_by_letter,
)
from mlcalc.topics.linear.optimizers import Descent
from mlcalc.working import Equation, Expr, Maths, Num, Real, Symbol, Value, Work, joined, total
from mlcalc.working.numbers import apply, to_decimal

MAX_VARIABLES = 50


@dataclass
class FunctionCost:
    """`constants` are the letters that are neither variables nor given a value."""

    function: Expr
    variables: list[Symbol]
    constants: list[str]
    start: Weights | None
    gradient: list[Expr] = field(default_factory=list)
    rows_per_step = 1
    arithmetic = DECIMALS
    is_cheap, is_smooth = True, False
    step_titles = ("Cost and gradient",)
    bare_omits = ()

    def may_be_chaotic(self, rule: Descent) -> bool:
        return True

    def at(self, formula: Expr, w: Weights) -> Expr:
        return formula.substitute({v.name: x for v, x in zip(self.variables, w, strict=True)})

    def gradient_at(self, w: Weights) -> list[Expr]:
        return [self.at(entry, w) for entry in self.gradient]

    @cached_property
    def hessian(self) -> list[list[Expr]]:
        from mlcalc.topics.linear.calculus import hessian

        return hessian(self.gradient, self.variables)

    def hessian_at(self, w: Weights) -> Square:
        return [[self.at(entry, w) for entry in row] for row in self.hessian]

    @cached_property
    def corners(self) -> list[Expr]:
        """Formulas that are zero where the function may have a corner."""
        return [node.args[0] for g in self.gradient for node in g.walk() if node.op == "sign"]

    def has_corner_at(self, w: Weights) -> bool:
        return any(self.at(corner, w) == 0 for corner in self.corners)

    def differentiate(self, work: Work) -> None:
        from mlcalc.topics.linear.calculus import derivative

        count = len(self.variables)
        work.step("Derivative" if count == 1 else "Partial derivatives")
        self.gradient = [
            work.formula(("derivative", v.name), derivative(self.function, v), partial_of(v, count))
            for v in self.variables
        ]

    def slope(self, w: Weights, number: int, work: Work) -> tuple[Num, Slope]:
        """Write out the cost before step `number`, and give the gradient there."""
        in_range(height := self.at(self.function, w))
        work.step("Cost and gradient at ", each_stated(self.variables, w))
        cost = work.let("cost", height, "J")
        if self.has_corner_at(w):
            work.say("The formula has a corner here. Take ", Maths("sign(0) = 0"), ".")
        heads = [
            Maths("{} = {}", partial_of(v, len(w)), entry)
            if entry.symbols
            else partial_of(v, len(w))
            for v, entry in zip(self.variables, self.gradient, strict=True)
        ]
        return cost, Slope(self.gradient_at(w), heads, self.gradient_at, lambda: self.hessian_at(w))

    def final(self, w: Weights, work: Work) -> Num:
        in_range(height := self.at(self.function, w))
        work.step("Cost at the new point")
        return work.let("cost", height, "J")

    def quietly(self) -> AbstractContextManager[None]:
        return nullcontext()

    def _known(self, w: Vector) -> dict[str, Value]:
        return {v.name: Real(x) for v, x in zip(self.variables, w, strict=True)}

    def shadow_gradient(self, w: Vector, number: int) -> Vector:
        return self.bare_gradient(w, number)

    def bare_cost(self, w: Vector, number: int) -> Num:
        return Num(_value(self.function, self._known(w)))

    def bare_gradient(self, w: Vector, number: int) -> Vector:
        in_range(self.bare_cost(w, number))
        known = self._known(w)
        return [to_decimal(_value(entry, known)) for entry in self.gradient]

    def resume(self, path: Sequence[Vector]) -> Vector:
        return path[-1]

    def height(self, w: Sequence[float]) -> float:
        from mlcalc.topics.linear.floats import evaluate

        return float(evaluate(self.function, self.variables, w))


def _value(formula: Expr, known: dict[str, Value]) -> Value:
    if isinstance(formula, Symbol):
        return known[formula.name]
    if not formula.args:
        return formula.value
    return apply(formula.op, *[_value(arg, known) for arg in formula.args])


def read_function(problem: WithCost, work: Work) -> FunctionCost:
    """The function, its variables and its starting point, echoed as they were read."""
    from mlcalc.topics.linear.calculus import refuse_unworkable

    definition = problem.need("function")
    function: Expr = definition.body
    names = _variable_names(problem.variables or definition.variables, function.symbols)
    ordered = sorted(names, key=_alphabetical)
    variables = [Symbol(name) for name in ordered]
    if penalty := read_penalty(problem, False, work):
        if penalty.scale.per_row:
            raise InputError("a function has no rows to count; use 1 or 1/2", "penalty-scale")
        function = total([function, *penalty.terms(variables, 1)])
    work.given(Equation(Maths("J({})", joined(variables)), function))

    start = None
    if problem.start is not None:
        others = [name for name in function.symbols if name not in names]
        values = values_by_letter(problem.start, ordered, others)
        if names != ordered and isinstance(problem.start, list):
            work.note(f"The start is read in alphabetical order: {listed(ordered)}.")
        start = [values.pop(name) for name in ordered]
        if values:
            work.given(each_stated([Symbol(name) for name in values], list(values.values())))
            function = function.substitute(values)
        work.given("start at ", each_stated(variables, start))
    refuse_unworkable(function)
    constants = [name for name in function.symbols if name not in names]
    return FunctionCost(function, variables, constants, start)


def _variable_names(chosen: Sequence[Expr], letters: Sequence[str]) -> list[str]:
    if not letters:
        raise InputError("expected a formula with a variable in it, such as (w-3)^2", "function")
    if taken := [name for name in letters if name in ("lr", "alpha", "α")]:
        raise InputError(f"{taken[0]} stands for the learning rate; use another letter", "function")
    names = []
    for letter in chosen:
        if not isinstance(letter, Symbol):
            raise InputError("expected single letters, such as w,b or w1,w2", "variables")
        names.append(pick(letter.name, letters, "letter", "variables"))
    names = list(dict.fromkeys(names)) or sorted(letters, key=_alphabetical)
    if len(names) > MAX_VARIABLES:
        raise InputError(f"the variables pass the limit of {MAX_VARIABLES}", "function")
    return names


def _alphabetical(name: str) -> tuple[str, int, str]:
    """A sort key that puts w2 before w10."""
    stem = re.sub("[0-9]+$", "", name)
    return stem.casefold(), int(name[len(stem) :] or -1), name
