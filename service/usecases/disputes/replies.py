"""The replies that describe disputes."""

from typing import TypedDict

from events.games.game import Action, GameView
from events.games.verdict import DescribedFinding, Verdict
from events.wording import Json
from service.usecases.doubts import Warned
from service.usecases.replies import Appended, Created
from service.usecases.tables.replies import (
    DescribedRuling,
    DescribedStep,
    Entered,
    Irregularity,
    Noted,
    ReplayAsOf,
    RuledIrregularity,
    StepWithAction,
    TableAmended,
    TableDifference,
    TableHeading,
    TableMoment,
)


class GivenTestimony(Created, Appended):
    pass


class GivenRuling(Created, TableAmended, Warned):
    pass


class DisputeSummary(TypedDict):
    id: str
    table: str
    night: str
    action: str | None
    is_call: bool
    status: str
    position: int
    text: str | None
    actor_name: str
    recorded: str


class ListedCase(DisputeSummary):
    at: TableHeading


class RememberedAction(TypedDict):
    action: Action
    words: str


class SupposedResult(Verdict):
    """How the table would stand if a testimony were true."""

    chips_change: dict[str, int]
    points_change: dict[str, int]
    irregularities: list[Irregularity]
    leaves_out: list[int]  # the recorded steps that would not fit


class JudgedTestimony(Noted):
    id: str
    by: str | None
    hands: dict[str, list[str]]
    remembered: list[RememberedAction]
    contests: list[int]  # the recorded steps that it says are wrong
    judgement: str
    message: str
    rule: str | None
    contradicted_by: int | None  # a recorded step
    result: SupposedResult | None


class RulingWithEffect(DescribedRuling):
    effect: TableDifference


class CaseEvent(TypedDict):
    position: int
    type: str


class CaseFile(DisputeSummary, Entered):
    step: int | None  # where the disputed action now stands
    disputed: StepWithAction | None
    replay: ReplayAsOf  # the table at that step, as it stood when the dispute was raised or last moved
    likely: DescribedStep | None  # a later result that the call was probably about
    moves: list[Entered]
    names: dict[str, str]  # of everyone whom the case mentions, even those who are no longer at the table
    irregularities: list[RuledIrregularity]  # those of the disputed round
    accounts: list[JudgedTestimony]
    rulings: list[RulingWithEffect]
    appeals: list[Noted]
    withdrawals: list[Noted]
    events: list[CaseEvent]


class SupposedStep(RememberedAction):
    step: int
    reconstructed: bool  # remembered, not recorded
    chips: dict[str, int]
    points: dict[str, int]
    findings: list[DescribedFinding]
    view: GameView


class SupposedTable(TableMoment):
    names: dict[str, str]
    options: Json


class Side(TypedDict):
    account: JudgedTestimony | None  # None for the record itself
    steps: list[SupposedStep]


class SideWithTable(Side):
    table: SupposedTable | None  # None if the two sides never differ


class Parting(TypedDict):
    parts_at: int | None  # None if the two sides never differ
    names: dict[str, str]


class SideBySide(Parting):
    left: Side
    right: Side


class SteppedSides(Parting):
    left: SideWithTable
    right: SideWithTable
    step: int  # counted from where they part
    last_step: int
    table: str
