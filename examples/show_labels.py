"""Draws one frame of a folder that `throng run --labels` wrote, with its labels.

Usage: show_labels.py FOLDER FRAME OUT.png    It needs NumPy and Matplotlib.
"""

import json
import sys
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle


def draw_people(boxes: Axes, joints: Axes, folder: Path, frame: int) -> None:
    coco = json.loads((folder / "coco.json").read_text())
    bones = np.array(coco["categories"][0]["skeleton"]) - 1
    for person in coco["annotations"]:
        if person["image_id"] != frame:
            continue
        for name, colour in ("full_bbox", "white"), ("bbox", "lime"):
            left, top, width, height = person[name]
            corner = (left - 0.5, top - 0.5)  # A pixel's middle is at whole numbers.
            boxes.add_patch(Rectangle(corner, width, height, fill=False, color=colour, lw=0.6))
        for ends in np.reshape(person["keypoints"], (-1, 3))[bones]:
            sight = ends[:, 2].min()
            if sight > 0:
                joints.plot(*ends[:, :2].T, color="yellow" if sight == 2 else "red", lw=0.8)


def main(folder: Path, frame: int, out: Path) -> None:
    name = f"{frame:06}"
    picture = plt.imread(next((folder / "img1").glob(f"{name}.*")))
    # Matplotlib scales 16 bits to 1.
    ids = np.rint(65535 * plt.imread(folder / f"masks/{name}.png"))
    metres = 65535 / 256 * plt.imread(folder / f"depth/{name}.png")
    figure, grid = plt.subplots(2, 2, figsize=(12.8, 12.8 * ids.shape[0] / ids.shape[1]))
    figure.subplots_adjust(0, 0, 1, 1, 0.006, 0.01)
    boxes, masks, depth, joints = np.ravel(grid)
    boxes.imshow(picture)
    joints.imshow(picture)
    hues = plt.get_cmap("hsv")(ids * 0.618 % 1)[..., :3]
    masks.imshow(np.where(ids[..., None] > 0, 0.25 + 0.75 * hues, 0.12))
    depth.imshow(np.divide(1, metres, out=np.zeros_like(metres), where=metres > 0), cmap="magma")
    for axes in boxes, masks, depth, joints:
        axes.set_axis_off()
        axes.set_autoscale_on(False)
    draw_people(boxes, joints, folder, frame)
    figure.savefig(out, dpi=100)


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), int(sys.argv[2]), Path(sys.argv[3]))
