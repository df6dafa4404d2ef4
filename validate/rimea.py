"""The RiMEA tests, except 4 and 16, which are sweeps. Coordinates are those of examples/rimea."""

from collections.abc import Callable, Iterator
from statistics import fmean

import numpy as np

from .findings import Finding, near, reported, rising, within
from .runner import Run, Settings, Throng, example, read_scene
from .sweeps import REPEATS, WALL, gap
from .tracks import Floats, Line, Tracks, flow, mean

Findings = Iterator[Finding]

FREE_SPEED_BY_AGE = {20: 1.62, 30: 1.54, 40: 1.48, 50: 1.41, 60: 1.27, 70: 1.07}
FREE_SPEED, FREE_SPEED_SD = 1.34, 0.26
WALK_SECONDS = (26, 34)  # For 40 m at 1.33 m/s.
STAIR_RUN = 8.66  # On the plan, for 10 m on the slope.
REACTION_SLACK = 0.5  # Seconds from the end of a delay to a visible start.
INTO_WALL = 0.05  # Metres by which a body may give.


def seconds_between(tracks: Tracks, one: Line, other: Line) -> float:
    return abs(mean(tracks.crossings(one)) - mean(tracks.crossings(other)))


def set_off_times(tracks: Tracks) -> Floats:
    """When each person is first 2 cm from their start, in order of id."""
    start = np.flatnonzero(tracks.first)[tracks.id - 1]
    away = np.hypot(tracks.x - tracks.x[start], tracks.y - tracks.y[start]) > 0.02
    times: Floats = tracks.time[away][np.unique(tracks.id[away], return_index=True)[1]]
    return times


def free_speeds(tracks: Tracks) -> Floats:
    """Each person's mean speed once they are under way, in order of id."""
    rows = (tracks.time >= 5) & ~np.isnan(tracks.speed)
    person = tracks.id[rows] - 1
    return np.bincount(person, tracks.speed[rows]) / np.bincount(person)


def repeats(throng: Throng, test: int, settings: Settings | None = None) -> list[Run]:
    """For a comparison that one run's luck could decide."""
    return [throng.run(example(test), settings, repeat=r) for r in range(REPEATS)]


def corridor(throng: Throng) -> Findings:
    seconds = seconds_between(throng.run(example(1)).tracks, (0, 0, 0, 2), (40, 0, 40, 2))
    yield within("Time for 40 m, s", seconds, *WALK_SECONDS, decimals=1)


def stair(throng: Throng, test: int, key: str) -> Findings:
    speed = read_scene(example(test))["links"]["stair"][key]
    low, high = (10 / speed * seconds / (40 / 1.33) for seconds in WALK_SECONDS)
    tracks = throng.run(example(test)).tracks
    seconds = seconds_between(tracks, (0, 0, 0, 2), (STAIR_RUN, 0, STAIR_RUN, 2))
    yield within(f"Time for 10 m at {speed} m/s, s", seconds, low, high, decimals=1)


def reaction_time(throng: Throng) -> Findings:
    delays = [crowd["delay"] for crowd in read_scene(example(5))["crowds"]]
    late = set_off_times(throng.run(example(5)).tracks) - delays
    yield within("Worst start after its own delay, s", max(late, key=abs), 0, REACTION_SLACK, 1)
    crowd = {"count": 10, "start": "room", "route": ["exit"], "delay": {"min": 10, "max": 100}}
    times = set_off_times(throng.run(example(5), {"crowds": [crowd]}).tracks)
    yield within("Drawn delays: first start, s", times.min(), 10, 55, decimals=1)
    yield within("Drawn delays: last start, s", times.max(), 55, 100 + REACTION_SLACK, decimals=1)


def corner(throng: Throng) -> Findings:
    tracks = throng.run(example(6)).tracks
    yield within("People who get round", len(tracks.crossings((10, 11, 12, 11))), 20, 20, 0)
    outer = np.minimum.reduce([tracks.x, tracks.y, 12 - tracks.x, 12 - tracks.y])
    clearance = np.minimum(outer, tracks.distance_to((0, 2, 10, 12)))
    depth = max(0, (tracks.radius - clearance).max())
    yield within("Deepest body in a wall, m", depth, high=INTO_WALL)


