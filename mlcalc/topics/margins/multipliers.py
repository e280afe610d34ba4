"""One machine's question, and the working up to its multipliers: the dual, and its solution."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from itertools import combinations_with_replacement

import numpy as np

from mlcalc.errors import InputError, counted
from mlcalc.inputs.column import Floats
from mlcalc.inputs.dataset import Dataset
from mlcalc.inputs.scalars import pick
from mlcalc.topics.margins import optimum
from mlcalc.topics.margins.dual import ZERO, Dual
from mlcalc.topics.margins.gram import asymmetry, show_entries
from mlcalc.topics.margins.kernels import Kernel, Standard
from mlcalc.topics.margins.polynomials import combination
from mlcalc.topics.margins.terms import FEW_TERMS, MOST_TERMS, terms_of
from mlcalc.working import (
    Equation,
    Expr,
    Inline,
    Maths,
    Num,
    Symbol,
    Value,
    Work,
    joined,
    ratio,
    total,
)

EXACT_ROWS, EXPANDED_ROWS, WRITTEN_UNKNOWNS = 30, 5, 8


@dataclass
class Task:
    """y is ±1 for `classes`, the positive one first; with `epsilon` it is an amount."""

    data: Dataset
    y: list[Value]
    classes: tuple[str, str] | None
    kernel: Kernel
    c: Num | None
    epsilon: Num | None
    intercept: bool

    @property
    def is_linear(self) -> bool:
        return isinstance(self.kernel, Standard) and self.kernel.name == "linear"

    @property
    def coefficient(self) -> str:
        """How the factor of a row's term in f is written."""
        return "αᵢ·yᵢ" if self.classes else "αᵢ"

    @property
    def settings(self) -> str:
        return repr((self.kernel, self.c, self.epsilon, self.intercept))

    @property
    def plus_b(self) -> str:
        return " + b" * self.intercept

    @cached_property
    def point(self) -> Callable[[int], list[Num]]:
        return cache(self.data.point)

    @cached_property
    def gram(self) -> Floats:
        return self.kernel.gram(self.data)

    @cached_property
    def is_convex(self) -> bool:
        values = np.linalg.eigvalsh(self.gram)
        if asymmetry(self.gram) or values[0] < -1e-11 * abs(values[-1]):
            return False
        return not self.dual.has_negative_pivot()

    @cached_property
    def dual(self) -> Dual:
        k = cache(lambda i, j: self.kernel.of(self.point(i), self.point(j)).value)
        rows = list(range(len(self.y)))
        rewards: list[Value]
        if self.epsilon is None:
            sides, rewards = [1 if y > 0 else -1 for y in self.y], [Fraction(1)] * len(rows)
        else:
            sides, rows = [1] * len(rows) + [-1] * len(rows), rows * 2
            rewards = [self.y[i] * s - self.epsilon.value for i, s in zip(rows, sides, strict=True)]
        c = None if self.c is None else self.c.value
        most = MOST_TERMS if np.abs(self.gram).max() > 1e5 else FEW_TERMS
        terms = terms_of(self.kernel, len(self.data.features), most)
        return Dual(k, self.gram, rows, sides, rewards, c, self.intercept, terms, self.data)

    @cached_property
    def optima(self) -> tuple[list[list[Value]], bool]:
        return (optimum.optima if len(self.y) <= EXACT_ROWS else optimum.in_decimals)(self.dual)

    def alphas(self, v: Sequence[Value]) -> list[Value]:
        """One α for each row. In regression it is the difference of the row's two multipliers."""
        size = len(self.y)
        return list(v) if self.classes else [v[i] - v[size + i] for i in range(size)]

    def multipliers(self, alphas: Sequence[Value]) -> list[Value]:
        if self.classes:
            return list(alphas)
        return [max(alpha * side, ZERO) for side in (1, -1) for alpha in alphas]


@dataclass
class Multipliers:
    """`true` are the α's as found or given, and `alpha` those that the working goes on with."""

    task: Task
    true: list[Value]
    alpha: list[Num]
    given: bool

    @cached_property
    def v(self) -> list[Value]:
        return self.task.multipliers(self.true)


