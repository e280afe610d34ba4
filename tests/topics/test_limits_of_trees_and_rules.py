"""Just past each documented limit, a command refuses and names it."""

import pytest

import mlcalc


def table(rows, **columns):
    return [list(columns), *([make(i) for make in columns.values()] for i in range(rows))]


def labels(prefix, cycle, run=1):
    return lambda i: f"{prefix}{i // run % cycle}"


def two_classes(rows):
    return table(rows, x=lambda i: i, y=labels("c", 2))


def baskets(items):
    return [[f"i{at}" for at in range(items)]] * 2


CASES = {
    "1e100": ("entropy", lambda: {"joint": "1e100,1; 1,1"}),
    "1,000,000,000,000": ("infogain", lambda: {"splits": "1e12,1; 0,0"}),
    "20,000,000 rows × classes": (
        "infogain",
        lambda: {"data": table(4473, x=labels("v", 2), y=labels("c", 4473)), "header": True},
    ),
    "12 for a binary split": (
        "tree",
        lambda: {"data": table(39, x=labels("v", 13), y=labels("c", 3)), "split": "binary"},
    ),
    "2,000,000 leaves": (
        "tree",
        lambda: {
            "data": table(3000, a=labels("a", 1500, 2), b=labels("b", 1499), y=labels("c", 2))
        },
    ),
    "200 levels": ("tree", lambda: {"data": two_classes(20_300)}),
    "100,000,000": (
        "adaboost",
        lambda: {"data": two_classes(10_001), "rounds": 10_000, "positive": "c1"},
    ),
    "rows × trees": ("bagging", lambda: {"data": two_classes(2001), "trees": 10_000}),
    "1e12 rows": ("bagging", lambda: {"n": 10**12 + 1}),
    "10,000": ("support-confidence", lambda: {"transactions": baskets(101)}),
    "frequent itemsets pass": ("apriori", lambda: {"transactions": baskets(16), "min_count": 2}),
    "candidate itemsets pass": ("apriori", lambda: {"transactions": baskets(895), "min_count": 2}),
    "rules to try pass": (
        "apriori",
        lambda: {"transactions": baskets(12), "min_count": 2, "min_confidence": 0.5},
    ),
    "classes × values": (
        "naive-bayes",
        lambda: {"data": table(8946, x=labels("v", 4473), y=labels("c", 4473, 2)), "header": True},
    ),
    "1e-100": ("naive-bayes", lambda: {"data": "problems/tennis.csv", "smoothing": "1e-101"}),
}


@pytest.mark.parametrize("limit", CASES)
def test_the_limit_is_named(limit):
    command, inputs = CASES[limit]
    with pytest.raises(mlcalc.InputError, match=limit):
        mlcalc.solve(command, **inputs())
