"""Routes of competitions and their plans."""

from http import HTTPStatus
from typing import Any, NotRequired, TypedDict

from marshmallow import Schema, fields, validate

from events.competitions.events import STAGE_KINDS
from events.competitions.plans import (
    AS_PLAYED,
    MOST_ENTRANTS,
    MOST_ROUNDS,
    MOST_STAGES,
    PRESETS,
    WORKED_OUT,
    ChosenPlan,
    ChosenRules,
)
from events.nights.clock import MOST_MINUTES
from events.nights.drawing import METHODS
from events.standings.seasons import MOST_NIGHTS
from service.api.routing import Blueprint, current_context
from service.api.schemas import (
    Created,
    Flag,
    Paging,
    PagingQuery,
    Reply,
    WarnedAppended,
    about,
    list_of,
    many,
    maybe_text,
    whole,
)
from service.api.standings.seasons import SeasonFormula
from service.usecases import doubts
from service.usecases import replies as common
from service.usecases.competitions import competitions, replies
from service.usecases.paging import Page

blueprint = Blueprint("competitions", "Cups and leagues: named nights, and the rules that rank them.")


class StatedScore(fields.Field[int | str]):
    def __init__(self, *words: str) -> None:
        super().__init__(metadata={"oneOf": [{"type": "integer"}, {"type": "string", "enum": list(words)}]})

    def _deserialize(self, value: Any, *_args: Any, **_options: Any) -> int | str:
        if type(value) is not int and type(value) is not str:
            raise self.make_error("validator_failed")
        return value


class CompetitionRules(Schema):
    formula = fields.Nested(SeasonFormula, allow_none=True, metadata=about("Null for what the game is played for."))
    games = fields.List(fields.String(), allow_none=True, validate=validate.Length(1, 50))
    best = whole(1, MOST_NIGHTS, allow_none=True, metadata=about("With no plan: only so many best nights count."))
    tie_breaks = fields.List(fields.String(), validate=validate.Length(max=20))


class PinnedCompetitionRules(CompetitionRules):
    method = fields.Integer(required=True, metadata=about("The version of how rounds are scored and cuts made."))


class Stage(Schema):
    kind = fields.String(required=True, validate=validate.OneOf(STAGE_KINDS))
    top = whole(2, MOST_ENTRANTS, allow_none=True, metadata=about("How many entrants make the cut into this stage."))
    rounds = whole(1, MOST_ROUNDS)
    seating = fields.String(validate=validate.OneOf(METHODS))
    rematches = Flag(metadata=about("With `standing`: false keeps apart those who have met."))
    table_size = whole(2, MOST_ENTRANTS, metadata=about("In people, with the caller if the game has one."))
    go_on = whole(1, MOST_ENTRANTS, metadata=about("In a knockout: how many entrants go on from a full table."))
    carry = whole(0, 100, metadata=about("The percentage of the stage before's score that carries over."))


class StatedScores(Schema):
    bye = StatedScore(*WORKED_OUT)
    late = StatedScore(*WORKED_OUT)
    absent = StatedScore(*WORKED_OUT)
    substitute = StatedScore(AS_PLAYED, *WORKED_OUT)


class Plan(Schema):
    game = fields.String(required=True)
    preset = fields.String(validate=validate.OneOf(list(PRESETS)), metadata=about("Instead of `stages`."))
    stages = fields.List(fields.Nested(Stage), validate=validate.Length(1, MOST_STAGES))
    partners = Flag(metadata=about("Each entrant is a fixed partnership."))
    minutes = whole(1, MOST_MINUTES, allow_none=True, metadata=about("The length of a round."))
    scores = fields.Nested(StatedScores)


class NewCompetition(Schema):
    name = fields.String(required=True)
    nights = fields.List(fields.String(), validate=validate.Length(max=MOST_NIGHTS))
    rules = fields.Nested(CompetitionRules)
    plan = fields.Nested(Plan, allow_none=True, metadata=about("With none, every table of the nights counts."))


