"""Time the course's K-means and PCA beside scikit-learn's, and print a Markdown table.

    python -m tests.benchmarks.numerics [--seed N] [--only WORD ...] [--cpu] [--profile]

The seed varies the data, the starts and, by up to a fifth, the number of rows.
Both sides get the same data, the same number of restarts and the same stopping rule (no label
changes, or 300 iterations). Each time is the best of a few calls, and scikit-learn is credited
with the faster of its two K-means algorithms. A row with several cases shows their summed
times, and the geometric mean of their ratios. A second table has the time and memory of single
functions, at a usual size and at ten times that. With --profile, each row shows instead where our
time goes, and how much of it is the bare matrix products.
"""

import argparse
import linecache
import re
import sys
import time
import tracemalloc
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from statistics import geometric_mean

import numpy as np
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from threadpoolctl import threadpool_limits

from helpers import data
from helpers.algorithms import (
    agreement,
    components_above_noise,
    elbow,
    fill_gaps,
    kmeans,
    pca,
    quantize,
    squared_distances,
    stability,
)


@dataclass
class Case:
    """Calls that do the same job. Each returns its final J (for PCA, the total variance)."""

    ours: Callable[[], float]
    theirs: list[Callable[[], float]]
    note: str = ""


CLOCK = time.perf_counter


def timed(call):
    """The best time of up to twenty calls (fewer if they are slow), and the result."""
    time.sleep(0.15)  # the other side's worker threads spin for a moment before they rest
    times = []
    while len(times) < 20 and sum(times) < 0.6:
        began = CLOCK()
        result = call()
        times.append(CLOCK() - began)
    return min(times), result


def side_by_side(case):
    """`timed` for us and for their best. Quick cases take turns, as the machine's speed drifts."""
    calls, rounds, began = [case.ours, *case.theirs], [], time.monotonic()
    while len(rounds) < 3 and time.monotonic() - began < 5:
        rounds.append([timed(call) for call in calls])
    ours, *theirs = map(min, zip(*rounds, strict=True))
    return *ours, *min(theirs)


def about(rng, m):
    return int(m * rng.uniform(0.8, 1.2))


def blobs(rng, m, n, K, spread=1.0):
    m = about(rng, m)
    return rng.uniform(-10, 10, (K, n))[rng.integers(K, size=m)] + rng.normal(0, spread, (m, n))


def their_kmeans(X, Ks, **options):
    def mean_cost(algorithm):
        models = [
            KMeans(K, tol=0, algorithm=algorithm if K > 1 else "lloyd", **options) for K in Ks
        ]
        return np.mean([model.fit(X).inertia_ / len(X) for model in models])

    return [partial(mean_cost, "lloyd"), partial(mean_cost, "elkan")]


def restarts_case(rng, X, K, restarts):
    seed = int(rng.integers(2**31))
    return Case(
        lambda: kmeans(X, K, init="random", restarts=restarts, seed=seed).cost,
        their_kmeans(X, [K], init="random", n_init=restarts, random_state=seed),
    )


def small_restarts(rng):
    return [restarts_case(rng, blobs(rng, 300, 2, K), K, 100) for K in range(3, 9)]


def elbow_curve(rng):
    X, Ks = blobs(rng, 1000, 2, 5), range(1, 11)
    theirs = their_kmeans(X, Ks, init="random", n_init=20, random_state=0)
    return [Case(lambda: elbow(X, Ks, init="random", restarts=20).costs.mean(), theirs)]


def photos(rng):
    def case(name, K):
        image = data.photo(name)
        pixels = image.reshape(-1, 3).astype(float)
        # Off the grid of whole numbers there are no ties for the two sides to break differently.
        start = rng.choice(pixels, K) * 0.999 + rng.random((K, 3)) / 10
        theirs = their_kmeans(pixels, [K], init=start, n_init=1)
        return Case(lambda: quantize(image, K, init=start).cost, theirs)

    return [case(name, K) for name in ("coffee", "chelsea") for K in (16, 64)]


def digits(rng):
    return [restarts_case(rng, data.digits().X, 10, 10) for _ in range(3)]


def medium_restarts(rng):
    return [restarts_case(rng, blobs(rng, 4000, 2, K, spread=0.6), K, 20) for K in (14, 15, 16)]


def one_run_case(rng, X, K):
    start = rng.choice(X, K, replace=False)
    theirs = their_kmeans(X, [K], init=start, n_init=1)
    return Case(lambda: kmeans(X, K, init=start).cost, theirs)


def large_table(rng):
    return [one_run_case(rng, blobs(rng, 150_000, 40, 20, spread=4), 20)]


