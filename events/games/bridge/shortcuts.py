"""Taking many regular calls or tricks at once, which is what makes large files quick to check.

It only skips the states in between: a test holds its result equal to that of recording the actions one by one.
"""

from collections.abc import Iterable, Sequence
from itertools import chain, islice

from events.games.bridge.calls import CALLS
from events.games.bridge.state import Bridge
from events.games.bridge.tricks import TRICKS, Trick, Tricks, trick_winner
from events.games.cards import RANKS, SUITS
from events.games.play import Play
from events.refusal import Refusal

BySeat = dict[int, str]
_CALLS = frozenset(CALLS)
_SUITS = {suit: frozenset(rank + suit for rank in RANKS) for suit in SUITS}
_ORDERS = [[(leader + place) % 4 for place in range(4)] for leader in range(4)]


def after_quiet_calls(play: Play, calls: Iterable[str]) -> tuple[Play, tuple[tuple[int, str], ...]]:
    """Make calls in turn, stopping before one that ends the auction or is not regular.

    Returns the new play, and the auction so far as seats and calls.
    """
    game = play.state_as(Bridge)
    assert game.hand
    auction = game.hand.auction
    for call in calls:
        if call not in _CALLS or auction.is_insufficient(call):
            break
        try:
            auction.must_allow(auction.turn, call)
        except Refusal:
            break
        following = auction.after(auction.turn, call)
        if following.is_over:
            break
        auction = following
    steps = play.steps + len(auction.calls) - len(game.hand.auction.calls)
    return play._replace(state=game._replace(hand=game.hand._replace(auction=auction)), steps=steps), auction.calls


def after_quiet_tricks(play: Play, given: Iterable[BySeat | Sequence[str]]) -> tuple[Play, list[tuple[int, str]]]:
    """Play tricks, each by seat or in order, for as long as none has an outcome. Returns seats and cards.

    It stops before the last card, and before any trick that the rules might refuse or find fault with.
    """
    game = play.state_as(Bridge)
    hand = game.hand
    if hand is None or hand.tricks is None or hand.hands.gone or len(hand.hands.known) < len(game.seats):
        return play, []
    held: list[set[str]] = [set(), set(), set(), set()]
    by_player = dict(zip(game.seats, held, strict=True))
    for card, owner in hand.hands.owners.items():
        by_player[owner].add(card)
    contract, declarer, trumps, turn = hand.tricks[:4]
    played: list[Trick] = []
    gone: list[str] = []
    current: Trick = ()
    won = 0
    for cards in islice(given, TRICKS):
        if len(cards) != 4:
            break
        a, b, c, d = _ORDERS[turn]
        laid = (cards[a], cards[b], cards[c], cards[d]) if isinstance(cards, dict) else cards
        trick = (a, laid[0]), (b, laid[1]), (c, laid[2]), (d, laid[3])
        if not _take_if_regular(held, trick):
            break
        if len(played) == TRICKS - 1:
            current, turn = trick[:3], d
            gone += laid[:3]
            break
        played.append(trick)
        gone += laid
        turn = trick_winner(trick, trumps)
        won += turn % 2 == declarer % 2
    sizes = dict.fromkeys(game.seats, TRICKS - len(played)) | {game.seats[seat]: 0 for seat, _ in current}
    hands = hand.hands._replace(sizes=sizes, gone=frozenset(gone))
    hand = hand._replace(hands=hands, tricks=Tricks(contract, declarer, trumps, turn, current, tuple(played), won))
    return play._replace(state=game._replace(hand=hand), steps=play.steps + len(gone)), [*chain(*played), *current]


def _take_if_regular(held: Sequence[set[str]], trick: Trick) -> bool:
    """Remove a trick's cards from the hands. Return False at a card that is not held, or that is a revoke."""
    suit_led = _SUITS.get(trick[0][1][1:], frozenset())
    for seat, card in trick:
        hand = held[seat]
        if card not in hand or not (card in suit_led or hand.isdisjoint(suit_led)):
            return False
        hand.remove(card)
    return True