def unknown(row: int) -> Expr:
    return Symbol(f"alpha{row + 1}")


def given_alphas(task: Task, typed: list[Num] | dict[str, Num]) -> list[Value]:
    names = list(task.data.names)
    if isinstance(typed, dict):
        by_row = {pick(name, names, "row", "alphas"): alpha for name, alpha in typed.items()}
        typed = [by_row.get(name, Num(ZERO)) for name in names]
    if len(typed) != len(names):
        wanted = f"{counted(len(names), 'value')}, one for each row, or ROW=VALUE pairs"
        raise InputError(f"expected {wanted}, not {len(typed)}", "alphas")
    if task.classes and min(typed) < 0:
        raise InputError("expected values that are 0 or more: α itself, not α·y", "alphas")
    return [alpha.value for alpha in typed]


def show_gram(task: Task, work: Work) -> None:
    data, size = task.data, range(len(task.y))
    work.step("Dot products" if task.is_linear else "Gram matrix")
    if asymmetry(task.gram):
        raise InputError("K(x, z) differs from K(z, x), but a kernel is symmetric", "kernel")
    show_entries(data.names, lambda i, j: task.kernel.of(task.point(i), task.point(j)), True, work)
    if len(size) <= EXACT_ROWS:
        work.report("gram", lambda: [[task.dual.k(i, j) for j in size] for i in size])
    else:
        work.report("gram", lambda: task.gram, rows=len(size))


def show_dual(task: Task, work: Work) -> None:
    size, dual = len(task.y), task.dual
    alphas = [unknown(row) for row in range(size)]
    work.step("The dual problem")
    if task.classes:
        work.say("Each row has a multiplier, numbered in the table's order. Maximise")
        head = "W(α) = Σ αᵢ − ½·Σᵢ Σⱼ αᵢ·αⱼ·yᵢ·yⱼ·Kᵢⱼ"
    else:
        work.say(
            "Each row has one α, numbered in the table's order: the multiplier of the tube's "
            "upper edge less that of its lower edge, often written ", Maths("α − α*"), ". Maximise",
        )  # fmt: skip
        head = "W(α) = Σ yᵢ·αᵢ − ε·Σ |αᵢ| − ½·Σᵢ Σⱼ αᵢ·αⱼ·Kᵢⱼ"
    if size <= EXPANDED_ROWS:
        pairs = list(combinations_with_replacement(range(size), 2))
        square = combination(
            [dual.q(i, j) * (1 + (i != j)) for i, j in pairs],
            [alphas[i] ** 2 if i == j else alphas[i] * alphas[j] for i, j in pairs],
        )
        gain = total(alphas) if task.classes else combination(task.y, alphas)
        if task.epsilon:
            gain -= task.epsilon * total(map(abs, alphas))
        work.show(Equation(head, gain - ratio(1, 2) * square))
    else:
        work.show(Maths(head))
    limits = []
    if task.c is not None:
        limits.append(Maths("0 ≤ αᵢ ≤ {}" if task.classes else "|αᵢ| ≤ {}", task.c))
    elif task.classes:
        limits.append(Maths("αᵢ ≥ 0"))
    if task.intercept and size <= WRITTEN_UNKNOWNS:
        balance = combination(map(Fraction, dual.sides[:size]), alphas)
        limits.append(Maths(f"Σ {task.coefficient} = {{}} = 0", balance))
    elif task.intercept:
        limits.append(Maths(f"Σ {task.coefficient} = 0"))
    if limits:
        work.say("subject to ", joined(limits, " and "), ".")


