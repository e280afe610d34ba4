"""Expectation–maximisation: share each row among the components, then refit each one."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np

from mlcalc.errors import InputError, counted
from mlcalc.inputs.dataset import Dataset
from mlcalc.topics.neighbours.cluster_pictures import components
from mlcalc.topics.neighbours.e_step import expectation
from mlcalc.topics.neighbours.estimate import Estimate, are_spread
from mlcalc.topics.neighbours.m_step import maximisation
from mlcalc.topics.neighbours.mixture import Mixture
from mlcalc.topics.origins import all_centred
from mlcalc.working import Figure, Slips, Work

RESOLUTION = 1e-13  # an sd this much smaller than the rows' offsets has collapsed
# What an E-step names, and a pass in floats does not.
JOINT = ("determinant", "inverse", "squared-distance")
BY_ROW = ("density", "weighted", "total", "responsibility")


def fit(data: Dataset, mixture: Mixture, iterations: int, work: Work) -> None:
    (origin, points), rows = all_centred(data.features), 3 * len(data)
    floor = np.maximum((RESOLUTION * abs(points).max(axis=1)) ** 2, 1e-200)
    estimate, coasted = mixture.floats_from(origin), False

    def finally_named(name: str, value: Any, slips: Slips) -> Any:
        """The last update has two names, and a student may give either."""
        inside = work.let(("iteration", iterations, name), value, slips=slips)
        return work.let(name, inside, slips=slips)

    for n in range(1, iterations + 1):
        hidden = n < iterations and not work.shows(n, n + 1, (n + 1) * rows)  # even if it collapses
        e = estimate.expected(points)
        if e.lost:
            row = data.names[e.lost[0]]
            reason = f"row {row} is so many standard deviations from every mean that its density"
            raise InputError(f"{reason} is 0; start from nearer means or larger variances", "means")
        if hidden and not work.follows("iteration", n, iterations):
            refitted = estimate.refitted(points, e.shares)
            if are_spread(refitted.covariances, floor).all():  # a collapse is worked in full
                estimate, coasted = refitted, True
                with work.part("iteration", n, rows=rows):
                    means = estimate.means + list(map(float, origin))
                    _report(estimate._replace(means=means), e.likelihood, len(data), work)
                for name in BY_ROW if mixture.on_a_line else (*JOINT, *BY_ROW):
                    work.leaves_out(("iteration", "*", name))
                continue
        mixture = Mixture.of(estimate, origin) if coasted else mixture
        with work.part("iteration", n, f"Iteration {n}", rows=rows):
            shares = expectation(data, mixture, e, work)
            if n < iterations:
                mixture = maximisation(data, mixture, shares, partial(_named, work))
        if n == iterations:
            mixture = maximisation(data, mixture, shares, finally_named)
        estimate, coasted = mixture.floats_from(origin), False
        collapsed = np.flatnonzero(~are_spread(estimate.covariances, floor)).tolist()
        if collapsed:
            break

    if collapsed:
        work.step("A component has collapsed")
        what = "variance is 0" if mixture.on_a_line else "covariance is singular"
        for j in collapsed:
            work.say(f"Component {j + 1}'s {what}, or too nearly so to give a density.")
        work.say(f"No further E-step is possible. The steps up to iteration {n} stand.")
    else:
        work.show(Figure(partial(components, data, mixture)))
    if n < iterations:
        work.let("mixing", mixture.mixing)
        work.let("means", mixture.flat(mixture.means))
        work.let(mixture.spreads, mixture.flat(mixture.covariances))
    work.answer(f"after {counted(n, 'iteration')}{', with a collapse' if collapsed else ''}:")
    for j in range(len(mixture)):
        work.answer(mixture.described(j))


def _report(estimate: Estimate, likelihood: float, size: int, work: Work) -> None:
    """Name the results of a pass whose working is not shown."""
    on_a_line = estimate.means.shape[1] == 1
    work.step("E-step and M-step")
    work.report("log-likelihood", lambda: likelihood)
    work.report("sizes", lambda: estimate.mixing * size)
    work.report("mixing", estimate.mixing.tolist)
    work.report("means", estimate.means.ravel if on_a_line else estimate.means.tolist)
    spreads = estimate.covariances.ravel if on_a_line else estimate.covariances.tolist
    work.report("variances" if on_a_line else "covariances", spreads)


def _named(work: Work, name: str, value: Any, slips: Slips) -> Any:
    return work.let(name, value, slips=slips)
