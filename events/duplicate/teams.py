"""A match between two teams, which play each board in two rooms."""

from collections.abc import Iterable
from typing import NamedTuple, TypedDict

from events.duplicate.methods import imps

TEAM_IMPS = "team-imps"


class Swing(NamedTuple):
    """One board. The home team sits North-South in the open room, and both scores are North-South's."""

    board: int
    open_room: int
    closed_room: int

    @property
    def home_imps(self) -> int:
        return imps(self.open_room - self.closed_room)


class MatchBoard(TypedDict):
    board: int
    open_room: int
    closed_room: int
    imps: int  # to the home team


class Match(TypedDict):
    home: str
    visitors: str
    home_imps: int
    visitors_imps: int
    boards: list[MatchBoard]


def score_match(home: str, visitors: str, swings: Iterable[Swing]) -> Match:
    boards = [
        MatchBoard(board=swing.board, open_room=swing.open_room, closed_room=swing.closed_room, imps=swing.home_imps)
        for swing in swings
    ]
    return {
        "home": home,
        "visitors": visitors,
        "home_imps": sum(max(0, board["imps"]) for board in boards),
        "visitors_imps": sum(max(0, -board["imps"]) for board in boards),
        "boards": boards,
    }
