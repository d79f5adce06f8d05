"""Reading the result on one line of a traveller."""

import re
from decimal import Decimal

from events.duplicate.lines import Line
from events.games.bridge.calls import PASSED_OUT, SEATS
from events.games.bridge.duplicate import score_ns, standard_board
from events.wording import Sentence, quoted, say
from service.formats.bridge.score_tables import NOT_PLAYED, artificial_shares
from service.formats.bridge.words import contract_of, lead_of, seat_of, tricks_of
from service.formats.usebio.document import Element
from service.formats.usebio.words import SPLIT_SCORE, WEIGHTED_SCORE

_SCORE = re.compile(r"([+-]?[0-9]{1,5})(?:[.,]0+)?")
_SPLIT = re.compile(re.escape(SPLIT_SCORE) + "(-?[0-9]{1,5})")
_OUTCOME = re.compile("([1-9][0-9]?)% of (-?[0-9]{1,5})")


def read_result(row: Element, blank: Line, top: Decimal | None, doubts: list[Sentence]) -> Line | None:
    """Fill in a line's result, or return None if it has none. `top` is the board's, if its awards are matchpoints."""
    stated, played = (row.text(tag).upper().replace(" ", "").replace("−", "-") for tag in ("SCORE", "CONTRACT"))
    line, notes = _with_contract(row, blank._replace(lead=lead_of(row.text("LEAD")))), row.text("NOTES")
    outcomes = [(int(weight), int(score)) for weight, score in _OUTCOME.findall(notes)]
    if notes.startswith(WEIGHTED_SCORE) and sum(weight for weight, _ in outcomes) == 100:
        return line._replace(weighted=outcomes)
    computed = score_ns(standard_board(line.board), line.contract, seat_of(line.declarer or ""), line.tricks)
    number = _SCORE.fullmatch(stated)
    score = int(number[1]) if number else 0 if contract_of(stated) == PASSED_OUT else None if stated else computed
    if not score and (percentages := _artificial(stated) or _artificial(played)):
        return line._replace(percentages=percentages)
    if not score and {stated, played} & {"BYE", *NOT_PLAYED} and stated in ("", "0", "BYE", *NOT_PLAYED):
        return None
    if score is None:
        return _from_awards(row, line, top, doubts)
    if split := _SPLIT.match(notes):
        return line._replace(score_ns=score, score_ew=int(split[1]))
    if computed not in (None, score):
        cause = say(
            "Board {board}, {ns} v {ew}: the stated score is {stated} for N-S, but the result gives {computed}.",
            board=line.board,
            ns=line.ns,
            ew=line.ew,
            stated=score,
            computed=computed,
        )
        doubts.append(row.doubt(cause))
    elif played.strip("-?") and not line.contract:
        doubts.append(row.doubt(say("{typed} is no contract. The line keeps its score.", typed=quoted(played))))
    return line._replace(score_ns=score)


def _with_contract(row: Element, line: Line) -> Line:
    contract, declarer = contract_of(row.text("CONTRACT").replace("*", "X")), seat_of(row.text("PLAYED_BY"))
    if contract == PASSED_OUT or contract is None or declarer is None:
        return line._replace(contract=contract)
    return line._replace(contract=contract, declarer=SEATS[declarer], tricks=tricks_of(row.text("TRICKS"), contract))


def _artificial(text: str) -> tuple[int, int] | None:
    ns, ew = artificial_shares(text, "")
    return None if ns is None else (int(ns), 100 - int(ns) if ew is None else int(ew))


def _from_awards(row: Element, line: Line, top: Decimal | None, doubts: list[Sentence]) -> Line | None:
    """Take the printed matchpoints of a line that has no readable score for an artificial one, or else leave it out."""
    ns, ew = row.figure("NS_MATCH_POINTS"), row.figure("EW_MATCH_POINTS")
    if top and ns is not None and ew is not None and (ns or ew) and 0 <= min(ns, ew) <= max(ns, ew) <= top:
        percentages = round(100 * ns / top), round(100 * ew / top)
        cause = say(
            "{typed} is no score such as 420 or A6040. By its awards it counts as {ns} and {ew} per cent.",
            typed=quoted(row.text("SCORE")),
            ns=percentages[0],
            ew=percentages[1],
        )
        doubts.append(row.doubt(cause))
        return line._replace(percentages=percentages)
    cause = say("{typed} is no score such as 420 or A6040, so the line is left out.", typed=quoted(row.text("SCORE")))
    doubts.append(row.doubt(cause))
    return None


def printed_top(board: Element) -> Decimal | None:
    """Find a board's top from the two awards of a line that was played."""
    played = (row for row in board.all("TRAVELLER_LINE") if row.figure("SCORE") is not None)
    awards = ((row.figure("NS_MATCH_POINTS"), row.figure("EW_MATCH_POINTS")) for row in played)
    return next((ns + ew for ns, ew in awards if ns is not None and ew is not None and ns + ew), None)
