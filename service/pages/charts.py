"""The geometry of a line chart. `parts/chart.html` draws it."""

from collections.abc import Sequence
from itertools import count
from math import ceil, floor
from typing import NamedTuple

WIDTH, HEIGHT, LEFT, RIGHT, MARGIN = 560, 320, 64, 36, 30
MOST_LINES, MOST_LABELS, LABEL_HEIGHT = 8, 5, 20


class Line(NamedTuple):
    name: str
    points: str
    end_x: float
    label_y: float


class Chart(NamedTuple):
    lines: list[Line]
    levels: list[tuple[float, int]]  # height, and the figure there
    labels: list[tuple[float, str]]
    width: int = WIDTH
    height: int = HEIGHT
    left: int = LEFT
    right: int = WIDTH - RIGHT


def line_chart(labels: Sequence[str], series: Sequence[tuple[str, Sequence[float | None]]], base: int = 0) -> Chart:
    """Lay out a chart of the first eight series. Each has a value or None for each label. The scale includes `base`."""
    series = [(name, values) for name, values in series if any(value is not None for value in values)][:MOST_LINES]
    figures = [base, *(value for _, values in series for value in values if value is not None)]
    step = _round_step((max(figures) - min(figures)) / 5)
    low = floor(min(figures) / step) * step
    high = max(ceil(max(figures) / step) * step, low + step)

    def x(place: int) -> float:
        return round(LEFT + place * (WIDTH - LEFT - RIGHT) / max(1, len(labels) - 1), 1)

    def y(value: float) -> float:
        return round(HEIGHT - MARGIN - (value - low) * (HEIGHT - 1.5 * MARGIN) / (high - low), 1)

    paths = [[(x(place), y(value)) for place, value in enumerate(values) if value is not None] for _, values in series]
    lines = [
        Line(name, " ".join(f"{across},{up}" for across, up in (path[0], *path)), path[-1][0], label_y)
        for (name, _), path, label_y in zip(series, paths, _spread([path[-1][1] for path in paths]), strict=True)
    ]
    marked = range(0, len(labels), ceil(len(labels) / MOST_LABELS) or 1)
    return Chart(
        lines, [(y(level), level) for level in range(low, high + 1, step)], [(x(n), labels[n]) for n in marked]
    )


def _round_step(least: float) -> int:
    return next(int(lead * 10**power) for power in count() for lead in (1, 2, 5) if lead * 10**power >= least)


def _spread(heights: list[float]) -> list[float]:
    """Move labels apart, so that lines which end together can still be told apart."""
    placed, lowest = heights.copy(), 0.0
    for line in sorted(range(len(heights)), key=heights.__getitem__):
        placed[line] = lowest = max(heights[line], lowest + LABEL_HEIGHT * bool(lowest))
    overflow = max(0, lowest - HEIGHT + MARGIN)
    return [height - overflow for height in placed]
