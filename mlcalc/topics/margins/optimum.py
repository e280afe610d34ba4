"""Finding the dual's optimum. Floats place the multipliers, and elimination makes them exact."""

from fractions import Fraction
from itertools import count, islice

import numpy as np

from mlcalc.errors import InputError
from mlcalc.inputs.column import Floats
from mlcalc.topics.elimination import minimum_norm, solve_system
from mlcalc.topics.margins.dual import ZERO, Dual, added
from mlcalc.working.numbers import Value, number

MOST_EFFORT, MOST_CORNERS, MOST_OPTIMA = 200_000, 1_000, 12
UNSOLVED = "the dual is too ill-conditioned to solve; scale the features, or use a smaller --c"


class Unbounded(Exception):
    """The dual has no maximum, so no hard margin fits the rows."""


def _exactly(dual: Dual, guess: Floats, near: bool = False) -> list[Value] | None:
    """The optimum whose multipliers are at 0 and at C where the guess's are, if any is.

    Of several it is the shortest, or else the one `near` the guess.
    """
    free, full = dual.floats.split(guess)
    v: list[Value] = [dual.c or ZERO if k in full else ZERO for k in range(len(guess))]
    if free:
        start = [Fraction(f"{guess[k]:.12g}") if near else ZERO for k in free]
        left, right = dual.system(free), dual.equations(free, full)
        for at, row in enumerate(left if near else ()):
            right[at] = added([right[at], *(-x * s for x, s in zip(row, start, strict=False))])
        moves = solve_system(left, right) or minimum_norm(left, right)
        for k, value, move in zip(free, start, moves, strict=False):
            v[k] = added([value, move])
    return v if dual.is_optimal(v) else None


def optima(dual: Dual) -> tuple[list[list[Value]], bool]:
    """Exact optima, and whether there may be others where only one is found."""
    guess = dual.floats.optimum()
    best = (
        None
        if guess is None
        else _exactly(dual, guess) or _exactly(dual, dual.floats.corner(guess))
    )
    found = [best or _pivoted(dual)]
    guess = np.array([float(x) for x in found[0]])
    if not (tight := dual.floats.dependent(guess)):
        return found, False
    tried = list(islice(dual.floats.corners(guess, tight), MOST_CORNERS))
    for corner in tried:
        if corner is None or any(np.allclose(corner, list(map(float, v)), atol=0) for v in found):
            continue
        if len(found) < MOST_OPTIMA and (other := _exactly(dual, corner)) and other not in found:
            found.append(other)
    return found, len(tried) == MOST_CORNERS


def in_decimals(dual: Dual) -> tuple[list[list[Value]], bool]:
    """As `optima`, but just one, and approximate unless floats fail."""
    if dual.c is None and dual.floats.is_unbounded():
        raise Unbounded
    if (guess := dual.floats.optimum()) is None:
        return [_pivoted(dual)], False
    return [_as_numbers(dual, guess)], bool(dual.floats.dependent(guess))


def nearest(
    dual: Dual, optimum: list[Value], wanted: dict[int, float], exact: bool
) -> list[Value] | None:
    """Among the optima, the nearest to some `wanted` multipliers."""
    guess = dual.floats.nearest(np.array([float(x) for x in optimum]), wanted)
    if guess is None:
        return None
    return _exactly(dual, guess, near=True) if exact else _as_numbers(dual, guess)


def _as_numbers(dual: Dual, guess: Floats) -> list[Value]:
    free, full = dual.floats.split(guess)
    return [
        number(x) if k in free else dual.c or ZERO if k in full else ZERO
        for k, x in enumerate(guess.tolist())
    ]


def _pivoted(dual: Dual) -> list[Value]:
    """Exact pivots, for where floats cannot tell: free a multiplier with a wrong gap, and move."""
    size, effort = len(dual.rows), 0
    v: list[Value] = [ZERO] * size
    gaps = dual.gaps(v)
    free: list[int] = [0] * dual.intercept
    entering: int | None = None
    for pivot in count():
        if (effort := effort + (size + len(free) ** 2) * (len(free) + 2)) > MOST_EFFORT:
            break
        if dual.intercept:
            b = gaps[free[0]] * -dual.sides[free[0]]
            gaps = [added([g, b * side]) for g, side in zip(gaps, dual.sides, strict=True)]
        if entering is None or not gaps[entering]:
            free += [] if entering is None else [entering]
            wrong = [k for k, g in enumerate(gaps) if (v[k] != dual.c if g < 0 else g and v[k])]
            if not (wrong := [k for k in wrong if k not in free]):
                return v
            # The worst gap is the quickest choice, but only the first cannot cycle.
            entering = max(wrong, key=lambda k: abs(gaps[k])) if pivot < 5 * size else wrong[0]
        way = _direction(dual, free, entering, 1 if gaps[entering] < 0 else -1)
        curvature = added([dual.q(k, j) * way[k] * way[j] for k in way for j in way])
        stops = [(abs(gaps[entering]) / curvature, -1)] if curvature > 0 else []
        stops += [(v[k] / -d, k) for k, d in way.items() if d < 0]
        if dual.c is not None:
            stops += [((dual.c - v[k]) / d, k) for k, d in way.items() if d > 0]
        if not stops:
            raise Unbounded
        step, leaving = min(stops)
        moves = {k: step * d for k, d in way.items()}
        for k, move in moves.items():
            v[k] = added([v[k], move])
        gaps = [
            added([g, *(dual.q(k, j) * move for j, move in moves.items())])
            for k, g in enumerate(gaps)
        ]
        if leaving in free:
            free.remove(leaving)
        if leaving < 0 or (dual.intercept and not free):
            free, entering = [*free, entering], None
        elif leaving == entering:
            entering = None
    raise InputError(UNSOLVED, "data")


def _direction(dual: Dual, free: list[int], entering: int, sign: int) -> dict[int, Value]:
    """How the free multipliers must move with one other, for their gaps to stay 0."""
    right = [dual.q(k, entering) * -sign for k in free]
    right += [Fraction(-sign * dual.sides[entering])] * dual.intercept
    moves = solve_system(dual.system(free), right) if free else []
    if moves is None:
        raise InputError(UNSOLVED, "data")
    return {**dict(zip(free, moves, strict=False)), entering: Fraction(sign)}
