"""Attentive players of card lotto. The last of the people is the caller."""

from collections.abc import Collection, Iterator
from itertools import pairwise
from random import Random

from events.games.game import Action, TableRecord
from events.games.lotto.state import LAST_CARDS, Lotto
from events.games.play import read_action, record, start
from events.games.registry import find_game
from service.simulation.scribe import Scribe, dealt

GAME = "card-lotto"
PARTICIPANTS = range(3, 18)


def simulate(random: Random, people: list[str], rounds: int, *, results_only: bool = False) -> TableRecord:
    options = {
        "caller": people[-1],
        "pack": random.choice((32, 36, 52)),
        "cover_prize": random.choice((0, 3, 5, 5)),
        "last_price": random.randint(1, 2),
        "forfeit": random.choice(("missed", "missed", "any_open")),
    }
    scribe = Scribe(GAME, Lotto, people[:-1], options)
    for _ in range(rounds):
        (_report_round if results_only else _play_round)(random, scribe)
    return scribe.finish()


def _report_round(random: Random, scribe: Scribe[Lotto]) -> None:
    scribe.write("deal", by=scribe.state.rules.caller)
    game = scribe.state
    claimant = random.choice(game.company.present)
    others = [player for player in game.company.present if player != claimant]
    won = {claimant: game.rules.cover_prize} if game.rules.cover_prize else {}
    for pile in _piles(random, game):
        winner = random.choice(others)
        won[winner] = won.get(winner, 0) + pile
    scribe.write("result", won=won, claimed=claimant)


def _play_round(random: Random, scribe: Scribe[Lotto]) -> None:
    players, (caller, pack, *_) = scribe.state.company.present, scribe.state.rules
    scribe.write("deal", by=caller, hands=dealt(random, pack, players, len(pack) // len(players)))
    _trade(random, scribe)
    piles = _piles(random, scribe.state)
    scribe.write("basta", by=caller, piles=piles)
    cards = random.sample(pack, len(pack))
    prizes, last_cards = cards[: len(piles)], cards[-LAST_CARDS:]
    for card in cards[len(piles) :]:
        if card not in last_cards:
            scribe.write("call", by=caller, card=card)
        elif random.random() < 0.7:
            scribe.write("buy_last", by=random.choice(players), card=card)
        _cover_and_claim(scribe, card)
        if scribe.state.live_round().claimant:
            break
    scribe.write("reveal", by=caller, cards=prizes)


def _trade(random: Random, scribe: Scribe[Lotto]) -> None:
    game = scribe.state
    round_, players = game.live_round(), game.company.present
    for seller in players:
        if random.random() < 0.2:
            scribe.write("sell", by=seller, card=random.choice(round_.held(seller)))
    for spare in round_.held(game.rules.caller):
        if random.random() < 0.5:
            scribe.write("buy", by=random.choice(players), card=spare)


def _piles(random: Random, game: Lotto) -> list[int]:
    chips = game.pot - game.rules.cover_prize
    while True:
        cuts = sorted(random.sample(range(1, chips), random.choice((3, 4))))
        piles = [upper - lower for lower, upper in pairwise((0, *cuts, chips))]
        if len(set(piles)) > 1:
            return sorted(piles, reverse=True)


def _cover_and_claim(scribe: Scribe[Lotto], card: str) -> None:
    game = scribe.state
    round_ = game.live_round()
    if round_.called_at(card) is None:
        return
    holder = round_.holders[card]
    scribe.write("cover", by=holder, card=card)
    if holder != game.rules.caller and round_.open_cards(holder) == [card]:
        scribe.write("claim", by=holder)


def hide_hands(table: TableRecord, keep: Collection[str] = ()) -> TableRecord:
    """Rewrite the rounds as blind ones unless every hand is kept, since lotto takes all hands or none."""
    if all(player in keep for player in table["players"]):
        return table
    return table | {"actions": list(_blind_actions(table))}


def _blind_actions(table: TableRecord) -> Iterator[Action]:
    play = start(find_game(GAME), table["players"], table["options"])
    for action in table["actions"]:
        play, outcome = record(play, read_action(play.game, action))
        kind = action["type"]
        if kind in ("deal", "sell", "buy"):
            yield {"type": kind, "by": action["by"]}
        elif kind == "reveal":
            closed = play.state_as(Lotto).last
            assert closed
            yield {"type": "result", "won": dict(closed.won)} | ({"fined": dict(closed.fined)} if closed.fined else {})
        elif kind != "cover" and not outcome.findings:  # a blind round would take a false claim as good
            yield action
