"""Any orthonormal basis of a space is right, so marking goes on with the student's."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from mlcalc.working import Work

if TYPE_CHECKING:
    from mlcalc.inputs.column import Floats

Directions: TypeAlias = Mapping[int, "Floats"]  # a student's vectors, by their place in a basis


def their_vectors(name: str, size: int, work: Work, in_columns: bool = False) -> Directions:
    """The rows, or columns, of a student's matrix that have all their `size` entries."""
    vectors: dict[Any, dict[Any, float]] = {}
    for keys, value in work.theirs(name).items():
        if len(keys) == 2:
            at, entry = reversed(keys) if in_columns else keys
            vectors.setdefault(at, {})[entry] = float(value)
    if not vectors:
        return {}
    import numpy as np

    whole = (at for at, entries in vectors.items() if entries.keys() == set(range(size)))
    return {at: np.array([vectors[at][entry] for entry in range(size)]) for at in whole}


def turn(basis: Floats, first: int, theirs: Directions) -> Floats:
    """The rotation of an orthonormal basis, in rows, that brings it nearest to `theirs`.

    Its first vector stands in place `first`.
    """
    import numpy as np

    overlap = np.zeros((len(basis), len(basis)))
    for at, vector in theirs.items():
        if 0 <= at - first < len(basis) and vector.any():
            overlap[at - first] = basis @ vector / np.linalg.norm(vector)
    left, _, right = np.linalg.svd(overlap)
    return np.asarray(left @ right)
