"""Advice to the director in a dispute over a claim or a revoke: what best play would bring from that point."""

from typing import TypedDict

from events.duplicate.deals import Deal, PlayAnswer
from events.duplicate.projections import GAME, board_of
from events.duplicate.turning_points import CLAIM, REVOKE, UNFINISHED, TurningPoint, deal_of, turning_points
from events.games.bridge.calls import SEATS
from events.games.bridge.state import DUPLICATE, Bridge
from events.games.bridge.tricks import TRICKS
from events.tables.rounds import round_of
from service.storage.read import Read
from service.usecases.callers import DIRECTOR
from service.usecases.context import Context, query
from service.usecases.disputes.disputing import reach_dispute
from service.usecases.duplicate.showing import visible_hands
from service.usecases.tables.viewing import view_table

KNOWN, HIDDEN, UNKNOWN = CARDS = ("known", "hidden", "unknown")


class NextCard(TypedDict):
    card: str
    loses: int  # tricks, compared with the best card


class BestPlay(TypedDict):
    ns: int  # of the remaining tricks
    ew: int
    declarer_total: int
    next_cards: list[NextCard]


class AdvisedPoint(TypedDict):
    kind: str
    trick: int  # the one in progress, or else due
    contract: str
    declarer: str
    to_play: str
    on_the_table: list[str]
    hands: Deal
    revoke: str | None
    recorded_total: int | None  # declarer's tricks as the hand was scored, before any ruling
    state: str  # one of `solver.STATES`
    best_play: BestPlay | None


class Advice(TypedDict):
    cards: str | None  # None where the dispute is about no claim or revoke
    points: list[AdvisedPoint]


@query(DIRECTOR)
def advise(context: Context, log: Read, dispute_id: str) -> Advice:
    """Advise on each revoke and the claim of the disputed hand, if the caller may see all its cards."""
    dispute, table = reach_dispute(context, log, dispute_id)
    step = table.step_of(dispute.action)
    if table.play.game.name != GAME or step is None:
        return {"cards": None, "points": []}
    steps, view = round_of(table.play, step), view_table(context, log, table)
    game = table.play_after(steps.stop).state_as(Bridge)
    is_scored = game.scored_at is not None and game.scored_at in steps
    hand = game.last_hand if is_scored else game.hand
    if hand is None or hand.tricks is None:
        return {"cards": None, "points": []}
    is_claimed = any(view.action(number)["type"] == "claim" for number in steps)
    # A result that was entered part of the way through the play is a claim by another name.
    is_claimed |= is_scored and 0 < len(hand.tricks.completed) < TRICKS
    board = board_of(log, table.night, hand.board.number or 0)
    prepared = board.hands if game.scoring == DUPLICATE else {}
    sees_all = set(game.seats) <= set(view.hands_at(step)) and (not prepared or visible_hands(context, log, board))
    deal = deal_of(hand, game.seats, prepared) if sees_all else None
    if deal is None:
        # Whether there is anything to say must itself rest only on what the caller may see.
        has_revoke = any(found["rule"] == REVOKE and found["at"] in steps for found in view.irregularities())
        cards = HIDDEN if not sees_all and (prepared or len(hand.hands.known) >= 3) else UNKNOWN
        return {"cards": cards if is_claimed or has_revoke else None, "points": []}
    points = turning_points(deal, hand.tricks, CLAIM if is_claimed else None if is_scored else UNFINISHED)
    advised = [_advised(context, point, game.scored[-1].tricks if is_scored else None) for point in points]
    return {"cards": KNOWN if advised else None, "points": advised}


def _advised(context: Context, point: TurningPoint, recorded_total: int | None) -> AdvisedPoint:
    state, answer = context.installation.solver.play(point.question())
    return {
        "kind": point.kind,
        "trick": len(point.play.completed) + 1,
        "contract": point.play.contract,
        "declarer": SEATS[point.play.declarer],
        "to_play": SEATS[point.play.turn],
        "on_the_table": [card for _, card in point.play.current],
        "hands": point.hands,
        "revoke": point.card,
        "recorded_total": recorded_total,
        "state": state,
        "best_play": _best_play(point, answer) if answer else None,
    }


def _best_play(point: TurningPoint, answer: PlayAnswer) -> BestPlay:
    play, tricks = point.play, answer["tricks"]
    most, left = max(tricks.values()), TRICKS - len(play.completed)
    sides = (left - most, most) if play.turn % 2 else (most, left - most)
    return {
        "ns": sides[0],
        "ew": sides[1],
        "declarer_total": play.won + sides[play.declarer % 2],
        "next_cards": [
            {"card": card, "loses": most - tricks[card]} for card in point.hands[SEATS[play.turn]] if card in tricks
        ],
    }