def wide_and_noisy(rng):
    shapes = (20_000, 64, 12), (5000, 200, 25), (3000, 784, 40), (500, 5000, 60)
    return [one_run_case(rng, blobs(rng, m, n, 10, spread), 10) for m, n, spread in shapes]


def default_method(rng):
    """Round groups on a jittered grid: overlapping, many, unequal, and very many."""

    def case(sizes, spread):
        K = len(sizes)
        side = int(np.ceil(np.sqrt(K)))
        cells = rng.permutation(side * side)[:K]
        truth = np.column_stack(np.divmod(cells, side)) + rng.uniform(-0.1, 0.1, (K, 2))
        X = truth.repeat(sizes, axis=0) + rng.normal(0, spread, (sum(sizes), 2))
        table = squared_distances(truth, kmeans(X, K).centroids)
        found = len(set(table.argmin(axis=0))) == len(set(table.argmin(axis=1))) == K
        theirs = their_kmeans(X, [K], n_init=10, random_state=0)
        return Case(lambda: kmeans(X, K).cost, theirs, "" if found else f"missed a group of {K}")

    return [
        case([333] * 15, 0.22),
        case([150] * 20, 0.18),
        case([150] * 50, 0.18),
        case([2000] * 3 + [100] * 5, 0.08),
        case([1000] * 100, 0.2),
    ]


def pca_case(X):
    return Case(
        lambda: pca(X).S.sum(),
        [lambda: PCA().fit(X).explained_variance_.sum() * (len(X) - 1) / len(X)],
    )


def correlated(rng, m, n):
    m = about(rng, m)
    return rng.normal(size=(m, 20)) @ rng.normal(size=(20, n)) + rng.normal(5, 1, (m, n))


def pca_images(rng):
    return [pca_case(data.fashion().X.astype(float)), pca_case(correlated(rng, 400, 4096))]


def pca_tall(rng):
    return [pca_case(correlated(rng, 200_000, 32))]


def pca_far(rng):
    return [pca_case(correlated(rng, m, n) + 1000) for m, n in ((50_000, 48), (10_000, 500))]


ROWS = {
    "restarts": ("100 restarts, 300×2, K = 3 to 8", 10, small_restarts),
    "elbow": ("Elbow, K = 1 to 10, 20 restarts each, 1,000×2", 4, elbow_curve),
    "photo": ("Two photos in 16 and in 64 colors, from the same start", 4, photos),
    "digits": ("Digits, K = 10, 10 restarts, three seeds", 2, digits),
    "medium": ("4,000×2, K = 14 to 16, 20 restarts", 2, medium_restarts),
    "large": ("150,000×40, K = 20, from the same start", 3, large_table),
    "default": ("Default `kmeans` against `n_init=10`, five sets, K = 8 to 100", 3, default_method),
    "pca": ("PCA against the default `PCA()`: 5,000×784 and 400×4,096", 4, pca_images),
    "pca-tall": ("PCA, 200,000×32", 1, pca_tall),
}
# The slowest work that is known. The mean is of the course's own work, so it leaves these out.
CORNERS = {
    "wide": ("One run on noisy data, 64 to 5,000 columns, K = 10", 1, wide_and_noisy),
    "pca-far": ("PCA with means far from zero, 50,000×48 and 10,000×500", 1, pca_far),
}


def print_row(work, target, cases):
    our_times, our_costs, their_times, their_costs = np.transpose([*map(side_by_side, cases)])
    ratios = their_times / our_times
    ratio = geometric_mean(ratios)
    span = f" ({ratios.min():.1f} to {ratios.max():.1f})" if len(cases) > 1 else ""
    verdict = "; ".join(case.note for case in cases if case.note) or met(ratio, target)
    print(
        f"| {work} | {our_times.sum() * 1000:,.0f} | {their_times.sum() * 1000:,.0f} "
        f"| {ratio:.1f}×{span} | {target}× | {verdict} "
        f"| {our_costs.mean():.6g} | {their_costs.mean():.6g} |",
        flush=True,
    )
    return ratio


def met(ratio, target):
    return "yes" if ratio >= target else "no"


def with_gaps(rng, m, n):
    X = rng.normal(size=(m, 5)) @ rng.normal(size=(5, n)) + rng.normal(size=(m, n))
    return np.where(rng.random((m, n)) < 0.1, np.nan, X)


def no_groups(rng, m, n):
    return rng.normal(size=(m, n))


def five_groups(rng, m, n):
    return rng.uniform(-3, 3, (5, n))[rng.integers(5, size=m)] + no_groups(rng, m, n)


