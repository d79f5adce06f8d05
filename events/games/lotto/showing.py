"""What a viewer sees of the table, and what could be recorded next."""

from collections.abc import Iterator, Sequence
from typing import TypedDict

from events.games.game import Action, GameView, HandView, Offer, Sees
from events.games.lotto.state import LAST_CARDS, Closed, Lotto, Round

NO_ROUND = Round({}, {})


class LottoHand(HandView):
    covered: list[str]


class BoughtCard(TypedDict):
    by: str
    card: str


class PrizeView(TypedDict):
    card: str
    chips: int
    holder: str
    fate: str


class LastRound(TypedDict):
    won: dict[str, int]
    fined: dict[str, int]
    claimed: str | None
    prizes: list[PrizeView]


class LottoView(GameView):
    phase: str
    caller: str
    pack: list[str]
    blind: bool | None
    pot: int
    cover_prize: int
    last_price: int
    spares: int
    piles: list[int]
    called: list[str]
    calls_left: int | None
    bought: list[BoughtCard]
    claimed: str | None
    last_round: LastRound | None


def view(game: Lotto, sees: Sees) -> LottoView:
    rules, round_ = game.rules, game.round or NO_ROUND
    return {
        "phase": _phase(game),
        "players": list(game.company.present),
        "caller": rules.caller,
        "pack": list(rules.pack),
        "blind": round_.is_blind if game.round else None,
        "pot": game.pot,
        "cover_prize": rules.cover_prize,
        "last_price": rules.last_price,
        "spares": round_.spares,
        "piles": list(round_.piles),
        "called": list(round_.called),
        "calls_left": game.calls_left(round_) if round_.piles else None,
        "bought": [{"by": purchase.buyer, "card": card} for card, purchase in round_.bought.items()],
        "claimed": round_.claimant,
        "hands": {holder: _hand(round_, holder, sees) for holder in round_.sizes},
        "last_round": _closed(game.last) if game.last and not game.round else None,
    }


def _phase(game: Lotto) -> str:
    round_ = game.round
    if round_ is None:
        return "deal"
    if not round_.piles:
        return "trade"
    if round_.claimant or len(round_.bought) == LAST_CARDS:
        return "prizes"
    return "call" if game.calls_left(round_) else "last_cards"


def _hand(round_: Round, holder: str, sees: Sees) -> LottoHand:
    """Show one hand. `count` and `cards` are its open cards; covered cards are public, as everyone saw them covered."""
    covered = [card for card in round_.held(holder) if card in round_.covered]
    cards = round_.open_cards(holder) if holder in sees and not round_.is_blind else None
    return {"count": round_.sizes[holder] - len(covered), "cards": cards, "covered": covered}


def _closed(closed: Closed) -> LastRound:
    prizes = [
        PrizeView(card=card, chips=chips, holder=holder, fate=fate) for card, chips, holder, fate in closed.prizes
    ]
    return {"won": dict(closed.won), "fined": dict(closed.fined), "claimed": closed.claimant, "prizes": prizes}


def propose(game: Lotto, sees: Sees) -> Iterator[Offer]:
    if game.round is None:
        yield from _between_rounds(game)
    else:
        yield from (_calling if game.round.piles else _trading)(game, game.round, sees)
        yield Offer({"type": "result"}, needs={"won": {}})
        yield Offer({"type": "misdeal"})
    yield Offer({"type": "end"})


def _between_rounds(game: Lotto) -> Iterator[Offer]:
    players, caller = game.company.present, game.rules.caller
    yield Offer({"type": "deal", "by": caller})
    for kind in ("shuffle", "cut"):
        yield Offer({"type": kind}, choices={"by": (*players, caller)})
    yield Offer({"type": "join"}, needs=game.company.someone_new)
    yield Offer({"type": "leave"}, choices={"player": players})


def _trading(game: Lotto, round_: Round, sees: Sees) -> Iterator[Offer]:
    players, caller = game.company.present, game.rules.caller
    if round_.is_blind:
        for kind in ("sell", "buy"):
            yield Offer({"type": kind}, choices={"by": players})
    else:
        for by in players:
            if round_.sizes[by] > 1:
                yield _card_offer({"type": "sell", "by": by}, round_.held(by), by in sees)
            if round_.spares:
                yield _card_offer({"type": "buy", "by": by}, round_.held(caller), caller in sees)
    yield Offer({"type": "basta", "by": caller}, needs={"piles": [game.pot - game.rules.cover_prize - 3, 1, 1, 1]})


def _calling(game: Lotto, round_: Round, sees: Sees) -> Iterator[Offer]:
    players, caller = game.company.present, game.rules.caller
    uncalled = [card for card in game.rules.pack if card not in round_.called and card not in round_.bought]
    yield Offer({"type": "call", "by": caller}, choices={"card": uncalled})
    for holder in round_.sizes:
        if cards := round_.open_cards(holder):
            yield _card_offer({"type": "cover", "by": holder}, cards, holder in sees)
    yield Offer({"type": "claim"}, choices={"by": players})
    if not game.calls_left(round_):
        for by in players:
            yield Offer({"type": "buy_last", "by": by}, choices={"card": uncalled})
    yield Offer({"type": "reveal", "by": caller}, needs={"cards": uncalled[: len(round_.piles)]})


def _card_offer(action: Action, cards: Sequence[str], are_seen: bool) -> Offer:
    return Offer(action, choices={"card": cards}) if are_seen else Offer(action, hidden=("card",))
