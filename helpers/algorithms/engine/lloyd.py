"""The K-means loop (Lloyd's algorithm), for many starts at once."""

from typing import NamedTuple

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
HORIZON = 100  # a goal is out of reach if this many steps as good as the last would fall short


class Ends(NamedTuple):
    """Where each run ended."""

    centroids: Floats
    labels: Labels
    counts: Floats  # of the examples in each cluster
    converged: NDArray[np.bool_]


@rough_arithmetic()
def lloyd(
    examples: Examples,
    starts: Floats,
    max_iter: int,
    empty: str,
    goal: float | None,
    trail: list[Floats] | None,
) -> Ends:
    """Run K-means from each start. With a `goal` for J, a run gives up once that is out of reach.

    starts is (runs, K, n); a run with fewer centroids ends in rows of NaN. The centroids after each
    move step are added to `trail`, if given.
    """
    runs, K, _ = starts.shape
    labels = assign(examples, starts)
    sums, margins = ClusterSums(examples, labels, K), None
    ends = Ends(starts.copy(), labels.copy(), sums.counts.copy(), np.zeros(runs, bool))
    going = np.arange(runs)  # the runs that have not ended
    sizes, costs = start_sizes(starts), np.full(runs, np.inf)
    clusters = int(sizes.sum())
    # With many features, sharing one product saves the runs so much that margins pay only later.
    few = FEW_CHANGES if examples.n < 8 else FEW_CHANGES / runs
    for iteration in range(1, max_iter + 1):
        # Move.
        centroids = sums.means()
        if goal is not None:
            before, costs = costs, examples.quick_costs(sums.counts, centroids)
            hopeless = costs - examples.blur - goal > HORIZON * (before - costs)
        if empty == "reseed" and np.count_nonzero(sums.counts) < clusters:
            for short in np.flatnonzero(np.count_nonzero(sums.counts, axis=1) < sizes):
                reseed(examples, labels[short], centroids[short, : sizes[short]])
        if trail is not None:
            trail.append(centroids)

        # Assign. `changed` holds places in the flattened labels.
        if margins is None:
            assigned = assign(examples, centroids)
            (changed,) = (assigned != labels).ravel().nonzero()
            new, old, labels = assigned.ravel()[changed], labels.ravel()[changed], assigned
            if _is_large(examples, len(going), K) and len(changed) < few * labels.size:
                margins = Margins(examples, centroids)
        else:
            changed, new = margins.assign(centroids, labels)
            old = labels.ravel()[changed]
            labels.ravel()[changed] = new
        run = changed // examples.m
        if examples.has_far_outliers:  # taking a huge value out of a sum wipes out the small ones
            sums = ClusterSums(examples, labels, K)
        else:
            sums.transfer(run, changed - run * examples.m, new, old)

        # Set aside the runs that have ended.
        changes = np.bincount(run, minlength=len(going))
        (rest,) = (changes if goal is None else changes * ~hopeless).nonzero()
        if len(rest) < len(going) or iteration == max_iter:
            ends.centroids[going], ends.labels[going] = centroids, labels
            ends.counts[going], ends.converged[going] = sums.counts, changes == 0
            if not rest.size:
                break
            going, sizes, costs = going[rest], sizes[rest], costs[rest]
            labels, clusters = labels.take(rest, axis=0), int(sizes.sum())
            sums.keep(rest)
            if margins is not None and _is_large(examples, len(going), K):
                margins.keep(rest)
            else:
                margins = None
    return ends


def start_sizes(starts: Floats) -> Ints:
    """How many centroids each run starts with."""
    return (~np.isnan(starts[:, :, 0])).sum(axis=1)


def _is_large(examples: Examples, runs: int, K: int) -> bool:
    # Reading four features costs about one distance, and the runs share that cost.
    work = examples.m * (K + examples.n / 4 / runs)
    return work >= max(MANY_PER_RUN, MANY_DISTANCES / runs)
