"""The transfer of tricks that Law 64 (2017) gives for a revoke. It is only proposed; a director's ruling applies it."""

from events.games.bridge.duplicate import score_ns
from events.games.bridge.rubber import score_in_rubber, totals
from events.games.bridge.state import Bridge, Revoked, side_points
from events.games.bridge.tricks import TRICKS, Discard, Tricks, trick_winner
from events.games.game import Remedy
from events.wording import Sentence, say

TWELFTH_TRICK = 11


def remedy(game: Bridge, step: int) -> Remedy | None:
    if game.hand and any(revoke.step == step for revoke in game.hand.revokes):
        return Remedy(say("Any transfer of tricks is settled when the hand is over."))
    for revoked in reversed(game.revoked):
        for revoke in revoked.hand.revokes:
            if revoke.step == step:
                return _remedy(game.scoring, revoked, revoke)
    return None


def _remedy(scoring: str, revoked: Revoked, revoke: Discard) -> Remedy:
    play = revoked.hand.tricks
    assert play
    if exception := _exception(play, revoked.hand.revokes, revoke):
        return Remedy(exception)
    transferred = _transferred(play, revoked.tricks_made, revoke)
    if not transferred:
        return Remedy(say("Law 64B1: no transfer, since the offenders won neither that trick nor a later one."))
    tricks = revoked.tricks_made + (-transferred if revoke.seat % 2 == play.declarer % 2 else transferred)
    change = _net_score(scoring, revoked, play, tricks) - _net_score(scoring, revoked, play, revoked.tricks_made)
    sentence = say(
        "Law 64A: tricks transferred from {by}'s side: {transferred}. Declarer's total becomes {tricks}."
        " This lapses if it was first noticed after the other side called on the next deal, or the round ended.",
        by=revoked.seats[revoke.seat],
        transferred=transferred,
        tricks=tricks,
    )
    return Remedy(sentence, side_points(revoked.seats, change))


def _exception(play: Tricks, revokes: tuple[Discard, ...], revoke: Discard) -> Sentence | None:
    if _trick_number(play, revoke) == TWELFTH_TRICK:
        return say("Law 64B6: no transfer. A revoke on the twelfth trick is corrected instead.")
    if revoke.seat == (play.declarer + 2) % 4:
        return say("Law 64B3: no transfer for a revoke from dummy. The director restores equity.")
    if any(other.seat % 2 != revoke.seat % 2 and _trick_number(play, other) != TWELFTH_TRICK for other in revokes):
        return say("Law 64B7: no transfer, since both sides revoked. The director restores equity.")
    if any(
        (other.seat, other.suit_led) == (revoke.seat, revoke.suit_led) and other.step < revoke.step for other in revokes
    ):
        return say("Law 64B2: no further transfer for the same player's second revoke in one suit.")
    return None


def _transferred(play: Tricks, tricks_made: int, revoke: Discard) -> int:
    """Count the tricks that a revoke transfers to the other side.

    Claimed tricks count as won after the revoke. A trick won in dummy is not won by declarer.
    """
    number, side = _trick_number(play, revoke), revoke.seat % 2
    winners = [trick_winner(trick, play.trumps) for trick in play.completed]
    won_in_all = tricks_made if side == play.declarer % 2 else TRICKS - tricks_made
    won_since = won_in_all - sum(winner % 2 == side for winner in winners[:number])
    return max(0, min(won_since, 2 if winners[number : number + 1] == [revoke.seat] else 1))


def _trick_number(play: Tricks, revoke: Discard) -> int:
    return next(
        number for number, trick in enumerate((*play.completed, play.current)) if (revoke.seat, revoke.card) in trick
    )


def _net_score(scoring: str, revoked: Revoked, play: Tricks, tricks: int) -> int:
    if revoked.rubber is None:
        return score_ns(revoked.hand.board, play.contract, play.declarer, tricks) or 0
    ns, ew = totals(
        score_in_rubber(scoring, revoked.rubber, revoked.hand.board, play.contract, play.declarer, tricks)[1]
    )
    return ns - ew
