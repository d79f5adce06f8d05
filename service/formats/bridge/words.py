"""How bridge programs spell seats, calls, cards and hands."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from events.games.bridge.calls import PASSED_OUT, SEATS, read_call, read_final_contract
from events.games.cards import PACK_ORDER, PACKS, SUITS, in_pack_order, read_card
from events.refusal import Refusal
from service.formats.bridge.game import ALL_PASS, Hands

_SEATS = {
    name: seat
    for seat, names in enumerate(("N NORTH NORD", "E EAST EST", "S SOUTH SUD", "W WEST OUEST"))
    for name in names.split()
}
_VULNERABLE = {
    **dict.fromkeys(("NONE", "LOVE", "-", "O", "0", "NIL", "NEITHER", "NOBODY", "NO"), "None"),
    **dict.fromkeys(("NS", "N", "NORTHSOUTH"), "NS"),
    **dict.fromkeys(("EW", "E", "WE", "EO", "EASTWEST"), "EW"),
    **dict.fromkeys(("ALL", "BOTH", "B", "GAME", "GAMEALL"), "All"),
}
_CALLS = {"D": "X", "DB": "X", "R": "XX", "RD": "XX", "AP": ALL_PASS, "ALLPASS": ALL_PASS, "NB": "pass"}
_PACK = frozenset(PACKS[52])
_PASSED_OUT = ("AP", "ALLPASS", "PASSOUT", "PASSEDOUT", "PASSED", "PO")
_RELATIVE = re.compile(r"=|[+-][0-9]{1,2}")
_DOUBLED = re.compile(r"([1-7](?:NT|[CDHSN]))([DR])")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f]")


@lru_cache(maxsize=64)
def seat_of(text: str) -> int | None:
    return _SEATS.get(text.strip("^ ").upper())


@lru_cache(maxsize=64)
def vulnerability(text: str) -> str | None:
    return _VULNERABLE.get(re.sub(r"[-/&_ ]", "", text).upper() or text.strip())


def whole_number(text: str) -> int | None:
    return int(text) if text.isascii() and text.isdigit() and len(text) <= 6 else None


@lru_cache(maxsize=512)
def call_of(word: str) -> str:
    try:
        return _CALLS.get(word.upper()) or read_call(word)
    except Refusal:
        return word


@lru_cache(maxsize=512)
def card_of(word: str) -> str:
    try:
        return read_card(word)
    except Refusal:
        return word


def lead_of(text: str) -> str | None:
    """Read an opening lead, suit first or rank first. Whatever is no card, such as a suit alone, gives None."""
    card = card_of(text)
    return card if card in _PACK else None


@lru_cache(maxsize=512)
def contract_of(text: str) -> str | None:
    spelling = text.replace(" ", "").lstrip("^").upper()
    if spelling in _PASSED_OUT:
        return PASSED_OUT
    if doubled := _DOUBLED.fullmatch(spelling):
        spelling = doubled[1] + _CALLS[doubled[2]]
    try:
        return read_final_contract(spelling)
    except Refusal:
        return None


def tricks_of(text: str, contract: str | None) -> int | None:
    """Read declarer's total from a count or from `=`, `+1` or `-2`."""
    if _RELATIVE.fullmatch(text) and contract and contract != PASSED_OUT:
        tricks: int | None = 6 + int(contract[0]) + (0 if text == "=" else int(text))
    else:
        tricks = whole_number(text)
    return tricks if tricks is not None and 0 <= tricks <= 13 else None


def name_of(text: str) -> str:
    """Clean a name into one printable line, mending it if a server encoded it as UTF-8 twice."""
    if "Ã" in text or "Å" in text or "Ä" in text:
        for page in ("cp1252", "latin-1"):
            with suppress(UnicodeError):
                text = text.encode(page).decode()
                break
    text = " ".join(text.split())
    return text if text.isprintable() else " ".join(_UNPRINTABLE.sub(" ", text).split())


def plain_ranks(text: str) -> str:
    """Reduce a holding to its known ranks. An `x` is a card that the file does not name, and a dash is a void."""
    return text.upper().replace("10", "T").replace("-", "").replace("X", "").replace("?", "")


def with_fourth_hand(hands: Hands) -> Hands:
    dealt = {card for cards in hands.values() for card in cards}
    if len(hands) != 3 or len(dealt & _PACK) != 39 or any(len(cards) != 13 for cards in hands.values()):
        return hands
    return {seat: hands.get(seat) or [card for card in PACKS[52] if card not in dealt] for seat in range(len(SEATS))}


def in_order(cards: list[str]) -> list[str]:
    """Sort cards in the order of the pack. Anything that is not a card comes last in its suit."""
    try:
        return in_pack_order(cards)
    except KeyError:
        return sorted(cards, key=lambda card: (SUITS.index(card[1]), PACK_ORDER.get(card, len(PACK_ORDER))))


def is_impossible(hands: Hands) -> bool:
    """Tell whether hands cannot come from one deal.

    Parts of hands and end positions are possible. Three whole hands beside a short one are not.
    """
    sizes = list(map(len, hands.values()))
    is_card_lost = len(sizes) == 4 and sizes.count(13) == 3
    different = len(_PACK) - len(_PACK.difference(*hands.values()))
    return different < sum(sizes) or max(sizes, default=0) > 13 or is_card_lost


def deal_text(hands: Hands) -> str | None:
    return deal_from(0, hands) if hands else None


def deal_from(first: int, hands: Hands) -> str:
    """Write hands as the value of PBN's Deal tag, starting from a seat."""
    return f"{SEATS[first]}:" + " ".join([_holding(hands.get(seat % 4)) for seat in range(first, first + 4)])


def _holding(cards: Sequence[str] | None) -> str:
    if not cards:
        return "-"
    letters = "".join(cards)
    ranks, suits = letters[::2], letters[1::2]
    hearts = suits.count("S")
    diamonds = hearts + suits.count("H")
    clubs = diamonds + suits.count("D")
    return f"{ranks[:hearts]}.{ranks[hearts:diamonds]}.{ranks[diamonds:clubs]}.{ranks[clubs:]}"
