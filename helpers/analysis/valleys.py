"""Whether the data thins out between two clusters, or K-means has only cut through one crowd."""

import numpy as np

from helpers.algorithms import Floats, Ints, kmeans, squared_distances

BINS = np.linspace(-0.25, 1.25, 16)  # along a line with one centroid at 0 and the other at 1


def between(X: Floats, centroids: Floats) -> tuple[Ints, Ints, Ints]:
    """For each pair of clusters: its two numbers, and a histogram along the line that joins them.

    It counts the rows in a tube around that line, of any cluster. A single bell-shaped or flat
    cloud has no valley along any tube, while it may have one along two clusters' own rows.
    """
    K = len(centroids)
    if X.shape[1] >= K:  # other directions would only blur the tube's wall
        basis = np.linalg.qr((centroids[1:] - centroids[0]).T)[0]
        X, centroids = X @ basis, centroids @ basis
    first, second = np.triu_indices(K, 1)
    distances = squared_distances(centroids, X)
    labels = distances.argmin(axis=0)
    lengths = ((centroids[first] - centroids[second]) ** 2).sum(axis=1, keepdims=True)
    lengths = np.maximum(lengths, np.finfo(float).tiny ** 0.25)
    along = 0.5 + (distances[first] - distances[second]) / (2 * lengths)
    across = distances[first] - along**2 * lengths
    members = (labels == first[:, None]) | (labels == second[:, None])
    typical = (across * members).sum(axis=1) / np.maximum(members.sum(axis=1), 1)
    inside = across <= 3 * typical[:, None] + 1e-9 * lengths
    inside &= (BINS[0] <= along) & (along < BINS[-1])
    count = len(BINS) - 1
    bins = ((along[inside] - BINS[0]) / (BINS[1] - BINS[0])).astype(int).clip(max=count - 1)
    counts = np.bincount(np.nonzero(inside)[0] * count + bins, minlength=len(first) * count)
    return first, second, counts.reshape(-1, count)


def valley_scores(X: Floats, centroids: Floats) -> Floats:
    """K×K: by how many standard errors the count dips between each two centroids."""
    first, second, counts = between(X, centroids)
    # The square root of a count has a standard error near 1/2, whatever the count.
    heights = np.sqrt(counts[:, :-2] + counts[:, 1:-1] + counts[:, 2:] + 3 / 8)
    left = np.maximum.accumulate(heights, axis=1)
    right = np.maximum.accumulate(heights[:, ::-1], axis=1)[:, ::-1]
    scores = np.zeros((len(centroids), len(centroids)))
    scores[first, second] = np.sqrt(2) * (np.minimum(left, right) - heights).max(axis=1)
    return scores + scores.T


def barriers(scores: Floats) -> Floats:
    """K×K: the clearest valley that must be crossed from one cluster to another, by any route."""
    for via in range(len(scores)):
        detours = np.maximum.outer(scores[via], scores[via])
        scores = np.minimum(scores, detours)
    return scores


def has_two_humps(column: Floats) -> bool:
    """Whether one column, by itself, has a valley that is both clear and deep."""
    levels = np.unique(column)
    if len(levels) <= 12:
        return False
    # Rounded values are spread over their step, or there would be a valley between any two.
    blur = np.median(np.diff(levels)) * np.random.default_rng(0).uniform(-0.5, 0.5, len(column))
    X = (np.sort(column) + blur)[:, None]
    fit = kmeans(X, 2)
    counts = np.convolve(between(X, fit.centroids)[2][0], np.ones(3), "valid")
    peaks = np.minimum(np.maximum.accumulate(counts), np.maximum.accumulate(counts[::-1])[::-1])
    return bool(((3 * counts < peaks) & (np.sqrt(peaks) - np.sqrt(counts) > 4)).any())
