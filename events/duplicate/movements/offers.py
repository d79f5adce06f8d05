"""The few movements that fit a number of pairs and the boards wanted."""

from typing import NamedTuple

from events.duplicate.movements.fairness import fairness
from events.duplicate.movements.mitchell import mitchells
from events.duplicate.movements.movement import Movement, stationary_pairs
from events.wording import Sentence, say


class Offer(NamedTuple):
    key: str  # the same pairs, boards and stationary pairs always give the same offer under it
    movement: Movement
    boards_per_round: int  # set n holds the boards from (n - 1) * boards_per_round + 1
    fairness: float  # from 0 to 100
    stationary_pairs: tuple[int, ...]
    title: Sentence
    notes: list[Sentence]


def offers(pairs: int, boards: int, stationary: int = 0) -> list[Offer]:
    """List the movements that give each pair about so many boards, best first.

    Each keeps at least `stationary` pairs at one table all evening.
    """
    found = []
    for per_round in range(2, 9):
        rounds = round(boards / per_round)
        for movement in mitchells(pairs, rounds) if rounds >= max(2, 0.7 * ((pairs + 1) // 2)) else ():
            title = say("Mitchell: {rounds} rounds of {boards} boards", rounds=rounds, boards=per_round)
            key, staying = f"{movement.kind}-{rounds}x{per_round}-2", stationary_pairs(movement)
            found.append(Offer(key, movement, per_round, fairness(movement.rounds), staying, title, []))
    return [offer for offer in found if len(offer.stationary_pairs) >= stationary]
