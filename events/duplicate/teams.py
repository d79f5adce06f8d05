"""A match between two teams, which play each board in two rooms."""

from collections.abc import Iterable
from typing import NamedTuple

from events.duplicate.methods import imps
from events.wording import Json

TEAM_IMPS = "team-imps"


class Swing(NamedTuple):
    """One board. The home team sits North-South in the open room, and both scores are North-South's."""

    board: int
    open_room: int
    closed_room: int

    @property
    def home_imps(self) -> int:
        return imps(self.open_room - self.closed_room)


def score_match(home: str, visitors: str, swings: Iterable[Swing]) -> Json:
    boards = [swing._asdict() | {"imps": swing.home_imps} for swing in swings]
    return {
        "home": home,
        "visitors": visitors,
        "home_imps": sum(max(0, board["imps"]) for board in boards),
        "visitors_imps": sum(max(0, -board["imps"]) for board in boards),
        "boards": boards,
    }
