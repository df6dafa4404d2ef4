"""Runs firefly, pso and abc in throng and in NiaPy, at equal evaluations on 10-D functions.

Both get the same number of particles, and functions whose minimum is off centre. NiaPy keeps its
defaults, but for lengths, which are scaled to the field as ours are. Costs and times are medians
over the seeds, and leave out starting the program.
"""

import argparse
import importlib
import importlib.util
import json
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

from compare import ROOT, print_table

DIMENSIONS = 10
POPULATION = 20
LEAST_GAIN = 50
# Each function's usual bounds are this far either side of 0.
REACHES = {"ackley": 32.768, "sphere": 5.12, "rastrigin": 5.12, "rosenbrock": 30, "griewank": 600}
# NiaPy's class and population. Half of its bees hold a source, where each of our particles is one.
PEERS = {
    "firefly": ("FireflyAlgorithm", POPULATION),
    "pso": ("ParticleSwarmAlgorithm", POPULATION),
    "abc": ("ArtificialBeeColonyAlgorithm", 2 * POPULATION),
}
# Settings that serve NiaPy better than its defaults on these functions.
TUNED = {"firefly": {"alpha": 0.2, "theta": 0.9}, "pso": {"c1": 1.5, "c2": 1.5}, "abc": {}}

Result = tuple[float, float]  # The best cost, and seconds.


def offset_of(function: str) -> list[float]:
    return [REACHES[function] * (0.09 * d - 0.37) for d in range(DIMENSIONS)]


def run_throng(program: Path, algorithm: str, function: str, budget: int, seed: int) -> Result:
    options = {
        "algorithm": algorithm,
        "function": function,
        "dimensions": DIMENSIONS,
        "bounds": f"{-REACHES[function]},{REACHES[function]}",
        "offset": ",".join(map(str, offset_of(function))),
        "population": POPULATION,
        "evaluations": budget,
        "seed": seed,
        "threads": 1,
        "summary": "-",
    }
    words = [f"--{name}={value}" for name, value in options.items()]
    summary = json.loads(subprocess.check_output([program, "swarm", "run", *words]))
    return summary["best_cost"], summary["seconds"]


def run_niapy(algorithm: str, function: str, budget: int, seed: int, tuned: bool) -> Result:
    kind = getattr(importlib.import_module("niapy.problems"), function.capitalize())
    problem: Any = kind(DIMENSIONS, -REACHES[function], REACHES[function])
    centred = problem._evaluate
    offset = importlib.import_module("numpy").array(offset_of(function))
    problem._evaluate = lambda x: centred(x - offset)
    task = importlib.import_module("niapy.task").Task(problem=problem, max_evals=budget)
    name, population = PEERS[algorithm]
    search = getattr(importlib.import_module("niapy.algorithms.basic"), name)
    width = 2 * REACHES[function]
    lengths = {
        "firefly": {"gamma": 1 / width**2},
        "pso": {"min_velocity": -0.3 * width, "max_velocity": 0.3 * width},
        "abc": {},
    }
    settings = lengths[algorithm] | (TUNED[algorithm] if tuned else {})
    start = time.process_time()
    _, cost = search(population_size=population, seed=seed, **settings).run(task)
    return float(cost), time.process_time() - start


def medians(results: list[Result]) -> Result:
    costs, seconds = zip(*results, strict=True)
    return statistics.median(costs), statistics.median(seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder")
    parser.add_argument("--evaluations", type=int, default=10_000)
    parser.add_argument(
        "--seeds", type=int, default=5, help="for NiaPy; throng runs five times as many"
    )
    parser.add_argument("--tuned", action="store_true", help="give NiaPy better settings")
    arguments = parser.parse_args()
    if not importlib.util.find_spec("niapy"):
        print("The swarms are left out: this Python has no niapy.", file=sys.stderr)
        return
    program, budget = arguments.build.resolve() / "throng", arguments.evaluations
    seeds = range(1, 5 * arguments.seeds + 1)
    rows = [
        [f"10-D, {budget:,} evaluations", "throng", "NiaPy", "throng, ms", "NiaPy, ms", "Gain", ""]
    ]
    for algorithm in PEERS:
        for function in REACHES:
            case = (algorithm, function, budget)
            cost, seconds = medians([run_throng(program, *case, seed) for seed in seeds])
            few = seeds[: arguments.seeds]
            peer, slow = medians([run_niapy(*case, seed, arguments.tuned) for seed in few])
            met = cost <= peer and slow >= LEAST_GAIN * seconds
            times = [f"{1000 * seconds:.2f}", f"{1000 * slow:.0f}", f"{slow / seconds:.0f}"]
            verdict = "met" if met else "MISSED"
            rows.append([f"{algorithm}, {function}", f"{cost:.3g}", f"{peer:.3g}", *times, verdict])
    print_table(rows)


if __name__ == "__main__":
    main()
