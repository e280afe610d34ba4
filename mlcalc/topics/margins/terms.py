"""A polynomial kernel as a short sum of products of monomials, in long decimals.

On years such a kernel has values near 1e20, and they cancel to a prediction near 1. Its terms
give every digit, and a whole table costs only a few passes.
"""

from dataclasses import dataclass
from decimal import Decimal
from math import comb

import numpy as np

from mlcalc.topics.margins import polynomials
from mlcalc.topics.margins.feature_maps import in_letters
from mlcalc.topics.margins.kernels import Kernel, Standard
from mlcalc.topics.precise import Decimals, decimals
from mlcalc.working import Real

FEW_TERMS, MOST_TERMS = 30, 300  # so few cost next to nothing


@dataclass
class Terms:
    """K(x, z) = Σ c·p(x)·q(z). Each monomial p or q is a list of the columns that it multiplies."""

    factors: Decimals
    in_x: list[list[int]]
    in_z: list[list[int]]

    def __len__(self) -> int:
        return len(self.factors)

    def left(self, points: Decimals) -> Decimals:
        """Each c·p(x), with a row for each point. So K = left·rightᵀ."""
        return np.asarray(_monomials(points, self.in_x) * self.factors)

    def right(self, points: Decimals) -> Decimals:
        return _monomials(points, self.in_z)

    @property
    def are_squares(self) -> bool:
        """Whether each term is c·p(x)·p(z) with c > 0, so that φ is a list of monomials."""
        return self.in_x == self.in_z and min(self.factors) > 0

    def are_complete(self, dimension: int) -> bool:
        """Whether they are the squares of every monomial up to some degree."""
        degree = max(map(len, self.in_z))
        return self.are_squares and len(self) == comb(dimension + degree, degree)

    def mapped(self, points: Decimals) -> Decimals:
        """φ of each point, if the terms are squares."""
        return np.asarray(self.right(points) * np.sqrt(self.factors))


def _monomials(points: Decimals, monomials: list[list[int]]) -> Decimals:
    ones = np.full(len(points), Decimal(1))
    return np.column_stack([points[:, m].prod(axis=1) if m else ones for m in monomials])


def terms_of(kernel: Kernel, dimension: int, most: int = MOST_TERMS) -> Terms | None:
    """The kernel multiplied out, if it is a rational polynomial of at `most` so many terms."""
    if isinstance(kernel, Standard):
        count = comb(dimension + kernel.degree - (not kernel.c), kernel.degree)
        if count > most or kernel.name in ("rbf", "sigmoid"):
            return None
    try:
        found = polynomials.expanded(in_letters(kernel, dimension))
    except polynomials.Unexpandable:
        return None
    if not 0 < len(found) <= most or any(isinstance(c, Real) for c in found.values()):
        return None
    in_x, in_z = ([[j - 1 for at, j in m if at == point] for m in found] for point in "xz")
    return Terms(decimals(found.values()), in_x, in_z)
