"""From a kernel to its feature map, and from a feature map to its kernel."""

from collections.abc import Sequence
from fractions import Fraction
from math import comb

from mlcalc.topics.margins import polynomials
from mlcalc.topics.margins.kernels import Kernel, Mapped, Standard, letters
from mlcalc.topics.margins.polynomials import Polynomial, Unexpandable
from mlcalc.working import (
    INFINITY,
    Expr,
    Formula,
    Inline,
    LeftOut,
    Maths,
    Num,
    Symbol,
    Unordered,
    Work,
    call,
    num,
    result,
    stated,
    total,
)
from mlcalc.working.numbers import is_exact

LONGEST = 500  # a longer map is only counted
NO_ROOT = "a term's coefficient goes into the map without its square root"


def feature_map(kernel: Kernel, dimension: int, work: Work) -> Mapped | None:
    """Works what can be said of φ, and returns it if it can be listed."""
    if isinstance(kernel, Standard) and kernel.name in ("rbf", "sigmoid"):
        not_polynomial(kernel, dimension, work)
        return None
    if isinstance(kernel, Standard) and kernel.c >= 0:
        if feature_count(kernel, dimension, work) > LONGEST:
            work.say(f"The map is not listed, because it has more than {LONGEST} features.")
            name_formula(kernel, dimension, work)
            return None
        work.step("Multiply out")
        return split(kernel, dimension, work, counted=True)
    work.step("Multiply out")
    return split(kernel, dimension, work, counted=False)


def short_map(kernel: Kernel, dimension: int, most: int) -> Mapped | None:
    """φ with no working, if it has fewer than `most` features and is quick to find."""
    if isinstance(kernel, Standard):
        if kernel.name == "linear":
            kernel = Mapped(letters("x", dimension))
        elif comb(dimension + kernel.degree, dimension) > LONGEST:
            return None
    if not isinstance(kernel, Mapped):
        try:
            phi = polynomials.features(polynomials.expanded(in_letters(kernel, dimension)))
        except Unexpandable:
            return None
        kernel = Mapped(phi or [])
    return kernel if 0 < len(kernel.phi) < most else None


def in_letters(kernel: Kernel, dimension: int) -> Expr:
    if not isinstance(kernel, Standard):  # these use only the letters that were typed
        typed = kernel.of([], [])
        dimension = max((int(letter[1:]) for letter in typed.symbols), default=0)
    return kernel.of(letters("x", dimension), letters("z", dimension))


def name_formula(kernel: Kernel, dimension: int, work: Work) -> None:
    if dimension <= LONGEST or not isinstance(kernel, Standard):
        work.report("formula", lambda: Formula(in_letters(kernel, dimension)))


def not_polynomial(kernel: Standard, dimension: int, work: Work) -> None:
    work.step("Feature space")
    name_formula(kernel, dimension, work)
    if kernel.name == "rbf":
        work.say(
            "The exponential's series has terms of every degree, so φ has infinitely many features."
        )
        work.count("feature-count", INFINITY)
        work.answer("infinitely many features")
    else:
        work.say(
            "The sigmoid kernel is not positive semi-definite in general, so it has no feature map."
        )


def feature_count(kernel: Standard, n: int, work: Work) -> int:
    """The monomials in n variables of degree up to d; with c = 0, of degree exactly d."""

    def choose(top: Expr) -> Num:  # a count is exact however long it is
        return Num(Fraction(comb(int(top), d)), call("choose", top, d))

    d = kernel.degree
    up_to, exactly = choose(num(n) + d), choose(num(n) + d - 1)
    slips = {"each order of a product counts as a new feature": lambda: (n + bool(kernel.c)) ** d}
    if kernel.c:
        slips["the constant feature is not counted"] = lambda: int(up_to) - 1
        slips["only the monomials of the highest degree are counted"] = lambda: int(exactly)
    else:
        slips["the monomials of lower degree are counted too"] = lambda: int(up_to)
    work.step("Number of features")
    work.say(
        f"There is one for each monomial of degree {'at most' if kernel.c else 'exactly'} ",
        Maths("d = {}", d), " in ", Maths("n = {}", n), " variable." if n == 1 else " variables.",
    )  # fmt: skip
    top = Symbol("n") + Symbol("d")
    head = Maths("features = {}", call("choose", top if kernel.c else top - 1, Symbol("d")))
    count = work.count("feature-count", up_to if kernel.c else exactly, head, slips)
    work.answer(stated("features", count))
    return comb(n + d - (not kernel.c), d)


