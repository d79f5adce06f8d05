"""PBN's tables of scores: a board's results at every table."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from events.batches import in_batches
from events.duplicate.lines import Line, is_known
from events.duplicate.methods import AVERAGE_PLUS_IMPS
from events.games.bridge.calls import PASSED_OUT, SEATS
from events.games.bridge.duplicate import score_ns
from events.games.bridge.state import Board
from events.refusal import Refusal, as_unreadable
from events.wording import Sentence, quoted, say
from service.formats.bridge.game import BridgeGame, SectionTable
from service.formats.bridge.words import contract_of, lead_of, name_of, seat_of, tricks_of, whole_number

MOST_SCORES = 10_000  # on one board
_CELL = re.compile(r'"((?:[^"\\]|\\.)*+)"|(\S++)')
_PADDING, _SPACE = re.compile(r"\s\s|\t"), re.compile(r"\s")
_SCORE = re.compile(r"\^?([+-]?[0-9]{1,5})\*?")
_NUMBER = re.compile(r"[+-]?[0-9]{1,9}(?:[.,][0-9]{0,9})?")
_AVERAGE = re.compile(r"(?:AVERAGE|AV[EG]?|MOY|A(?![0-9])|M)([+=-]?)")
_AVERAGES = {"+": 60, "-": 40, "=": 50, "": 50}
_SHARES = re.compile(r"[A%]?(100|[0-9]{1,2})%?(?:[/:-]?[A%]?(100|[0-9]{1,2})%?)?")
NOT_PLAYED = {"NP", "SITOUT", "SKIP", "NOPLAY", "NOTPLAYED", "LATE"}
_SIDES = ("ns", "ew")

Shares = list[float | None]  # North-South's and East-West's percentages, where they are given
Cells = dict[str, str]


class ScoreRow(NamedTuple):
    line: Line
    section: str
    times: int  # a table of frequencies gives each score once
    awards: dict[str, str]  # the file's own for North-South, as printed, by column
    names: tuple[str, str]
    file_line: int = 0


class Row(NamedTuple):
    line: int
    cells: Cells  # by lower-case column name; a dash or a question mark is an empty cell
    spare: int  # how many more cells it has than the table has columns


def rows_of(table: SectionTable) -> Iterator[Row]:
    declared = [column.strip(" +-").lower().partition("\\") for column in table.header.split(";") if column.strip()]
    columns = [name for name, _, _ in declared]
    names = [place for place, name in enumerate(columns) if name.startswith("names")]
    width = whole_number(declared[names[0]][2].rstrip("lr")) if names else None
    texts = enumerate(table.body.split("\n"), start=table.line)
    rows = [(line, _cells(text, len(columns), names, width or 0)) for line, text in texts if text.strip()]
    cells, sizes = [cell for _, row in rows for cell in row], {len(row) for _, row in rows}
    # The standard lets a row run over lines. Programs keep to one, but may leave cells off its end.
    is_wrapped = len(columns) not in sizes and (len(sizes) > 1 or min(sizes, default=0) >= 2 * len(columns))
    if columns and is_wrapped and len(cells) % len(columns) == 0:
        rows = [(table.line, list(row)) for row in in_batches(cells, len(columns))]
    for line, row in rows:
        filled = ("" if cell in ("-", "?") else cell.strip() for cell in row)
        yield Row(line, dict(zip(columns, filled, strict=False)), len(row) - len(columns))


def _cells(line: str, count: int, names: list[int], width: int) -> list[str]:
    """Split a line into cells. Unquoted names with spaces take up whatever the other columns leave."""
    found = list(_CELL.finditer(line))
    cells = [cell[1] or cell[2] or "" for cell in found]
    are_together = len(names) in (1, 2) and names[-1] - names[0] < 2
    if len(cells) <= count or not are_together or found[names[0]][2] is None:
        return cells
    after = len(cells) - count + names[-1] + 1
    text = line[found[names[0]].start() : found[after - 1].end()]
    if len(names) == 1:
        return [*cells[: names[0]], text, *cells[after:]]
    gap = _PADDING.search(text) or _SPACE.search(text, width) or _SPACE.search(text)
    cut = gap.start() if gap else len(text)
    return [*cells[: names[0]], text[:cut], text[cut:], *cells[after:]]


def score_rows(game: BridgeGame, doubts: list[Sentence] | None = None) -> Iterator[ScoreRow]:
    """Yield the rows that have a score, real or artificial. Whatever is unsure or left out is noted in `doubts`."""
    rows = list(rows_of(game.score_table)) if game.score_table else []
    top, count, seated = _top(rows), 0, set[tuple[str, str, str]]()
    for number, (at, cells, spare) in enumerate(rows, start=1):
        line, cause = _line(game, cells, top)
        section = cells.get("section", game.section)
        pairs = zip(_SIDES, (line.ns, line.ew), strict=True) if line else ()
        seats = {(section, side, pair) for side, pair in pairs if is_known(pair)}
        if seats & seated:
            cause = say("one of its pairs has a score on this board already.")
        elif spare > 0 or (spare and line and line.score_ew is not None):
            cause = say("its cells do not fit the table's columns.")
        if cause and doubts is not None:
            doubts.append(say("Line {line}, row {row} of the score table: {cause}", line=at, row=number, cause=cause))
        if line:
            times = whole_number(cells.get("multiplicity", "")) or 1
            count += times
            seated |= seats
            if count > MOST_SCORES:
                raise as_unreadable(too_many_scores(game.line, MOST_SCORES))
            awards = {name: cells[name] for name in ("mp_ns", "imp_ns") if _NUMBER.fullmatch(cells.get(name, ""))}
            names = name_of(cells.get("names_ns", "")), name_of(cells.get("names_ew", ""))
            yield ScoreRow(line, section, times, awards, names, at)


def too_many_scores(line: int, most: int) -> Refusal:
    return Refusal("too_many_scores", "Line {line}: a board may have at most {most} scores.", line=line, most=most)


def contradictions(game: BridgeGame) -> Iterator[Sentence]:
    """Yield whatever is unsure in the reading of a game, and each score that does not follow from its contract."""
    doubts = list(game.doubts)
    lines = [row.line for row in score_rows(game, doubts)] if game.score_table else []
    yield from doubts
    for line in lines:
        computed = _computed(game, line)
        if computed is not None and line.score_ns not in (None, computed):
            yield say(
                "Board {board}, {ns} v {ew}: the stated score is {stated} for N-S, but the result gives {computed}.",
                board=line.board,
                ns=line.ns,
                ew=line.ew,
                stated=line.score_ns,
                computed=computed,
            )


def _line(game: BridgeGame, cells: Cells, top: float) -> tuple[Line | None, Sentence | None]:
    """Read a row's result, if it has one, and say what is unsure about it."""
    contract, declarer = contract_of(cells.get("contract", "")), seat_of(cells.get("declarer", ""))
    tricks = None if contract == PASSED_OUT else tricks_of(cells.get("result", "").lstrip("^"), contract)
    ns, ew = (name_of(cells.get(f"pairid_{side}") or cells.get(f"names_{side}", "")) for side in _SIDES)
    line = Line(game.board or 0, ns, ew, None, None, contract, None if declarer is None else SEATS[declarer], tricks)
    line = line._replace(lead=lead_of(cells.get("lead", "")))
    *stated, played = (cells.get(name, "").upper().replace(" ", "") for name in ("score_ns", "score_ew", "contract"))
    if "BYE" in (ns.upper(), ew.upper(), played, *stated):
        return None, None
    if contract is None and "contract" in cells and set(stated) <= {"40", "50", "60"}:
        stated = [f"{text}%" for text in stated]  # averages, printed without their sign
    scores = [int(found[1]) if (found := _SCORE.fullmatch(text)) else None for text in stated]
    words = " ".join(text for text in stated if text and text != "PASS" and not _SCORE.fullmatch(text))
    unread = say("{typed} is no score such as 420 or A+, and is not used.", typed=quoted(words)) if words else None
    if stated == ["0", "0"] and cells.get("contract") == "":
        unread = say("it has no contract, and counts as passed out. For an artificial score, write A+, A or A-.")
    # A caret marks what the director adjusted. On the awards alone, it sets the table's own result aside.
    adjusted = {name.partition("_")[0] for name, cell in cells.items() if cell.startswith("^")}
    is_set_aside = "score" not in adjusted and not adjusted.isdisjoint(("percentage", "mp", "imp"))
    if scores != [None, None] and not is_set_aside:
        # Two scores that do not mirror each other are a director's split score.
        is_split = all(text[:1] == "^" or score for text, score in zip(stated, scores, strict=True))
        if is_split and scores[0] is not None and scores[1] not in (None, -scores[0]):
            return line._replace(score_ns=scores[0], score_ew=scores[1]), None
        return line._replace(score_ns=scores[0] or -(scores[1] or 0)), unread
    computed = 0 if "PASS" in stated else _computed(game, line)
    if computed is None and NOT_PLAYED & {played, *stated}:
        return None, None
    awarded = [_award(cells, side, top) for side in _SIDES] if computed is None or words or is_set_aside else []
    given = [shares for shares in (artificial_shares(*stated), awarded, artificial_shares(played, "")) if any(shares)]
    if given:
        return _artificial(line, min(given, key=lambda shares: None in shares))
    if computed is not None:
        return line._replace(score_ns=computed), unread
    sits_out = is_known(ns) != is_known(ew) and not (words or played)
    return None, None if sits_out else say("it has no score that can be read, and is left out.")


