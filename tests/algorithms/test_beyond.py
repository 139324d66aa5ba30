"""Lesson 13's methods, held to scikit-learn's results."""

from itertools import pairwise

import numpy as np
import pytest
from sklearn.cluster import DBSCAN, AgglomerativeClustering
from sklearn.decomposition import KernelPCA
from sklearn.manifold import TSNE, trustworthiness
from sklearn.manifold._t_sne import _joint_probabilities, _kl_divergence
from sklearn.metrics import adjusted_rand_score
from sklearn.mixture import GaussianMixture

from helpers import data, pca
from helpers.algorithms import squared_distances, standardize
from helpers.algorithms.beyond import (
    LINKAGES,
    agglomerate,
    dbscan,
    eigen,
    em_steps,
    kernel_pca,
    tsne,
    tsne_steps,
)
from helpers.algorithms.beyond.mixture import VARIANCE_FLOOR

TABLES = {
    "elongated": data.elongated().X,
    "unequal": data.unequal().X,
    "rings": data.rings().X,
    "wine": standardize(data.wine().X[:, :4]),
}
every_table = pytest.mark.parametrize("X", TABLES.values(), ids=TABLES)
DIGITS = data.digits().X[:150]

METHODS = {
    "mixture": lambda X: em_steps(X, np.asarray(X)[:2])[-1].responsibilities,
    "dbscan": lambda X: dbscan(X, 0.8).labels,
    **{name: lambda X, name=name: agglomerate(X, name).cut(2) for name in LINKAGES},
    "kernel": lambda X: kernel_pca(X, 2, 1.2),
    "tsne": lambda X: list(tsne_steps(X, 2, steps=80))[-1],
}
every_method = pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)


def packed(P):
    return P[np.triu_indices(len(P), 1)]


@every_table
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_em_takes_scikit_learns_steps(X):
    X = standardize(X)  # their floor under the variances is absolute, and ours is relative
    steps = em_steps(X, X[:3], max_iter=15)
    start, end = steps[0].mixture, steps[-1].mixture
    theirs = GaussianMixture(
        3,
        weights_init=start.weights,
        means_init=start.means,
        precisions_init=np.linalg.inv(start.covariances),
        reg_covar=VARIANCE_FLOOR,
        max_iter=len(steps) // 2,
        tol=0,
    ).fit(X)
    assert np.allclose(end.weights, theirs.weights_)
    assert np.allclose(end.means, theirs.means_)
    assert np.allclose(end.covariances, theirs.covariances_)
    assert np.allclose(steps[-1].responsibilities, theirs.predict_proba(X))
    assert steps[-1].log_likelihood == pytest.approx(theirs.score(X))
    assert all(a.log_likelihood <= b.log_likelihood + 1e-9 for a, b in pairwise(steps))


def test_em_does_not_depend_on_units_or_origin():
    X = TABLES["elongated"]
    assert np.allclose(
        METHODS["mixture"](X * (1e-6, 1e3) + (0, 1.7e9)), METHODS["mixture"](X), atol=1e-6
    )


def test_a_gaussian_that_starts_far_from_all_examples_gets_no_weight():
    end = em_steps(TABLES["rings"], [[0, 0], [1e4, 1e4]])[-1]
    assert np.allclose(end.mixture.weights, (1, 0))


@every_table
@pytest.mark.parametrize(("radius", "min_points"), [(0.05, 5), (0.3, 1), (0.4, 5), (0.9, 12)])
def test_dbscan_gives_scikit_learns_labels(X, radius, min_points):
    ours, theirs = dbscan(X, radius, min_points), DBSCAN(radius, min_samples=min_points).fit(X)
    assert np.array_equal(ours.labels, theirs.labels_)
    assert np.array_equal(np.flatnonzero(ours.core), theirs.core_sample_indices_)
    joined = sorted(row for rows in ours.rounds for row in rows)
    assert joined == np.flatnonzero(theirs.labels_ >= 0).tolist()


def test_an_example_at_exactly_the_radius_is_near():
    assert dbscan([0, 1, 2, 9], 1, 3).labels.tolist() == [0, 0, 0, -1]


@every_table
@pytest.mark.parametrize("linkage", LINKAGES)
def test_the_tree_is_scikit_learns(X, linkage):
    tree = agglomerate(X, linkage)
    for K in 2, 7, 40:
        theirs = AgglomerativeClustering(K, linkage=linkage, compute_distances=True).fit(X)
        assert adjusted_rand_score(tree.cut(K), theirs.labels_) == 1
    assert np.allclose(tree.heights, theirs.distances_)


@pytest.mark.parametrize("linkage", LINKAGES)
def test_ties_and_repeated_examples_still_give_a_whole_tree(linkage):
    X = np.random.default_rng(0).integers(0, 4, (60, 2))
    tree = agglomerate(X, linkage)
    assert np.diff(tree.heights).min() > -1e-12
    assert [len(set(tree.cut(K))) for K in range(1, 61)] == list(range(1, 61))


