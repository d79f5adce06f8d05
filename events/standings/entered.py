"""What may be entered as a table's results when no play was recorded."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from events.games.game import Game
from events.ranking import places_by
from events.refusal import Refusal

MOST_LINES = 800  # what one event holds
LARGEST_FIGURE = 10**9


class EnteredLine(NamedTuple):
    player: str
    place: int | None = None
    points: int | None = None
    chips: int | None = None


def placed_lines(game: Game[Any], lines: Sequence[EnteredLine]) -> list[list[Any]]:
    """Check entered lines and return their stored form, where places run 1, 1, 3 however they were written."""
    if len(lines) > MOST_LINES:
        raise Refusal("too_many_players", "One table's results hold at most {most} players.", most=MOST_LINES)
    for player, times in Counter(line.player for line in lines).items():
        if times > 1:
            raise Refusal("repeated_player", "{player} is at one table twice.", player=player)
    for line in lines:
        if line.place is not None and line.place < 1:
            raise Refusal("out_of_range", "The place of {player} must be 1 or more.", player=line.player)
        if any(abs(figure or 0) > LARGEST_FIGURE for figure in line[1:]):
            raise Refusal(
                "out_of_range", "A figure of {player} is past {most}.", player=line.player, most=LARGEST_FIGURE
            )
    places = places_by(_merit(game, lines))
    return sorted([line.player, places[line.player], line.points or 0, line.chips or 0] for line in lines)


def _merit(game: Game[Any], lines: Sequence[EnteredLine]) -> dict[str, int]:
    """Give each player a figure to rank by, where higher is better.

    It is the first that every line has of: the place, what the game is played for, and the other figure.
    """
    for measure in ("place", game.plays_for, "points", "chips"):
        figures = {line.player: getattr(line, measure) for line in lines}
        if None not in figures.values():
            return {player: -figure if measure == "place" else figure for player, figure in figures.items()}
    raise Refusal("no_result", "Give a place to every player of the table, or points to all, or chips to all.")
