"""Finding people in a bank's text, which writes Ann Lee as "LEE A", "MRS A LEE" or "ANN LEE SUBS"."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from events.roster.name_matching import sounds_of

MOST_WORDS = 60
SHORTEST_CLUE = 4  # a shorter word of a payee's name is often "the" or "ltd"
_IN_FULL, _BY_INITIAL = 2, 1


class Word(NamedTuple):
    sound: str
    initial: str  # the sound of its first letter
    letters: int


def words_in(text: str) -> list[Word]:
    return [_word(word) for word in re.findall(r"[^\W\d_]+(?:['’][^\W\d_]+)?", text)[:MOST_WORDS]]


def numbers_in(text: str) -> set[str]:
    """Find what could be the number of a cheque or an invoice. Years are left out."""
    found = {digits.lstrip("0") for digits in re.findall(r"\d{3,}", text)}
    return {digits for digits in found if digits and not re.fullmatch(r"20[0-9]{2}", digits)}


def payee_clues(payee: str) -> set[str]:
    words = words_in(payee)
    return {word.sound for word in words if word.letters >= SHORTEST_CLUE} or {word.sound for word in words}


def wording_of(text: str) -> str:
    """Reduce a text to its words, since its numbers change from month to month."""
    return " ".join(word.sound for word in words_in(text))


class Names:
    """An index of players by the words of their present and former names."""

    def __init__(self, names: Iterable[tuple[str, str]]) -> None:
        self._by_word: defaultdict[str, list[tuple[str, list[Word]]]] = defaultdict(list)
        self.words: defaultdict[str, set[str]] = defaultdict(set)  # by player
        for player, name in names:
            words = words_in(name)
            for sound in {word.sound for word in words if word.letters > 1}:
                self._by_word[sound].append((player, words))
                self.words[player].add(sound)

    def named_in(self, text: str) -> frozenset[str]:
        """Find the players whom a text names. A name in full outranks another's that fits by an initial."""
        fits = list(self._fits(words_in(text)))
        best = max((fit for fit, _ in fits), default=0)
        return frozenset(player for fit, player in fits if fit == best)

    def _fits(self, text: list[Word]) -> Iterator[tuple[int, str]]:
        sounds = {word.sound for word in text}
        for place, word in enumerate(text):
            initials = {near.initial for near in text[max(place - 2, 0) : place + 3] if near.letters == 1}
            for player, name in self._by_word.get(word.sound, ()):
                others = [other for other in name if other.sound != word.sound]
                if any(other.sound in sounds and other.letters > 1 for other in others):
                    yield _IN_FULL + all(other.sound in sounds for other in others), player
                elif not others or any(other.initial in initials for other in others):
                    yield _BY_INITIAL, player


@lru_cache(maxsize=16384)
def _word(word: str) -> Word:
    return Word("".join(sounds_of(word)), "".join(sounds_of(word[0]))[:1], len(word))
