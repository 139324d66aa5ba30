"""Mean normalization and feature scaling."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.algorithms.arrays import Floats, as_matrix, centered_blocks
from helpers.algorithms.distances import squared_lengths


def standardize(X: ArrayLike) -> Floats:
    """X with each column at mean 0 and standard deviation 1. A constant column becomes 0."""
    X = as_matrix(X)
    mean, constant = column_means(X)
    return np.where(constant, 0.0, (X - mean) / column_scales(X, mean, constant))


def column_means(X: Floats) -> tuple[Floats, NDArray[np.bool_]]:
    """The mean of each column, and which columns are constant.

    The computed mean of 0.1, 0.1, 0.1 is not quite 0.1, and scaling would blow that rounding
    error up into a feature. So constant columns are found by their values.
    """
    mean = _column_sums(X) / len(X)
    constant = abs(mean - X[0]) <= 1e-8 * abs(X[0])  # only these can be
    last_digit = 2 * np.spacing(abs(X[0, constant]))
    constant[constant] = np.ptp(X[:, constant], axis=0) <= last_digit
    return np.where(constant, X[0], mean), constant


def _column_sums(X: Floats) -> Floats:
    """Short rows are slow to add up, so they are first laid end to end to make long ones."""
    (m, n), fold = X.shape, 1 + 512 // X.shape[1]
    long_rows = X[: m - m % fold].reshape(-1, fold * n)
    folded = (np.ones(len(long_rows)) @ long_rows).reshape(fold, n)
    return np.concat([folded, X[m - m % fold :]]).sum(axis=0)


def column_scales(X: Floats, mean: Floats, constant: NDArray[np.bool_]) -> Floats:
    """The standard deviation of each column (dividing by m), or 1 where there is none."""
    squares = sum(squared_lengths(block.T) for _, block in centered_blocks(X, mean))
    return np.where(constant | (squares == 0), 1.0, np.sqrt(squares / len(X)))
