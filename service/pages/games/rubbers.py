"""A bridge table's hands as its score sheet shows them: rubber by rubber, and by the players' names."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from events.games.bridge import MOVES
from events.games.bridge.calls import SEATS
from events.games.bridge.narration import narrate
from events.games.bridge.rubber import score_in_rubber, totals, unfinished_bonuses
from events.games.bridge.showing import ScoredHand
from events.games.bridge.state import Board, Rubber, Sides
from events.games.game import Action
from events.wording import Sentence


class SheetLine(NamedTuple):
    number: int  # among all the table's hands, from 1
    hand: ScoredHand
    declarer: str | None  # who held that seat at the time
    is_void: bool


@dataclass
class SheetRubber:
    seated: dict[str, list[str]]  # by seat: its first player, and then any substitutes
    lines: list[SheetLine] = field(default_factory=list)
    unfinished: Sides = (0, 0)  # the bonuses for a rubber that was cut short
    is_closing_void: bool = False  # a ruling has taken those bonuses away

    def add(self, number: int, hand: ScoredHand, *, is_void: bool) -> None:
        declarer = self.seated[hand["declarer"]][-1] if hand["declarer"] else None
        self.lines.append(SheetLine(number, hand, declarer, is_void))

    @property
    def totals(self) -> Sides:
        ns, ew = self.unfinished
        hands = [line.hand for line in self.lines]
        return ns + sum(hand["ns"] or 0 for hand in hands), ew + sum(hand["ew"] or 0 for hand in hands)


def split_into_rubbers(
    scoring: str,
    hands: Sequence[ScoredHand],
    actions: Sequence[Action],
    round_ends: Collection[int],
    void_steps: Collection[int],
    *,
    is_last_over: bool,
) -> list[SheetRubber]:
    """Put each scored hand under its rubber. `round_ends` counts the actions up to the end of each round."""
    rubbers: list[SheetRubber] = []
    numbered, ends, void = enumerate(hands, start=1), set(round_ends), set(void_steps)
    for step, action in enumerate(actions):
        if action["type"] == "seat":
            rubbers.append(SheetRubber({seat: [player] for seat, player in action["seats"].items()}))
        elif action["type"] == "substitute":
            next(seat for seat in rubbers[-1].seated.values() if seat[-1] == action["for"]).append(action["player"])
        elif step + 1 in ends and not MOVES[action["type"]].scraps:
            rubbers[-1].add(*next(numbered), is_void=step in void)
        elif action["type"] in ("close_rubber", "end") and step in void and rubbers:
            rubbers[-1].is_closing_void = True
    for rubber in rubbers if is_last_over else rubbers[:-1]:
        rubber.unfinished = (0, 0) if rubber.is_closing_void else _unfinished(scoring, rubber.lines)
    return rubbers


def _unfinished(scoring: str, lines: Sequence[SheetLine]) -> Sides:
    """Work out the bonuses of a rubber that is over. They are nothing unless it lacks its second game."""
    score = new = Rubber(dealer=0, pack=1)
    for line in lines:
        contract, seat, tricks = line.hand["contract"], line.hand["declarer"], line.hand["tricks"]
        if contract and seat and tricks is not None and not line.is_void:
            board = Board(None, 0, line.hand["vulnerable"])
            # With a void hand a rubber can end sooner than it did at the table, and then runs on.
            score, _ = score_in_rubber(
                scoring, new if score.is_over else score, board, contract, SEATS.index(seat), tricks
            )
    return totals(unfinished_bonuses(scoring, score))


def hand_in_words(hand: ScoredHand, declarer: str | None) -> Sentence:
    """Read a hand back as if its result had been entered."""
    return narrate({"type": "result", "contract": hand["contract"], "declarer": declarer, "tricks": hand["tricks"]})
