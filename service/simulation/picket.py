"""Players of picket who throw their lowest cards, and fold more readily with a poor hand."""

from collections.abc import Collection
from random import Random

from events.games.game import Action, TableRecord
from events.games.picket.pack import HAND_SIZE, MOST_EXCHANGED
from events.games.picket.state import Hand, Picket
from service.simulation.scribe import Scribe, dealt, without_dealt_hands

PARTICIPANTS = range(2, 6)
GOOD_TOTAL = 30


def simulate(random: Random, people: list[str], rounds: int, *, results_only: bool = False) -> TableRecord:
    scribe = Scribe("picket", Picket, people, {"stack": random.choice((20, 50, 100)), "ante": random.randint(0, 2)})
    for _ in range(rounds):
        _top_up(random, scribe)
        (_report_hand if results_only else _play_hand)(random, scribe)
    return scribe.finish()


def _top_up(random: Random, scribe: Scribe[Picket]) -> None:
    for player, stack in scribe.state.stacks.items():
        if not stack and (len(scribe.state.with_chips) < 2 or random.random() < 0.5):
            scribe.write("top_up", by=player, chips=scribe.state.rules.stack)


def _report_hand(random: Random, scribe: Scribe[Picket]) -> None:
    game = scribe.state
    winner, *losers = random.sample(game.with_chips, len(game.with_chips))
    losses = {player: -random.randint(1, min(game.stacks[player], 12)) for player in losers}
    scribe.write("result", chips={winner: -sum(losses.values()), **losses})


def _play_hand(random: Random, scribe: Scribe[Picket]) -> None:
    game = scribe.state
    cards = dealt(random, game.pack.cards, game.with_chips, HAND_SIZE + MOST_EXCHANGED)
    hands = {player: sorted(own[:HAND_SIZE], key=game.pack.cards.index) for player, own in cards.items()}
    scribe.write("deal", by=game.dealer_due or random.choice(game.with_chips), hands=hands)
    for by, held in hands.items():
        if count := random.choice((0, 1, 2, 2)):
            scribe.write("exchange", by=by, discard=held[-count:], draw=cards[by][-count:])
    while hand := scribe.state.hand:
        (_take_turn if hand.to_act else _show_or_fold)(random, scribe, hand)


def _take_turn(random: Random, scribe: Scribe[Picket], hand: Hand) -> None:
    game = scribe.state
    by = hand.to_act[0]
    is_good = game.pack.total(hand.cards.held(by)) >= GOOD_TOTAL
    most = hand.stakes[by] + game.stacks[by]
    if random.random() < (0.05 if is_good else 0.25):
        scribe.write("fold", by=by)
    elif hand.first_circuit:
        scribe.write("bet", by=by, chips=min(most, random.randint(1, 6)))
    elif most > hand.highest_stake and random.random() < (0.35 if is_good else 0.1):
        scribe.write("raise", by=by, to=min(most, hand.highest_stake + random.randint(1, 10)))
    else:
        scribe.write("call", by=by)


def _show_or_fold(random: Random, scribe: Scribe[Picket], hand: Hand) -> None:
    pack = scribe.state.pack
    by = next(player for player in hand.still_in if player not in hand.shown)
    cards = hand.cards.held(by)
    is_beaten = any(pack.strength(shown) > pack.strength(cards) for shown in hand.shown.values())
    if is_beaten and random.random() < 0.3:
        scribe.write("fold", by=by)
    else:
        scribe.write("show", by=by, cards=cards)


def hide_hands(table: TableRecord, keep: Collection[str] = ()) -> TableRecord:
    def hidden(action: Action) -> Action:
        if "draw" in action and action["by"] not in keep:
            return {"type": "exchange", "by": action["by"], "count": len(action["draw"])}
        return action

    return without_dealt_hands(table | {"actions": list(map(hidden, table["actions"]))}, keep)
