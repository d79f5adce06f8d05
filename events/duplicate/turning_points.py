"""The moments in a hand's play about which a director may want to know what best play would bring."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from events.duplicate.deals import Deal, PlayQuestion, whole_deal
from events.games.bridge.calls import SEATS
from events.games.bridge.state import Hand
from events.games.bridge.tricks import TRICKS, Tricks

CLAIM, REVOKE, UNFINISHED = "claim", "revoke", "unfinished"


class TurningPoint(NamedTuple):
    kind: str
    play: Tricks  # as it stood just before
    hands: Deal  # the cards that were left
    card: str | None = None  # with which a player revoked

    def question(self) -> PlayQuestion:
        trick = self.play.current
        leader = SEATS[trick[0][0] if trick else self.play.turn]
        return PlayQuestion(hands=self.hands, trumps=self.play.trumps, leader=leader, trick=[card for _, card in trick])


def deal_of(hand: Hand, seats: Sequence[str], prepared: Mapping[str, Sequence[str]]) -> Deal | None:
    """Work out a hand's deal from what the table wrote down and played, or else from the prepared board.

    The prepared cards count only if everything that the table recorded fits them.
    """
    known: dict[str, set[str]] = {seat: set() for seat in SEATS}
    for card, player in hand.hands.owners.items():
        known[SEATS[seats.index(player)]].add(card)
    for seat, card in _cards_played(hand.tricks) if hand.tricks else ():
        known[SEATS[seat]].add(card)
    if own := whole_deal({seat: list(cards) for seat, cards in known.items()}):
        return own
    board = whole_deal(prepared)
    return board if board and all(cards.issubset(board[seat]) for seat, cards in known.items()) else None


def turning_points(deal: Deal, whole: Tricks, ending: str | None) -> Iterator[TurningPoint]:
    """List the moment before each revoke, and then the one at which the recorded play ends, under the name `ending`."""
    play, hands = Tricks(whole.contract, whole.declarer, whole.trumps, (whole.declarer + 1) % 4), deal
    for seat, card in _cards_played(whole):
        held = hands[SEATS[seat]]
        if play.current and card[1] != (led := play.current[0][1][1]) and any(each[1] == led for each in held):
            yield TurningPoint(REVOKE, play, hands, card)
        play, hands = play.after(seat, card, ()), hands | {SEATS[seat]: [each for each in held if each != card]}
    if ending and len(play.completed) < TRICKS:
        yield TurningPoint(ending, play, hands)


def _cards_played(play: Tricks) -> list[tuple[int, str]]:
    return [laid for trick in (*play.completed, play.current) for laid in trick]
