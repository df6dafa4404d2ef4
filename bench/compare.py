"""Times throng beside RVO2, DetourCrowd, JuPedSim and other peers, and judges each figure."""

import argparse
import json
import math
import operator
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PLAN = Path("data/plans/SiB2023_entrance_jupedsim.wkt")
MODELS = ("orca", "walk")
GOALS = ("shared", "wander")
# The share of the AVX-512 targets that each instruction set should reach.
SIMD_SHARES = {"avx512": 1.0, "avx2": 0.6}
# JuPedSim takes so long that only the start of the evacuation is compared.
EVACUATION_SECONDS = 2
# What the spectator paper's test took on its GTX 295, for each size of crowd.
PAPER_MILLISECONDS = {16_384: 39.2, 32_768: 61.8, 65_536: 103.8}
COMPARISONS: dict[str, Callable[[float, float], bool]] = {">=": operator.ge, "<=": operator.le}


@dataclass
class Trial:
    """One engine on one crowd, and the figures of each of its runs."""

    command: list[str]
    repeats: int = 1  # In each round. Short runs are noisier, and can afford more.
    runs: list[dict[str, float]] = field(default_factory=list)

    def run(self) -> None:
        for _ in range(self.repeats):
            done = subprocess.run(self.command, capture_output=True, text=True, check=False)
            if done.returncode != 0:
                sys.exit(f"{' '.join(self.command)} failed:\n{done.stderr}")
            self.runs.append(json.loads(done.stdout))

    def figure(self, key: str) -> float:
        """Noise only ever slows a run, so the best is the truest. The rest never varies."""
        best = max if key.endswith("_per_second") else min
        return best((run[key] for run in self.runs if key in run), default=math.nan)


Trials = dict[str, Trial]


@dataclass
class Target:
    name: str
    value: float
    comparison: str = ">="
    bound: float = math.nan  # Left out, the figure is only for information.

    def verdict(self) -> str:
        if math.isnan(self.value):
            return "not run"
        if math.isnan(self.bound):
            return ""
        return "met" if COMPARISONS[self.comparison](self.value, self.bound) else "MISSED"


def throng(build: Path, model: str, people: int, *options: str) -> Trial:
    command = [str(build / "throng"), "bench", "--json", "--model", model, "--people", str(people)]
    if "--threads" not in options:
        command += ["--threads", "1"]
    return Trial([*command, *options], repeats=3 if people <= 10_000 else 1)


def can_run(trial: Trial) -> bool:
    return subprocess.run(trial.command, capture_output=True, check=False).returncode == 0


def choose_evacuations(build: Path, plan: Path) -> Trials:
    python = build / "peers/venv/bin/python"
    if not (
        plan.exists() and python.exists() and can_run(Trial([str(python), "-c", "import jupedsim"]))
    ):
        return {}
    script = [str(python), str(ROOT / "bench/evacuation.py"), str(plan)]
    ours = ["--throng", str(build / "throng")]
    return {
        "JuPedSim": Trial([*script, str(EVACUATION_SECONDS)]),
        "walk": Trial([*script, str(EVACUATION_SECONDS), *ours]),
        "walk, to the end": Trial([*script, "3600", *ours]),
    }


def choose_looks(build: Path) -> Trials:
    command = [str(build / "throng"), "people", "--count", "1000000", "--time"]
    return {"looks": Trial(command)}


def choose_minds(build: Path) -> Trials:
    command = [str(build / "throng"), "bench", "--minds", "--json", "--people"]
    trials = {f"match, {n:,}": Trial([*command, str(n)], repeats=3) for n in PAPER_MILLISECONDS}
    if (build / "peers/fuzzylite").exists():
        trials["fuzzylite"] = Trial([str(build / "peers/fuzzylite")])
    return trials


def choose_policy(build: Path) -> Trials:
    script = str(ROOT / "bench/goal_field.py")
    return {"policy": Trial([sys.executable, script, str(build / "throng")])}