def split(kernel: Kernel, dimension: int, work: Work, counted: bool) -> Mapped | None:
    name_formula(kernel, dimension, work)
    try:
        if isinstance(kernel, Standard) and dimension > LONGEST:
            raise Unexpandable
        written = in_letters(kernel, dimension)
        polynomial = polynomials.expanded(written)
        phi = polynomials.features(polynomial)
    except Unexpandable:
        if isinstance(kernel, Standard):
            work.say(
                "With ",
                Maths("c < 0"),
                " some coefficient is negative, so there is no real feature map.",
            )
        else:
            work.say("No map is derived: K is not a polynomial short enough to multiply out.")
        return None
    terms = polynomials.terms(polynomial)
    if len(terms) <= work.max_rows:
        work.show(equal_forms("K(x, z)", [written, total(terms)]))
    else:
        work.show(LeftOut(f"The expansion's {len(terms):,} terms"))
    if phi is None:
        symmetric = polynomials.is_symmetric(polynomial)
        reason = (
            "cannot be written as a sum of terms g(x)·g(z)"
            if symmetric
            else "changes when x and z are swapped"
        )
        work.say(f"This {reason}, so no real feature map gives it.")
        work.answer("K has no real feature map, so it is not a valid kernel.")
        return None

    work.step("Feature map")
    pairs = {polynomials.halves(monomial): c for monomial, c in polynomial.items()}
    slips = {}
    if isinstance(kernel, Standard) and kernel.name == "linear":
        work.say("K is already a dot product, so the map leaves each point as it is.")
    elif all(x == z for x, z in pairs):
        work.say(
            "Split each term evenly between x and z, so each takes the root of its coefficient."
        )
        slips[NO_ROOT] = lambda: as_set([polynomials.term(c, x) for (x, _), c in pairs.items()])
    else:
        work.say("Complete the squares, to write K as a sum of terms ", Maths("g(x)·g(z)"), ".")
    phi = phi or [num(0)]
    work.fact("feature-map", as_set(phi), slips=slips)
    work.show(*shown_vector("φ(x)", phi, work))
    if not counted:
        work.answer(stated("features", work.count("feature-count", len(phi))))
    if len(phi) <= work.max_rows:
        work.answer(Maths("φ(x) = {}", phi))
    return Mapped(phi)


def equal_forms(head: str, forms: Sequence[Expr]) -> Maths:
    distinct = {repr(form): form for form in forms}.values()
    return Maths(head + " = {}" * len(distinct), *distinct)


def as_set(phi: Sequence[Expr]) -> Unordered[Formula]:
    return Unordered(map(Formula, phi))


def shown_vector(head: str, entries: Sequence[Expr], work: Work) -> list[Maths | LeftOut]:
    if len(entries) <= work.max_rows:
        return [Maths(f"{head} = {{}}", entries)]
    first: list[Inline] = [*entries[: work.max_rows], "…"]
    return [Maths(f"{head} = {{}}", first), LeftOut(f"{len(entries) - work.max_rows:,} features")]


def derived_kernel(kernel: Mapped, work: Work) -> None:
    """K(x, z) = φ(x)·φ(z), with its terms collected and factorised."""
    work.step("The kernel of this map")
    used = max((int(letter[1:]) for feature in kernel.phi for letter in feature.symbols), default=0)
    forms = [kernel.of(letters("x", used), letters("z", used))]
    try:
        polynomial = polynomials.expanded(forms[0])
        forms += [total(polynomials.terms(polynomial)), *factorised(polynomial)]
    except Unexpandable:
        pairs = zip(kernel.phi, kernel.mapped(letters("z", used)), strict=True)
        forms.append(total(a * b if a.symbols else result(a * b) for a, b in pairs))
    work.show(equal_forms("K(x, z) = φ(x)·φ(z)", forms))
    work.report("feature-map", lambda: as_set(kernel.phi))
    work.count("feature-count", len(kernel.phi))
    work.answer(Maths("K(x, z) = {}", work.formula("formula", forms[-1])))


def factorised(polynomial: Polynomial) -> list[Expr]:
    """The polynomial as a product, if it is one and is small enough to factorise quickly."""
    small = 2 < len(polynomial) <= 60 and polynomials.degree(polynomial) <= 12
    whole = total(polynomials.terms(polynomial))
    if not small or len(whole.symbols) > 12 or not all(map(is_exact, polynomial.values())):
        return []
    from mlcalc.working.algebra import from_sympy, to_sympy

    factors = to_sympy(whole).factor()
    return [] if factors.is_Add else [from_sympy(factors)]
