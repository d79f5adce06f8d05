"""Correcting typing errors in a hand-typed table record, wherever only one reading is possible."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from typing import Any

from events.games.fields import Choice, Shape
from events.games.registry import find_game
from events.refusal import Refusal
from events.texts import name_key
from events.wording import Json

_PIECE = re.compile(
    r"""(?P<string>"(?:[^"\\\n]|\\.)*+")|(?P<quoted>[“„”][^“”"\n]*+[”“]|'[^'"\n]*+')"""
    r"|(?P<blank>(?://|#).*+|/\*(?s:.*?)(?:\*/|\Z)|,(?=(?:\s++|(?://|#).*+)*+[\]}])|[\u00a0\u202f\u200b])"
    r'|(?P<open>[\[{])|(?P<close>[\]}])|(?P<unclosed>["“„”])'
)


def as_strict_json(text: str, start: int, longest: int) -> str:
    """Rewrite the object at `start` without comments, trailing commas or curly quotes.

    Every character keeps its position, so that an error points to the right place.
    """
    pieces, depth, done = [], 0, start
    stop = min(len(text), start + longest + 1)
    for piece in _PIECE.finditer(text, start, stop):
        kind = piece.lastgroup
        if kind in ("quoted", "blank"):
            mended = f'"{piece[0][1:-1]}"' if kind == "quoted" else re.sub(r"[^\n]", " ", piece[0])
            pieces += [text[done : piece.start()], mended]
            done = piece.end()
        depth += (kind == "open") - (kind == "close")
        if not 0 < depth < 100 or kind == "unclosed":
            stop = piece.end()
            break
    return "".join([*pieces, text[done:stop]])


def tidied(record: Json) -> Json:
    """Correct case and stray spaces in a record's keys and fixed words, and in names that can mean only one player."""
    record = _with_plain_keys(record)
    try:
        game = find_game(_plain(record.get("game")))
    except Refusal:
        return record
    record["game"], players = game.name, record.get("players")
    if type(players) is not list or not all(type(player) is str for player in players):
        return record
    record["players"] = list(map(_spaced, players))
    respell = _speller(record["players"])
    if type(record.get("options")) is dict:
        record["options"] = _tidy_fields(_with_plain_keys(record["options"]), game.options, respell)
    for place, given in enumerate(record["actions"] if type(record.get("actions")) is list else ()):
        if type(given) is not dict:
            continue
        kind = given.get("type")
        shape = game.shapes.get(kind) if type(kind) is str else None
        # Most files are written by programs, and their keys need no correcting.
        if not (shape and given.keys() <= shape.fields.keys()):
            given = _with_plain_keys(given)
            kind = _plain(given.get("type"))
            shape = game.shapes.get(kind) if type(kind) is str else None
        if shape:
            record["actions"][place] = _tidy_fields(given, shape, respell)
    return record


def _plain(word: Any) -> Any:
    return word.strip().lower() if type(word) is str else word


def _with_plain_keys(given: Json) -> Json:
    plain = {key.strip().lower(): value for key, value in given.items()}
    return plain if len(plain) == len(given) else given


def _spaced(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split()))


def _speller(players: list[str]) -> Callable[[str], str]:
    bearers = Counter(map(name_key, set(players)))
    only = {name_key(player): player for player in players if bearers[name_key(player)] == 1}
    return lambda name: name if name in players else only.get(name_key(name)) or _spaced(name)


def _tidy_fields(given: Json, shape: Shape, respell: Callable[[str], str]) -> Json:
    for name, value in given.items():
        kind = shape.fields.get(name)
        if name in shape.with_players:
            given[name] = _respelled(value, respell)
        elif isinstance(kind, Choice) and type(value) is str and value not in kind.values:
            given[name] = next((choice for choice in kind.values if _plain(choice) == _plain(value)), value)
    return given


def _respelled(value: Any, respell: Callable[[str], str]) -> Any:
    """Respell the players' names in a value: alone, in a list, or a map's keys or values. A map's lists are cards."""
    if type(value) is str:
        return respell(value)
    if type(value) is list:
        return [_respelled(item, respell) for item in value]
    if type(value) is not dict:
        return value
    if all(type(item) is str for item in value.values()):
        return {key: respell(item) for key, item in value.items()}
    renamed = {respell(key): item for key, item in value.items()}
    return renamed if len(renamed) == len(value) else value
