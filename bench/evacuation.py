"""Times the start of an evacuation in throng or JuPedSim, and prints the figures as JSON.

Both engines get the same starts, exits, radius and speed. It runs in the Python environment that
build-peers makes.
"""

import argparse
import json
import math
import random
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import jupedsim  # type: ignore[import-not-found]
import shapely  # type: ignore[import-untyped]

PEOPLE = 10_000
EXITS = 5
EXIT_SIDE = 4.0
RADIUS = 0.2  # This and the speed are JuPedSim's defaults.
SPEED = 1.2
SPACING = 0.6  # Of the lattice from which starts are drawn, so that nobody overlaps.

Point = tuple[float, float]


@dataclass
class Evacuation:
    plan: Path
    ground: shapely.Polygon
    crowds: dict[Point, list[Point]]  # The middle of each exit, and the starts of those who use it.


def open_spots(ground: shapely.Polygon, clearance: float, count: int) -> list[Point]:
    """Lattice points at random, each at least `clearance` from every wall."""
    inner = max(shapely.get_parts(ground.buffer(-clearance)), key=lambda part: part.area)
    if inner.area < 2 * count * SPACING**2:
        raise SystemExit(f"The plan has too little room to evacuate {PEOPLE:,} people from.")
    shapely.prepare(inner)
    x0, y0, x1, y1 = inner.bounds
    draw = random.Random(1)
    spots: set[Point] = set()
    while len(spots) < count:
        x = SPACING * round(draw.uniform(x0, x1) / SPACING)
        y = SPACING * round(draw.uniform(y0, y1) / SPACING)
        if shapely.contains_xy(inner, x, y):
            spots.add((x, y))
    return sorted(spots)


def far_apart(spots: list[Point], count: int) -> list[Point]:
    """Each in turn the farthest from those before it, which finds the ends of the avenues."""
    chosen = spots[:1]
    while len(chosen) < count:
        chosen.append(max(spots, key=lambda spot: min(math.dist(spot, c) for c in chosen)))
    return chosen


def lay_out(plan: Path) -> Evacuation:
    ground = shapely.union_all(shapely.get_parts(shapely.from_wkt(plan.read_text())))
    exits = far_apart(open_spots(ground, 0.75 * EXIT_SIDE, 2000), EXITS)
    crowds: dict[Point, list[Point]] = {middle: [] for middle in exits}
    for start in open_spots(ground, RADIUS + 0.1, PEOPLE):
        crowds[min(exits, key=lambda middle: math.dist(start, middle))].append(start)
    return Evacuation(plan, ground, crowds)


def exit_box(middle: Point) -> list[float]:
    return [value + side * EXIT_SIDE / 2 for side in (-1, 1) for value in middle]


def run_throng(program: Path, evacuation: Evacuation, seconds: float) -> dict[str, float]:
    scene = {
        "duration": seconds,
        "place": {"walkable": str(evacuation.plan.resolve())},
        "crowds": [
            {"at": starts, "route": [exit_box(middle)], "radius": RADIUS, "speed": SPEED}
            for middle, starts in evacuation.crowds.items()
            if starts
        ],
    }
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "evacuation.json")
        path.write_text(json.dumps(scene))
        command = [str(program), "run", str(path), "--threads", "1", "--summary", "-"]
        summary = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    return {key: summary[key] for key in ("simulated_seconds", "step_seconds", "remaining")}


def run_jupedsim(evacuation: Evacuation, seconds: float) -> dict[str, float]:
    model = jupedsim.CollisionFreeSpeedModel()
    simulation = jupedsim.Simulation(model=model, geometry=evacuation.ground)
    for middle, starts in evacuation.crowds.items():
        stage = simulation.add_exit_stage(shapely.box(*exit_box(middle)))
        journey = simulation.add_journey(jupedsim.JourneyDescription([stage]))
        for start in starts:
            person = jupedsim.CollisionFreeSpeedModelAgentParameters(
                journey_id=journey,
                stage_id=stage,
                position=start,
                radius=RADIUS,
                desired_speed=SPEED,
            )
            simulation.add_agent(person)
    began = time.perf_counter()
    simulation.iterate(round(seconds / simulation.delta_time()))
    return {
        "step_seconds": time.perf_counter() - began,
        "simulated_seconds": simulation.elapsed_time(),
        "remaining": simulation.agent_count(),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plan", type=Path, help="a WKT plan in one piece")
    parser.add_argument("seconds", type=float, help="how long to simulate")
    parser.add_argument("--throng", type=Path, help="time this program instead of JuPedSim")
    arguments = parser.parse_args()
    evacuation = lay_out(arguments.plan)
    if arguments.throng:
        figures = run_throng(arguments.throng, evacuation, arguments.seconds)
    else:
        figures = run_jupedsim(evacuation, arguments.seconds)
    figures["cost"] = figures["step_seconds"] / figures["simulated_seconds"]
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
