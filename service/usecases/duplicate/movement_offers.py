"""The movements that are offered for a number of pairs, before one is chosen for a night."""

from typing import TypedDict

from events.duplicate.movements.offers import offers
from service.usecases.callers import STAFF
from service.usecases.context import Context


class OfferedMeeting(TypedDict):
    table: int
    ns: int
    ew: int
    set: int


class OfferedMovement(TypedDict):
    key: str
    kind: str
    title: str
    notes: list[str]
    fairness: float
    winners: int
    copies: int
    boards_per_round: int
    stationary_pairs: list[int]
    rounds: list[list[OfferedMeeting]]


class OfferedMovements(TypedDict):
    offers: list[OfferedMovement]


def list_offers(context: Context, pairs: int, boards: int, stationary: int = 0) -> OfferedMovements:
    """List the few movements that fit, best first. It reads nothing from the club's record."""
    context.caller.must_have(*STAFF)
    return {
        "offers": [
            {
                "key": offer.key,
                "kind": offer.movement.kind,
                "title": offer.title.render(translate=context.translate),
                "notes": [note.render(translate=context.translate) for note in offer.notes],
                "fairness": round(offer.fairness, 2),
                "winners": offer.movement.winners,
                "copies": offer.movement.copies,
                "boards_per_round": offer.boards_per_round,
                "stationary_pairs": list(offer.stationary_pairs),
                "rounds": [
                    [{"table": table, "ns": ns, "ew": ew, "set": played} for table, ns, ew, played in meetings]
                    for meetings in offer.movement.rounds
                ],
            }
            for offer in offers(pairs, boards, stationary)
        ]
    }
