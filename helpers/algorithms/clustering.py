"""`kmeans` and `elbow`: choose the starts, run K-means, and keep the best."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from helpers.algorithms import limits
from helpers.algorithms.arrays import (
    Columns,
    Floats,
    Ints,
    as_count,
    as_rows,
    blocks,
    column_names,
    random_generator,
)
from helpers.algorithms.engine.examples import Examples, examples_for
from helpers.algorithms.engine.move import reseed
from helpers.algorithms.fits import MAX_ITER, KMeansFit, Problem
from helpers.algorithms.initialization import plus_plus_starts, random_starts
from helpers.algorithms.swaps import search, trial_length

STARTS = {"random": random_starts, "k-means++": plus_plus_starts}
JOINED_WORK = 2_000_000  # runs × K × m × n, up to which sharing each step outweighs the filling


@dataclass(frozen=True, eq=False)
class Elbow:
    """J for each K, and the fit behind it."""

    Ks: Ints
    costs: Floats
    fits: list[KMeansFit]

    def __repr__(self) -> str:
        pairs = (f"K={K}: J={cost:.4g}" for K, cost in zip(self.Ks, self.costs, strict=True))
        return f"Elbow({', '.join(pairs)})"


def kmeans(
    X: ArrayLike,
    K: int,
    *,
    init: str | ArrayLike | None = None,
    restarts: int | None = None,
    max_iter: int = MAX_ITER,
    empty: str = "reseed",
    seed: int = 0,
) -> KMeansFit:
    """Split the rows of X into K clusters.

    init: left out, aim at the best clustering, with good starts and then swaps. Otherwise take
        plain steps from "random" examples, from "k-means++" picks, or from a K×n array.
    restarts: how many starts to try, keeping the lowest J. With `init`, the default is one.
    max_iter: the most move steps that one run may take.
    empty: what happens to a centroid with no examples. "reseed" puts it on the example that is
        farthest from its own centroid; "drop" removes it.
    seed: the same seed gives the same result.
    """
    if empty not in ("reseed", "drop"):
        raise ValueError(f'empty must be "reseed" or "drop", but it is {empty!r}.')
    max_iter, restarts = as_count(max_iter, "max_iter", least=0), _as_restarts(restarts)
    examples, K = examples_for(X, K)
    return _best_fit(Problem(examples, max_iter, empty, column_names(X)), K, init, restarts, seed)


def all_restarts(
    X: ArrayLike, K: int, init: str = "random", restarts: int = 100, seed: int = 0
) -> list[KMeansFit]:
    """Every fit that `kmeans` chooses among with these arguments, in the order tried."""
    count = _as_restarts(restarts) or 1
    examples, K = examples_for(X, K)
    problem = Problem(examples, columns=column_names(X))
    batches = _starts(examples, K, init, count, seed)
    return [fit for starts in batches for fit in problem.fits(starts)]


def elbow(
    X: ArrayLike,
    Ks: Iterable[int],
    *,
    init: str | None = None,
    restarts: int | None = None,
    seed: int = 0,
) -> Elbow:
    """Run `kmeans` for each K. With no `init`, J never rises as K grows.

    With no `init` and large data, runs stop sooner than those of `kmeans`, after 50 iterations
    at the least. Each fit's `converged` tells whether it was cut short.
    """
    listed = islice(Ks, limits.MAX_CLUSTERS + 1) if np.iterable(Ks) else ()
    wanted, restarts = [as_count(K, "Each K") for K in listed], _as_restarts(restarts)
    limits.require_at_most(limits.MAX_CLUSTERS, len(wanted), "or more values of K", "fewer")
    if not wanted:
        raise ValueError(f"Ks must list the values of K to try, like range(1, 11), not {Ks!r}.")
    if not (init is None or isinstance(init, str)):
        raise ValueError('One start cannot suit every K, so use init="random" or "k-means++".')
    examples, largest = examples_for(X, max(wanted))
    # On large data with no groups, J settles long before the last labels do.
    max_iter = min(MAX_ITER, 5 * trial_length(examples, largest)) if init is None else MAX_ITER
    problem = Problem(examples, max_iter, columns=column_names(X))
    rising = sorted(set(wanted))
    if init is None:
        fits = dict(zip(rising, _never_rising(problem, rising, restarts, seed), strict=True))
    else:
        fits = _best_restarts(problem, rising, init, restarts, seed)
    in_order = [fits[K] for K in wanted]
    return Elbow(np.array(wanted), np.array([fit.cost for fit in in_order]), in_order)


def _best_fit(
    problem: Problem, K: int, init: str | ArrayLike | None, restarts: int | None, seed: int
) -> KMeansFit:
    if init is None:
        return search(problem, K, restarts, random_generator(seed))
    if isinstance(init, str):
        return _best_restarts(problem, [K], init, restarts, seed)[K]
    if restarts not in (None, 1):
        raise ValueError('Restarts from one fixed start all end alike. Try init="random".')
    return problem.fit(as_start(init, K, problem.examples.n, problem.columns))


def _best_restarts(
    problem: Problem, Ks: list[int], init: str, restarts: int | None, seed: int
) -> dict[int, KMeansFit]:
    """The fit with the lowest J for each of these rising K; the first of them in a tie."""
    examples, best = problem.examples, dict[int, KMeansFit]()
    batches = (
        starts
        for K in Ks  # one centroid always ends on the mean
        for starts in _starts(examples, K, init, 1 if K == 1 else restarts or 1, seed)
    )
    for starts in _joined(batches, examples):
        for fit in problem.fits(starts, best_only=True):
            K = len(fit.start)
            if K not in best or fit.cost < best[K].cost:
                best[K] = fit
    return best


def _joined(batches: Iterable[Floats], examples: Examples) -> Iterator[Floats]:
    """On small data, the runs for several K go side by side, filled up with NaN to the largest.

    Wide data is left out, because the filling could change how its sums are rounded.
    """
    joined = np.empty((0, 0, examples.n))
    for starts in batches:
        count, K, n = starts.shape
        work = (len(joined) + count) * K * examples.m * n
        if len(joined) and (work > JOINED_WORK or examples.is_wide):
            yield joined
            joined = joined[:0]
        earlier = np.full((len(joined), K, n), np.nan)
        earlier[:, : joined.shape[1]] = joined
        joined = np.concat([earlier, starts])
    yield joined


def _never_rising(
    problem: Problem, Ks: list[int], restarts: int | None, seed: int
) -> Iterator[KMeansFit]:
    smaller = None
    for K in Ks:
        fit = search(problem, K, restarts, random_generator(seed))
        smaller = _grown(problem, smaller, K) if smaller and fit.cost > smaller.cost else fit
        yield smaller


def as_start(init: ArrayLike, K: int, n: int, columns: Columns = None) -> Floats:
    start = as_rows(init, n, "init", columns)
    if len(start) != K:
        raise ValueError(f"K is {K}, so init needs {K} rows (centroids), but it has {len(start)}.")
    return start.copy()


def _as_restarts(restarts: int | None) -> int | None:
    if restarts is None:
        return None
    restarts = as_count(restarts, "restarts")
    limits.require_at_most(limits.MAX_RESTARTS, restarts, "restarts", "the default method")
    return restarts


def _starts(examples: Examples, K: int, init: str, restarts: int, seed: int) -> Iterator[Floats]:
    """The starts, in batches that fit in memory."""
    if not isinstance(init, str) or init not in STARTS:
        raise ValueError(f'init must be "random" or "k-means++", but it is {init!r}.')
    rng = random_generator(seed)
    for batch in blocks(restarts, K * examples.n, 2**20):
        yield STARTS[init](examples, K, len(range(restarts)[batch]), rng)


def _grown(problem: Problem, smaller: KMeansFit, K: int) -> KMeansFit:
    """Add centroids to a fit with fewer clusters, which can only lower its J."""
    start = np.full((K, problem.examples.n), np.nan)
    start[: len(smaller.centroids)] = smaller.centroids
    reseed(problem.examples, smaller.labels, start)
    return problem.fit(start)
