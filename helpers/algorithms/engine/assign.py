"""The assign step: rough distances decide the clear cases, and exact ones the close calls."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpers.algorithms.arrays import Floats, Ints, blocks, pick
from helpers.algorithms.distances import squared_lengths
from helpers.algorithms.engine.examples import Examples

TABLE_VALUES = 200_000  # rough distances held at one time, so that they stay in the cache
Labels = NDArray[Any]  # of the smallest integer type that holds K


@contextmanager
def rough_arithmetic() -> Iterator[None]:
    """NumPy's settings for the steps. NaN is a dropped centroid, and infinity a very far one."""
    with np.errstate(over="ignore", invalid="ignore"):
        np.setbufsize(512)  # NumPy copies rows that are shorter than this; errstate restores it
        yield


def assign(examples: Examples, centroids: Floats) -> Labels:
    """(runs, m) labels for (runs, K, n) centroids. Call it under `rough_arithmetic`."""
    runs, K, _ = centroids.shape
    left, right = examples.rough_left(centroids), examples.rough_right
    parts = [
        _choose((left @ right[:, rows]).reshape(K, runs, -1), examples.tolerance)
        for rows in blocks(examples.m, K * runs, max(TABLE_VALUES, 64 * K * runs))
    ]
    labels, contenders = _joined(parts)
    (close_calls,) = (contenders != 1).ravel().nonzero()
    if close_calls.size:
        labels.ravel()[close_calls] = _assign_exactly(examples, centroids, close_calls)
        if close_calls.size > 100 + labels.size / 20:
            examples.sharpen()
    return labels


class Margins:
    """Assigns again only the examples that may have changed cluster (Hamerly's bound).

    An example's margin is how much farther its second nearest centroid is than its nearest. One
    move step can shrink it by the two longest moves at most, and `drift` adds those up.
    """

    def __init__(self, examples: Examples, centroids: Floats) -> None:
        self.examples, self.centroids = examples, centroids
        self.drift = np.zeros(len(centroids))
        self.safe_until = np.zeros((len(centroids), examples.m), np.float32)  # this much drift

    def assign(self, centroids: Floats, labels: Labels) -> tuple[Ints, Labels]:
        """The places (run × m + row) where the label changes, and their new labels."""
        examples, (runs, K, n) = self.examples, centroids.shape
        moves = np.sqrt(np.fmax(squared_lengths(centroids - self.centroids), 0))
        moves.sort()
        self.centroids = centroids
        self.drift += (moves[:, -1] + moves[:, -2]) / examples.radius
        rounded_up = (self.drift * (1 + 1e-6)).astype(np.float32)
        (due,) = (self.safe_until <= rounded_up[:, None]).ravel().nonzero()
        if not due.size:
            return due, labels[0, :0]
        left = examples.rough_left(centroids.reshape(-1, n)).reshape(runs, K, -1)
        parts = blocks(len(due), K + n, max(TABLE_VALUES, 64 * K))
        places, new, contenders = _joined([self._update(left, due[p], labels) for p in parts])
        (close_calls,) = (contenders != 1).nonzero()
        if close_calls.size:
            new[close_calls] = _assign_exactly(examples, centroids, places[close_calls])
        changed = new != labels.ravel()[places]
        return places[changed], new[changed]

    def keep(self, runs: Ints) -> None:
        self.centroids, self.drift = self.centroids[runs], self.drift[runs]
        self.safe_until = self.safe_until[runs]

    def _update(self, left: Floats, places: Ints, labels: Labels) -> tuple[Ints, Labels, Labels]:
        """Measure the margins at these places. Returns where they are gone, and `_choose` there."""
        examples, (runs, K, _), count = self.examples, left.shape, len(places)
        rows, ends, drift = places, np.array([0, count]), self.drift.astype(np.float32)
        if runs > 1:
            firsts = np.arange(0, labels.size + 1, examples.m)
            ends = places.searchsorted(firsts)
            sizes = ends[1:] - ends[:-1]
            rows, drift = places - firsts[:-1].repeat(sizes), drift.repeat(sizes)
        right = examples.rough_right_of(rows)
        table = np.empty((K, count), right.dtype)
        for run, (first, last) in enumerate(pairwise(ends.tolist())):
            if first < last:
                np.matmul(left[run], right[:, first:last], out=table[:, first:last])

        cells = pick(labels.ravel(), places).astype(np.intp)
        cells *= count
        cells += np.arange(count)
        own = pick(table.ravel(), cells)
        table.ravel()[cells] = np.inf
        other = np.fmin.reduce(table, initial=1e30)
        other *= 1 - examples.tolerance
        extra = right[-1] / 2  # the ‖x‖² that rough distances have too much
        margins = np.sqrt(other - extra) - np.sqrt(own * (1 + examples.tolerance) - extra)
        (unsure,) = (~(margins > 0)).nonzero()
        margins[unsure] = 0
        margins += drift
        self.safe_until.ravel()[places] = margins
        table.ravel()[cells[unsure]] = own[unsure]
        return places[unsure], *_choose(pick(table, unsure, 1), examples.tolerance)


def _joined(parts: Sequence[tuple[NDArray[Any], ...]]) -> tuple[NDArray[Any], ...]:
    """The arrays that several blocks gave, laid end to end."""
    if len(parts) == 1:
        return parts[0]
    return tuple(np.concat(arrays, axis=-1) for arrays in zip(*parts, strict=True))


def _choose(table: Floats, tolerance: float) -> tuple[Labels, Labels]:
    """Labels, and how many centroids (first axis) could be nearest. Trust the label if one could.

    Adding up the contenders' numbers is much quicker than argmin.
    """
    numbers = _numbers(len(table))
    limit = np.fmin.reduce(table)
    limit *= 1 + tolerance
    contends = (table < limit).view(np.uint8)
    labels = np.einsum("k...,k->...", contends, numbers)
    return labels, np.add.reduce(contends, dtype=numbers.dtype)


@cache
def _numbers(K: int) -> Labels:
    return np.arange(K, dtype=np.min_scalar_type(K))


def _assign_exactly(examples: Examples, centroids: Floats, places: Ints) -> Ints:
    labels = np.empty_like(places)
    for part in blocks(len(places), centroids[0].size):
        run, row = np.divmod(places[part], examples.m)
        offsets = centroids.take(run, axis=0)
        offsets -= examples.X.take(row, axis=0)[:, None]
        distances = squared_lengths(offsets)
        labels[part] = np.fmin(distances, np.inf).argmin(axis=1)  # fmin turns NaN into inf
    return labels
