"""Draws throng's curves over the measured points."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .experiments import Experiments, weidmann
from .sweeps import DOOR_FLOWS, DOOR_WIDTHS, REPEATS
from .tracks import Floats, Samples

OURS, MEASURED, BAND, INK, FAINT = "#d9480f", "#1c6ea4", "#e3edf5", "#22272e", "#6b7480"
CREDIT = "Measured: Forschungszentrum Jülich, Pedestrian Dynamics Data Archive, CC BY 4.0."
DRAWING = Lock()  # Checks run on threads, and Matplotlib is not safe on several.


@contextmanager
def chart(path: Path, title: str, x: str, y: str, note: str) -> Iterator[Axes]:
    figure = Figure(figsize=(8, 4.8), dpi=150)
    axes = figure.add_axes((0.075, 0.165, 0.895, 0.68))
    figure.text(0.03, 0.935, title, size=14, weight="bold", color=INK)
    figure.text(0.03, 0.875, y, color=FAINT)
    figure.text(0.03, 0.025, note, size=7.5, color=FAINT)
    axes.set_xlabel(x, color=FAINT, labelpad=6)
    axes.tick_params(length=0, pad=6, labelcolor=FAINT)
    axes.grid(axis="y", color=INK, alpha=0.1, linewidth=0.7)
    axes.set_axisbelow(True)
    for side in ("top", "right", "left"):
        axes.spines[side].set_visible(False)
    axes.spines["bottom"].set_color(FAINT)
    yield axes
    axes.set_xlim(left=0)
    axes.set_ylim(bottom=0)
    axes.legend(framealpha=1, edgecolor="none", labelcolor=INK, fontsize=9.5, borderaxespad=0)
    figure.savefig(path, metadata={"Software": None})


def draw_ours(axes: Axes, x: Floats, y: Floats, label: str = "throng") -> None:
    axes.plot(
        x, y, "o-", color=OURS, lw=2.2, ms=7, mec="white", label=label, zorder=5, clip_on=False
    )


def draw_means(axes: Axes, x: Floats, y: Floats, label: str) -> None:
    axes.plot(x, y, "D", color=MEASURED, ms=8, mec="white", mew=1.2, label=label, zorder=6)


def draw_cloud(axes: Axes, runs: list[Samples], label: str) -> None:
    cloud = Samples.join(runs)
    axes.scatter(cloud.density, cloud.speed, 11, MEASURED, alpha=0.3, lw=0, label=label, zorder=3)


def corridor(path: Path, ours: Samples, real: Experiments | None) -> None:
    title, note = "Speed against density in a corridor", CREDIT if real else ""
    with DRAWING, chart(path, title, "People a square metre", "Metres a second", note) as axes:
        draw_ours(axes, ours.density, ours.speed, "throng, RiMEA test 4")
        if real:
            density, speed = np.transpose([run.means() for run in real.corridors])
            draw_means(axes, density, speed, "Real people: mean of a run")
            draw_cloud(axes, real.corridors, "Real people: each second")
        grid = np.linspace(0.05, 5.4, 200)
        axes.plot(grid, weidmann(grid), "--", color=INK, lw=1.2, label="Weidmann (1993)")


def single_file(path: Path, ours: Samples, real: Experiments | None) -> None:
    title = "Speed against density in single file"
    note = f"{CREDIT} Percentiles: RiMEA e.V." if real else ""
    with DRAWING, chart(path, title, "People a metre", "Metres a second", note) as axes:
        draw_ours(axes, ours.density, ours.speed, "throng, RiMEA test 16")
        if real:
            band = real.band
            draw_cloud(axes, real.ovals, "Real people: each one, each second")
            axes.plot(band.density, band.median, "--", color=INK, lw=1.2, label="RiMEA: median")
            label = "RiMEA: 10th to 90th percentile"
            axes.fill_between(band.density, band.low, band.high, color=BAND, lw=0, label=label)
        axes.set_xlim(right=2.25)


def doors(path: Path, flows: Floats, real: Experiments | None) -> None:
    title, note = "Flow against door width", CREDIT if real else ""
    with DRAWING, chart(path, title, "Width in metres", "People a second", note) as axes:
        draw_ours(
            axes, np.array(DOOR_WIDTHS), flows.mean(axis=1), f"throng, mean of {REPEATS} seeds"
        )
        if real:
            widths, measured = np.transpose(list(real.door_flows.items()))
            draw_means(axes, widths, measured, "Real people: one run each")
        ends = np.array([0.6, 2.5])
        label = "1.9 a metre (Seyfried and others, 2009)"
        axes.plot(ends, 1.9 * ends, "--", color=INK, lw=1.2, label=label)
        ends, (low, high) = np.array(DOOR_WIDTHS), DOOR_FLOWS
        label = f"The criterion: {low} to {high} a metre"
        axes.fill_between(ends, low * ends, high * ends, color=BAND, lw=0, label=label)
