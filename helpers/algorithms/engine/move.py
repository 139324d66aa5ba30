"""The move step: keep each cluster's sum, and touch only what changed."""

import numpy as np

from helpers.algorithms.arrays import Floats, Ints, blocks
from helpers.algorithms.distances import squared_errors
from helpers.algorithms.engine.assign import Labels
from helpers.algorithms.engine.examples import Examples


class ClusterSums:
    """The sum and the count of the examples in each cluster of each run."""

    def __init__(self, examples: Examples, labels: Labels, K: int) -> None:
        self.examples, runs, n = examples, len(labels), examples.n
        self.sums, self.counts = np.zeros((runs, K, n)), np.zeros((runs, K))
        # Sums of values far from zero, like Unix times, would lose their last digits.
        is_far = abs(examples.middle) > 100 * examples.radius
        self._origin = examples.middle * is_far if is_far.any() else None
        # Read as a complex number, two features are added for the price of one.
        self._unit = np.dtype(float if n % 2 else complex)
        width = n if n % 2 else n // 2
        self._cells = np.arange(runs * K * width).reshape(-1, width)  # each cluster's, in `sums`
        self.transfer(np.arange(labels.size), labels.ravel())

    def means(self) -> Floats:
        """The mean of each cluster; NaN for a cluster with no examples."""
        counts = np.where(self.counts, self.counts, np.nan).repeat(self.examples.n)
        means = self.sums / counts.reshape(self.sums.shape)
        return means if self._origin is None else means + self._origin

    def transfer(self, places: Ints, new: Labels, old: Labels | None = None) -> None:
        """Move the examples at these places (run × m + row) from clusters `old` to `new`."""
        X, weights = self.examples.X, self.examples.weights
        _, K, n = self.sums.shape
        joined, left = np.zeros((2, *self.sums.shape))
        for part in blocks(len(places), n, 2**15):
            run = places[part] // len(X)
            rows, first_cluster = places[part] - run * len(X), run * K
            x = X.take(rows, axis=0)
            weight: Floats | float = 1.0
            if self._origin is not None:
                x -= self._origin
            if weights is not None:
                weight = weights[rows]
                x *= weight[:, None]
            for labels, flow, count in (new, joined, np.add), (old, left, np.subtract):
                if labels is not None:
                    clusters = first_cluster + labels[part]
                    cells = clusters if n <= 2 else self._cells.take(clusters, axis=0).ravel()
                    np.add.at(flow.ravel().view(self._unit), cells, x.ravel().view(self._unit))
                    count.at(self.counts.ravel(), clusters, weight)
        self.sums += joined - left

    def keep(self, runs: Ints) -> None:
        self.sums, self.counts = self.sums.take(runs, 0), self.counts.take(runs, 0)


def reseed(examples: Examples, labels: Labels, centroids: Floats) -> None:
    """Put each centroid that is NaN on the example that is farthest from its own centroid.

    The lectures pick an example at random. The farthest one needs no luck and is sure to join
    the new centroid. J cannot rise, because no example belonged to the centroid that jumped.
    """
    errors = squared_errors(examples.X, labels, centroids)
    for k in np.flatnonzero(np.isnan(centroids[:, 0])):
        centroids[k] = examples.X[errors.argmax()]
        errors = np.minimum(errors, squared_errors(examples.X, 0 * labels, centroids[k, None]))
