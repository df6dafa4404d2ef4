"""The Mexican wave of examples/wave.yaml, measured from its trajectories."""

import itertools
import json
import math
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from .findings import Finding, near, within
from .runner import ROOT, RunError, Settings, Throng
from .tracks import Floats

SETTLING = 8  # Seconds that a wave is given to spread over all the rows.
STEADY = 60  # The second up to which its speed and width are taken.


@dataclass(frozen=True)
class Wave:
    seats: Floats  # x, y and z, by id.
    frames: dict[float, list[int]]  # Who is waving, in each frame that has anybody.

    @property
    def ends(self) -> float:
        return max(self.frames, default=0)

    @property
    def joiners(self) -> int:
        return len(set().union(*self.frames.values()))


def watch(throng: Throng, settings: Settings, *, sample: float = 0.5, repeat: int = 0) -> Wave:
    """Reads the trajectories from a pipe, as they would fill most of a gigabyte."""
    command = [str(throng.program), "run", str(ROOT / "examples/wave.yaml"), "--threads", "1"]
    command += ["--seed", str(throng.seed + 1000 * repeat), "--sample", str(sample)]
    command += [f"--set={key}={json.dumps(value)}" for key, value in settings.items()]
    seats: dict[int, list[float]] = {}
    frames: dict[float, list[int]] = {}
    with subprocess.Popen([*command, "--trajectories", "-"], stdout=subprocess.PIPE) as process:
        rows = itertools.islice(process.stdout or (), 1, None)
        for fields in (row.split(b",") for row in rows):
            if fields[1] != b"0":
                break
            seats[int(fields[0]) - 1] = [float(field) for field in fields[3:6]]
        for fields in (row.split(b",") for row in rows if row.endswith(b",wave\n")):
            frames.setdefault(float(fields[2]), []).append(int(fields[0]) - 1)
    if process.returncode != 0:
        raise RunError(" ".join(command))
    return Wave(np.array([seats[index] for index in sorted(seats)]), frames)


def middle_rows(seats: Floats) -> tuple[Floats, float]:
    """How far clockwise each seat of the middle fifth is, with NaN for the rest; and a lap."""
    low, high = np.quantile(seats[:, 2], [0.4, 0.6])
    chosen = (seats[:, 2] >= low) & (seats[:, 2] <= high)
    turns = (-np.arctan2(seats[:, 1], seats[:, 0]) / math.tau) % 1
    sectors = np.arange(41) / 40
    radius = np.hypot(seats[:, 0], seats[:, 1])
    radii = [radius[chosen & (abs((turns - at + 0.5) % 1 - 0.5) < 1 / 80)].mean() for at in sectors]
    corners = np.array(radii) * np.exp(1j * math.tau * sectors)
    lengths = np.concatenate([[0], np.cumsum(abs(np.diff(corners)))])
    return np.where(chosen, np.interp(turns, sectors, lengths), np.nan), float(lengths[-1])


def follow(wave: Wave) -> tuple[Floats, Floats, Floats, float]:
    """Times, the metres that it has gone, its widths, and a lap. A width holds 90% of it."""
    along, lap = middle_rows(wave.seats)
    rows = []
    for time, people in sorted(wave.frames.items()):
        places = along[people][~np.isnan(along[people])]
        if len(places) >= 10:
            points = np.exp(1j * math.tau * places / lap)
            offsets = np.angle(points / points.mean()) * lap / math.tau
            rows.append([time, np.angle(points.mean()), np.ptp(np.quantile(offsets, [0.05, 0.95]))])
    times, angles, widths = np.array(rows).reshape(-1, 3).T
    return times, (np.unwrap(angles) - angles[:1]) * lap / math.tau, widths, lap


def judge_pace(case: str, wave: Wave) -> Iterator[Finding]:
    times, metres, widths, _ = follow(wave)
    steady = (times >= SETTLING) & (times <= STEADY)
    speed = np.polyfit(times[steady], metres[steady], 1)[0] if steady.sum() > 1 else math.nan
    width = float(np.median(widths[steady])) if steady.any() else math.nan
    yield near(f"{case}: speed clockwise, m/s", speed, 12, 0.15)
    yield within(f"{case}: width, m", width, 6, 12, 1)


def judge(throng: Throng) -> Iterator[Finding]:
    wave = watch(throng, {})
    yield from judge_pace("36 start it", wave)
    _, metres, _, lap = follow(wave)
    yield within("Laps", metres.max(initial=0) / lap, 1)
    yield within("It stops, s", wave.ends, STEADY, 105, 1)
    yield within("Share who never join", 1 - wave.joiners / len(wave.seats), 0.03, 0.3)

    few = watch(throng, {"events.0.wave": 5, "duration": 10})
    yield within("5 start it: people who join", few.joiners, 5, 10, 0)
    bored = watch(throng, {"spectators.set.mood": 30, "duration": 10})
    yield within("In a bored stadium it stops, s", bored.ends, high=5, decimals=1)

    cases: dict[str, Settings] = {
        "24 start it, dt 0.15": {"events.0.wave": 24, "dt": 0.15},
        "68,380 seats, dt 0.04": {"place.seats": 68380, "dt": 0.04},
        "35,000 seats, 60% full": {"place.seats": 35000, "crowds.0.count": 21000},
    }
    for repeat, (case, settings) in enumerate(cases.items(), 1):
        other = watch(throng, {**settings, "duration": 40}, sample=1, repeat=repeat)
        yield from judge_pace(case, other)
