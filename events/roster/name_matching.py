"""How alike two names are, across case, accents, and the Latin and Cyrillic alphabets.

A match is only a suggestion. Nothing is merged or imported on the strength of it.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import chain, pairwise

NEAR = 0.75
MOST_WORDS = 6
_BEGINNING = 0.85  # the similarity of a word to a longer one that starts with it

_IN_LATIN = str.maketrans(
    dict(zip("абвгдезиклмнопрстуфхыэіґєјøłđðıў", "abvgdeziklmnoprstufhieigeiolddiu", strict=True))
    | {"ж": "zh", "ц": "ts", "ч": "ch", "ш": "sh", "щ": "shch", "ю": "iu", "я": "ia", "ъ": "", "ь": ""}
    | {"љ": "li", "њ": "ni", "ћ": "ch", "ђ": "di", "џ": "dzh", "æ": "ae", "œ": "oe", "þ": "th", "'": "", "’": ""}
)
# Cyrillic letters that get into a Latin word unseen, when the keyboard is switched late.
_LOOKALIKES = str.maketrans("авекмнорстух", "abekmhopctyx")
# Spellings of one sound in the usual English, French and German romanisations.
_SOUNDS = [
    (re.compile(spellings), sound)
    for spellings, sound in (
        ("ts?ch", "ch"),
        ("sch", "sh"),
        ("kh", "h"),
        ("ph", "f"),
        ("ck|c(?!h)|q", "k"),
        ("x", "ks"),
        ("w|ff$", "v"),
        ("ou", "u"),
        ("[yj]", "i"),
        ("^ie", "e"),
        (r"(.)\1+", r"\1"),
    )
]


def sounds_of(name: str) -> list[str]:
    """Split a name into words, and spell each in plain Latin letters with one spelling for each sound."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    bare = "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf"))
    words = re.findall(r"[\w'’]+", bare) or bare.split()
    return list(filter(None, map(_sound, words[:MOST_WORDS])))


def similarity(typed: list[str], known: list[str]) -> float:
    """Score how alike two names are, from 0 to 1, given their `sounds_of`.

    The order of words does not count, and a word that only one name has counts little.
    """
    fewer, more = sorted((typed, known), key=len)
    if not fewer:
        return 0
    if "".join(fewer) == "".join(more):
        return 1
    unmatched, total = list(more), 0.0
    for word in sorted(fewer, key=len, reverse=True):
        score, nearest = max((_word_similarity(word, other), other) for other in unmatched)
        unmatched.remove(nearest)
        total += score
    return total / len(fewer) - 0.02 * len(unmatched)


class NearNames:
    """Finds the names that are near a typed one, without comparing it with them all.

    A name can only be near if one of its words is, or if it is the same apart from its spaces.
    """

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._sounds: dict[str, list[str]] = {}
        self._by_letters: defaultdict[str, list[str]] = defaultdict(list)
        self._by_word: dict[str, list[str]] = {}
        self._words_by_pair: defaultdict[tuple[str, int], list[str]] = defaultdict(list)
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        sounds = self._sounds[name] = sounds_of(name)
        self._by_letters["".join(sounds)].append(name)
        for word in sounds:
            if word not in self._by_word:
                for pair in _letter_pairs(word):
                    self._words_by_pair[pair].append(word)
            self._by_word.setdefault(word, []).append(name)

    def find(self, typed: str) -> dict[str, float]:
        """Give each near name with its `similarity`."""
        sounds = sounds_of(typed)
        names = set(self._by_letters.get("".join(sounds), ()))
        names.update(*(self._by_word[near] for word in sounds for near in self._near_words(word)))
        return {name: score for name in names if (score := similarity(sounds, self._sounds[name])) >= NEAR}

    def _near_words(self, word: str) -> Iterator[str]:
        """Yield the known words that are near one.

        Unless one starts the other, two near words differ in at most a quarter of all their letters. Each such letter
        breaks one pair of letters at most, which leaves them more pairs in common than an eighth of all their letters.
        """
        shared = Counter(chain.from_iterable(self._words_by_pair.get(pair, ()) for pair in _letter_pairs(word)))
        for other, pairs in shared.items():
            may_be_near = 8 * (pairs - 1) >= len(word) + len(other) or pairs >= min(len(word), len(other))
            if may_be_near and _word_similarity(word, other) >= NEAR:
                yield other


def _letter_pairs(word: str) -> Iterator[tuple[str, int]]:
    """Yield each two neighbouring letters, counting the word's two ends, with how often they came before."""
    for pair, times in Counter(map("".join, pairwise(f" {word} "))).items():
        yield from ((pair, before) for before in range(times))


@lru_cache(maxsize=16384)
def _sound(word: str) -> str:
    if re.search("[a-z]", word):
        word = word.translate(_LOOKALIKES)
    word = word.translate(_IN_LATIN)
    for spellings, sound in _SOUNDS:
        word = spellings.sub(sound, word)
    return word


@lru_cache(maxsize=16384)
def _word_similarity(one: str, other: str) -> float:
    if one == other:
        return 1
    if one.startswith(other) or other.startswith(one):
        return _BEGINNING
    matcher = SequenceMatcher(None, one, other)
    return matcher.ratio() if matcher.quick_ratio() >= 0.5 else 0
