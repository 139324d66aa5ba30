"""U and S, the eigenvectors and eigenvalues of Σ, by the quickest route that is accurate."""

import numpy as np

from helpers.algorithms.arrays import (
    BLOCK_VALUES,
    Floats,
    blocks,
    centered_blocks,
    middle_values,
    spaced_rows,
)
from helpers.algorithms.distances import squared_lengths

# Multiplying X by itself blurs variances that are tiny beside the largest. Each quick route is
# trusted only while the smallest variance is at least this fraction of the largest.
TRUST_COVARIANCE = 1e-10
TRUST_EXAMPLES = 1e-7
# Means within this many typical deviations of 0 can be taken out after the product, not before.
# That saves a pass over X, and costs about one of sixteen digits.
NEAR_ZERO = 6


def directions_and_variances(
    X: Floats, mean: Floats, scale: Floats, varying: int
) -> tuple[Floats, Floats]:
    """U (as columns) and S for (X − mean) / scale, of whose features `varying` are not constant."""
    m, n = X.shape
    rank = min(m - 1, varying)  # any variances beyond this many are zero
    if m >= n:
        quick = _from_covariance(X, mean, scale, rank)
    else:
        quick = _from_examples(_normalized(X, mean, scale))
    U, S = quick or _from_svd(_normalized(X, mean, scale))
    S[rank:] = 0
    return with_fixed_signs(U), S


def variances(X: Floats) -> Floats:
    """S alone, for a centered X. It is much quicker to find without U."""
    m, n = X.shape
    rank = min(m - 1, int(X.any(axis=0).sum()))
    S: Floats = np.linalg.eigvalsh(X.T @ X if m >= n else X @ X.T)[::-1] / m
    if not S[rank - 1] > TRUST_COVARIANCE * S[0]:
        _, S = _from_svd(X)
    S[rank:] = 0
    return S


def _normalized(X: Floats, mean: Floats, scale: Floats) -> Floats:
    centered = X - mean
    centered /= scale
    return centered


def eigenpairs(symmetric: Floats) -> tuple[Floats, Floats]:
    """Eigenvectors and eigenvalues, largest first. For Σ, this equals the lectures' svd(Σ)."""
    values, vectors = np.linalg.eigh(symmetric)
    return vectors[:, ::-1], values[::-1].copy()


def _from_covariance(
    X: Floats, mean: Floats, scale: Floats, rank: int
) -> tuple[Floats, Floats] | None:
    """The lectures' route: the eigenvectors of Σ."""
    U, S = eigenpairs(_covariance(X, mean, scale))
    return (U, S) if S[rank - 1] > TRUST_COVARIANCE * S[0] else None


def _covariance(X: Floats, mean: Floats, scale: Floats) -> Floats:
    """Σ = (1/m) XᵀX for the centered X."""
    m, n = X.shape
    deviations = middle_values(abs(spaced_rows(X) - mean))
    if (abs(mean) <= NEAR_ZERO * deviations).all():
        Sigma = X.T @ X - m * np.outer(mean, mean)
    else:
        Sigma = np.zeros((n, n))
        for _, x in centered_blocks(X, mean, max(BLOCK_VALUES, n * max(2048, 4 * n))):
            Sigma += x.T @ x
    Sigma /= np.outer(m * scale, scale)
    return Sigma


def _from_examples(X: Floats) -> tuple[Floats, Floats] | None:
    """With fewer examples than features, (1/m) XXᵀ is smaller than Σ and has the same S."""
    m = len(X)
    V, S = eigenpairs(X @ X.T / m)
    if not S[m - 2] > TRUST_EXAMPLES * S[0]:
        return None
    directions = np.empty_like(X)
    known = np.matmul((V[:, :-1] / np.sqrt(m * S[:-1])).T, X, out=directions[:-1])
    # m examples span m − 1 directions. The last has no variance, and need only be perpendicular.
    axis = squared_lengths(known.T).argmin()
    last = -known[:, axis] @ known
    last[axis] += 1
    directions[-1] = last / np.linalg.norm(last)
    return directions.T, S


def _from_svd(X: Floats) -> tuple[Floats, Floats]:
    """The slow and careful route: the SVD of X itself."""
    m, n = X.shape
    if m > n:  # R is only n×n, and has the same directions and variances
        R = np.empty((0, n))
        for rows in blocks(m, n, max(BLOCK_VALUES, 4 * n * n)):
            R = np.asarray(np.linalg.qr(np.vstack([R, X[rows]]), mode="r"))
        X = R
    _, lengths, directions = np.linalg.svd(X, full_matrices=False)
    return directions.T, lengths**2 / m


def with_fixed_signs(U: Floats) -> Floats:
    """u and −u are the same direction. Make the largest entry positive; in a tie, the first."""
    highest, lowest = U.max(axis=0), U.min(axis=0)
    large = np.maximum(highest, -lowest) * (1 - 1e-6)
    signs = np.where(highest >= large, 1.0, -1.0)
    for j in np.flatnonzero((highest >= large) & (-lowest >= large)):
        signs[j] = np.sign(U[(abs(U[:, j]) >= large[j]).argmax(), j])
    return U * signs
