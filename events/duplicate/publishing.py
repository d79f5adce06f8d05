"""A duplicate ranking and its travellers as a publication stores them, and how two versions of them differ."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from events.duplicate.lines import Line
from events.duplicate.methods import rounded
from events.duplicate.travellers import stored_line
from events.standings.publishing import place_in_words
from events.wording import Sentence, say


class PairFigure(NamedTuple):
    pair: str
    field: str | None
    place: int | None
    score: str  # the percentage or the IMPs, as shown
    boards: int
    penalty: str | None
    players: list[list[str | None]]  # each one's id, and the digest of the name that they had


class LineFigure(NamedTuple):
    board: int
    stored: list[Any]
    group: int
    repeated: bool
    awards: list[str]
    percentages: list[str] | None

    def line(self) -> Line:
        return Line(self.board, *self.stored)._replace(group=self.group, repeated=self.repeated)


class PairFigures(NamedTuple):
    """All that a publication holds of a duplicate night."""

    method: str
    minimum_share: int
    pairs: list[PairFigure]
    lines: list[LineFigure]


def two_decimals(exact: Fraction) -> str:
    return f"{float(rounded(exact, 2)):.2f}"


def line_figure(line: Line, awards: Sequence[Fraction], top: int | None) -> LineFigure:
    shares = [two_decimals(100 * award / top) for award in awards] if top else None
    return LineFigure(line.board, stored_line(line), line.group, line.repeated, list(map(two_decimals, awards)), shares)


def changed_pairs(before: PairFigures, after: PairFigures) -> Iterator[Sentence]:
    old, new = ({one.pair: one for one in figures.pairs} for figures in (before, after))
    for pair in new | old:
        was, now = _standing(old.get(pair)), _standing(new.get(pair))
        if was != now:
            yield say("Pair {pair} had {before}, and now has {after}.", pair=pair, before=was, after=now)
        if pair in old and pair in new and _players(old[pair]) != _players(new[pair]):
            yield say("Pair {pair} has other players.", pair=pair)


def changed_boards(before: PairFigures, after: PairFigures) -> Iterator[Sentence]:
    """Name the boards whose results differ. It never says how, since a board may not be released yet."""
    old, new = _results(before), _results(after)
    if boards := [board for board in sorted(old | new) if old.get(board) != new.get(board)]:
        yield say("Boards whose results have changed: {boards}.", boards=boards)


def _standing(pair: PairFigure | None) -> Sentence:
    return place_in_words(pair.place, pair.score) if pair else say("no result")


def _players(pair: PairFigure) -> set[str | None]:
    return {player for player, _ in pair.players}


def _results(figures: PairFigures) -> dict[int, set[str]]:
    boards = defaultdict[int, set[str]](set)
    for one in figures.lines:
        boards[one.board].add(repr((one.stored, one.group, one.repeated)))
    return boards
