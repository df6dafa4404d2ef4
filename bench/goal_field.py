"""Times a goal field on 1024 x 1024 cells, 20% of them blocked, in throng and in scikit-fmm.

throng's is a policy with no slipping or discount: the exact length of the shortest way by eight
moves. scikit-fmm's is second-order fast marching, which estimates the length at any angle. Both
are also run on open ground, where the true distance is known. Prints the figures as JSON.
"""

import importlib
import importlib.util
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

SIDE = 1024
MIDDLE = SIDE // 2
BLOCKED_SHARE = 0.2
REPEATS = 3  # As many as throng takes the best of.


def run_throng(program: str, blocked: NDArray[np.bool_]) -> dict[str, float]:
    rows = ("".join(np.where(row, "@", ".")) for row in blocked[::-1])
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "field.map"
        path.write_text("\n".join(["type octile", f"height {SIDE}", f"width {SIDE}", "map", *rows]))
        command = [program, "bench", "--policy", "--json", "--plan", str(path)]
        figures: dict[str, float] = json.loads(subprocess.check_output(command))
    return figures


def run_fmm(blocked: NDArray[np.bool_], repeats: int) -> tuple[float, float]:
    """Returns the least processor time, and the mean distance of the cells that it reaches."""
    skfmm = importlib.import_module("skfmm")
    level = np.ones((SIDE, SIDE))
    level[MIDDLE, MIDDLE] = 0
    masked = np.ma.masked_where(blocked, level)
    seconds = []
    for _ in range(repeats):
        start = time.process_time()
        distances = skfmm.distance(masked)
        seconds.append(time.process_time() - start)
    return min(seconds), float(distances.mean())


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit("Usage: goal_field.py THRONG")
    blocked = np.random.default_rng(1).random((SIDE, SIDE)) < BLOCKED_SHARE
    blocked[MIDDLE - 1 : MIDDLE + 2, MIDDLE - 1 : MIDDLE + 2] = False
    figures = run_throng(sys.argv[1], blocked)
    if importlib.util.find_spec("skfmm"):
        figures["fmm_seconds"], figures["fmm_mean_distance"] = run_fmm(blocked, REPEATS)
        clear = np.zeros_like(blocked)
        offsets = np.arange(SIDE) - MIDDLE
        truth = float(np.hypot(offsets[:, None], offsets[None, :]).mean())
        figures["open_error"] = run_throng(sys.argv[1], clear)["mean_distance"] / truth - 1
        figures["fmm_open_error"] = run_fmm(clear, 1)[1] / truth - 1
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
