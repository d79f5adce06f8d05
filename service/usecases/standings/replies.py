"""What the use cases of standings, seasons and publications return."""

from typing import NotRequired, TypedDict

from events.standings.events import FormulaSettings, SeasonRules
from events.standings.standings import Sums
from service.usecases.doubts import Warned
from service.usecases.duplicate.replies import PairResult, PublishedDuplicate
from service.usecases.replies import Appended
from service.usecases.roster.names import NamedPlayer


class SeasonNight(TypedDict):
    night: str
    date: str


class SeasonNightScore(SeasonNight):
    score: float
    status: str


class SeasonRow(Sums):
    """One player's line in a season's table."""

    player: str
    place: int | None  # None while short of the minimum attendance
    score: float
    exact: str  # the score as a fraction
    nights: list[SeasonNightScore]
    level_with: list[str]
    tie_break: str | None
    explanation: list[str]


class SeasonDetails(TypedDict):
    id: str
    name: str
    starts: str
    ends: str
    weekday: int | None
    rules: SeasonRules
    version: int


class TieBreakChoice(TypedDict):
    name: str
    about: str


class FormulaChoice(TypedDict):
    name: str
    version: int
    settings: FormulaSettings
    about: str


class SeasonChoices(TypedDict):
    formulas: list[FormulaChoice]
    tie_breaks: list[TieBreakChoice]
    defaults: SeasonRules


class RaceLine(TypedDict):
    player: str
    scores: list[float | None]
    places: list[int | None]


class SeasonRace(TypedDict):
    nights: list[SeasonNight]
    players: list[RaceLine]


class PlayerSeason(TypedDict):
    season: SeasonDetails | None
    standing: SeasonRow | None
    ranked: int  # how many players have a place


class PlayerResult(TypedDict):
    table: str
    date: str
    night: str
    game: str
    place: int
    tied: int  # how many share the place, this player included
    table_size: int
    points: int
    scale: str
    chips: int
    as_pair: PairResult | None
    has_play: bool  # it is a table that can be opened, and not results that were entered
    partners: list[NamedPlayer]
    opponents: list[NamedPlayer]  # empty for a duplicate ranking, and for any field too large to sit at one table


class PublishedPlace(TypedDict):
    place: int | None
    score: str | None


class PublishedRow(PublishedPlace):
    player: str
    name: str


class PublishedTable(TypedDict):
    table: str
    game: str
    number: int
    physical_number: int | None  # None for results that were entered whole
    round: int | None
    is_ranking: bool
    rows: list[PublishedRow]


class PublishedFigures(TypedDict):
    standings: list[PublishedRow]
    tables: list[PublishedTable]
    season: list[PublishedRow]


class PublishedChange(TypedDict):
    """A difference between two versions. One of a name or of duplicate has no `table`, `before` or `after`."""

    part: str
    player: str
    table: NotRequired[str | None]
    before: NotRequired[PublishedPlace | None]
    after: NotRequired[PublishedPlace | None]
    message: str


class Withdrawal(TypedDict):
    time: str
    note: str | None


class PublishedVersion(TypedDict):
    version: int
    published: str
    note: str | None
    withdrawn: Withdrawal | None


class PublicationState(TypedDict):
    version: int  # the one that readers get
    withdrawn: bool  # no version stands
    outdated: bool


class NamedPublication(TypedDict):
    night: str
    date: str
    name: str | None
    version: int


class PublicationHeading(NamedPublication):
    winners: list[PublishedRow]
    players: int


class PublishedNight(NamedPublication, PublishedFigures):
    season_name: str | None
    position: int
    unfinished: int
    checkpoint: str | None
    withdrawn: Withdrawal | None
    versions: list[PublishedVersion]
    changes: list[PublishedChange]
    duplicate: PublishedDuplicate | None
    changes_since: int | None  # the latest earlier version that stands


class PublicationDraft(PublishedFigures):
    published: int  # how many versions there are
    current: bool  # whether the latest version that stands is still right
    unfinished: int
    held_back: bool  # the figures are left out, because the caller has duplicate boards still to play
    changes: list[PublishedChange]


class Published(Appended, Warned):
    version: int
