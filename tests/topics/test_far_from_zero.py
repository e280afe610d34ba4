"""Adding a constant to a column changes no distance or spread, so floats near 0 are the check."""

import numpy as np
import pytest
from sklearn.metrics import silhouette_score
from sklearn.mixture import GaussianMixture
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsRegressor
from sklearn.tree import DecisionTreeRegressor

import mlcalc

START = 1_700_000_000_000
pytestmark = pytest.mark.parametrize("places", [1, 5])


def sample(size, places):
    """Rows of a timestamp and a small decimal as they are typed, and the same less START."""
    rng = np.random.default_rng(size)
    near = np.c_[rng.uniform(0, 30, size).round(places), rng.normal(size=size).round(3)]
    digits = [f"{t:.{places}f}".split(".") for t in near[:, 0]]
    stamps = [f"{START + int(whole)}.{rest}" for whole, rest in digits]
    return [list(row) for row in zip(stamps, near[:, 1].tolist(), strict=True)], near


def answers(command, **inputs):
    return mlcalc.solve(command, id="none", **inputs).answers


def close(expected):
    return pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize(("size", "passes"), [(12, 20), (210, 4)])
def test_fuzzy_c_means(size, passes, places):
    data, near = sample(size, places)
    centroids = np.array([[5.5, 0.5], [20.5, 0.5]])
    start = (centroids + np.array([START, 0])).tolist()
    for _ in range(passes):
        closeness = 1 / ((near[:, None] - centroids) ** 2).sum(axis=2)
        weights = (closeness / closeness.sum(axis=1, keepdims=True)) ** 2
        centroids = weights.T @ near / weights.sum(axis=0)[:, None]
    found = answers("kmeans", data=data, centroids=start, fuzziness=2, iterations=passes)
    assert [c[1] for c in found["centroids"]] == close(centroids[:, 1])
    gaps = near - centroids[closeness.argmax(axis=1)]
    assert found["mean-distance"] == close(np.linalg.norm(gaps, axis=1).mean())


@pytest.mark.filterwarnings("ignore:.*converge")
def test_gmm(places):
    data, near = sample(210, places)
    start = {"weights_init": [0.5, 0.5], "precisions_init": [np.eye(2) / 20] * 2}
    theirs = GaussianMixture(
        2, means_init=[[5, 0], [20, 1]], max_iter=6, tol=0, reg_covar=0, **start
    ).fit(near)
    means = [[START + 5, 0], [START + 20, 1]]
    found = answers("gmm", data=data, means=means, variances=[20, 20], iterations=6)
    assert np.array(found["covariances"]) == close(theirs.covariances_)


def test_silhouettes(places):
    data, near = sample(90, places)
    clusters = (near[:, 0] // 10).astype(int).tolist()
    found = answers("cluster-quality", data=data, assignment=clusters)
    assert found["mean-silhouette"] == close(silhouette_score(near, clusters))


def test_gaussian_naive_bayes(places):
    data, near = sample(2_400, places)
    labels = np.where(near[:, 0] + 9 * near[:, 1] > 15, "b", "a").tolist()
    theirs = GaussianNB(var_smoothing=0).fit(near, labels)
    labelled = [[*row, label] for row, label in zip(data, labels, strict=True)]
    found = answers("naive-bayes", data=labelled, test=data, ddof=0)
    assert found["variance"]["a"]["x1"] == close(theirs.var_[0, 0])
    assert found["predictions"] == theirs.predict(near).tolist()


def test_regression_tree(places):
    data, near = sample(400, places)
    x, y = near[:, 1:], near[:, 0]
    fitted = DecisionTreeRegressor(max_depth=3).fit(x, y).predict(x)
    table = [row[::-1] for row in data]
    found = answers("tree", data=table, criterion="variance", max_depth=3, max_rows=2)
    assert found["training-mse"] == close(((y - fitted) ** 2).mean())


def test_knn(places):
    data, near = sample(150, places)
    y = np.arange(150) % 7
    theirs = KNeighborsRegressor(3, weights="distance").fit(near[:100], y[:100])
    labelled = [[*row, int(amount)] for row, amount in zip(data[:100], y, strict=False)]
    inputs = {"k": 3, "weighting": "inverse", "task": "regress"}
    found = answers("knn", data=labelled, test=data[100:], **inputs)
    assert found["predictions"] == close(theirs.predict(near[100:]))
