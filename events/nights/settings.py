"""What a director may set for a night: its prices, and its games with their house options."""

from dataclasses import replace
from typing import Any, cast

from events.games.fields import Field, Integer, ListOf, Shape
from events.games.registry import find_game
from events.nights.events import ChangedSettings, HouseRules
from events.nights.table_sizes import legal_sizes
from events.refusal import Refusal
from events.tables.changes import MOST_CHIP_VALUE
from events.wording import Code


class _AsGiven(Field):
    def read(self, value: Any) -> Any:
        return value


class HouseRulesField(Field):
    """Reads a game and how the club plays it. Options that name players are refused: they belong to one table."""

    _SHAPE = Shape(
        {"game": _AsGiven()},
        {"options": _AsGiven(), "chip_value": Integer(0, MOST_CHIP_VALUE)},
        {"options": {}, "chip_value": 1},
    )

    def read(self, value: Any) -> HouseRules:
        given = self._SHAPE.read(value)
        shape = find_game(given["game"]).options
        impersonal = {name: kind for name, kind in shape.fields.items() if not kind.names_players}
        options = replace(shape, required={}, optional=impersonal).read(given["options"])
        rules = HouseRules(game=given["game"], options=options, chip_value=given["chip_value"])
        legal_sizes(rules)  # refuses options under which no table could open
        return rules


_SETTINGS = Shape(
    optional={
        "entry_fee": Integer(),
        "buy_in_chips": Integer(),
        "buy_in_price": Integer(),
        "games": ListOf(HouseRulesField(), most=20),
    }
)


def read_settings(given: object) -> ChangedSettings:
    """Check any of a night's settings that came from outside, and return them in their stored form."""
    settings = cast(ChangedSettings, _SETTINGS.read(given))
    games = [rules["game"] for rules in settings.get("games", ())]
    for game in games:
        if games.count(game) > 1:
            raise Refusal("repeated_game", "{game} is among the games twice.", game=Code(game)).adding(field="games")
    return settings
