"""From a query's neighbours to its prediction."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from mlcalc.errors import listed
from mlcalc.topics.neighbours.spaces import Distances
from mlcalc.working import Equation, Expr, Maths, Operand, Work, num, result, tie_broken, worked

if TYPE_CHECKING:
    from mlcalc.inputs.column import Column, Floats

POWERS = {"uniform": 0, "inverse": 1, "inverse-square": 2}
WEIGHTINGS = ("every neighbour weighted equally", "weights 1/d", "weights 1/d²")
TIE_RULES = {
    "nearest": "has the nearest neighbour",
    "first": "comes first in the table",
}


@dataclass(frozen=True)
class Voting:
    """Weights are 1/dᵖᵒʷᵉʳ. Regression has no `tie_rule`; a `settled` one is the user's own."""

    target: Column
    k: int
    power: int
    tie_rule: str | None
    settled: bool = False

    def predict(self, work: Work, distances: Distances, nearest: Sequence[int]) -> str | Expr:
        rows = [int(distances.rows[i]) for i in nearest]
        weight, floats = self._weights(work, distances, nearest)
        if self.tie_rule is None:
            return self._average(work, rows, weight, floats)
        codes, votes = self.target.codes[rows], dict[str, Expr]()
        for code, label in enumerate(self.target.levels):
            voters = (codes == code).nonzero()[0].tolist()
            name, head = ("votes", label), Maths("votes({})", label)
            if self.power:
                added = _added(work, voters, weight, floats)
                slips = {"the neighbours are not weighted": _constant(len(voters))}
                votes[label] = work.let(name, added, slips=slips)
            else:
                everyone = self._everyone(distances, code)
                slips = {"every row votes, not only the k nearest": everyone}
                votes[label] = work.count(name, len(voters), slips=slips)
            if voters or len(self.target.levels) <= work.max_rows:
                work.show(Equation(head, votes[label]))
        return self._winner(work, votes, [self.target.levels[code] for code in codes])

    def _everyone(self, distances: Distances, code: int) -> Callable[[], Operand]:
        return lambda: int((self.target.codes[distances.rows] == code).sum())

    def _weights(
        self, work: Work, distances: Distances, nearest: Sequence[int]
    ) -> tuple[Callable[[int], Expr], Floats]:
        """The i-th neighbour's weight, and all the weights as floats."""
        import numpy as np

        if not self.power:
            return lambda _: num(1), np.ones(len(nearest))
        floats = distances.to.floats[list(nearest)]
        close = np.flatnonzero(floats <= distances.slack)
        touching = [i for i in close.tolist() if not distances.to[nearest[i]]]
        if touching:
            work.say(
                "A distance of 0 outweighs every other, so neighbours at distance 0 get weight 1 "
                "and the rest get 0."
            )

        def inverse(i: int, power: int = self.power) -> Expr:
            d = result(distances.to[nearest[i]])
            return num(int(not d)) if touching else 1 / (d if power == 1 else d**power)

        names = [distances.to.names[i] for i in nearest]
        screen = 1 / np.maximum(floats, 1e-150) ** self.power
        work.withhold("weight")
        weights = work.each(
            "weight",
            names,
            inverse,
            screen=np.isin(np.arange(len(names)), touching) * 1.0 if touching else screen,
            slips={"the distance is used as the weight, not its inverse": lambda i: 1 / inverse(i)},
        )
        work.table(
            ["row", self.target.name, Maths("w = 1/d" + "²" * (self.power - 1))],
            range(len(names)),
            lambda i: [names[i], self.target.cells[distances.rows[nearest[i]]], worked(weights[i])],
        )
        return lambda i: result(weights[i]), weights.floats

    def _winner(self, work: Work, votes: dict[str, Expr], voters: Sequence[str]) -> str:
        most = max(votes.values())
        order = [*voters, *votes] if self.tie_rule == "nearest" else list(votes)
        tied = [label for label in dict.fromkeys(order) if votes[label] == most]
        winner = tied[0] if self.settled else work.tie("prediction", tied)
        if len(tied) > 1:
            first = self.tie_rule == "first"
            reason = "it comes first in the table" if first else "its best neighbour ranks highest"
            work.say(tie_broken(listed(tied), winner, winner == tied[0], reason))
        else:
            work.say(f"Predict {winner}, which has the most votes.")
        return work.fact("prediction", winner, lambda label: label in list(votes))

    def _average(
        self, work: Work, rows: Sequence[int], weight: Callable[[int], Expr], floats: Floats
    ) -> Expr:
        import numpy as np

        from mlcalc.topics.origins import centred

        k, target = len(rows), self.target

        def y(i: int) -> Expr:
            return num(target.exact(rows[i]))

        plain = work.sum(k, y, lambda: target.total(np.array(rows)))
        if not self.power:
            undivided = {"the neighbours' sum is not divided by k": lambda: plain}
            return work.let("prediction", plain / k, "ŷ = (Σ yᵢ)/k", undivided)
        bottom, (origin, offsets) = _added(work, range(k), weight, floats), centred(target)
        top = work.sum(
            k, lambda i: weight(i) * y(i), lambda: bottom * origin + float(floats @ offsets[rows])
        )
        slips = {
            "the neighbours are not weighted": lambda: plain / k,
            "the weighted sum is divided by k, not by the sum of the weights": lambda: top / k,
        }
        return work.let("prediction", top / bottom, "ŷ = (Σ wᵢ·yᵢ)/(Σ wᵢ)", slips)


def _added(
    work: Work, voters: Sequence[int], weight: Callable[[int], Expr], floats: Floats
) -> Expr:
    return work.sum(len(voters), lambda i: weight(voters[i]), lambda: float(floats[voters].sum()))


def _constant(value: int) -> Callable[[], Operand]:
    return lambda: value
