"""What a viewer sees of the table, and what could be recorded next."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypedDict

from events.games.fields import MOST_CHIPS
from events.games.game import GameView, HandView, Offer, Sees
from events.games.picket.betting import price_of_call
from events.games.picket.pack import HAND_SIZE, MOST_EXCHANGED, Pack
from events.games.picket.state import Hand, Picket


class RatedHand(TypedDict):
    cards: list[str]
    total: int
    picket: bool


class LastHand(TypedDict):
    taken: dict[str, int]
    shown: dict[str, RatedHand]


class PicketView(GameView):
    phase: str
    dealer: str | None
    turn: str | None
    to_call: int | None
    stacks: dict[str, int]
    pot: int
    antes: dict[str, int]
    stakes: dict[str, int]
    raised: bool
    exchanged: dict[str, int]
    folded: list[str]
    all_in: list[str]
    shown: dict[str, RatedHand]
    last_hand: LastHand | None


def view(game: Picket, sees: Sees) -> PicketView:
    hand, last = game.hand, game.last
    turn = hand.to_act[0] if hand and hand.to_act else None
    return {
        "phase": _phase(hand),
        "players": list(game.company.present),
        "dealer": game.dealer if hand else game.dealer_due,
        "turn": turn,
        "to_call": price_of_call(game, turn) if turn else None,
        "stacks": dict(game.stacks),
        "pot": sum(hand.put_in.values()) if hand else 0,
        "antes": dict(hand.antes) if hand else {},
        "stakes": dict(hand.stakes) if hand else {},
        "raised": bool(hand and hand.raised),
        "exchanged": dict(hand.exchanged) if hand else {},
        "folded": [player for player in hand.antes if player not in hand.still_in] if hand else [],
        "all_in": [player for player in hand.still_in if not game.stacks[player]] if hand else [],
        "hands": _hands(hand, sees) if hand else {},
        "shown": _rated(game.pack, hand.shown) if hand else {},
        "last_hand": {"taken": dict(last.taken), "shown": _rated(game.pack, last.shown)} if last else None,
    }


def _phase(hand: Hand | None) -> str:
    if hand is None:
        return "deal"
    if not hand.to_act:
        return "show"
    return "bet" if hand.first_circuit else "raise"


def _hands(hand: Hand, sees: Sees) -> dict[str, HandView]:
    shown = {player: HandView(count=HAND_SIZE, cards=list(cards)) for player, cards in hand.shown.items()}
    return hand.cards.view(sees) | shown


def _rated(pack: Pack, shown: Mapping[str, Sequence[str]]) -> dict[str, RatedHand]:
    return {
        player: {"cards": list(cards), "total": pack.total(cards), "picket": pack.is_picket(cards)}
        for player, cards in shown.items()
    }


def propose(game: Picket, sees: Sees) -> Iterator[Offer]:
    if hand := game.hand:
        # Only a probe of the rules, which nobody is shown.
        unplaced = [card for card in game.pack.cards if card not in hand.cards.owners]
        yield from _exchanges(hand, unplaced)
        yield from _turn(game, hand) if hand.to_act else _showdown(hand, unplaced, sees)
        yield Offer({"type": "misdeal"})
    else:
        yield from _between_hands(game)
    yield Offer({"type": "result"}, needs={"chips": {}})
    yield Offer({"type": "end"})


def _between_hands(game: Picket) -> Iterator[Offer]:
    players = game.company.present
    for kind in ("deal", "shuffle", "cut"):
        yield Offer({"type": kind}, choices={"by": players})
    yield Offer({"type": "top_up"}, choices={"by": players}, ranges={"chips": (1, MOST_CHIPS)})
    yield Offer({"type": "join"}, needs=game.company.someone_new)
    yield Offer({"type": "leave"}, choices={"player": players})


def _exchanges(hand: Hand, unplaced: list[str]) -> Iterator[Offer]:
    for by in hand.still_in:
        action = {"type": "exchange", "by": by}
        if by in hand.cards.known:
            yield Offer(action, needs={"discard": hand.cards.held(by)[:1], "draw": unplaced[:1]})
        else:
            yield Offer(action, ranges={"count": (1, MOST_EXCHANGED)})


def _turn(game: Picket, hand: Hand) -> Iterator[Offer]:
    by = hand.to_act[0]
    most = min(hand.stakes[by] + game.stacks[by], MOST_CHIPS)
    yield Offer({"type": "bet", "by": by}, ranges={"chips": (1, most)})
    yield Offer({"type": "call", "by": by})
    if hand.highest_stake < most:
        yield Offer({"type": "raise", "by": by}, ranges={"to": (hand.highest_stake + 1, most)})
    yield Offer({"type": "fold", "by": by})


def _showdown(hand: Hand, unplaced: list[str], sees: Sees) -> Iterator[Offer]:
    for by in hand.still_in:
        if by in hand.shown:
            continue
        action = {"type": "show", "by": by}
        if by not in hand.cards.known:
            yield Offer(action, needs={"cards": unplaced[:HAND_SIZE]})
        elif by in sees:
            yield Offer(action, choices={"cards": [hand.cards.held(by)]})
        else:
            yield Offer(action, hidden=("cards",))
        yield Offer({"type": "fold", "by": by})