def demographics(throng: Throng) -> Findings:
    def speeds(settings: Settings) -> Floats:
        # One run has too few people of each age for their mean to say much.
        runs = (throng.run(example(7), settings, sample=0.5, repeat=r) for r in range(20))
        return np.array([free_speeds(run.tracks) for run in runs])

    counts = [crowd["count"] for crowd in read_scene(example(7))["crowds"]]
    groups = np.split(speeds({}), np.cumsum(counts)[:-1], axis=1)
    for (age, expected), group in zip(FREE_SPEED_BY_AGE.items(), groups, strict=True):
        yield near(f"Mean speed at {age} years, m/s", group.mean(), expected, 0.05)
    unset = speeds({"crowds": [{"count": 50, "start": "west", "route": ["east"]}]})
    yield near("With no speed set: mean, m/s", unset.mean(), FREE_SPEED, 0.05)
    yield near("With no speed set: deviation, m/s", unset.std(), FREE_SPEED_SD, 0.2)


def parameter_study(throng: Throng) -> Findings:
    def seconds(key: str, value: float) -> float:
        settings = {f"crowds.{storey}.{key}": value for storey in range(3)}
        return throng.run(example(8), settings, sample=1).seconds

    yield rising("Time at 1, 0.75, 0.5 m/s, s", [seconds("speed", v) for v in (1, 0.75, 0.5)], 0)
    yield rising("Time for 30, 60, 90 a storey, s", [seconds("count", n) for n in (30, 60, 90)], 0)


def large_hall(throng: Throng) -> Findings:
    four, two = (
        throng.run(example(9), {"barriers.north_doors.closed": closed}, sample=5).seconds
        for closed in (False, True)
    )
    yield reported("Time by four doors and by two, s", (four, two), 0)
    yield near("Ratio", two / four, 2, 0.15)


def assigned_exits(throng: Throng) -> Findings:
    counts = [crowd["count"] for crowd in read_scene(example(10))["crowds"]]
    for_main = np.isin(np.repeat(np.arange(1, 13), counts), (1, 2, 3, 4, 7, 8, 9, 10))
    tracks = throng.run(example(10)).tracks
    by_main, by_second = tracks.y[tracks.last] > 12, tracks.x[tracks.last] > 20
    right = np.where(for_main, by_main, by_second).sum()
    yield within("People who leave by their own exit", right, 23, 23, decimals=0)


def exit_choice(throng: Throng) -> Findings:
    tracks = throng.run(example(11), sample=2).tracks
    nearer = int((tracks.x[tracks.last] < 24.5).sum())
    yield within("People of 1000 by the nearer door", nearer, 501, 950, decimals=0)


def clearing_time(throng: Throng, settings: Settings, line: Line = WALL) -> float:
    """When the last person crosses the line, averaged over the repeats."""
    runs = repeats(throng, 12, settings)
    return fmean(run.tracks.crossings(line)[-1] for run in runs)


def goal_position(throng: Throng) -> Findings:
    def seconds(behind: float) -> float:
        return clearing_time(throng, {"areas.goal": [10.2 + behind, 0, 10.7 + behind, 10]})

    times = [seconds(behind) for behind in (0, 1, 5, 10)]
    yield reported("Time for a goal at 0, 1, 5, 10 m, s", times, 1)
    yield within("Time at 0 m over the best other", times[0] / min(times[1:]), high=1)
    yield near("Time at 10 m over that at 5 m", times[3] / times[2], 1, 0.05)


def bottleneck_length(throng: Throng) -> Findings:
    def seconds(length: float) -> float:
        far = 10 + length
        room = {"place.walkable.2": far + 10.5, "areas.goal": [far + 10, 0, far + 10.5, 10]}
        return clearing_time(throng, {**gap(1, length), **room}, (far, 0, far, 10))

    yield rising("Time through 0.2 m and 5 m, s", [seconds(0.2), seconds(5)], 1)


