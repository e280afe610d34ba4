"""Frequent itemsets one size at a time: by Apriori's candidates, or by Eclat's intersections."""

from collections.abc import Sequence
from itertools import combinations

from mlcalc.topics.rules.baskets import braced
from mlcalc.topics.rules.mining import Itemset, Search
from mlcalc.working import Inline


def by_apriori(search: Search) -> list[Itemset]:
    work, found = search.work, list[Itemset]()
    size, frequent = 1, list[Itemset]()
    while size == 1 or frequent:
        if size == 1:
            work.step("Level 1: count each item")
            singles: list[Itemset] = [(item,) for item in sorted(search.baskets.items)]
            candidates = search.name(("level", 1, "candidates"), singles, size=1)
            search.name(("level", 1, "pruned"), [], size=1)
        else:
            work.step(f"Level {size}: join, prune and count")
            candidates = join_and_prune(frequent, size, search)
        work.steps[-1].tag = f"level.{size}"
        counts = search.baskets.counts(candidates)
        frequent = search.name(("level", size, "frequent"), search.sift(counts), size=size)
        if counts:
            search.show_counts(counts)
        work.say(f"Frequent (L{size}): {search.listing(frequent)}")
        found += frequent
        size += 1
    return found


def join_and_prune(frequent: Sequence[Itemset], size: int, search: Search) -> list[Itemset]:
    work, known, joined = search.work, set(frequent), search.joins(frequent)
    which = "every two sets" if size == 2 else "sets that share all but their last item"
    work.say(f"Join {which} in L{size - 1}: {search.listing(joined)}")

    def rare_part(itemset: Itemset) -> Itemset | None:
        return next((x for x in combinations(itemset, size - 1) if x not in known), None)

    passed: list[Itemset] = []
    failed: list[Itemset] = []
    for itemset in joined:
        (passed if known.issuperset(combinations(itemset, size - 1)) else failed).append(itemset)
    search.name(("level", size, "pruned"), failed, size=size)
    if failed:
        work.say("Prune each set that has a subset which is not frequent.")
        header = ["pruned", f"subset not in L{size - 1}"]
        work.table(header, failed, lambda x: [braced(x), braced(rare_part(x) or ())])
    elif joined:
        work.say(f"Nothing is pruned: every subset of size {size - 1} is frequent.")
    slips = {"the joined sets are not pruned": lambda: joined}
    candidates = search.name(("level", size, "candidates"), passed, slips, size)
    if failed:
        work.say(f"Candidates (C{size}): {search.listing(candidates)}")
    return candidates


def by_eclat(search: Search) -> list[Itemset]:
    work, baskets, found = search.work, search.baskets, list[Itemset]()

    def row(itemset: Itemset) -> list[Inline]:
        count = search.count(itemset)
        names = baskets.holding(itemset, work.max_rows)
        holders = f"{{{work.names(names, range(baskets.count(itemset)))}}}"
        if len(itemset) > 1:
            a, b = itemset[:-1], (*itemset[:-2], itemset[-1])
            holders = f"t({', '.join(a)}) ∩ t({', '.join(b)}) = {holders}"
        return [braced(itemset), holders, count, search.verdict(count)]

    candidates: list[Itemset] = [(item,) for item in sorted(baskets.items)]
    while candidates:
        size = len(candidates[0])
        if size == 1:
            work.step("Level 1: list the baskets t(X) that hold each item")
        else:
            work.step(f"Level {size}: intersect the lists")
        work.steps[-1].tag = f"level.{size}"
        frequent = search.sift(baskets.counts(candidates))
        frequent = search.name(("level", size, "frequent"), frequent, size=size)
        work.table(["itemset", "baskets", "count", "frequent"], candidates, row)
        found += frequent
        candidates = search.joins(frequent)
    work.say("No two frequent sets here share all but their last item, so the search ends.")
    return found
