"""Hiding the working sends rows and passes down quicker paths, which must change no answer.

The expected values are those of `max_rows="all"`, where every row and pass is worked in full.
"""

import json
import random
from fractions import Fraction
from operator import mul

import pytest

import mlcalc

CELLS = {
    "ties": lambda rng: str(rng.randint(1, 6)),
    "tenths": lambda rng: f"{rng.randint(-9, 9) / 10:.1f}",
    "long": lambda rng: repr(rng.gauss(0, 1)),
    "years": lambda rng: str(rng.randint(2015, 2024)),
    "constant": lambda rng: "0.1",
    "outlier": lambda rng: f"{rng.gauss(0, 1):.1f}" if rng.random() > 0.03 else "99999",
}
TARGETS = {
    "amount": lambda signal: f"{signal:.2f}",
    "two": lambda signal: str(int(signal > 0)),
    "three": lambda signal: "rare" if signal > 3 else "ab"[signal > 0],
}


def table(kind, rows, target=None, seed=0):
    """A column `u` of this kind, a column `v` of tenths, and perhaps a noisy target."""
    rng = random.Random(f"{kind} {seed}")
    lines = [["u", "v", "y"][: 3 if target else 2]]
    for _ in range(rows):
        u, v = CELLS[kind](rng), rng.randint(1, 9) / 10
        signal = (float(u) + 3) % 7 - 3 + 6 * (v - 0.5) + rng.gauss(0, 1.5)
        lines.append([u, str(v), *([TARGETS[target](signal)] if target else [])])
    return lines


def leaves(answer):
    if isinstance(answer, dict):
        answer = list(answer.items())
    if isinstance(answer, list | tuple):
        return [leaf for part in answer for leaf in leaves(part)]
    return [answer]


def assert_unchanged(command, names, **inputs):
    def found(max_rows):
        answers = mlcalc.solve(command, max_rows=max_rows, **inputs).answers
        return leaves([answers[name] for name in names.split()])

    in_full = found("all")
    assert None not in in_full
    expected = [x if isinstance(x, str) else pytest.approx(x, rel=1e-8, abs=1e-10) for x in in_full]
    assert found(1) == expected
    assert found(30) == expected


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("ties", {"vote_tie": "first"}),
        ("ties", {"metric": "hamming"}),
        ("ties", {"metric": "cosine", "weighting": "inverse"}),
        ("tenths", {"metric": "manhattan", "weighting": "inverse-square"}),
        ("tenths", {"metric": "chebyshev", "feature_weights": [0.5, 2]}),
        ("long", {"metric": "minkowski", "p": 3}),
        ("years", {"scale": "min-max"}),
        ("constant", {"scale": "z-score", "weighting": "inverse"}),
        ("tenths", {"task": "regress", "weighting": "inverse-square"}),
        ("outlier", {"metric": "squared", "task": "regress", "weighting": "inverse"}),
    ],
)
def test_knn(kind, options):
    target = "amount" if "task" in options else "three"
    data, test = table(kind, 33, target), table(kind, 32, target, seed=1)
    assert_unchanged("knn", "predictions", data=data, test=test, k=4, **options)


@pytest.mark.parametrize(("kind", "scale"), [("tenths", "none"), ("years", "min-max")])
def test_knn_leaving_one_out(kind, scale):
    data = table(kind, 33, "three")
    assert_unchanged("knn", "predictions", data=data, leave_one_out=True, k=2, scale=scale)


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("ties", {"metric": "manhattan"}),
        ("tenths", {"init": "farthest"}),
        ("years", {"init": "plus-plus"}),
        ("long", {"fuzziness": 2, "iterations": 3}),
    ],
)
def test_kmeans(kind, options):
    assert_unchanged("kmeans", "assignment centroids sse", data=table(kind, 35), k=3, **options)


@pytest.mark.parametrize(("kind", "rows", "passes"), [("long", 12, 33), ("years", 35, 3)])
def test_gmm(kind, rows, passes):
    values = [line[0] for line in table(kind, rows)[1:]]
    start = {"means": [min(values, key=float), max(values, key=float)], "variances": [2, 3]}
    assert_unchanged("gmm", "mixing means variances", values=values, iterations=passes, **start)


@pytest.mark.parametrize("model", ["linear", "logistic"])
@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("ties", {"optimizer": "momentum", "l2": 0.1, "penalty_scale": "1/2m"}),
        ("tenths", {"l1": 0.1, "penalise_bias": True}),
        ("long", {"optimizer": "adam", "batch_size": 3}),
        ("constant", {"batch_size": 1, "loss_scale": "1/2"}),
    ],
)
def test_gradient_descent(model, kind, options):
    data = table(kind, 7, "amount" if model == "linear" else "two")
    assert_unchanged(
        "gradstep", "weights cost", data=data, model=model, lr=0.05, steps=35, **options
    )


