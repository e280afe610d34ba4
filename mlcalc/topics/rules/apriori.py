"""Frequent itemsets by Apriori, FP-growth or Eclat, and the strong rules that they give."""

from collections.abc import Sequence
from itertools import combinations
from typing import Literal

from mlcalc.errors import InputError, counted
from mlcalc.inputs.fields import Labels
from mlcalc.inputs.problem import option
from mlcalc.topics.rules.baskets import Baskets, WithBaskets, braced
from mlcalc.topics.rules.fp_growth import by_fp_growth
from mlcalc.topics.rules.itemsets import matched
from mlcalc.topics.rules.levels import by_apriori, by_eclat
from mlcalc.topics.rules.mining import Itemset, Search, in_order
from mlcalc.topics.rules.strong import strong_rules
from mlcalc.topics.rules.thresholds import Threshold, WithThresholds
from mlcalc.working import Equation, Inline, Work, ratio

TITLES = {"apriori": "Apriori", "fp-growth": "FP-growth", "eclat": "Eclat"}


class Inputs(WithBaskets, WithThresholds):
    """Finds the frequent itemsets step by step, then the closed and maximal ones and the rules."""

    title = "Apriori"
    stated_by = ("data", "transactions")
    usage = 'mlcalc apriori --transactions "a,b; a,c; a,b,c; b" --min-count 2 --min-confidence 60%'
    example = "apriori-electronics"
    answer_names = (
        "`level.N.candidates` and `.pruned` (Apriori), `level.N.frequent`; `item-order` "
        "(FP-growth); `count.ITEMS`, `frequent`, `closed`, `maximal`; with `min-confidence`, "
        "`confidence.RULE` and `rules`."
    )

    method: Literal["apriori", "fp-growth", "eclat"] = option("How to search.", "apriori")
    order: Labels | None = option("The order of equally frequent items in the FP-tree.")


def solve(problem: Inputs, work: Work) -> None:
    baskets = problem.baskets(work)
    support = problem.support_threshold(len(baskets), work)
    if support is None:
        raise InputError("give --min-support or --min-count, to say which itemsets are frequent")
    confidence = problem.confidence_threshold(work)
    work.title = TITLES[problem.method]
    search = Search(baskets, least_count(support, baskets, work), work)
    if problem.method == "fp-growth":
        first = "as given" if problem.order else "as first seen"
        work.convention("order", f"equally frequent items {first}")
        found = by_fp_growth(search, matched(problem.order or [], baskets.items, "order"))
    else:
        found = by_eclat(search) if problem.method == "eclat" else by_apriori(search)
    frequent = summarise(in_order(found), search)
    if confidence:
        strong_rules(frequent, confidence, search)


def least_count(support: Threshold, baskets: Baskets, work: Work) -> int:
    baskets.show(work)
    bound = support.least
    if support.measure == "support":
        bound = bound * len(baskets)
        work.show(Equation("minimum support × N", bound))
    least = int(bound) + (support.strict or bound != int(bound))
    if not least:
        raise InputError("expected more than 0, which every set of items reaches", "min-support")
    work.say(f"An itemset is frequent if it is in at least {counted(least, 'basket')}.")
    return least


def summarise(found: list[Itemset], search: Search) -> list[Itemset]:
    work, count = search.work, search.count
    work.step("Frequent, closed and maximal itemsets")
    slips = {"single items are left out": lambda: [x for x in found if len(x) > 1]}
    frequent = search.name("frequent", found, slips)
    extended, matched_by_larger = supersets(frequent, search)
    closed = [x for x in frequent if x not in matched_by_larger]
    maximal = [x for x in frequent if x not in extended]
    swapped = "closed and maximal are swapped"
    named_closed = search.name("closed", closed, {swapped: lambda: maximal})
    named_maximal = search.name("maximal", maximal, {swapped: lambda: closed})
    if not frequent:
        work.say("No item is in enough baskets.")
        work.answer("No itemset is frequent.")
        return frequent

    def row(x: Itemset) -> list[Inline]:
        verdicts = ["no" if x in beaten else "yes" for beaten in (matched_by_larger, extended)]
        return [braced(x), ratio(count(x), len(search.baskets)), *verdicts]

    work.say("A set is closed if no superset has the same count, and maximal if none is frequent.")
    work.table(["itemset", "support", "closed", "maximal"], frequent, row)
    work.answer(f"{counted(len(frequent), 'frequent itemset')}: {search.listing(frequent)}")
    work.answer(f"Closed: {search.listing(named_closed)}")
    work.answer(f"Maximal: {search.listing(named_maximal)}")
    return frequent


def supersets(frequent: Sequence[Itemset], search: Search) -> tuple[set[Itemset], set[Itemset]]:
    """The sets that have a frequent superset, and those that have one with the same count."""
    extended, equalled = set[Itemset](), set[Itemset]()
    for whole in frequent:
        for part in combinations(whole, len(whole) - 1):
            extended.add(part)
            if search.count(part) == search.count(whole):
                equalled.add(part)
    return extended, equalled
