"""What `kmeans` does by default: start well, then repair local optima by swapping centroids.

A stuck run has two centroids in one true group, and one centroid across two groups elsewhere.
A swap moves the centroid that is cheapest to lose into the costliest cluster, and runs again.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from helpers.algorithms.arrays import (
    Floats,
    as_rows,
    column_names,
    random_generator,
    table_shape,
)
from helpers.algorithms.distances import squared_errors
from helpers.algorithms.engine.examples import Examples, examples_for
from helpers.algorithms.fits import KMeansFit, Problem
from helpers.algorithms.initialization import draw, plus_plus_starts

PATIENCE = 3  # stop after this many swaps in a row that gain next to nothing
REAL_GAIN = 1e-3  # a swap counts as a success if J falls by this fraction


@dataclass(frozen=True, eq=False)
class SwapTrial:
    """One attempt to improve a fit."""

    before: KMeansFit  # the best fit so far
    moved: int  # the centroid of `before` that was moved
    to: Floats  # the example that it was put on
    fit: KMeansFit  # the run from there
    kept: bool  # whether J fell


def swap_trials(X: ArrayLike, start: ArrayLike, seed: int = 0) -> list[SwapTrial]:
    """Run K-means from `start`, then list the swaps that the default method would try.

    Here even a hopeless swap runs on, to show where it leads.
    """
    start = as_rows(start, table_shape(X)[1], "start", column_names(X)).copy()
    problem = Problem(examples_for(X, len(start))[0], columns=column_names(X))
    return list(_trials(problem, problem.fit(start), random_generator(seed), give_up=False))


def search(problem: Problem, K: int, restarts: int | None, rng: np.random.Generator) -> KMeansFit:
    """The best of a few greedy k-means++ starts, improved by swaps."""
    examples = problem.examples
    if restarts is None:  # extra starts are nearly free on small data
        restarts = 1 if K == 1 else min(10, 1 + 30_000 // (examples.m * K))
    starts = plus_plus_starts(examples, K, restarts, rng, tries=2 + int(np.log(K)))
    best = _shortened(problem, K).best_fit(starts)
    for trial in _trials(problem, best, rng, give_up=True):
        if trial.kept:
            best = trial.fit
    return best if best.converged else problem.fit(best.centroids)


def trial_length(examples: Examples, K: int) -> int:
    """On large data, a few iterations show whether a trial is promising. The winner runs on."""
    return max(10, 20_000_000 // (examples.m * (K + examples.n)))


def _shortened(problem: Problem, K: int) -> Problem:
    return replace(problem, max_iter=min(problem.max_iter, trial_length(problem.examples, K)))


def _trials(
    problem: Problem, best: KMeansFit, rng: np.random.Generator, give_up: bool
) -> Iterator[SwapTrial]:
    """With `give_up`, a swap's run ends once its J falls too slowly to beat the best so far."""
    short, failures = _shortened(problem, len(best.centroids)), 0
    swaps = _Swaps(problem.examples, best)
    uniform = np.empty(0)  # drawn for swaps, and not yet used
    while failures < PATIENCE and len(best.centroids) > 1 and best.cost > 0:
        # Swaps that will probably all fail are run side by side, which is quicker.
        count = PATIENCE - failures if swaps.losses.min() > swaps.costs.max() else 1
        uniform = np.append(uniform, rng.random(max(0, count - len(uniform))))
        proposals = [swaps.propose(failures + i, uniform[i : i + 1]) for i in range(count)]
        starts = best.centroids[None].repeat(count, axis=0)
        for start, (moved, to) in zip(starts, proposals, strict=True):
            start[moved] = to
        fits = replace(short, goal=best.cost if give_up else None).fits(starts)
        for (moved, to), fit in zip(proposals, fits, strict=True):
            kept, uniform = fit.cost < best.cost * (1 - 1e-12), uniform[1:]  # more than rounding
            yield SwapTrial(best, moved, to, fit, kept)
            failures = 0 if fit.cost < best.cost * (1 - REAL_GAIN) else failures + 1
            if kept:
                best, swaps = fit, _Swaps(problem.examples, fit)
                break


class _Swaps:
    """What each cluster of a fit costs, and what it would cost to lose its centroid."""

    def __init__(self, examples: Examples, fit: KMeansFit) -> None:
        self.X, self.labels, K = examples.X, fit.labels, len(fit.centroids)
        self.errors = squared_errors(self.X, fit.labels, fit.centroids)
        second = np.empty(examples.m)
        for rows, table in examples.distances_from(fit.centroids):
            table[fit.labels[rows], np.arange(table.shape[1])] = np.inf
            second[rows] = table.min(axis=0)
        self.costs = np.bincount(fit.labels, self.errors)
        self.losses = np.bincount(fit.labels, second - self.errors, minlength=K)

    def propose(self, failures: int, uniform: Floats) -> tuple[int, Floats]:
        """Which centroid to move, and the example to put it on."""
        # After a failure, aim at the next costliest cluster.
        target = np.argsort(-self.costs, kind="stable")[failures % np.count_nonzero(self.costs)]
        moved = np.where(np.arange(len(self.losses)) == target, np.inf, self.losses).argmin()
        members = np.flatnonzero(self.labels == target)
        return int(moved), self.X[members[draw(self.errors[members], uniform)[0]]].copy()
