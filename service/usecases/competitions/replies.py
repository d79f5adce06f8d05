"""What the use cases of competitions return."""

from typing import TypedDict

from events.competitions.events import CompetitionRules, Plan, Stage, Substitution
from events.standings.standings import Sums
from service.usecases.roster.names import NamedPlayer


class CompetitionNight(TypedDict):
    id: str
    date: str
    name: str | None
    open: bool


class CompetitionDetails(TypedDict):
    id: str
    name: str
    nights: list[CompetitionNight]
    rules: CompetitionRules
    plan: Plan | None
    cancelled: bool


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


class CompetitionProgress(TypedDict):
    next: NextStep
    stages: list[ShownStage]
    wrong_cuts: list[CutInDoubt]