def artificial_shares(ns: str, ew: str) -> Shares:
    """Read an artificial score, such as `A+` in each side's cell, or `60/40` or `A6040` in one."""
    spelt = (_AVERAGE.sub(lambda word: f"{_AVERAGES[word[1]]}%", cell) for cell in (ns, ew))
    first, second = (None if text.isdigit() else _SHARES.fullmatch(text) for text in spelt)
    both = first.groups() if first and first[2] else [found and found[1] for found in (first, second)]
    return [int(share) if share else None for share in both]


def _award(cells: Cells, side: str, top: float) -> float | None:
    """Turn the file's award to one side into a percentage. Average-plus is 3 IMPs."""
    percentage, points, imps = (_figure(cells, f"{kind}_{side}") for kind in ("percentage", "mp", "imp"))
    if percentage is None and points is not None and top:
        return 100 * points / top
    return 50 + imps * 10 / AVERAGE_PLUS_IMPS if percentage is None and imps is not None else percentage


def _figure(cells: Cells, name: str) -> float | None:
    text = cells.get(name, "").strip("^%*")
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def _top(rows: list[Row]) -> float:
    """Find a board's top from a row that was played, since programs give one or two matchpoints for a win."""
    played = (cells for _, cells, _ in rows if _figure(cells, "result") or _figure(cells, "score_ns"))
    awards = ((_figure(cells, "mp_ns"), _figure(cells, "mp_ew")) for cells in played)
    return next((ns + ew for ns, ew in awards if ns is not None and ew is not None), 2 * len(rows) - 2)


def _artificial(line: Line, shares: Shares) -> tuple[Line, Sentence | None]:
    """Give a line whole percentages, and doubt any but the three averages. A side with none gets the rest of 100."""
    ns, ew = (100 - (other or 0) if own is None else own for own, other in (shares, shares[::-1]))
    whole = min(100, max(0, round(ns))), min(100, max(0, round(ew)))
    doubt = say("it counts as an artificial score of {ns} and {ew} per cent.", ns=whole[0], ew=whole[1])
    return line._replace(percentages=whole), None if set(whole) <= set(_AVERAGES.values()) else doubt


def _computed(game: BridgeGame, line: Line) -> int | None:
    if game.vulnerable is None and line.contract != PASSED_OUT:
        return None
    board = Board(game.board, 0, game.vulnerable or "None")
    return score_ns(board, line.contract, seat_of(line.declarer or ""), line.tricks)
