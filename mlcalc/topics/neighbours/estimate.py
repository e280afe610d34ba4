"""A mixture in floats, for screening densities and for the passes of EM that are not shown."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mlcalc.inputs.column import Floats

SINGULAR = 1e-13  # floats cannot tell a matrix this ill-conditioned from a singular one
FARTHEST = -2e6  # the logarithm of the least density that the number system holds


class Expectation(NamedTuple):
    """`shares` has a row for each component. `lost` lists the points that have no density."""

    shares: Floats
    likelihood: float
    lost: list[int]


class Estimate(NamedTuple):
    """The first axis of each array is the component. `points` have a row for each feature."""

    mixing: Floats
    means: Floats
    covariances: Floats

    def log_weighted(self, points: Floats) -> Floats:
        """ln(w·density), with a row for each component and a column for each point."""
        roots = np.linalg.cholesky(self.covariances)
        scales = np.log(roots.diagonal(0, 1, 2)).sum(axis=1) + len(points) * np.log(2 * np.pi) / 2
        logs = np.empty((len(roots), points.shape[1]))
        with np.errstate(divide="ignore", over="ignore"):
            for j, whitening in enumerate(np.linalg.inv(roots)):
                whitened = whitening @ (points - self.means[j, :, None])
                logs[j] = np.einsum("ij,ij->j", whitened, whitened) / -2
            logs += (np.log(np.maximum(self.mixing, 0)) - scales)[:, None]
        return logs

    def expected(self, points: Floats) -> Expectation:
        logs = self.log_weighted(points)
        top = logs.max(axis=0)
        if not top.min() > FARTHEST:
            return Expectation(logs, -np.inf, [int(top.argmin())])
        shares = np.exp(np.subtract(logs, top, out=logs), out=logs)
        sums = shares.sum(axis=0)
        shares /= sums
        return Expectation(shares, float(top.sum() + np.log(sums).sum()), [])

    def refitted(self, points: Floats, shares: Floats) -> Estimate:
        """A component with no share of any row keeps its mean and spread."""
        sizes, means, covariances = shares.sum(axis=1), self.means.copy(), self.covariances.copy()
        for j in sizes.nonzero()[0].tolist():
            means[j] = points @ shares[j] / sizes[j]
            gaps = points - means[j, :, None]
            spread = (gaps * shares[j]) @ gaps.T
            covariances[j] = (spread + spread.T) / (2 * sizes[j])
        return Estimate(sizes / points.shape[1], means, covariances)


def are_spread(covariances: Floats, floor: Floats | float) -> NDArray[np.bool_]:
    """Which covariances are positive definite, with every variance above `floor`."""
    variances = covariances.diagonal(0, 1, 2)
    spread = np.array(np.isfinite(covariances).all(axis=(1, 2)) & (variances > floor).all(axis=1))
    if variances.shape[1] > 1:
        sds = np.sqrt(variances[spread])
        correlations = covariances[spread] / sds[:, None] / sds[:, :, None]
        spread[spread] = np.linalg.eigvalsh(correlations)[:, 0] > SINGULAR
    return spread
