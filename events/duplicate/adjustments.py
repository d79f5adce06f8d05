"""A director's adjustments to a night's ranking: fouled boards, penalties, and who is ranked."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from events.duplicate.events import BoardFouled, MinimumSet, PenaltyGiven, PenaltyWithdrawn
from events.duplicate.lines import AVERAGE, AVERAGE_PLUS, Line
from events.duplicate.methods import AVERAGE_PLUS_IMPS
from events.log.envelope import Event
from events.log.projection import Facts, Rows, projection

USUAL_MINIMUM_SHARE = 50  # on a night with a movement
LARGEST_PENALTY = 500
MOST_PENALTIES = 200
MOST_GROUPS = 4  # of one fouled board
PERCENT, IMPS = "percent", "imps"  # a penalty's units
# For a night whose method changes after a penalty. Average-plus is worth the same in both.
PERCENT_AN_IMP = Fraction(AVERAGE_PLUS - AVERAGE, AVERAGE_PLUS_IMPS)


class Penalty(NamedTuple):
    id: int  # the position of its event
    pair: str
    amount: int
    unit: str
    reason: str | None = None  # a text's digest

    def points(self, top: int | None) -> Fraction:
        """Give the matchpoints that it costs when a board has this `top`, or the IMPs if `top` is None."""
        percent = self.amount * (PERCENT_AN_IMP if self.unit == IMPS else Fraction(1))
        return percent / PERCENT_AN_IMP if top is None else percent * top / 100


@projection("proj_duplicate_adjustments")
class Adjustments(NamedTuple):
    night: str
    fouled: dict[str, list[list[str]]]  # by board, the pairs that played each altered form of it
    penalties: list[list[Any]]  # a `Penalty` each
    minimum_share: int  # the per cent of the most boards played that a pair needs to be ranked

    def penalties_in_force(self) -> list[Penalty]:
        return [Penalty(*stored) for stored in self.penalties]

    def grouped(self, lines: Iterable[Line]) -> Iterator[Line]:
        """Put each line of a fouled board in the group of either of its pairs."""
        groups = {board: _group_by_pair(forms) for board, forms in self.fouled.items()}
        for line in lines:
            group = groups.get(str(line.board))
            yield line._replace(group=group.get(line.ns) or group.get(line.ew, 0)) if group else line


NO_ADJUSTMENTS = Adjustments("", {}, [], 0)


def _group_by_pair(groups: Sequence[Sequence[str]]) -> dict[str, int]:
    return {pair: number for number, pairs in enumerate(groups, start=1) for pair in pairs}


def adjustments_of(rows: Rows | Facts, night: str) -> Adjustments:
    return rows.get(Adjustments, night) or Adjustments(night, {}, [], 0)


def foul(rows: Rows, event: Event[BoardFouled]) -> None:
    before = adjustments_of(rows, event.stream)
    fouled = before.fouled | {str(event.data["board"]): event.data["groups"]}
    rows.put(before._replace(fouled={board: groups for board, groups in sorted(fouled.items()) if groups}))


def penalise(rows: Rows, event: Event[PenaltyGiven]) -> None:
    before = adjustments_of(rows, event.stream)
    penalty = Penalty(event.position, **event.data, reason=event.texts["reason"])
    rows.put(before._replace(penalties=[*before.penalties, list(penalty)]))


def withdraw_penalty(rows: Rows, event: Event[PenaltyWithdrawn]) -> None:
    before = adjustments_of(rows, event.stream)
    kept = [list(one) for one in before.penalties_in_force() if one.id != event.data["penalty"]]
    rows.put(before._replace(penalties=kept))


def set_minimum(rows: Rows, event: Event[MinimumSet]) -> None:
    rows.put(adjustments_of(rows, event.stream)._replace(minimum_share=event.data["share"]))
