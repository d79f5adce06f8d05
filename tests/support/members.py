"""Short ways to read a player's statistics, and to play a hand whose cards are known."""

from events.games.cards import RANKS
from tests.support.access import as_player
from tests.support.corrections import bridge_table, played
from tests.support.pages import Reader


def career(api, player, game="bridge"):
    return next((one for one in api.get(f"/players/{player}/statistics")["games"] if one["game"] == game), None)


def counts(api, player, game="bridge"):
    return {one["name"]: one["count"] for one in career(api, player, game)["figures"] if one["count"]}


def own_pages(api, player):
    return Reader(as_player(api, player), kind="player")


def dealt_table(api, **options):
    """Each player holds one suit. North bids seven spades, ruffs East's lead, and claims."""
    table = bridge_table(api, **options)
    hands = {player: [rank + suit for rank in RANKS] for player, suit in zip(table.players, "SHDC", strict=True)}
    calls = zip(table.players, ("7S", "pass", "pass", "pass"), strict=True)
    api.act(table.id, {"type": "deal", "by": table.north, "hands": hands})
    api.act(table.id, *({"type": "call", "by": by, "call": call} for by, call in calls))
    api.act(table.id, *played(table, ["E:AH 2D 2C 2S"]), {"type": "claim", "by": table.north, "tricks": 13})
    api.act(table.id, {"type": "end"})
    return table
