"""Prints the swarm paper's tables 1 to 3 beside the medians of `throng swarm run` over 50 seeds.

The function is Ackley's in 2 dimensions, and the algorithms are the built-in files as they are.
"""

import argparse
import json
import statistics
import subprocess
from dataclasses import dataclass
from pathlib import Path

from compare import ROOT, print_table

ALGORITHMS = ("firefly", "pso", "abc")
SEEDS = range(1, 51)


@dataclass
class Setting:
    tables: str
    population: int
    iterations: int
    reach: int  # The bounds are this far either side of 0.
    offset: str
    paper: dict[str, tuple[float, float, float]]  # For each key of the summary.


BEST, AVERAGE, FINAL = "best_cost", "best_average_cost", "final_average_cost"
LARGE_FIELD = {BEST: (0.001, 0.001, 0.001), AVERAGE: (0.001, 0.010, 0.001)}
SETTINGS = [
    Setting("1", 5, 20, 2, "0", {AVERAGE: (0.30, 1.60, 3.12), FINAL: (0.30, 2.50, 3.12)}),
    Setting("1, 2", 15, 20, 2, "0", {AVERAGE: (0.19, 1.56, 0.26), FINAL: (0.19, 1.69, 2.85)}),
    Setting("2", 15, 45, 2, "0", {AVERAGE: (0.006, 0.36, 0.032), FINAL: (0.006, 0.49, 2.30)}),
    Setting("3", 50, 100, 20, "0", LARGE_FIELD),
    Setting("3", 50, 100, 20, "13.7,-8.2", LARGE_FIELD),
]


def run(program: Path, algorithm: str, setting: Setting, seed: int) -> dict[str, float]:
    options = {
        "algorithm": algorithm,
        "function": "ackley",
        "dimensions": 2,
        "bounds": f"{-setting.reach},{setting.reach}",
        "offset": setting.offset,
        "population": setting.population,
        "iterations": setting.iterations,
        "seed": seed,
        "summary": "-",
    }
    words = [f"--{name}={value}" for name, value in options.items()]
    summary: dict[str, float] = json.loads(
        subprocess.check_output([program, "swarm", "run", *words])
    )
    return summary


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder")
    program = parser.parse_args().build.resolve() / "throng"
    heading = ["Table", "Particles", "Iterations", "Bounds", "Minimum", "Cost"]
    rows = [[*heading, *(cell for name in ALGORITHMS for cell in (name, "Paper")), ""]]
    for s in SETTINGS:
        runs = [[run(program, name, s, seed) for seed in SEEDS] for name in ALGORITHMS]
        start = [s.tables, str(s.population), str(s.iterations), f"±{s.reach}", s.offset]
        for key, theirs in s.paper.items():
            ours = [statistics.median(summary[key] for summary in each) for each in runs]
            pairs = list(zip(ours, theirs, strict=True))
            cells = [cell for a, b in pairs for cell in (f"{a:.2g}", f"{b:g}")]
            verdict = "met" if all(a <= b for a, b in pairs) else "MISSED"
            rows.append([*start, key.removesuffix("_cost").replace("_", " "), *cells, verdict])
    print_table(rows)


if __name__ == "__main__":
    main()
