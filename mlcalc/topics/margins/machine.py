"""From a machine's multipliers to its function, its margin and its objective."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from mlcalc.inputs.dataset import Dataset
from mlcalc.topics.margins.bias import bias
from mlcalc.topics.margins.conditions import conditions
from mlcalc.topics.margins.expansion import Expansion, as_polynomial
from mlcalc.topics.margins.kernels import Mapped, Point, letters
from mlcalc.topics.margins.model_pictures import svm_picture
from mlcalc.topics.margins.multipliers import EXACT_ROWS, Multipliers, Task, unknown
from mlcalc.topics.margins.predictions import Predictions
from mlcalc.topics.margins.scored import Hyperplane, Scored
from mlcalc.working import (
    Equation,
    Expr,
    Figure,
    Inline,
    Marked,
    Maths,
    Num,
    Operand,
    PerRow,
    Unordered,
    Value,
    Work,
    dot,
    num,
    ratio,
    result,
    sqrt,
    stated,
    total,
    worked,
)
from mlcalc.working.numbers import is_exact

UNSIGNED = "the labels yᵢ are left out of the sum over the support vectors"


@dataclass
class Machine:
    """`plane` is the hyperplane, where the kernel is linear."""

    model: Expansion
    plane: Hyperplane | None
    head: str

    def at(self, x: Point, work: Work) -> Expr:
        return self.plane.at(x) if self.plane else self.model.at(x, work)

    def over(self, test: Dataset, work: Work) -> Predictions:
        return Predictions(self.plane or self.model, test, work)


class Derivation:
    """`true` are the α's as found or given, and `alpha` those that the working goes on with."""

    def __init__(self, task: Task, true: list[Value], given: bool, work: Work) -> None:
        self.task, self.true, self.given, self.work = task, true, given, work
        self.names, self.everyone = task.data.names, range(len(true))

    def machine(self) -> Machine:
        task, work = self.task, self.work
        self.alpha = self.support_vectors()
        factors = {i: a * task.y[i] if task.classes else a for i, a in enumerate(self.alpha) if a}
        model = Expansion(task.kernel, task.data, factors)
        w = self.weights(model)
        sums = self.sums(model, w)
        found = Multipliers(task, self.true, self.alpha, self.given)
        b = bias(found, sums, work) if task.intercept else num(0)
        if task.intercept:
            self.answer(stated("b", b))
        else:
            work.report("b", lambda: b)
        plane = Hyperplane(w, b) if w and task.is_linear else None
        head = "w·x" if plane else f"Σ {task.coefficient}·K(xᵢ, x)"
        machine = Machine(replace(model, b=b), plane, head + task.plus_b)
        self.function(machine)
        slack, standing = conditions(found, sums, b, work)
        if self.given:
            self.answer(f"The given α's are {standing}.")
        self.objective(model, w, sums, slack)
        rows = Scored(
            self.names,
            lambda i: sums[i] + b,
            lambda i: Num(task.y[i]),
            task.classes,
            task.data,
            plane,
        )
        work.show(Figure(lambda: svm_picture(rows, machine.model, task.epsilon)))
        return machine

    def support_vectors(self) -> list[Num]:
        work, names = self.work, self.names
        named = work.each("alpha", names, self.true.__getitem__, final=True)
        alpha = [result(named[i]) for i in self.everyone]
        support = [i for i in self.everyone if alpha[i]]
        work.table(
            ["row", Maths("x"), Maths("y"), Maths("α")],
            self.everyone if len(names) <= work.max_rows else support,
            lambda i: [
                Marked(names[i]) if alpha[i] else names[i],
                self.task.data.point(i),
                self.task.y[i],
                Equation(Maths("{}", unknown(i)), alpha[i]),
            ],
        )
        found = work.fact("support-vectors", Unordered(names[i] for i in support))
        rule = Maths("α > 0" if self.task.classes else "α ≠ 0")
        listed = work.names(found) or "none"
        work.say("The support vectors are the rows with ", rule, f": {listed}.")
        self.answer(f"support vectors: {listed}")
        if len(alpha) <= work.max_rows:
            self.answer(stated("α", alpha))
        return alpha

    def answer(self, *parts: Inline) -> None:
        if not self.work.path(()):  # one of several machines leaves the answer to their vote
            self.work.answer(*parts)

    def weights(self, model: Expansion) -> list[Num] | None:
        task, work, rows = self.task, self.work, model.rows
        kernel = task.kernel
        if not (task.is_linear or isinstance(kernel, Mapped)):
            return None
        points = [task.point(i) for i in [*rows, 0]]
        if isinstance(kernel, Mapped):
            points = [list(map(result, kernel.mapped(point))) for point in points]

        def weights(factors: Sequence[Expr] | dict[int, Expr]) -> list[Expr]:
            def weight(column: Sequence[Num]) -> Expr:
                return work.sum(len(rows), lambda at: factors[rows[at]] * column[at])

            return list(map(weight, zip(*points, strict=True)))

        slips = {"the α's are left out of w": lambda: weights([Num(y) for y in task.y])}
        if task.classes:
            slips[UNSIGNED] = lambda: weights(self.alpha)
        work.step("Weights")
        head = f"w = Σ {task.coefficient}·{'xᵢ' if task.is_linear else 'φ(xᵢ)'}"
        w = work.let("w", weights(model.factors), head, slips)
        self.answer(stated("w", w))
        return w

    def sums(self, model: Expansion, w: list[Num] | None) -> PerRow[Num]:
        """f at each row, before b is added."""
        task, work, rows = self.task, self.work, model.rows
        linear = w if task.is_linear else None
        exact = len(task.y) <= EXACT_ROWS or all(map(is_exact, self.true))

        @cache
        def in_bulk(signed: bool) -> list[Operand]:
            factors = model.factors if signed else {i: self.alpha[i] for i in rows}
            return Expansion(task.kernel, task.data, dict(factors)).sums()

        def working(j: int, signed: bool = True) -> Expr:
            if linear:
                return dot(linear, task.point(j))

            def term(at: int) -> Expr:
                return (model.factors if signed else self.alpha)[rows[at]] * task.dual.k(
                    rows[at], j
                )

            if len(task.y) > EXACT_ROWS and j >= work.max_rows:
                return num(in_bulk(signed)[j])
            return work.sum(len(rows), term, None if exact else lambda: in_bulk(signed)[j], most=0)

        work.step("Each row's score", ", before b is added" * task.intercept)
        slips = (
            {UNSIGNED: lambda j: working(j, signed=False)} if task.classes and not linear else {}
        )
        sums = work.each("sum", self.names, working, slips=slips)
        head = Maths("gⱼ = w·xⱼ" if linear else f"gⱼ = Σ {task.coefficient}·Kᵢⱼ")
        work.table(["row", head], self.everyone, lambda j: [self.names[j], worked(sums[j])])
        return sums

    def function(self, machine: Machine) -> None:
        plane, head = machine.plane, f"f(x) = {machine.head}"
        if plane:
            found = as_polynomial(plane.at(letters("x", len(plane.w))))
        else:
            found = machine.model.multiplied_out()
        if found is None:
            self.work.show(Maths(head))
        else:
            self.work.formula("function", found, head)

    def objective(
        self, model: Expansion, w: list[Num] | None, sums: PerRow[Num], slack: PerRow[Num]
    ) -> None:
        task, work, rows = self.task, self.work, model.rows
        work.step("Margin and objective" if task.classes else "Objective")
        if w:
            squared = work.let("norm-squared", total(x**2 for x in w), "‖w‖² = Σ wⱼ²")
        else:
            terms = work.sum(len(rows), lambda at: model.factors[rows[at]] * result(sums[rows[at]]))
            noise = 1e-15 * task.dual.largest * float(np.square(model.coefficients).sum())
            head = f"‖w‖² = Σ {task.coefficient}·gᵢ"
            work.say("The length of w is taken in the kernel's feature space.")
            if len(task.y) > EXACT_ROWS and not task.dual.factors and abs(terms) < noise:
                terms = num(0)
            squared = work.let("norm-squared", terms, head)
        if task.classes and squared > 0:
            slips = {
                "only one side of the margin, 1/‖w‖, is counted": lambda: 1 / sqrt(squared),
                "the square root is left out of ‖w‖": lambda: 2 / squared,
            }
            width = work.let("margin-width", 2 / sqrt(squared), "margin width = 2/‖w‖", slips)
            self.answer(stated("margin width", width))
        elif task.classes:
            work.say("w has no length, so there is no boundary and the margin is undefined.")
            work.fact("margin-width", None)
        value, head = ratio(1, 2) * squared, "objective = ½‖w‖²"
        halved = {"the ½ is left out of ½‖w‖²": lambda: value + squared / 2}
        if task.c is not None:
            costs = [result(slack[i]) for i in self.everyone if slack[i]]
            value += task.c * work.sum(len(costs), costs.__getitem__)
            head += " + C·Σ ξᵢ"
        self.answer(stated("objective", work.let("objective", value, head, halved)))