class NewCompetitionBody(TypedDict):
    name: str
    nights: NotRequired[list[str]]
    rules: NotRequired[ChosenRules]
    plan: NotRequired[ChosenPlan | None]


class CompetitionChange(NewCompetition):
    name = fields.String()
    reason = fields.String()
    cancelled = Flag()


class CompetitionChangeBody(TypedDict, total=False):
    name: str
    reason: str
    nights: list[str]
    rules: ChosenRules
    plan: ChosenPlan | None
    cancelled: bool


class CompetitionNight(Reply):
    id = fields.String(required=True)
    date = fields.Date(required=True)
    name = maybe_text()
    open = fields.Boolean(required=True)


class SeasonDates(Reply):
    starts = fields.Date(required=True)
    ends = fields.Date(required=True)
    weekday = fields.Integer(required=True, allow_none=True)


class Competition(Created):
    name = fields.String(required=True)
    nights = many(CompetitionNight)
    rules = fields.Nested(PinnedCompetitionRules, required=True)
    plan = fields.Nested(Plan, required=True, allow_none=True)
    cancelled = fields.Boolean(required=True)
    season = fields.Nested(SeasonDates, required=True, allow_none=True, metadata=about("Null unless it is a season."))


class CompetitionFilter(Paging):
    night = fields.String()
    seasons = fields.Boolean(metadata=about("With false, seasons are left out."))


class CompetitionFilterQuery(PagingQuery):
    night: NotRequired[str]
    seasons: NotRequired[bool]


class PlanWish(Schema):
    game = fields.String(required=True)
    partners = fields.Boolean(metadata=about("Each entrant is a fixed partnership."))


class PlanWishQuery(TypedDict):
    game: str
    partners: NotRequired[bool]


class RoundTieBreak(Reply):
    name = fields.String(required=True)
    about = fields.String(required=True)


class PlanPreset(RoundTieBreak):
    title = fields.String(required=True)
    stages = many(Stage)


class CompetitionChoices(Reply):
    presets = many(PlanPreset)
    table_sizes = fields.List(fields.Integer(), required=True)
    tie_breaks = many(RoundTieBreak)


@blueprint.post("/competitions")
@blueprint.arguments(NewCompetition)
@blueprint.response(HTTPStatus.CREATED, Created)
def open_competition(body: NewCompetitionBody) -> common.Created:
    """Open a competition. With no rules and no plan, one game's scores add up over its nights."""
    return competitions.open_competition(current_context(), **body)


@blueprint.get("/competitions")
@blueprint.arguments(CompetitionFilter, location="query")
@blueprint.response(HTTPStatus.OK, list_of(Competition))
def list_competitions(query: CompetitionFilterQuery) -> Page[replies.CompetitionDetails]:
    """List the competitions and seasons, the newest first."""
    return competitions.list_competitions(current_context(), **query)


@blueprint.get("/competition-choices")
@blueprint.arguments(PlanWish, location="query")
@blueprint.response(HTTPStatus.OK, CompetitionChoices)
def competition_choices(query: PlanWishQuery) -> replies.CompetitionChoices:
    """List the presets, table sizes and tie-breaks that a plan can choose."""
    return competitions.competition_choices(current_context(), **query)


@blueprint.get("/competitions/<competition_id>")
@blueprint.response(HTTPStatus.OK, Competition)
def show_competition(competition_id: str) -> replies.CompetitionDetails:
    """Show a competition, with its nights, rules and plan."""
    return competitions.show_competition(current_context(), competition_id)


@blueprint.post("/competitions/<competition_id>/changes")
@blueprint.arguments(CompetitionChange)
@blueprint.response(HTTPStatus.CREATED, WarnedAppended)
def change_competition(body: CompetitionChangeBody, competition_id: str) -> doubts.WarnedAppended:
    """Change a competition's name, nights, rules or plan, or cancel or restore it."""
    return competitions.change_competition(current_context(), competition_id, **body)
