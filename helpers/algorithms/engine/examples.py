"""The examples, with what every run of K-means on them can share."""

import math
from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from helpers.algorithms import limits
from helpers.algorithms.arrays import (
    BLOCK_VALUES,
    Floats,
    Ints,
    as_count,
    as_matrix,
    blocks,
    centered_blocks,
    first_distinct,
    middle_values,
    pick,
    spaced_rows,
    table_shape,
)
from helpers.algorithms.distances import squared_lengths


class Examples:
    """X, and optionally how many times each row counts."""

    def __init__(self, X: Floats, weights: Floats | None = None) -> None:
        self.X, self.weights = X, weights
        self.m, self.n = X.shape
        self.is_wide = self.n >= 16 and X.size >= 2**15  # then products may find its sums
        self._quarters = np.full(self.n, 0.25)
        self._rough_type: type = np.float32 if self.n <= 1024 else np.float64

    def costs(self, labels: Ints, centroids: Floats) -> Floats:
        """J for each run, from (runs, m) labels and (runs, K, n) centroids."""
        runs, K, n = centroids.shape
        totals = np.zeros(runs)
        for batch in blocks(runs, self.X.size):
            first_rows = K * np.arange(runs)[batch, None]
            for rows in blocks(self.m, n):
                offsets = centroids.reshape(-1, n).take(labels[batch, rows] + first_rows, axis=0)
                offsets -= self.X[rows]
                offsets *= offsets
                if self.weights is not None:
                    offsets *= self.weights[rows, None]
                totals[batch] += offsets.sum(axis=(1, 2))
        return totals / (self.m if self.weights is None else self.weights.sum())

    def cost(self, labels: Ints, centroids: Floats) -> float:
        """J, the mean squared distance from an example to its centroid."""
        return float(self.costs(labels[None], centroids[None])[0])

    def quick_costs(self, counts: Floats, means: Floats) -> Floats:
        """J, give or take `blur`, for runs whose centroids are the means of their clusters.

        It is the whole spread less the spread of the means, which needs no pass over X.
        """
        between = np.vecdot(counts, np.fmax(squared_lengths(means - self.middle), 0))
        quick: Floats = self._spread - between / counts.sum(axis=1)
        return quick

    @cached_property
    def blur(self) -> float:
        last_digits = float(np.spacing(abs(self.middle)).sum())  # of a centroid
        return 1e-9 * self._spread + 4 * math.sqrt(self._spread) * last_digits

    def distances_from(self, centroids: Floats) -> Iterator[tuple[slice, Floats]]:
        """Blocks of rows, each with a K×rows table of squared distances, good to eight digits."""
        for rows, table in self.quick_distances_from(centroids):
            (tiny,) = (table <= self._tiny[rows]).ravel().nonzero()
            for part in blocks(len(tiny), self.n):
                k, i = np.divmod(tiny[part], table.shape[1])
                table[k, i] = squared_lengths(self.X[rows][i] - centroids[k])
            yield rows, table

    def quick_distances_from(self, centroids: Floats) -> Iterator[tuple[slice, Floats]]:
        """The same, but rounding swamps a distance that is tiny beside the vectors."""
        left = self._left(centroids, np.float64, 1.0)
        for rows in blocks(self.m, len(left), max(BLOCK_VALUES, 32 * len(left))):
            yield rows, left @ self._precise_right[:, rows]

    def rough_left(self, centroids: Floats) -> Floats:
        """The factor that, times `rough_right`, gives the rough distances to these centroids."""
        return self._left(centroids, self._rough_type, self.radius)

    @cached_property
    def rough_right(self) -> Floats:
        """Columns (x, 1, 2‖x‖²), in units of `radius`, which keeps squares within float32's range.

        These give ‖x − μ‖² + ‖x‖². The extra ‖x‖² is the same for every centroid, and makes the
        rounding error a fixed share of the result.
        """
        last = 2 * self.squared_radii / self.radius**2 + 1e-30  # never so small that it underflows
        return self._right(self._rough_type, self.radius, last)

    def rough_right_of(self, rows: Ints) -> Floats:
        right = self.rough_right
        return pick(right, rows, 1) if right.flags.c_contiguous else pick(right.T, rows).T

    def sharpen(self) -> None:
        """Work out rough distances in float64 from now on: slower, but with fewer close calls."""
        if self._rough_type is np.float32:
            self._rough_type = np.float64
            del self.rough_right, self.tolerance

    @cached_property
    def tolerance(self) -> float:
        """Two rough distances are surely in the right order if they differ by this share."""
        return 8 * (self.n + 4) * float(np.finfo(self.rough_right.dtype).eps)

    @cached_property
    def _precise_right(self) -> Floats:
        return self._right(np.float64, 1.0, self.squared_radii)

    @cached_property
    def _tiny(self) -> Floats:
        return 1e-7 * self.squared_radii

    def _left(self, centroids: Floats, dtype: type, unit: float) -> Floats:
        """Rows (−2μ, ‖μ‖², 1). Times (x, 1, ‖x‖²), that gives ‖μ‖² − 2μ·x + ‖x‖² = ‖x − μ‖².

        Given several runs, every run's centroid 0 comes first, then every centroid 1, and so on.
        """
        # Worked on as columns, because NumPy is slow on many short rows.
        mu = centroids.T.copy().reshape(self.n, -1)
        mu -= self.middle[:, None]
        mu *= -2 / unit
        left: Floats = np.empty((self.n + 2, mu.shape[1]), dtype)
        left[:-2], left[-1] = mu, 1
        mu *= mu
        left[-2] = self._quarters.dot(mu)
        return left.T

    def _right(self, dtype: type, unit: float, last: Floats) -> Floats:
        # With few features, a product is twice as quick if each feature's values lie together.
        right: Floats = np.empty((self.n + 2, self.m), dtype, "C" if self.n < 8 else "F")
        for rows, x in centered_blocks(self.X, self.middle):
            x *= 1 / unit
            right[:-2, rows], right[-2, rows], right[-1, rows] = x.T, 1, last[rows]
        return right

    @cached_property
    def middle(self) -> Floats:
        return middle_values(spaced_rows(self.X))

    @cached_property
    def squared_radii(self) -> Floats:
        """‖x‖², measured from the middle."""
        return np.concat([squared_lengths(x) for _, x in centered_blocks(self.X, self.middle)])

    @cached_property
    def _spread(self) -> float:
        return float(np.average(self.squared_radii, weights=self.weights))

    @cached_property
    def radius(self) -> float:
        return float(np.sqrt(self.squared_radii.max())) or 1.0

    @cached_property
    def has_far_outliers(self) -> bool:
        return bool(self.radius**2 > 1e8 * middle_values(spaced_rows(self.squared_radii)))


def examples_for(X: ArrayLike, K: int) -> tuple[Examples, int]:
    """Check that X can be split into K clusters, and return both ready for use."""
    (m, _), K = table_shape(X), as_count(K, "K")
    if m < K:
        raise ValueError(f"K is {K}, but X has only {m} examples (rows). Choose a smaller K.")
    limits.require_at_most(limits.MAX_EXAMPLES, m, "examples", limits.BIG_KMEANS)
    limits.require_at_most(limits.MAX_CLUSTERS, K, "clusters", limits.BIG_KMEANS)
    limits.require_at_most(limits.MAX_DISTANCES, m * K, "distances (m × K)", limits.BIG_KMEANS)
    X = as_matrix(X)
    distinct = len(first_distinct(X, np.arange(m), K))
    if distinct < K:
        raise ValueError(
            f"K is {K}, but X has only {distinct} distinct point{'s' * (distinct > 1)}, "
            f"so K can be {distinct} at most."
        )
    # A copy, because a fit works out its history later, when the caller's X may have changed.
    return Examples(X.copy()), K
