"""Seats, calls and contracts, and the ways people type them."""

import re
from functools import cache
from typing import NamedTuple

from events.games.cards import RUSSIAN_SUITS, SUIT_LETTERS, SUIT_SYMBOLS, tidy
from events.games.fields import Notation
from events.refusal import Refusal
from events.wording import quoted

SEATS = "NESW"  # a seat is its place in this string, so partners differ by two and `seat % 2` is a side
SIDES = ("NS", "EW")
STRAINS = ("C", "D", "H", "S", "NT")
BIDS = {f"{level}{strain}": 5 * level + rank for level in range(1, 8) for rank, strain in enumerate(STRAINS)}
CALLS = ("pass", "X", "XX", *BIDS)
CONTRACTS = tuple(bid + doubles for bid in BIDS for doubles in ("", "X", "XX"))
PASSED_OUT = "Pass"

_STRAIN_SPELLINGS = SUIT_LETTERS | SUIT_SYMBOLS | RUSSIAN_SUITS | dict.fromkeys(("NT", "N", "SA", "БК"), "NT")
_PASSES = ("PASS", "P", "PASSE", "ПАС")
_DOUBLES = {
    **dict.fromkeys(("X", "Х", "×", "*", "DBL", "DOUBLE", "CONTRE", "КОНТРА"), "X"),
    **dict.fromkeys(("XX", "ХХ", "××", "**", "RDBL", "REDBL", "REDOUBLE", "SURCONTRE", "РЕКОНТРА"), "XX"),
}
_CONTRACT = re.compile(f"([1-7])({'|'.join(_STRAIN_SPELLINGS)})({'|'.join(map(re.escape, _DOUBLES))})?")


class Contract(NamedTuple):
    level: int
    strain: str
    doubles: int  # 1 if doubled, 2 if redoubled


@cache
def parts(contract: str) -> Contract:
    """Split a stored contract into its level, strain and doubling."""
    return Contract(int(contract[0]), contract[1:].rstrip("X"), contract.count("X"))


def read_call(typed: str) -> str:
    if typed in BIDS or typed == "pass":
        return typed
    spelling = tidy(typed)
    if spelling in _PASSES:
        return "pass"
    call = _DOUBLES.get(spelling) or _contract(spelling)
    if call not in CALLS:
        raise Refusal(
            "unknown_call", "{typed} is not a call. Give pass, X, XX or a bid such as 3NT.", typed=quoted(typed)
        )
    return call


def read_contract(typed: str) -> str:
    contract = _contract(tidy(typed))
    if contract is None:
        raise Refusal("unknown_contract", "{typed} is not a contract such as 3NT or 4SX.", typed=quoted(typed))
    return contract


def read_final_contract(typed: str) -> str:
    """A contract, or `Pass` for a hand that was passed out."""
    return PASSED_OUT if tidy(typed) in _PASSES else read_contract(typed)


def _contract(spelling: str) -> str | None:
    found = _CONTRACT.fullmatch(spelling)
    return found and found[1] + _STRAIN_SPELLINGS[found[2]] + _DOUBLES.get(found[3], "")


CALL = Notation(read_call, "1NT", lambda _options: CALLS)
CONTRACT = Notation(read_contract, "4SX", lambda _options: CONTRACTS)
FINAL_CONTRACT = Notation(read_final_contract, "4SX", lambda _options: (PASSED_OUT, *CONTRACTS))
