"""A file's boards taken together: the travellers of a pairs session, or the two rooms of a match."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from events.duplicate.lines import Line, is_known
from events.duplicate.teams import Match, Swing, score_match
from events.games.bridge.calls import SIDES
from events.refusal import Refusal
from service.formats.bridge.game import BridgeGame
from service.formats.bridge.score_tables import ScoreRow, rows_of, score_rows
from service.formats.bridge.words import deal_text, name_of
from service.formats.file_table import FileTable

MOST_LINES = 500_000
Seats = set[tuple[int, int, str, str]]  # session, board, pair and section


class Session(NamedTuple):
    """`lines` name each pair in a way that is unique in the session; `rows` are as the file has them."""

    lines: list[Line]
    rows: list[ScoreRow]
    names: dict[str, str]  # by pair
    fields: int
    named_on: dict[str, int]  # the line of each pair's names


def tabled_rows(games: Iterable[BridgeGame]) -> Iterator[ScoreRow]:
    """Yield the rows of a file's score tables. A table that is repeated with each game of its board counts once."""
    seen: set[object] = set()
    boards: dict[int | None, list[object]] = {}
    for game in games:
        identity = game.date, deal_text(game.hands)
        if (
            game.score_table is None
            or (key := (game.board, identity, game.section, game.score_table.body.strip())) in seen
        ):
            continue
        seen.add(key)
        session = _session_of(boards, game.board, identity)
        for row in score_rows(game):
            yield from [row._replace(line=row.line._replace(session=session))] * row.times


def played_rows(tables: Iterable[FileTable]) -> Iterator[ScoreRow]:
    """Yield a score row for each game, for a file that gives every table's game in full and has no score tables."""
    boards: dict[int | None, list[object]] = {}
    for table in tables:
        if table.bridge is None or table.bridge_verdict is None:
            continue
        game, verdict = table.bridge, table.bridge_verdict()
        if verdict["score_ns"] is not None:
            names = [" - ".join(sorted(filter(None, map(name_of, game.names[side::2])))) for side in (0, 1)]
            ns, ew = (name_of(game.pairs[side]) or names[side] for side in (0, 1))
            played = verdict["contract"], verdict["declarer"], verdict["tricks"]
            session = _session_of(boards, game.board, verdict["deal"])
            line = Line(game.board or 0, ns, ew, verdict["score_ns"], None, *played, session=session)
            yield ScoreRow(line, "", 1, {}, (names[0], names[1]), game.line)


def _session_of(boards: dict[int | None, list[object]], number: int | None, identity: object) -> int:
    """Number the different deals that bear one board number, from 0. Only the last 100 are compared."""
    known = boards.setdefault(number, [])
    if identity not in known[-100:]:
        known.append(identity)
    return known.index(identity, max(0, len(known) - 100))


def session_of(found: Iterable[ScoreRow], games: Sequence[BridgeGame]) -> Session:
    """Gather score rows into a session.

    Where one number serves a pair in each direction or section, the direction or section joins the pair's name.
    """
    rows = list(islice(found, MOST_LINES + 1))
    if len(rows) > MOST_LINES:
        raise Refusal("too_many_scores", "A file may hold at most {most} scores.", most=MOST_LINES)
    north_south = _seats(rows, 0)
    by_section = len({seat[:3] for seat in north_south}) < len(north_south)
    by_side = _reuses_numbers_across_sides(north_south, _seats(rows, 1))

    def label(section: str, pair: str, side: str) -> str:
        words = [section + pair if by_section else pair, side if by_side else ""]
        return " ".join(words).strip() if is_known(pair) else pair

    lines, named = [], dict[str, tuple[str, int]]()
    for row in rows:
        both = label(row.section, row.line.ns, "NS"), label(row.section, row.line.ew, "EW")
        lines.append(row.line._replace(ns=both[0], ew=both[1]))
        named |= {pair: (name, row.file_line) for pair, name in zip(both, row.names, strict=True) if name}
    for game in games:
        for line, cells, _ in rows_of(game.total_table) if game.total_table else ():
            if cells.get("pairid") and cells.get("names"):
                side = "".join(filter(str.isalpha, cells.get("direction", "").upper()))
                pair = label(cells.get("section", game.section), name_of(cells["pairid"]), side)
                named[pair] = name_of(cells["names"]), line
    names = {pair: name for pair, (name, _) in named.items() if is_known(pair)}
    return Session(lines, rows, names, len(SIDES) if by_side else 1, {pair: named[pair][1] for pair in names})


def _seats(rows: Iterable[ScoreRow], side: int) -> Seats:
    pairs = ((row, (row.line.ns, row.line.ew)[side]) for row in rows)
    return {(row.line.session, row.line.board, pair, row.section) for row, pair in pairs if is_known(pair)}


def _reuses_numbers_across_sides(north_south: Seats, east_west: Seats) -> bool:
    """Tell whether North-South and East-West pairs share numbers. It must show on most boards, to rule out a typo."""
    clashes = {seat[:2] for seat in north_south & east_west if seat[2][-1].isdigit()}
    return 2 * len(clashes) > len({seat[:2] for seat in north_south})


def matches(tables: Iterable[FileTable]) -> list[Match]:
    """Pair each board's two rooms, and score the team matches.

    Where a file names no rooms, a board's first game is taken as the open room's.
    """
    waiting: dict[object, tuple[BridgeGame, int | None]] = {}
    swings: dict[tuple[str, str], list[Swing]] = {}
    teams = "", ""
    for table in tables:
        if table.bridge is None or table.bridge_verdict is None:
            continue
        # The teams may be named only once, and the second room's boards may be numbered on from the first's.
        teams = (name_of(table.bridge.teams[0]), name_of(table.bridge.teams[1])) if any(table.bridge.teams) else teams
        game, score = replace(table.bridge, teams=teams), table.bridge_verdict()["score_ns"]
        key = frozenset(teams), deal_text(game.hands) or game.board
        if key not in waiting or (game.room and waiting[key][0].room == game.room):
            waiting[key] = game, score
            continue
        first, first_score = waiting.pop(key)
        if score is not None and first_score is not None:
            is_reversed = first.room == "closed" or game.room == "open"
            home, visitors = (game if is_reversed else first).teams
            scores = (score, first_score) if is_reversed else (first_score, score)
            if home != visitors and (visitors, home) in swings:
                home, visitors, scores = visitors, home, (scores[1], scores[0])
            swings.setdefault((home, visitors), []).append(Swing(first.board or 0, *scores))
    return [score_match(home, visitors, boards) for (home, visitors), boards in swings.items()]
