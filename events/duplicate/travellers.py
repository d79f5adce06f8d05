"""What a duplicate night's tables and travellers add up to."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from events.disputes.ruled_result import RuledTable, is_void
from events.duplicate.lines import AVERAGE_PLUS, NO_PAIR, Line
from events.duplicate.projections import NightBoard
from events.games.bridge.calls import SEATS
from events.games.bridge.duplicate import standard_board
from events.games.bridge.state import DUPLICATE, Bridge
from events.games.fields import Integer
from events.games.play import Play, advance
from events.refusal import Refusal
from events.tables.table import Table
from events.wording import quoted

MOST_BOARDS = 999
BOARD_NUMBER = Integer(1, MOST_BOARDS)
LARGEST_SCORE = 99_999
MOST_LINES = 600  # on one board, which is what one event holds
FIRST_RELEASE_FIELDS = 8  # of a stored line
PAIR_NUMBER = re.compile(r"[A-Z]{0,3}[0-9]{1,6}(?: NS| EW)?")

Partners = tuple[str, ...]


class TableLine(NamedTuple):
    """A hand that was entered at a table. Its line does not name the pairs yet."""

    line: Line
    table: str
    partners: tuple[Partners, Partners]
    is_reported: bool


class Conditions(NamedTuple):
    dealer: str
    vulnerable: str


def conditions_of(board: NightBoard) -> Conditions:
    """Give a board's dealer and vulnerability: those of its hand record, or else the usual ones for its number."""
    usual = standard_board(board.number)
    return Conditions(board.dealer or SEATS[usual.dealer], board.vulnerable or usual.vulnerable)


def pair_number(typed: str, field: str) -> str:
    """Tidy and check a typed pair number. It goes into the log, so it may not be a name."""
    number = " ".join(typed.upper().split())
    if not PAIR_NUMBER.fullmatch(number):
        raise Refusal("bad_pair", "{typed} is not a pair's number such as 7, B7 or 7 NS.", typed=quoted(typed)).adding(
            field=field
        )
    return number


def stored_line(line: Line) -> list[Any]:
    """Give a line as it is stored. What the first release did not have is left off where it is empty."""
    played = [list(value) if isinstance(value, tuple) else value for value in line[1 : FIRST_RELEASE_FIELDS + 1]]
    later = [line.lead, line.weighted and list(map(list, line.weighted)), line.not_played]
    while later and not later[-1]:
        later.pop()
    return [*played, *later]


def traveller(board: NightBoard) -> list[Line]:
    return [Line(board.number, *stored) for stored in board.lines]


def duplicate_state(play: Play) -> Bridge | None:
    state = play.state
    return state if isinstance(state, Bridge) and state.scoring == DUPLICATE else None


def table_lines(table: Table) -> Iterator[TableLine]:
    """Yield a table's scores as corrected, and as the rulings in force adjust or void them."""
    state = duplicate_state(table.play)
    if state is None or is_void(table):
        return
    voided, adjusted = _ruled_hands(table)
    partners = state.seats[::2], state.seats[1::2]
    is_reported = any(step.action["type"] == "reported" for step in table.steps())
    for place, (board, contract, declarer, tricks, ns, ew) in enumerate(state.scored):
        if ns is not None and ew is not None and place not in voided:
            for_ns, for_ew = adjusted.get(place, (0, 0))
            seat = None if declarer is None else SEATS[declarer]
            split = None if for_ew == -for_ns else ew - ns + for_ew
            line = Line(board.number or 0, "", "", ns - ew + for_ns, None, contract, seat, tricks, split)
            yield TableLine(line, table.id, partners, is_reported)


