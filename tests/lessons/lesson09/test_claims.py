"""What lesson 09 says, held against what happens. Times are shown live, and never tested."""

import itertools
import re

import numpy as np
import pytest

from helpers import pca
from helpers.algorithms.supervised import least_squares
from helpers.data import penguins
from helpers.exercises import lesson09 as solutions
from helpers.exercises.question import QUESTIONS
from helpers.explorers import lesson09 as explore
from helpers.explorers.lesson09 import breaks, few_examples, shared, speed_up
from tests.lessons.reading import prose, read, shown_code


def percentages(explorer):
    return [float(word) for word in re.findall(r"([\d.]+)%", explorer.caption)]


def test_the_solutions_are_the_librarys_mapping():
    X, y, X_test, y_test = shared.penguin_halves()
    model = pca(X, 2, scale=True)
    assert np.allclose(solutions.map_test_set(X, X_test, model.U_reduce), model.project(X_test))
    Z, Z_test = solutions.pca_inputs(X, X_test, 2)
    assert np.allclose(np.abs(Z_test), np.abs(model.project(X_test)))
    learner = least_squares(Z, y)
    assert solutions.accuracy(learner.predict(Z_test), y_test) == learner.accuracy(Z_test, y_test)


def test_fifty_components_keep_the_accuracy():
    accuracy = dict(zip([*speed_up.KS, "raw"], speed_up.race(100)[0], strict=True))
    assert f"{accuracy[50]:.0%}" == f"{accuracy['raw']:.0%}"
    assert f"the accuracy is {accuracy[50]:.0%}, the same as from all the pixels" in prose(9)
    assert max(accuracy.values()) < min(accuracy[50], accuracy["raw"]) + 0.01
    assert f"gets {accuracy['raw']:.0%} of the clothes" in repr(QUESTIONS["fifty-of-784"])
    assert accuracy[2] < 0.5


def test_only_the_timed_cell_is_excused_from_comparison():
    excused = [
        cell.source
        for cell in read(9).cells
        if "nbval-ignore-output" in cell.metadata.get("tags", [])
    ]
    assert excused == ["explore.speed()"]


def test_the_counts_of_multiplications():
    m, n, classes = speed_up.TRAINING_SIZE, explore.small_clothes()[0].shape[1], 10
    step_on_x, step_on_z = (2 * m * features * classes for features in (n, 50))
    assert round(step_on_x / step_on_z) == 4 and "a quarter" in prose(9)
    assert f"as many multiplications as {n * m * n / step_on_x:.0f} steps" in prose(9)


def test_a_batch_mapped_by_its_own_numbers():
    def counts(batch):
        captions = [explore.whose_mapping(batch=batch, step=step).caption for step in range(3)]
        return np.array([re.findall(r"\d+", caption) for caption in captions], int).T

    (proper, *improper), (m, *_) = counts("only Gentoos")
    assert proper == m and f"all {m} Gentoos" in prose(9)
    assert max(improper) < m / 2 and np.ptp(improper) < 0.1 * m
    right, (m, *_) = counts("all species")
    assert np.ptp(right) < 0.03 * m


def test_pca_and_ridge_with_seventy_digits():
    by_pca, by_ridge = few_examples.remedies(70)
    train, test = by_pca[:, 0]
    assert f"score {train:.0%} in training and {test:.0%} on the test set" in prose(9)
    assert train == 1 and f"only {test:.0%} of new" in repr(QUESTIONS["cure-for-overfitting"])
    assert f"lifts that to {by_pca[1, few_examples.RETAINED.index(0.95)]:.0%}" in prose(9)
    assert f"ridge reaches {by_ridge[1].max():.0%}" in prose(9)


@pytest.mark.parametrize("m", few_examples.SIZES)
def test_ridge_is_slightly_ahead_at_every_size(m):
    by_pca, by_ridge = (scores[1] for scores in few_examples.remedies(m))
    assert by_pca[0] == by_ridge[0]
    assert 0 < by_ridge.max() - by_pca.max() < 0.03
    for scores in by_pca, by_ridge:
        assert (scores.max() - scores[0] < 0.015) == (m == 500)


