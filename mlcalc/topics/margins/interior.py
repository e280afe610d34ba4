"""A guess at a soft margin's multipliers, where the kernel's terms differ greatly in size.

Floats lose the small terms in K. With Φ = UΣVᵀ, f at the rows is Uz + b and ‖w‖ is ‖Σ⁻¹z‖, so the
sizes reach only a diagonal matrix, and an interior-point search keeps its digits.
"""

import numpy as np

from mlcalc.inputs.column import Floats
from mlcalc.topics.margins.dual import Dual
from mlcalc.topics.matrices.graded import long_svd
from mlcalc.topics.precise import MOST_PRODUCTS, long_decimals, points_of

MOST_STEPS = 150


def interior_guess(dual: Dual) -> Floats | None:
    """None unless there is a C, and φ is a short list of monomials."""
    terms = dual.terms
    if dual.c is None or not terms or not terms.are_squares:
        return None
    if len(dual.data) * len(terms) * min(len(dual.data), len(terms)) > MOST_PRODUCTS / 4:
        return None
    with long_decimals():
        phi = terms.mapped(points_of(dual.data))
        u, sigma, _ = long_svd(phi - phi[0] * dual.intercept)
    floats, basis = dual.floats, u[dual.rows][:, sigma > 0]
    a = np.column_stack([basis, *[np.ones(len(basis))] * dual.intercept]) * floats.sides[:, None]
    costs = np.append(sigma[sigma > 0] ** -2, [0.0] * dual.intercept) * floats.unit / floats.top
    with np.errstate(all="ignore"):
        shares = _search(a, costs, floats.rewards / floats.unit)
    return None if shares is None else shares * floats.top


def _search(a: Floats, costs: Floats, rewards: Floats) -> Floats | None:
    """Newton's steps for costs·z = Aᵀv and 0 ≤ v ≤ 1, where the gaps are Az − rewards.

    `rooms` are v and 1 − v, and `pushes` the gap's positive and negative parts. At the optimum
    each room or its push is 0, and the one that shrinks faster tells which.
    """
    z, rooms, pushes = np.zeros(len(costs)), np.full((2, len(a)), 0.5), np.ones((2, len(a)))
    signs, length = np.array([[1], [-1]]), 0.0
    for _ in range(MOST_STEPS):
        slack = (rooms * pushes).mean()
        aims = slack * (0.1 if length > 0.5 else 0.5) / rooms
        weights = 1 / (pushes / rooms).sum(axis=0)
        misses = rewards - a @ z + aims[0] - aims[1]
        matrix = np.diag(costs) + a.T * weights @ a
        try:
            move = np.linalg.solve(matrix, a.T @ (rooms[0] + weights * misses) - costs * z)
        except np.linalg.LinAlgError:
            return None
        widened = signs * weights * (misses - a @ move) / rooms
        raised = aims / pushes - 1 - widened
        closing = widened < raised
        if slack < 1e-11 * rooms[0].mean() and (np.maximum(widened, raised) > -0.1).all():
            return np.where(closing[0], 0, np.where(closing[1], 1, rooms[0]))
        length = min(1, 0.99 / max(-widened.min(), -raised.min(), 0.5))
        z += length * move
        rooms, pushes = rooms * (1 + length * widened), pushes * (1 + length * raised)
    return None
