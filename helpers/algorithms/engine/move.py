"""The move step: keep each cluster's sum, and touch only what changed."""

from itertools import pairwise

import numpy as np

from helpers.algorithms.arrays import BLOCK_VALUES, Floats, Ints, blocks
from helpers.algorithms.distances import squared_errors
from helpers.algorithms.engine.assign import Labels
from helpers.algorithms.engine.examples import Examples


class ClusterSums:
    """The sum and the count of the examples in each cluster of each run.

    A run's numbers are added in the same order whether it goes alone or with others, so that
    its history, which is worked out later, ends in the same place.
    """

    def __init__(self, examples: Examples, labels: Labels, K: int) -> None:
        self.examples, (runs, m), n = examples, labels.shape, examples.n
        self.sums, self.counts = np.zeros((runs, K, n)), np.zeros((runs, K))
        # Sums of values far from zero, like Unix times, would lose their last digits.
        is_far = abs(examples.middle) > 100 * examples.radius
        self._origin = examples.middle * is_far if is_far.any() else None
        # Long rows are added by a product with a table of 0s and 1s that marks their clusters.
        self._marks = np.eye(K) if examples.is_wide and min(n / 4, 48) >= K else None
        # Others go value by value. Read as a complex number, two cost as much as one.
        self._unit = np.dtype(float if n % 2 else complex)
        width = n if n % 2 else n // 2
        self._cells = np.arange(runs * K * width).reshape(-1, width)  # each cluster's, in `sums`

        for rows in blocks(m, n * runs if self._marks is None else n):
            clusters = (labels[:, rows] + np.arange(0, runs * K, K)[:, None]).ravel()
            weights = None if examples.weights is None else np.tile(examples.weights[rows], runs)
            self.counts += np.bincount(clusters, weights, runs * K).reshape(runs, K)
            x = self._values(rows)
            if self._marks is None:
                self._add(self.sums, clusters, x[None].repeat(runs, axis=0))
            else:
                for sums, own in zip(self.sums, labels[:, rows], strict=True):
                    sums += self._marks.take(own, axis=0).T @ x

    def means(self) -> Floats:
        """The mean of each cluster; NaN for a cluster with no examples."""
        means = self.sums / np.where(self.counts, self.counts, np.nan)[..., None]
        return means if self._origin is None else means + self._origin

    def transfer(self, run: Ints, rows: Ints, new: Labels, old: Labels) -> None:
        """Move these rows, each in its own run, from the clusters `old` to `new`."""
        (runs, K, n), weights, marks = self.sums.shape, self.examples.weights, self._marks
        first, weight = run * K, 1.0 if weights is None else weights[rows]
        to, away = first + new, first + old
        np.add.at(self.counts.ravel(), to, weight)
        np.subtract.at(self.counts.ravel(), away, weight)
        if marks is None:
            joined, left = np.zeros((runs, K, n)), np.zeros((runs, K, n))
            for part in blocks(len(rows), n, 2**15):
                x = self._values(rows[part])
                self._add(joined, to[part], x)
                self._add(left, away[part], x)
            self.sums += joined - left
        else:
            ends, step = run.searchsorted(np.arange(runs + 1)).tolist(), 1 + BLOCK_VALUES // n
            for sums, (start, end) in zip(self.sums, pairwise(ends), strict=True):
                for i in range(start, end, step):
                    part = slice(i, min(i + step, end))
                    signs = marks.take(new[part], axis=0) - marks.take(old[part], axis=0)
                    sums += signs.T.dot(self._values(rows[part]))

    def keep(self, runs: Ints) -> None:
        self.sums, self.counts = self.sums.take(runs, 0), self.counts.take(runs, 0)

    def _values(self, rows: Ints | slice) -> Floats:
        """What these rows add to a sum."""
        X, weights = self.examples.X, self.examples.weights
        x = X[rows] if isinstance(rows, slice) else X.take(rows, axis=0)
        if self._origin is not None:
            x = x - self._origin
        return x if weights is None else x * weights[rows][:, None]

    def _add(self, sums: Floats, clusters: Ints, x: Floats) -> None:
        cells = clusters if self.examples.n <= 2 else self._cells.take(clusters, axis=0).ravel()
        np.add.at(sums.ravel().view(self._unit), cells, x.ravel().view(self._unit))


def reseed(examples: Examples, labels: Labels, centroids: Floats) -> None:
    """Put each centroid that is NaN on the example that is farthest from its own centroid.

    The lectures pick an example at random. The farthest one needs no luck and is sure to join
    the new centroid. J cannot rise, because no example belonged to the centroid that jumped.
    """
    errors = squared_errors(examples.X, labels, centroids)
    for k in np.flatnonzero(np.isnan(centroids[:, 0])):
        centroids[k] = examples.X[errors.argmax()]
        errors = np.minimum(errors, squared_errors(examples.X, 0 * labels, centroids[k, None]))
