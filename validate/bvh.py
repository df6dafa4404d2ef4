"""Reads where a BVH file's joints are. It shares no code with throng's reader, which it checks."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from .tracks import Floats


@dataclass
class Joint:
    name: str
    parent: int
    offset: list[float] = field(default_factory=list)
    channels: list[str] = field(default_factory=list)


def read_hierarchy(text: str) -> list[Joint]:
    joints: list[Joint] = []
    inside = -1
    for word, *rest in filter(None, map(str.split, text.splitlines())):
        if word in ("ROOT", "JOINT", "End"):
            joints.append(Joint(rest[0], inside))
            inside = len(joints) - 1
        elif word == "OFFSET":
            joints[inside].offset = [float(number) for number in rest]
        elif word == "CHANNELS":
            joints[inside].channels = rest[1:]
        elif word == "}":
            inside = joints[inside].parent
    return joints


def turns_about(axis: int, degrees: Floats) -> Floats:
    turns = np.tile(np.eye(3), (len(degrees), 1, 1))
    a, b = (axis + 1) % 3, (axis + 2) % 3
    turns[:, a, a] = turns[:, b, b] = np.cos(np.radians(degrees))
    turns[:, b, a] = np.sin(np.radians(degrees))
    turns[:, a, b] = -turns[:, b, a]
    return turns


def read(path: Path) -> tuple[dict[str, Floats], float]:
    """Each joint's position in each frame, and the seconds that a frame lasts."""
    hierarchy, motion = path.read_text().split("MOTION")
    _, timing, *frames = motion.strip().splitlines()
    columns = iter(np.loadtxt(frames, ndmin=2).T)
    joints = read_hierarchy(hierarchy)
    places: list[Floats] = []
    turns: list[Floats] = []
    for joint in joints:
        place = np.tile(np.array(joint.offset), (len(frames), 1))
        turn = turns_about(0, np.zeros(len(frames)))
        for channel in joint.channels:
            axis = "XYZ".index(channel[0])
            if channel.endswith("position"):
                place[:, axis] = next(columns)
            else:
                turn = turn @ turns_about(axis, next(columns))
        if joint.parent >= 0:
            place = places[joint.parent] + np.einsum("fij,fj->fi", turns[joint.parent], place)
            turn = turns[joint.parent] @ turn
        places.append(place)
        turns.append(turn)
    names = [joint.name for joint in joints]
    return dict(zip(names, places, strict=True)), float(timing.split()[-1])
