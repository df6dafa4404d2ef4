"""Measures sliding, sinking and jolts in the poses of a run on level ground."""

import argparse
import itertools
import json
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parent.parent
SOLES = ("left_heel", "left_toe", "right_heel", "right_toe")
TOUCHING_MM = (5, 10, 20)
MOST_SLIP = 0.02  # Metres.
POSES_AT_ONCE = 20_000

Numbers = NDArray[np.float64]


@dataclass
class Poses:
    """A row for each person in each frame, ordered by person and then by frame."""

    joints: list[str]
    ids: Numbers
    times: Numbers
    follows: NDArray[np.bool_]  # Whether the row before is the same person's previous frame.
    points: Numbers  # By row, joint and axis.

    def where(self, row: int, joint: str) -> str:
        return f"{joint} of {self.ids[row]:.0f} at {self.times[row]:.2f} s"


def read_poses(file: Iterable[str]) -> Poses:
    lines = iter(file)
    if next(lines, "").strip() != "id,frame,time,joint,x,y,z":
        sys.exit("expected poses, with the columns id,frame,time,joint,x,y,z")
    first = list(itertools.islice(lines, 1000))
    joints = list(dict.fromkeys(line.split(",")[3] for line in first))
    if not set(SOLES) <= set(joints):
        sys.exit(f"expected somebody with the joints {', '.join(SOLES)}")
    lines = itertools.chain(first, lines)
    stamps, points = [], []
    while chunk := list(itertools.islice(lines, POSES_AT_ONCE * len(joints))):
        table = np.loadtxt(chunk, delimiter=",", usecols=(0, 1, 2, 4, 5, 6))
        table = table.reshape(-1, len(joints), 6)
        stamps.append(table[:, 0, :3].copy())
        points.append(table[:, :, 3:].copy())
    stamp = np.concatenate(stamps)
    order = np.lexsort((stamp[:, 1], stamp[:, 0]))
    ids, frames, times = stamp[order].T
    follows = (np.diff(ids, prepend=-1) == 0) & (np.diff(frames, prepend=-1) == 1)
    return Poses(joints, ids, times, follows, np.concatenate(points)[order])


def slips(poses: Poses, sole: str, ceiling: float) -> tuple[Numbers, NDArray[np.intp]]:
    """For each contact of two frames or more: how far it strays from its start, and that row."""
    point = poses.points[:, poses.joints.index(sole)]
    touches = point[:, 2] <= ceiling
    begins = touches & ~(np.roll(touches, 1) & poses.follows)
    rows, starts = np.flatnonzero(touches), np.flatnonzero(begins)
    contact = np.cumsum(begins)[rows] - 1
    strayed = np.zeros(len(starts))
    np.maximum.at(strayed, contact, np.hypot(*(point[rows, :2] - point[starts[contact], :2]).T))
    lasts = np.bincount(contact, minlength=len(starts)) > 1
    return strayed[lasts], starts[lasts]


def jolts(poses: Poses, joint: str) -> Numbers:
    """How far the joint is from where its last two frames would have put it."""
    bend = np.diff(poses.points[:, poses.joints.index(joint)], n=2, axis=0)
    size: Numbers = np.zeros(len(poses.ids))
    size[2:] = np.linalg.norm(bend, axis=1) * (poses.follows[2:] & poses.follows[1:-1])
    return size


def measure(poses: Poses, ground: float, listed: int) -> tuple[dict[str, float], list[str]]:
    """The figures, and lines that say them and where the worst cases are."""
    figures: dict[str, float] = {}
    lines = [f"{len(np.unique(poses.ids))} people, {len(poses.ids):,} poses"]

    def add_worst(cases: list[tuple[float, int, str]]) -> None:
        for size, row, joint in sorted(cases, reverse=True)[:listed]:
            lines.append(f"  {1000 * size:7.1f} mm: {poses.where(row, joint)}")

    def worst_of(
        sizes: Numbers, rows: NDArray[np.intp], joint: str
    ) -> list[tuple[float, int, str]]:
        return [(float(sizes[i]), int(rows[i]), joint) for i in np.argsort(-sizes)[:listed]]

    for height in TOUCHING_MM:
        found = {sole: slips(poses, sole, ground + height / 1000) for sole in SOLES}
        every = np.concatenate([strayed for strayed, _ in found.values()])
        if not len(every):
            sys.exit(f"no sole comes within {height} mm of z = {ground:g}; see --ground")
        share = figures[f"slipping_{height}mm"] = float(np.mean(every > MOST_SLIP))
        lines.append(
            f"Touching within {height} mm: {100 * share:.2f}% of {len(every):,} contacts slip over "
            f"{1000 * MOST_SLIP:.0f} mm; 95% slip under {1000 * np.percentile(every, 95):.1f} mm"
        )
        add_worst([case for sole in SOLES for case in worst_of(*found[sole], sole)])

    rows = np.arange(len(poses.ids))
    sinks = {sole: ground - poses.points[:, poses.joints.index(sole), 2] for sole in SOLES}
    for name, sizes in (
        ("deepest_sink", sinks),
        ("largest_jolt", {joint: jolts(poses, joint) for joint in poses.joints}),
    ):
        figures[name] = max(0.0, *(float(size.max()) for size in sizes.values()))
        lines.append(f"{name.replace('_', ' ').capitalize()}: {1000 * figures[name]:.1f} mm")
        add_worst([case for joint, size in sizes.items() for case in worst_of(size, rows, joint)])
    return figures, lines


def pose_scene(build: Path, scene: Path, options: list[str]) -> Poses:
    command = [str(build / "throng"), "run", str(scene), "--poses", "-", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as run:
        poses = read_poses(run.stdout or ())
    if run.returncode != 0:
        sys.exit(f"{' '.join(command)} failed")
    return poses


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="Other options go to throng run.", allow_abbrev=False
    )
    parser.add_argument("--scene", type=Path, default=ROOT / "examples/city.yaml")
    parser.add_argument("--poses", type=Path, help="read this file instead of running a scene")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder")
    parser.add_argument("--ground", type=float, default=0, help="its height")
    parser.add_argument("--worst", type=int, default=1, help="how many cases of each to list")
    parser.add_argument("--json", action="store_true", help="print only the figures")
    arguments, options = parser.parse_known_args()
    needed: Path = arguments.poses or arguments.build / "throng"
    if not needed.exists():
        parser.error(f"{needed} does not exist")
    if arguments.poses:
        with needed.open(encoding="utf-8") as file:
            poses = read_poses(file)
    else:
        poses = pose_scene(arguments.build.resolve(), arguments.scene, options)
    figures, lines = measure(poses, arguments.ground, max(arguments.worst, 0))
    print(json.dumps(figures) if arguments.json else "\n".join(lines))


if __name__ == "__main__":
    main()