def test_units_cost_the_penguins_their_species():
    retained, accuracy = breaks.by_components(scale=False)
    assert f"retains {retained[0]:.2%} of the variance" in prose(9)
    assert f"falls from {accuracy[-1]:.0%} to {accuracy[0]:.0%}" in prose(9)
    X = shared.penguin_halves()[0]
    assert pca(X, 1).U_reduce[3, 0] > 0.999
    adelie, chinstrap = (penguins().X[penguins().y == n, 3].mean() for n in range(2))
    assert adelie == pytest.approx(chinstrap, rel=0.02)
    assert (pca(X, retain=0.99).k, pca(X, retain=0.99, scale=True).k) == (1, 4)
    assert breaks.by_components(scale=True)[1, -1] == accuracy[-1]


@pytest.mark.parametrize("retained", ["80%", "95%", "99%"])
def test_the_turning_boundary(retained):
    explorer, reduced = explore.turning_boundary(retained), []
    for step in range(len(breaks.ANGLES)):
        explorer.set(step=step)
        raw, ridge, after_pca, share = percentages(explorer)
        assert min(raw, ridge) > 95
        reduced.append(after_pca)
    X = breaks.slanted_cloud(retained)
    assert round(100 * pca(X[:400], 1).project(X).var() / X.var(axis=0).sum()) == share
    assert reduced == sorted(reduced, reverse=True)
    assert reduced[0] > 95 and reduced[-1] == pytest.approx(50, abs=4)


def test_scikit_learns_pipeline_gives_the_same_accuracy():
    (X, X_test), (y, y_test) = (np.split(each, [2000]) for each in explore.small_clothes())
    scope, model = {"X_train": X, "y_train": y, "X_test": X_test, "y_test": y_test}, pca(X, 50)
    exec(shown_code(9), scope)
    ours = least_squares(model.project(X), y, 1).accuracy(model.project(X_test), y_test)
    assert scope["test_accuracy"] == pytest.approx(ours, abs=0.015)


def test_the_race_is_run_again_each_time(monkeypatch):
    clock = itertools.count()
    monkeypatch.setattr(speed_up, "perf_counter", lambda: next(clock) ** 2)
    assert explore.speed(5).caption != explore.speed(5).caption


def race_on_a_made_up_clock(monkeypatch, unit, delayed=None):
    """A job takes 10 units of time, a training 1 more per feature, and job `delayed` 1,000 more."""
    took = []

    def timed(work, X, *arguments):
        width = X.shape[1] if work is speed_up.softmax_regression else 0
        took.append(10 + width + 1000 * (len(took) == delayed))
        return work(X, *arguments), took[-1]

    monkeypatch.setattr(speed_up, "_timed", timed)
    monkeypatch.setattr(speed_up, "perf_counter", lambda: unit * sum(took))
    _, preparing, training = speed_up.race(1)
    return [*preparing, *training], took


@pytest.mark.parametrize("unit", [1e-5, 1], ids=["fast", "slow"])
def test_one_delay_does_not_change_the_race(monkeypatch, unit):
    for delayed in range(12):
        times, _ = race_on_a_made_up_clock(monkeypatch, unit, delayed)
        assert times == [20] * 5 + [0] + [k + 10 for k in (*speed_up.KS, 196)]


def test_only_a_fast_computer_trains_three_times(monkeypatch):
    assert race_on_a_made_up_clock(monkeypatch, 1e-5)[1].count(206) == 3
    assert "the best of up to three tries" in prose(9)
    assert sum(time > 10 for time in race_on_a_made_up_clock(monkeypatch, 1)[1]) == 6


def test_the_dropped_directions_beat_guessing():
    assert solutions.accuracy_of_the_rest() > 0.3
