"""Duplicate nights: the pinned method, the boards with their travellers, and who the pairs are."""

from typing import Any, NamedTuple

from events.duplicate.events import (
    BoardPrepared,
    BoardScored,
    BoardsReleased,
    MethodPinned,
    PairsNamed,
    RankingCounted,
    RankingPosted,
)
from events.log.envelope import Event
from events.log.projection import Facts, Rows, existing, projection
from events.standings.events import IMPS, PERCENTAGE, POINTS, SCALES
from events.standings.projections import (
    Entered,
    RankedTable,
    hand_over_to_ranking,
    pooled,
    replace_entered,
    take_back_from_ranking,
)
from events.tables.events import ActionRecorded, TableCorrected, TableOpened
from events.tables.projections import TableRow

GAME = "bridge"


@projection("proj_duplicate_nights", version=3)
class DuplicateNight(NamedTuple):
    night: str
    method: str
    version: int
    convention: str
    rounding: str
    ties: str
    fields: int
    is_posted: bool = False  # a director has had it ranked, whatever there is to compare


@projection("proj_counted_rankings")
class CountedRanking(NamedTuple):
    """What a night's ranking has put in the standings. It is apart from `DuplicateNight`, which hides cards."""

    night: str
    counts: bool
    results: dict[str, str]  # the id of the entered results of each field; the only field is "all"


@projection("proj_duplicate_tables", key_size=2)
class DuplicateTable(NamedTuple):
    night: str
    table_id: str
    is_from_file: bool = False  # it has a `reported` hand, and has not been corrected since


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


def board_of(rows: Rows | Facts, night: str, number: int) -> NightBoard:
    return rows.get(NightBoard, night, number) or NightBoard(night, number, None, None, {}, False, [])


def counted_of(rows: Rows | Facts, night: str) -> CountedRanking:
    return rows.get(CountedRanking, night) or CountedRanking(night, False, {})


def scale_of(method: str) -> str:
    return PERCENTAGE if method == "matchpoints" else IMPS


def pin(rows: Rows, event: Event[MethodPinned]) -> None:
    data, before = event.data, rows.get(DuplicateNight, event.stream)
    is_posted = before is not None and before.is_posted
    rows.put(DuplicateNight(event.stream, **data, is_posted=is_posted))
    _mark_pooled(rows, event.stream, data["method"])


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
    night, data = existing(rows, DuplicateNight, event.stream), event.data
    rows.put(night._replace(is_posted=True))
    rows.put(CountedRanking(night.night, True, data["results"]))
    _hand_over(rows, night.night, data["tables"])
    _mark_pooled(rows, night.night, night.method)


def count(rows: Rows, event: Event[RankingCounted]) -> None:
    night, data = event.stream, event.data
    rows.put(CountedRanking(night, data["counts"], data["results"]))
    _hand_over(rows, night, data["tables"])
    for table in data["returned"]:
        take_back_from_ranking(rows, RankedTable(night, table), existing(rows, TableRow, table).results())


def _hand_over(rows: Rows, night: str, tables: list[str]) -> None:
    for table in tables:
        hand_over_to_ranking(rows, RankedTable(night, table), existing(rows, TableRow, table).results())


def _mark_pooled(rows: Rows, night: str, method: str) -> None:
    """Give a scale to a ranking that the first release stored without one."""
    for results in counted_of(rows, night).results.values():
        entered = existing(rows, Entered, results)
        if entered.scale == POINTS or entered.scale not in SCALES:
            replace_entered(rows, entered, entered._replace(scale=pooled(scale_of(method))))


def open_table(rows: Rows, event: Event[TableOpened]) -> None:
    """Note a duplicate table, and keep it out of the standings if its night's ranking counts."""
    night = event.data["night"]
    if event.data["game"] == GAME and event.data["options"]["scoring"] == "duplicate":
        rows.put(DuplicateTable(night, event.stream))
        if counted_of(rows, night).counts:
            rows.put(RankedTable(night, event.stream))


def note_report(rows: Rows, event: Event[ActionRecorded]) -> None:
    if event.data["action"]["type"] == "reported":
        rows.put(DuplicateTable(existing(rows, TableRow, event.stream).night, event.stream, is_from_file=True))


def correct_table(rows: Rows, event: Event[TableCorrected]) -> None:
    """Follow a table's scoring, which a correction can change."""
    table = existing(rows, TableRow, event.stream)
    if table.game != GAME:
        return
    is_duplicate = rows.get(DuplicateTable, table.night, table.id) is not None
    for change in event.data["changes"]:
        if "scoring" in change.get("options", ()):
            is_duplicate = change["options"]["scoring"] == "duplicate"
    if is_duplicate:
        rows.put(DuplicateTable(table.night, table.id))
    else:
        rows.delete(DuplicateTable, table.night, table.id)
