"""Runs the RiMEA tests, the measured cases and a sweep of doors; prints a table and draws plots."""

import argparse
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from . import cases, experiments, plots, rimea, sweeps, wave
from .experiments import Experiments
from .findings import Finding, Results, table, tally
from .runner import ROOT, RunError, Throng

PAGE = ROOT / "docs/validation.md"
Check = Callable[[], Iterable[Finding]]


def corridor(throng: Throng, real: Experiments | None, folder: Path) -> Iterator[Finding]:
    runs = [sweeps.corridor_point(throng, at) for at in sweeps.CORRIDOR_DENSITIES]
    curve = sweeps.curve([samples for samples, _ in runs])
    plots.corridor(folder / "validation_corridor.png", curve, real)
    return sweeps.judge_corridor(curve, [share for _, share in runs])


def single_file(throng: Throng, real: Experiments | None, folder: Path) -> Iterator[Finding]:
    curve = sweeps.curve([sweeps.single_file_point(throng, at) for at in sweeps.FILE_DENSITIES])
    plots.single_file(folder / "validation_single_file.png", curve, real)
    return sweeps.judge_single_file(curve, real.band if real else None)


def doors(throng: Throng, real: Experiments | None, folder: Path) -> Iterator[Finding]:
    flows = np.array([sweeps.door_flows(throng, width) for width in sweeps.DOOR_WIDTHS])
    plots.doors(folder / "validation_doors.png", flows, real)
    return sweeps.judge_doors(flows)


def list_checks(throng: Throng, data: Path, folder: Path) -> dict[str, Check]:
    real = experiments.measure(data) if experiments.is_present(data) else None
    tests: dict[str, Check] = {title: partial(test, throng) for title, test in rimea.TESTS.items()}
    tests["4 Speed and density"] = partial(corridor, throng, real, folder)
    tests["16 Single file"] = partial(single_file, throng, real, folder)
    checks = {
        title: tests[title] for title in sorted(tests, key=lambda t: int(re.split(r"\D", t)[0]))
    }
    checks["Doors"] = partial(doors, throng, real, folder)
    checks["Wave"] = partial(wave.judge, throng)
    for title, case in cases.find(data).items():
        checks[title] = partial(cases.judge, throng, case)
    return checks


def carry_out(check: Check) -> list[Finding]:
    try:
        return list(check())
    except RunError as error:
        print(error, file=sys.stderr, flush=True)
        return [Finding("The run", "failed", "ends well", holds=False)]


def rewrite_page(results: Results) -> None:
    held, criteria = tally(results)
    figures = f"{held} of {criteria} criteria hold.\n\n{table(results, padded=False)}\n"
    between_marks = r"(?<=<!-- figures -->\n).*(?=<!-- end of figures -->)"
    PAGE.write_text(re.sub(between_marks, lambda _: f"{figures}\n", PAGE.read_text(), flags=re.S))


def parse_arguments() -> argparse.Namespace:
    data = Path(os.environ.get("THRONG_TEST_DATA") or ROOT.parent / "shared")
    parser = argparse.ArgumentParser(prog="validate", description=__doc__)
    parser.add_argument("only", nargs="*", help="a test's number or first word: 6, 12, doors, ...")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder")
    parser.add_argument("--data", type=Path, default=data, help="the folder of measured data")
    parser.add_argument("--seed", type=int, default=1, help="of every scene")
    parser.add_argument("--docs", action="store_true", help="rewrite the plots and table in docs/")
    arguments = parser.parse_args()
    if not (arguments.build / "throng").exists():
        parser.error(f"{arguments.build / 'throng'} does not exist; run make")
    if arguments.docs and (arguments.only or not experiments.is_present(arguments.data)):
        parser.error("--docs needs every test to run, and the measured data")
    return arguments


def choose(checks: dict[str, Check], words: list[str]) -> dict[str, Check]:
    chosen = {} if words else checks
    for word in words:
        pattern = re.compile(rf"{re.escape(word)}[a-d]?\b", re.IGNORECASE)
        matches = {title: check for title, check in checks.items() if pattern.match(title)}
        if not matches:
            sys.exit(f"There is no test '{word}'; expected 1 to 16, doors, wave or measured.")
        chosen |= matches
    return chosen


def main() -> int:
    arguments = parse_arguments()
    folder = ROOT / "docs/images" if arguments.docs else arguments.build / "validation"
    folder.mkdir(exist_ok=True)
    throng = Throng(arguments.build.resolve() / "throng", arguments.seed)
    checks = choose(list_checks(throng, arguments.data, folder), arguments.only)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = dict(zip(checks, pool.map(carry_out, checks.values()), strict=True))

    held, criteria = tally(results)
    print(table(results, padded=True))
    print(f"\n{held} of {criteria} criteria hold. Plots are in {folder}.")
    if not experiments.is_present(arguments.data):
        print(
            f"There is no measured data in {arguments.data}, so the measured cases, the band of",
            "test 16 and the plots' measured points were left out. See THRONG_TEST_DATA.",
        )
    if arguments.docs:
        rewrite_page(results)
    return 0 if held == criteria else 1


if __name__ == "__main__":
    sys.exit(main())
