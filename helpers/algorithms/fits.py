"""Where a run of K-means ended, and the half-steps that led there."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from helpers.algorithms.arrays import (
    Columns,
    Floats,
    Ints,
    as_matrix,
    as_rows,
    blocks,
    column_names,
)
from helpers.algorithms.engine.assign import assign, rough_arithmetic
from helpers.algorithms.engine.examples import Examples
from helpers.algorithms.engine.lloyd import Ends, lloyd, start_sizes

MAX_ITER = 300
BATCH_VALUES = 2**21  # how much the runs that go side by side may hold between them


@dataclass(frozen=True, eq=False)
class Problem:
    """Everything that a run of K-means needs, except for its start."""

    examples: Examples
    max_iter: int = MAX_ITER
    empty: str = "reseed"
    columns: Columns = None
    goal: float | None = None  # a run gives up once it will hardly get its J below this

    def fit(self, start: Floats) -> "KMeansFit":
        """The fit from one K×n start."""
        return self.best_fit(start[None])

    def best_fit(self, starts: Floats) -> "KMeansFit":
        """The fit with the lowest J; the first of them in a tie."""
        return min(self.fits(starts, best_only=True), key=lambda fit: fit.cost)

    def fits(self, starts: Floats, best_only: bool = False) -> Iterator["KMeansFit"]:
        """The fit from each of these starts, in order, or just those that might be best for a K."""
        examples, (count, K, n) = self.examples, starts.shape
        # A fit keeps X for its history, but not the tables that were worked out from X.
        bare = replace(self, examples=Examples(examples.X, examples.weights))
        for batch in blocks(count, 4 * examples.m + K * (n + 64), BATCH_VALUES):
            ends, sizes = self.run(starts[batch]), start_sizes(starts[batch])
            must_choose = best_only and len(sizes) > 1
            runs = self._contenders(ends, sizes) if must_choose else np.arange(len(sizes))
            costs, sizes = examples.costs(ends.labels[runs], ends.centroids[runs]), sizes[runs]
            bests = (np.where(sizes == size, costs, np.inf).argmin() for size in {*sizes.tolist()})
            for i in bests if best_only else range(len(runs)):
                run = runs[i]
                centroids, numbers, _ = _without_dropped(ends.centroids[run], ends.labels[run])
                start, converged = starts[batch][run, : sizes[i]], bool(ends.converged[run])
                yield KMeansFit(centroids, numbers, float(costs[i]), start, converged, bare)

    def run(self, starts: Floats, trail: list[Floats] | None = None) -> Ends:
        return lloyd(self.examples, starts, self.max_iter, self.empty, self.goal, trail)

    def _contenders(self, ends: Ends, sizes: Ints) -> Ints:
        """The runs that may have the lowest J for their K. Only these need their exact J."""
        quick = self.examples.quick_costs(ends.counts, ends.centroids)
        lowest = np.full(sizes.max() + 1, np.inf)
        np.minimum.at(lowest, sizes[ends.converged], quick[ends.converged])
        return np.flatnonzero(~ends.converged | (quick <= lowest[sizes] + 2 * self.examples.blur))


@dataclass(frozen=True, eq=False)
class KMeansFit:
    """Where a run of K-means ended. `labels` and `cost` always belong to `centroids`."""

    centroids: Floats  # K×n
    labels: Ints  # each example's cluster
    cost: float  # J, the mean squared distance from an example to its centroid
    start: Floats  # the centroids that this run began with
    converged: bool  # False if it stopped at max_iter
    _problem: Problem = field(repr=False)

    def predict(self, X: ArrayLike) -> Ints:
        """The cluster of each row of X."""
        rows = as_rows(X, self.centroids.shape[1], columns=self._problem.columns)
        return nearest(rows, self.centroids)

    @cached_property
    def history(self) -> "History":
        """Every half-step from `start` to this fit."""
        return History(self._problem, self.start)

    def __repr__(self) -> str:
        note = "" if self.converged else ", stopped at max_iter"
        return f"KMeansFit(K={len(self.centroids)}, m={len(self.labels)}, J={self.cost:.4g}{note})"


@dataclass(frozen=True, eq=False)
class HalfStep:
    """How things stand at the start, or after one assign step or one move step."""

    kind: Literal["start", "assign", "move"]
    centroids: Floats
    labels: Ints | None  # each example's row in `centroids`; None at the start
    cost: float | None  # J; None at the start
    ids: Ints  # the number that each row of `centroids` had at the start
    emptied: tuple[int, ...] = ()  # ids of the clusters that this move dropped or reseeded
    changed: int = 0  # how many examples this assign gave a new cluster (the first time, all)


class History(Sequence[HalfStep]):
    """Start, assign, move, assign, … It holds the centroids, and makes a half-step when asked."""

    def __init__(self, problem: Problem, start: Floats) -> None:
        self._examples, self._trail = problem.examples, [start[None]]
        problem.run(start[None], self._trail)
        self._recent: dict[int, HalfStep] = {}

    def __len__(self) -> int:
        return 2 * len(self._trail)

    def __getitem__(self, index: Any) -> Any:
        steps = range(len(self))[index]
        if isinstance(steps, range):
            return [self[step] for step in steps]
        if steps not in self._recent:
            if len(self._recent) * self._examples.m > BATCH_VALUES // 2:
                self._recent.clear()
            self._recent[steps] = self._half_step(steps)
        return self._recent[steps]

    def __repr__(self) -> str:
        return f"History({len(self)} half-steps)"

    @rough_arithmetic()
    def _half_step(self, step: int) -> HalfStep:
        examples, now = self._examples, self._trail[step // 2]
        if step == 0:
            return HalfStep("start", now[0], None, None, np.arange(now.shape[1]))
        before = self._trail[step // 2 - 1]
        earlier = assign(examples, before)[0] if step > 1 else -1
        latest = assign(examples, now)[0] if step % 2 else np.asarray(earlier)
        centroids, labels, ids = _without_dropped(now[0], latest)
        cost = examples.cost(labels, centroids)
        if step % 2:
            changed = int(np.count_nonzero(latest != earlier))
            return HalfStep("assign", centroids, labels, cost, ids, changed=changed)
        sizes = np.bincount(latest, minlength=now.shape[1])
        emptied = np.flatnonzero((sizes == 0) & ~np.isnan(before[0, :, 0]))
        return HalfStep("move", centroids, labels, cost, ids, tuple(emptied.tolist()))


@rough_arithmetic()
def nearest(X: ArrayLike, centroids: ArrayLike) -> Ints:
    """The number of each example's nearest centroid. In a tie, the lowest number wins."""
    columns, centroids = column_names(centroids), as_matrix(centroids, "centroids")
    examples = Examples(as_rows(X, centroids.shape[1], columns=columns))
    return assign(examples, centroids[None])[0].astype(np.intp)


def _without_dropped(centroids: Floats, labels: Ints) -> tuple[Floats, Ints, Ints]:
    """The centroids that remain, labels renumbered to match, and their original numbers."""
    remains = ~np.isnan(centroids[:, 0])
    numbers = np.cumsum(remains, dtype=np.intp) - 1
    return centroids[remains], numbers.take(labels), remains.nonzero()[0]
