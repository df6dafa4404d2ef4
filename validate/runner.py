"""Runs scenes through the throng command."""

import json
import subprocess
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import yaml

from .tracks import Tracks

ROOT = Path(__file__).resolve().parent.parent
COLUMNS = ("id", "time", "x", "y", "z", "radius")
Settings = Mapping[str, object]  # For --set.


class RunError(Exception):
    """throng refused a scene, or people who should have left did not."""


@dataclass(frozen=True)
class Run:
    tracks: Tracks
    seconds: float
    left: int


def example(test: int) -> Path:
    return next((ROOT / "examples/rimea").glob(f"{test:02}_*.yaml"))


def read_scene(path: Path) -> dict[str, Any]:
    scene: dict[str, Any] = yaml.safe_load(path.read_text())
    return scene


def read_tracks(path: Path) -> Tracks:
    with path.open() as file:
        names = file.readline().strip().split(",")
        columns = [names.index(name) for name in COLUMNS]
        return Tracks(np.loadtxt(file, delimiter=",", usecols=columns, ndmin=2))


@dataclass(frozen=True)
class Throng:
    program: Path
    seed: int

    def run(
        self,
        scene: Path,
        settings: Settings | None = None,
        *,
        sample: float = 0.1,
        repeat: int = 0,
        empties: bool = True,
    ) -> Run:
        """Each `repeat` has a seed of its own. If the scene `empties`, everybody must leave."""
        command = [str(self.program), "run", str(scene), "--threads", "1", "--summary", "-"]
        command += ["--seed", str(self.seed + 1000 * repeat), "--sample", str(sample)]
        for key, value in (settings or {}).items():
            command += ["--set", f"{key}={json.dumps(value)}"]
        with tempfile.TemporaryDirectory() as folder:
            csv = Path(folder, "tracks.csv")
            done = subprocess.run(
                [*command, "--trajectories", str(csv)], capture_output=True, text=True, check=False
            )
            if done.returncode != 0:
                raise RunError(f"{' '.join(command)}\n{done.stderr.strip()}")
            summary = json.loads(done.stdout)
            stuck = summary["remaining"] + summary["not_entered"]
            if empties and stuck:
                raise RunError(f"{' '.join(command)}\n{stuck} people never left")
            return Run(read_tracks(csv), summary["simulated_seconds"], summary["left"])
