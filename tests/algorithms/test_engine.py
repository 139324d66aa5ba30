"""The speed-ups must not change the result: every path is held to lecture.py."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn.cluster import KMeans

from helpers.algorithms import (
    all_restarts,
    choose_k,
    elbow,
    kmeans,
    lecture,
    nearest,
    pca,
    quantize,
)
from helpers.algorithms.engine import assign, directions
from helpers.algorithms.engine.examples import Examples
from helpers.algorithms.engine.lloyd import MANY_DISTANCES
from helpers.algorithms.engine.move import ClusterSums
from helpers.algorithms.initialization import plus_plus_picks, plus_plus_starts

seeded = settings(derandomize=True, deadline=None, max_examples=80, database=None)


@st.composite
def problems(draw):
    """Small tables full of ties and repeats, in odd units, with starts that may end up empty."""
    m, n = draw(st.integers(1, 25)), draw(st.integers(1, 3))
    unit, offset = draw(st.sampled_from([(1, 0), (0.1, 0), (1e-7, 0), (1, 1.7e9), (1e12, 0)]))
    X = draw(arrays(int, (m, n), elements=st.integers(-6, 6), fill=st.nothing())) * unit + offset
    K = draw(st.integers(1, min(6, len(np.unique(X, axis=0)))))
    start = draw(arrays(int, (K, n), elements=st.integers(-12, 12))) * unit + offset
    return X, start, unit


def assert_every_step_is_the_lectures(X, fit, tolerance):
    for step in fit.history[1:]:
        if step.kind == "assign":
            assert np.array_equal(step.labels, lecture.assign(X, step.centroids))
        else:
            used = step.centroids[np.unique(step.labels)]
            assert np.abs(lecture.move(X, step.labels) - used).max() < tolerance
    last = fit.history[-1]
    assert np.array_equal(last.centroids, fit.centroids)
    assert np.array_equal(last.labels, fit.labels)
    assert last.cost == fit.cost
    assert fit.converged == (last.changed == 0)


@seeded
@given(problems(), st.sampled_from([1, 1e-30, 1e30]), st.integers(1, 25))
def test_nearest_is_the_formulas_however_far_the_centroids_are(problem, stretch, rows):
    X, centroids = problem[0][:rows], problem[1] * stretch
    assert np.array_equal(nearest(X, centroids), lecture.assign(X, centroids))


@seeded
@given(problems(), st.sampled_from(["reseed", "drop"]))
def test_j_never_rises_and_the_run_ends_at_a_fixed_point(problem, empty):
    X, start, unit = problem
    fit = kmeans(X, len(start), init=start, empty=empty)
    assert_every_step_is_the_lectures(X, fit, 1e-6 * unit)
    assert np.all(np.diff([step.cost for step in fit.history[1:]]) <= 1e-9 * unit**2)
    assert fit.converged
    assert len(set(fit.labels)) == len(fit.centroids)
    assert empty == "drop" or len(fit.centroids) == len(start)


@seeded
@given(problems(), st.sampled_from(["random", "k-means++"]))
def test_a_run_among_others_is_the_same_as_alone(problem, init):
    X, start, unit = problem
    for fit in all_restarts(X, len(start), init, restarts=4):
        assert_every_step_is_the_lectures(X, fit, 1e-6 * unit)


@seeded
@given(problems())
def test_the_default_elbow_never_rises_and_its_fits_are_fixed_points(problem):
    X, start, unit = problem
    curve = elbow(X, range(1, len(start) + 1))
    assert np.all(np.diff(curve.costs) <= 0)
    assert curve.fits[-1].converged
    assert_every_step_is_the_lectures(X, curve.fits[-1], 1e-6 * unit)


@seeded
@given(problems(), st.sampled_from(["random", "k-means++"]))
def test_an_elbows_runs_side_by_side_end_as_each_k_does_alone(problem, init):
    X, start, unit = problem
    curve = elbow(X, range(1, len(start) + 1), init=init, restarts=3)
    for K, fit in zip(curve.Ks, curve.fits, strict=True):
        alone = kmeans(X, K, init=init, restarts=3)
        assert np.array_equal(fit.start, alone.start) and fit.cost == alone.cost
        assert_every_step_is_the_lectures(X, fit, 1e-6 * unit)


@seeded
@given(arrays(int, st.integers(2, 60), elements=st.integers(-9, 9)), st.integers(0, 99))
def test_each_plus_plus_pick_is_a_plain_draw_by_squared_distance(values, seed):
    X, K = values[:, None].astype(float), min(4, len(set(values)))
    picks, uniform = plus_plus_picks(X, K, seed), np.random.default_rng(seed).random(K)
    for k in range(1, K):
        odds = ((X - X[[pick.index for pick in picks[:k]]].T) ** 2).min(axis=1)
        assert np.allclose(picks[k].chances, odds / odds.sum())
        assert picks[k].index == odds.cumsum().searchsorted(uniform[k] * odds.sum(), "right")


@pytest.mark.parametrize("m", [2000, 30_000])
def test_many_plus_plus_starts_are_drawn_as_one_is(m):
    X = np.random.default_rng(m).normal(size=(m, 2))
    rows = [pick.index for pick in plus_plus_picks(X, 6)]
    uniform = np.random.default_rng(0).random(6)
    for k in range(1, 6):
        odds = ((X[:, None] - X[rows[:k]]) ** 2).sum(axis=2).min(axis=1)
        assert rows[k] == odds.cumsum().searchsorted(uniform[k] * odds.sum(), "right")
    starts = plus_plus_starts(Examples(X), 6, 10, np.random.default_rng(0))
    assert np.array_equal(starts[0], X[rows])


def calls_of(monkeypatch, owner, name):
    """A list that grows with each call, to prove that a test enters the path that it is about."""
    calls, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given: calls.append(1) or real(*given))
    return calls


def assert_ends_as_the_lecture_does(X, fit, max_iter=300):
    c, mu = lecture.kmeans(X, fit.start, max_iter)
    assert np.array_equal(fit.labels, c)
    assert np.allclose(fit.centroids, mu, rtol=1e-12, atol=1e-9)
    assert fit.cost == pytest.approx(lecture.cost(X, c, mu))


@pytest.mark.parametrize("seed", range(8))
def test_a_converged_run_has_every_example_with_its_nearest_centroid(seed, monkeypatch):
    X = np.random.default_rng(7).normal(size=(30_000, 2))
    skips = calls_of(monkeypatch, assign.Margins, "assign")
    close_calls = calls_of(monkeypatch, assign, "_assign_exactly")
    fit = kmeans(X, 8, init="random", seed=seed)
    assert fit.converged and skips and close_calls
    assert np.array_equal(fit.labels, lecture.assign(X, fit.centroids))
    if seed == 0:
        assert_ends_as_the_lecture_does(X, fit)


@pytest.mark.parametrize(
    ("m", "n", "K", "restarts"),
    [(4000, 2, 12, 5), (3000, 3, 9, 7), (6000, 16, 10, 7), (1300, 257, 20, 6), (2500, 1, 260, 2)],
)
def test_runs_side_by_side_end_as_the_lecture_does(m, n, K, restarts, monkeypatch):
    rng = np.random.default_rng(m)
    X = rng.normal(size=(m, min(n, 3))) @ rng.normal(size=(min(n, 3), n))
    skips = calls_of(monkeypatch, assign.Margins, "assign")
    fits = all_restarts(X, K, restarts=restarts)
    assert skips
    for fit in fits[:: 3 if n > 100 else 1]:
        assert_ends_as_the_lecture_does(X, fit)


@pytest.mark.parametrize("offset", [0, 1.7e9])
def test_wide_runs_end_where_their_histories_and_the_lecture_do(offset):
    X = np.random.default_rng(0).normal(size=(700, 300)) + offset  # several blocks of rows
    curve = elbow(X, [2, 3], init="random", restarts=2)
    assert Examples(X).is_wide
    for fit in curve.fits:
        assert np.array_equal(fit.history[-1].centroids, fit.centroids)
        assert_ends_as_the_lecture_does(X, fit)


@pytest.mark.parametrize("max_iter", [0, 2, 6, 300])
@pytest.mark.parametrize("kind", ["plain", "outlier", "far apart", "far from zero"])
def test_ranking_restarts_by_their_centroids_keeps_the_best(kind, max_iter):
    X = np.random.default_rng(1).normal(size=(120, 2))
    X[-1] += 1e8 * (kind == "outlier")
    X[::2] += 1e7 * (kind == "far apart")
    X += 1e14 * (kind == "far from zero")
    starts = [fit.start for fit in all_restarts(X, 5, restarts=30)]
    costs = [kmeans(X, 5, init=start, max_iter=max_iter).cost for start in starts]
    best = kmeans(X, 5, init="random", restarts=30, max_iter=max_iter)
    assert best.cost == min(costs) < max(costs)
    assert np.array_equal(best.start, starts[np.argmin(costs)])


@pytest.mark.parametrize("outlier", [0, 1e9])
def test_giving_up_hopeless_swaps_saves_steps_and_loses_no_group(outlier, monkeypatch):
    rng = np.random.default_rng(0)
    X = 5 * rng.integers(5, size=(1500, 2)) + rng.normal(size=(1500, 2))
    X[-1] += outlier
    K, steps = 25 + bool(outlier), calls_of(monkeypatch, ClusterSums, "means")
    quick = [kmeans(X, K, seed=seed) for seed in range(6)]
    quick_steps = len(steps)
    monkeypatch.setattr(Examples, "blur", np.inf)  # no J is then surely too high
    assert [kmeans(X, K, seed=seed).cost for seed in range(6)] == [fit.cost for fit in quick]
    # Beside a far outlier only the exact J can be trusted, so nothing is given up.
    assert (quick_steps < len(steps) - quick_steps) == (not outlier)
    for fit in quick:
        assert fit.converged
        assert_every_step_is_the_lectures(X, fit, 1e-6)


def test_an_elbow_that_is_joined_in_parts_and_skips_examples_ends_as_the_lecture_does(monkeypatch):
    X = np.random.default_rng(0).normal(size=(4000, 2))
    skips, runs = (
        calls_of(monkeypatch, assign.Margins, "assign"),
        calls_of(monkeypatch, Examples, "costs"),
    )
    curve = elbow(X, range(8, 16), init="random", restarts=4)
    assert skips and 1 < len(runs) < 8
    for fit in curve.fits:
        assert_ends_as_the_lecture_does(X, fit)


@pytest.mark.parametrize("empty", ["reseed", "drop"])
@pytest.mark.parametrize("kind", ["smooth", "ties", "far apart", "outlier", "far from zero"])
@pytest.mark.parametrize("K", [30, 300])
def test_skipping_settled_examples_changes_nothing(kind, K, empty, monkeypatch):
    rng = np.random.default_rng(K)
    X = rng.normal(size=(MANY_DISTANCES // K + 1, 2))
    if kind == "ties":
        X = (X * 8).round()
    elif kind == "far apart":  # float32 cannot tell the points of one half apart
        X[::2] += 1e7
    elif kind == "outlier":
        X[-1] = 1e8
    elif kind == "far from zero":
        X += 1e6
    start = X[:K].copy()
    start[1] = -1e9
    monkeypatch.setattr("helpers.algorithms.engine.lloyd.FEW_CHANGES", 1)
    skips = calls_of(monkeypatch, assign.Margins, "assign")
    fit = kmeans(X, K, init=start, empty=empty, max_iter=15)
    assert skips
    assert 1 in fit.history[2].emptied
    assert_every_step_is_the_lectures(X, fit, 1e-6)
    if empty == "drop" and kind != "ties":
        assert_ends_as_the_lecture_does(X, fit, 15)


def test_tight_groups_that_float32_cannot_split_end_as_the_lecture_does(monkeypatch):
    rng = np.random.default_rng(0)
    X = rng.uniform(-10, 10, (3, 6))[rng.integers(3, size=20_000)]
    X += rng.normal(0, 0.001, X.shape)
    sharpened = calls_of(monkeypatch, Examples, "sharpen")
    skips = calls_of(monkeypatch, assign.Margins, "assign")
    fit = kmeans(X, 8, init=X[:8], max_iter=40)
    assert len(sharpened) == 1 and skips
    assert_ends_as_the_lecture_does(X, fit, 40)


def test_weighted_colors_end_as_the_lecture_does_on_every_pixel(monkeypatch):
    image = np.random.default_rng(0).normal(128, 9, (150, 200, 3)).astype(np.uint8)
    pixels = image.reshape(-1, 3).astype(float)
    skips = calls_of(monkeypatch, assign.Margins, "assign")
    result = quantize(image, 12, init=pixels[:12], max_iter=40)
    c, mu = lecture.kmeans(pixels, pixels[:12], 40)
    assert skips
    assert np.array_equal(result.labels.ravel(), c)
    assert np.array_equal(result.palette, mu.round())


def test_restarts_find_the_lectures_best():
    X = np.random.default_rng(0).normal(size=(90, 2)) + 6 * np.eye(3, 2).repeat(30, axis=0)
    best = lecture.cost(X, *lecture.best_of_restarts(X, 3, 20))
    assert kmeans(X, 3, init="random", restarts=20).cost == pytest.approx(best)
    assert kmeans(X, 3).cost == pytest.approx(best)


@pytest.mark.parametrize("offset", [0, 0.5, 1e6])
@pytest.mark.parametrize(
    ("m", "n", "smallest", "route"),
    [
        (40_000, 8, 0.1, "_from_covariance"),
        (30, 200, 0.1, "_from_examples"),
        (40_000, 8, 1e-6, "_from_svd"),
        (7, 8, 1e-6, "_from_svd"),
    ],
)
def test_every_route_of_pca_gives_the_lectures_result(m, n, smallest, route, offset, monkeypatch):
    rng = np.random.default_rng(m)
    rotation = np.linalg.qr(rng.normal(size=(n, n)))[0]
    X = rng.normal(size=(m, n)) * np.geomspace(1, smallest, n) @ rotation + offset
    taken, careful = (calls_of(monkeypatch, directions, name) for name in (route, "_from_svd"))
    centering = calls_of(monkeypatch, directions, "centered_blocks")
    model, centered = pca(X, 3), X - X.mean(axis=0)
    assert taken and bool(careful) == (route == "_from_svd")
    assert route != "_from_covariance" or bool(centering) == (offset == 1e6)
    U, S = lecture.pca(centered)
    Z = lecture.project(centered, U, 3)
    assert np.allclose(model.S, S[: min(m, n)], rtol=1e-8, atol=n * 1e-15)  # the lecture's noise
    assert np.allclose(abs(model.project(X)), abs(Z), atol=1e-7)
    rebuilt = model.reconstruct(model.project(X)) - model.mean
    assert np.allclose(rebuilt, lecture.reconstruct(Z, U, 3), atol=1e-7)
    for retain in 0.5, 0.9, 0.99:
        assert choose_k(model.S, retain) == lecture.choose_k(S, retain)


@pytest.mark.parametrize(
    ("m", "n", "K"), [(300, 2, 3), (500, 40, 7), (200, 300, 4), (12_000, 5, 16), (900, 3, 256)]
)
def test_scikit_learn_ends_in_the_same_place_from_the_same_start(m, n, K):
    X = np.random.default_rng(m).normal(size=(m, n))
    fit = kmeans(X, K, init=X[:K])
    theirs = KMeans(K, init=X[:K], n_init=1, tol=0).fit(X)
    assert np.array_equal(fit.labels, theirs.labels_)
    assert fit.centroids == pytest.approx(theirs.cluster_centers_)
    assert fit.cost == pytest.approx(theirs.inertia_ / m)
