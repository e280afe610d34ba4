"""The dual in floating point. It tells which multipliers lie on which bound, by way of daqp."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, product

import numpy as np

from mlcalc.inputs.column import Floats

TOLERANCE = 1e-7  # of the gaps


@dataclass
class FloatDual:
    """As `Dual`. `top` is C, or infinite for a hard margin."""

    gram: Floats
    rows: list[int]
    sides: Floats
    rewards: Floats
    top: float
    intercept: bool

    @cached_property
    def unit(self) -> float:
        return float(np.abs(self.rewards).max() or 1)

    @property
    def _noise(self) -> float:
        return TOLERANCE * self.unit

    @cached_property
    def _q(self) -> Floats:
        gram = self.gram
        if self.intercept:  # b absorbs a shift of every point, and centred ones lose fewer digits
            gram = gram - gram.mean(axis=0) - gram.mean(axis=1)[:, None] + gram.mean()
        return np.asarray(gram[np.ix_(self.rows, self.rows)] * np.outer(self.sides, self.sides))

    @cached_property
    def _scale(self) -> float:
        return float(self._q.diagonal().max()) or 1.0

    def split(self, v: Floats) -> tuple[list[int], list[int]]:
        """The multipliers between their bounds, and those at C."""
        full = v >= self.top * (1 - 1e-9)
        free = (v > 1e-9 * v.max()) & (v > 0) & ~full
        return np.flatnonzero(free).tolist(), np.flatnonzero(full).tolist()

    def _gaps(self, v: Floats) -> Floats:
        """The gaps, with the b that suits them best."""
        gaps = self._q @ v - self.rewards
        if not self.intercept:
            return gaps
        may_rise, may_fall = v < self.top, v > 0
        limits, plus = -gaps * self.sides, self.sides > 0
        lower = limits[np.where(plus, may_rise, may_fall)]
        upper = limits[np.where(plus, may_fall, may_rise)]
        ends = [end(side) for end, side in ((np.max, lower), (np.min, upper)) if side.size]
        return np.asarray(gaps + self.sides * np.mean(ends))

    def plainly_misses(self, v: Floats) -> bool:
        """Whether balanced multipliers fail their conditions by more than rounding explains."""
        gaps = self._gaps(v)
        noise = self._noise + 1e-12 * np.abs(self.gram).max() * v.sum()
        may_rise = v < self.top * (1 - 1e-12)
        return bool(((may_rise & (gaps < -noise)) | ((v > 0) & (gaps > noise))).any())

    def _settled(self, v: Floats, free: list[int], full: list[int]) -> Floats | None:
        """`v` on these bounds, with the rest solved for, if that is optimal."""
        start, v = v, np.zeros(len(v))
        v[free], v[full] = start[free], self.top
        if free:
            right = (self.rewards - self._q @ v)[free] / self._scale
            right = np.append(right, [-self.sides @ v] * self.intercept)
            v[free] += np.linalg.lstsq(self._system(free), right)[0][: len(free)]
        return v if self.is_optimal(v) else None

    def is_optimal(self, v: Floats) -> bool:
        gaps = self._gaps(v)
        wrong = ((v < self.top) & (gaps < -self._noise)) | ((v > 0) & (gaps > self._noise))
        unbalanced = self.intercept and abs(self.sides @ v) > TOLERANCE * v.max()
        return not (wrong.any() or unbalanced or v.min() < 0 or v.max() > self.top)

    def _system(self, free: list[int]) -> Floats:
        q, border = self._q[np.ix_(free, free)] / self._scale, self.sides[free, None]
        return np.block([[q, border], [border.T, np.zeros((1, 1))]]) if self.intercept else q

    def _null(self, free: list[int]) -> Floats:
        """Ways to change these multipliers that change neither w nor their balance."""
        values, vectors = np.linalg.eigh(self._system(free))
        return np.asarray(vectors[: len(free), np.abs(values) < 1e-12].T)

    def dependent(self, v: Floats) -> list[int]:
        """The multipliers with no gap, if their equations have more than one solution."""
        tight = np.flatnonzero(np.abs(self._gaps(v)) <= self._noise).tolist()
        return tight if tight and self._null(tight).size else []

    def optimum(self) -> Floats | None:
        import daqp

        size, unit = len(self.rows), self.unit
        factor = self._scale / unit
        balance = self.sides[None, :][: int(self.intercept)]
        upper = np.append(np.full(size, min(self.top * factor, 1e30)), [0.0] * self.intercept)
        sense = np.array([0] * size + [5] * self.intercept, np.intc)  # 5 marks an equality
        for proximal in (1e-4, 1e-7, 1e-10):
            scaled, *_ = daqp.solve(
                self._q / self._scale, -self.rewards / unit, balance, upper, np.zeros_like(upper),
                sense, eps_prox=proximal, primal_tol=1e-10, iter_limit=20 * size + 500,
            )  # fmt: skip
            v = np.asarray(scaled) / factor
            if np.isfinite(v).all() and (found := self._settled(v, *self.split(v))) is not None:
                return found
        return None

    def nearest(self, v: Floats, wanted: dict[int, float]) -> Floats | None:
        """An optimum as good as `v`, nearest to some `wanted` multipliers and to their bounds."""
        import daqp

        if not (tight := self.dependent(v)):
            return None
        null, unit = np.ascontiguousarray(self._null(tight).T), v.max() or 1.0
        start, aim = v[tight] / unit, np.array([wanted.get(k, v[k]) for k in tight])
        weights = np.where(np.isin(aim, (0, self.top)), 1e4, 1) * np.isin(tight, list(wanted))
        weighted = null.T * np.maximum(weights, 1e-4)
        upper = np.minimum(self.top / unit - start, 1e30)
        move = daqp.solve(weighted @ null, weighted @ (start - aim / unit), null, upper, -start)[0]
        v = v.copy()
        v[tight] += unit * null @ move
        v[v < 1e-5 * unit], v[v > self.top * (1 - 1e-5)] = 0, self.top
        return self._settled(v, *self.split(v))

    def is_unbounded(self) -> bool:
        """Whether floats plainly show that every w and b leave some gap negative."""
        import daqp

        values, vectors = np.linalg.eigh(self._q / self._scale)
        relative = values / (values[-1] or 1)
        if ((relative > 1e-14) & (relative < 1e-9)).any():
            return False  # rounding hides how many dimensions the rows span
        spanned = vectors[:, relative > 1e-14]
        a = np.column_stack([spanned, *[self.sides / len(values) ** 0.5] * self.intercept])
        if not a.size:
            return False
        size, least = a.shape[1], self.rewards / self.unit
        a = np.ascontiguousarray(a)
        return bool(daqp.solve(np.eye(size), np.zeros(size), a, 0 * least + 1e30, least)[2] == -1)

    def corner(self, v: Floats) -> Floats:
        """An optimum as good as `v`, whose free multipliers the equations determine."""
        v = v.copy()
        while (free := self.split(v)[0]) and (null := self._null(free)).size:
            way = null[0] if null[0].min() < -1e-9 else -null[0]
            with np.errstate(divide="ignore"):
                room = np.where(way < 0, v[free], self.top - v[free]) / np.abs(way)
            v[free] += room.min() * way
        return v

    def corners(self, v: Floats, tight: list[int]) -> Iterator[Floats | None]:
        """Each way to put the multipliers with no gap on their bounds: an optimum, or None."""
        fixed = [k for k in self.split(v)[1] if k not in tight]
        for size in range(len(tight) - len(self._null(tight)) + 1):
            for free in combinations(tight, size):
                rest = [k for k in tight if k not in free]
                for tops in product(range(1 + (self.top < np.inf)), repeat=len(rest)):
                    full = fixed + [k for k, top in zip(rest, tops, strict=True) if top]
                    yield self._settled(0 * v, list(free), full)
