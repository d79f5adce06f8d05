"""A table of Cardnight's own, for what a night's ranking needs and neither PBN nor USEBIO has a place for.

PBN carries it as a tag, and USEBIO as an XML comment, so other programs pass over it. It holds no reasons.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from events.duplicate.adjustments import (
    IMPS,
    LARGEST_PENALTY,
    MOST_GROUPS,
    MOST_PENALTIES,
    NO_ADJUSTMENTS,
    PERCENT,
    Adjustments,
    Penalty,
)
from events.duplicate.lines import Line, is_known
from events.refusal import Refusal
from events.wording import Sentence, say
from service.formats.bridge.game import SectionTable
from service.formats.bridge.score_tables import rows_of
from service.formats.bridge.words import whole_number

DIRECTOR_TABLE, DIRECTOR_COLUMNS = "CardnightDirectorTable", "Kind;Board;PairId;Value"
MINIMUM, FOULED, WINNERS, WEIGHTED, CONVENTION = "MinimumShare", "FouledGroup", "Winners", "Weighted", "Convention"
MOST_ROWS = 20_000
_PENALTY_KINDS = {PERCENT: "PenaltyPercent", IMPS: "PenaltyIMPs"}
_PENALTY_UNITS = {kind: unit for unit, kind in _PENALTY_KINDS.items()}
# These rows only say what a PBN file has had to leave out.
_LOST = {
    WEIGHTED: say("Board {board} had a weighted score, and the file has only its likeliest outcome. Enter it again."),
    CONVENTION: say("The night was not scored by the usual convention. Choose it again on the Duplicate page."),
}
_UNUSED = say(
    "This penalty, fouled board or minimum share does not fit the file’s travellers, and is not used. "
    "Enter it on the Duplicate page."
)


class DirectorRow(NamedTuple):
    kind: str
    board: int | None = None
    pair: str | None = None
    value: int | None = None


class DirectorTable(NamedTuple):
    adjustments: Adjustments
    fields: int = 1


def adjustment_rows(adjustments: Adjustments | None) -> Iterator[DirectorRow]:
    """List the rows of a night's adjustments, which are None if it never had any.

    If all were withdrawn there is still a row, so that a corrected copy withdraws them where it is imported.
    """
    if adjustments is None:
        return
    if adjustments.minimum_share or not (adjustments.penalties or adjustments.fouled):
        yield DirectorRow(MINIMUM, value=adjustments.minimum_share)
    for penalty in adjustments.penalties_in_force():
        yield DirectorRow(_PENALTY_KINDS[penalty.unit], pair=penalty.pair, value=penalty.amount)
    for board, groups in adjustments.fouled.items():
        for number, pairs in enumerate(groups, start=1):
            yield from (DirectorRow(FOULED, int(board), pair, number) for pair in pairs)


def read_director_table(
    table: SectionTable, lines: Sequence[Line], doubts: list[Sentence], number_of: Callable[[str], str] = str
) -> DirectorTable:
    """Read the table of a session with these lines. Each row that cannot be used is noted in `doubts`.

    `number_of` turns a pair as the file writes it into its number in `lines`.
    """
    seated = {(line.board, pair) for line in lines for pair in (line.ns, line.ew) if is_known(pair)}
    pairs, minimum, fields = {pair for _, pair in seated}, 0, 1
    penalties, groups = list[Penalty](), defaultdict[int, dict[str, int]](dict)
    if table.body.count("\n") > MOST_ROWS:
        raise Refusal(
            "too_many_rows", "Line {line}: this table may have at most {most} rows.", line=table.line, most=MOST_ROWS
        )
    for at, cells, _ in rows_of(table):
        kind, pair = cells.get("kind", ""), number_of(cells.get("pairid", ""))
        board, stated = whole_number(cells.get("board", "")) or 0, whole_number(cells.get("value", ""))
        value = -1 if stated is None else stated
        is_penalty = kind in _PENALTY_UNITS and pair in pairs and 1 <= value <= LARGEST_PENALTY
        if kind == MINIMUM and 0 <= value <= (100 if lines else 0):
            minimum = value
        elif kind == WINNERS and value == 2:
            fields = value
        elif is_penalty and len(penalties) < MOST_PENALTIES:
            penalties.append(Penalty(at, pair, value, _PENALTY_UNITS[kind]))
        elif kind == FOULED and (board, pair) in seated and 1 <= value <= MOST_GROUPS:
            groups[board][pair] = value
        else:
            cause = _LOST[kind]._replace(facts={"board": board}) if kind in _LOST else _UNUSED
            doubts.append(say("Line {line}: {cause}", line=at, cause=cause))
    fouled = {str(board): _as_lists(group_of) for board, group_of in groups.items()}
    adjustments = NO_ADJUSTMENTS._replace(fouled=fouled, penalties=list(map(list, penalties)), minimum_share=minimum)
    return DirectorTable(adjustments, fields)


def _as_lists(group_of: dict[str, int]) -> list[list[str]]:
    """Turn each pair's group number into a list of the pairs in each group."""
    numbers = sorted(set(group_of.values()))
    return [sorted(pair for pair, group in group_of.items() if group == number) for number in numbers]
