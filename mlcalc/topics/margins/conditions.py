"""The KKT conditions of a machine, row by row, and the slack that they leave."""

from collections.abc import Callable
from functools import cache

from mlcalc.errors import InputError
from mlcalc.topics.margins.dual import added
from mlcalc.topics.margins.losses import UNCLIPPED
from mlcalc.topics.margins.multipliers import EXACT_ROWS, Multipliers
from mlcalc.topics.margins.optimum import UNSOLVED
from mlcalc.working import Equation, Expr, Maths, Num, PerRow, Work, call, num, result, worked


def conditions(
    found: Multipliers, sums: PerRow[Num], b: Expr, work: Work
) -> tuple[PerRow[Num], str]:
    """Each row's slack, and how nearly optimal the α's are."""
    task, names, everyone = found.task, found.task.data.names, range(len(found.true))
    epsilon, c = task.epsilon, task.c
    work.step("Check the KKT conditions")

    def f(i: int) -> Expr:
        return result(sums[i]) + b if task.intercept else result(sums[i])

    if epsilon is None:
        head = f"y·f = y·(g{task.plus_b})" if task.intercept else "y·f = y·g"
        measured = work.each("margin", names, lambda i: task.y[i] * f(i))
    else:
        head = f"y − f = y − (g{task.plus_b})" if task.intercept else "y − f"
        measured = work.each("residual", names, lambda i: task.y[i] - f(i))

    def shortfall(i: int) -> Expr:
        return 1 - measured[i] if epsilon is None else abs(measured[i]) - epsilon

    def at_bound(i: int) -> bool:
        return c is not None and abs(found.true[i]) >= c.value

    def needs(i: int) -> Maths:
        if epsilon is None:
            return Maths("y·f ≤ 1" if at_bound(i) else "y·f = 1" if found.true[i] else "y·f ≥ 1")
        if not found.true[i]:
            return Maths("|y − f| ≤ ε")
        up = found.true[i] > 0
        return Maths(f"y − f {'≤≥'[up] if at_bound(i) else '='} {'' if up else '−'}ε")

    @cache
    def miss(i: int) -> Expr:
        """By how much the row fails its condition."""
        if not found.true[i]:
            return result(call("max", 0, shortfall(i)))
        side = 1 if found.true[i] > 0 else -1
        gap = measured[i] - 1 if epsilon is None else epsilon - side * measured[i]
        return result(call("max", 0, gap) if at_bound(i) else abs(gap))

    optimal = (task.dual.is_optimal if found.given else task.dual.confirms)(found.v)
    if not (optimal or found.given):
        raise InputError(UNSOLVED, "data")

    def verdict(i: int) -> str:
        if not miss(i):
            return "yes"
        return "to rounding" if optimal else "no"

    work.table(
        ["row", Maths("α"), Maths(head), "needs", "holds"],
        everyone,
        lambda i: [names[i], found.alpha[i], worked(measured[i]), needs(i), verdict(i)],
    )
    standing = _verdict(found, optimal, miss, work)

    def slack_of(i: int) -> Expr:
        return call("max", 0, shortfall(i)) if at_bound(i) or not optimal else num(0)

    if c is not None:
        work.step("Slack")
    slips = {UNCLIPPED: shortfall}
    slack = work.each("slack", names, slack_of, final=True, slips=slips)
    if c is not None:
        costly = [i for i in everyone if at_bound(i) or slack[i]]
        formula = "ξ = max(0, 1 − y·f)" if epsilon is None else "ξ = max(0, |y − f| − ε)"
        if costly:
            work.table(["row", Maths(formula)], costly, lambda i: [names[i], worked(slack[i])])
        if len(costly) < len(names):
            work.say(f"Every {'other ' * bool(costly)}row has ", Maths("ξ = 0"), ".")
    return slack, standing


def _verdict(found: Multipliers, optimal: bool, miss: Callable[[int], Expr], work: Work) -> str:
    task, names, everyone = found.task, found.task.data.names, range(len(found.true))
    faults = []
    if task.intercept:
        sides = task.y if task.classes else [num(1).value] * len(task.y)
        used = [i for i in everyone if found.true[i]]
        terms = [found.true[i] * sides[i] for i in used]
        if len(task.y) <= EXACT_ROWS or found.given:
            balance = work.sum(len(used), terms.__getitem__)
            work.show(Equation(f"Σ {task.coefficient}", balance))
            faults += ["the α's do not balance to 0"] * bool(added(terms))
        else:
            work.show(Maths(f"Σ {task.coefficient} ≈ 0"))
    if task.c is not None and max(map(abs, found.true)) > task.c.value:
        faults.append("some α is beyond C")
    if optimal and not task.is_convex:
        work.say("The conditions hold, but K is not a valid kernel, so they prove nothing.")
        work.fact("optimal", None)
        return "not provably optimal"
    work.fact("optimal", optimal)
    if optimal:
        if [alpha.value for alpha in found.alpha] == found.true:
            work.say("Every condition holds, so these α's are optimal.")
        else:
            work.say("Every condition holds for the α's before they are rounded.")
        return "optimal"
    worst = max(everyone, key=miss)
    if miss(worst):
        work.say(f"Row {names[worst]} misses its condition most, by ", miss(worst), ".")
    work.say(f"These α's are not optimal{''.join(f'; {fault}' for fault in faults)}.")
    if miss(worst) < 0.02 and not faults:
        work.say("So small a miss may come from rounding the α's.")
        return "not exactly optimal"
    return "not optimal"
