"""The measured cases: scenes that repeat an experiment, with its figures in their comments."""

import re
from collections.abc import Iterator
from pathlib import Path

import yaml

from .findings import Finding, near
from .runner import Throng

FIGURES = {"flow": "Flow, people/s", "density": "Density, people/m²", "speed": "Speed, m/s"}


def find(data: Path) -> dict[str, Path]:
    paths = sorted((data / "cases").glob("real_*.yaml"))
    return {f"Measured: {p.stem.removeprefix('real_').replace('_', ' ')}": p for p in paths}


def judge(throng: Throng, case: Path) -> Iterator[Finding]:
    """A comment reads `#> stream: {line: ..., area: ..., flow: [measured, tolerance], ...}`."""
    comments = re.findall(r"^#> (.*)$", case.read_text(), re.MULTILINE)
    wanted = yaml.safe_load("\n".join(comments))["stream"]
    flow, samples = throng.run(case).tracks.stream(wanted["line"], wanted["area"])
    for (key, figure), value in zip(FIGURES.items(), (flow, *samples.means()), strict=True):
        if key in wanted:
            yield near(figure, value, *wanted[key])
