"""The hinge loss of a linear classifier, its margin, and the soft-margin objective."""

from __future__ import annotations

from mlcalc.errors import InputError, counted, listed
from mlcalc.inputs.fields import Label, Labels, NonNegative, Number, Row, Vector, number
from mlcalc.inputs.problem import option
from mlcalc.inputs.tabular import WithTarget
from mlcalc.topics.margins.boundary import UNDIVIDED, decide, distances, margin
from mlcalc.topics.margins.losses import losses
from mlcalc.topics.margins.pictures import hinge_picture
from mlcalc.topics.margins.scored import Hyperplane, Scored, listed_rows, table_rows
from mlcalc.working import Expr, Figure, Maths, Num, Work, ratio, sqrt, stated, total


class Inputs(WithTarget):
    """Works each row's score, y·f, loss and place relative to the margin, then the objective."""

    title = "Hinge loss"
    stated_by = ("data", "scores")
    stated_alone_by = ("w",)
    usage = 'mlcalc hinge --data "1,2,1; 2,0,-1; 0,1,-1" --w=-1,1 --b 0.5'
    example = "hinge-soft-margin"
    answer_names = (
        "`score.ROW`, `margin.ROW` (y·f), `loss.ROW`, `position.ROW` (`outside`, `on-margin`, "
        "`inside`, `on-boundary`, `misclassified`), `distance.ROW`, `total`, `mean`, "
        "`norm-squared`, `norm`, `objective`, `margin-width`, `origin-distance`; with `query`, "
        "`score.query`, `distance.query` and `prediction`; with `epsilon`, `residual.ROW`, and "
        "positions `inside-tube`, `on-tube` and `outside-tube`."
    )

    w: Vector | None = option("The weights, one for each feature.")
    b: Number = option("The bias in f = w·x + b.", "0")
    scores: Vector | None = option("Each row's score f, if it is known already.")
    labels: Labels | None = option("The true label for each score.")
    c: NonNegative = option("C, the weight of the losses in the objective.", "1")
    epsilon: NonNegative | None = option("Use the regression loss max(0, |y - f| - epsilon).")
    positive: Label | None = option("The class that counts as y = +1.")
    query: Row | None = option("A new point to classify.", names_columns=True)


def solve(problem: Inputs, work: Work) -> None:
    forms = [key for key in problem.stated_by if problem.gives(key)]
    if not forms and not problem.gives("w"):
        raise InputError("give --w, with or without --data; or --scores with --labels")
    epsilon = problem.epsilon if forms else None
    if epsilon is not None:
        work.title = "ε-insensitive loss"
    if forms and problem.one_of(*forms) == "scores":
        labels = problem.need("labels", "with --scores")
        given = listed_rows(problem.need("scores"), labels, epsilon, lambda: problem.positive, work)
        losses(given, epsilon, work)
        return

    plane = Hyperplane(problem.need("w"), problem.b)
    data = problem.table(work) if forms else None
    work.given(Maths("w = {}", plane.w), ", ", Maths("b = {}", plane.b))
    rows = None
    if data is not None:
        rows = table_rows(data, plane, epsilon, lambda: problem.positive, work)
        score, slack = losses(rows, epsilon, work)
    else:
        work.title = "Margin of a hyperplane"

    work.step("Length of w" if rows is None else "Objective")
    with_bias = "the bias is counted in ‖w‖"
    squares = total(weight**2 for weight in plane.w)
    squared = work.let(
        "norm-squared", squares, "‖w‖² = Σ wⱼ²", {with_bias: lambda: squares + plane.b**2}
    )
    if rows is not None:
        objective(squared, problem.c, slack, len(rows.names), work)
    norm = None
    if epsilon is None:
        norm = margin(plane, squared, rows is not None, work)
        if rows is not None and norm is not None:
            distances(rows, score, norm, work)
    if problem.query is not None:
        point = query_point(problem.query, rows, plane)
        predict(point, plane, norm, rows.classes if rows else ("1", "-1"), work)
    if rows is None:
        work.show(Figure(lambda: hinge_picture(None, plane, None)))


def objective(squared: Num, c: Num, slack: Num, count: int, work: Work) -> None:
    half = ratio(1, 2)
    work.convention("c", "losses weighted by ", Maths("C = {}", c))
    value = work.let(
        "objective",
        half * squared + c * slack,
        "objective = ½‖w‖² + C·Σ ξᵢ",
        {
            "the ½ is left out of ½‖w‖²": lambda: squared + c * slack,
            "‖w‖ is not squared": lambda: half * sqrt(squared) + c * slack,
            "C is left out": lambda: half * squared + slack,
            "the losses are averaged, not added": lambda: half * squared + c * slack / count,
        },
    )
    work.answer(stated("objective", value))


def query_point(
    query: list[str] | dict[str, str], rows: Scored | None, plane: Hyperplane
) -> list[Num]:
    if rows is not None and rows.data is not None:
        if "query" in rows.names[:]:
            raise InputError("a row of the table is named 'query' too; rename it", "query")
        return rows.data.query(query).point(0)
    names = [f"x{j}" for j in range(1, len(plane.w) + 1)]
    if len(query) != len(names) or (isinstance(query, dict) and set(query) != set(names)):
        raise InputError(f"expected {counted(len(names), 'value')}: {listed(names)}", "query")
    try:
        return [
            number(x) for x in ([query[n] for n in names] if isinstance(query, dict) else query)
        ]
    except InputError as error:
        raise InputError(error.message, "query") from None


def predict(
    x: list[Num], plane: Hyperplane, norm: Expr | None, classes: tuple[str, str] | None, work: Work
) -> None:
    work.step("The query ", Maths("x = {}", x))
    slips = {slip: (lambda other=other: other.at(x)) for slip, other in plane.slips().items()}
    score = work.let(("score", "query"), plane.at(x), "f = w·x + b", slips)
    if classes is None:
        work.answer(stated("prediction", work.let("prediction", score)))
        return
    if norm is not None:
        slip = {UNDIVIDED: lambda: abs(score)}
        away = work.let(("distance", "query"), abs(score) / norm, "distance = |f|/‖w‖", slip)
        work.answer(stated("distance of the query", away))
    decide(score, classes, work)
