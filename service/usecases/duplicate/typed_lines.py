"""A traveller's line as a director keys it, such as `4S N +1`."""

import re

from events.duplicate.lines import AVERAGE, AVERAGE_MINUS, AVERAGE_PLUS, Line
from events.games.bridge.calls import PASSED_OUT, SEATS, parts, read_contract, read_final_contract
from events.games.bridge.scoring import BOOK
from events.refusal import Refusal
from events.wording import quoted
from service.usecases.duplicate.scoring import BoardResult, Outcome

LONGEST_LINE = 200
NOT_PLAYED = "NP"
_AVERAGES = {"A+": AVERAGE_PLUS, "A": AVERAGE, "A=": AVERAGE, "A-": AVERAGE_MINUS}
_SEATS = dict(zip("NESWOСВЮЗ", SEATS + "W" + SEATS, strict=True))
_TRICKS = r"=|[+-] ?[0-9]{1,2}|[0-9]{1,2}"
_CONTRACT = rf"(?P<contract>[1-7] ?\S+?(?: X{{1,2}})?) ?(?P<declarer>[{''.join(_SEATS)}])"
_PLAYED = (
    re.compile(rf"{_CONTRACT} ?(?P<tricks>{_TRICKS})(?: (?P<lead>\S+))?"),
    re.compile(rf"{_CONTRACT} (?P<lead>\S+) (?P<tricks>{_TRICKS})"),
)
_SHARE = r"(A[-+=]?|[0-9]{1,3}%)"
_PERCENTAGES = re.compile(rf"{_SHARE} ?/? ?{_SHARE}")
_SCORES = re.compile(r"([+-]?[0-9]{1,6})(?: ?/ ?([+-]?[0-9]{1,6}))?")
_WEIGHTED = re.compile(r"([0-9]{1,2}) ?% (.+)")


def read_typed(typed: str) -> BoardResult:
    """Read a contract with its result, a score, two percentages, a weighted score, a pass, or NP for not played."""
    text = " ".join(typed.upper().replace("−", "-").split())
    if len(text) > LONGEST_LINE:
        raise _unclear(typed)
    if text == NOT_PLAYED:
        return BoardResult(not_played=True)
    if found := _PERCENTAGES.fullmatch(text):
        return BoardResult(percentages=[_AVERAGES.get(share) or int(share[:-1]) for share in found.groups()])
    if "%" in text:
        return BoardResult(weighted=[_outcome(part.strip()) for part in text.split(",")])
    return _real(text)


def as_typed(line: Line) -> str:
    """Write a line so that `read_typed` gives its result back."""
    if line.not_played:
        return NOT_PLAYED
    if line.percentages:
        names = {share: name for name, share in reversed(_AVERAGES.items())}
        return " / ".join(names.get(share, f"{share}%") for share in line.percentages)
    if line.weighted:
        return ", ".join(f"{weight}% {score:+}" for weight, score in line.weighted)
    if line.contract == PASSED_OUT:
        return PASSED_OUT
    if line.contract and line.declarer and line.tricks is not None and line.score_ew is None:
        over = line.tricks - BOOK - parts(line.contract).level
        return " ".join(filter(None, (line.contract, line.declarer, f"{over:+}" if over else "=", line.lead)))
    return " / ".join(f"{score:+}" for score in (line.score_ns, line.score_ew) if score is not None)


def _real(text: str) -> BoardResult:
    if found := _SCORES.fullmatch(text):
        for_ns = BoardResult(score_ns=_score(found[1]))
        return {**for_ns, "score_ew": _score(found[2])} if found[2] else for_ns
    if found := next(filter(None, (pattern.fullmatch(text) for pattern in _PLAYED)), None):
        contract = read_contract(found["contract"])
        played = BoardResult(
            contract=contract, declarer=_SEATS[found["declarer"]], tricks=_tricks(found["tricks"], contract)
        )
        return {**played, "lead": found["lead"]} if found["lead"] else played
    if _is_pass(text):
        return BoardResult(contract=PASSED_OUT)
    raise _unclear(text)


def _is_pass(text: str) -> bool:
    try:
        return read_final_contract(text) == PASSED_OUT
    except Refusal:
        return False


def _score(typed: str) -> int:
    if int(typed) % 10:
        raise Refusal("not_a_score", "{typed} is not a score at bridge.", typed=quoted(typed))
    return int(typed)


def _tricks(typed: str, contract: str) -> int:
    over = 0 if typed == "=" else int(typed.replace(" ", ""))
    tricks = over if typed.isdecimal() else BOOK + parts(contract).level + over
    if not 0 <= tricks <= 13:
        raise Refusal("impossible_tricks", "That makes {tricks} tricks, and a hand has 13.", tricks=tricks)
    return tricks


def _outcome(text: str) -> Outcome:
    found = _WEIGHTED.fullmatch(text)
    if not found:
        raise _unclear(text)
    outcome, result = Outcome(weight=int(found[1])), _real(found[2])
    for field in ("contract", "declarer", "tricks", "score_ns"):
        if field in result:
            outcome[field] = result[field]
    return outcome


def _unclear(typed: str) -> Refusal:
    return Refusal("unclear_result", "{typed} is not a result such as 4S N +1.", typed=quoted(typed))
