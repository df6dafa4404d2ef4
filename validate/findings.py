"""Figures beside their criteria, and the table of them."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise


@dataclass(frozen=True)
class Finding:
    figure: str
    value: str
    criterion: str = ""
    holds: bool | None = None  # None for a figure that is only reported.

    @property
    def verdict(self) -> str:
        return {None: "reported", True: "pass", False: "**FAIL**"}[self.holds]


Results = dict[str, list[Finding]]  # By the title of the test.


def listed(values: Iterable[float], decimals: int) -> str:
    return ", ".join(f"{value:.{decimals}f}" for value in values)


def reported(figure: str, values: Iterable[float], decimals: int = 2) -> Finding:
    return Finding(figure, listed(values, decimals))


def within(
    figure: str,
    value: float,
    low: float = -math.inf,
    high: float = math.inf,
    decimals: int = 2,
) -> Finding:
    least, most = listed([low], decimals), listed([high], decimals)
    if low == high:
        criterion = least
    elif math.isinf(low):
        criterion = f"at most {most}"
    elif math.isinf(high):
        criterion = f"at least {least}"
    else:
        criterion = f"{least} to {most}"
    return Finding(figure, listed([value], decimals), criterion, bool(low <= value <= high))


def near(figure: str, value: float, expected: float, share: float) -> Finding:
    holds = bool(abs(value - expected) <= share * expected)
    return Finding(figure, f"{value:.2f}", f"{expected:.2f} ± {share:.0%}", holds)


def rising(figure: str, values: Sequence[float], decimals: int = 2) -> Finding:
    holds = all(before < after for before, after in pairwise(values))
    return Finding(figure, listed(values, decimals), "rising", holds)


def table(results: Results, *, padded: bool) -> str:
    """In Markdown. Padding lines up the columns for a terminal."""
    rows = [["Test", "Figure", "throng", "Criterion", "Result"], ["---"] * 5]
    for title, findings in results.items():
        for index, found in enumerate(findings):
            name = "" if index else title
            rows.append([name, found.figure, found.value, found.criterion, found.verdict])
    widths = [max(map(len, column)) if padded else 0 for column in zip(*rows, strict=True)]
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in rows)


def tally(results: Results) -> tuple[int, int]:
    """How many criteria hold, and how many there are."""
    verdicts = [f.holds for findings in results.values() for f in findings if f.holds is not None]
    return sum(verdicts), len(verdicts)
