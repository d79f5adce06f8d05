"""The events of a competition: its rules, its entrants and its rounds."""

from typing import NotRequired, TypedDict

from events.log.event_type import EventType
from events.log.readers import RESULTS_READERS, STAFF, when
from events.standings.events import PinnedFormula
from events.wording import say

ROUNDS, KNOCKOUT, FINAL = STAGE_KINDS = ("rounds", "knockout", "final")
STANDINGS, STAGE, TABLE = "standings", "stage", "table"  # the parts of a publication

StatedScore = int | str  # a figure, or how to work one out from the round


class CompetitionRules(TypedDict):
    method: int
    formula: PinnedFormula | None  # None for whatever the game is played for
    games: list[str] | None  # this and `best` are for a competition with no plan
    best: int | None
    tie_breaks: list[str]


class Stage(TypedDict):
    kind: str
    top: int | None  # how many entrants make the cut into it; None for all who are left
    rounds: int  # a knockout takes as many as it needs
    seating: str
    rematches: bool
    table_size: int  # in people
    go_on: int  # how many entrants go on from a full table of a knockout
    carry: int  # the percentage of the stage before's score that carries over


class StatedScores(TypedDict):
    """What an entrant scores for a round that they do not play themselves."""

    bye: StatedScore
    late: StatedScore
    absent: StatedScore
    substitute: StatedScore


class Plan(TypedDict):
    game: str
    partners: bool
    minutes: int | None  # the length of a round
    stages: list[Stage]
    scores: StatedScores


class CompetitionSet(TypedDict):
    nights: list[str]
    rules: CompetitionRules
    plan: Plan | None
    cancelled: bool


class EntrantsEntered(TypedDict):
    entrants: list[list[str]]
    round: int


class EntrantChanged(TypedDict):
    entrant: str
    players: list[str]


class WithdrawalSet(TypedDict):
    entrant: str
    withdrawn: bool


class Substitution(TypedDict):
    player: str
    instead_of: str
    first: int
    last: int | None


class SubstituteNamed(Substitution):
    entrant: str


class TieSettled(TypedDict):
    round: int
    order: list[str]
    seed: NotRequired[str]


class RoundTable(TypedDict):
    table: str
    go_on: NotRequired[int]


class RoundOpened(TypedDict):
    round: int
    stage: int
    night: str
    field: list[str]
    present: list[str]
    withdrawn: list[str]
    tables: list[RoundTable]


class OneRound(TypedDict):
    round: int


class TableCounted(OneRound):
    table: str
    instead_of: str | None


class PublishedLine(TypedDict):
    """One entrant's line in the standings, in a stage's table, or at a table of a knockout."""

    part: str
    stage: int
    round: int | None
    table: int | None  # its number within the round; None for a bye
    players: list[str]
    names: list[str | None]  # the digests of the names that they had
    place: int | None
    score: str | None  # this and the next two are as shown, and left out where they would reveal chips
    carried: str | None
    rounds: list[str | None]
    tie_break: str | None
    withdrawn: bool


class LinesPublished(TypedDict):
    lines: list[PublishedLine]


class StageOutline(TypedDict):
    kind: str
    rounds: list[int]


class PublishedOutline(TypedDict):
    name: str | None  # a digest
    dates: list[str]
    game: str | None
    finished: bool
    stages: list[StageOutline]
    cuts_in_doubt: list[int]  # rounds


class CompetitionPublished(TypedDict):
    competition: str
    version: int
    outline: PublishedOutline


_STREAM = "the competition"

