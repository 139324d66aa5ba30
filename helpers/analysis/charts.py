"""The pictures of an analysis, as scenes. The lesson has all steps, and the report one."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from helpers.algorithms import Floats, choose_k
from helpers.analysis import findings
from helpers.analysis.pipeline import Analysis
from helpers.analysis.segments import STABLE
from helpers.analysis.valleys import BINS, barriers, between
from helpers.figures import clusters, components, marks, style
from helpers.figures.panels import Axis, Key, Panel, cluster_keys, plane, round_up
from helpers.figures.plot import Plot
from helpers.figures.scene import Scene

MOST_BARS, MOST_COMPONENTS, MOST_DOTS = 14, 60, 2_000


def column_shapes(analysis: Analysis) -> Scene:
    """The most skewed columns, as they are and after a log."""
    columns = [analysis.columns[name] for name in analysis.choices.columns]
    columns = sorted(columns, key=lambda column: -abs(column.skew))[:MOST_COMPONENTS]
    across, up = (
        Axis("from the lowest value to the highest", -0.03, 1.03, ()),
        Axis("rows", 0, 1.05, ()),
    )
    panels = [Panel(title, across, up, margin=34) for title in ("As it is", "After a log")]

    def draw(step: int, left: Plot, right: Plot) -> str:
        column = columns[step]
        known, logged = column.known, column.name in analysis.choices.logged
        text = f"{_short(column.name, 60)} runs from {known[0]:,.6g} to {known[-1]:,.6g}. "
        text += f"Its skewness is {findings.skewness(column.skew)}"
        _histogram(left, known, style.GRAY if logged else style.BLUE)
        if column.log_offset is None:
            marks.label(right, (0.5, 0.5), "A log does not suit this column.")
            return f"{text}."
        _histogram(right, np.log(known + column.log_offset), style.BLUE if logged else style.GRAY)
        after = findings.skewness(column.log_skew or 0)
        return f"{text}, and {after} after a log. The blue one is in use."

    return Scene(panels, [_short(column.name, 17) for column in columns], draw)


def scree(analysis: Analysis) -> Scene:
    reduction = analysis.reduction
    S, shares, noise = reduction.model.S, 100 * reduction.shares, 100 * reduction.noise
    numbers = np.arange(1, min(len(S), MOST_COMPONENTS) + 1)
    title = "Scree plot" if len(S) == len(numbers) else f"Scree plot: the first {len(numbers)}"
    k95, key = choose_k(S, 0.95), Key("noise: shuffled columns", style.RED, "--")
    bars = components.scree_panel(S, title, MOST_COMPONENTS, legend=(key,))
    panels = (
        replace(bars, y=replace(bars.y, high=max(bars.y.high, min(104, 1.05 * noise[0])))),
        components.retained_panel(len(S), legend=(Key(f"95%: k = {k95}", style.GREEN, ":"),)),
    )

    def background(left: Plot, right: Plot) -> None:
        marks.level(right, x=k95, color=style.GREEN, linestyle=":", linewidth=2)
        components.retained_curve(right, S)

    def draw(step: int, left: Plot, right: Plot) -> str:
        components.scree(left, S, step + 1, MOST_COMPONENTS)
        ends = np.concatenate([[0.6], numbers, [len(numbers) + 0.4]])
        line = np.pad(noise[: len(numbers)], 1, "edge")
        marks.curve(left, ends, line, style.RED, linestyle="--", zorder=4)
        components.retained_at(right, S, step + 1)
        kept = f"k = {step + 1} retains {shares[: step + 1].sum():.1f}% of the variance."
        return f"{kept} {findings.dimensions(analysis)}"

    steps = _steps("k", range(1, reduction.most + 1), analysis.k)
    return Scene(panels, steps, draw, background, start=analysis.k - 1)


def loadings(analysis: Analysis) -> Scene:
    reduction, rotated = analysis.reduction, analysis.rotated
    k = analysis.k if rotated else min(max(10, analysis.k), reduction.most)
    weights, shares = reduction.loadings(k, rotated), reduction.shares_of(k, rotated)
    names = [_short(analysis.preparation.label(name), 27) for name in analysis.choices.columns]
    bars = min(analysis.n, MOST_BARS)
    title = "Loadings" if bars == analysis.n else f"The {bars} largest of {analysis.n:,} loadings"
    Z = reduction.scores(reduction.X[analysis.segments.rows], k, rotated)
    reach = 1.05 * np.abs(Z).max()
    frame = components.loadings_panel(
        title, [""] * bars, width=560, margin=24 + 8 * max(map(len, names))
    )
    panels = (
        replace(frame, x=replace(frame.x, label="correlation with the component")),
        Panel(
            "Where the rows fall",
            Axis("z on this component", -reach, reach),
            Axis("number of rows", 0, 1.05, ()),
            width=320,
            margin=34,
        ),
    )

    def draw(step: int, left: Plot, right: Plot) -> str:
        u = weights[:, step]
        strongest = np.argsort(-np.abs(u).round(9), kind="stable")[:bars]
        shown = strongest if bars < analysis.n else np.arange(bars)
        components.name_rows(left, [names[j] for j in shown])
        for sign, color in (1, style.ORANGE), (-1, style.BLUE):
            components.loadings(left, np.where(sign * u[shown] > 0, u[shown], 0), color)
        counts, edges = np.histogram(Z[:, step], 31, (-reach, reach))
        width = edges[1] - edges[0]
        marks.bars(right, edges[1:] - width / 2, counts / counts.max(), style.GRAY, width)
        leaders = ", ".join(f"{names[j]} ({findings.signed(u[j])})" for j in strongest[:3])
        name = "Rotated component" if rotated else "Component"
        return f"{name} {step + 1} has {shares[step]:.1%} of the variance. Largest: {leaders}."

    return Scene(panels, [f"component {j + 1}" for j in range(k)], draw)


def how_many(analysis: Analysis) -> Scene:
    segments, test = analysis.segments, analysis.segments.test
    Ks = np.array(segments.Ks)
    across = Axis("K", 1.5, Ks[-1] + 0.5, tuple(segments.Ks))
    yours = Key("your table", style.BLUE, marker="o")
    # The tables with no groups have no categories, so their J would not compare.
    reference = () if analysis.choices.categories else (Key("no groups", style.GRAY, "--"),)
    chance = Key("within chance", style.LIGHT, "none", "s")
    stable = Key(f"stable: {STABLE} or more", style.GREEN, ":")
    top = round_up(1.1 * max(test.valleys.max(), test.bars.max()))
    panels = (
        Panel(
            "Elbow",
            across,
            Axis("J, as % of J at K = 1", 0, 105),
            legend=(yours, *reference),
            width=300,
        ),
        Panel(
            "Clearest valley",
            across,
            Axis("standard errors", -0.04 * top, top),
            legend=(chance,),
            width=300,
        ),
        Panel(
            "Stability",
            across,
            Axis("agreement of resamples", 0, 1.05),
            legend=(stable,),
            width=280,
        ),
    )
    curves = 100 * segments.costs, test.valleys, np.maximum(segments.stabilities, 0)

    def background(*axes: Plot) -> None:
        if reference:
            marks.curve(axes[0], Ks, 100 * test.reference_costs, style.GRAY, linestyle="--")
        marks.bars(axes[1], Ks, test.bars, style.LIGHT, width=1, zorder=0)
        marks.level(axes[2], y=STABLE, color=style.GREEN, linestyle=":", linewidth=2)
        for ax, heights in zip(axes, curves, strict=True):
            marks.curve(ax, Ks, heights, style.BLUE, marker="o")

    def draw(step: int, *axes: Plot) -> str:
        for ax, heights in zip(axes, curves, strict=True):
            marks.ring(ax, (Ks[step], heights[step]))
        return f"{findings.verdict(analysis, step + 2)} {findings.steadiness(analysis, step + 2)}"

    return Scene(
        panels, _steps("K", segments.Ks, analysis.K), draw, background, start=analysis.K - 2
    )


def valleys(analysis: Analysis) -> Scene:
    test, middles = analysis.segments.test, (BINS[:-1] + BINS[1:]) / 2
    across = Axis("from one centroid (0) to the other (1)", BINS[0], BINS[-1], (0, 0.5, 1))
    up = Axis("number of rows", 0, 1.2, ())
    panels = [
        Panel(title, across, up, margin=34) for title in ("The clearest split", "The least clear")
    ]

    def draw(step: int, *axes: Plot) -> str:
        centroids, table = test.centroids[step], test.scores[step]
        first, second, counts = between(test.X, centroids)
        scores, lengths = (
            table[first, second],
            np.linalg.norm(centroids[first] - centroids[second], axis=1),
        )
        splits = np.where(scores == barriers(table)[first, second], scores, -1)
        pairs = np.lexsort([lengths, -splits])[0], np.lexsort([lengths, scores])[0]
        dips = f"The count dips by {scores[pairs[0]]:.1f} standard errors"
        if step:
            dips += f" in the first plot, and {scores[pairs[1]]:.1f} in the second"
        else:
            marks.label(axes[1], (0.5, 0.6), "Two clusters have only one split.")
        for ax, pair in zip(axes, pairs[: step + 1], strict=False):
            heights = counts[pair] / max(1, counts[pair].max())
            for end, cluster in enumerate((first[pair], second[pair])):
                side = middles < 0.45 if end == 0 else middles > 0.55
                marks.bars(ax, middles[side], heights[side], style.cluster_color(cluster), 0.09)
                marks.label(ax, (end, 1.1), f"cluster {cluster}")
            marks.bars(ax, 0.5, heights[len(middles) // 2], style.GRAY, 0.09)
        needed = f"A clear valley needs {test.bars[step]:.1f}."
        return f"{dips}. {needed} {findings.verdict(analysis, step + 2)}"

    return Scene(panels, _steps("K", test.Ks, analysis.K), draw, start=analysis.K - 2)


def cluster_map(analysis: Analysis, most: int | None = None) -> Scene:
    """It has a step for each K up to `most`."""
    reduction, segments = analysis.reduction, analysis.segments
    rows, most = segments.rows[:MOST_DOTS], most or segments.Ks[-1]
    Z = _two_columns(reduction.scores(reduction.X[rows], min(2, reduction.most)))
    drawn = (
        f"{len(Z):,} random rows of {analysis.m:,}"
        if len(Z) < analysis.m
        else f"All {len(Z):,} rows"
    )
    keys = cluster_keys([str(number) for number in range(most)])
    numbers = Axis("cluster", -0.6, most - 0.4, tuple(range(most)))
    panels = (
        plane("The PCA plane", Z, ("z₁", "z₂"), width=580, margin=80, legend=keys),
        Panel("Cluster sizes", numbers, Axis("% of the rows", 0, 104), width=300),
    )

    def draw(step: int, left: Plot, right: Plot) -> str:
        # To keep the slider quick, the other values of K are shown on the sample alone.
        in_use = step + 2 == analysis.K
        labels = segments.labels(step + 2) if in_use else segments.sample_labels(step + 2)
        shown = labels[rows] if in_use else labels[:MOST_DOTS]
        clusters.members(left, Z, shown, size=4.8 if len(Z) < 600 else 3)
        sizes = np.bincount(labels, minlength=step + 2)
        for number, size in enumerate(sizes):
            marks.bars(right, number, 100 * size / len(labels), style.cluster_color(number))
        return (
            f"{drawn}. The plane shows {reduction.shares[:2].sum():.0%} of the variance. "
            f"The smallest cluster has {findings.percent(sizes.min() / len(labels))} of the rows."
        )

    return Scene(panels, _steps("K", range(2, most + 1), analysis.K), draw, start=analysis.K - 2)


def _steps(name: str, counts: Iterable[int], in_use: int) -> list[str]:
    return [f"{name} = {count}" + " (in use)" * (count == in_use) for count in counts]


def _histogram(ax: Plot, values: Floats, color: str) -> None:
    counts = np.histogram((values - values.min()) / (np.ptp(values) or 1), 30, (0, 1))[0]
    marks.bars(ax, (np.arange(30) + 0.5) / 30, counts / counts.max(), color, 0.03)


def _two_columns(Z: Floats) -> Floats:
    """With a single component, z₂ is 0."""
    return np.pad(Z, ((0, 0), (0, 2 - Z.shape[1])))


def _short(name: str, most: int) -> str:
    """Shorten in the middle, since long names often differ only at the end."""
    return name if len(name) <= most else f"{name[: most // 2]}…{name[-(most // 2) :]}"
