"""A straight line, from the sums of squares about the means."""

import numpy as np

from mlcalc.topics.linear.costs import Weights
from mlcalc.topics.linear.sums import Sums
from mlcalc.working import Expr, Maths, Operand, Work, result, worked


def _mean(fit: Sums, j: int) -> Expr:
    """The mean of x (0) or y (1)."""
    return [fit.gram[0][1], fit.moment[0]][j] / len(fit.data)


def _deviations(fit: Sums, j: int, centres: Weights, work: Work) -> Expr:
    """Sxx (0) or Sxy (1)."""
    columns = [fit.matrix[:, 1], fit.data.y.floats]

    def term(i: int) -> Expr:
        dx = result(fit.row(i)[1] - centres[0])
        return dx * result(fit.y(i) - centres[1]) if j else dx**2

    def bulk() -> Operand:
        if fit.is_exact:
            a, b, m = centres[0], centres[j], len(fit.data)
            raw, sums = [fit.gram[1][1], fit.moment[1]][j], [fit.gram[0][1], fit.moment[0]]
            return raw - a * sums[j] - b * sums[0] + m * a * b
        return float((columns[0] - float(centres[0])) @ (columns[j] - float(centres[j])))

    return work.sum(len(fit.data), term, bulk)


def report_sums(fit: Sums, work: Work) -> None:
    if fit.is_line:
        work.report("sxx", lambda: _deviations(fit, 0, [_mean(fit, 0), _mean(fit, 1)], work))
        work.report("sxy", lambda: _deviations(fit, 1, [_mean(fit, 0), _mean(fit, 1)], work))


def line_from_sums(fit: Sums, work: Work) -> list[Expr] | None:
    """Work the line from its sums. It comes back if rounding or a student has changed it."""
    m = len(fit.data)
    if np.ptp(fit.matrix[:, 1]) == 0:
        report_sums(fit, work)
        return None
    work.step("The line from the sums of squares")
    work.steps[-1].tag = "sxx, sxy, slope, intercept"
    if (letter := fit.basis.functions[1]).symbols != ["x"]:
        work.say("Write ", Maths("x"), " for ", letter, ".")
    x = work.let("mean-x", _mean(fit, 0), "x̄ = Σ x/m")
    y = work.let("mean-y", _mean(fit, 1), "ȳ = Σ y/m")
    work.table(
        ["row", Maths("x − x̄"), Maths("y − ȳ")],
        range(m),
        lambda i: [fit.data.names[i], worked(fit.row(i)[1] - x), worked(fit.y(i) - y)],
    )
    squares, products = _deviations(fit, 0, [x, y], work), _deviations(fit, 1, [x, y], work)
    raw = "the means are not subtracted"
    sxx = work.let("sxx", squares, "Sxx = Σ (x − x̄)²", {raw: lambda: fit.gram[1][1]})
    sxy = work.let("sxy", products, "Sxy = Σ (x − x̄)·(y − ȳ)", {raw: lambda: fit.moment[1]})
    upside_down = {"the slope's ratio is upside down": lambda: sxx / sxy}
    slope = work.let("slope", sxy / sxx, "w₁ = Sxy/Sxx", upside_down)
    added = {"w₁·x̄ is added to ȳ, not subtracted": lambda: y + slope * x}
    intercept = work.let("intercept", y - slope * x, "w₀ = ȳ − w₁·x̄", added)
    carried = [x, y, sxx, sxy, slope, intercept]
    if any(value.source is not None and value != value.source for value in carried):
        return [result(intercept), result(slope)]
    work.say("The normal equations give the same line.")
    return None
