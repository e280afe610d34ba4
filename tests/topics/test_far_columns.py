"""Large tables whose columns lie far from 0, against mpmath or the same table moved to 0."""

import mpmath
import numpy as np
import pytest

import mlcalc

STAMP = 1_700_000_000_000


def stamps(rows, columns):
    """Offsets with three decimals, and the same as text past STAMP: too long for a float."""
    steps = np.random.default_rng(0).integers(0, 9000, (rows, columns))
    text = [[f"{STAMP + k // 1000}.{k % 1000:03}" for k in row] for row in steps.tolist()]
    return steps / 1000, text


def test_z_scores():
    near, far = stamps(1100, 1)
    found = mlcalc.solve("scale", data=far, method="z-score", ddof=0).answers["scaled"]["x1"]
    assert found == pytest.approx((near[:, 0] - near.mean()) / near.std(), abs=1e-10)


def test_tube_losses():
    near, far = stamps(300, 2)
    found = mlcalc.solve("hinge", data=far, w="0.5", b=STAMP // 2, epsilon=1).answers
    expected = np.maximum(abs(near[:, 1] - near[:, 0] / 2) - 1, 0)
    assert list(found["loss"].values()) == pytest.approx(expected, abs=1e-10)


def test_a_product_whose_terms_cancel():
    near, far = stamps(60, 60)
    signs = np.outer(np.resize([1, -1], 60), np.arange(60))
    found = mlcalc.solve("matmul", a=far, b=signs.tolist()).answers["product"]
    assert np.array(found) == pytest.approx(near @ signs, abs=1e-9)


def test_singular_values_and_vectors():
    far = [[*row, row[0]] for row in stamps(60, 2)[1]]
    found = mlcalc.solve("svd", matrix=far).answers
    with mpmath.workdps(60):
        u, sigma, _ = (np.array(m.tolist(), float) for m in mpmath.svd_r(mpmath.matrix(far)))
    assert found["singular-values"] == pytest.approx([*sigma[:2, 0], 0], rel=1e-10)
    ours = np.array(found["u"])
    assert abs(ours[:, :2]) == pytest.approx(abs(u[:, :2]), abs=1e-10)
    assert ours.T @ ours == pytest.approx(np.eye(3), abs=1e-10)


@pytest.mark.parametrize("size", [8, 60])
def test_eigenvalues_of_a_polynomial_kernel(size):
    rows = [[far, k % 7] for k, (far,) in enumerate(stamps(size, 1)[1])]
    found = mlcalc.solve("kernel", data=rows, degree=2, coef=0, id="none").answers["eigenvalues"]
    with mpmath.workdps(100):
        points = [map(mpmath.mpf, row) for row in rows]
        phi = mpmath.matrix([[a * a, mpmath.sqrt(2) * a * b, b * b] for a, b in points])
        expected = sorted(map(float, mpmath.eigsy(phi.T * phi)[0]), reverse=True)
    assert found == pytest.approx(expected + [0] * (size - 3), rel=1e-9)
