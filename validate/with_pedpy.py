"""Has PedPy load throng's trajectories, and measure them again.

    pip install pedpy && python3 -m validate.with_pedpy [--program build/throng]

It fails if PedPy refuses a file or its walkable area, or differs from throng by over 2%.
"""

import argparse
import json
import math
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pedpy  # type: ignore[import-not-found]

ROOT = Path(__file__).resolve().parent.parent
TOLERANCE = 0.02
# Pillars, a slanting door, and the coordinates of a survey.
HALL = """
duration: 200
place:
  walkable: >
    POLYGON ((500000 6000000, 500012 6000000, 500012 6000004, 500015 6000005, 500022 6000005,
              500022 6000006.5, 500015 6000006.5, 500012 6000005.5, 500012 6000010,
              500000 6000010, 500000 6000000))
  obstacles: [[500003, 6000003, 500004, 6000004], [500003, 6000006, 500004, 6000007]]
crowds:
  - count: 200
    start: [500000, 6000000, 500011, 6000010]
    route: [[500021, 6000005, 500022, 6000006.5]]
measure:
  lines: {door: [500013, 6000004, 500013, 6000006.2]}
  areas: {queue: {area: [500009.5, 6000003.5, 500011.5, 6000006], during: door}}
"""


@dataclass(frozen=True)
class Case:
    name: str
    scene: Path
    options: tuple[str, ...] = ()


def run(program: Path, case: Case, tracks: Path) -> dict[str, Any]:
    """Gives the measurements."""
    files = ("--trajectories", str(tracks), "--measurements", "-")
    command = [str(program), "run", str(case.scene), *case.options, *files]
    done = subprocess.run(command, check=True, stdout=subprocess.PIPE)
    ours: dict[str, Any] = json.loads(done.stdout)
    return ours


def compare(
    tracks: pedpy.TrajectoryData, ours: dict[str, Any]
) -> Iterator[tuple[str, float, float]]:
    """Each quantity, with throng's figure and PedPy's."""
    line, area = ours["lines"][0], ours["areas"][0]
    _, crossings = pedpy.compute_n_t(
        traj_data=tracks, measurement_line=pedpy.MeasurementLine([line["from"], line["to"]])
    )
    frames = sorted(crossings.frame)
    early, late = (math.ceil(len(frames) * tenths / 10) - 1 for tenths in (1, 9))
    yield "crossed", line["crossed"], len(frames)
    yield "flow", line["flow"], (late - early) * tracks.frame_rate / (frames[late] - frames[early])

    x0, y0, x1, y1 = area["bounds"]
    box = pedpy.MeasurementArea([(x0, y0), (x1, y0), (x1, y1), (x0, y1)])
    density = pedpy.compute_classic_density(traj_data=tracks, measurement_area=box)
    steady = density[density.frame.between(frames[early], frames[late])]
    yield "density", area["mean_density"], steady.density.mean()

    speeds = pedpy.compute_individual_speed(
        traj_data=tracks,
        frame_step=round(tracks.frame_rate / 2),
        speed_calculation=pedpy.SpeedCalculation.BORDER_SINGLE_SIDED,
    )
    rows = tracks.data.merge(speeds, on=["id", "frame"])
    inside = rows.x.between(x0, x1) & rows.y.between(y0, y1)
    rows = rows[inside & rows.frame.between(frames[early], frames[late])]
    yield "speed", area["mean_speed"], rows.speed.mean()


def require_on_ground(tracks: pedpy.TrajectoryData, database: Path) -> None:
    ground = pedpy.load_walkable_area_from_jupedsim_sqlite(trajectory_file=database)
    if not pedpy.is_trajectory_valid(traj_data=tracks, walkable_area=ground):
        sys.exit(f"{database.name}: PedPy finds people outside the walkable area")


def check(program: Path, case: Case, folder: Path) -> bool:
    database, text = folder / "run.sqlite", folder / "run.txt"
    ours = run(program, case, database)
    run(program, case, text)
    loaded = {
        "sqlite": pedpy.load_trajectory_from_jupedsim_sqlite(trajectory_file=database),
        "txt": pedpy.load_trajectory(trajectory_file=text),
    }
    agrees = True
    for suffix, tracks in loaded.items():
        require_on_ground(tracks, database)
        for quantity, mine, theirs in compare(tracks, ours):
            off = mine / theirs - 1
            agrees &= abs(off) <= TOLERANCE
            print(
                f"| {case.name} | {suffix} | {quantity} | {mine:.4g} | {theirs:.4g} | {off:+.2%} |"
            )
    return agrees


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=ROOT / "build" / "throng")
    program = parser.parse_args().program
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "hall.yaml").write_text(HALL)
        gate = ROOT / "examples" / "measure.yaml"
        turnstiles = (
            "measure={lines: {a: [12, 0, 12, 14]}, areas: {b: {area: [9, 0, 14, 14], during: a}}}"
        )
        cases = (
            Case("gate", gate),
            Case("gate, 20 fps", gate, ("--sample", "0.05")),
            Case("hall", folder / "hall.yaml"),
            Case(
                "station",
                ROOT / "examples" / "station.yaml",
                ("--storey", "concourse", "--set", turnstiles),
            ),
        )
        print("| Scene | File | Figure | throng | PedPy | Difference |\n|---|---|---|---|---|---|")
        results = [check(program, case, folder) for case in cases]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