def choose_lattice(build: Path) -> Trials:
    programs = (str(build / "throng"), str(build / "peers/palabos"))
    return {"lattice": Trial([sys.executable, str(ROOT / "bench/lattice.py"), *programs])}


def choose_poses(build: Path) -> Trials:
    def poses(people: int, *options: str) -> Trial:
        return Trial(throng(build, "walk", people, "--poses", *options).command)

    trials = {"poses, 10,000": poses(10_000)}
    for simd in ("plain", "avx2", "avx512", "neon"):
        if can_run(poses(1, "--simd", simd)):
            trials[f"poses, 10,000, {simd}"] = poses(10_000, "--simd", simd)
    trials["poses, 10,000, all cores"] = poses(10_000, "--threads", "0")
    trials["poses, 50,000"] = poses(50_000, "--steps", "20")
    trials["poses, 50,000, near 30 m"] = poses(50_000, "--steps", "20", "--near", "30")
    return trials


def measure_footing(build: Path) -> Trials:
    """It never varies, so one run is enough."""
    script = str(ROOT / "bench/footing.py")
    trial = Trial([sys.executable, script, "--build", str(build), "--json"])
    trial.run()
    return {"footing": trial}


def choose_trials(build: Path, plan: Path) -> Trials:
    trials: Trials = {}
    for name, program, people in (
        ("RVO2, 100,000", "rvo2", 100_000),
        ("DetourCrowd, 10,000", "detour", 10_000),
    ):
        if (build / "peers" / program).exists():
            trials[name] = Trial([str(build / "peers" / program), str(people)])
    for model in MODELS:
        for people in (10_000, 50_000, 100_000):
            trials[f"{model}, {people:,}"] = throng(build, model, people)
        if (os.cpu_count() or 1) >= 2:
            trials[f"{model}, 100,000, 2 threads"] = throng(build, model, 100_000, "--threads", "2")
        for goal in GOALS if plan.exists() else ():
            options = ("--plan", str(plan), "--goal", goal)
            trials[f"{model}, 50,000, plan, {goal}"] = throng(build, model, 50_000, *options)
    for simd in SIMD_SHARES:
        if can_run(throng(build, "orca", 1, "--simd", simd)):
            trials[f"walk, 100,000, {simd}"] = throng(build, "walk", 100_000, "--simd", simd)
            for people in (10_000, 100_000):
                trials[f"orca, {people:,}, {simd}"] = throng(build, "orca", people, "--simd", simd)
    trials["orca, 1,000,000"] = throng(build, "orca", 1_000_000)
    return trials


