"""The one rule that keeps unlike figures apart.

A sum of points takes in one scale only. Where results on several scales meet, margins decide instead of points.
"""

from collections.abc import Iterable
from typing import NamedTuple, Protocol

from events.games.registry import find_game
from events.standings.events import POINTS, SCALES
from events.standings.projections import true_scale


class Scored(Protocol):
    """A result, or a total of results."""

    @property
    def game(self) -> str: ...
    @property
    def scale(self) -> str: ...
    @property
    def points(self) -> int: ...
    @property
    def margin(self) -> int: ...


class Adding(NamedTuple):
    """How points add up among some results."""

    scale: str = POINTS  # the one that sums take in
    leaves_out: bool = False  # some results are on another scale
    is_one_figure: bool = True  # what is added comes from one game, and means one thing

    def points(self, scored: Scored) -> int:
        return scored.points if scored.scale == self.scale or scored.scale not in SCALES else 0

    def merit(self, scored: Scored) -> int:
        """Give the figure to rank by: the points, or the margin where scales differ."""
        return scored.margin if self.leaves_out else scored.points


def has_points(scored: Scored) -> bool:
    return bool(scored.points) or find_game(scored.game).plays_for == "points"


def adding_among(scope: Iterable[Scored]) -> Adding:
    kinds = {(scored.game, scored.scale) for scored in scope if has_points(scored)}
    scales = {scale for _, scale in kinds}
    apart = [scale for scale in SCALES if scale in scales]
    added = {(game, true_scale(scale)) for game, scale in kinds if scale not in apart[1:]}
    return Adding(apart[0] if apart else min(added, default=("", POINTS))[1], len(apart) > 1, len(added) <= 1)