@pytest.mark.parametrize(
    ("hidden", "last", "loss"),
    [
        ("sigmoid", "sigmoid", "bce"),
        ("tanh", "softmax", "cross-entropy"),
        ("relu", "linear", "mean"),
        ("leaky-relu", "softmax", "sum"),
        ("linear", "tanh", "half-sum"),
    ],
)
def test_network(hidden, last, loss):
    layers = [
        {"weights": [[0.5, -0.4], [0.3, 0.1]], "bias": [-0.2, 0.1], "activation": hidden},
        {"weights": [[-1, 0.3], [0.5, 1]], "activation": last},
    ]
    inputs = {"input": [1, 2], "target": [1, 0], "loss": loss, "lr": 0.1, "steps": 35}
    assert_unchanged("network", "final-output final-loss", layers=layers, **inputs)


@pytest.mark.parametrize("at_zero", ["positive", "negative", "mistake"])
@pytest.mark.parametrize("kind", ["ties", "tenths", "long", "years"])
def test_perceptron_against_a_loop_in_fractions(kind, at_zero):
    """Shown rows are scanned as hidden ones are, so showing them all would prove nothing."""
    data, w, updates = table(kind, 300, "two"), [Fraction(0)] * 3, 0
    for *cells, label in data[1:] * 3:
        x, sign = [1, *map(Fraction, cells)], 1 if label == "1" else -1
        margin = sign * sum(map(mul, w, x))
        if margin < 0 or (margin == 0 and at_zero != ("positive" if sign > 0 else "negative")):
            w = [wj + Fraction(3, 10) * sign * xj for wj, xj in zip(w, x, strict=True)]
            updates += 1
    found = mlcalc.solve("perceptron", data=data, epochs=3, lr=0.3, at_zero=at_zero).answers
    assert found["updates"] == updates
    assert found["weights"] == pytest.approx(list(map(float, w)), rel=1e-12)


@pytest.mark.parametrize(
    ("kind", "criterion"),
    [("years", "gain-ratio"), ("long", "error"), ("outlier", "variance"), ("tenths", "sd")],
)
def test_tree(kind, criterion):
    target = "amount" if criterion in ("variance", "sd") else "three"
    data, test = table(kind, 45, target), table(kind, 35, target, seed=1)
    assert_unchanged("tree", "tree predictions", data=data, test=test, criterion=criterion)


@pytest.mark.parametrize("kind", ["ties", "long"])
def test_adaboost_past_the_rounds_that_are_exact(kind):
    assert_unchanged("adaboost", "scores predictions", data=table(kind, 70, "two"), rounds=50)


@pytest.mark.parametrize("kind", ["ties", "tenths", "long", "constant"])
@pytest.mark.parametrize(
    ("command", "options"),
    [("regress", {"degree": 2, "l2": 0.1}), ("kernel-ridge", {"kernel": "poly", "l2": 0.1})],
)
def test_amounts_for_a_long_test_table(command, options, kind):
    data, test = table(kind, 10, "amount"), table(kind, 210, "amount", seed=1)
    assert_unchanged(command, "predictions mse", data=data, test=test, **options)


@pytest.mark.parametrize("kind", CELLS)
def test_rows_near_a_boundary(kind):
    data = table(kind, 210, "two")
    b = -float(data[-1][0]) / 2 - float(data[-1][1])
    assert_unchanged("logistic", "predictions cost", data=data, weights=[f"{b:.2f}", 0.5, 1])
    assert_unchanged("hinge", "total objective", data=data, w=[0.5, 1], b=f"{b:.2f}")


@pytest.mark.parametrize(
    ("command", "inputs", "names"),
    [
        (
            "gmm",
            {"values": [1, 2, 2.5, 4, 5, 6], "means": [1, 5], "variances": 1, "iterations": 40},
            [f"iteration.*.{name}" for name in ("density", "weighted", "total", "responsibility")],
        ),
        ("knn", {"data": table("ties", 9, "two"), "test": table("ties", 31), "k": 1}, ["row.*"]),
        ("tree", {"data": table("long", 200, "two")}, ["node.*", "leaf.*"]),
        ("hierarchical", {"data": table("long", 51)}, ["distance.*", "merge.*.distance"]),
    ],
)
def test_json_names_the_rows_and_nodes_that_are_not_worked(command, inputs, names):
    written = json.loads(mlcalc.solve(command, **inputs).render("json"))
    assert set(names) <= set(written["left-out"])