def list_targets(trials: Trials) -> Iterator[Target]:
    def figure(name: str, key: str) -> float:
        return trials[name].figure(key) if name in trials else math.nan

    def ratio(top: str, bottom: str, key: str = "person_steps_per_second") -> float:
        return figure(top, key) / figure(bottom, key)

    rvo2, detour, orca = "RVO2, 100,000", "DetourCrowd, 10,000", "orca, 100,000"
    for simd, share in SIMD_SHARES.items():
        yield Target(f"orca, {simd}: times RVO2", ratio(f"{orca}, {simd}", rvo2), ">=", 12 * share)
        times = ratio(f"orca, 10,000, {simd}", detour)
        yield Target(f"orca, {simd}: times DetourCrowd", times, ">=", 25 * share)
    gap = 100 * abs(ratio(orca, rvo2, "speed_towards_goals") - 1)
    yield Target("orca: speed towards goals, % from RVO2's", gap, "<=", 3)
    pairs = "overlapping_pairs"
    yield Target(
        "orca: overlapping pairs, to RVO2's", figure(orca, pairs), "<=", figure(rvo2, pairs)
    )
    million = ratio("orca, 10,000", "orca, 1,000,000")
    yield Target("orca: cost a person, a million over 10,000", million, "<=", 1.3)
    size = figure("orca, 1,000,000", "bytes_per_person")
    yield Target("orca: bytes a person, among a million", size, "<=", 200)
    for simd, share in SIMD_SHARES.items():
        times = ratio(f"walk, 100,000, {simd}", rvo2)
        yield Target(f"walk, {simd}: times RVO2", times, ">=", 6 * share)
    times = ratio("JuPedSim", "walk", "cost")
    yield Target("walk, evacuation: times JuPedSim", times, ">=", 50)
    yield Target("walk: times DetourCrowd", ratio("walk, 10,000", detour))
    for model in MODELS:
        gain = ratio(f"{model}, 100,000, 2 threads", f"{model}, 100,000")
        yield Target(f"{model}: two threads over one", gain, ">=", 1.6)
        for goal in GOALS:
            name = f"{model}, 50,000, plan, {goal}"
            cost = ratio(f"{model}, 50,000", name)
            yield Target(f"{model}, plan, {goal}: cost over the plaza's", cost, "<=", 2)
            seconds = figure(name, "first_routes_seconds")
            yield Target(f"{model}, plan, {goal}: first routes, s", seconds, "<=", 2)
    yield Target("looks: a million, processor s", figure("looks", "processor_seconds"), "<=", 2)
    yield Target("looks: bytes a person", figure("looks", "bytes_per_look"), "<=", 64)
    ours = figure("fuzzylite", "inferences_per_second")
    theirs = figure("fuzzylite", "fuzzylite_per_second")
    yield Target("inference: million a second, one core", ours / 1e6)
    yield Target("inference: times fuzzylite", ours / theirs, ">=", 1000)
    gap = figure("fuzzylite", "difference")
    yield Target("inference: most from fuzzylite, % of range", gap, "<=", 1)
    gap = 1e4 * figure("fuzzylite", "fine_difference")
    yield Target("inference: most from its 20,000 samples, millionths", gap, "<=", 10)
    for people, bound in PAPER_MILLISECONDS.items():
        taken = 1000 * figure(f"match, {people:,}", "cpu_seconds")
        yield Target(f"spectator paper's test, {people:,}: processor ms", taken, "<=", bound)
    cells, theirs = (figure("lattice", f"{key}_per_second") for key in ("cell_updates", "palabos"))
    yield Target("lattice: million cell updates a second", cells / 1e6)
    yield Target("lattice: times Palabos", cells / theirs, ">=", 8)
    single = figure("lattice", "single_updates_per_second")
    yield Target("lattice, a step a call: times Palabos", single / theirs)
    used, had = (figure("lattice", f"{key}_bytes_per_second") for key in ("single", "memory"))
    yield Target("lattice, a step a call: % of memory's bandwidth", 100 * used / had, ">=", 60)
    walking = figure("lattice", "walk_person_steps_per_second")
    yield Target("flow, packed: times walk", figure("lattice", "person_steps_per_second") / walking)
    field = figure("policy", "field_seconds")
    yield Target("goal field: times scikit-fmm", figure("policy", "fmm_seconds") / field, ">=", 5)
    yield Target("goal field: % too long on open ground", 100 * figure("policy", "open_error"))
    yield Target("scikit-fmm: % too long on open ground", 100 * figure("policy", "fmm_open_error"))
    for kind, slip in (("field", 0), ("slipping", 0.1)):
        share = figure("policy", f"{kind}_adaptation_seconds") / figure("policy", f"{kind}_seconds")
        yield Target(f"policy, slip {slip}: adaptation, % of a solve", 100 * share, "<=", 5)
    rate = "poses_per_second"
    yield Target("poses: million a second, one core", figure("poses, 10,000", rate) / 1e6, ">=", 1)
    gain = ratio("poses, 10,000, all cores", "poses, 10,000", rate)
    yield Target("poses: all cores over one", gain)
    gain = ratio("poses, 50,000, near 30 m", "poses, 50,000", rate)
    yield Target("poses: with distance detail over without", gain)
    for height in (5, 10, 20):
        share = 100 * figure("footing", f"slipping_{height}mm")
        yield Target(f"city: % of contacts within {height} mm that slip 2 cm", share, "<=", 5)
    yield Target("city: deepest sink, mm", 1000 * figure("footing", "deepest_sink"), "<=", 20)
    yield Target("city: largest jolt, mm", 1000 * figure("footing", "largest_jolt"))


