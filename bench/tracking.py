"""Scores throng track on rendered crowds and on vtest.avi, and sets it beside OpenCV.

Needs `scripts/install-packages tracking`. Prints the figures as JSON.
"""

import argparse
import importlib
import json
import resource
import subprocess
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.float64]
Figures = dict[str, Any]

VTEST = "/usr/share/doc/opencv-doc/examples/data/vtest.avi"
VTEST_LABELS = Path(__file__).with_name("vtest_heads.csv")
VTEST_REACH = 10  # Pixels: about a head. The labels are good to a few.
SMALLEST = 12
VISIBLE = 0.5
REACH = 0.5  # Of a head's size, so that a find must be on the head.

# No seed, place or camera here is among those of scripts/train-detector.
SCENES = {
    "stadium": ("stadium", 101, 40, [-9, -8, 9, 9], [9, -14, 7.5], [0, 0, 1], 20),
    "forest": ("forest", 103, 24, [-6, -6, 6, 6], [5, -6, 14], [-0.5, 0.5, 9.3], 38),
    "dense": ("stadium", 105, 90, [-7, -5, 7, 5], [3, -12, 11], [0, 0, 1], 23),
    "steep": ("stadium", 107, 25, [-6, -5, 6, 5], [-2, -4.5, 10.5], [0, 0, 1], 32),
    "low": ("stadium", 109, 28, [-4, -7, 4, 9], [1, -13, 2.8], [0, 0, 1.3], 22),
}


def read_table(path: Path, *columns: str) -> Table:
    names, *rows = (line.split(",") for line in path.read_text().splitlines() if line[:1] != "#")
    values = [[float(row[names.index(column)]) for column in columns] for row in rows]
    return np.array(values).reshape(-1, len(columns))


def best_pairs(gains: Table) -> list[tuple[int, int]]:
    assign = importlib.import_module("scipy.optimize").linear_sum_assignment
    return [(i, j) for i, j in zip(*assign(gains, maximize=True), strict=True) if gains[i, j] > 0]


def distances(a: Table, b: Table) -> Table:
    return np.asarray(np.linalg.norm(a[:, None] - b[None], axis=2))


def shares(hits: int, finds: int, heads: int) -> Figures:
    precision, recall = hits / max(finds, 1), hits / max(heads, 1)
    return {"heads": heads, "precision": round(precision, 3), "recall": round(recall, 3)}


def track(build: Path, video: Path | str, heads: Path, options: list[str]) -> Table:
    command: list[Path | str] = [build / "throng", "track", video, "--heads", heads, *options]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return read_table(heads, "frame", "id", "x", "y")


def score(truth: Table, found: Table) -> Figures:
    """A find on a head that is too small or too hidden to count is neither right nor wrong."""
    hits = finds = heads = 0
    together: Counter[tuple[int, int]] = Counter()
    for frame in np.union1d(truth[:, 0], found[:, 0]):
        t, f = truth[truth[:, 0] == frame], found[found[:, 0] == frame]
        counted = (t[:, 4] >= VISIBLE) & (t[:, 5] >= SMALLEST)
        apart = distances(t[:, 2:4], f[:, 2:4]) / (REACH * np.maximum(t[:, 5:6], SMALLEST))
        pairs = best_pairs(np.where(apart <= 1, 3 - apart, 0))
        excused = {j for i, j in pairs if not counted[i]}
        hits += len(pairs) - len(excused)
        finds += len(f) - len(excused)
        heads += int(counted.sum())
        near = np.argwhere((apart <= 1) & counted[:, None])
        together.update((int(t[i, 1]), int(f[j, 1])) for i, j in near if j not in excused)
    frames = np.zeros((int(truth[:, 1].max()) + 1, int(found[:, 1].max(initial=0)) + 1))
    for pair, count in together.items():
        frames[pair] = count
    kept = sum(frames[pair] for pair in best_pairs(frames))
    return shares(hits, finds, heads) | {"idf1": round(2 * kept / (finds + heads), 3)}


def score_folder(build: Path, folder: Path, options: list[str]) -> Figures:
    truth = read_table(folder / "heads.csv", "frame", "id", "x", "y", "visible", "size")
    return score(truth, track(build, folder, folder.with_suffix(".csv"), options))


def rendered(build: Path, work: Path, options: list[str]) -> Figures:
    figures = {}
    for name, (place, seed, count, box, eye, target, fov) in SCENES.items():
        scene = {
            "version": 1,
            "seed": seed,
            "duration": 8,
            "video": {"start": 2},
            "place": {"preset": place},
            "camera": {"from": eye, "to": target, "fov": fov},
            "crowds": [{"count": count, "start": box, "route": {"wander": box}}],
        }
        if not (work / name / "heads.csv").exists():
            draw = ["run", "-", "--labels", str(work / name), "--size", "768x432", "--fps", "10"]
            text = json.dumps(scene).encode()
            subprocess.run(
                [build / "throng", *draw], input=text, check=True, stdout=subprocess.DEVNULL
            )
        figures[name] = score_folder(build, work / name, options)
    return figures


