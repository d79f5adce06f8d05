"""A strict JSON parser: no repeated keys, no NaN, no broken characters and no deep nesting."""

import json
import re
from typing import Any

from events.refusal import Refusal
from events.wording import Json, quoted

DEEPEST = 16
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")


def parse(text: str) -> Any:
    """Read a whole text as one value."""
    value, end = parse_from(text, len(text) - len(text.lstrip()))
    if rest := text[end:].lstrip():
        raise _bad(text, len(text) - len(rest), "Extra data")
    return value


def parse_from(text: str, start: int) -> tuple[Any, int]:
    """Read one value, and say where it ends."""
    try:
        value, end = _DECODER.raw_decode(text, start)
        if _SURROGATE_ESCAPE.search(text, start, end):
            json.dumps(value, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        raise _bad(text, error.pos, error.msg) from None
    except RecursionError:
        raise _too_deep() from None
    except UnicodeEncodeError:
        raise _bad(text, start, "Half of a surrogate pair is not a character") from None
    except ValueError:
        raise _bad(text, start, "A number is too long") from None
    _must_be_shallow(value)
    return value, end


def _object(pairs: list[tuple[str, Any]]) -> Json:
    found = dict(pairs)
    if len(found) < len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise Refusal("bad_json", "The key {key} appears twice in one object.", key=quoted(key))
            seen.add(key)
    return found


def _constant(name: str) -> None:
    raise Refusal("bad_json", "{name} is not a JSON number.", name=name)


def _must_be_shallow(value: object) -> None:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(DEEPEST):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if type(outer) is dict else outer)
            if type(inner) in (dict, list)
        ]
        if not level:
            return
    raise _too_deep()


def _too_deep() -> Refusal:
    return Refusal("too_deep", "JSON may be nested at most {most} levels deep.", most=DEEPEST)


def _bad(text: str, offset: int, cause: str) -> Refusal:
    line, column = text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)
    return Refusal(
        "bad_json", "Not JSON at line {line}, column {column}: {cause}.", line=line, column=column, cause=cause
    )


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_constant=_constant)
