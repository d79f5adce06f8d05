"""Telling a text's encoding from its bytes."""

import codecs
import re

from events.refusal import Unreadable
from events.wording import quoted

LONGEST_LINE = 4 * 1024 * 1024
_SAMPLE_BYTES = 1024 * 1024
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WORD = re.compile(rb"[A-Za-z\x80-\xff]+")
_HIGH_BYTE = re.compile(rb"[\x80-\xff]")
_UTF8_SEQUENCE = re.compile(rb"[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_PUNCTUATION = "\u00a0«»‘’‚“”„–—…•°·©®§€№"

# For each code page: the alphabets that it serves, and spellings that none of their languages has.
_PAGES = {
    "cp1252": (
        ("àâçèéêëîïôùûüœ", "äöüßé", "åæøéü", "åäöéš", "áéíñóúü", "àáâãçéêíóôõú", "àèéìòù", "áæðéíóöúýþ"),
        re.compile(r"ñ(?![aeiouáéíóú])|[ìò].|[aeoy]è|è[aeiouáí]|^è.|[aeiou]ø|ø[aáí]|[aeiouy]æ|ê(?![cilmnpqrstvz])|ù."),
    ),
    "cp1250": (
        ("ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áäčďéíľňóôšťúýž", "áéíóöőúüű", "čćđšž", "ăâîşţ", "äöüß"),
        re.compile(r"ń[aeiou]|^[ęąńěů]|[^aeiouyáéíěýů]ř[^aeiouyáéíěýů]|ő[e]|ăo"),
    ),
    "cp1251": (("абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїєґў",), re.compile(r"[a-z]|^.$")),
}


def decode(content: bytes, encoding: str | None = None) -> str:
    """Decode a file's bytes, and turn every line ending into a line feed."""
    text = _as_told(content, encoding) if encoding else _as_found(content)
    # Files that were joined keep their marks, and DOS ends a file with Ctrl-Z.
    text = text.replace("\ufeff", "").rstrip("\x1a\x00")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    _must_have_short_lines(text)
    return text


def _as_told(content: bytes, encoding: str) -> str:
    try:
        text = content.decode(encoding)
        text.encode()
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise Unreadable(
            "wrong_encoding", "Line {line} is not in the encoding {name}.", line=line, name=quoted(encoding)
        ) from None
    except (LookupError, ValueError):
        raise Unreadable(
            "unknown_encoding", "{name} is not an encoding such as utf-8 or cp1251.", name=quoted(encoding)
        ) from None
    return text


def _as_found(content: bytes) -> str:
    if wide := _wide_encoding(content):
        return _as_told(content, wide)
    try:
        return content.decode()
    except UnicodeDecodeError:
        sample = _sample(content)
    if sum(map(len, _UTF8_SEQUENCE.findall(sample))) < 0.8 * len(_HIGH_BYTE.findall(sample)):
        return content.removeprefix(codecs.BOM_UTF8).decode(_code_page(sample), errors="replace")
    # UTF-8 with a few bytes typed in by an older editor.
    text = content.decode(errors="surrogateescape")
    return _STRAY_BYTE.sub(lambda stray: bytes([ord(stray[0]) & 0xFF]).decode("cp1252", errors="replace"), text)


def _wide_encoding(content: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    even, odd = content[0:400:2], content[1:400:2]
    if odd.count(0) > len(odd) / 3 > even.count(0):
        return "utf-16-le"
    return "utf-16-be" if even.count(0) > len(even) / 3 > odd.count(0) else None


def _sample(content: bytes) -> bytes:
    first = _HIGH_BYTE.search(content)
    start = max(0, first.start() - 100) if first else 0
    return content[start : start + _SAMPLE_BYTES]


def _code_page(sample: bytes) -> str:
    """Guess the code page: the one in which most words could belong to some language. A tie goes to the Western one."""
    words = {word for word in _WORD.findall(sample) if not word.isascii()}
    return max(_PAGES, key=lambda page: sum(_is_plausible(word, page) for word in words))


def _is_plausible(word: bytes, page: str) -> bool:
    alphabets, unheard_of = _PAGES[page]
    spelling = word.decode(page, errors="replace").strip(_PUNCTUATION).lower()
    letters = {letter for letter in spelling if not letter.isascii() and letter not in _PUNCTUATION}
    if page != "cp1251" and len(spelling) > 2 and not any(map(str.isascii, spelling)):
        return False
    return not letters or (any(letters <= set(alphabet) for alphabet in alphabets) and not unheard_of.search(spelling))


def _must_have_short_lines(text: str) -> None:
    start = 0
    while len(text) - start > LONGEST_LINE:
        end = text.rfind("\n", start, start + LONGEST_LINE + 1)
        if end < 0:
            raise Unreadable(
                "line_too_long",
                "Line {line} is longer than {most} characters.",
                line=text.count("\n", 0, start) + 1,
                most=LONGEST_LINE,
            )
        start = end + 1
