"""PBN's tables of scores: a board's results at every table, and the names of the pairs."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from events.batches import in_batches
from events.duplicate.lines import Line
from events.games.bridge.calls import PASSED_OUT, SEATS
from events.games.bridge.duplicate import score_ns
from events.games.bridge.state import Board
from events.refusal import Refusal, Unreadable
from events.wording import Sentence, quoted, say
from service.formats.bridge.game import BridgeGame, SectionTable
from service.formats.bridge.words import contract_of, name_of, seat_of, tricks_of, whole_number

MOST_SCORES = 10_000  # on one board
_CELL = re.compile(r'"((?:[^"\\]|\\.)*+)"|(\S++)')
_PADDING, _SPACE = re.compile(r"\s\s|\t"), re.compile(r"\s")
_SCORE = re.compile(r"\^?([+-]?[0-9]{1,5})\*?")
_NUMBER = re.compile(r"[+-]?[0-9]{1,9}(?:[.,][0-9]{0,9})?")
_AVERAGE = re.compile(r"(?:A|AV|AVE|AVG|AVERAGE|M|MOY)([+=-]?)|[A%]?([0-9]{1,3})%?")
_AVERAGES = {"+": 60, "-": 40, "=": 50, "": 50}
_NOT_PLAYED = ("", "BYE", "NP", "SITOUT", "SKIP", "NOPLAY", "NOTPLAYED", "LATE")
_PARTNERS = re.compile(r" ?[;&/+] ?| - | et | and ")

Cells = dict[str, str]


class ScoreRow(NamedTuple):
    line: Line
    section: str
    times: int  # a table of frequencies gives each score once
    awards: dict[str, str]  # the file's own for North-South, as printed, by column
    names: tuple[str, str]


def rows_of(table: SectionTable) -> Iterator[Cells]:
    """Yield each row as cells by lower-case column name. A dash or a question mark is an empty cell."""
    declared = [column.strip(" +-").lower().partition("\\") for column in table.header.split(";") if column.strip()]
    columns = [name for name, _, _ in declared]
    names = [place for place, name in enumerate(columns) if name.startswith("names")]
    width = whole_number(declared[names[0]][2].rstrip("lr")) if names else None
    lines = [_cells(line, len(columns), names, width or 0) for line in table.body.split("\n") if line.strip()]
    cells = [cell for line in lines for cell in line]
    # The standard lets a row run over lines. Programs keep to one, but may leave cells off its end.
    if columns and len(cells) % len(columns) == 0 and all(len(line) != len(columns) for line in lines):
        wrapped = {len(line) for line in lines}
        if len(wrapped) > 1 or min(wrapped, default=0) >= 2 * len(columns):
            lines = [list(row) for row in in_batches(cells, len(columns))]
    for line in lines:
        yield {name: "" if cell in ("-", "?") else cell.strip() for name, cell in zip(columns, line, strict=False)}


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


def score_rows(game: BridgeGame, unread: list[Sentence] | None = None) -> Iterator[ScoreRow]:
    """Yield the rows that have a score, real or artificial. Any other row, unless it is a bye, is noted in `unread`."""
    count = 0
    for number, cells in enumerate(rows_of(game.score_table) if game.score_table else (), start=1):
        try:
            line = _line(game, cells, number)
        except Refusal as refusal:
            line = None
            if unread is not None:
                unread.append(refusal.sentence)
        if line is None:
            continue
        times = whole_number(cells.get("multiplicity", "")) or 1
        count += times
        if count > MOST_SCORES:
            raise Unreadable(
                "too_many_scores",
                "Line {line}: a board may have at most {most} scores.",
                line=game.line,
                most=MOST_SCORES,
            )
        awards = {name: cells[name] for name in ("mp_ns", "imp_ns") if _NUMBER.fullmatch(cells.get(name, ""))}
        names = name_of(cells.get("names_ns", "")), name_of(cells.get("names_ew", ""))
        yield ScoreRow(line, cells.get("section", ""), times, awards, names)


def contradictions(game: BridgeGame) -> Iterator[Sentence]:
    unread: list[Sentence] = []
    lines = [row.line for row in score_rows(game, unread)]
    yield from unread
    for line in lines:
        computed = _computed(game, line.contract, seat_of(line.declarer or ""), line.tricks)
        if computed is not None and line.score_ns not in (None, computed):
            yield say(
                "Board {board}, {ns} v {ew}: the stated score is {stated} for N-S, but the result gives {computed}.",
                board=line.board,
                ns=line.ns,
                ew=line.ew,
                stated=line.score_ns,
                computed=computed,
            )


def pair_names(game: BridgeGame) -> Iterator[tuple[str, str, str, str]]:
    """Each pair's section, number, direction and names, from the table of totals."""
    for cells in rows_of(game.total_table) if game.total_table else ():
        if cells.get("pairid") and cells.get("names"):
            direction = re.sub("[^A-Z]", "", cells.get("direction", "").upper())
            yield cells.get("section", ""), name_of(cells["pairid"]), direction, name_of(cells["names"])


