"""What a viewer sees of the table, and what could be recorded next."""

from collections.abc import Iterator
from typing import TypedDict

from events.games.dealing import narrate_shared
from events.games.game import Action, GameView, Offer, Sees
from events.games.shif_shof_shum.state import Shif
from events.wording import Sentence, say


class ChainCard(TypedDict):
    by: str
    card: str


class ShifView(GameView):
    phase: str
    dealer: str | None
    turn: str | None
    stacks: dict[str, int]
    bank: int
    out: list[str]
    chain: list[ChainCard]


def view(game: Shif, sees: Sees) -> ShifView:
    deal = game.deal
    return {
        "phase": "deal" if deal is None else "answer" if deal.chain else "lead",
        "players": list(game.players),
        "dealer": game.dealer if deal else game.dealer_due,
        "turn": deal.turn if deal else None,
        "stacks": dict(game.chips),
        "bank": game.bank,
        "out": list(game.out),
        "chain": [{"by": by, "card": card} for by, card in deal.chain] if deal else [],
        "hands": deal.hands.view(sees) if deal else {},
    }


def propose(game: Shif, sees: Sees) -> Iterator[Offer]:
    if deal := game.deal:
        yield deal.hands.offer({"type": "play", "by": deal.turn}, game.pack, sees)
        yield Offer({"type": "pass", "by": deal.turn})
        yield Offer({"type": "misdeal"})
    else:
        for kind in ("deal", "shuffle", "cut"):
            yield Offer({"type": kind}, choices={"by": game.players})
    yield Offer({"type": "result"}, choices={"winner": game.players})
    yield Offer({"type": "end"})


def narrate(action: Action) -> Sentence:
    match action["type"]:
        case "play":
            return say("{by} plays {card}.", **action)
        case "pass":
            return say("{by} passes.", **action)
        case "result":
            return say("{winner} takes the bank.", **action)
    return narrate_shared(action)
