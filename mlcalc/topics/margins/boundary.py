"""A boundary's margin, how far a point lies from it, and on which side."""

from mlcalc.topics.margins.scored import Hyperplane, Scored
from mlcalc.working import (
    Expr,
    Maths,
    Num,
    PerRow,
    Real,
    Work,
    result,
    sqrt,
    stated,
    tie_broken,
    worked,
)

UNDIVIDED = "the distance is not divided by ‖w‖"


def margin(plane: Hyperplane, squared: Num, new_step: bool, work: Work) -> Expr | None:
    """Works the margin's width and the boundary's place. Returns ‖w‖, unless that is 0."""
    if new_step:
        work.step("Margin")
    slips = {"the square root is left out of ‖w‖": lambda: squared}
    norm: Expr = work.let("norm", sqrt(squared), "‖w‖", slips)
    if norm == sqrt(squared) and isinstance(norm.value, Real):
        norm = sqrt(squared)  # √2 teaches more than 1.4142
    if not new_step:
        work.step("Margin")
    if norm == 0:
        work.say("With ", Maths("w = 0"), " there is no boundary, so no margin and no distances.")
        work.fact("origin-distance", None)
        work.fact("margin-width", None)
        work.answer("The margin width is undefined, because w is 0.")
        return None
    origin = work.let(
        "origin-distance",
        abs(plane.b) / norm,
        "distance from the origin = |b|/‖w‖",
        {UNDIVIDED: lambda: abs(plane.b)},
    )
    slips = {"only one side of the margin, 1/‖w‖, is counted": lambda: result(1 / norm)}
    width = work.let("margin-width", 2 / norm, "margin width = 2/‖w‖", slips)
    work.answer(stated("margin width", width))
    if not new_step:
        work.answer(stated("distance from the origin", origin))
    return norm


def distances(rows: Scored, score: PerRow[Num], norm: Expr, work: Work) -> None:
    work.step("Distance of each row from the boundary")
    distance = work.each(
        "distance",
        rows.names,
        lambda i: abs(score[i]) / norm,
        screen=abs(score.screen) / float(norm),
        final=True,
        slips={UNDIVIDED: lambda i: abs(score[i])},
    )
    work.table(
        ["row", Maths("distance = |f|/‖w‖")],
        range(len(rows.names)),
        lambda i: [rows.names[i], worked(distance[i])],
    )


def decide(score: Expr, classes: tuple[str, str], work: Work) -> None:
    if score == 0:
        label = work.tie("prediction", classes)
        work.say(
            Maths("f = 0"),
            tie_broken(", so the classes", label, label == classes[0], "it is positive"),
        )
    else:
        label = classes[score < 0]
        work.say(Maths("f < 0" if score < 0 else "f > 0"), f", so the class is {label}.")
    work.answer(f"prediction: {work.fact('prediction', label, classes.__contains__)}")