def partners(names: str) -> list[str]:
    """The two players in a pair's name, or nobody if they cannot be told apart."""
    parts = _PARTNERS.split(names) if _PARTNERS.search(names) else names.split("-")
    parts = [part.strip() for part in parts]
    return parts if len(parts) == 2 and all(part.strip("?-") for part in parts) else []


def _line(game: BridgeGame, cells: Cells, number: int) -> Line | None:
    contract, declarer = contract_of(cells.get("contract", "")), seat_of(cells.get("declarer", ""))
    tricks = None if contract == PASSED_OUT else tricks_of(cells.get("result", "").lstrip("^"), contract)
    ns, ew = (name_of(cells.get(f"pairid_{side}") or cells.get(f"names_{side}", "")) for side in ("ns", "ew"))
    line = Line(game.board or 0, ns, ew, None, None, contract, None if declarer is None else SEATS[declarer], tricks)
    stated = [cells.get(name, "").upper().replace(" ", "") for name in ("score_ns", "score_ew")]
    if "BYE" in (ns.upper(), ew.upper(), *stated):
        return None
    scores = [int(found[1]) if (found := _SCORE.fullmatch(text)) else None for text in stated]
    if scores != [None, None]:
        return _scored(line, scores[0], scores[1])
    if averages := _averages(stated) or _averages([cells.get("contract", "").upper(), ""]):
        return line._replace(percentages=averages)
    computed = 0 if "PASS" in stated else _computed(game, contract, declarer, tricks)
    if computed is not None:
        return line._replace(score_ns=computed)
    if any(text not in _NOT_PLAYED for text in stated):
        raise Refusal(
            "unknown_score",
            "Line {line}, row {row} of the score table: {typed} is no score such as 420 or A+, and is left out.",
            line=game.line,
            row=number,
            typed=quoted(" ".join(stated).strip()),
        )
    return None


def _scored(line: Line, ns: int | None, ew: int | None) -> Line:
    """Put the two sides' scores on a line. Two that do not mirror each other are a director's split score."""
    if ns and ew and ns != -ew:
        return line._replace(score_ns=ns, score_ew=ew)
    return line._replace(score_ns=ns or -(ew or 0))


def _averages(stated: list[str]) -> tuple[int, int] | None:
    """Read an artificial score as each side's percentage. A side with none stated gets the rest of 100."""
    texts = stated[0].split("/") if stated[0].count("/") == 1 else stated
    found = [_AVERAGE.fullmatch(text) if not text.isdigit() or texts is not stated else None for text in texts]
    ns, ew = (None if one is None else min(100, int(one[2])) if one[2] else _AVERAGES[one[1]] for one in found)
    if ns is not None:
        return ns, 100 - ns if ew is None else ew
    return None if ew is None else (100 - ew, ew)


def _computed(game: BridgeGame, contract: str | None, declarer: int | None, tricks: int | None) -> int | None:
    if game.vulnerable is None and contract != PASSED_OUT:
        return None
    return score_ns(Board(game.board, 0, game.vulnerable or "None"), contract, declarer, tricks)
