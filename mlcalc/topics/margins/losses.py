"""Each row's hinge or ε-insensitive loss, its place beside the margin, and their total."""

from collections.abc import Callable
from typing import Any

from mlcalc.topics.margins.pictures import hinge_picture
from mlcalc.topics.margins.scored import Scored
from mlcalc.working import Expr, Figure, Maths, Num, PerRow, Work, call, stated, worked

# A row's place, by the sign of y·f plus the sign of y·f − 1; and by the sign of |y − f| − ε.
POSITIONS = {-2: "misclassified", -1: "on-boundary", 0: "inside", 1: "on-margin", 2: "outside"}
TUBE = {-1: "inside-tube", 0: "on-tube", 1: "outside-tube"}
UNCLIPPED = "a negative loss is not raised to 0"


def losses(rows: Scored, epsilon: Num | None, work: Work) -> tuple[PerRow[Num], Num]:
    """Each row's score, and the total of their losses."""
    screen = rows.screen(epsilon, work)
    work.step("Scores" if rows.plane else "Loss of each row")
    score = work.each(
        "score",
        rows.names,
        rows.score,
        slips=rows.score_slips(),
    )
    everyone = range(len(rows.names))
    if rows.plane:
        work.table(
            ["row", Maths("x"), Maths("f = w·x + b")],
            everyone,
            lambda i: [rows.names[i], rows.point(i), worked(score[i])],
        )
        work.step("Loss of each row")
    if epsilon is None:
        between, loss, place = hinge_losses(rows, score, work)
    else:
        between, loss, place = tube_losses(rows, score, epsilon, work)

    position = work.each_fact("position", rows.names, place, final=True)
    if screen:
        from mlcalc.topics.margins.screen import revised

        changed = screen.changed(score, between, loss)
        score.screen = revised(screen.scores, changed, score)
        loss.screen = revised(screen.losses, changed, loss)
        position.screen = screen.named(POSITIONS if epsilon is None else TUBE, changed, place)
    heads = (
        ["y·f", "ξ = max(0, 1 − y·f)"] if epsilon is None else ["y − f", "ξ = max(0, |y − f| − ε)"]
    )
    work.table(
        ["row", *map(Maths, heads), "position"],
        everyone,
        lambda i: [rows.names[i], worked(between[i]), worked(loss[i]), position[i]],
    )
    work.show(Figure(lambda: hinge_picture(rows, rows.plane, epsilon)))

    work.step("Total and mean loss")
    count = len(everyone)
    bulk = (lambda: screen.total(changed, loss)) if screen else None
    slack = work.let("total", work.sum(count, loss.__getitem__, bulk), "total = Σ ξᵢ")
    slips = {"the total is not divided by the number of rows": lambda: slack}
    average = work.let("mean", slack / count, "mean = total/m", slips)
    work.answer(stated("total loss", slack), ", ", stated("mean loss", average))
    return score, slack


Losses = tuple[PerRow[Num], PerRow[Num], Callable[[int], str]]


def hinge_losses(rows: Scored, score: PerRow[Num], work: Work) -> Losses:
    work.say(
        "A row is outside the margin if ", Maths("y·f > 1"), ", inside it if ",
        Maths("0 < y·f < 1"), ", and misclassified if ", Maths("y·f < 0"), ".",
    )  # fmt: skip
    as_positive = "the loss for y = +1, max(0, 1 − f), is used for y = −1 too"
    slips: dict[str, Callable[[int], Any]] = {as_positive: lambda i: score[i]}
    if rows.classes and rows.classes[1] == "0":
        slips["class 0 is taken as y = 0, not −1"] = lambda i: score[i] * int(rows.y(i) > 0)
    margins = work.each("margin", rows.names, lambda i: rows.y(i) * score[i], slips=slips)
    loss = work.each(
        "loss",
        rows.names,
        lambda i: call("max", 0, 1 - margins[i]),
        final=True,
        slips={
            as_positive: lambda i: call("max", 0, 1 - score[i]),
            UNCLIPPED: lambda i: 1 - margins[i],
            "the 1 is left out of max(0, 1 − y·f)": lambda i: call("max", 0, -margins[i]),
            "the loss is squared": lambda i: call("max", 0, 1 - margins[i]) ** 2,
        },
    )
    return margins, loss, lambda i: POSITIONS[sign(margins[i]) + sign(margins[i] - 1)]


def tube_losses(rows: Scored, score: PerRow[Num], epsilon: Num, work: Work) -> Losses:
    work.say("A row costs nothing within ", Maths("ε = {}", epsilon), " of its score.")
    residual = work.each("residual", rows.names, lambda i: rows.y(i) - score[i])
    loss = work.each(
        "loss",
        rows.names,
        lambda i: call("max", 0, abs(residual[i]) - epsilon),
        final=True,
        slips={
            UNCLIPPED: lambda i: abs(residual[i]) - epsilon,
            "ε is not subtracted": lambda i: abs(residual[i]),
            "y − f keeps its sign": lambda i: call("max", 0, residual[i] - epsilon),
        },
    )
    return residual, loss, lambda i: TUBE[sign(abs(residual[i]) - epsilon)]


def sign(value: Expr) -> int:
    return int(call("sign", value))
