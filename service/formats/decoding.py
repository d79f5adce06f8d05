"""Turning a file's bytes into text."""

import re

import chardet

from events.refusal import Unreadable
from events.wording import quoted

LONGEST_LINE = 4 * 1024 * 1024
OFFICE_FILES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how workbooks begin, which are not text
# A list of names is too short to tell every encoding apart, so only those that clubs' programs write are considered.
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_ENCODINGS = (*_UNICODE, "cp1250", "cp1251", "cp1252", "koi8-r", "mac-roman")
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # around a text that was copied from a chat


def encoding_of(content: bytes) -> str:
    text = content.rstrip(b"\x1a")  # DOS ends a file with Ctrl-Z
    found = chardet.detect(text, max_bytes=len(text) + 1, include_encodings=_ENCODINGS, compat_names=False)["encoding"]
    if found is None:
        raise Unreadable("unknown_format", "Line 1: this file is not text.")
    return found


def decode(content: bytes, encoding: str | None = None) -> str:
    """Decode a file's bytes, and turn every line ending into a line feed."""
    encoding = encoding or encoding_of(content)
    try:
        text = content.decode(encoding)
        text.encode()  # some codecs give halves of surrogate pairs, which cannot be stored
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise Unreadable(
            "wrong_encoding", "Line {line} is not in the encoding {name}.", line=line, name=quoted(encoding)
        ) from None
    except (LookupError, ValueError):
        raise Unreadable(
            "unknown_encoding", "{name} is not an encoding such as utf-8 or cp1251.", name=quoted(encoding)
        ) from None
    # Files that were joined keep their byte-order marks.
    text = text.replace("\ufeff", "").rstrip("\x1a\x00")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if long := first_long_line(text, LONGEST_LINE):
        raise Unreadable("line_too_long", "Line {line} is longer than {most} characters.", line=long, most=LONGEST_LINE)
    return _FENCE.sub("", text) if "```" in text else text


def first_long_line(text: str, longest: int) -> int | None:
    start = 0
    while len(text) - start > longest:
        end = text.rfind("\n", start, start + longest + 1)
        if end < 0:
            return text.count("\n", 0, start) + 1
        start = end + 1
    return None
