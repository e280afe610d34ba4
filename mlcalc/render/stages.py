"""The stages of a line of working: numbers substituted, terms evaluated, result."""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from mlcalc.render.numerals import Numeral, Numerals, is_rounded
from mlcalc.working.expr import Expr, Num
from mlcalc.working.numbers import Undefined, Value, is_infinite, is_whole

MOST_EXTRA_DIGITS = 12


class Line(NamedTuple):
    """One number's stages. A stage that it lacks repeats the next."""

    substituted: Expr
    terms: Expr
    exact: Expr
    decimal: Expr


def line_of(expr: Expr, numerals: Numerals, with_terms: bool) -> Line:
    """Raises Undefined if `expr` has no letters and yet no value."""
    if expr.symbols:
        return Line(*[numerals.shown(expr)] * 4)
    working = expr.source if isinstance(expr, Num) else expr
    shown: list[Expr] = []
    if working is not None and working.symbols:
        shown = [numerals.shown(working)]
    elif working is not None:
        stages = [working, _terms_evaluated(working)] if with_terms else [working]
        shown = _precise_enough(stages, working.value, numerals)
    decimal = numerals.decimal(expr.value)
    form = numerals.exact_form(expr.value, after_decimals=any(map(_has_decimals, shown[-1:])))
    if working is not None and not working.symbols and working.value != expr.value:
        decimal, form = decimal.inexact(), None  # another value was carried on in its place
    elif numerals.mode == "auto" and any(map(is_rounded, shown)) and not _is_simple(expr.value):
        form = None  # nobody gets (√21)/3 or 486/611 out of rounded decimals
    exact = decimal if form is None else form
    return Line(shown[0] if shown else exact, shown[-1] if shown else exact, exact, decimal)


def _is_simple(value: Value) -> bool:
    return isinstance(value, Fraction) and value.denominator < 100


def _has_decimals(shown: Expr) -> bool:
    return any(isinstance(node, Numeral) and "." in node.digits for node in shown.walk())


def _precise_enough(stages: list[Expr], value: Value, numerals: Numerals) -> list[Expr]:
    """The stages, with enough digits that working them as shown gives the result as shown."""
    usual = [numerals.shown(stage) for stage in stages]
    if is_infinite(value) or not any(map(is_rounded, usual)):
        return usual
    unit = numerals.unit(value)
    for extra in range(MOST_EXTRA_DIGITS + 1):
        finer = replace(numerals, digits=numerals.digits + extra)
        shown = [finer.shown(stage) for stage in stages] if extra else usual
        try:
            if all(abs(stage - value) < unit for stage in shown):
                return shown
        except Undefined:
            continue  # rounding made a divisor zero, or a radicand negative
    return shown


def _terms_evaluated(expr: Expr) -> Expr:
    """`expr` with each term of its outermost sums worked out: √(4 + 9)."""
    if expr.op != "add":
        return expr.with_args(map(_terms_evaluated, expr.args))
    return expr.with_args(term if _is_trivial(term) else _signed(term) for term in expr.args)


def _is_trivial(term: Expr) -> bool:
    size = term.args[0] if term.op == "neg" else term
    if size.op == "div":
        top, under = size.args
        return not (top.args or under.args or is_whole(size.value)) and (
            is_whole(top.value) and is_whole(under.value)
        )
    return not size.args


def _signed(term: Expr) -> Expr:
    value = term.value
    return -Num(-value) if value < 0 or (not value and term.op == "neg") else Num(value)
