"""Distances, computed just as the formula says. Every shortcut must agree with these."""

import numpy as np
from numpy.typing import ArrayLike

from helpers.algorithms import limits
from helpers.algorithms.arrays import (
    Floats,
    Ints,
    as_matrix,
    as_rows,
    blocks,
    column_names,
    table_shape,
)


def squared_lengths(vectors: Floats) -> Floats:
    """‖v‖² for each vector along the last axis."""
    return np.einsum("...j,...j->...", vectors, vectors)


def squared_distances(X: ArrayLike, centroids: ArrayLike) -> Floats:
    """An m×K table: the squared distance from each example to each centroid."""
    size = table_shape(X)[0] * table_shape(centroids, "centroids")[0]
    limits.require_at_most(limits.MAX_VALUES, size, "distances", "nearest(X, centroids)")
    X, columns = as_matrix(X), column_names(X)
    centroids = as_rows(centroids, X.shape[1], "centroids", columns)
    if X.shape[1] == 2:  # NumPy is slow on such short rows, so have it go along the columns
        centroids = np.asfortranarray(centroids)
    table = np.empty((len(X), len(centroids)))
    for rows in blocks(len(X), centroids.size):
        table[rows] = squared_lengths(X[rows, None] - centroids)
    return table


def squared_errors(X: Floats, labels: Ints, centroids: Floats) -> Floats:
    """The squared distance from each example to its own centroid. J is their mean."""
    errors = np.empty(len(X))
    for rows in blocks(*X.shape):
        offsets = centroids.take(labels[rows], axis=0)
        offsets -= X[rows]
        errors[rows] = squared_lengths(offsets)
    return errors


def typical_error(original: ArrayLike, copy: ArrayLike) -> float:
    """The square root of the mean squared difference, in the units of the values themselves."""
    # In floats, because bytes would wrap around below 0.
    differences = np.subtract(np.asarray(original), np.asarray(copy), dtype=np.float64)
    return float(np.sqrt(np.vdot(differences, differences) / differences.size))
