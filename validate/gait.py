"""Plots the hip, knee and ankle of the built-in walk and run over those of captured ones."""

import argparse
import csv
import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
import yaml
from matplotlib.figure import Figure

from . import bvh
from .plots import FAINT, INK, MEASURED, OURS
from .runner import ROOT
from .tracks import Floats

JOINTS = ("Hip", "Knee", "Ankle")
PHASES = np.linspace(0, 1, 51)
PEOPLE = 12
FPS = 60
LEG_SHARE = 0.474  # Of a built-in man's height, from hip to ankle.
LEAST_CORRELATION, MOST_RANGE_ERROR = 0.9, 0.2
CREDIT = (
    "Captured: ACCAD, The Ohio State University, CC BY 3.0; and mocap.cs.cmu.edu, created with "
    "funding from NSF EIA-0196217."
)
Leg = list[Floats]  # The hip, knee, ankle and ball in each frame, in metres and with z up.


@dataclass(frozen=True)
class Capture:
    title: str
    file: str
    unit: float  # Metres.
    is_judged: bool = True


CAPTURES = (
    Capture("Walk, ACCAD", "accad_walk.bvh", 0.01),
    # Its knees lock dead straight before each push-off, which widens its hips' range by half. No
    # one gait can be within a fifth of both walks.
    Capture("Walk, CMU", "cmu_12_01_walk.bvh", 0.0564, is_judged=False),
    Capture("Run, ACCAD", "accad_run.bvh", 0.01),
)


@dataclass(frozen=True)
class Comparison:
    title: str
    captured: Floats  # By stride, joint and phase, in degrees.
    ours: Floats

    def correlation(self, joint: int) -> float:
        return float(np.corrcoef(self.ours.mean(0)[joint], self.captured.mean(0)[joint])[0, 1])

    def ranges(self, joint: int) -> tuple[float, float]:
        ours, captured = (np.ptp(c[:, joint], axis=1).mean() for c in (self.ours, self.captured))
        return float(ours), float(captured)

    def holds(self, joint: int) -> bool:
        ours, captured = self.ranges(joint)
        alike = self.correlation(joint) >= LEAST_CORRELATION
        return alike and abs(ours / captured - 1) <= MOST_RANGE_ERROR


def strides_of(leg: Leg) -> list[Floats]:
    """Each runs from one moment at which the ankle is furthest ahead of the hip to the next."""
    way = (leg[0][-1] - leg[0][0]) * [1, 1, 0]
    way /= np.linalg.norm(way)
    bones = [lower - upper for upper, lower in pairwise(leg)]
    thigh, shin, foot = (np.degrees(np.unwrap(np.arctan2(b @ way, -b[:, 2]))) for b in bones)
    # Rigs put the ball at different heights, so the ankle's angle is from its own mean.
    angles = (thigh, thigh - shin, foot - shin - np.mean(foot - shin))
    ahead = (leg[2] - leg[0]) @ way
    crossings = np.flatnonzero((ahead[:-1] < 0) & (ahead[1:] >= 0)).tolist()
    starts = []
    for first, last in pairwise([*crossings, len(ahead)]):
        peak = first + int(np.argmax(ahead[first:last]))
        if peak + 1 < len(ahead):
            before, top, after = ahead[peak - 1 : peak + 2]
            starts.append(peak + (before - after) / (2 * (before - 2 * top + after)))
    frames = np.arange(len(ahead))
    return [
        np.array([np.interp(start + PHASES * (end - start), frames, angle) for angle in angles])
        for start, end in pairwise(starts)
    ]


def captured_legs(path: Path, unit: float) -> tuple[list[Leg], float]:
    """Both legs, and the speed. The first frame may be a T pose."""
    places, frame_time = bvh.read(path)
    legs = [
        [
            unit * places[side + joint][1:, [2, 0, 1]]
            for joint in ("UpLeg", "Leg", "Foot", "ToeBase")
        ]
        for side in ("Left", "Right")
    ]
    hips = (legs[0][0] + legs[1][0]) / 2
    return legs, float(np.linalg.norm(hips[-1] - hips[0])) / ((len(hips) - 1) * frame_time)


