"""What the use cases of competitions return."""

from typing import TypedDict

from events.competitions.events import CompetitionRules, Plan, Stage, Substitution
from events.standings.standings import Sums
from service.usecases.roster.names import NamedPlayer
from service.usecases.standings.replies import PublishedVersion, Withdrawal


class CompetitionNight(TypedDict):
    id: str
    date: str
    name: str | None
    open: bool


class SeasonDates(TypedDict):
    starts: str
    ends: str
    weekday: int | None


class CompetitionDetails(TypedDict):
    id: str
    name: str
    nights: list[CompetitionNight]
    rules: CompetitionRules
    plan: Plan | None
    cancelled: bool
    season: SeasonDates | None


class PresetChoice(TypedDict):
    name: str
    title: str
    about: str
    stages: list[Stage]


class RoundTieBreak(TypedDict):
    name: str
    about: str


class CompetitionChoices(TypedDict):
    presets: list[PresetChoice]
    table_sizes: list[int]
    tie_breaks: list[RoundTieBreak]


class NamedEntrant(TypedDict):
    id: str
    players: list[NamedPlayer]


class ListedEntrant(NamedEntrant):
    first_round: int
    withdrawn: bool
    substitutions: list[Substitution]


class ScoreOfRound(TypedDict):
    round: int
    how: str
    score: float
    table: str | None


class StageScore(TypedDict):
    place: int
    score: float
    exact: str  # the score as a fraction
    carried: float
    rounds: list[ScoreOfRound]
    tie_break: str | None
    explanation: list[str]


class StageLine(StageScore):
    entrant: NamedEntrant
    withdrawn: bool


class CompetitionRow(StageScore, Sums):
    """One player's line in the standings. Partners have a line each, with the same place."""

    player: str
    entrant: str
    stage: int


class RoundAtTable(TypedDict):
    table: str
    number: int | None  # None for results that were entered whole
    in_play: bool
    go_on: int | None
    entrants: list[NamedEntrant]


class ShownRound(TypedDict):
    number: int
    night: str
    over: bool
    tables: list[RoundAtTable]
    byes: list[NamedEntrant]


class ShownStage(TypedDict):
    number: int  # from 1
    stage: Stage
    rounds: list[ShownRound]
    lines: list[StageLine]


class OpenTie(TypedDict):
    level: list[NamedEntrant]
    places: int


class NextStep(TypedDict):
    kind: str
    round: int
    stage: int  # from 1
    is_cut: bool
    field: list[NamedEntrant]
    ties: list[OpenTie]
    message: str


class CutInDoubt(TypedDict):
    round: int
    should_have: list[NamedEntrant]
    should_not_have: list[NamedEntrant]
    message: str


class Placing(TypedDict):
    place: int
    stage: int  # the last that the entrant reached, from 1
    entrant: str


class CompetitionProgress(TypedDict):
    next: NextStep
    standings: list[Placing]
    stages: list[ShownStage]
    wrong_cuts: list[CutInDoubt]


class SheetRow(TypedDict):
    players: list[str]
    name: str
    place: int | None
    score: str | None
    stage: int  # from 1
    carried: str | None
    rounds: list[str | None]
    tie_break: str | None  # in words
    withdrawn: bool


class SheetTable(TypedDict):
    round: int
    number: int | None  # None for those who had a bye
    rows: list[SheetRow]


class SheetStage(TypedDict):
    number: int
    kind: str
    rounds: list[int]
    rows: list[SheetRow]
    tables: list[SheetTable]  # a knockout has these in place of rows


class CompetitionSheet(TypedDict):
    """What anyone may read of a competition."""

    name: str
    dates: list[str]
    game: str | None
    finished: bool
    cuts_in_doubt: list[int]
    standings: list[SheetRow]
    stages: list[SheetStage]
    changes: list[str]


class CompetitionDraft(CompetitionSheet):
    versions: list[PublishedVersion]
    current: bool  # whether the latest version that stands is still right


class CompetitionHeading(TypedDict):
    competition: str
    name: str
    version: int


class PublishedCompetition(CompetitionSheet):
    competition: str
    version: int
    position: int
    checkpoint: str | None
    withdrawn: Withdrawal | None
    versions: list[PublishedVersion]
    changes_since: int | None
