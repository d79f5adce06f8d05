"""Reading a game's options from the fields of its `options.html`, which are named GAME-OPTION."""

import re
from typing import Any, TypedDict

from events.games.fields import Choice, Field, Integer, ListOf, Money, Shape
from events.games.registry import find_game
from events.nights.settings import HouseRulesField
from events.refusal import Refusal
from events.tables.changes import MOST_CHIP_VALUE
from events.wording import Json, quoted
from service.pages import forms
from service.pages.shown_page import parameters
from service.pages.titles import game_title

_NAME_AND_NUMBER = re.compile(r"(.*[^\s,:=])[\s,:=]+([0-9]{1,9})")
LONGEST_LINE = 200


class TypedRules(TypedDict):
    """A game's house rules as they were typed. None stands for the default."""

    game: str
    options: Json  # in the game's own fields
    chip_value: int | None


def typed_rules(game: str) -> TypedRules:
    fields = find_game(game).options.fields
    options = {name: checked(f"{game}-{name}", kind) for name, kind in fields.items() if not kind.names_players}
    chip_value = checked(f"{game}-chip_value", Integer(0, MOST_CHIP_VALUE))
    rules = TypedRules(game=game, options=options, chip_value=chip_value)
    try:
        HouseRulesField().read(rules)
    except Refusal as refusal:
        raise refusal.within("{game}: {cause}", game=game_title(game)) from None
    return rules


def checked(name: str, kind: Field) -> Any:
    """One field's value, or None. It is checked here so that an error is shown beside it."""
    if isinstance(kind, Shape):
        parts = {part: checked(f"{name}-{part}", inner) for part, inner in kind.fields.items()}
        if all(value is None for value in parts.values()):
            return None
        for part in kind.required:
            forms.text(f"{name}-{part}")
        return parts
    if not forms.given(name):
        return None
    try:
        return kind.read(_typed(name, kind))
    except Refusal as refusal:
        raise refusal.adding(field=name) from None


def _typed(name: str, kind: Field) -> object:
    if isinstance(kind, ListOf):
        return [_line(line.strip(), kind.item) for line in parameters()[name].splitlines() if line.strip()]
    if isinstance(kind, Money):
        return forms.money(name)
    is_number = isinstance(kind, Integer) or (isinstance(kind, Choice) and isinstance(kind.values[0], int))
    return forms.whole(name) if is_number else forms.text(name)


def _line(line: str, kind: Field) -> object:
    """Read one line as an item of a list. An item with two parts is a name and then a number."""
    if not isinstance(kind, Shape):
        return line
    found = _NAME_AND_NUMBER.fullmatch(line) if len(line) <= LONGEST_LINE else None
    if not found:
        raise Refusal("malformed", "{value} is not a name followed by a number.", value=quoted(line))
    parts = zip(kind.fields.items(), (found[1], int(found[2])), strict=True)
    return {part: inner.read(value) for (part, inner), value in parts}
