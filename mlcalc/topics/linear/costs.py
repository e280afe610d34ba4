"""How a cost is stated, as a formula or as a model with data, and its penalty."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal, TypeAlias

from mlcalc.errors import InputError, counted, listed
from mlcalc.inputs import scalars
from mlcalc.inputs.fields import (
    Flag,
    Functions,
    Label,
    Natural,
    NonNegative,
    Number,
    Positive,
    Shape,
    Vector,
    formula,
    list_or_mapping,
    number,
    reads,
)
from mlcalc.inputs.problem import option
from mlcalc.inputs.tabular import WithTarget
from mlcalc.working import (
    Expr,
    Maths,
    Num,
    Slips,
    Symbol,
    Text,
    Work,
    call,
    joined,
    num,
    ratio,
    stated,
    total,
)
from mlcalc.working.blocks import nested
from mlcalc.working.numbers import TooLarge, magnitude

RATE = Symbol("lr", "α")
LARGEST_POWER = 300  # of ten; a run stops there, near where floats overflow
Weights: TypeAlias = Sequence[Expr]
Square: TypeAlias = Sequence[Sequence[Expr]]


@dataclass
class Definition:
    """A formula, and the variables in its heading if it was typed as `J(w, b) = …`."""

    body: Expr
    variables: list[Expr]


def definition(raw: object) -> Definition:
    typed = scalars.text(raw, "a formula")
    heading = re.match(r"[^\W\d]\w*\s*(?:\(([^()]*)\)\s*)?=", typed)
    if not heading:
        return Definition(formula(typed), [])
    names = heading[1].split(",") if heading[1] else []
    return Definition(formula(typed[heading.end() :]), [formula(name) for name in names])


Defined = Annotated[Definition, reads(definition), Shape("FORMULA")]
Start = Annotated[list[Num] | dict[str, Num], reads(list_or_mapping(number)), Shape("W=1")]


class WithCost(WithTarget):
    stated_by = ("function", "data")

    function: Defined | None = option("The cost as a formula, such as (w-3)^2 + 4.")
    variables: Functions | None = option("The letters that are weights; by default all.")
    start: Start | None = option("The starting point: w=1,b=0, or a list in alphabetical order.")
    lr: Positive | None = option("The learning rate.")
    model: Literal["linear", "logistic"] = option("The model to fit to the data.", "linear")
    weights: Vector | None = option("The model's starting weights, w0 first; by default zeros.")
    bias: Number | None = option("w0, when weights has one entry per feature.")
    intercept: Flag | None = option("Whether the model has a w0; by default, as weights implies.")
    degree: Natural = option("Use every product of the features up to this degree.", "1")
    positive: Label | None = option("The label that counts as 1 in a logistic model.")
    loss_scale: Literal["1/2m", "1/m", "1/2", "1"] | None = option(
        "The factor before the summed loss; by default 1/2m if linear and 1/m if logistic."
    )
    l2: NonNegative | None = option("The strength of a penalty on the squared weights.")
    l1: NonNegative | None = option("The strength of a penalty on the weights' sizes.")
    penalty_scale: Literal["1", "1/2", "1/m", "1/2m"] = option("The penalty's factor.", "1")
    penalise_bias: Flag = option("Whether the penalty covers w0.", "false")


def values_by_letter(
    start: Sequence[Num] | dict[str, Num], variables: Sequence[str], others: Sequence[str] = ()
) -> dict[str, Num]:
    """`start` as a value for each variable. A mapping may give values to `others` too."""
    if not isinstance(start, dict):
        if len(start) != len(variables):
            wanted = f"{counted(len(variables), 'value')} ({listed(variables)})"
            raise InputError(f"expected {wanted}, not {len(start)}", "start")
        return dict(zip(variables, start, strict=True))
    values = {}
    for typed, value in start.items():
        letter = formula(typed)
        name = letter.name if isinstance(letter, Symbol) else typed
        values[scalars.pick(name, [*variables, *others], "letter", "start")] = value
    if missing := [name for name in variables if name not in values]:
        raise InputError(f"expected a value for {listed(missing)} too", "start")
    return values


def each_stated(variables: Sequence[Symbol], values: Weights) -> Text:
    """w₀ = 1, w₁ ≈ 0.3333."""
    return joined([stated(Maths("{}", v), x) for v, x in zip(variables, values, strict=True)])


def partial_of(variable: Symbol, count: int) -> Maths:
    return Maths("dJ/d{}" if count == 1 else "∂J/∂{}", variable)


def in_range(values: Expr | Weights | Square) -> None:
    """Work the values out now, so that a failure comes before anything is written."""

    def check(item: Expr) -> None:
        if item.value and magnitude(item.value) >= LARGEST_POWER:
            raise TooLarge

    nested(check, values)


@dataclass
class Slope:
    """The gradient at a point, written out. `elsewhere` gives it at another point."""

    entries: list[Expr]
    heads: list[Maths]
    elsewhere: Callable[[Weights], list[Expr]]
    hessian: Callable[[], Square]
    slips: Slips = field(default_factory=dict)
    from_floats: bool = False


@dataclass(frozen=True)
class Scale:
    """A factor top/bottom before a sum, divided by m if `per_row`."""

    top: int = 1
    bottom: int = 1
    per_row: bool = False

    @classmethod
    def named(cls, name: str) -> "Scale":
        return cls(1, 2 if "2" in name else 1, "m" in name)

    @property
    def doubled(self) -> "Scale":
        """The factor once a square has been differentiated."""
        return Scale(2 // self.bottom, 1, self.per_row)

    @property
    def notation(self) -> str:
        if self.per_row:
            return "(1/(2m))·" if self.bottom == 2 else f"({self.top}/m)·"
        return "(1/2)·" if self.bottom == 2 else "2·" if self.top == 2 else ""

    def times(self, amount: Expr, m: int) -> Expr:
        if self.per_row:
            return ratio(self.top, num(2) * m if self.bottom == 2 else m) * amount
        if self.bottom == 2:
            return ratio(1, 2) * amount
        return 2 * amount if self.top == 2 else amount


@dataclass(frozen=True)
class Penalty:
    """λ·Σw² and λ·Σ|w|, over the weights from position `first` on."""

    l2: Expr | None = None
    l1: Expr | None = None
    scale: Scale = Scale()
    first: int = 0

    def __bool__(self) -> bool:
        return bool(self.l2 or self.l1)

    @property
    def letters(self) -> tuple[str, str]:
        return ("λ₂", "λ₁") if self.l2 and self.l1 else ("λ", "λ")

    @property
    def notation(self) -> str:
        ridge = f" + {self.scale.notation}{self.letters[0]}·Σ wⱼ²" if self.l2 else ""
        return ridge + (f" + {self.scale.notation}{self.letters[1]}·Σ |wⱼ|" if self.l1 else "")

    @property
    def slope_notation(self) -> str:
        ridge = f" + {self.scale.doubled.notation}{self.letters[0]}·wⱼ" if self.l2 else ""
        return ridge + (f" + {self.scale.notation}{self.letters[1]}·sign(wⱼ)" if self.l1 else "")

    def terms(self, w: Weights, m: int) -> list[Expr]:
        covered = w[self.first :]
        ridge = [self.l2 * total(x**2 for x in covered)] if self.l2 else []
        lasso = [self.l1 * total(map(abs, covered))] if self.l1 else []
        return [self.scale.times(term, m) for term in ridge + lasso]

    def slopes(self, w: Weights, j: int, m: int) -> list[Expr]:
        if j < self.first:
            return []
        ridge = [self.scale.doubled.times(self.l2 * w[j], m)] if self.l2 else []
        return ridge + ([self.scale.times(self.l1 * call("sign", w[j]), m)] if self.l1 else [])

    def curvature(self, j: int, k: int, m: int) -> list[Expr]:
        covered = j == k >= self.first
        return [self.scale.doubled.times(self.l2, m)] if self.l2 and covered else []


def read_penalty(problem: WithCost, has_bias: bool, work: Work) -> Penalty:
    l2, l1 = problem.l2, problem.l1
    if l2 is None and l1 is None:
        return Penalty()
    first = int(has_bias and not problem.penalise_bias)
    penalty = Penalty(l2, l1, Scale.named(problem.penalty_scale), first)
    if penalty:
        strengths = zip(penalty.letters, (l2, l1), strict=True)
        work.given(joined([stated(letter, value) for letter, value in strengths if value]))
        work.convention("penalty-scale", "penalty ", Maths(penalty.notation.removeprefix(" + ")))
        if has_bias:
            treated = " not penalised" if first else " penalised too"
            work.convention("penalise-bias", Maths("w₀"), treated)
    return penalty