def solved_alphas(task: Task, work: Work) -> list[Value]:
    if not task.is_convex:
        message = "this kernel's Gram matrix is not positive semi-definite on these rows"
        raise InputError(f"{message}, so it is not a valid kernel for an SVM", "kernel")
    if len(task.y) > EXACT_ROWS:
        work.note(f"Past {EXACT_ROWS} rows, the dual is solved in decimals.")
    try:
        optima, unsure = task.optima
    except optimum.Unbounded:
        raise InputError(_no_hard_margin(task), "data") from None
    options = [task.alphas(v) for v in optima]
    options = [alphas for at, alphas in enumerate(options) if alphas not in options[:at]]
    alphas = options[work.tie("alpha", range(len(options)))]
    if unsure or len(options) > 1:
        alphas = _nearest_to_theirs(task, alphas, work)
    work.step("Solve the dual")
    _show_equations(task, alphas, work)
    if len(options) > 1:
        other = next(option for option in options if option != alphas)
        example: list[Inline] = [", such as ", Maths("α = {}", other)] * (
            len(other) <= WRITTEN_UNKNOWNS
        )
        work.say("The optimum is not unique. Other α's give the same w", *example, ".")
    elif unsure:
        work.say("The rows on the margin are not independent, so other α's may be optimal too.")
    work.say("One solution is:" if unsure or len(options) > 1 else "The solution is:")
    return alphas


def _nearest_to_theirs(task: Task, alphas: list[Value], work: Work) -> list[Value]:
    """Any optimum is right, so marking goes on with the one nearest to a student's α's."""
    theirs = work.theirs("alpha")
    given = [theirs.get((name,)) for name in task.data.names]
    values = task.multipliers([ZERO if alpha is None else alpha for alpha in given])
    wanted = {k: float(x) for k, x in enumerate(values) if given[task.dual.rows[k]] is not None}
    if not wanted:
        return alphas
    nearest = optimum.nearest(
        task.dual, task.multipliers(alphas), wanted, len(alphas) <= EXACT_ROWS
    )
    return alphas if nearest is None else task.alphas(nearest)


def _no_hard_margin(task: Task) -> str:
    advice = "Give --c to allow slack"
    if task.classes is None:
        return f"no function of this kernel keeps every row within ε of its target. {advice}"
    shape = "hyperplane" if task.is_linear else "boundary of this kernel"
    shape += "" if task.intercept else " through the origin"
    one, other = task.classes
    message = f"no {shape} separates class {one} from class {other}, so there is no hard margin"
    return f"{message}. {advice}, or try another --kernel"


def _show_equations(task: Task, alphas: list[Value], work: Work) -> None:
    dual, v, names = task.dual, task.multipliers(alphas), task.data.names
    free = sorted(dual.free(v), key=dual.rows.__getitem__)
    full = [k for k, value in enumerate(v) if value == dual.c]
    edge = "the margin" if task.classes else "the tube's edge"
    groups = {
        f" on {edge}": [dual.rows[k] for k in free],
        f" at the bound {'α' if task.classes else '|α|'} = C": sorted(dual.rows[k] for k in full),
        " at α = 0": [row for row, alpha in enumerate(alphas) if not alpha],
    }
    found = [
        f"row{'s' * (len(rows) > 1)} {work.names([names[i] for i in rows])}{where}"
        for where, rows in groups.items()
        if rows
    ]
    work.say(f"A quadratic-programming search puts {'; '.join(found)}.")
    work.say("The KKT conditions, checked below, confirm that choice.")
    if not 0 < len(free) <= WRITTEN_UNKNOWNS:
        return
    target = "yⱼ" if task.classes else "yⱼ − ε·sign(αⱼ)"
    condition = Maths(f"Σ {task.coefficient}·Kᵢⱼ{task.plus_b} = {target}")
    balance: list[Inline] = [" Also ", Maths(f"Σ {task.coefficient} = 0"), "."] * task.intercept
    moved = " The known α's are moved to the right." * bool(full)
    work.say(f"Each row j on {edge} has ", condition, ".", *balance, moved)
    letters = [unknown(dual.rows[k]) for k in free] + [Symbol("b")] * task.intercept
    across = [1 if task.classes else dual.sides[k] for k in free] + [1] * task.intercept
    down = [dual.sides[k] for k in free] + [1] * task.intercept

    def equation(row: list[Value], right: Value, side: int) -> Maths:
        left = combination([x * (side * s) for x, s in zip(row, across, strict=True)], letters)
        return Maths("{} = {}", left, right * side)

    work.show(lambda: list(map(equation, dual.system(free), dual.equations(free, full), down)))
