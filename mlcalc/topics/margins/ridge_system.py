"""(K + λI)α = y for a large table: through a polynomial kernel's terms, or else in floats.

A valid kernel makes K + λI symmetric and positive definite, so half of it is enough, and its
Cholesky factor costs half as much as elimination. A factor in single precision halves that again.
It only proposes corrections: the residuals that they answer are taken in double precision.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from decimal import Decimal
from functools import partial

import numpy as np

from mlcalc.inputs.column import Floats
from mlcalc.inputs.dataset import Dataset
from mlcalc.topics.margins.kernels import Kernel
from mlcalc.topics.margins.terms import Terms, terms_of
from mlcalc.topics.precise import (
    MOST_PRODUCTS,
    carried,
    decimal,
    eliminated,
    long_decimals,
    points_of,
)
from mlcalc.working.numbers import Value, number

Map = Callable[[Floats], Floats]
WIDTH = 256  # of a panel: the columns that are factorised together
EPSILON = float(np.finfo(float).eps)
CLOSE = 1e-13  # a residual this small beside its right side needs no correction
MOST_CORRECTIONS = 12
QUICK_EFFORT = 3e6  # multiplications of long decimals


def solve_ridge(
    kernel: Kernel, data: Dataset, penalty: Value, symmetric: bool
) -> list[Value] | None:
    """α, or None if K + λI is singular or too nearly so."""
    terms = terms_of(kernel, len(data.features)) if penalty else None
    effort = len(terms) ** 2 * (len(data) + len(terms)) if terms else np.inf
    if effort > QUICK_EFFORT:
        error = 1e-8 if effort <= MOST_PRODUCTS else 1e-5
        points, y = kernel.points(data), data.y.floats
        alpha = _in_floats(kernel, points, float(penalty), y, symmetric, error)
        if alpha is not None:
            return list(map(number, alpha.tolist()))
    return _through_terms(terms, data, penalty) if terms and effort <= MOST_PRODUCTS else None


def _through_terms(terms: Terms, data: Dataset, penalty: Value) -> list[Value] | None:
    """With K = LRᵀ, the fitted values are Lw, where (RᵀL + λI)w = Rᵀy. Then α = (y − Lw)/λ."""
    points, y, shift = points_of(data), data.y.decimals, decimal(penalty)
    with long_decimals():
        left, right = terms.left(points), terms.right(points)
        matrix = right.T @ left
        matrix[np.diag_indices(len(terms))] += shift
        w, rank = eliminated(matrix, y @ right)
        noise = np.abs(y).max() * Decimal("1e-80")
        return (
            [carried(a, noise / shift) for a in (y - left @ w) / shift] if rank == len(w) else None
        )


def _in_floats(
    kernel: Kernel, points: Floats, penalty: float, y: Floats, symmetric: bool, error: float
) -> Floats | None:
    """α, or None if K + λI is too nearly singular for floats to find it within `error`."""

    def negligible(noise: float, values: Floats) -> bool:
        size = np.abs(values).max()
        return bool(noise <= error * max(min(size, 1), 1e-6 * size))

    # No system favours this second right side, so its solution shows how far errors are magnified.
    sides = np.column_stack([y, np.cos(np.arange(len(y)) ** 2)])
    with np.errstate(all="ignore"), suppress(np.linalg.LinAlgError):
        for solution, residual, largest in _attempts(kernel, points, penalty, sides, symmetric):
            (alpha, magnified), (missed, probe_missed) = solution.T, np.abs(residual).max(axis=0)
            rounding = EPSILON * largest * float(np.linalg.norm(alpha))
            if probe_missed < 1e-3 and missed <= max(1000 * rounding, CLOSE * np.abs(y).max()):
                noise = max(missed, rounding / 10)
                sound = negligible(noise, y) and negligible(noise * magnified.std(), alpha)
                return alpha if sound else None
    return None


def _refined(times: Map, divide: Map, sides: Floats) -> tuple[Floats, Floats]:
    """A solution and its residual, once corrections no longer shrink that."""
    solution, residual = np.zeros_like(sides), sides
    for _ in range(MOST_CORRECTIONS):
        before = np.abs(residual).max(axis=0)
        solution += divide(residual / (before + 1e-300)) * before
        residual = sides - times(solution)
        after = np.abs(residual).max(axis=0)
        if not (after < before / 4).any() or (after <= CLOSE * np.abs(sides).max(axis=0)).all():
            break
    return solution, residual


def _attempts(
    kernel: Kernel, points: Floats, penalty: float, sides: Floats, symmetric: bool
) -> Iterator[tuple[Floats, Floats, float]]:
    """Solutions, quickest first, each with its residual and the largest entry of K + λI."""

    def columns(start: int, stop: int | None) -> Floats:
        block = kernel.floats(points[start:], points[start:stop])
        block[np.diag_indices(block.shape[1])] += penalty
        return block

    if symmetric:
        panels = [columns(start, start + WIDTH) for start in range(0, len(points), WIDTH)]
        largest = max(float(panel.diagonal().max()) for panel in panels)
        for precision in (np.float32, np.float64):
            with suppress(np.linalg.LinAlgError):
                divide = _cholesky(panels, largest, precision)
                yield *_refined(partial(_times, panels), divide, sides), largest
        del panels
    whole = columns(0, None)  # K is no valid kernel, or rounding hides that it is one
    solution = np.asarray(np.linalg.solve(whole, sides), float)
    yield solution, sides - whole @ solution, max(whole.max(), -whole.min())


def _times(panels: list[Floats], x: Floats) -> Floats:
    """Each panel holds its columns from the diagonal down, and stands for their mirror too."""
    product = np.zeros_like(x)
    for at, panel in enumerate(panels):
        start, stop = at * WIDTH, (at + 1) * WIDTH
        product[start:] += panel @ x[start:stop]
        product[start:stop] += (x[stop:].T @ panel[WIDTH:]).T
    return product


def _cholesky(panels: list[Floats], scale: float, precision: type) -> Map:
    """Division by way of L·Lᵀ. L's blocks on the diagonal are kept inverted."""
    factor: list[tuple[Floats, Floats]] = []

    def flushed(block: Floats) -> Floats:  # products of tiny entries underflow, which is slow
        block *= np.abs(block) > np.finfo(precision).eps ** 2
        return block

    for at, panel in enumerate(panels):
        width = panel.shape[1]
        rest: Floats = flushed((panel * (1 / (scale or 1))).astype(precision))
        for earlier, (_, below) in enumerate(factor):
            beside = below[(at - earlier - 1) * WIDTH :]
            rest -= beside @ beside[:width].T
        inverse = flushed(np.linalg.inv(np.linalg.cholesky(rest[:width])))
        factor.append((inverse, flushed(rest[width:] @ inverse.T)))

    def divide(sides: Floats) -> Floats:
        x: Floats = sides.astype(precision)
        blocks = [x[at * WIDTH : (at + 1) * WIDTH] for at in range(len(factor))]
        for at, (inverse, below) in enumerate(factor):
            blocks[at][:] = inverse @ blocks[at]
            x[(at + 1) * WIDTH :] -= below @ blocks[at]
        for at, (inverse, below) in reversed(list(enumerate(factor))):
            blocks[at][:] = inverse.T @ (blocks[at] - (x[(at + 1) * WIDTH :].T @ below).T)
        return np.asarray(x.astype(float) / scale)

    return divide
