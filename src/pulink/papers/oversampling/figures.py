"""A picture of the oversampler at work on generated points."""

from collections.abc import Iterable
from itertools import cycle

import numpy as np

from pulink.files import StrPath
from pulink.imbalance.clusters import NOISE
from pulink.imbalance.oversampler import NaturalNeighborOversampler
from pulink.reporting.figures import COLOURS, MARKERS, figure


def draw_clusters(paths: Iterable[StrPath], seed: int) -> None:
    """Three clumps and a few strays among a larger class: the clusters, then the new points."""
    random = np.random.default_rng(seed)
    clumps = [((-2, 1.5), (0.3, 0.3), 30), ((2, 1), (0.5, 0.5), 35), ((-0.5, -2), (0.8, 0.25), 25)]
    rare = np.vstack(
        [random.normal(centre, spread, (size, 2)) for centre, spread, size in clumps]
        + [random.uniform(-4, 4, (8, 2))]
    )
    points = np.vstack([rare, random.uniform(-4, 4, (400, 2))])
    sampler = NaturalNeighborOversampler(random_state=seed)
    new = sampler.fit_resample(points, np.arange(len(points)) < len(rare))[0][len(points) :]
    labels, core, eigenvalue = sampler.clusters_[True]

    with figure(paths, columns=2, height=3.9) as (canvas, [[before, after]]):
        for axes in before, after:
            common = axes.scatter(*points[len(rare) :].T, s=4, color="#cccccc", lw=0)
            noise = axes.scatter(*rare[labels == NOISE].T, s=22, color="black", marker="x", lw=1)
            axes.set(xticks=[], yticks=[], aspect="equal")
        looks = zip(range(labels.max() + 1), cycle(COLOURS[1:]), cycle(MARKERS))
        for cluster, colour, marker in looks:
            for members, fill in (core, colour), (~core, "white"):
                shown = rare[members & (labels == cluster)]
                before.scatter(*shown.T, s=16, marker=marker, fc=fill, ec=colour, lw=0.8)
        added = after.scatter(*new.T, s=12, color=COLOURS[2], marker="+", lw=0.6)
        cores = after.scatter(*rare[core].T, s=10, color="black", lw=0.6)
        outer = after.scatter(
            *rare[~core & (labels != NOISE)].T, s=10, fc="white", ec="black", lw=0.6
        )
        before.set_title(f"Generated points: {labels.max() + 1} clusters, eigenvalue {eigenvalue}")
        after.set_title(f"{len(new)} new points")
        canvas.legend(
            [common, cores, outer, noise, added],
            ["larger class", "core (filled)", "non-core (open)", "noise", "new"],
            loc="outside lower center",
            ncols=5,
        )
