"""The top few eigenvectors of a large table, without the work of finding them all."""

import numpy as np

from helpers.algorithms.arrays import Floats
from helpers.algorithms.engine.directions import eigenpairs

TOLERANCE = 1e-12  # how far G·v may be from λ·v, as a share of the largest eigenvalue


def top_eigenvectors(G: Floats, k: int) -> tuple[Floats, Floats]:
    """The k largest eigenvalues of a symmetric G, and their eigenvectors as columns.

    This is Lanczos's method. Like lesson 12's power iteration, it multiplies by G again and again.
    But it keeps every product, and takes the best mix of them.
    """
    m = len(G)
    Q, QG = np.empty((0, m)), np.empty((0, m))  # perpendicular rows of length 1, and them times G
    new, enough = np.random.default_rng(0).normal(size=(k, m)), 12 * k
    while enough <= min(m / 4, 70 * k):
        while len(Q) < enough:
            for _ in range(2):  # the second pass removes what rounding left
                new = np.linalg.qr((new - new @ Q.T @ Q).T).Q.T
            Q, new = np.vstack([Q, new]), new @ G
            QG = np.vstack([QG, new])
        mixes, values = eigenpairs(QG @ Q.T)
        mixes, values = mixes[:, :k], values[:k]
        vectors = Q.T @ mixes
        if abs(QG.T @ mixes - vectors * values).max() <= TOLERANCE * values[0]:
            return values, vectors
        enough = len(Q) * 4 // 3
    vectors, values = eigenpairs(G)  # a small G, or its eigenvalues are too alike to tell apart
    return values[:k], vectors[:, :k]
