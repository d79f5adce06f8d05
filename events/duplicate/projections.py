"""Duplicate nights: the pinned method, the boards with their travellers, and who the pairs are."""

from typing import Any, NamedTuple

from events.duplicate.events import BoardPrepared, BoardScored, BoardsReleased, MethodPinned, PairsNamed, RankingPosted
from events.log.envelope import Event
from events.log.projection import Rows, existing, projection
from events.standings.projections import RankedTable, hand_over_to_ranking
from events.tables.events import TableOpened
from events.tables.projections import TableRow


@projection("proj_duplicate_nights")
class DuplicateNight(NamedTuple):
    night: str
    method: str
    version: int
    fields: int
    posted: dict[str, str]  # the id of the entered results of each field; the only field is "all"


@projection("proj_boards", key_size=2)
class NightBoard(NamedTuple):
    night: str
    number: int
    dealer: str | None
    vulnerable: str | None
    hands: dict[str, list[str]]  # by seat
    released: bool
    lines: list[list[Any]]  # a `lines.Line` each, without its board


@projection("proj_pairs", key_size=2)
class Pair(NamedTuple):
    night: str
    pair: str
    players: list[str]


def board_of(rows: Rows, night: str, number: int) -> NightBoard:
    return rows.get(NightBoard, night, number) or NightBoard(night, number, None, None, {}, False, [])


def plays_duplicate(opening: Event[TableOpened]) -> bool:
    return bool(opening.data["game"] == "bridge" and opening.data["options"]["scoring"] == "duplicate")


def pin(rows: Rows, event: Event[MethodPinned]) -> None:
    data, before = event.data, rows.get(DuplicateNight, event.stream)
    rows.put(
        DuplicateNight(event.stream, data["method"], data["version"], data["fields"], before.posted if before else {})
    )


def prepare(rows: Rows, event: Event[BoardPrepared]) -> None:
    data = event.data
    board = board_of(rows, event.stream, data["board"])
    rows.put(board._replace(dealer=data["dealer"], vulnerable=data["vulnerable"], hands=data["hands"]))


def release(rows: Rows, event: Event[BoardsReleased]) -> None:
    for number in event.data["boards"]:
        rows.put(board_of(rows, event.stream, number)._replace(released=True))


def name_pairs(rows: Rows, event: Event[PairsNamed]) -> None:
    for pair, players in event.data["pairs"]:
        if players:
            rows.put(Pair(event.stream, pair, players))
        else:
            rows.delete(Pair, event.stream, pair)


def score(rows: Rows, event: Event[BoardScored]) -> None:
    board = board_of(rows, event.stream, event.data["board"])
    kept = [line for line in board.lines if line[:2] not in event.data["struck"]]
    rows.put(board._replace(lines=[*kept, *event.data["lines"]]))


def post(rows: Rows, event: Event[RankingPosted]) -> None:
    rows.put(existing(rows, DuplicateNight, event.stream)._replace(posted=event.data["results"]))
    for table in event.data["tables"]:
        hand_over_to_ranking(rows, RankedTable(event.stream, table), existing(rows, TableRow, table).results())


def open_after_posting(rows: Rows, event: Event[TableOpened]) -> None:
    """Keep a new duplicate table out of the standings if its night's ranking is already posted."""
    if plays_duplicate(event) and (night := rows.get(DuplicateNight, event.data["night"])) and night.posted:
        rows.put(RankedTable(night.night, event.stream))
