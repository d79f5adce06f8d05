"""A sixth game. Two players each turn up a card, and the lower rank pays the higher a chip."""

from events.games.cards import CARD, RANKS
from events.games.fields import PLAYER, Shape
from events.games.game import QUIET, Finish, Game, Move, Offer, Outcome, always
from events.refusal import Refusal
from events.wording import say


def check_turn(state, turn):
    if turn["by"] in state["turned"]:
        raise Refusal("turned_already", "{by} has turned a card already.", by=turn["by"])


def apply_turn(state, turn, _step):
    turned = {**state["turned"], turn["by"]: turn["card"]}
    if len(turned) < 2:
        return state | {"turned": turned}, QUIET
    (high, winner), (low, loser) = sorted((RANKS.index(card[0]), player) for player, card in turned.items())
    return state | {"turned": {}}, Outcome({winner: 1, loser: -1} if high < low else {}, ends_round=True)


VERSIONS = [
    Game(
        "high-card",
        1,
        "chips",
        table_sizes=range(2, 3),
        options=Shape(),
        moves={
            "turn": Move(check_turn, apply_turn, {"by": PLAYER, "card": CARD}),
            "end": Move(always, lambda state, _action, _step: (state, Outcome(finish=Finish()))),
        },
        start=lambda players, _options: {"players": players, "turned": {}},
        propose=lambda state, _sees: [Offer({"type": "turn"}, {"by": state["players"]}, needs={"card": "AS"})],
        view=lambda state, _sees: {"players": list(state["players"]), "hands": {}, "turned": state["turned"]},
        narrate=lambda action: say("{type}.", **action),
    )
]
