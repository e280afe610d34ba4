"""Where infinitely many answers are right, any of them is, and nothing else."""

import numpy as np
import pytest

import mlcalc

SQUARE = "x1,x2,y; 0,0,-1; 0,2,-1; 2,0,1; 2,2,1"  # optimal α: (t, ½ − t, t, ½ − t)
CROSS = "2,0,0; -2,0,0; 0,2,0; 0,-2,0; 0,0,1; 0,0,-1"  # the first two variances are equal


def typed(matrix, places):
    return [[f"{x:.{places}f}" for x in row] for row in matrix]


def rotation(seed, size):
    return np.linalg.qr(np.random.default_rng(seed).normal(size=(size, size)))[0]


def test_an_exact_basis_of_a_repeated_eigenvalue(marks):
    answers = {"components": "3/5,4/5,0; 4/5,-3/5,0; 0,0,-1", "projection": "11/5, -2/5, -3"}
    found = marks("pca", answers, data=CROSS, query="1,2,3")
    assert [mark.verdict for mark in found.values()] == ["correct", "correct"]
    assert "More than one answer is right" in found["components"].diagnosis


@pytest.mark.parametrize("places", [2, 3, 6])
@pytest.mark.parametrize("seed", range(8))
def test_a_rounded_basis(seed, places):
    plane = rotation(seed, 2) @ (np.array([[1, -1, 0], [1, 1, -2]]) / np.sqrt([[2], [6]]))
    answers = {"components": typed([[3**-0.5] * 3, *plane], places)}
    assert mlcalc.check("pca", answers, covariance="2,1,1; 1,2,1; 1,1,2").correct


@pytest.mark.parametrize(
    "components",
    [
        "0.6,0.8,0; 0.8,0.6,0; 0,0,1",  # not orthogonal
        "1,1,0; 1,-1,0; 0,0,1",  # not of length 1
        "0.6,0,0.8; 0,1,0; -0.8,0,0.6",  # outside the eigenspace
        "0.61,0.83,0; 0.80,-0.57,0; 0,0,1",  # further out than rounding goes
        "0,0,0; 0,0,0; 0,0,0",
    ],
)
def test_other_vectors_are_not_a_basis(components):
    assert not mlcalc.check("pca", {"components": components}, data=CROSS).correct


def test_scores_alone_can_use_another_basis(verdicts):
    scores = {"scores": "1.2; -1.2; 1.6; -1.6; 0; 0"}
    assert verdicts("pca", scores, data=CROSS, keep=1) == ["correct"]
    assert verdicts("pca", {"scores": "1.2; -1.2; 1.2; -1.2; 0; 0"}, data=CROSS, keep=1) == [
        "wrong"
    ]


@pytest.mark.parametrize("copies", [1, 20])
@pytest.mark.parametrize("given", ["uv", "u", "v"])
def test_equal_singular_values(given, copies):
    a, v = np.array([[1, 1], [1, -1], [0, 0]] * copies), rotation(copies, 2)
    factors = {"u": typed(a @ v / (2 * copies) ** 0.5, 3), "v": typed(v, 3)}
    assert mlcalc.check("svd", {name: factors[name] for name in given}, matrix=a).correct


def test_u_must_go_with_v(verdicts):
    answers = {"v": "0.6,0.8; 0.8,-0.6", "u": "0.8,0.6; -0.6,0.8"}
    assert verdicts("svd", answers, matrix="2,0; 0,2") == ["correct", "wrong"]


def test_any_left_vector_for_a_singular_value_of_zero(verdicts):
    assert verdicts("svd", {"u": "1,0; 0,0.6; 0,0.8"}, matrix="2,0; 0,0; 0,0") == ["correct"]


def test_any_best_approximation(verdicts):
    answers = {"approximation": "1,1; 1,1"}
    assert verdicts("svd", answers, matrix="2,0; 0,2", rank=1) == ["correct"]


@pytest.mark.parametrize(
    ("alpha", "is_right"),
    [
        ("0.1, 0.4, 0.1, 0.4", True),
        ("1/6, 1/3, 1/6, 1/3", True),
        ("0.17, 0.33, 0.17, 0.33", True),
        ({"2": "0.35"}, True),
        ({"2": "0.55"}, False),
        ("0.1, 0.4, 0.4, 0.1", False),
        ("0.1, 0.3, 0.1, 0.3", False),
        ("-0.1, 0.6, -0.1, 0.6", False),
    ],
)
def test_any_optimal_alpha(alpha, is_right):
    assert mlcalc.check("svm", {"alpha": alpha, "w": "1,0"}, data=SQUARE).correct is is_right


def test_optimal_alphas_in_decimals_and_their_support_vectors():
    rows = [[x, height, x - 1] for height in range(20) for x in (0, 2)]
    alpha = ["0.1", "0.1", "0", "0", "0.4", "0.4"] + ["0"] * 34
    answers = {"alpha": alpha, "support-vectors": "1,2,5,6", "b": "-1"}
    assert mlcalc.check("svm", answers, data=[["x1", "x2", "y"], *rows]).correct


def test_any_bias_between_its_limits(verdicts):
    problem = {"data": "x,y; 0,-1; 1,1", "c": "0.5"}  # w = ½, so −1 ≤ b ≤ ½
    assert verdicts("svm", {"b": "0.3"}, **problem) == ["correct"]
    assert verdicts("svm", {"b": "0.7"}, **problem) == ["wrong"]