def number(value: float, decimals: int) -> str:
    return "-" if math.isnan(value) else f"{value:.{decimals}f}"


def print_table(rows: list[list[str]]) -> None:
    """In Markdown, so that it can be pasted into the docs."""
    widths = [max(3, *map(len, column)) for column in zip(*rows, strict=True)]
    rule = ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])]
    print()
    for first, *rest in (rows[0], rule, *rows[1:]):
        print("|", " | ".join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]), "|")


def print_trials(heading: str, trials: Trials, *columns: tuple[str, str, float, int]) -> None:
    """A column is a heading, a key, a scale and a number of decimals."""
    rows = [[heading, *(column[0] for column in columns)]]
    for name, trial in trials.items():
        cells = (number(trial.figure(key) * scale, places) for _, key, scale, places in columns)
        rows.append([name, *cells])
    if trials:
        print_table(rows)


def print_report(trials: Trials, evacuations: Trials, poses: Trials, others: Trials) -> None:
    print_trials(
        "Engine, people",
        trials,
        ("M person-steps/s", "person_steps_per_second", 1e-6, 2),
        ("Speed, m/s", "speed", 1, 3),
        ("To goals, m/s", "speed_towards_goals", 1, 3),
        ("Overlaps", "overlapping_pairs", 1, 0),
        ("Deepest, mm", "deepest_overlap", 1000, 0),
        ("Bytes each", "bytes_per_person", 1, 0),
    )
    print_trials(
        "Evacuation of 10,000",
        evacuations,
        ("Simulated, s", "simulated_seconds", 1, 1),
        ("In steps, s", "step_seconds", 1, 3),
        ("ms a simulated second", "cost", 1000, 1),
        ("People remaining", "remaining", 1, 0),
    )
    print_trials(
        "People",
        poses,
        ("M poses/s", "poses_per_second", 1e-6, 2),
        ("Recording, s", "record_seconds", 1, 3),
        ("Posing, s", "pose_seconds", 1, 3),
        ("Posed afresh, %", "share_posed", 100, 0),
    )

    rows = [["Figure", "Measured", "Target", ""]]
    for target in list_targets(trials | evacuations | poses | others):
        bound = "" if math.isnan(target.bound) else f"{target.comparison} {target.bound:g}"
        rows.append([target.name, number(target.value, 2), bound, target.verdict()])
    print_table(rows)


def main() -> None:
    data = Path(os.environ.get("THRONG_TEST_DATA") or ROOT.parent / "shared")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder")
    parser.add_argument("--plan", type=Path, help="a WKT plan with room for 50,000 people")
    parser.add_argument("--rounds", type=int, default=3, help="how often to run everything")
    arguments = parser.parse_args()
    if arguments.rounds < 1:
        parser.error(f"--rounds is {arguments.rounds}; expected at least 1")
    for needed in (arguments.build / "throng", arguments.plan):
        if needed and not needed.exists():
            parser.error(f"{needed} does not exist")
    plan: Path = arguments.plan or data / PLAN
    if not plan.exists():
        print(f"The rows for a real plan are left out: there is no {plan}. See --plan.")

    trials = choose_trials(arguments.build.resolve(), plan)
    evacuations = choose_evacuations(arguments.build.resolve(), plan)
    others = choose_looks(arguments.build.resolve()) | choose_minds(arguments.build.resolve())
    others |= choose_policy(arguments.build.resolve())
    others |= choose_lattice(arguments.build.resolve())
    poses = choose_poses(arguments.build.resolve())
    # Each round runs everything once, so a slow spell on the machine falls on all engines alike.
    for done in range(arguments.rounds):
        print(f"Round {done + 1} of {arguments.rounds}", file=sys.stderr, flush=True)
        for trial in (trials | evacuations | poses | others).values():
            trial.run()
    print_report(trials, evacuations, poses, others | measure_footing(arguments.build.resolve()))


if __name__ == "__main__":
    main()