COMPETITION_OPENED = EventType(
    "competition.opened",
    CompetitionSet,
    "A competition, with every rule spelt out.",
    stream=_STREAM,
    texts=("name",),
    says=say("The competition {subject} is opened."),
    seen_by=RESULTS_READERS.see("nights", "rules", "plan", "cancelled", "name"),
)
COMPETITION_CHANGED = EventType(
    "competition.changed",
    CompetitionSet,
    "The whole competition as it now is.",
    stream=_STREAM,
    texts=("name", "reason"),
    says=[
        when(say("The competition {subject} is cancelled."), cancelled=True),
        say("The competition {subject} is changed."),
    ],
    seen_by=RESULTS_READERS.see("nights", "rules", "plan", "cancelled", "name") | STAFF.see("reason"),
)
ENTRANTS_ENTERED = EventType(
    "competition.entered",
    EntrantsEntered,
    "Each entrant is one player or two partners, and `round` is the first that they can play. An entrant's id is this "
    "event's position, a dot, and a count from 1.",
    stream=_STREAM,
    says=say("Entrants join {subject}."),
    seen_by=RESULTS_READERS.see("entrants", "round"),
)
ENTRANT_CHANGED = EventType(
    "competition.entrant_changed",
    EntrantChanged,
    "Mends who was entered. With no `players`, the entry is struck.",
    stream=_STREAM,
    says=[say("An entrant of {subject} is changed to {players}."), say("An entrant is struck from {subject}.")],
    seen_by=RESULTS_READERS.see("entrant", "players"),
)
WITHDRAWAL_SET = EventType(
    "competition.withdrawal_set",
    WithdrawalSet,
    "An entrant withdraws, or comes back.",
    stream=_STREAM,
    says=[
        when(say("An entrant withdraws from {subject}."), withdrawn=True),
        say("An entrant comes back to {subject}."),
    ],
    seen_by=RESULTS_READERS.see("entrant", "withdrawn"),
)
SUBSTITUTE_NAMED = EventType(
    "competition.substitute_named",
    SubstituteNamed,
    "Who plays for one of an entrant's players from round `first` to round `last`, or to the end. A later one beats "
    "an earlier, and naming the player themselves undoes it.",
    stream=_STREAM,
    says=say("{player} plays for {instead_of} in {subject}, from round {first}."),
    seen_by=RESULTS_READERS.see("entrant", "player", "instead_of", "first", "last"),
)
TIE_SETTLED = EventType(
    "competition.tie_settled",
    TieSettled,
    "The order of entrants whom the tie-breaks left level before this `round`. With a `seed` it was drawn by lot.",
    stream=_STREAM,
    texts=("reason",),
    says=say("A tie in {subject} is settled."),
    seen_by=RESULTS_READERS.see("round", "order", "seed") | STAFF.see("reason"),
)
ROUND_OPENED = EventType(
    "competition.round_opened",
    RoundOpened,
    "Rounds count from 1 through all stages, and stages from 0. `field` is who was still in, `present` who of them "
    "was in the draw, and `withdrawn` who had withdrawn by then. A knockout's table says how many `go_on` from it.",
    stream=_STREAM,
    says=say("Round {round} of {subject} opens."),
    seen_by=RESULTS_READERS.see("round", "stage", "night", "field", "present", "withdrawn", "tables"),
)
ROUND_STRUCK = EventType(
    "competition.round_struck",
    OneRound,
    "The latest round no longer counts, and can be drawn again.",
    stream=_STREAM,
    texts=("reason",),
    says=say("Round {round} of {subject} is struck."),
    seen_by=RESULTS_READERS.see("round") | STAFF.see("reason"),
)
TABLE_COUNTED = EventType(
    "competition.table_counted",
    TableCounted,
    "A table opened by hand, or results entered whole, count in a round, perhaps in another's place.",
    stream=_STREAM,
    says=say("A table now counts in round {round} of {subject}."),
    seen_by=RESULTS_READERS.see("round", "table", "instead_of"),
)
LINES_PUBLISHED = EventType(
    "competition.published_lines",
    LinesPublished,
    "Up to 50 lines of the standings, of a stage's table or of a knockout's tables. Names are digests of texts.",
    stream="the publication",
    says=say("A competition’s standings are stored for publishing."),
    seen_by=STAFF.see(),
    is_detail=True,
)
COMPETITION_PUBLISHED = EventType(
    "competition.published",
    CompetitionPublished,
    "Follows its lines, and is signed with a checkpoint. `publication.withdrawn` withdraws it, with the competition "
    "as its `night`.",
    stream="the publication",
    texts=("note",),
    says=say("Version {version} of the results of {subject} is published."),
    seen_by=RESULTS_READERS.see("competition", "version") | STAFF.see("note"),
)
