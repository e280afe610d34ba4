"""Update rules. Each turns weights and a gradient into new weights, written out or bare."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import ClassVar, TypeAlias

from mlcalc.topics.bare import LARGEST, Arithmetic, Vector, root
from mlcalc.topics.linear.costs import Slope, Weights, in_range
from mlcalc.topics.linear.equations import inverse
from mlcalc.working import (
    Equation,
    Expr,
    Maths,
    Num,
    Slips,
    Symbol,
    Undefined,
    Work,
    dot,
    result,
    stated,
)
from mlcalc.working.blocks import nested

Memory: TypeAlias = Sequence[Vector]  # the vectors that a rule keeps from one step to the next
Naming: TypeAlias = Callable[..., Vector]  # takes a name, values, a head and slips


class NoNewtonStep(Undefined):
    """The Hessian has no inverse."""


@dataclass
class Descent:
    """Plain gradient descent. The other rules change only the direction."""

    lr: Expr
    variables: Sequence[Symbol]
    memory: Memory = field(default=(), kw_only=True)
    title = "Gradient descent"
    rules: ClassVar[Sequence[str]] = ("w ← w − α·∂J/∂w",)
    bare_omits: ClassVar[Sequence[str]] = ()  # what only a worked step names

    @property
    def settings(self) -> dict[str, Expr]:
        return {key: value for key, value in vars(self).items() if isinstance(value, Expr)}

    @property
    def is_moderate(self) -> bool:
        """Whether floats can hold the settings."""
        return all(not x or (x < LARGEST and x * LARGEST > 1) for x in self.settings.values())

    def bare(self, arithmetic: Arithmetic) -> "Descent":
        settings = {key: arithmetic.of(value) for key, value in self.settings.items()}
        return replace(self, memory=nested(arithmetic.of, self.memory), **settings)

    def direction(self, g: Vector, t: int, name: Naming) -> Vector:
        return g

    def moved(self, w: Vector, g: Vector, t: int) -> Vector:
        """The bare weights after step `t`."""
        return [x - self.lr * d for x, d in zip(w, self.direction(g, t, _unnamed), strict=True)]

    def update(self, w: Weights, g: Weights, t: int, slope: Slope, work: Work) -> list[Num]:
        work.step("Update")
        return self.along(w, self.direction(g, t, partial(self.named, work)), work)

    def along(self, w: Weights, direction: Weights, work: Work) -> list[Num]:
        pairs = list(zip(w, direction, strict=True))
        slips = {
            "the step is added, not subtracted": lambda: [x + self.lr * d for x, d in pairs],
            "the learning rate is left out": lambda: [x - d for x, d in pairs],
        }
        return self.named(work, "weights", [x - self.lr * d for x, d in pairs], "{}", slips)

    def named(
        self, work: Work, name: str, values: Weights, head: str, slips: Slips | None = None
    ) -> list[Num]:
        """Name a vector, and show a line for each entry. `head` takes the variable."""
        in_range(values)
        carried = work.let(name, values, None, slips or {})
        lines = list(zip(self.variables, carried, strict=True))
        work.show(lambda: [Equation(Maths(head, variable), x) for variable, x in lines])
        return carried

    def gradient_slips(self, w: Weights, slope: Slope) -> Slips:
        if type(self) is not Descent or len(w) == 1:
            return {}

        def one_after_another() -> list[Expr]:
            moved, used = list(w), list[Expr]()
            for j in range(len(w)):
                used.append(result(slope.elsewhere(moved)[j]))
                moved[j] = result(w[j] - self.lr * used[j])
            return used

        return {"the weights are updated one after another, not together": one_after_another}


@dataclass
class Momentum(Descent):
    beta: Expr
    title = "Gradient descent with momentum"
    rules = ("v ← β·v + ∂J/∂w", "w ← w − α·v")
    bare_omits = ("velocity",)

    def direction(self, g: Vector, t: int, name: Naming) -> Vector:
        [old] = self.memory or [[0] * len(g)]
        slips = {
            "the old velocity is forgotten": lambda: g,
            "the gradient is weighted by 1 − β": lambda: _averaged(self.beta, old, g),
        }
        moved = [self.beta * v + entry for v, entry in zip(old, g, strict=True)]
        self.memory = [name("velocity", moved, "v({})", slips)]
        return self.memory[0]


@dataclass
class Adam(Descent):
    beta1: Expr
    beta2: Expr
    epsilon: Expr
    title = "Adam"
    rules = (
        "m ← β₁·m + (1 − β₁)·∂J/∂w",
        "v ← β₂·v + (1 − β₂)·(∂J/∂w)²",
        "m̂ = m/(1 − β₁^t)",
        "v̂ = v/(1 − β₂^t)",
        "w ← w − α·m̂/(√v̂ + ε)",
    )
    bare_omits = ("first-moment", "second-moment", "corrected-first", "corrected-second")

    def direction(self, g: Vector, t: int, name: Naming) -> Vector:
        m, v = self.memory or [[0] * len(g)] * 2
        m = name("first-moment", _averaged(self.beta1, m, g), "m({})")
        v = name("second-moment", _averaged(self.beta2, v, [x**2 for x in g]), "v({})")
        self.memory, skipped = [m, v], "the bias correction is skipped"
        m_hat = name("corrected-first", _corrected(m, self.beta1, t), "m̂({})", {skipped: lambda: m})
        v_hat = name(
            "corrected-second", _corrected(v, self.beta2, t), "v̂({})", {skipped: lambda: v}
        )
        return [a / (root(b) + self.epsilon) for a, b in zip(m_hat, v_hat, strict=True)]


@dataclass
class Newton(Descent):
    title = "Newton's method"
    rules = ("w ← w − α·H⁻¹·∇J",)

    def update(self, w: Weights, g: Weights, t: int, slope: Slope, work: Work) -> list[Num]:
        work.step("Update")
        in_range(second := slope.hessian())
        hessian = work.let("hessian", second)
        work.show(Equation("H", hessian[0][0] if len(g) == 1 else hessian))
        if (inverted := inverse(hessian, slope.from_floats)) is None:
            raise NoNewtonStep
        if len(g) == 1:
            return self.along(w, [g[0] / hessian[0][0]], work)
        in_range(inverted)
        work.show(stated("H⁻¹", inverted))
        slips = {"H is used in place of its inverse": lambda: [dot(row, g) for row in hessian]}
        work.say("The direction is ", Maths("d = H⁻¹·∇J"), ".")
        direction = [dot(row, g) for row in inverted]
        return self.along(w, self.named(work, "direction", direction, "d({})", slips), work)


def _unnamed(name: str, values: Vector, *working: object) -> Vector:
    return values


def _averaged(beta: Expr, old: Vector, new: Vector) -> Vector:
    rest = 1 - beta
    return [beta * before + rest * now for before, now in zip(old, new, strict=True)]


def _corrected(moment: Vector, beta: Expr, t: int) -> Vector:
    divisor = 1 - beta**t
    return [entry / divisor for entry in moment]
