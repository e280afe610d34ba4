"""A fully connected network: its parameters, a forward pass, and backpropagation."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Annotated, Literal

from mlcalc.errors import InputError, counted
from mlcalc.inputs.fields import Flag, Positive, Probability, Shape, Steps, Vector, reads
from mlcalc.inputs.problem import option
from mlcalc.topics.networks import layers as shapes
from mlcalc.topics.networks.dense import Dense, Stated, fitted, picture, read_dense
from mlcalc.topics.networks.losses import NOTATION, SQUARED, Loss
from mlcalc.topics.networks.propagation import Gradient, Signals, Units, backward, forward, updated
from mlcalc.topics.networks.units import WithActivations
from mlcalc.working import (
    Expr,
    Figure,
    LeftOut,
    Maths,
    Num,
    Work,
    num,
    result,
    stated,
    total,
    worked,
)
from mlcalc.working.blocks import nested
from mlcalc.working.numbers import TooLarge
from mlcalc.working.page import MAX_ROWS

MAX_UPDATES, MAX_WORKED_UPDATES = 1_000_000, 150_000  # parameters × steps
Sizes = Annotated[shapes.Sizes, reads(shapes.sizes), Shape("4,8,1")]
Layers = Annotated[list[Stated], reads(read_dense), Shape("LAYERS")]


class Inputs(WithActivations):
    """Works each unit forward, each δ and gradient back by the chain rule, and each update."""

    title = "Neural network"
    stated_by = ("layers", "sizes")
    usage = (
        'mlcalc network --input 1,2 --layers "weights=1,-1;0.5,2 activation=relu; '
        'weights=2;-1 bias=1" --target 1 --lr 0.1'
    )
    example = "network-backpropagation"
    answer_names = (
        "Of the first step: `layer.N.z`, `.a`, `.a-gradient` (∂L/∂a), `.delta` (∂L/∂z), "
        "`.weight-gradient`, `.bias-gradient`, `.new-weights`, `.new-bias`; `output`, `loss`. "
        "Later steps have the same names under `step.N`. After the last update: "
        "`final.layer.N.z`, `.a`, `final-output`, `final-loss`. `layer.N.parameters`, `parameters`."
    )

    layers: Layers | None = option(
        "Each layer's weights, bias and activation (linear, step, sign, sigmoid, tanh, relu, "
        'leaky-relu or softmax): "weights=1,2;3,4 bias=0,1 activation=relu; weights=1;-1".'
    )
    sizes: Sizes | None = option("The units in each layer, inputs first, to count parameters.")
    bias: Flag = option("With sizes, whether each unit has a bias.", "true")
    input: Vector | None = option("The example that is fed in.")
    rows: Literal["inputs", "outputs"] = option("What a weight matrix's rows stand for.", "inputs")
    target: Vector | None = option("The value wanted at each output.")
    loss: Literal["half-sum", "sum", "mean", "bce", "cross-entropy", "output"] = option(
        "The loss; output differentiates the output itself.", "half-sum"
    )
    lr: Positive | None = option("The learning rate, to update the weights.")
    steps: Steps = option("How many updates to make.", "1")
    update_bias: Flag = option("Whether the biases are updated too.", "true")
    relu_at_zero: Probability = option(
        "The slope of a ReLU at 0.", "0", alternatives=["0", "1", "0.5"]
    )


def solve(problem: Inputs, work: Work) -> None:
    if problem.one_of(*problem.stated_by) == "sizes":
        return count_only(problem, work)
    x: list[Num] = problem.need("input", "with --layers")
    layers = fitted(problem.need("layers"), len(x), problem.rows == "outputs")
    sizes = [len(x), *(len(layer.units) for layer in layers)]
    describe(layers, sizes, x, work)
    loss = loss_of(problem, layers[-1], work)
    names = dict.fromkeys(layer.activation for layer in layers if layer.activation != "softmax")
    kink = problem.relu_at_zero if loss and any(n.endswith("relu") for n in names) else None
    units = {name: problem.unit(name, work, kink) for name in names}

    parameters = count(sizes, [layer.bias is not None for layer in layers], work)
    work.show(Figure(lambda: picture(sizes, [layer.activation for layer in layers])))
    if loss is None:
        passed = forward(layers, x, units, work, "Forward")
        work.answer(stated("output", named_output("output", passed, work)))
    elif (rate := problem.lr) is None:
        gradients = differentiate(layers, x, units, loss, work, answer=True)
        for layer, gradient in zip(layers, gradients, strict=True):
            work.answer(stated(f"∂L/∂{layer.own('W')}", layer.oriented(gradient.weights)))
            if gradient.bias:
                work.answer(stated(f"∂L/∂{layer.own('b')}", gradient.bias))
    else:
        biases = any(layer.bias for layer in layers) and problem.update_bias
        if any(layer.bias for layer in layers):
            work.convention("update-bias", "biases updated too" if biases else "biases held fixed")
        work.given(Maths("η = {}", rate))
        try:
            Training(x, units, loss, rate, biases).run(layers, problem.steps, int(parameters), work)
        except TooLarge as error:
            raise InputError(f"the updates diverge: {error}; try a smaller rate", "lr") from None
    return None


def count_only(problem: Inputs, work: Work) -> None:
    sizes = problem.need("sizes")
    if not 2 <= len(sizes) <= shapes.MAX_LAYERS:
        expected = f"expected from 2 to the limit of {shapes.MAX_LAYERS:,} sizes, inputs first"
        raise InputError(f"{expected}, as in 4,8,1", "sizes")
    work.given(
        f"a fully connected network with layers of {work.names(list(map(str, sizes)))} units"
    )
    work.convention(
        "bias", "a bias for each unit after the inputs" if problem.bias else "no biases"
    )
    work.answer(stated("parameters", count(sizes, [problem.bias] * (len(sizes) - 1), work)))
    work.show(Figure(lambda: picture(sizes)))


def count(sizes: Sequence[int], biased: Sequence[bool], work: Work) -> Num:
    def of_layer(at: int, inputs: int, units: int) -> Num:
        weights, name = num(inputs) * units, ("layer", at + 1, "parameters")
        if not biased[at]:
            return work.count(name, weights)
        slips = {
            "the biases are not counted": lambda: weights,
            "each layer is given one bias in all": lambda: weights + 1,
            "each input is given a bias, instead of each unit": lambda: weights + inputs,
        }
        return work.count(name, weights + units, slips=slips)

    work.step("Parameters")
    each = [of_layer(at, *pair) for at, pair in enumerate(pairwise(sizes))]
    work.table(
        ["layer", "inputs × units" + (" + biases" if any(biased) else "")],
        range(len(each)),
        lambda at: [str(at + 1), worked(each[at])],
    )
    return work.count("parameters", total(map(result, each)), "parameters")


def describe(layers: Sequence[Dense], sizes: Sequence[int], x: Sequence[Expr], work: Work) -> None:
    work.given(f"a {'-'.join(map(str, sizes))} network with input ", Maths("x = {}", x))
    for layer in layers:
        work.given(f"layer {layer.number}: {counted(len(layer.units), layer.activation + ' unit')}")
        if max(len(layer.units), len(layer.inputs)) <= work.max_rows:
            work.given(stated(layer.own("W"), layer.oriented(layer.incoming)))
            if layer.bias:
                work.given(stated(layer.own("b"), layer.bias))
    line = "unit" if layers[0].by_unit else "input"
    weight = Maths(layers[0].general_weight)
    work.convention("rows", f"a row for each {line}: ", weight, " joins input i to unit j")


def loss_of(problem: Inputs, last: Dense, work: Work) -> Loss | None:
    """The loss, or None if only a forward pass is asked for."""
    if not any(map(problem.gives, ("target", "lr"))) and not (
        problem.gives("loss") and problem.loss == "output"
    ):
        if problem.gives("loss"):
            work.note("With no target there is no loss to work.")
        return None
    y = [] if problem.loss == "output" else problem.need("target", "to update the weights")
    loss = Loss(problem.loss, y, last.activation)
    loss.check(last)
    if y:
        work.given(Maths("y = {}", y))
    work.convention("loss", "the loss ", Maths(f"L = {NOTATION[loss.name][0]}"))
    return loss


def named_output(name: str, passed: Sequence[Signals], work: Work) -> list[Num]:
    return work.let(name, [result(a) for a in passed[-1].a])


def scored(prefix: str, passed: Sequence[Signals], loss: Loss, work: Work) -> tuple[list[Num], Num]:
    """The output and its loss."""
    output = named_output(f"{prefix}output", passed, work)
    work.step("Loss after the update" if prefix else "Loss")
    written, head = loss.of(passed[-1].z, output, work), f"L = {NOTATION[loss.name][0]}"
    return output, work.let(f"{prefix}loss", written, head, loss.slips(written, output))


def differentiate(
    layers: Sequence[Dense], x: Sequence[Expr], units: Units, loss: Loss, work: Work, answer: bool
) -> list[Gradient]:
    passed = forward(layers, x, units, work, "Forward")
    output, value = scored("", passed, loss, work)
    if answer:
        work.answer(stated("output", output))
        work.answer(stated("L", value))
    passed[-1] = replace(passed[-1], a=output)
    return backward(passed, loss, units, work)


@dataclass(frozen=True)
class Training:
    """Gradient descent on one example."""

    x: Sequence[Expr]
    units: Units
    loss: Loss
    rate: Expr
    biases: bool

    def step(self, layers: Sequence[Dense], work: Work, first: bool = False) -> list[Dense]:
        gradients = differentiate(layers, self.x, self.units, self.loss, work, first)
        pairs = zip(layers, gradients, strict=True)
        return [updated(layer, slope, self.rate, self.biases, work) for layer, slope in pairs]

    def run(self, layers: Sequence[Dense], steps: int, parameters: int, work: Work) -> None:
        long = steps > work.max_rows
        has_bulk_form = self.loss.cancels or self.loss.name in (*SQUARED, "output")
        in_bulk = long and steps > MAX_ROWS and has_bulk_form
        is_quick = in_bulk and not work.follows("step", 0, steps)
        limit = MAX_UPDATES if is_quick else MAX_WORKED_UPDATES
        if steps * parameters > limit:
            found = f"{counted(steps, 'step')} of {counted(parameters, 'parameter')}"
            raise InputError(f"{found} pass the limit of {limit:,} updates", "steps")
        layers, waiting = self.step(layers, work, first=True), 0
        for number in range(2, steps + 1):
            hidden = not work.shows(number, steps)
            if hidden and not work.wants(("step", number)):
                work.leaves_out(("step", "*"))
            if hidden and in_bulk and not work.follows("step", number, steps):
                waiting += 1
                continue
            if waiting:
                from mlcalc.topics.networks.bulk import after_updates

                layers, waiting = after_updates(self, layers, waiting), 0
            if hidden and not work.wants(("step", number)):
                scrap = Work(work.seam, work.max_rows)
                with scrap.under("step", number):
                    layers = list(map(_without_working, self.step(layers, scrap)))
                continue
            if long and number == steps > 3:
                work.show(LeftOut(counted(steps - 3, "update")))
            with work.part("step", number, f"Update {number}", rows=4 * parameters):
                layers = self.step(layers, work)
        with work.under("final"):
            passed = forward(layers, self.x, self.units, work, "With the new weights")
        _, final = scored("final-", passed, self.loss, work)
        work.answer(f"after {counted(steps, 'update')}:")
        for layer in layers:
            work.answer(stated(layer.own("W"), layer.oriented(layer.incoming)))
            if layer.bias:
                work.answer(stated(layer.own("b"), layer.bias))
        work.answer(stated("L", final))


def _without_working(layer: Dense) -> Dense:
    """The layer's values alone, so that a long run does not keep every step in memory."""
    bias = layer.bias and nested(result, layer.bias)
    return replace(layer, incoming=nested(result, layer.incoming), bias=bias)
