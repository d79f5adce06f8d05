"""The events of entered results, seasons and publications."""

from typing import Any, NotRequired, TypedDict

from events.log.event_type import EventType
from events.log.readers import RESULTS_READERS, STAFF, when
from events.wording import say

# What a result's points measure. Where scales meet, a sum takes the first of these that is there.
POINTS, PERCENTAGE, IMPS, MATCHPOINTS = SCALES = ("points", "percentage", "imps", "matchpoints")


class ResultsEntered(TypedDict):
    night: str
    game: str
    lines: list[list[Any]]
    fingerprint: NotRequired[str]
    scale: NotRequired[str]  # what the points measure; left out, it is what it was, and at first `points`
    in_pairs: NotRequired[bool]  # partners share each place; a replacement that leaves it out keeps it


class FormulaSettings(TypedDict, total=False):
    """Each formula takes only some of these."""

    top: int
    base: int
    ladder: list[int]


class PinnedFormula(FormulaSettings):
    name: str
    version: int


class SeasonRules(TypedDict):
    method: int
    formula: PinnedFormula
    games: list[str] | None
    per_night: str
    best: int | None
    of: int | None
    total: str
    minimum_nights: int
    guests: bool
    tie_breaks: list[str]


class SeasonSet(TypedDict):
    starts: str
    ends: str
    rules: SeasonRules
    weekday: NotRequired[int]


class FiguresPublished(TypedDict):
    figures: list[list[Any]]


class PublicationMade(TypedDict):
    night: str
    version: int
    date: str
    unfinished: int
    night_name: str | None
    season_name: str | None


class PublicationWithdrawn(TypedDict):
    night: str
    version: int


RESULTS_ENTERED = EventType(
    "results.entered",
    ResultsEntered,
    "A table's results with no play recorded. Each line is a player, a place, points and chips. A later event in the "
    "stream replaces it. An imported one has a `fingerprint`: a hash of its date, game and labels, with no name. "
    "`scale` says what the points measure, and `in_pairs` that partners share each place. Version 1 had neither.",
    stream="the results",
    texts=("reason",),
    upgrades=(dict,),
    says=[when(say("Results are withdrawn: {game}."), lines=[]), say("Results are entered: {game}.")],
    seen_by=RESULTS_READERS.see("night", "game", "lines", "scale", "in_pairs") | STAFF.see("reason"),
)
SEASON_OPENED = EventType(
    "season.opened",
    SeasonSet,
    "A season, with every rule spelt out. Since version 2 it may take only the nights of one `weekday`, from 1 for "
    "Monday.",
    stream="the season",
    texts=("name",),
    upgrades=(dict,),
    says=say("The season {subject} is opened, from {starts} to {ends}."),
    seen_by=RESULTS_READERS.see("starts", "ends", "rules", "weekday", "name"),
)
SEASON_CHANGED = EventType(
    "season.changed",
    SeasonSet,
    "The whole season as it now is.",
    stream="the season",
    texts=("name", "reason"),
    upgrades=(dict,),
    says=say("The season {subject} is changed."),
    seen_by=RESULTS_READERS.see("starts", "ends", "rules", "weekday", "name") | STAFF.see("reason"),
)
FIGURES_PUBLISHED = EventType(
    "publication.figures",
    FiguresPublished,
    "Up to 250 figures. Each is a part, a player, the digest of their name, a place, a score, a table, its game and "
    "its number.",
    stream="the publication",
    says=say("Figures are stored for publishing."),
    seen_by=STAFF.see(),
    is_detail=True,
)
PUBLICATION_MADE = EventType(
    "publication.made",
    PublicationMade,
    "Follows its figures, and is signed with a checkpoint. The two names are digests of texts.",
    stream="the publication",
    texts=("note",),
    says=say("Version {version} of the results of {date} is published."),
    seen_by=RESULTS_READERS.see("night", "version", "date", "unfinished") | STAFF.see("note"),
)
PUBLICATION_WITHDRAWN = EventType(
    "publication.withdrawn",
    PublicationWithdrawn,
    "From now on readers get the note in place of that version's figures.",
    stream="`withdrawals:NIGHT`",
    texts=("note",),
    says=say("Version {version} of the published results is withdrawn."),
    seen_by=RESULTS_READERS.see("night", "version", "note"),
)
