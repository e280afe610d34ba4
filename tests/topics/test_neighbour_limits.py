"""Just past each documented limit, the commands that measure distances refuse and name it."""

import pytest

import mlcalc

ROWS = [[row % 9, row % 7] for row in range(5001)]
PAIR = {"x": "1,2", "z": "3,5", "metric": "minkowski"}
FOLDED = {"model": "knn", "data": ROWS}


@pytest.mark.parametrize(
    ("topic", "inputs", "limit"),
    [
        ("distance", {"data": ROWS}, "5,000"),
        ("dbscan", {"data": ROWS, "eps": 1, "min_points": 2}, "5,000"),
        ("cluster-quality", {"data": ROWS, "assignment": "x2"}, "5,000"),
        ("distance", {**PAIR, "p": 100.1}, "0.01 to 100"),
        ("distance", {**PAIR, "p": 0.009}, "0.01 to 100"),
        ("kmeans", {"data": ROWS, "k": 1000}, "5,000,000"),
        ("kmeans", {"data": ROWS, "elbow": 51}, "limit of 50"),
        ("kmeans", {"values": "1,2", "centroids": "1,1.1e100"}, "1e100"),
        ("kmeans", {"values": "1,2", "centroids": "1,1e400"}, "1e100"),
        ("kmeans", {"values": "1,2", "k": 1, "iterations": 10_001}, "10,000"),
        ("gmm", {"values": "1,2", "means": "1,1.1e100", "variances": 1}, "1e100"),
        ("gmm", {"values": "1,2", "means": 1, "variances": 1, "iterations": 10_001}, "10,000"),
        ("crossval", {**FOLDED, "folds": "loo", "grid": "k=1,2"}, "limit of 10,000"),
        ("crossval", {**FOLDED, "folds": 1000}, "5,000,000"),
        ("crossval", {"grid": {key: [*range(10)] for key in "abcdefghijklm"}}, "1,000,000,000,000"),
    ],
)
def test_a_limit_is_named(topic, inputs, limit):
    with pytest.raises(mlcalc.InputError, match=limit):
        mlcalc.solve(topic, **inputs)
