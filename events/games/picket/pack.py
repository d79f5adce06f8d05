"""The cards and their values, the standard ones or a club's own, and how hands rank."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from events.games.fields import Notation
from events.games.hands import must_be_distinct
from events.refusal import Refusal
from events.wording import Code, Json, quoted

HAND_SIZE = 6
MOST_EXCHANGED = 2
LONGEST_NAME = 40

MARTIAL_SUIT = ("red-captain", "black-sergeant", "gold-guard", "green-archer", "white-swordsman")
PICKET = ("lord-of-blades", *MARTIAL_SUIT)
_BY_VALUE = {
    12: ("king-of-wolves",),
    11: ("queen-of-roses",),
    10: ("prince-of-snakes",),
    9: ("lord-of-blades",),
    8: ("lady-of-crowns",),
    7: MARTIAL_SUIT,
    # The lettered cards are inferred: the source's list has a gap there.
    6: ("blind-smith", "merry-mason", "six-c", "six-d", "six-e"),
    5: ("five-a", "five-b", "five-c", "five-d", "five-e"),
    4: ("palace", "throne", "castle", "crown", "scroll"),
    3: ("crossed-swords", "poisoned-cup", "bloody-dagger", "drawn-bow", "sharpened-axe"),
    2: ("candle", "book", "spyglass", "pestle", "quill"),
    1: ("grey-ship", "merry-sailor", "coming-storm", "dark-sea", "drowned-man"),
}
VALUES = {card: value for value, cards in _BY_VALUE.items() for card in cards}


class Pack(NamedTuple):
    cards: tuple[str, ...]  # highest first
    values: Mapping[str, int]
    picket: frozenset[str]

    def total(self, cards: Collection[str]) -> int:
        return sum(map(self.values.__getitem__, cards))

    def is_picket(self, cards: Collection[str]) -> bool:
        return self.picket.issubset(cards)

    def strength(self, cards: Collection[str]) -> tuple[bool, int, int]:
        """Return a key for comparing hands: the picket, then the total, then the highest card.

        No two hands share that card, so none tie.
        """
        return self.is_picket(cards), self.total(cards), -min(map(self.cards.index, cards))

    def must_serve(self, players: int) -> None:
        """Refuse a pack that is too small for every player to be dealt a hand and exchange in full."""
        if len(self.cards) < (needed := players * (HAND_SIZE + MOST_EXCHANGED)):
            raise Refusal(
                "pack_too_small",
                "The pack is too small for this many players. Cards needed: {needed}. Cards in the pack: {size}.",
                needed=needed,
                size=len(self.cards),
            )


STANDARD_PACK = Pack(tuple(VALUES), VALUES, frozenset(PICKET))


def read_pack(options: Json) -> Pack:
    if "pack" not in options and "picket" not in options:
        return STANDARD_PACK
    values = _own_values(options["pack"]) if "pack" in options else VALUES
    picket = options.get("picket", PICKET)
    must_be_distinct(picket)
    if missing := [card for card in picket if card not in values]:
        raise Refusal(
            "picket_not_in_pack",
            "The pack lacks these cards of the picket: {cards}. Name the six cards of this pack's picket.",
            cards=list(map(Code, missing)),
        )
    return Pack(tuple(values), values, frozenset(picket))


def _own_values(entries: list[Json]) -> dict[str, int]:
    must_be_distinct([entry["card"] for entry in entries])
    for before, entry in pairwise(entries):
        if entry["value"] > before["value"]:
            raise Refusal(
                "pack_order",
                "List the pack highest first: {card} is worth more than {before}.",
                card=Code(entry["card"]),
                before=Code(before["card"]),
            )
    return {entry["card"]: entry["value"] for entry in entries}


@lru_cache(maxsize=512)
def read_card(typed: str) -> str:
    """Turn a typed name into its stored form, so that `King of Wolves` is `king-of-wolves`."""
    name = "-".join(unicodedata.normalize("NFC", typed.lower()).split())
    if len(name) > LONGEST_NAME or not re.fullmatch(r"\w[\w'’-]*", name):
        raise Refusal(
            "unknown_card",
            "{typed} is not a card's name. Use letters, digits, spaces and hyphens, {most} at most.",
            typed=quoted(typed),
            most=LONGEST_NAME,
        )
    return name


CARD = Notation(read_card, "king-of-wolves", lambda options: read_pack(options).cards)
