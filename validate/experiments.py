"""Real people: the runs of Forschungszentrum Jülich, and RiMEA's band for single file."""

import csv
import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from .tracks import Floats, Samples, Tracks

CORRIDORS = (
    "corridor_UNI_CORR_500_01",
    "corridor_uo-050-180-180",
    "corridor_uo-100-180-180",
    "corridor_uo-180-180-070",
)
# Each with the width in metres of the opening that limits its flow.
DOORS = {"bottleneck_040_c_56_h-": 0.5, "corridor_uo-180-180-070": 0.7, "bottleneck_ao_300": 3.0}
OVALS = ("singlefile_croma_female_04_1", "singlefile_croma_female_16_1")
OVAL_FPS = 25
OVAL_LENGTH = 14.97
OVAL_CENTRE = (-2.98, 2.99)
BAND = "data/plans/rimea_16_percentiles.csv"
INDEX = "data/trajectories/measured.csv"


@dataclass(frozen=True)
class Band:
    """Percentiles of speed in single file, by people a metre."""

    density: Floats
    low: Floats  # The 10th.
    median: Floats
    high: Floats  # The 90th.

    def at(self, density: float) -> tuple[float, float]:
        low, high = (float(np.interp(density, self.density, v)) for v in (self.low, self.high))
        return low, high


@dataclass(frozen=True)
class Experiments:
    corridors: list[Samples]
    door_flows: dict[float, float]  # People a second, by width.
    ovals: list[Samples]
    band: Band


def weidmann(density: Floats) -> Floats:
    """The speed at each density by Weidmann (1993), who pooled 25 studies."""
    speed: Floats = 1.34 * (1 - np.exp(-1.913 * (1 / density - 1 / 5.4)))
    return speed.clip(min=0)


def is_present(data: Path) -> bool:
    return (data / BAND).exists() and (data / INDEX).exists()


def read_band(data: Path) -> Band:
    lines = (data / BAND).read_text().replace(",", ".").splitlines()
    return Band(*np.loadtxt(lines, delimiter=";", skiprows=5, unpack=True))


def read_run(data: Path, name: str, fps: float, unit: str) -> Tracks:
    path = data / "data/trajectories" / f"{name}.txt"
    ids, frames, x, y = np.loadtxt(path, usecols=range(4), unpack=True)
    scale, unknown = {"m": 1, "cm": 0.01}[unit], np.full(len(ids), math.nan)
    return Tracks(np.column_stack([ids, frames / fps, x * scale, y * scale, unknown, unknown]))


def measure_stream(data: Path, row: dict[str, str]) -> tuple[float, Samples]:
    line = [float(row[f"line_{key}"]) for key in ("x0", "y0", "x1", "y1")]
    box = [float(row[f"area_{key}"]) for key in ("xmin", "ymin", "xmax", "ymax")]
    return read_run(data, row["run"], float(row["fps"]), row["unit"]).stream(line, box)


def measure_oval(tracks: Tracks) -> Samples:
    """Each person once a second, owning half of the way to the one ahead and the one behind."""
    bearing = np.arctan2(tracks.y - OVAL_CENTRE[1], tracks.x - OVAL_CENTRE[0])
    parts = []
    for time in np.unique(tracks.time[~np.isnan(tracks.speed)])[::OVAL_FPS]:
        rows = np.flatnonzero(tracks.time == time)
        rows = rows[np.argsort(bearing[rows])]
        x, y = tracks.x[rows], tracks.y[rows]
        gaps = np.hypot(x - np.roll(x, 1), y - np.roll(y, 1))
        gaps *= OVAL_LENGTH / gaps.sum()  # Straight lines cut the bends.
        parts.append(Samples(2 / (gaps + np.roll(gaps, -1)), tracks.speed[rows]))
    return Samples.join(parts)


def measure(data: Path) -> Experiments:
    with (data / INDEX).open() as file:
        rows = [row for row in csv.DictReader(file) if row["run"] in (*CORRIDORS, *DOORS)]
    streams = {row["run"]: measure_stream(data, row) for row in rows}
    return Experiments(
        corridors=[streams[name][1] for name in CORRIDORS],
        door_flows={width: streams[name][0] for name, width in DOORS.items()},
        ovals=[measure_oval(read_run(data, name, OVAL_FPS, "m")) for name in OVALS],
        band=read_band(data),
    )
