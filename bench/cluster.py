"""Times throng-mpi on one rank and two, weighs it on four, and estimates larger clusters."""

import argparse
import json
import math
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from compare import ROOT

SPEED_TARGET = 1.6
MEMORY_TARGET = 0.4
# Open MPI's; others ignore them.
ENVIRONMENT = {
    **os.environ,
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_rmaps_base_oversubscribe": "1",
}


def run(build: Path, ranks: int, people: int, seconds: float) -> dict[str, Any]:
    """A square of wanderers, one to a square metre. 0 ranks is the plain program."""
    side = math.sqrt(people)
    with tempfile.TemporaryDirectory() as folder:
        scene, summary, report = (Path(folder) / name for name in ("a.json", "b.json", "c.json"))
        place = {"walkable": [0, 0, side, side]}
        crowds = [{"count": people, "route": "wander"}]
        scene.write_text(json.dumps({"duration": seconds, "place": place, "crowds": crowds}))
        command = ["run", str(scene), "--threads", "1", "--summary", str(summary)]
        if ranks:
            launch = ["mpirun", "-n", str(ranks), str(build / "throng-mpi")]
            command = [*launch, *command, "--rank-report", str(report)]
        else:
            command = [str(build / "throng"), *command]
        process = subprocess.Popen(command, env=ENVIRONMENT, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            sys.exit(f"{' '.join(command)} failed")
        figures: dict[str, Any] = json.loads(summary.read_text())
        figures["peak_memory"] = usage.ru_maxrss * 1024
        return figures | (json.loads(report.read_text()) if ranks else {})


def judge(name: str, figure: str, met: bool) -> bool:
    print(f"{'ok  ' if met else 'MISS'}  {name}: {figure}")
    return met


def measure_speed(build: Path, people: int, rounds: int) -> bool:
    """Noise only ever slows a run, so the best of each is the truest."""
    runs = [[run(build, ranks, people, 10) for ranks in (0, 1, 2)] for _ in range(rounds)]
    plain, one, two = (min(r["step_seconds"] for r in kind) for kind in zip(*runs, strict=True))
    print(f"{people:,} people, 100 steps: {plain:.2f} s plain, {one:.2f} s on 1, {two:.2f} s on 2")
    same = len({r["state_hash"] for three in runs for r in three}) == 1
    gain = min(plain, one) / two
    return all(
        [
            judge("one hash", str(same), same),
            judge(
                f"two ranks over one, at least {SPEED_TARGET}", f"{gain:.2f}", gain >= SPEED_TARGET
            ),
        ]
    )


def measure_memory(build: Path, people: int) -> bool:
    whole, parts = run(build, 0, people, 3.2), run(build, 4, people, 3.2)
    most = max(rank["peak_memory"] for rank in parts["ranks"])
    share = most / whole["peak_memory"]
    print(f"{people:,} people: {whole['peak_memory'] / 1e6:.0f} MB, or {most / 1e6:.0f} MB a rank")
    # Each quarter has two sides of half the square's.
    sent = sum(rank["bytes_per_step"] for rank in parts["ranks"]) / 4
    per_metre = sent / math.sqrt(people)
    print(f"A rank sends {sent / 1e3:.0f} kB in a step, or {per_metre:.0f} bytes a metre of border")
    for ranks in (64, 1024):
        border = 4 * math.sqrt(people / ranks)
        print(f"Estimate for {ranks:,} ranks: {border * per_metre / 1e3:.0f} kB over the borders")
    same = whole["state_hash"] == parts["state_hash"]
    return all(
        [
            judge("one hash", str(same), same),
            judge(f"a rank's memory, under {MEMORY_TARGET}", f"{share:.2f}", share < MEMORY_TARGET),
        ]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--timed", type=int, default=1_000_000, help="people, for the speed")
    parser.add_argument("--weighed", type=int, default=10_000_000, help="people, for the memory")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    fast = measure_speed(options.build, options.timed, options.rounds)
    sys.exit(0 if measure_memory(options.build, options.weighed) and fast else 1)


if __name__ == "__main__":
    main()
