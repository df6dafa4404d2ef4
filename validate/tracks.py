"""Trajectories, simulated or measured, and the figures that are taken from them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Box = Sequence[float]  # x0, y0, x1, y1
Line = Sequence[float]  # The same four numbers, as the ends of a segment.


def mean(values: Floats) -> float:
    """NaN for no values, which then fails whatever criterion it is held to."""
    return float(values.mean()) if len(values) else math.nan


def steady_part(crossings: Floats) -> Floats:
    """From the tenth to the ninetieth percentile of sorted crossing times."""
    count = len(crossings)
    return crossings[math.ceil(0.1 * count) - 1 : math.ceil(0.9 * count)]


def flow(crossings: Floats) -> float:
    """People a second."""
    times = steady_part(crossings)
    return (len(times) - 1) / float(times[-1] - times[0]) if len(times) > 1 else math.nan


@dataclass(frozen=True)
class Samples:
    """Pairs of a density and the mean speed at that density."""

    density: Floats
    speed: Floats

    @staticmethod
    def join(parts: Sequence["Samples"]) -> "Samples":
        return Samples(
            np.concatenate([part.density for part in parts]),
            np.concatenate([part.speed for part in parts]),
        )

    def means(self) -> tuple[float, float]:
        """The density, and the speed with each head counted once."""
        heads = self.density.sum()
        speed = np.nansum(self.speed * self.density) / heads if heads else math.nan
        return mean(self.density), float(speed)


class Tracks:
    """Rows of id, time, x, y, z and radius, evenly spaced in time and sorted by id, then time."""

    def __init__(self, rows: Floats) -> None:
        rows = rows[np.lexsort((rows[:, 1], rows[:, 0]))]
        self.id = rows[:, 0].astype(np.int64)
        self.time, self.x, self.y, self.z, self.radius = rows[:, 1:].T
        self.follows: Mask = self.id[1:] == self.id[:-1]  # Row i + 1 is the same person as row i.
        self.first: Mask = np.append(True, ~self.follows)
        self.last: Mask = np.append(~self.follows, True)
        self.interval = float(np.median(np.diff(self.time)[self.follows]))
        self.speed = self._speeds()

    def _speeds(self) -> Floats:
        """Over about a second, which hides the sway of a step. NaN near the ends of a track."""
        span = max(1, round(0.5 / self.interval))
        before, after = slice(None, -2 * span), slice(2 * span, None)
        moved = np.hypot(self.x[after] - self.x[before], self.y[after] - self.y[before])
        whole = self.id[after] == self.id[before]
        speeds = np.full(len(self.id), math.nan)
        speeds[span:-span] = np.where(whole, moved / (2 * span * self.interval), math.nan)
        return speeds

    def inside(self, box: Box) -> Mask:
        x0, y0, x1, y1 = box
        within: Mask = (x0 <= self.x) & (self.x <= x1) & (y0 <= self.y) & (self.y <= y1)
        return within

    def distance_to(self, box: Box) -> Floats:
        x0, y0, x1, y1 = box
        distance: Floats = np.hypot(self.x - self.x.clip(x0, x1), self.y - self.y.clip(y0, y1))
        return distance

    def crossings(self, line: Line) -> Floats:
        """When each person first crosses the line, in order of time."""
        x0, y0, x1, y1 = line
        dx, dy = x1 - x0, y1 - y0
        side = (self.x - x0) * dy - (self.y - y0) * dx
        along = ((self.x - x0) * dx + (self.y - y0) * dy) / (dx * dx + dy * dy)
        rows = np.flatnonzero(self.follows & ((side[:-1] > 0) != (side[1:] > 0)))
        part = side[rows] / (side[rows] - side[rows + 1])
        where = along[rows] + part * (along[rows + 1] - along[rows])
        hits = (where >= 0) & (where <= 1)
        times = (self.time[rows] + part * self.interval)[hits]
        firsts = np.unique(self.id[rows][hits], return_index=True)[1]
        ordered: Floats = np.sort(times[firsts])
        return ordered

    def samples(self, box: Box, size: float, start: float, end: float) -> Samples:
        """For each second, the heads in the box over `size`, and their speed; NaN if none."""
        seconds = max(1, math.floor(end - start))
        second = np.floor(self.time - start + 1e-6).astype(np.int64)
        rows = self.inside(box) & (second >= 0) & (second < seconds) & ~np.isnan(self.speed)
        heads = np.bincount(second[rows], minlength=seconds)
        total = np.bincount(second[rows], self.speed[rows], minlength=seconds)
        speed = np.where(heads > 0, total / np.maximum(heads, 1), math.nan)
        return Samples(heads * self.interval / size, speed)

    def stream(self, line: Line, box: Box) -> tuple[float, Samples]:
        """The flow over a line, and the samples in a box while that flow is steady."""
        crossings = self.crossings(line)
        start, end = steady_part(crossings)[[0, -1]] if len(crossings) else (0, 0)
        size = (box[2] - box[0]) * (box[3] - box[1])
        return flow(crossings), self.samples(box, size, start, end)