def vtest_frames() -> Iterator[tuple[int, Any]]:
    video = importlib.import_module("cv2").VideoCapture(VTEST)
    number = 0
    while (frame := video.read()[1]) is not None:
        number += 1
        yield number, frame


def hog(_build: Path, _work: Path, _options: list[str]) -> Figures:
    """A box finds a person whose head is in its upper two fifths and its middle three fifths."""
    cv2 = importlib.import_module("cv2")
    detector = cv2.HOGDescriptor()
    detector.setSVMDetector(cv2.HOGDescriptor_getDefaultPeopleDetector())
    labels = read_table(VTEST_LABELS, "frame", "x", "y")
    hits = finds = 0
    for number, frame in vtest_frames():
        heads = labels[labels[:, 0] == number, 1:]
        if not len(heads):
            continue
        doubled = cv2.resize(frame, None, fx=2, fy=2)
        boxes = np.reshape(detector.detectMultiScale(doubled, winStride=(8, 8))[0], (-1, 4)) / 2
        across, down = ((heads[:, None] - boxes[:, :2]) / boxes[:, 2:]).transpose(2, 0, 1)
        inside = (abs(across - 0.5) <= 0.3) & (abs(down - 0.2) <= 0.2)
        hits += len(best_pairs(inside.astype(np.float64)))
        finds += len(boxes)
    return shares(hits, finds, len(labels))


def real(build: Path, work: Path, options: list[str]) -> Figures:
    def processor_seconds() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    start, used = time.monotonic(), processor_seconds()
    found = track(build, VTEST, work / "vtest.csv", options)
    seconds, used = time.monotonic() - start, processor_seconds() - used
    labels = read_table(VTEST_LABELS, "frame", "x", "y")
    hits = finds = 0
    for frame in np.unique(labels[:, 0]):
        apart = distances(labels[labels[:, 0] == frame, 1:], found[found[:, 0] == frame, 2:])
        hits += len(best_pairs((apart <= VTEST_REACH).astype(np.float64)))
        finds += apart.shape[1]
    speed = {"seconds": round(seconds, 1), "processor_seconds": round(used, 1)}
    return shares(hits, finds, len(labels)) | speed


def points(build: Path, _work: Path, _options: list[str]) -> Figures:
    """Corners between pairs of frames. Most are still, so those that move are also given alone."""
    cv2 = importlib.import_module("cv2")
    subprocess.run(
        ["cmake", "--build", build, "-t", "follow_points"], check=True, stdout=subprocess.DEVNULL
    )
    greys = [cv2.cvtColor(f, cv2.COLOR_BGR2GRAY) for n, f in vtest_frames() if n % 40 in (1, 2)]
    gaps, moves = [], []
    for before, after in zip(greys[::2], greys[1::2], strict=True):
        corners = cv2.goodFeaturesToTrack(before, 500, 0.01, 5).reshape(-1, 2)
        theirs, followed, _ = cv2.calcOpticalFlowPyrLK(before, after, corners, None)
        sizes = np.array([*before.shape[::-1], len(corners)], np.int32)
        given = b"".join(a.tobytes() for a in (sizes, before, after, corners + np.float32(0.5)))
        answer = subprocess.check_output([build / "follow_points"], input=given)
        ours = np.frombuffer(answer, np.float32).reshape(-1, 2) - 0.5
        kept = followed.ravel() == 1
        gaps.append(np.nan_to_num(np.linalg.norm(ours - theirs, axis=1), nan=1e9)[kept])
        moves.append(np.linalg.norm(theirs - corners, axis=1)[kept])
    gap, moving = np.concatenate(gaps), np.concatenate(moves) > 1
    return {
        name: {"points": len(some), "median": round(float(np.median(some)), 4)}
        | {"within_0.3": round(float(np.mean(some <= 0.3)), 3)}
        for name, some in (("all", gap), ("moving", gap[moving]))
    }


def main() -> None:
    parts = {part.__name__: part for part in (rendered, real, hog, points)}
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="Other options go to throng track."
    )
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--work", type=Path, default=Path("build/tracking"))
    parser.add_argument("--only", choices=parts, action="append")
    given, options = parser.parse_known_args()
    given.work.mkdir(parents=True, exist_ok=True)
    for name in given.only or parts:
        print(json.dumps({name: parts[name](given.build, given.work, options)}), flush=True)


if __name__ == "__main__":
    main()
