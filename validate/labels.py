"""Reads what `throng run --labels` wrote with other people's tools, and scores it against itself.

Usage: python -m validate.labels FOLDER...    One folder for each camera.
It needs pycocotools, trackeval and opencv-python-headless from PyPI.
"""

import csv
import io
import json
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import redirect_stdout
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

# A name, a value, and the least and the most that pass.
Score = tuple[str, float, float, float]


def load_coco(folder: Path) -> Any:  # noqa: ANN401 (It has no types.)
    return import_module("pycocotools.coco").COCO(str(folder / "coco.json"))


def coco_scores(folder: Path) -> Iterator[Score]:
    for kind, key in ("bbox", "bbox"), ("segm", "segmentation"), ("keypoints", "keypoints"):
        truth = load_coco(folder)
        people = [
            {"image_id": a["image_id"], "category_id": 1, "score": 1, key: a[key]}
            for a in truth.dataset["annotations"]
            if not a["iscrowd"] and (kind != "keypoints" or a["num_keypoints"])
        ]
        judge = import_module("pycocotools.cocoeval").COCOeval(truth, truth.loadRes(people), kind)
        judge.params.maxDets = [len(people)]  # A crowd has more than the usual 100, or 20.
        judge.evaluate()
        judge.accumulate()
        for name in "precision", "recall":
            values = judge.eval[name]
            yield f"COCO {kind} {name}", values[values > -1].mean(), 1 - 1e-9, 1


def mask_scores(folder: Path) -> Iterator[Score]:
    cv2, masks = import_module("cv2"), import_module("pycocotools.mask")
    truth = load_coco(folder)
    wrong = 0
    for number in truth.imgs:
        ids = cv2.imread(str(folder / f"masks/{number:06}.png"), cv2.IMREAD_UNCHANGED)
        if ids.ndim == 3:
            ids = ids @ np.array([65536, 256, 1])
        people = [a for a in truth.imgToAnns[number] if not a["iscrowd"]]
        wrong += sum(a["area"] for a in people) != np.count_nonzero(ids)
        for a in people:
            rle = masks.encode(np.asfortranarray(ids == a["track_id"], dtype=np.uint8))
            wrong += rle["counts"].decode() != a["segmentation"]["counts"]
            wrong += list(masks.toBbox(rle)) != a["bbox"]
    yield "Masks whose RLE, box or area differs", wrong, 0, 0


def track_scores(folder: Path) -> Iterator[Score]:
    trackeval = import_module("trackeval")
    with tempfile.TemporaryDirectory() as scratch:
        results = Path(scratch, "truth/data")
        results.mkdir(parents=True)
        shutil.copy(folder / "gt.txt", results / f"{folder.name}.txt")
        dataset = trackeval.datasets.MotChallenge2DBox(
            {
                "GT_FOLDER": str(folder.parent),
                "TRACKERS_FOLDER": scratch,
                "SKIP_SPLIT_FOL": True,
                "SEQ_INFO": {folder.name: None},  # So that it reads seqinfo.ini.
            }
        )
        raw = dataset.get_raw_seq_data("truth", folder.name)
        data = dataset.get_preprocessed_seq_data(raw, "pedestrian")
    for metric, name in ("HOTA", "HOTA"), ("CLEAR", "MOTA"), ("Identity", "IDF1"):
        value = getattr(trackeval.metrics, metric)().eval_sequence(data)[name]
        yield f"TrackEval {name}", float(np.mean(value)), 1 - 1e-9, 1


def joint_scores(folder: Path) -> Iterator[Score]:
    cv2 = import_module("cv2")
    with (folder / "joints.csv").open() as file:
        names = "frame", "x", "y", "z", "u", "v"
        rows = [[float(r[n]) for n in names] for r in csv.DictReader(file) if r["sight"] != "0"]
    joints, worst = np.array(rows), 0.0
    for camera in json.loads((folder / "camera.json").read_text())["frames"]:
        own = joints[joints[:, 0] == camera["frame"]]
        if len(own) == 0:
            continue
        keys = "rvec", "tvec", "camera_matrix", "distortion_coefficients"
        lens = [np.array(camera[key], dtype=float) for key in keys]
        pixels, _ = cv2.projectPoints(own[:, 1:4].copy(), *lens)
        (_, skew, _), (_, fy, cy), _ = lens[2]
        pixels[..., 0] += skew * (pixels[..., 1] - cy) / fy  # OpenCV ignores it.
        worst = max(worst, np.hypot(*(pixels[:, 0] - own[:, 4:]).T).max())
    yield "Pixels between OpenCV's joints and ours, at most", worst, 0, 0.5


def main(folders: list[str]) -> int:
    failed = False
    for folder in folders:
        print(folder)
        for check in coco_scores, mask_scores, track_scores, joint_scores:
            with redirect_stdout(io.StringIO()):
                scores = list(check(Path(folder).resolve()))
            for name, value, least, most in scores:
                passed = least <= value <= most
                failed |= not passed
                print(f"  {name}: {value:.4g}{'' if passed else '  FAILED'}")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]) if sys.argv[1:] else __doc__)
