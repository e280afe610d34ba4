"""The eigenvalues and eigenvectors of a covariance matrix in floats, whatever its columns' units.

Decomposed as it stands, a matrix with variances of 1e16 and 1 loses all but its largest
eigenvalues to rounding. Its correlations have no units, so they are factorised instead.
"""

import numpy as np

from mlcalc.inputs.column import Floats
from mlcalc.topics.matrices.arrays import NEGLIGIBLE


def decomposed(matrix: Floats) -> tuple[Floats, Floats]:
    """Eigenvalues, largest first, and unit eigenvectors in rows. What is only noise is 0."""
    spreads = np.sqrt(np.abs(matrix.diagonal()))
    units = np.where(spreads > 0, spreads, 1)
    shares, axes = np.linalg.eigh(matrix / units / units[:, None])
    noise = 8 * len(matrix) * np.finfo(float).eps * shares[-1]
    if shares[0] < -1000 * noise or not shares.any():  # rounded entries, or none, leave no factor
        values, columns = np.linalg.eigh(matrix)
        values, vectors = values[::-1], columns.T[::-1]
    else:
        kept, order = shares > noise, np.argsort(-spreads, kind="stable")
        factor = (axes[:, kept] * np.sqrt(shares[kept])).T * spreads  # FᵀF is the matrix
        _, roots, vectors = np.linalg.svd(np.linalg.qr(factor[:, order], mode="r"))
        values = np.append(roots**2, np.zeros(len(matrix) - len(roots)))
        vectors = vectors[:, np.argsort(order)]
    effects = np.abs(vectors) * units  # a tiny entry still matters if its column is huge
    slight = effects <= NEGLIGIBLE * effects.max(axis=1, keepdims=True)
    vectors = np.where(slight & (np.abs(vectors) <= NEGLIGIBLE), 0, vectors)
    leads = vectors[np.arange(len(vectors)), (vectors != 0).argmax(axis=1)]
    return values, vectors * np.sign(leads)[:, None]
