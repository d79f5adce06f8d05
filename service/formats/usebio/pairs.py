"""A file's pairs: who they are, and the number that tells each from all the others."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, product
from string import ascii_uppercase
from typing import NamedTuple

from events.duplicate.lines import is_known
from events.duplicate.travellers import PAIR_NUMBER
from events.games.bridge.calls import SIDES
from events.refusal import Refusal
from events.texts import clean_name, name_key, number_key
from events.wording import Sentence, quoted, say
from service.formats.bridge.words import name_of, seat_of
from service.formats.usebio.document import Element

UNKNOWN_PAIR = "?"
MOST_SECTIONS = 26 * 26
MOST_PLAYERS = 4  # of one pair, which leaves room for substitutes
_NUMBER = re.compile(r"(NS|EW)?([A-Z]{0,3}?)0*([0-9]{1,6})(NS|EW)?")


class Member(NamedTuple):
    name: str
    number: str | None = None  # with the federation


class Mention(NamedTuple):
    """A pair's number as the list of pairs, or a traveller, gives it."""

    section: int
    number: str  # without any direction
    side: str  # the direction that is part of the number, if any
    seated: str  # the direction in which the pair is listed or sits, if known


def mention(section: int, text: str, seated: str) -> Mention:
    """Read a number such as `7`, `1NS` or `(A) 1 NS`. Any other text stays as it is."""
    if found := _NUMBER.fullmatch(re.sub(r"[ ()\[\]/:_-]", "", text.upper())):
        return Mention(section, found[2] + found[3], found[1] or found[4] or "", seated)
    return Mention(section, text, "", seated)


def listed(section: int, pair: Element) -> Mention:
    direction = re.sub("[^A-Z]", "", pair.text("DIRECTION").upper())
    side = SIDES[seat % 2] if (seat := seat_of(direction[:1])) is not None else ""
    return mention(section, pair.text("PAIR_NUMBER"), side)


class Numbering:
    """Gives each pair its number on the night.

    Where one number serves in two sections or directions, the section's letter or the direction joins it. A pair that
    goes by other words gets a free number, since those may be names, which must stay out of the log.
    """

    def __init__(self, sections: Sequence[Element], entered: Sequence[Mention], seen: Sequence[Mention]) -> None:
        """Take the pairs as the file lists them, and as its lines name them, North-South and East-West in turn."""
        named = {one for one in entered or seen if is_known(one.number)}
        meetings = zip(seen[::2], seen[1::2], strict=True)
        self.shares_sides = (
            _repeats([one[:3] for one in named])
            if entered
            else any(ns[:3] == ew[:3] for ns, ew in meetings if ns in named)
        )
        places = {(one.section, one.number, one.side or one.seated * self.shares_sides) for one in named}
        self._letters = _letters(sections) if _repeats([place[1:] for place in places]) else [""] * len(sections)
        self._entered = {self._as_entered(one) for one in entered}
        labels = dict.fromkeys([*map(self._as_entered, entered), *map(self._as_seen, seen)])
        free = (str(number) for number in count(1) if str(number) not in labels)
        self._numbers = {label: label if PAIR_NUMBER.fullmatch(label) else next(free) for label in filter(None, labels)}

    def of_entered(self, one: Mention) -> str:
        return self._numbers.get(self._as_entered(one), UNKNOWN_PAIR)

    def of_seen(self, one: Mention) -> str:
        return self._numbers.get(self._as_seen(one), UNKNOWN_PAIR)

    def _label(self, one: Mention, side: str) -> str:
        return f"{self._letters[one.section]}{one.number} {side}".rstrip() if is_known(one.number) else ""

    def _as_entered(self, one: Mention) -> str:
        return self._label(one, one.side or one.seated * self.shares_sides)

    def _as_seen(self, one: Mention) -> str:
        """Find the listed pair that a line means. Only one of the two may have the direction in its number."""
        spellings = (self._label(one, side) for side in (one.side, "", one.side or one.seated))
        return next((label for label in spellings if label in self._entered), self._as_entered(one))


def _repeats(keys: Sequence[object]) -> bool:
    return len(set(keys)) < len(keys)


def _letters(sections: Sequence[Element]) -> list[str]:
    """Give each section the letters that the file gives it, or else letter them all in order."""
    stated = [section.attributes.get("SECTION_ID", "").strip().upper() for section in sections]
    named = [letters for letters, section in zip(stated, sections, strict=True) if section.tag == "SECTION"]
    if not _repeats(named) and all(re.fullmatch("[A-Z]{1,2}", letters) for letters in named):
        return stated
    in_order = ("".join(letters) for size in (1, 2) for letters in product(ascii_uppercase, repeat=size))
    return [next(in_order) if section.tag == "SECTION" else "" for section in sections]


def members(pair: Element, doubts: list[Sentence]) -> Iterator[Member]:
    """Yield a pair's players. One with no name is left out."""
    players = pair.all("PLAYER")
    if len(players) > MOST_PLAYERS:
        raise pair.refusing(Refusal("too_many_players", "A pair may list at most {most} players.", most=MOST_PLAYERS))
    for player in players:
        typed, number = player.text("PLAYER_NAME"), name_of(player.text("NATIONAL_ID_NUMBER"))
        if not is_known(name := name_of(typed)):
            doubts.append(player.doubt(say("A player has no name. Name the pair on the Duplicate page.")))
            continue
        if re.search("[\x80-\x9f\ufffd]", typed) and len(name) >= len(typed) - 1:
            cause = say("{typed} looks as if the file is in another encoding than it says.", typed=quoted(typed))
            doubts.append(player.doubt(cause))
        try:
            yield Member(clean_name(name, "PLAYER_NAME"), clean_name(number, "number") if number_key(number) else None)
        except Refusal as refusal:
            raise player.refusing(refusal) from None


def told_apart(pairs: dict[str, list[Member]], doubts: list[Sentence]) -> dict[str, list[Member]]:
    """Drop a number that the file gives to different names, as it may to all visitors, and doubt repeated names."""
    everyone = [member for players in pairs.values() for member in players]
    bearers = Counter(key for key, _ in {(number_key(one.number), name_key(one.name)) for one in everyone})
    shared = {
        number_key(one.number): one.number for one in everyone if one.number and bearers[number_key(one.number)] > 1
    }
    for number in shared.values():
        doubts.append(say("The number {number} is given to several names, and is not used.", number=quoted(number)))
    pairs = {
        pair: [Member(one.name) if number_key(one.number) in shared else one for one in players]
        for pair, players in pairs.items()
    }
    names = Counter(name_key(one.name) for one in everyone)
    unsure = (one.name for players in pairs.values() for one in players if not one.number)
    for name in dict.fromkeys(name for name in unsure if names[name_key(name)] > 1):
        doubts.append(
            say("{typed} comes twice, and is taken for two people. Merge them if they are one.", typed=quoted(name))
        )
    return pairs
