"""The three curves: speed against density in a corridor and in single file, and door flow."""

from collections.abc import Iterator, Sequence

import numpy as np

from .experiments import Band
from .findings import Finding, reported, within
from .runner import Settings, Throng, example
from .tracks import Floats, Samples, flow

CORRIDOR_DENSITIES = (0.5, 1, 2, 3, 4, 5, 6)
# The guideline's is 1000 m. What happens at the ends of this one does not reach its middle in time.
CORRIDOR_LENGTH = 300
FILE_DENSITIES = (0.25, 0.5, 0.75, 1, 1.25, 1.5, 1.75, 2)
DOOR_WIDTHS = (0.8, 1.0, 1.2, 1.4, 1.6, 1.8, 2.0, 2.2, 2.4, 2.6, 2.8, 3.0)
DOOR_PEOPLE = 300  # Enough that even the widest door has a queue for half a minute.
DOOR_FLOWS = (1.6, 2.6)  # People a metre a second.
REPEATS = 3
WALL = (10, 0, 10, 10)  # The near face of the wall in test 12.


def curve(points: Sequence[Samples]) -> Samples:
    return Samples(*np.transpose([point.means() for point in points]))


def corridor_point(throng: Throng, density: float) -> tuple[Samples, float]:
    """The samples, and the share of people who end in the right-hand half."""
    length, middle = CORRIDOR_LENGTH, CORRIDOR_LENGTH / 2
    settings = {"crowds.0.count": round(density * length * 10), "crowds.0.start.2": length}
    # Speeds are taken over the second either side, so the run goes on a little past 70 s.
    tracks = throng.run(example(4), {**settings, "duration": 71}, sample=1, empties=False).tracks
    # One in the middle, one beside it, and one before it.
    boxes = [(x, y, x + 2, y + 2) for x, y in ((middle, 4), (middle, 2), (middle - 15, 4))]
    samples = Samples.join([tracks.samples(box, 4, 10, 70) for box in boxes])
    return samples, float((tracks.y[tracks.last] < 5).mean())


def single_file_point(throng: Throng, density: float) -> Samples:
    settings = {"crowds.0.count": round(density * 200)}
    runs = (
        throng.run(example(16), settings, sample=0.5, repeat=repeat, empties=False)
        for repeat in range(REPEATS)
    )
    return Samples.join([run.tracks.samples((80, 0, 130, 0.6), 50, 20, 49) for run in runs])


def gap(width: float, length: float = 0.2) -> Settings:
    """Changes the gap of test 12."""
    end = 10 + length
    return {"place.obstacles": [[10, 0, end, 5 - width / 2], [10, 5 + width / 2, end, 10]]}


def door_flows(throng: Throng, width: float) -> list[float]:
    """People a second, for each repeat."""
    settings = {**gap(width), "crowds.0.count": DOOR_PEOPLE}
    runs = (throng.run(example(12), settings, sample=0.5, repeat=r) for r in range(REPEATS))
    return [flow(run.tracks.crossings(WALL)) for run in runs]


def judge_corridor(corridor: Samples, right_shares: Sequence[float]) -> Iterator[Finding]:
    for asked, density, speed in zip(
        CORRIDOR_DENSITIES, corridor.density, corridor.speed, strict=True
    ):
        yield reported(
            f"From {asked:g}/m²: density, speed, flow", (density, speed, density * speed)
        )
    yield reported("Largest share on the right-hand side", [max(right_shares)])


def judge_single_file(file: Samples, band: Band | None) -> Iterator[Finding]:
    for density, speed in zip(file.density, file.speed, strict=True):
        figure = f"Speed at {density:.2f} people/m, m/s"
        yield within(figure, speed, *band.at(density)) if band else reported(figure, [speed])


def judge_doors(flows: Floats) -> Iterator[Finding]:
    """`flows` has a row for each width, and a column for each repeat."""
    means = flows.mean(axis=1)
    for width, each in zip(DOOR_WIDTHS, means, strict=True):
        yield within(f"Flow through {width:.1f} m, people/m/s", each / width, *DOOR_FLOWS)
    yield within("Least rise for 0.2 m more, people/s", np.diff(means).min(), low=0.01)
