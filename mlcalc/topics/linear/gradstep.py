"""Steps of gradient descent, on a formula or on a model with data."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Literal

from mlcalc.errors import InputError, counted, listed
from mlcalc.inputs.fields import Natural, Positive, Probability, Steps
from mlcalc.inputs.problem import option
from mlcalc.topics.linear.costs import LARGEST_POWER, RATE, WithCost, each_stated, partial_of
from mlcalc.topics.linear.drift import DigitsLost
from mlcalc.topics.linear.function_cost import FunctionCost, read_function
from mlcalc.topics.linear.optimizers import Adam, Descent, Momentum, Newton, NoNewtonStep
from mlcalc.topics.linear.pictures import cost_by_step, steps_on_cost
from mlcalc.topics.linear.run import Cost, Run
from mlcalc.working import (
    Equation,
    Expr,
    Figure,
    Formula,
    Maths,
    Text,
    Undefined,
    Work,
    num,
    stated,
)
from mlcalc.working.numbers import TooLarge, TypedDecimal

if TYPE_CHECKING:
    from mlcalc.topics.linear.data_cost import DataCost

MAX_NEWTON_FORMULAS = 3
MAX_NEWTON_WEIGHTS = 50


class Inputs(WithCost):
    """Differentiates the cost, then works each step: predictions, cost, gradient and update."""

    title = "Gradient descent"
    usage = 'mlcalc gradstep --function "(w-3)^2" --start 0 --lr 0.1 --steps 2'
    example = "gradstep-line"
    answer_names = (
        "`derivative.VAR`; `update.VAR` (plain full-batch descent, or Newton on a function); "
        "`step.N.cost` (before the update), `.gradient`, `.weights` (after it); with data, "
        "`step.N.predictions`, `.errors`, and if logistic `.scores`, `.losses`; `step.N.velocity` "
        "(momentum); `.first-moment`, `.second-moment`, `.corrected-first`, `.corrected-second` "
        "(Adam); `.hessian`, `.direction` (Newton); the final `weights` and `cost`, which are "
        "undefined if the run stops early, after `steps-taken`. A step that is not shown may list "
        "only its cost, gradient and weights."
    )

    steps: Steps = option("How many updates to make.", "1")
    batch_size: Natural | None = option("Rows a step, taken in order; by default all.")
    optimizer: Literal["gd", "momentum", "adam", "newton"] = option("The update rule.", "gd")
    beta: Probability = option("The share of the velocity, or Adam's first moment, kept.", "0.9")
    beta2: Probability = option("The share of Adam's second moment kept.", "0.999")
    epsilon: Positive = option("What Adam adds to its divisor.", "1e-8")


def solve(problem: Inputs, work: Work) -> None:
    cost = read_cost(problem, work)
    rule = read_rule(problem, cost, work)
    work.title = rule.title
    if not isinstance(cost, FunctionCost):
        cost.prepare_for(rule)
        cost.describe(work)
    cost.differentiate(work)
    updates = update_formulas(cost, rule, work)
    if cost.start is not None:
        descend(Run(cost, cost.start, rule, problem.steps, work), work)
    elif isinstance(cost, FunctionCost):
        if problem.gives("steps"):
            problem.need("start", "to take steps from")
        for variable, entry in zip(cost.variables, cost.gradient, strict=True):
            work.answer(Equation(partial_of(variable, len(cost.variables)), entry))
        for variable, update in zip(cost.variables, updates, strict=False):
            work.answer(Maths("{} ← {}", variable, update))


def read_cost(problem: Inputs, work: Work) -> Cost:
    if problem.one_of(*problem.stated_by) == "function":
        function = read_function(problem, work)
        if function.start is not None and function.constants:
            names = listed(function.constants)
            raise InputError(f"steps need a value for {names} too, given by name", "start")
        return function

    from mlcalc.topics.linear.data_cost import read_data

    cost = read_data(problem, work)
    work.given("start at ", each_stated(cost.variables, cost.start))
    cost.steps = problem.steps
    if problem.batch_size is not None:
        cost.use_batches(problem.batch_size, work)
    return cost


def read_rule(problem: Inputs, cost: Cost, work: Work) -> Descent:
    name, variables = problem.optimizer, cost.variables
    lr: Expr | None = problem.lr
    if lr is not None:
        work.given("learning rate ", stated("α", lr))
    elif name in ("newton", "adam"):
        lr = num(1) if name == "newton" else num(TypedDecimal("0.001"))
        work.convention("lr", "learning rate ", stated("α", lr))
    else:
        lr = RATE if cost.start is None else problem.need("lr", "to take a step")
    if name == "momentum":
        start = Maths("v = 0")
        work.convention("beta", "momentum ", stated("β", problem.beta), ", starting from ", start)
        return Momentum(lr, variables, problem.beta)
    if name == "adam":
        values = {"beta": problem.beta, "beta2": problem.beta2, "epsilon": problem.epsilon}
        for (key, value), letter in zip(values.items(), ("β₁", "β₂", "ε"), strict=True):
            if value == 1 and key != "epsilon":
                raise InputError("expected a number below 1, since Adam divides by 1 - beta", key)
            work.convention(key, stated(letter, value))
        return Adam(lr, variables, problem.beta, problem.beta2, problem.epsilon)
    if name == "newton" and len(variables) > MAX_NEWTON_WEIGHTS:
        limit = f"the limit of {MAX_NEWTON_WEIGHTS} weights"
        raise InputError(f"the model passes {limit} for Newton's method", "optimizer")
    return Newton(lr, variables) if name == "newton" else Descent(lr, variables)


def update_formulas(cost: Cost, rule: Descent, work: Work) -> list[Expr]:
    """State the rule. Where it depends on the weights alone, name each one's formula."""
    work.step("Update rule")
    work.show(*map(Maths, rule.rules))
    if isinstance(rule, Adam):
        work.say("At step ", Maths("t = 1"), ", both moments start from 0.")
    if len(cost.variables) > 1:
        work.say("All the weights change together, using the gradient at the old ones.")
    if not isinstance(cost, FunctionCost):
        if type(rule) is Descent and not cost.in_batches:
            for j, variable in enumerate(cost.variables):
                formula = partial(_data_update, cost, rule.lr, j)
                work.report(("update", variable.name), formula, rows=cost.formula_rows)
        return []

    from mlcalc.topics.linear.calculus import newton_direction, tidied

    direction = cost.gradient if type(rule) is Descent else []
    if isinstance(rule, Newton):
        work.say(Maths("H"), " holds the second derivatives.")
        work.show(Equation("H", cost.hessian if len(cost.hessian) > 1 else cost.hessian[0][0]))
        if len(cost.variables) <= MAX_NEWTON_FORMULAS:
            direction = newton_direction(cost.gradient, cost.hessian)
    updates = []
    for variable, entry in zip(cost.variables, direction, strict=False):
        update = variable - rule.lr * entry
        slips = {"the step is added, not subtracted": partial(variable.__add__, rule.lr * entry)}
        short = tidied(update)
        if rule.lr is RATE or len(list(short.walk())) >= len(list(update.walk())):
            work.show(Maths("{} ← {}", variable, short := update))
        else:
            work.show(Maths("{} ← {} = {}", variable, update, short))
        updates.append(work.formula(("update", variable.name), short, None, slips))
    return updates


