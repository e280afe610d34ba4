"""A run of gradient steps. Those that nobody sees, rounds or marks are taken in bare numbers."""

from __future__ import annotations

import math
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from decimal import localcontext
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from mlcalc.topics.bare import LARGEST, Vector, carried
from mlcalc.topics.linear.costs import Weights, in_range
from mlcalc.topics.linear.drift import Shadow
from mlcalc.topics.linear.optimizers import Descent, Memory, Newton
from mlcalc.working import Equation, Expr, Num, Work
from mlcalc.working.blocks import nested
from mlcalc.working.numbers import CARRIED
from mlcalc.working.page import MAX_ROWS

if TYPE_CHECKING:
    from mlcalc.topics.linear.data_cost import DataCost
    from mlcalc.topics.linear.function_cost import FunctionCost

Cost: TypeAlias = "FunctionCost | DataCost"
SAFE_STEPS = 10  # too few to use up the digits that are carried
SHORT = 10**15  # fractions with larger denominators will not stay exact for long


class BareStep(NamedTuple):
    number: int
    before: Vector
    gradient: Vector
    after: Vector
    memory: Memory


def take_step(
    cost: Cost, w: Weights, number: int, rule: Descent, work: Work
) -> tuple[Num, list[Num]]:
    """The cost before the step, and the weights after it."""
    height, slope = cost.slope(w, number, work)
    in_range(slope.entries)
    g = work.let("gradient", slope.entries, None, {**slope.slips, **rule.gradient_slips(w, slope)})
    work.show(lambda: list(map(Equation, slope.heads, g)))
    return height, rule.update(w, g, number, slope, work)


class Run:
    """`w` is where the run has reached. `heights` give the cost before each step."""

    def __init__(self, cost: Cost, start: Weights, rule: Descent, steps: int, work: Work) -> None:
        self.cost, self.w, self.rule, self.steps, self.work = cost, start, rule, steps, work
        self.path: list[Vector] = [start]
        self.heights: list[Callable[[], Expr]] = []
        is_long = steps > MAX_ROWS
        self.may_coast = is_long and not isinstance(rule, Newton) and rule.is_moderate
        self.shadow = None
        if steps > SAFE_STEPS and cost.may_be_chaotic(rule):
            its_rule = rule.bare(cost.arithmetic)
            self.shadow = Shadow(self._shadow_step, its_rule, cost.arithmetic, cost.is_smooth)

    @property
    def taken(self) -> int:
        return len(self.path) - 1

    def complete(self) -> None:
        """Take every step, or raise Undefined at the first that cannot be taken."""
        while self.taken < self.steps:
            is_hidden = not self.work.shows(self.taken + 1, self.steps)
            if self.may_coast and is_hidden and not self._stays_exact:
                self._coast()
            self._work_step(self.taken + 1)

    @property
    def _stays_exact(self) -> bool:
        short = (isinstance(x.value, Fraction) and x.value.denominator < SHORT for x in self.w)
        return self.cost.is_cheap and all(short)

    def _is_followed(self, number: int) -> bool:
        """A step on many rows counts as several, since nobody rounds or slips through those."""
        passes = self.steps * math.ceil(self.cost.rows_per_step / MAX_ROWS)
        return self.work.follows("step", number, passes)

    def _work_step(self, number: int) -> None:
        cost, work = self.cost, self.work
        if self.shadow and not all(isinstance(x.value, Fraction) for x in self.w):
            w, memory = nested(cost.arithmetic.of, [self.w, self.rule.memory])
            with localcontext(CARRIED), cost.quietly():
                self.shadow.follow(w, memory, number)
        with work.part("step", number, f"Gradient step {number}", rows=cost.rows_per_step):
            height, self.w = take_step(cost, self.w, number, self.rule, work)
        if self.shadow and self._is_followed(number):
            self.shadow.start_again()
        self.path.append(self.w)
        self.heights.append(lambda: height)

    def _shadow_step(self, w: Vector, number: int, rule: Descent) -> Vector:
        if isinstance(rule, Newton):
            step = take_step(copy(self.cost), nested(carried, w), number, self.rule, Work())
            return self.cost.arithmetic.each(step[1])
        return rule.moved(w, self.cost.shadow_gradient(w, number), number)

    def _coast(self) -> None:
        """Take bare steps, up to the next that has to be worked."""
        stretch: list[BareStep] = []
        with localcontext(CARRIED), self.cost.quietly():
            if not self._bare_steps(stretch):
                # The run may end here, so its last step is shown, or all of them if they are few.
                self.may_coast = False
                del stretch[-1 if self.taken + len(stretch) > self.work.max_rows + 1 else 0 :]
        for step in stretch:
            self._record(step)
        if stretch:
            for name in (*self.cost.bare_omits, *self.rule.bare_omits):
                self.work.leaves_out(("step", "*", name))
            self.w = nested(carried, self.cost.resume(self.path))
            self.rule.memory = nested(carried, stretch[-1].memory)

    def _bare_steps(self, stretch: list[BareStep]) -> bool:
        """Add steps to `stretch`, and say whether all went well. The last step is only tried."""
        cost, first = self.cost, self.taken + 1
        w: Vector = cost.arithmetic.each(self.w)
        rule = self.rule.bare(cost.arithmetic)
        with suppress(ArithmeticError):
            for number in range(first, self.steps + 1):
                if self._is_followed(number):
                    break
                if self.shadow:
                    self.shadow.follow(w, rule.memory, number)
                g = cost.bare_gradient(w, number)
                if not sum(map(abs, (*w, *g))) < LARGEST:
                    return False
                before, w = w, rule.moved(w, g, number)
                if not cost.is_smooth:
                    w = cost.arithmetic.landed(before, w)
                if number < self.steps:
                    stretch.append(BareStep(number, before, g, w, rule.memory))
            return True
        return False

    def _record(self, step: BareStep) -> None:
        work, height = self.work, partial(self.cost.bare_cost, step.before, step.number)
        with work.part("step", step.number, rows=self.cost.rows_per_step):
            for title in self.cost.step_titles:
                work.step(title)
            work.report("cost", height)
            work.report("gradient", partial(nested, carried, step.gradient))
            work.step("Update")
            work.report("weights", partial(nested, carried, step.after))
        self.path.append(step.after)
        self.heights.append(height)
