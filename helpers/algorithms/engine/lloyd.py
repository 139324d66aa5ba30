"""The K-means loop (Lloyd's algorithm), for many starts at once."""

import numpy as np
from numpy.typing import NDArray

from helpers.algorithms.arrays import Floats, Ints
from helpers.algorithms.engine.assign import Labels, Margins, assign, rough_arithmetic
from helpers.algorithms.engine.examples import Examples
from helpers.algorithms.engine.move import ClusterSums, reseed

# Margins pay once a step has this many distances, and this few of the examples change.
MANY_DISTANCES = 150_000
MANY_PER_RUN = 12_000
FEW_CHANGES = 0.02


@rough_arithmetic()
def lloyd(
    examples: Examples, starts: Floats, max_iter: int, empty: str, trail: list[Floats] | None = None
) -> tuple[Floats, Labels, NDArray[np.bool_]]:
    """The last centroids and labels of each run, and whether it converged.

    starts is (runs, K, n); a run with fewer centroids ends in rows of NaN. The centroids after each
    move step are added to `trail`, if given.
    """
    runs, K, _ = starts.shape
    labels = assign(examples, starts)
    last_centroids, last_labels, converged = starts.copy(), labels.copy(), np.zeros(runs, bool)
    going = np.arange(runs)  # the runs that have not ended
    sizes = start_sizes(starts)
    sums, margins = ClusterSums(examples, labels, K), None
    # With many features, sharing one product saves the runs so much that margins pay only later.
    few = FEW_CHANGES if examples.n < 8 else FEW_CHANGES / min(runs, 5)
    for iteration in range(1, max_iter + 1):
        # Move.
        centroids = sums.means()
        if empty == "reseed" and np.count_nonzero(sums.counts) < sizes.sum():
            for run in np.flatnonzero(np.count_nonzero(sums.counts, axis=1) < sizes):
                reseed(examples, labels[run], centroids[run, : sizes[run]])
        if trail is not None:
            trail.append(centroids)

        # Assign. `changed` holds places in the flattened labels.
        if margins is None:
            assigned = assign(examples, centroids)
            (changed,) = (assigned != labels).ravel().nonzero()
            new = assigned.take(changed)
            if _is_large(examples, len(going), K) and len(changed) < few * labels.size:
                margins = Margins(examples, centroids)
        else:
            changed, new = margins.assign(centroids, labels)
        old = labels.take(changed)
        labels.ravel()[changed] = new
        if examples.has_far_outliers:  # taking a huge value out of a sum wipes out the small ones
            sums = ClusterSums(examples, labels, K)
        else:
            sums.transfer(changed, new, old)

        # Set aside the runs that have ended.
        changes = np.bincount(changed // examples.m, minlength=len(going))
        (rest,) = changes.nonzero()
        if len(rest) < len(going) or iteration == max_iter:
            last_centroids[going], last_labels[going] = centroids, labels
            converged[going] = changes == 0
            if not rest.size:
                break
            going, sizes, labels = going[rest], sizes[rest], labels.take(rest, axis=0)
            sums.keep(rest)
            if margins is not None and _is_large(examples, len(going), K):
                margins.keep(rest)
            else:
                margins = None
    return last_centroids, last_labels, converged


def start_sizes(starts: Floats) -> Ints:
    """How many centroids each run starts with."""
    return (~np.isnan(starts[:, :, 0])).sum(axis=1)


def _is_large(examples: Examples, runs: int, K: int) -> bool:
    work = examples.m * (K + examples.n // 4)  # reading four features costs about one distance
    return work >= max(MANY_PER_RUN, MANY_DISTANCES / runs)
