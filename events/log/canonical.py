"""RFC 8785 JSON, limited to ASCII keys and integers, where sorted compact output is exactly the canonical form."""

from typing import Any

import orjson

_OPTIONS = orjson.OPT_SORT_KEYS | orjson.OPT_STRICT_INTEGER
_ALIKE, _DIGITS = bytes.maketrans(b"[e", b",."), b"-0123456789"


def canonical_bytes(value: Any) -> bytes:
    """Encode a value as canonical JSON. A fraction or a non-ASCII key is our own bug, and raises TypeError."""
    encoded = orjson.dumps(value, option=_OPTIONS)
    # Walking every value is slow, and the bytes show when there can be nothing to find.
    if not encoded.isascii() or _may_hold_fraction(encoded):
        _must_be_within_limits(value)
    return encoded


def _may_hold_fraction(encoded: bytes) -> bool:
    """Tell whether encoded JSON may hold a fraction. Without its digits, one begins with a point or an exponent."""
    outline = encoded.translate(_ALIKE, _DIGITS)
    return b'":.' in outline or b",." in outline


def _must_be_within_limits(value: Any) -> None:
    if isinstance(value, float):
        raise TypeError("The log holds no fractions.")
    if isinstance(value, dict):
        if not all(key.isascii() for key in value):
            raise TypeError("The log holds only ASCII keys.")
        value = list(value.values())
    if isinstance(value, list | tuple):
        for item in value:
            _must_be_within_limits(item)
