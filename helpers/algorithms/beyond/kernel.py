"""Kernel PCA, with the Gaussian kernel."""

import numpy as np
from numpy.typing import ArrayLike

from helpers.algorithms.arrays import Floats, as_count
from helpers.algorithms.beyond.eigen import top_eigenvectors
from helpers.algorithms.beyond.inputs import all_pairs, as_positive
from helpers.algorithms.engine.directions import with_fixed_signs


def kernel_pca(X: ArrayLike, k: int, width: float) -> Floats:
    """Z, m×k. Examples count as similar up to a distance of about `width`."""
    k, width = as_count(k, "k"), as_positive(width, "width")
    G = np.exp(all_pairs(X, "KernelPCA") / (-2 * width**2))
    if k > len(G):
        raise ValueError(f"k is {k}, but there are only {len(G)} examples.")
    G -= G.mean(axis=0)
    G -= G.mean(axis=1, keepdims=True)
    values, vectors = top_eigenvectors(G, k)
    return with_fixed_signs(vectors * np.sqrt(values.clip(min=0)))
