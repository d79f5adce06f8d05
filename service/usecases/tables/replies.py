"""The replies that describe a table. Whatever in them could name a card comes from a `TableView`."""

from typing import Literal, TypedDict

from events.games.game import Action, GameView
from events.games.offers import NextAction
from events.games.verdict import DescribedFinding, Verdict
from events.wording import Json
from service.usecases.doubts import WarnedAppended
from service.usecases.duplicate.embargo import PreparedHands


class Entered(TypedDict):
    """Who entered something in the log, and when."""

    position: int
    actor: str
    actor_name: str
    recorded: str
    happened: str | None


class Reasoned(Entered):
    reason: str | None  # None once erased


class Noted(Entered):
    text: str | None  # None if there was none, or once erased


class DescribedRuling(Reasoned):
    id: str
    kind: str
    chips: dict[str, int]
    points: dict[str, int]
    fine: dict[str, int]
    whole_table: bool
    action: str | None
    step: int | None  # None if the action has been struck
    dispute: str | None
    sat_at_table: bool
    withdrawal: Reasoned | None
    lapse: Reasoned | None  # the correction that struck its action
    remedy: bool
    round: int | None  # of its action, from 1
    action_in_words: str | None  # its action in words; for a void round, the action that ended it
    effect_in_words: str | None  # what a void round takes with it, or why the ruling has no effect


class TableResult(TypedDict):
    """A table's one result: its verdict with the rulings taken in."""

    chips: dict[str, int]
    points: dict[str, int]
    places: dict[str, int]
    winners: list[str]
    void: bool
    abandoned: bool
    void_rounds: list[int]  # from 1
    void_steps: list[int]
    last_round_void: bool  # the round that a game's view still shows, as the last one played out
    sheet: dict[str, object]  # the game's own score sheet without the void rounds; empty if its usual one holds


class DescribedCorrection(Reasoned):
    kind: Literal["correction", "take_back"]
    before: int  # the `as_of` that shows the table just before it
    account: str | None  # the testimony that was adopted
    chips: dict[str, int]
    points: dict[str, int]


class DescribedStep(Entered):
    step: int
    id: str
    origin: str
    words: str
    chips: dict[str, int]
    points: dict[str, int]
    findings: list[DescribedFinding]


class StepWithAction(DescribedStep):
    action: Action


class Proposal(TypedDict):
    """What the game's laws would do about a finding."""

    message: str
    points: dict[str, int]


class Irregularity(DescribedFinding):
    proposal: Proposal | None


class RuledIrregularity(Irregularity):
    rulings: list[DescribedRuling]  # those in force


class TableMoment(Verdict):
    """A table after some number of actions."""

    players: list[str]
    step: int
    view: GameView


class TableDescription(TableMoment, PreparedHands):
    id: str
    night: str
    names: dict[str, str]
    rules: int
    options: Json
    chip_value: int
    version: int
    next: list[NextAction]
    rulings: list[DescribedRuling]  # those that have not been withdrawn
    result: TableResult
    void: bool


class TableVersion(Verdict):
    """One side of a difference."""

    players: list[str]
    version: int
    step: int
    options: Json
    chip_value: int
    view: dict[str, object]  # the game's view, without its `hands`
    rulings: list[DescribedRuling]  # those that have not been withdrawn
    result: TableResult


class Jump(TypedDict):
    previous: int | None
    next: int | None


class Replay(TableDescription):
    last_step: int
    actions: list[Action]
    steps: list[DescribedStep]
    deduced: dict[str, list[str]]
    marks: dict[str, list[int]]
    jumps: dict[str, Jump]
    corrections: list[DescribedCorrection]


class ReplayAsOf(Replay):
    as_of: int


class ChangedStep(TypedDict):
    id: str
    change: str
    before: StepWithAction | None
    after: StepWithAction | None


class TableDifference(TypedDict):
    before: TableVersion
    after: TableVersion
    chips: dict[str, int]
    points: dict[str, int]
    result_chips: dict[str, int]  # as `chips` and `points`, with the rulings taken in
    result_points: dict[str, int]
    steps: list[ChangedStep]
    names: dict[str, str]


class TableHeading(TypedDict):
    """What people know a table by."""

    id: str
    night: str
    date: str
    game: str
    number: int | None
    physical_number: int | None
    round: int | None


class TableAmended(WarnedAppended):
    version: int
