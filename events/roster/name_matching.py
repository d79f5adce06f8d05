"""How alike two names are, across case, accents, and the Latin and Cyrillic alphabets.

A match is only a suggestion. Nothing is merged or imported on the strength of it.
"""

import re
import unicodedata
from difflib import SequenceMatcher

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


def _sound(word: str) -> str:
    if re.search("[a-z]", word):
        word = word.translate(_LOOKALIKES)
    word = word.translate(_IN_LATIN)
    for spellings, sound in _SOUNDS:
        word = spellings.sub(sound, word)
    return word


def _word_similarity(one: str, other: str) -> float:
    if one == other:
        return 1
    if one.startswith(other) or other.startswith(one):
        return _BEGINNING
    matcher = SequenceMatcher(None, one, other)
    return matcher.ratio() if matcher.quick_ratio() >= 0.5 else 0
