"""The assign step: rough distances decide the clear cases, and exact ones the close calls."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpers.algorithms.arrays import Floats, Ints, blocks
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
    labels, contenders = np.empty((2, runs, examples.m), np.min_scalar_type(K))
    for rows in blocks(examples.m, K * runs, max(TABLE_VALUES, 64 * K * runs)):
        table = (left @ right[:, rows]).reshape(K, runs, -1)
        labels[:, rows], contenders[:, rows] = _choose(table, examples.tolerance)
        del table  # so that the next one takes its place in the cache
    (close_calls,) = (contenders != 1).ravel().nonzero()
    if close_calls.size:
        labels.put(close_calls, _assign_exactly(examples, centroids, close_calls))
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
        moves = np.sort(np.fmax(squared_lengths(centroids - self.centroids), 0))
        self.drift += np.sqrt(moves[:, -2:]).sum(axis=1) / examples.radius
        self.centroids = centroids
        rounded_up = (self.drift * (1 + 1e-6)).astype(np.float32)
        (places,) = (self.safe_until <= rounded_up[:, None]).ravel().nonzero()
        left = examples.rough_left(centroids).reshape(K, runs, -1).swapaxes(0, 1).copy()
        old = labels.take(places)
        new = old.copy()
        parts = blocks(len(places), K + n, max(TABLE_VALUES, 64 * K))
        unsettled = [part.start + self._update(left, places[part], new[part]) for part in parts]
        if any(map(len, unsettled)):
            close_calls = np.concat(unsettled)
            new[close_calls] = _assign_exactly(examples, centroids, places[close_calls])
        (changed,) = (new != old).nonzero()
        return places.take(changed), new.take(changed)

    def keep(self, runs: Ints) -> None:
        self.centroids, self.drift = self.centroids[runs], self.drift[runs]
        self.safe_until = self.safe_until[runs]

    def _update(self, left: Floats, places: Ints, labels: Labels) -> Ints:
        """Measure the margins at these places and correct their labels. Returns the close calls."""
        examples, (runs, K, _), count = self.examples, left.shape, len(places)
        firsts = examples.m * np.arange(runs + 1)
        ends = places.searchsorted(firsts)
        sizes = ends[1:] - ends[:-1]
        rows = places - firsts[:-1].repeat(sizes) if runs > 1 else places
        right = examples.rough_right_of(rows)
        table = np.empty((K, count), right.dtype)
        for run, (first, last) in enumerate(pairwise(ends.tolist())):
            if first < last:
                np.matmul(left[run], right[:, first:last], out=table[:, first:last])

        cells = np.multiply(labels, count, dtype=np.intp)
        cells += np.arange(count)
        own = table.take(cells)
        table.ravel()[cells] = np.inf
        other = np.fmin.reduce(table, initial=1e30)
        other *= 1 - examples.tolerance
        extra = right[-1] / 2  # the ‖x‖² that rough distances have too much
        margins = np.sqrt(other - extra) - np.sqrt(own * (1 + examples.tolerance) - extra)
        (unsure,) = (~(margins > 0)).nonzero()
        if unsure.size:
            margins[unsure] = 0
            table.ravel()[cells[unsure]] = own[unsure]
            labels[unsure], contenders = _choose(table.take(unsure, axis=1), examples.tolerance)
            unsure = unsure[contenders != 1]
        margins += self.drift.astype(np.float32).repeat(sizes)
        self.safe_until.ravel()[places] = margins
        return unsure


def _choose(table: Floats, tolerance: float) -> tuple[Labels, Labels]:
    """Labels, and how many centroids (first axis) could be nearest. Trust the label if one could.

    Adding up the contenders' numbers is much quicker than argmin.
    """
    numbers = np.arange(len(table), dtype=np.min_scalar_type(len(table)))
    limit = np.fmin.reduce(table)
    limit *= 1 + tolerance
    contends = (table < limit).view(np.uint8)
    labels = np.einsum("k...,k->...", contends, numbers)
    return labels, np.add.reduce(contends, dtype=numbers.dtype)


def _assign_exactly(examples: Examples, centroids: Floats, places: Ints) -> Ints:
    labels = np.empty_like(places)
    for part in blocks(len(places), centroids[0].size):
        run, row = np.divmod(places[part], examples.m)
        distances = squared_lengths(examples.X[row, None] - centroids[run])
        labels[part] = np.fmin(distances, np.inf).argmin(axis=1)  # fmin turns NaN into inf
    return labels
