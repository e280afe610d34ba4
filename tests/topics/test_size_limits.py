"""Input just past a limit of the margin, preparing, metrics and matrix commands."""

import pytest

import mlcalc


def rows(count, classes=2):
    return [[2 * i, f"k{i % classes}"] for i in range(count)]


def labels(count):
    return [f"k{i}" for i in range(count)]


CASES = [
    ("kernel", {"x": "1", "z": "2", "degree": 101}, "limit of 100 for a degree"),
    ("kernel", {"kernel": "x10001*z1"}, "limit of 10,000"),
    ("kernel", {"dimension": 10**9 + 1}, "limit of 1,000,000,000"),
    ("kernel", {"data": [[1, 2]] * 5001}, "limit of 5,000 rows"),
    ("kernel-ridge", {"data": [[1, 2]] * 5001, "l2": 1}, "limit of 5,000 rows"),
    ("svm", {"data": rows(501)}, "limit of 500 rows"),
    ("svm", {"data": rows(39, 13)}, "limit of 12 classes"),
    ("svm", {"data": rows(4), "c": "1e101"}, "1e100"),
    ("hinge", {"data": [[2, 1], [4, -1]] * 200, "w": "1e101"}, "1e100"),
    ("matmul", {"a": [[1]] * 1001, "b": [[1] * 1000]}, "limit of 1,000,000 entries"),
    ("pca", {"data": [[1] * 501, [2] * 501]}, "limit of 500 features"),
    ("encode", {"values": "1,2,3", "bins": 1001}, "limit of 1,000 bins"),
    ("encode", {"values": labels(3163)}, "limit of 10,000,000 cells"),
    ("resample", {"values": ["a"] * 1001 + labels(999)}, "limit of 1,000,000 rows"),
    ("metrics", {"actual": labels(1001), "predicted": labels(1001)}, "limit of 1,000"),
]


@pytest.mark.parametrize(("topic", "inputs", "message"), CASES)
def test_it_is_refused_by_name(topic, inputs, message):
    with pytest.raises(mlcalc.InputError, match=message):
        mlcalc.solve(topic, **inputs)