def built_in_legs(program: Path, speed: float, leg: float) -> list[Leg]:
    """Of young men with the performer's legs and speed, once they are under way."""
    look = {"sex": "male", "age": "20..35", "build": "average", "height": round(leg / LEG_SHARE, 2)}
    look |= {"bag": "none", "left_hand": "none", "right_hand": "none", "bottom": "trousers"}
    crowd = {"speed": round(speed, 2), "styles": "walk", "look": look}
    crowd |= {end: [[x, 10 * i] for i in range(PEOPLE)] for end, x in (("at", 0), ("to", 90))}
    place = {"walkable": [-5, -5, 100, 10 * PEOPLE]}
    scene = {"version": 1, "duration": 9, "place": place, "crowds": [crowd]}
    points: defaultdict[tuple[str, str], list[list[float]]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        scene_file, poses = Path(folder, "scene.yaml"), Path(folder, "poses.csv")
        scene_file.write_text(yaml.safe_dump(scene))
        command = [str(program), "run", str(scene_file), "--poses", str(poses), "--fps", str(FPS)]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        for row in csv.DictReader(poses.read_text().splitlines()):
            if float(row["time"]) >= 4:
                points[row["id"], row["joint"]].append([float(row[axis]) for axis in "xyz"])
    return [
        [np.array(points[str(i + 1), f"{side}_{j}"]) for j in ("hip", "knee", "ankle", "ball")]
        for i in range(PEOPLE)
        for side in ("left", "right")
    ]


def compare(program: Path, data: Path, capture: Capture) -> Comparison:
    legs, speed = captured_legs(data / "data/mocap" / capture.file, capture.unit)
    length = sum(float(np.linalg.norm(a[0] - b[0])) for a, b in pairwise(legs[0][:3]))
    captured, ours = (
        np.array([stride for leg in each for stride in strides_of(leg)])
        for each in (legs, built_in_legs(program, speed, length))
    )
    return Comparison(f"{capture.title}, {speed:.1f} m/s", captured, ours)


def plot(path: Path, comparisons: list[Comparison]) -> None:
    figure = Figure(figsize=(10, 7.6), dpi=110)
    grid = figure.add_gridspec(
        len(comparisons), 3, left=0.075, right=0.98, top=0.86, bottom=0.1, hspace=0.4, wspace=0.16
    )
    for row, comparison in enumerate(comparisons):
        for joint, name in enumerate(JOINTS):
            axes = figure.add_subplot(grid[row, joint])
            for strides, colour, label in (
                (comparison.captured[:, joint], MEASURED, "Captured"),
                (comparison.ours[:, joint], OURS, "throng"),
            ):
                low, high = strides.min(axis=0), strides.max(axis=0)
                axes.fill_between(100 * PHASES, low, high, color=colour, alpha=0.15, lw=0)
                axes.plot(100 * PHASES, strides.mean(axis=0), color=colour, lw=2, label=label)
            ours, captured = comparison.ranges(joint)
            title = f"{name}: r = {comparison.correlation(joint):.2f}, range {ours / captured:.0%}"
            axes.set_title(title, size=10, color=INK, loc="left")
            axes.set_xlim(0, 100)
            axes.set_ylabel("" if joint else comparison.title, color=INK, weight="bold", size=9.5)
            axes.tick_params(length=0, labelcolor=FAINT, labelsize=8.5)
            axes.grid(axis="y", color=INK, alpha=0.1, linewidth=0.7)
            for side in ("top", "right", "left"):
                axes.spines[side].set_visible(False)
    figure.legend(*axes.get_legend_handles_labels(), loc=(0.74, 0.94), ncols=2, frameon=False)
    figure.text(
        0.03, 0.955, "The built-in gait against captures", size=14, weight="bold", color=INK
    )
    about = "Degrees of flexion, against per cent of a stride. Lines are means; bands hold all."
    figure.text(0.03, 0.92, about, color=FAINT)
    figure.text(0.03, 0.025, CREDIT, size=7.5, color=FAINT)
    figure.savefig(path, metadata={"Software": None})


def main() -> int:
    data = Path(os.environ.get("THRONG_TEST_DATA") or ROOT.parent / "shared")
    parser = argparse.ArgumentParser(prog="validate.gait", description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder")
    parser.add_argument("--data", type=Path, default=data, help="the folder that has data/mocap")
    parser.add_argument("--docs", action="store_true", help="rewrite the plot in docs/images")
    arguments = parser.parse_args()
    if not (arguments.data / "data/mocap").is_dir():
        parser.error(f"{arguments.data} has no data/mocap; see THRONG_TEST_DATA")
    program = arguments.build.resolve() / "throng"
    comparisons = [compare(program, arguments.data, capture) for capture in CAPTURES]
    print(f"{'':22} {'Joint':6} {'r':>5}  Range in degrees: ours, captured, ratio")
    for comparison in comparisons:
        for joint, name in enumerate(JOINTS):
            ours, captured = comparison.ranges(joint)
            verdict = "" if name == "Ankle" else "holds" if comparison.holds(joint) else "misses"
            print(
                f"{comparison.title:22} {name:6} {comparison.correlation(joint):5.2f}",
                f"{ours:6.1f} {captured:6.1f} {ours / captured:5.2f}  {verdict}",
            )
    folder = ROOT / "docs/images" if arguments.docs else arguments.build / "validation"
    folder.mkdir(exist_ok=True)
    plot(folder / "gait_curves.png", comparisons)
    print(f"The plot is {folder / 'gait_curves.png'}.")
    judged = [c for c, capture in zip(comparisons, CAPTURES, strict=True) if capture.is_judged]
    return 0 if all(c.holds(joint) for c in judged for joint in (0, 1)) else 1


if __name__ == "__main__":
    sys.exit(main())
