"""Ways to choose the starting centroids."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from helpers.algorithms.arrays import (
    Floats,
    Ints,
    blocks,
    first_distinct,
    random_generator,
)
from helpers.algorithms.engine.examples import Examples, examples_for


@dataclass(frozen=True, eq=False)
class Pick:
    """One pick of k-means++."""

    index: int  # the row of X that was picked
    chances: Floats  # the chance that each row had; they add up to 1


def random_starts(examples: Examples, K: int, count: int, rng: np.random.Generator) -> Floats:
    """`count` starts, each K different examples picked at random."""
    starts = examples.X[rng.integers(examples.m, size=(count, K))]
    # Equal rows have equal fingerprints. The few starts that may hold a pair are drawn again.
    fingerprints = np.sort((starts * np.sqrt(np.arange(examples.n) + np.pi)).sum(axis=2), axis=1)
    spare_rng = rng.spawn(1)[0]  # so that asking for more starts leaves the first ones alone
    for run in np.flatnonzero((np.diff(fingerprints, axis=1) == 0).any(axis=1)):
        starts[run] = first_distinct(examples.X, spare_rng.permutation(examples.m), K)
    return starts


def plus_plus_starts(
    examples: Examples, K: int, count: int, rng: np.random.Generator, tries: int = 1
) -> Floats:
    """`count` k-means++ starts. The "greedy" kind makes several tries at each pick."""
    uniform = rng.random((count, K, tries))
    rows = np.empty((count, K), np.intp)
    for batch in blocks(count, examples.m * tries, 2**18):
        for k, (picked, _) in enumerate(_plus_plus(examples, uniform[batch])):
            rows[batch, k] = picked
    return examples.X[rows]


def plus_plus_picks(X: ArrayLike, K: int, seed: int = 0) -> list[Pick]:
    """The K picks that `kmeans(X, K, init="k-means++", seed=seed)` starts from."""
    examples, K = examples_for(X, K)
    picks = _plus_plus(examples, random_generator(seed).random((1, K, 1)))
    return [Pick(int(rows[0]), odds[0] / odds[0].sum()) for rows, odds in picks]


def draw(odds: Floats, uniform: Floats) -> Ints:
    """Turn random numbers in [0, 1) into indices, each as likely as its share of the odds."""
    running_total = np.cumsum(odds)
    return running_total[:-1].searchsorted(uniform * running_total[-1], side="right")


def _plus_plus(examples: Examples, uniform: Floats) -> Iterator[tuple[Ints, Floats]]:
    """Each pick of each run, with its odds: the squared distance to the nearest earlier pick."""
    (count, K, tries), m = uniform.shape, examples.m
    side = math.isqrt(m) + 1
    padded = np.zeros((count, side * side))
    odds = padded[:, :m]
    picked = (uniform[:, 0, 0] * m).astype(np.intp)
    yield picked, np.ones_like(odds)
    odds[:] = np.inf
    for k in range(1, K):
        for rows, table in examples.distances_from(examples.X[picked]):
            np.minimum(odds[:, rows], table, out=odds[:, rows])
        if count * (m + 2000) < 25_000:  # so little work that two steps would only add to it
            tried = np.array([draw(*run) for run in zip(odds, uniform[:, k], strict=True)])
        else:
            tried = _draw_in_two_steps(padded.reshape(count, side, side), uniform[:, k])
            tried = np.minimum(tried, m - 1)  # if all the odds are too small for a float
        picked = tried[:, 0] if tries == 1 else _best_tries(examples, odds, tried)
        yield picked, odds


def _best_tries(examples: Examples, odds: Floats, tried: Ints) -> Ints:
    """For each run, the try that would leave the smallest sum of odds."""
    totals = np.zeros(tried.shape)
    for rows, table in examples.quick_distances_from(examples.X[tried.ravel()]):
        table = table.reshape(*tried.shape, -1)
        totals += np.minimum(table, odds[:, None, rows], out=table) @ np.ones(table.shape[2])
    return tried[np.arange(len(tried)), totals.argmin(axis=1)]


def _draw_in_two_steps(odds: Floats, uniform: Floats) -> Ints:
    """`draw` for each run: first a row of its odds, then a place in that row.

    A running total over all the examples would take longer than their distances do.
    """
    count, side, _ = odds.shape
    runs, before = np.arange(count)[:, None], np.zeros((count, side + 1))
    before[:, 1:] = (odds @ np.ones(side)).cumsum(axis=1)
    targets = uniform * before[:, -1:]
    row = (before[:, None, 1:-1] <= targets[..., None]).sum(axis=2)
    within = odds[runs, row].cumsum(axis=2)
    most = np.nextafter(within[..., -1], 0)  # or rounding could step past the row's end
    rest = np.minimum(targets - before[runs, row], most)
    return row * side + (within <= rest[..., None]).sum(axis=2)
