"""The likely slips on a night's travellers. They are for the director, and never reach a table."""

from typing import TypedDict

from events.duplicate.adjustments import adjustments_of
from events.duplicate.evening_projections import CHECKED, LineMark
from events.duplicate.projections import NightBoard
from events.duplicate.slips import likely_slips
from events.duplicate.travellers import traveller
from events.nights.nights import find_night
from service.storage.read import Read
from service.usecases.callers import DIRECTOR
from service.usecases.context import Context, query
from service.usecases.duplicate.own_play import boards_to_come


class LikelySlip(TypedDict):
    board: int
    ns: str
    ew: str
    rule: str
    message: str


class LikelySlips(TypedDict):
    items: list[LikelySlip]


@query(DIRECTOR)
def list_slips(context: Context, log: Read, night_id: str) -> LikelySlips:
    """List the lines that look wrong, but for those that a director has checked, and those of a fouled board."""
    to_come, fouled = boards_to_come(context, log, find_night(log, night_id).id), adjustments_of(log, night_id).fouled
    checked = {(mark.board, mark.ns, mark.ew) for mark in log.find(LineMark, night=night_id) if mark.mark == CHECKED}
    return {
        "items": [
            {
                "board": board.number,
                "ns": line.ns,
                "ew": line.ew,
                "rule": rule,
                "message": sentence.render(translate=context.translate),
            }
            for board in log.find(NightBoard, night=night_id)
            if board.number not in to_come and str(board.number) not in fouled
            for line, rule, sentence in likely_slips(traveller(board), board.hands)
            if (board.number, line.ns, line.ew) not in checked
        ]
    }