def _data_update(cost: DataCost, lr: Expr, j: int) -> Formula:
    return Formula(cost.variables[j] - lr * cost.derivative(j))


def descend(run: Run, work: Work) -> None:
    cost = run.cost
    try:
        run.complete()
    except Undefined as error:
        stop(run, error, work)
    else:
        finish(run, work)

    def floats() -> list[list[float]]:
        return [[float(weight) for weight in point] for point in run.path]

    batched = not isinstance(cost, FunctionCost) and cost.in_batches
    label, drawn = ("J of each batch", run.heights[: run.steps]) if batched else ("J", run.heights)
    work.show(Figure(lambda: steps_on_cost(cost.height, cost.variables, floats())))
    work.show(Figure(lambda: cost_by_step(len(drawn), lambda at: float(drawn[at]()), label)))


def finish(run: Run, work: Work) -> None:
    cost, steps, first = run.cost, run.steps, run.heights[0]()
    w = work.let("weights", run.w)
    work.answer(each_stated(cost.variables, w), f" after {counted(steps, 'step')}")
    try:
        last = cost.final(w, work)
        run.heights.append(lambda: last)
        work.answer(stated("J", last))
        whole_table = isinstance(cost, FunctionCost) or not cost.in_batches
        if whole_table and last > first:
            work.say("The cost is higher than at the start, where ", stated("J", first), ".")
    except Undefined as error:
        work.step("Cost at the new point")
        work.fact("cost", None)
        work.say("It cannot be given: ", reason := why(error), ".")
        work.answer("The cost there cannot be given: ", reason, ".")


def stop(run: Run, error: Undefined, work: Work) -> None:
    taken, steps, where = run.taken, run.steps, each_stated(run.cost.variables, run.w)
    if not taken:
        reason = f"a value passes the limit of 1e{LARGEST_POWER}"
        reason = reason if isinstance(error, TooLarge) else str(why(error).parts[0])
        raise InputError(f"no step can be taken from this start: {reason}", "start")
    work.step("The run stops")
    work.count("steps-taken", taken)
    work.fact("weights", None)
    work.fact("cost", None)
    statement = Text(f"Step {taken + 1:,} of {steps:,} cannot be finished: ", why(error), ".")
    work.say(statement)
    work.answer(statement)
    if isinstance(error, DigitsLost):
        work.say("The steps up to there are right. A smaller learning rate may let the run go on.")
    work.answer(where, f" after {counted(taken, 'step')}")


def why(error: Undefined) -> Text:
    if isinstance(error, TooLarge):
        return Text(
            "the numbers blow up, reaching ", Maths(f"10^{LARGEST_POWER}"), " or more in size"
        )
    if isinstance(error, DigitsLost):
        return Text(
            "the run magnifies tiny rounding errors so much that later digits could be wrong"
        )
    if isinstance(error, NoNewtonStep):
        return Text("the Hessian has no inverse there, so Newton's step does not exist")
    return Text(f"the cost or a derivative is undefined there, since {error}")
