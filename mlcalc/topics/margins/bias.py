"""A machine's bias b, from a support vector on the margin or from the limits on it."""

from collections.abc import Callable
from typing import Any

from mlcalc.topics.margins.multipliers import Multipliers, Task
from mlcalc.working import Expr, Maths, Num, PerRow, Work, num, result, total, worked


def _on_edge(task: Task, k: int, sums: PerRow[Num]) -> Expr:
    """The b that puts a multiplier's row on its margin, or on its edge of the tube."""
    row = task.dual.rows[k]
    y = num(task.y[row])
    if task.epsilon:
        y = y - task.epsilon if task.dual.sides[k] > 0 else y + task.epsilon
    return y - result(sums[row])


def bias(found: Multipliers, sums: PerRow[Num], work: Work) -> Num:
    task, dual, names = found.task, found.task.dual, found.task.data.names
    work.step("Bias")
    v = task.multipliers([alpha.value for alpha in found.alpha])
    free = [k for k in dual.free(found.v) if v[k]] or dual.free(v)
    free.sort(key=dual.rows.__getitem__)
    formula = "yⱼ − gⱼ" if task.classes else "yⱼ − ε·sign(αⱼ) − gⱼ"
    if not free:
        b = _between(found, sums, work)
    elif found.given:
        used = [names[dual.rows[k]] for k in free]
        each = work.each("b-from", used, lambda at: _on_edge(task, free[at], sums))
        work.say("Each support vector", " not at C" * bool(task.c), " gives a value for b.")
        work.table(
            ["row", Maths(formula)], range(len(free)), lambda at: [used[at], worked(each[at])]
        )
        values = [result(each[at]) for at in range(len(free))]
        if all(value == values[0] for value in values):
            b = work.let("b", values[0], "b")
        else:
            work.say("They differ, so take their mean.")
            b = work.let("b", work.sum(len(free), values.__getitem__) / len(free), "b")
    else:
        k, edge = free[0], "margin" if task.classes else "tube's edge"
        work.say(f"Any support vector on the {edge} gives b. Take row {names[dual.rows[k]]}.")
        slips: dict[str, Callable[[], Any]] = {
            "b has the opposite sign, as in w·x − b": lambda: -_on_edge(task, k, sums)
        }
        if task.classes:
            slips["b is taken as 1 − w·x for a row whose y is −1"] = lambda: next(
                (1 - sums[j] for j in free if task.y[j] < 0), _on_edge(task, k, sums)
            )
        b = work.let("b", _on_edge(task, k, sums), f"b = {formula}", slips)
    return b


def _between(found: Multipliers, sums: PerRow[Num], work: Work) -> Num:
    task, dual, names = found.task, found.task.dual, found.task.data.names
    gaps = [(_on_edge(task, k, sums) * -side).value for k, side in enumerate(dual.sides)]
    bounds = dual.bounds_on_b(found.v, gaps)
    work.say("Every α is at a bound, so the KKT conditions give only limits on b.")
    ends = []
    for limits, best, word in zip(bounds, (max, min), ("lower", "upper"), strict=True):
        if limits:
            k = best(limits, key=limits.__getitem__)
            ends.append(result(_on_edge(task, k, sums)))
            row = names[dual.rows[k]]
            work.say(f"Row {row} sets the {word} limit, ", worked(_on_edge(task, k, sums)), ".")
    if len(ends) == 1 or ends[0] == ends[1]:
        return work.let("b", ends[0], "b")
    options: list[Expr] = [total(ends) / 2]
    if ends[0] < ends[1]:
        work.say("Any b between them is optimal. The usual choice is the middle.")
        options += ends
        if (theirs := work.theirs("b").get(())) is not None and ends[0] < theirs < ends[1]:
            options = [num(theirs)]
    else:
        work.say("No b meets both. Take the middle.")
    return work.let("b", options[work.tie("b", range(len(options)))], "b")
