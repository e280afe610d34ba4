"""Any input to any command ends in a solution or an InputError: never a traceback or a hang.

Each case is a bundled problem with a few seeded changes. MLCALC_FUZZ=100 tries that many seeds,
with larger tables and an export of every solution.
"""

import csv
import io
import json
import os
import random
import re
from contextlib import suppress
from decimal import Decimal
from functools import cache

import pytest

import mlcalc
from mlcalc.bundled import bundled, self_contained
from mlcalc.inputs.documents import read_yaml
from mlcalc.inputs.statement import ABOUT
from mlcalc.topics import TOPICS

SEEDS, CHANGES = int(os.environ.get("MLCALC_FUZZ", "2")), 15
THOROUGH = SEEDS > 2
NUMERAL = re.compile(r"(?<![\w.])\d+(?:\.\d+)?")
EXTREMES = ["1e9", "1e-9", "1e99", "-1e99", "1e-99", "1e200", "1e-200", "1e400", "1e-400", "1e5000"]
NUMBERS = ["0", "0", "1", "-1", "2", "3", "7", "0.5", "-2.5", "1/3", "sqrt(2)", *EXTREMES]
TEXTS = ["", "?", "abc", "x", "none", "true", "inf", "{0}", "a.b", "\x1b[31mred", "1/x", "ln(w)"]
TEXTS += ["<b>", "$\\x_{", "中"]
SHAPES = [[], {}, ["1"], ["0", "0"], [["0"]], [["1", "2"], ["2", "4"]], [["1"], []], {"a": "1"}]
EXPORTS = ["csv", "markdown", "latex", "html", *[None] * (0 if THOROUGH else 12)]
ROWS = [60, 220, *[1500] * THOROUGH]
ROW_NAMES = ("", "id", "name", "day", "point")
OPTIONS = [
    {"round-steps": "0"},
    {"round-steps": "1"},
    {"round-steps": "2"},
    {"max-rows": "1"},
    {"max-rows": "1", "round-steps": "1"},
]


@cache
def examples():
    """The inputs of each topic's bundled problems."""
    found = {topic: [] for topic in TOPICS}
    for name, path in bundled().items():
        if path.suffix == ".yaml":
            problem = json.loads(json.dumps(read_yaml(self_contained(name), name)[0]))
            inputs = {k: v for k, v in problem.items() if k not in (*ABOUT, "answers")}
            found[problem["topic"]].append(inputs)
    return found


def changed_table(text, rng):
    header, *rows = filter(None, csv.reader(text.strip().splitlines()))
    if not rows:
        return text
    at, number = rng.randrange(len(header)), rng.choice(NUMBERS)
    odd, cell = rng.choice(rows), rng.choice(NUMBERS + TEXTS)
    scale = rng.choice(["e90", "e-90", "e-300"])

    def column(place, make):
        return [header, *([*row[:place], make(row), *row[place + 1 :]] for row in rows)]

    def numerals(make):
        return [header, *([NUMERAL.sub(make, cell) for cell in row] for row in rows)]

    def mixed(i):
        first, *rest = (rng.choice(cells) for cells in zip(*rows, strict=False))
        return [f"r{i}" if header[0].lower() in ROW_NAMES else first, *rest]

    change = rng.choice(
        [
            lambda: [header, *rows[: rng.randrange(4)]],
            lambda: [header, *rows, *rows],
            lambda: [header, *(mixed(i) for i in range(rng.choice(ROWS)))],
            lambda: [header, *(row[:1] + odd[1:] for row in rows)],
            lambda: [row[:at] + row[at + 1 :] for row in [header, *rows]],
            lambda: [row[at : at + 1] for row in [header, *rows]],
            lambda: column(len(header) - 1, lambda row: "".join(odd[-1:])),
            lambda: column(at, lambda row: number),
            lambda: column(at, lambda row: rng.choice(NUMBERS)),
            lambda: column(at, lambda row: rng.choice("abc")),
            lambda: column(at, lambda row: cell if row is odd else "".join(row[at : at + 1])),
            lambda: numerals(lambda found: number),
            lambda: numerals(lambda found: found[0] + scale),
            lambda: numerals(lambda found: rng.choice("012")),
        ]
    )
    return "".join(",".join(row) + "\n" for row in change())


def changed_value(value, rng):
    if not value or rng.random() < 0.1:
        return rng.choice(NUMBERS + TEXTS + SHAPES)
    if isinstance(value, dict):
        key = rng.choice(list(value))
        rest = {k: v for k, v in value.items() if k != key}
        changed = {**value, key: changed_value(value[key], rng)}
        return rng.choice([rest, {**rest, rng.choice(TEXTS): value[key]}, changed, changed])
    if isinstance(value, list):
        at = rng.randrange(len(value))
        changed = [*value[:at], changed_value(value[at], rng), *value[at + 1 :]]
        same = [changed[at]] * len(value)
        return rng.choice([value[:1], value[1:], [*value, value[at]], same, changed, changed])
    if "\n" in value.strip():
        return changed_table(value, rng)
    if numerals := list(NUMERAL.finditer(value)):
        found = rng.choice(numerals)
        return value[: found.start()] + rng.choice(NUMBERS) + value[found.end() :]
    return rng.choice(TEXTS + NUMBERS)


