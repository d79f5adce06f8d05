"""What a director may set for a night: its prices, and its games with their house options."""

from dataclasses import replace
from typing import Any

from events.games.fields import Field, Integer, ListOf, Shape
from events.games.registry import find_game
from events.nights.table_sizes import legal_sizes
from events.refusal import Refusal
from events.wording import Code, Json

MOST_CHIP_VALUE = 1000


class _AsGiven(Field):
    def read(self, value: Any) -> Any:
        return value


class HouseRulesField(Field):
    """A game and how the club plays it. Options that name players belong to one table, so they are not among them."""

    _SHAPE = Shape(
        {"game": _AsGiven()},
        {"options": _AsGiven(), "chip_value": Integer(0, MOST_CHIP_VALUE)},
        {"options": {}, "chip_value": 1},
    )

    def read(self, value: Any) -> Json:
        rules = self._SHAPE.read(value)
        shape = find_game(rules["game"]).options
        impersonal = {name: kind for name, kind in shape.fields.items() if not kind.names_players}
        rules["options"] = replace(shape, required={}, optional=impersonal).read(rules["options"])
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


def read_settings(given: object) -> Json:
    """Those of a night's settings that are stated, in their stored form."""
    settings = _SETTINGS.read(given)
    games = [rules["game"] for rules in settings.get("games", ())]
    for game in games:
        if games.count(game) > 1:
            raise Refusal("repeated_game", "{game} is among the games twice.", game=Code(game)).adding(field="games")
    return settings