def two_labelings(rng, m, n):
    return rng.integers(5, size=(m, n))


def twenty_steps(X):
    return kmeans(X, 20, init=X[:20], max_iter=20)


SCALING = [
    ("`kmeans`, K = 20, 20 iterations", no_groups, 50_000, 32, twenty_steps),
    ("`stability`, K = 5, five groups", five_groups, 5000, 20, partial(stability, K=5)),
    ("`stability`, K = 5, no groups", no_groups, 5000, 20, partial(stability, K=5)),
    ("`fill_gaps`, a tenth missing", with_gaps, 5000, 40, fill_gaps),
    ("`components_above_noise`", five_groups, 5000, 40, components_above_noise),
    ("`agreement`, five groups", two_labelings, 100_000, 2, lambda X: agreement(*X.T)),
]


def print_scaling(rng):
    print("\n| Work | Table | Time (ms) | Input (MB) | Peak working memory (MB) |")
    print("|---|---|---|---|---|")
    for work, table, usual, n, job in SCALING:
        for m in usual, 10 * usual:
            X = table(rng, m, n)
            seconds, _ = timed(partial(job, X))
            tracemalloc.start()
            job(X)
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            sizes = f"{X.nbytes / 1e6:.1f} | {peak / 1e6:.1f}"
            print(f"| {work} | {m:,}×{n} | {seconds * 1000:,.0f} | {sizes} |", flush=True)


def line_times(call):
    """Each line of the library that a call runs, in order, and the seconds that it took."""
    lines, stops, starts = [], [], []

    def trace(frame, event, _):
        stops.append(CLOCK())
        frame = frame.f_back if event == "return" else frame
        lines.append((frame.f_code, frame.f_lineno))
        starts.append(CLOCK())
        return trace

    sys.settrace(lambda frame, *_: trace if "algorithms" in frame.f_code.co_filename else None)
    call()
    sys.settrace(None)
    return lines[:-1], np.subtract(stops[1:], starts[:-1])


def print_profile(work, cases):
    by_function, products = Counter(), 0
    for case in cases:
        case.ours()
        lines, times = zip(*(line_times(case.ours) for _ in range(5)), strict=True)
        for (code, number), seconds in zip(lines[0], np.min(times, axis=0), strict=True):
            if re.search(r" @ |matmul|T\.dot", linecache.getline(code.co_filename, number or 0)):
                products += seconds
            else:
                by_function[code.co_qualname] += seconds
    rest = ", ".join(f"`{name}` {t * 1000:.1f}" for name, t in by_function.most_common(6))
    total = by_function.total() + products
    print(f"| {work} | {total * 1000:.1f} | {products * 1000:.1f} | {rest} |", flush=True)


def main(arguments=None):
    names = [*ROWS, *CORNERS, "scaling"]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=0, help="varies the data and the starts")
    parser.add_argument("--only", nargs="+", choices=names, default=names, help="rows to run")
    parser.add_argument("--cpu", action="store_true", help="CPU time on one thread")
    parser.add_argument("--profile", action="store_true", help="where our time goes")
    options = parser.parse_args(arguments)
    if options.cpu:
        global CLOCK
        CLOCK = time.process_time
        threadpool_limits(1)

    rows, corners = (
        [row for name, row in table.items() if name in options.only] for table in (ROWS, CORNERS)
    )
    if options.profile:
        print("| Work | Ours, traced (ms) | Matrix products (ms) | Most of the rest (ms) |")
        print("|---|---|---|---|")
        for work, _, cases in rows + corners:
            print_profile(work, cases(np.random.default_rng(options.seed)))
        return

    print("| Work | Ours (ms) | scikit-learn (ms) | Ratio | Floor | Met | Our J | Their J |")
    print("|---|---|---|---|---|---|---|---|")
    ratios = [
        print_row(work, target, cases(np.random.default_rng(options.seed)))
        for work, target, cases in rows
    ]
    if len(ratios) == len(ROWS):
        mean = geometric_mean(ratios)
        print(f"| **Geometric mean** | | | **{mean:.1f}×** | 4× | {met(mean, 4)} | | |")
    for work, target, cases in corners:
        print_row(work, target, cases(np.random.default_rng(options.seed)))
    print("\nJ is the mean over a row's cases. For PCA it is the total variance.")
    print("For photos, our J includes rounding the palette to whole numbers (about 0.25).")
    if "scaling" in options.only:
        print_scaling(np.random.default_rng(options.seed))


if __name__ == "__main__":
    main()
