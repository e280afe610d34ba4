"""Numbers and lines of working say what is true."""

import random
from fractions import Fraction

import pytest
import sympy

from mlcalc.inputs.formula import parse_formula, typed_decimal
from mlcalc.render import Style
from mlcalc.render.data import exact, jsonable, plain_text
from mlcalc.working import (
    INFINITY,
    Equation,
    Expr,
    Formula,
    Maths,
    Num,
    Symbol,
    Undefined,
    Work,
    exp,
    ln,
    log,
    num,
    ratio,
    sqrt,
    stated,
    worked,
)
from mlcalc.working.records import RoundedSteps

THIRD = Fraction(1, 3)
LETTERS = {"w1": Fraction(3, 7), "x": Fraction(-5, 3)}


def text(inline, decimals=False, **style):
    return plain_text(inline, Style(**style), decimals)


def random_tree(rng, depth):
    if not depth or rng.random() < 0.15:
        whole = Fraction(rng.randint(-9, 9))
        leaves = [whole, whole / 7, whole / 4, typed_decimal(f"{whole}e-14")]
        return rng.choice([*map(Num, leaves), *map(Symbol, LETTERS)])
    op = rng.choice(["add", "add", "mul", "mul", "div", "neg", "neg", "pow", "sqrt", "abs", "ln"])
    count = {"add": rng.randint(2, 3), "mul": rng.randint(2, 3), "div": 2}.get(op, 1)
    args = [random_tree(rng, depth - 1) for _ in range(count)]
    return Expr(op, *args, *[num(rng.choice([2, -1, THIRD]))] * (op == "pow"))


@pytest.mark.parametrize(
    "printed",
    [text, lambda tree: text(tree, ascii=True), lambda tree: jsonable(Formula(tree))],
    ids=["unicode", "ascii", "python"],
)
def test_a_printed_expression_reads_back_as_its_value(printed):
    rng, checked = random.Random(4), 0
    for _ in range(700):
        tree = random_tree(rng, 3)
        try:
            value = tree.substitute(LETTERS).value
        except Undefined:
            continue
        read = parse_formula(printed(tree)).substitute(LETTERS)
        assert float(read) == pytest.approx(float(value), rel=1e-12, abs=0), printed(tree)
        checked += 1
    assert checked > 400


@pytest.mark.parametrize(
    ("inline", "expected"),
    [
        (num(3) - (-1), "3 − (−1)"),
        (num(-2) ** 2, "(−2)²"),
        (-(num(2) ** 2), "−2²"),
        (num(2) * -3, "2·(−3)"),
        (ratio(28, 40) * 2, "(28/40)·2"),
        (parse_formula("3 x1 x2 + 1/(2a)"), "3x₁x₂ + 1/(2a)"),
        (worked(sqrt(num(4) ** 2 + num(2) ** 2)), "√(4² + 2²) = √(16 + 4) = 2√5 ≈ 4.4721"),
        (worked(ratio(6, 16)), "6/16 = 3/8 = 0.375"),
        (worked(ratio(1, 0)), "1/0 = undefined"),
        (stated(None, ln(2)), "≈ 0.6931"),
        (stated("p", exp(-12)), "p ≈ 6.144×10⁻⁶"),
        (stated("p", exp(50)), "p ≈ 5.185×10²¹"),
        (stated("p", Fraction(-100005, 100000)), "p ≈ −1.0001"),
        (stated("v", [THIRD, 2]), "v = (1/3, 2) ≈ (0.3333, 2)"),
        (typed_decimal("0.1234567"), "0.1234567"),
        ([INFINITY, None, True], "(∞, undefined, yes)"),
        (Maths("{}² − {}·x", -2, THIRD), "(−2)² − (1/3)·x"),
        (Maths("2{} + Σ {}", 3, parse_formula("x + 1")), "2(3) + Σ (x + 1)"),
        (stated("p", exp(-2_000_000)), "p ≈ 1.087×10⁻⁸⁶⁸⁵⁸⁹"),
        (Maths("a = {}, b = {}", ln(2).value, 1), "a ≈ 0.6931, b = 1"),
        (Maths("P(x = {}) = {}", 1, ln(2).value), "P(x = 1) ≈ 0.6931"),
        (Equation("f = 2·a", 2 * Num(sqrt(2).value)), "f = 2·a ≈ 2·1.4142 ≈ 2.8284"),
    ],
    ids=lambda item: item if isinstance(item, str) else "",
)
def test_what_is_written(inline, expected):
    assert text(inline) == expected


def test_options_choose_the_form():
    line = Equation("p", num(THIRD) + 1)
    assert text(line) == "p = 1/3 + 1 = 4/3 ≈ 1.3333"
    assert text(line, decimals=True) == text(line, numbers="decimals") == "p ≈ 0.3333 + 1 ≈ 1.3333"
    assert text(line, detail="brief", digits=1) == "p = 4/3 ≈ 1.3"
    assert text(Fraction(1, 4), numbers="fractions") == "1/4"
    assert text(Maths("Σ αᵢ·x² ≈ √2"), ascii=True) == "sum alpha_i*x^2 ~= sqrt(2)"


def test_operands_gain_digits_where_rounding_them_would_spoil_the_result():
    root = Num(sqrt(2).value)
    assert text(worked(1 / (root - typed_decimal("1.4142")))).startswith("1/(1.4142135623")


def test_a_result_carried_forward_rounded_is_not_called_equal():
    work = Work(RoundedSteps(2))
    assert text(worked(work.let("p", ratio(13, 16)))) == "13/16 ≈ 0.81"


def test_json_numbers():
    answers = [Fraction(4), Fraction(1, 4), None, INFINITY, float("-inf"), exp(1000).value, "a"]
    assert jsonable(answers) == [4, 0.25, None, "inf", "-inf", "1.9700711140170470e+434", "a"]


def test_exact_forms():
    gain = log(3, 2) - ratio(2, 3)
    forms = exact({"p": Fraction(9, 14), "d": [sqrt(20).value, 0.5], "f": 0.5, "g": gain.value})
    assert float(sympy.sympify(forms.pop("g"))) == pytest.approx(float(gain))
    assert forms == {"p": "9/14", "d": ["2*sqrt(5)", None]}


def test_each_term_as_written_gives_the_term_below_it():
    """On a calculator ln(0.0110) is −4.5099, and the two roundings hide each other in the sum."""
    line = text(Equation("L", ln(0.010987) + ln(0.011013)))
    assert "ln(0.010987) + ln(0.011013)" in line
    assert "-4.5110 - 4.5087" in line.replace("−", "-")
