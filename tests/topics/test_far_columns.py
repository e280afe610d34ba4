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


def test_negative_eigenvalues_of_a_polynomial_kernel():
    rows = [[50_000 + 997 * (k * k % 31), k % 7] for k in range(60)]
    found = mlcalc.solve("kernel", data=rows, degree=2, coef=-1, id="none").answers
    with mpmath.workdps(100):
        phi = mpmath.matrix([[a * a, a * b, b * b, a, b, 1] for a, b in rows])
        values = mpmath.eig(phi.T * phi * mpmath.diag([1, 2, 1, -2, -2, 1]), right=False)
    expected = sorted([float(x.real) for x in values] + [0] * 54, reverse=True)
    assert found["eigenvalues"] == pytest.approx(expected, rel=1e-9)
    assert found["valid"] is False


@pytest.mark.parametrize(("rows", "columns"), [(20, 3), (300, 2), (300, 4), (60, 14)])
def test_components_of_nearly_collinear_columns(rows, columns):
    rng = np.random.default_rng(0)
    cells = rng.integers(0, 9, (rows, columns))
    cells[:, :4] += rng.integers(0, 10**9, (rows, 1))
    found = mlcalc.solve("pca", data=cells.tolist(), id="none").answers
    with mpmath.workdps(60):
        z = mpmath.matrix((rows * cells - cells.sum(axis=0)).tolist()) / rows
        values, vectors = (np.array(m.tolist(), float) for m in mpmath.eigsy(z.T * z / (rows - 1)))
    assert found["eigenvalues"] == pytest.approx(values[::-1, 0], rel=1e-6)
    assert np.abs(found["components"]) == pytest.approx(abs(vectors.T[::-1]), abs=1e-5)


def with_a_missing_stamp(rows):
    """Timestamps of which the first is 0, and the same with the rest moved to 1,000."""
    near, far = stamps(rows, 1)
    near += 1000
    near[0], far[0] = 0, ["0"]
    return near[:, 0], far


def test_a_mixture_of_stamps_and_a_0():
    near, far = with_a_missing_stamp(300)
    found = mlcalc.solve("gmm", data=far, means=[0, STAMP], variances=[1, 9], iterations=1)
    assert found.answers["variances"] == pytest.approx([0, near[1:].var()], rel=1e-10)


def test_an_rbf_kernel_on_stamps_and_a_0():
    near, far = with_a_missing_stamp(300)
    y, k = np.arange(300) % 5, np.exp(-((near - near[:, None]) ** 2))
    data = [[*row, int(amount)] for row, amount in zip(far, y, strict=True)]
    found = mlcalc.solve("kernel-ridge", data=data, test=far, kernel="rbf", l2=1, id="none")
    expected = k @ np.linalg.solve(k + np.eye(300), y)
    assert found.answers["predictions"] == pytest.approx(expected, abs=1e-9)


def test_the_loss_of_a_0_among_stamps():
    data = [[*row, 1] for row in with_a_missing_stamp(300)[1][::-1]]
    found = mlcalc.solve("hinge", data=data, w="0.3", b="0.1", id="none").answers
    assert found["loss"]["300"] == pytest.approx(0.9, abs=1e-10)