def new_value(topic, key, inputs, rng):
    """A value that `key` might well be given, so that it reaches the solver."""
    wanted = TOPICS[topic].model.inputs()[key]
    known = [*wanted.alternatives, *(p[key] for p in examples()[topic] if key in p)]
    if known and (wanted.choices or wanted.is_flag or rng.random() < 0.7):
        return rng.choice(known)
    if wanted.shape.name in ("N", "NUMBER"):
        return rng.choice(NUMBERS)
    words = re.findall(r"[A-Za-z]\w*", str(inputs).replace("\\n", " "))[:20] or TEXTS
    entries = rng.choices(rng.choice([words, NUMBERS]), k=rng.randint(1, 3))
    return rng.choice([entries[0], entries, changed_value(entries, rng)])


def mutated(topic, inputs, rng):
    inputs = dict(inputs)
    for _ in range(rng.choice([1, 1, 1, 2])):
        change = rng.choices(["drop", "swap", "add", "alter"], [2, 1, 8, 10])[0]
        if change == "add" or not inputs:
            key = rng.choice(list(TOPICS[topic].model.inputs()))
            inputs[key] = new_value(topic, key, inputs, rng)
            continue
        key, other = rng.choices(list(inputs), k=2)
        if change == "drop":
            del inputs[key]
        elif change == "swap":
            inputs[key], inputs[other] = inputs[other], inputs[key]
        else:
            inputs[key] = changed_value(inputs[key], rng)
    return inputs | (rng.choice(OPTIONS) if rng.random() < 0.15 else {})


def solves(topic, inputs):
    """Whether the problem was solved rather than refused. Either must be fit to print."""
    print(topic, inputs)  # pytest shows it on a failure
    try:
        solution = mlcalc.solve(topic, **inputs)
    except mlcalc.InputError as error:
        assert error.message
        return False
    text = solution.render()
    assert "Answer" in text
    assert "\x1b" not in text
    json.loads(solution.render("json"), parse_constant=not_json)
    if (format := random.Random(text).choice(EXPORTS)) == "csv":
        with suppress(mlcalc.InputError):  # most commands make no table
            assert len(set(map(len, csv.reader(io.StringIO(solution.render("csv")))))) == 1
    elif format:
        document = solution.render(format)
        assert "\x1b" not in document
        assert format == "latex" or "<b>" not in re.sub(r"(?s)```.*?```|\\<", "", document)
    return True


def not_json(constant):
    raise AssertionError(f"{constant} is not JSON")


def walk(topic, seed, attempt=solves):
    """Change a problem again and again, keeping each change after which it can still be solved."""
    rng = random.Random(f"{topic} {seed}")
    inputs = rng.choice(examples()[topic])
    for _ in range(CHANGES):
        changed = mutated(topic, inputs, rng)
        inputs = changed if attempt(topic, changed) else inputs


@pytest.mark.parametrize("topic", TOPICS)
def test_a_changed_problem_is_solved_or_refused(topic):
    for seed in range(SEEDS):
        walk(topic, seed)


TWO_CLASSES = "x,y\n1.5,a\n2.5,a\n4.5,b\n"
REFUSED = [
    ("entropy", {"counts": "9^9^9,1"}, "10,000 digits"),
    ("entropy", {"counts": "9,5", "base": "1e400"}, "below 1e100"),
    ("entropy", {"joint": "9,1; 3,1e5000"}, "1e100"),
    ("pca", {"singular-values": "2,1", "keep": "1e5000"}, "1e100"),
    ("softmax", {"logits": "1e99999999,1"}, "10,000 digits"),
    ("matmul", {"a": "[" * 900 + "1" + "]" * 900, "b": "1"}, "50 deep"),
    ("gradstep", {"function": "w^2", "steps": "1e9"}, "limit of 10,000"),
    ("regress", {"data": "x,y\n5,2\n2,3\n", "degree": "1e6"}, "1,000 weights"),
    ("knn", {"data": TWO_CLASSES, "query": "1", "k": "1e5000"}, "1e100"),
    ("svm", {"data": TWO_CLASSES, "c": "1e400"}, "1e100"),
    ("svm", {"data": TWO_CLASSES, "c": "1e-400"}, "1e-100"),
    ("naive-bayes", {"data": "x,y\nu,a\nu,b\nv,b\n", "query": "u", "smoothing": "1e400"}, "1e100"),
    ("impute", {"values": "1,2,oops"}, "expected a number"),
    ("svd", {"matrix": "4e400,11,14; 8,7,-2"}, "1e308"),
]


@pytest.mark.parametrize(("topic", "inputs", "reason"), REFUSED)
def test_a_refusal_names_its_reason(topic, inputs, reason):
    with pytest.raises(mlcalc.InputError, match=reason):
        mlcalc.solve(topic, **inputs)


@pytest.mark.parametrize(
    ("topic", "inputs"),
    [
        ("hierarchical", {"data": "x,y\n5,2\n2,3\n", "cut": "1e400"}),
        ("kernel", {"dimension": "1", "degree": "2", "coef": "1e5000"}),
        ("logistic", {"weights": "0,0"}),
    ],
)
def test_an_extreme_problem_is_solved(topic, inputs):
    assert solves(topic, inputs)


def test_values_past_a_float_leave_eigenvalues_and_pictures_whole():
    inputs = {"data": "x\n1\n1\n1\n1\n", "degree": "4", "coef": "0", "gamma": "1e200"}
    values = mlcalc.solve("kernel", **inputs).answers["eigenvalues"]
    assert [Decimal(value) for value in values] == [Decimal("4e800"), 0, 0, 0]
    assert "<img" in mlcalc.solve("hierarchical", values="1,2,5", cut="1e400").render("html")