def two_bottlenecks(throng: Throng) -> Findings:
    third_room = {
        "place.obstacles.2": [20.2, 0, 20.4, 4.5],
        "place.obstacles.3": [20.2, 5.5, 20.4, 10],
        "place.walkable": [0, 0, 30.9, 10],
        "areas.goal": [30.4, 0, 30.9, 10],
    }
    tracks = throng.run(example(12), third_room).tracks
    flows = [flow(tracks.crossings((x, 0, x, 10))) for x in (10, 20.2)]
    yield reported("Flow at each gap, people/s", flows)
    first, second = (
        np.unique(tracks.time[tracks.inside((x - 3, 2, x, 8))], return_counts=True)[1].max()
        for x in (10, 20.2)
    )
    yield reported("Most people within 3 m before each", (first, second), 0)
    yield within("Second queue over the first", second / first, high=0.33)


def bottleneck_width(throng: Throng) -> Findings:
    def mean_flow(width: float) -> float:
        return fmean(flow(run.tracks.crossings(WALL)) for run in repeats(throng, 12, gap(width)))

    yield rising("Flow at 0.8, 1, 1.2 m, people/s", [mean_flow(width) for width in (0.8, 1, 1.2)])


def stairs_and_density(throng: Throng) -> Findings:
    def speeds_by_density(rise: float) -> dict[float, float]:
        settings = {"place.storeys.beyond.z": rise, "links.stair.to.2": rise}
        bins: dict[float, list[float]] = {}
        for run in repeats(throng, 13, settings):
            # The middle 3 m of the flight, measured on the plan.
            samples = run.tracks.samples((13.66, 4, 16.66, 6), 6, 0, run.seconds)
            for density, speed in zip(samples.density, samples.speed, strict=True):
                bins.setdefault(round(2 * density) / 2, []).append(speed)
        return {at: fmean(found) for at, found in bins.items() if at and len(found) >= 5}

    up, down = speeds_by_density(2.5), speeds_by_density(-2.5)
    shared = sorted(up.keys() & down.keys())
    yield within("Densities seen both ways", len(shared), low=1, decimals=0)
    for density in shared:
        yield rising(f"Speed up and down at {density:g}/m², m/s", [up[density], down[density]])


def route_choice(throng: Throng) -> Findings:
    run = throng.run(example(14))
    over = len(np.unique(run.tracks.id[run.tracks.z > 2.9]))
    yield reported("People over the bridge, and round", (over, run.left - over), 0)


def crowd_at_a_corner(throng: Throng) -> Findings:
    def straight(length: float) -> Settings:
        return {
            "place.walkable": [0, -6, 20, length + 1],
            "areas.goal": [0, length, 20, length + 1],
        }

    times = [
        throng.run(example(15), s, sample=5).seconds for s in (straight(44), {}, straight(75.4))
    ]
    yield rising("Time for 44 m, the bend, 75.4 m, s", times, 1)


TESTS: dict[str, Callable[[Throng], Findings]] = {
    "1 Corridor": corridor,
    "2 Stair, up": lambda throng: stair(throng, 2, "up_speed"),
    "3 Stair, down": lambda throng: stair(throng, 3, "down_speed"),
    "5 Reaction time": reaction_time,
    "6 Corner": corner,
    "7 Demographics": demographics,
    "8 Parameter study": parameter_study,
    "9 Large hall": large_hall,
    "10 Assigned exits": assigned_exits,
    "11 Exit choice": exit_choice,
    "12a Goal position": goal_position,
    "12b Bottleneck length": bottleneck_length,
    "12c Two bottlenecks": two_bottlenecks,
    "12d Bottleneck width": bottleneck_width,
    "13 Stairs and density": stairs_and_density,
    "14 Route choice": route_choice,
    "15 Crowd at a corner": crowd_at_a_corner,
}
