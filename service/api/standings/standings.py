"""Routes of the standings, and of results that are entered whole."""

from http import HTTPStatus
from typing import NotRequired, TypedDict

from marshmallow import Schema, fields, validate

from events.competitions.rounds import HOWS, WAITING
from events.standings.entered import LARGEST_FIGURE, MOST_LINES
from events.standings.events import SCALES
from events.standings.season_table import STATUSES
from events.standings.standings import StandingRow
from service.api.routing import Blueprint, current_context
from service.api.schemas import (
    Appended,
    Created,
    Paging,
    PagingQuery,
    Reply,
    about,
    list_of,
    maybe_text,
    one_of,
    warnings,
    whole,
)
from service.usecases import replies
from service.usecases.competitions.replies import CompetitionRow
from service.usecases.paging import Page
from service.usecases.standings import entering, standings
from service.usecases.standings.replies import SeasonRow

blueprint = Blueprint("standings", "Who is ahead.")


class StandingsFilter(Paging):
    night = fields.String(metadata=about("With `season`: the season as it stood after this night."))
    season = fields.String()
    game = fields.String()
    table = fields.String()
    competition = fields.String(metadata=about("Or a season."))


class StandingsFilterQuery(PagingQuery):
    night: NotRequired[str]
    season: NotRequired[str]
    game: NotRequired[str]
    table: NotRequired[str]
    competition: NotRequired[str]


class SeasonNightScore(Reply):
    night = fields.String(required=True)
    date = fields.Date(required=True)
    score = fields.Float(required=True)
    status = fields.String(required=True, validate=validate.OneOf(STATUSES))


class ScoreOfRound(Reply):
    round = fields.Integer(required=True)
    how = one_of(*HOWS, WAITING)
    score = fields.Float(required=True)
    table = maybe_text()


class Standing(Reply):
    player = fields.String(required=True)
    place = fields.Integer(required=True, allow_none=True, metadata=about("Null if short of a season's minimum."))
    chips = fields.Integer(required=True)
    points = fields.Integer(required=True)
    scale = fields.String(
        required=True,
        allow_none=True,
        validate=validate.OneOf(SCALES),
        metadata=about("What `points` measure. Null where they come from several games."),
    )
    unlike = fields.Boolean(required=True, metadata=about("Results on another scale are left out of `points`."))
    tables = fields.Integer(required=True)
    wins = fields.Integer(required=True)
    margin = fields.Integer(required=True, metadata=about("Opponents placed below, less opponents placed above."))
    score = fields.Float(metadata=about("To two decimals. This and the rest are for seasons and competitions."))
    exact = fields.String(metadata=about("The score as a fraction, such as 312/5."))
    nights = fields.List(fields.Nested(SeasonNightScore))
    level_with = fields.List(fields.String())
    tie_break = fields.String(allow_none=True)
    explanation = fields.List(fields.String())
    entrant = fields.String(metadata=about("This and the rest are for a competition with a plan. Partners share it."))
    stage = fields.Integer(metadata=about("The last that they reached, from 1. `score` is of that stage."))
    carried = fields.Float()
    rounds = fields.List(fields.Nested(ScoreOfRound))


class EnteredLine(Schema):
    player = fields.String(required=True)
    place = whole(1, LARGEST_FIGURE)
    points = whole(-LARGEST_FIGURE, LARGEST_FIGURE)
    chips = whole(-LARGEST_FIGURE, LARGEST_FIGURE)


class NewEnteredResults(Schema):
    night = fields.String(required=True)
    game = fields.String(required=True)
    rows = fields.List(fields.Nested(EnteredLine), required=True, validate=validate.Length(1, MOST_LINES))
    scale = fields.String(validate=validate.OneOf(SCALES), metadata=about("What `points` measure."))


class NewEnteredResultsBody(TypedDict):
    night: str
    game: str
    rows: list[entering.EnteredRow]
    scale: NotRequired[str]


class ResultsReplacement(Schema):
    reason = fields.String(required=True)
    rows = fields.List(
        fields.Nested(EnteredLine),
        required=True,
        validate=validate.Length(0, MOST_LINES),
        metadata=about("An empty list withdraws the results."),
    )
    scale = fields.String(validate=validate.OneOf(SCALES), metadata=about("Left out, it stays as it was."))


class ResultsReplacementBody(TypedDict):
    reason: str
    rows: list[entering.EnteredRow]
    scale: NotRequired[str]


class ReplacedResults(Appended):
    warnings = warnings()


class EnteredResults(Reply):
    id = fields.String(required=True)
    night = fields.String(required=True)
    game = fields.String(required=True)
    scale = fields.String(required=True, validate=validate.OneOf(SCALES))
    rows = fields.List(fields.Nested(EnteredLine), required=True)


class EnteredFilter(Paging):
    night = fields.String(required=True)


class EnteredFilterQuery(PagingQuery):
    night: str


@blueprint.get("/standings")
@blueprint.arguments(StandingsFilter, location="query")
@blueprint.response(HTTPStatus.OK, list_of(Standing))
def list_standings(query: StandingsFilterQuery) -> Page[StandingRow | SeasonRow | CompetitionRow]:
    """Rank the players over finished tables.

    One game ranks by the chips or points that it is played for, and then by `margin`. Several games or scales rank by
    `margin` alone, and a season by its own rules. Ties share a place: 1, 1, 3.
    """
    return standings.list_standings(current_context(), **query)


@blueprint.post("/results")
@blueprint.arguments(NewEnteredResults)
@blueprint.response(HTTPStatus.CREATED, Created)
def add_results(body: NewEnteredResultsBody) -> replies.Created:
    """Enter the results of a table whose play was not recorded. They move no chips in the books."""
    return entering.add_results(current_context(), **body)


@blueprint.get("/results")
@blueprint.arguments(EnteredFilter, location="query")
@blueprint.response(HTTPStatus.OK, list_of(EnteredResults))
def list_entered(query: EnteredFilterQuery) -> Page[entering.EnteredResults]:
    """List a night's entered results."""
    return entering.list_entered(current_context(), **query)


@blueprint.post("/results/<results_id>/replacements")
@blueprint.arguments(ResultsReplacement)
@blueprint.response(HTTPStatus.CREATED, ReplacedResults)
def replace_results(body: ResultsReplacementBody, results_id: str) -> entering.ReplacedResults:
    """Replace or withdraw entered results, on a closed night too."""
    return entering.replace_results(current_context(), results_id, **body)
