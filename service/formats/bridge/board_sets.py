"""The hand records and score tables of a file, as sets of boards that one night can hold."""

import datetime
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from events.duplicate.adjustments import Adjustments
from events.duplicate.lines import Line, is_known
from events.duplicate.travellers import MOST_BOARDS, MOST_LINES, PAIR_NUMBER
from events.games.bridge.calls import SEATS
from events.wording import Json, Sentence, say
from service.formats.bridge.annotations import annotations_text
from service.formats.bridge.director_table import DirectorTable, read_director_table
from service.formats.bridge.game import BridgeGame
from service.formats.bridge.partners import players_of
from service.formats.bridge.score_tables import contradictions, too_many_scores
from service.formats.bridge.sessions import session_of, tabled_rows
from service.formats.bridge.words import deal_text, is_impossible

MOST_SETS = 20  # of one date


class BoardSet(NamedTuple):
    date: datetime.date | None
    line: int
    deals: dict[int, Json]  # dealer, vulnerability and hands, by board
    travellers: dict[int, list[Line]]
    pairs: dict[str, list[str]]  # the players' names
    method: str | None
    fields: int
    notes: Mapping[int, str] = {}  # each board's annotations
    adjustments: Adjustments | None = None  # None if the file does not state any
    is_date_borrowed: bool = False


@dataclass
class _Gathered:
    date: datetime.date | None
    games: list[BridgeGame] = field(default_factory=list)
    boards: dict[int, BridgeGame] = field(default_factory=dict)

    def takes(self, game: BridgeGame) -> bool:
        known = self.boards.setdefault(game.board or 0, game)
        if deal_text(known.hands) != deal_text(game.hands):
            return False
        self.games.append(game)
        return True


def board_sets(games: Sequence[BridgeGame]) -> tuple[list[BoardSet], list[Sentence]]:
    """Group a file's boards into sets, with warnings about whatever is odd or left out.

    A board's number that comes again with other cards begins another set.
    """
    played = {deal_text(game.hands) for game in games if game.is_played}
    by_date: dict[datetime.date | None, list[_Gathered]] = {}
    warnings: list[Sentence] = []
    for place, given in enumerate(games, start=1):
        if given.director_table and not given.score_table:
            # There are no travellers for it to apply to, so each of its rows gets a warning.
            read_director_table(given.director_table, [], warnings)
        if not given.score_table and (given.is_played or not given.hands or deal_text(given.hands) in played):
            warnings += given.doubts
            continue
        game = given if given.board else replace(given, board=place).settle()
        warnings += contradictions(game)
        if not game.is_played and game.hands and not _whole_hands(game):
            warnings.append(say("Line {line}: the deal is impossible or has no whole hand.", line=game.line))
        if game.score_table or _whole_hands(game):
            sets = by_date.setdefault(game.date, [])
            if not _place(game, sets):
                warnings.append(say("Line {line}: there are too many boards to keep this one.", line=game.line))
    return [_board_set(gathered, warnings) for sets in by_date.values() for gathered in sets], warnings


def _place(game: BridgeGame, sets: list[_Gathered]) -> bool:
    if (game.board or 0) > MOST_BOARDS:
        return False
    if any(gathered.takes(game) for gathered in reversed(sets)):
        return True
    if len(sets) == MOST_SETS:
        return False
    sets.append(_Gathered(game.date))
    return sets[-1].takes(game)


def _whole_hands(game: BridgeGame) -> dict[str, list[str]]:
    whole = {} if is_impossible(game.hands) else game.hands
    return {SEATS[seat]: cards for seat, cards in sorted(whole.items()) if len(cards) == 13}


def _board_set(gathered: _Gathered, warnings: list[Sentence]) -> BoardSet:
    games = gathered.games
    session = session_of(tabled_rows(games), games)
    numbers = _pair_numbers([pair for line in session.lines for pair in (line.ns, line.ew)])
    travellers: dict[int, list[Line]] = {}
    for line in session.lines:
        travellers.setdefault(line.board, []).append(line._replace(ns=numbers[line.ns], ew=numbers[line.ew]))
        if len(travellers[line.board]) > MOST_LINES:
            raise too_many_scores(gathered.boards[line.board].line, MOST_LINES)
    deals = {
        number: {"dealer": SEATS[game.dealer or 0], "vulnerable": game.vulnerable, "hands": hands}
        for number, game in gathered.boards.items()
        if (hands := _whole_hands(game))
    }
    pairs = players_of(session, {pair: numbers[pair] for pair in numbers if is_known(pair)}, games[0].line, warnings)
    notes = {game.board or 0: annotations_text(game) for game in games if game.annotations and not game.is_played}
    lines = [line for traveller in travellers.values() for line in traveller]
    stated = director_table_in(games, lines, warnings, lambda pair: numbers.get(pair, ""))
    adjustments, fields = stated or (None, 1)
    fields = max(fields, session.fields)
    return BoardSet(
        gathered.date, games[0].line, deals, travellers, pairs, stated_method(games), fields, notes, adjustments
    )._replace(is_date_borrowed=games[0].is_date_borrowed)


def director_table_in(
    games: Sequence[BridgeGame], lines: Sequence[Line], doubts: list[Sentence], number_of: Callable[[str], str] = str
) -> DirectorTable | None:
    """Read the director's table that comes with a session's score tables, if there is one."""
    table = next((game.director_table for game in games if game.director_table and game.score_table), None)
    return read_director_table(table, lines, doubts, number_of) if table else None


def _pair_numbers(pairs: Sequence[str]) -> dict[str, str]:
    """Give each pair a number. A file may know its pairs only by name, and names must stay out of the log."""
    known = sorted({pair for pair in pairs if is_known(pair)})
    are_numbers = all(PAIR_NUMBER.fullmatch(pair) for pair in known)
    numbers = {pair: pair if are_numbers else str(place) for place, pair in enumerate(known, start=1)}
    return dict.fromkeys(pairs, "?") | numbers


def stated_method(games: Sequence[BridgeGame]) -> str | None:
    """Find the scoring method from what the file says of it, or else from the awards that it prints."""
    scoring = games[0].scoring.lower()
    header = next((game.score_table.header.lower() for game in games if game.score_table), "")
    if "butler" in scoring or "datum" in scoring + header:
        return "butler"
    if "imp" in scoring or ("imp_ns" in header and "mp_ns" not in header.replace("imp_ns", "")):
        return "cross-imps"
    return "matchpoints" if scoring.startswith(("mp", "match")) or "mp_ns" in header else None
