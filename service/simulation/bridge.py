"""Bridge players who bid by high-card points and follow suit."""

from random import Random

from events.games.bridge.calls import SEATS
from events.games.bridge.state import DUPLICATE, Bridge
from events.games.bridge.tricks import TRICKS, trick_winner
from events.games.cards import PACK_ORDER, PACKS, SUITS
from events.games.game import TableRecord
from service.simulation.scribe import Scribe, dealt, without_dealt_hands

PARTICIPANTS = range(4, 7)
hide_hands = without_dealt_hands
HIGH_CARD_POINTS = {"A": 4, "K": 3, "Q": 2, "J": 1}

Hands = dict[str, list[str]]


def simulate(random: Random, people: list[str], rounds: int, *, results_only: bool = False) -> TableRecord:
    scorings = ("rubber", "rubber", "chicago", DUPLICATE) if len(people) == len(SEATS) else ("rubber", "chicago")
    scribe = Scribe("bridge", Bridge, people, {"scoring": random.choice(scorings)})
    for _ in range(rounds):
        if not scribe.state.is_seated:
            _take_seats(random, scribe, draws=not results_only)
        game = scribe.state
        hands = dealt(random, PACKS[52], game.seats, TRICKS)
        declarer, contract = _best_contract(game, hands)
        if results_only:
            tricks = min(TRICKS, 6 + int(contract[0]) + random.choice((-2, -1, -1, 0, 0, 0, 1, 1, 2)))
            scribe.write("result", contract=contract, declarer=declarer, tricks=tricks)
        else:
            _deal(random, scribe, hands)
            _bid(scribe, declarer, contract)
            _play(random, scribe)
    return scribe.finish()


def _take_seats(random: Random, scribe: Scribe[Bridge], *, draws: bool) -> None:
    if draws:
        for player, card in zip(scribe.state.lineup.drawers, random.sample(PACKS[52], 6), strict=False):
            scribe.write("draw", by=player, cards=[card])
    lineup = scribe.state.lineup
    order = lineup.drawn_order or random.sample(lineup.due, 4)
    scribe.write("seat", seats=dict(zip("NSEW", order, strict=False)), dealer=order[0])


def _best_contract(game: Bridge, hands: Hands) -> tuple[str, str]:
    strength = {player: sum(HIGH_CARD_POINTS.get(card[0], 0) for card in cards) for player, cards in hands.items()}
    side = max((game.seats[::2], game.seats[1::2]), key=lambda pair: sum(map(strength.__getitem__, pair)))
    suits = [card[1] for player in side for card in hands[player]]
    longest, points = max(SUITS, key=suits.count), sum(map(strength.__getitem__, side))
    has_fit = suits.count(longest) >= (8 if longest in "SH" else 9)
    level = min(7, max(1, (points - 18) // 2 + has_fit))
    return max(side, key=strength.__getitem__), f"{level}{longest if has_fit else 'NT'}"


def _deal(random: Random, scribe: Scribe[Bridge], hands: Hands) -> None:
    game = scribe.state
    if game.rubber:
        scribe.write("cut", by=game.seats[game.rubber.dealer - 1], cards=random.randint(10, 40))
        scribe.write("deal", by=game.seats[game.rubber.dealer], hands=hands)
    else:
        scribe.write("deal", board=len(game.scored) + 1, hands=hands)


def _bid(scribe: Scribe[Bridge], declarer: str, contract: str) -> None:
    """Declarer opens in the strain, and partner raises to the contract."""
    bids = list(dict.fromkeys(("1" + contract[1:], contract)))
    bidder = scribe.state.seats.index(declarer)
    while (hand := scribe.state.hand) and hand.tricks is None:
        bids_now = bids and hand.auction.turn == bidder
        scribe.write("call", by=scribe.state.seats[hand.auction.turn], call=bids.pop(0) if bids_now else "pass")
        bidder = (bidder + 2) % 4 if bids_now else bidder


def _play(random: Random, scribe: Scribe[Bridge]) -> None:
    claims_at = random.randint(8, 20)
    while (hand := (game := scribe.state).hand) and (play := hand.tricks):
        if len(play.completed) == claims_at:
            scribe.write("claim", by=game.seats[play.declarer], tricks=play.possible[1] - random.randint(0, 1))
            return
        held = sorted(hand.hands.held(game.seats[play.turn]), key=lambda card: PACK_ORDER[card] % TRICKS)
        legal = [card for card in held if play.current and card[1] == play.current[0][1][1]] or held
        winning = [card for card in legal if trick_winner((*play.current, (play.turn, card)), play.trumps) == play.turn]
        scribe.write("play", by=game.seats[play.turn], card=winning[0] if winning else legal[-1])
