"""DBSCAN: clusters that grow through crowded places."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.algorithms.arrays import Ints, as_count
from helpers.algorithms.beyond.inputs import all_pairs, as_positive

NOISE = -1


@dataclass(frozen=True, eq=False)
class DBSCANFit:
    labels: Ints  # each example's cluster, or NOISE
    core: NDArray[np.bool_]  # whether each example is a core point
    rounds: list[Ints]  # the examples that joined a cluster in each round of growth


def dbscan(X: ArrayLike, radius: float, min_points: int = 5) -> DBSCANFit:
    """A core point has `min_points` or more examples within `radius`, itself included."""
    radius, min_points = as_positive(radius, "radius"), as_count(min_points, "min_points")
    near = all_pairs(X, "DBSCAN") <= radius**2
    core = near.sum(axis=1) >= min_points
    labels, rounds, cluster = np.full(len(near), NOISE), [], 0
    for first in np.flatnonzero(core):
        if labels[first] != NOISE:
            continue
        joining = np.array([first])
        while joining.size:
            labels[joining] = cluster
            rounds.append(joining)
            spreading = joining[core[joining]]  # only core points reach further
            reached = near[spreading].any(axis=0)
            joining = np.flatnonzero(reached & (labels == NOISE))
        cluster += 1
    return DBSCANFit(labels, core, rounds)