def _ruled_hands(table: Table) -> tuple[set[int], dict[int, tuple[int, int]]]:
    """Return the indexes of the hands that rulings void, and the points that they add to each side of others."""
    ruled = RuledTable(table)
    if not ruled.rulings:
        return set(), {}
    rounds, seats = list(_rounds(table)), table.play.state_as(Bridge).seats
    voided = {rounds[number].hand for number in ruled.void_rounds if rounds[number].is_scored}
    adjusted: dict[int, tuple[int, int]] = {}
    for ruling in ruled.rulings:
        number, points = ruled.round_of(ruling.action), ruled.adjustment(ruling).points
        if points and number is not None and number < len(rounds):
            for_ns, for_ew = (max((points.get(p, 0) for p in seats[side::2]), key=abs) for side in (0, 1))
            before = adjusted.get(rounds[number].hand, (0, 0))
            adjusted[rounds[number].hand] = before[0] + for_ns, before[1] + for_ew
    return voided, adjusted


class _Round(NamedTuple):
    hand: int  # the index, among the table's scored hands, of the one that an adjustment in this round changes
    is_scored: bool


def _rounds(table: Table) -> Iterator[_Round]:
    """Yield a table's finished rounds.

    One that was scrapped belongs to the hand that is dealt next. An `end` between hands belongs to the last hand.
    """
    play = table.opening()
    for step in table.steps():
        before, kind = play.state_as(Bridge), step.action["type"]
        play, outcome = advance(play, step.action)
        if outcome.ends_round:
            is_scored = not play.game.moves[kind].scraps
            is_last_hand = is_scored or (kind == "end" and before.hand is None)
            yield _Round(len(play.state_as(Bridge).scored) - is_last_hand, is_scored)


def share_a_board(at_tables: Iterable[TableLine]) -> bool:
    """Tell whether different pairs have scores on one board.

    Games from a file are not looked at, since a file of team matches is no pairs night.
    """
    first: dict[int, set[frozenset[str]]] = {}
    for line, _, partners, is_reported in at_tables:
        pairs = set(map(frozenset, partners))
        if not is_reported and first.setdefault(line.board, pairs) != pairs:
            return True
    return False


def night_lines(
    boards: Sequence[NightBoard], at_tables: Iterable[TableLine], numbers: Mapping[Partners, str], *, once: bool
) -> list[tuple[Line, str | None]]:
    """List a night's lines by board, each with the table that it came from, if any.

    A line on the traveller takes the place of what either of its pairs entered at a table for that board. So does a
    whole traveller for a game that came from a file, since such a file lists that game's score again. With `once`, a
    pair's second score on a board is cancelled.
    """
    lines: list[tuple[Line, str | None]] = [(line, None) for board in boards for line in traveller(board)]
    written = {(line.board, pair) for line, _ in lines for pair in (line.ns, line.ew, None)}
    entered: list[tuple[Line, str | None]] = []
    for line, table, partners, is_reported in at_tables:
        ns, ew = (numbers[pair] for pair in partners)
        if written.isdisjoint((line.board, pair) for pair in ((None,) if is_reported else (ns, ew))):
            (entered if once and not is_reported else lines).append((line._replace(ns=ns, ew=ew), table))
    return sorted([*lines, *_without_repeats(entered)], key=lambda found: found[0].board)


def _without_repeats(entered: Sequence[tuple[Line, str | None]]) -> Iterator[tuple[Line, str | None]]:
    """Cancel each score of a pair that had played the board. Opponents left with none get average-plus (Law 15B)."""
    played, cancelled = set[tuple[int, str]](), []
    for line, table in entered:
        seats = (line.board, line.ns), (line.board, line.ew)
        if played.isdisjoint(seats):
            played.update(seats)
            yield line, table
        else:
            cancelled.append((line, table))
    for line, table in cancelled:
        yield line._replace(repeated=True), table
        ns, ew = (NO_PAIR if (line.board, pair) in played else pair for pair in (line.ns, line.ew))
        played.update([(line.board, line.ns), (line.board, line.ew)])
        if ns != ew:
            yield Line(line.board, ns, ew, None, (AVERAGE_PLUS, AVERAGE_PLUS)), table
