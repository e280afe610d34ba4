"""A logistic model's probabilities, decisions and loss."""

from mlcalc.errors import InputError
from mlcalc.inputs.fields import Label, NonNegative, Number, Probability
from mlcalc.inputs.problem import option
from mlcalc.topics.linear.decisions import CHANCES, Decision, from_chance, labels_for
from mlcalc.topics.linear.weighted import WithWeights
from mlcalc.working import Work


class Inputs(WithWeights):
    """Works z, its sigmoid, the decision and each loss, and gives the boundary as an equation."""

    title = "Logistic regression"
    stated_by = ("data", *CHANCES)
    stated_alone_by = ("weights",)
    usage = 'mlcalc logistic --data "2,2,1; 1,1,0; 3,1,0" --weights=-3,1,1'
    example = "logistic-loans"
    answer_names = (
        "`z`, `probability`, `odds`, `prediction`, `boundary`; with `data`, `z.ROW`, "
        "`probability.ROW`, `odds.ROW`, `loss.ROW`, `predictions`, `cost` and `accuracy`; with "
        "`solve-for`, `solution`. With `query` or `test` as well as `data`, the table's own "
        "answers are under `training`, and `test` is scored as in metrics."
    )

    z: Number | None = option("The weighted sum, which is the log-odds.")
    probability: Probability | None = option("The probability of the positive class.")
    odds: NonNegative | None = option("The odds of the positive class, p/(1 - p).")
    threshold: Probability = option("The least probability that is predicted positive.", "0.5")
    solve_for: Label | None = option("The feature left out of query, to reach probability.")
    positive: Label | None = option("The label that counts as 1.")


def solve(problem: Inputs, work: Work) -> None:
    if problem.weights:
        from mlcalc.topics.linear.classifier import classify

        return classify(problem, work)
    if problem.data or problem.query or problem.solve_for:
        advice = "To learn them, use gradstep with --model logistic"
        raise InputError(f"give the model's --weights, w0 first. {advice}")
    form = problem.one_of(*CHANCES)
    given, decision = problem.need(form), Decision(problem.threshold, labels_for(problem.positive))
    decision.state(work)
    return decision.decide(*from_chance(form, given, work), work)