@every_table
@pytest.mark.parametrize("width", [0.5, 1.2, 8])
def test_kernel_pca_gives_scikit_learns_scores(X, width):
    theirs = KernelPCA(3, kernel="rbf", gamma=1 / (2 * width**2), eigen_solver="dense")
    assert np.allclose(kernel_pca(X, 3, width), theirs.fit_transform(X))


@pytest.mark.parametrize(
    ("spectrum", "is_quick"),
    [
        pytest.param(0.7 ** np.arange(400), True, id="falling"),
        pytest.param(np.repeat(0.5 ** np.arange(100), 4), True, id="ties"),
        pytest.param(np.append([5, 1], np.zeros(398)), True, id="fewer than k"),
        pytest.param(np.zeros(400), True, id="none"),
        pytest.param(np.linspace(1, 0.999, 400), False, id="all alike"),
    ],
)
def test_top_eigenvectors_solves_the_whole_table_only_if_it_must(spectrum, is_quick, monkeypatch):
    U = np.linalg.qr(np.random.default_rng(1).normal(size=(400, 400))).Q
    G, solve, sizes = U * spectrum @ U.T, np.linalg.eigh, []
    monkeypatch.setattr(np.linalg, "eigh", lambda table: sizes.append(len(table)) or solve(table))
    values, vectors = eigen.top_eigenvectors(G, 3)
    assert abs(values - spectrum[:3]).max() < 1e-10
    assert abs(G @ vectors - vectors * values).max() < 1e-10
    assert np.allclose((vectors * values).T @ vectors, np.diag(values))
    assert (400 not in sizes) == is_quick


def test_a_very_wide_kernel_gives_pca():
    X = TABLES["wine"]
    assert np.allclose(
        np.abs(1000 * kernel_pca(X, 2, 1000)), np.abs(pca(X, 2).project(X)), atol=1e-3
    )


@pytest.mark.parametrize("perplexity", [3, 30])
def test_tsne_has_scikit_learns_neighbors_and_gradient(perplexity):
    distances = squared_distances(DIGITS, DIGITS)
    P = tsne.neighbor_shares(distances, perplexity)
    assert np.allclose(packed(P), _joint_probabilities(distances, perplexity, 0), atol=1e-6)
    Z = np.random.default_rng(0).normal(size=(len(P), 2))
    _, theirs = _kl_divergence(Z.ravel(), packed(P), 1, len(P), 2)
    assert np.allclose(tsne.gradient(P, Z).ravel(), theirs)


def test_tsne_ends_as_well_as_scikit_learns():
    """The two take different paths downhill, so only the quality of the maps can agree."""
    *_, Z = tsne_steps(DIGITS)
    theirs = TSNE(method="exact", init="random", random_state=0).fit(DIGITS)
    P = tsne.neighbor_shares(squared_distances(DIGITS, DIGITS), 30)
    assert _kl_divergence(Z.ravel(), packed(P), 1, len(P), 2)[0] < 1.15 * theirs.kl_divergence_
    assert trustworthiness(DIGITS, Z) > trustworthiness(DIGITS, theirs.embedding_) - 0.01


def test_one_huge_outlier_does_not_blur_the_other_neighbors():
    X = np.vstack([TABLES["rings"][:60], (1e9, 0)])
    alone, beside = (tsne.neighbor_shares(squared_distances(A, A), 10) for A in (X[:60], X))
    assert np.allclose(61 * beside[:60, :60], 60 * alone, atol=1e-4)


@every_method
@pytest.mark.parametrize(
    "X", [np.ones((8, 2)), np.column_stack([np.arange(8), np.full(8, 0.1)]), [0, 1, 10, 11]]
)
def test_flat_data_gives_numbers(method, X):
    result = method(X)
    assert len(result) == len(X)
    assert np.isfinite(result).all()


@every_method
def test_bytes_do_not_wrap_around(method):
    X = np.random.default_rng(0).integers(0, 256, (20, 3), np.uint8)
    assert np.array_equal(method(X), method(X.astype(float)))


@every_method
def test_bad_and_oversized_tables_are_refused(method):
    with pytest.raises(ValueError, match="row 1, column 0"):
        method([[0, 1], [np.nan, 2], [3, 4]])
    for shape in (600_000, 2), (5, 2_000):
        with pytest.raises(ValueError, match=r"the limit here is .* scikit-learn's"):
            method(np.zeros(shape))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda X: dbscan(X, 0), "radius must"),
        (lambda X: dbscan(X, 1, 2.5), "min_points must"),
        (lambda X: kernel_pca(X, 2, np.nan), "width must"),
        (lambda X: kernel_pca(X, 11, 1), "only 10 examples"),
        (lambda X: agglomerate(X, "nearest"), "single, complete, average, ward"),
        (lambda X: agglomerate(X).cut(11), "only 10 examples"),
        (lambda X: tsne_steps(X), r"number of examples \(10\)"),
        (lambda X: em_steps(X, [[1, 2, 3]]), "must have 2 values"),
    ],
)
def test_bad_settings_are_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call(TABLES["rings"][:10])
