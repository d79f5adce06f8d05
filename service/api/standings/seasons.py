"""Routes of seasons, and of one player's results."""

import datetime
from http import HTTPStatus
from typing import NotRequired, TypedDict

from marshmallow import Schema, fields, validate

from events.standings.events import SCALES
from events.standings.season_table import TIE_BREAKS
from events.standings.seasons import LONGEST_LADDER, MOST_NIGHTS, MOST_POINTS, PER_NIGHT, TOTALS, ChosenRules
from service.api.nights.nights import NamedPlayer
from service.api.routing import Blueprint, current_context
from service.api.schemas import (
    Appended,
    Created,
    Flag,
    Paging,
    PagingQuery,
    Reply,
    about,
    list_of,
    many,
    warnings,
    whole,
)
from service.api.standings.standings import Standing
from service.usecases.members import results
from service.usecases.paging import Page
from service.usecases.standings import replies, seasons

blueprint = Blueprint("seasons", "Seasons and their rules.")


class SeasonFormula(Schema):
    name = fields.String(required=True)
    version = whole(1, metadata=about("The newest, unless given."))
    top = whole(1, MOST_POINTS, metadata=about("For `share`: the points for beating everyone."))
    base = whole(0, MOST_POINTS, metadata=about("For `beaten` and `ladder`: the points for playing."))
    ladder = fields.List(whole(0, MOST_POINTS), validate=validate.Length(1, LONGEST_LADDER))


class SeasonRules(Schema):
    formula = fields.Nested(SeasonFormula)
    games = fields.List(fields.String(), allow_none=True, validate=validate.Length(1, 50))
    per_night = fields.String(validate=validate.OneOf(PER_NIGHT))
    best = whole(1, MOST_NIGHTS, allow_none=True)
    of = whole(1, MOST_NIGHTS, allow_none=True)
    total = fields.String(validate=validate.OneOf(TOTALS))
    minimum_nights = whole(0, MOST_NIGHTS)
    guests = Flag()
    tie_breaks = fields.List(fields.String(validate=validate.OneOf(list(TIE_BREAKS))))


class PinnedSeasonRules(SeasonRules):
    method = fields.Integer(required=True, metadata=about("The version of how nights are combined and ties broken."))


class NewSeason(Schema):
    name = fields.String(required=True)
    starts = fields.Date(required=True)
    ends = fields.Date(required=True)
    weekday = whole(1, 7, allow_none=True, metadata=about("Only the nights of this day count, from 1 for Monday."))
    rules = fields.Nested(SeasonRules, metadata=about("What is left out is copied from the season before."))


class NewSeasonBody(TypedDict):
    name: str
    starts: datetime.date
    ends: datetime.date
    weekday: NotRequired[int | None]
    rules: NotRequired[ChosenRules]


class SeasonChange(Schema):
    reason = fields.String(required=True)
    name = fields.String()
    starts = fields.Date()
    ends = fields.Date()
    weekday = whole(1, 7, allow_none=True, metadata=about("Null takes every day again."))
    rules = fields.Nested(SeasonRules)


class SeasonChangeBody(TypedDict):
    reason: str
    name: NotRequired[str]
    starts: NotRequired[datetime.date]
    ends: NotRequired[datetime.date]
    weekday: NotRequired[int | None]
    rules: NotRequired[ChosenRules]


class SeasonDetails(Reply):
    id = fields.String(required=True)
    name = fields.String(required=True)
    starts = fields.Date(required=True)
    ends = fields.Date(required=True)
    weekday = fields.Integer(required=True, allow_none=True)
    rules = fields.Nested(PinnedSeasonRules, required=True)
    version = fields.Integer(required=True)


class SeasonChoice(Reply):
    name = fields.String(required=True)
    about = fields.String(required=True)
    version = fields.Integer()
    settings = fields.Dict()


class SeasonChoices(Reply):
    formulas = fields.List(fields.Nested(SeasonChoice), required=True)
    tie_breaks = fields.List(fields.Nested(SeasonChoice), required=True)
    defaults = fields.Nested(PinnedSeasonRules, required=True)


class RaceFilter(Schema):
    game = fields.String()


class RaceFilterQuery(TypedDict):
    game: NotRequired[str]


class RaceNight(Reply):
    night = fields.String(required=True)
    date = fields.Date(required=True)


class RaceLine(Reply):
    player = fields.String(required=True)
    scores = fields.List(fields.Float(allow_none=True), required=True)
    places = fields.List(fields.Integer(allow_none=True), required=True)


class SeasonRace(Reply):
    nights = fields.List(fields.Nested(RaceNight), required=True)
    players = fields.List(fields.Nested(RaceLine), required=True)


class OwnSeasonFilter(Schema):
    season = fields.String(metadata=about("By default, the current one in which they last played."))


class OwnSeasonFilterQuery(TypedDict):
    season: NotRequired[str]


class OwnSeason(Reply):
    season = fields.Nested(SeasonDetails, required=True, allow_none=True)
    standing = fields.Nested(Standing, required=True, allow_none=True)
    ranked = fields.Integer(required=True, metadata=about("How many players have a place."))


class OwnPairResult(Reply):
    place = fields.Integer(required=True)
    pairs = fields.Integer(required=True, metadata=about("How many have a place in its field."))
    score = fields.String(required=True, metadata=about("The percentage or the IMPs, to two decimals."))


class OwnResult(Reply):
    table = fields.String(required=True)
    night = fields.String(required=True)
    date = fields.Date(required=True)
    game = fields.String(required=True)
    place = fields.Integer(required=True)
    table_size = fields.Integer(required=True)
    points = fields.Integer(required=True)
    scale = fields.String(required=True, validate=validate.OneOf(SCALES), metadata=about("What `points` measure."))
    chips = fields.Integer(required=True)
    as_pair = fields.Nested(OwnPairResult, required=True, allow_none=True, metadata=about("In a duplicate ranking."))
    tied = fields.Integer(required=True, metadata=about("How many share the place, this player included."))
    has_play = fields.Boolean(required=True, metadata=about("Whether `GET /tables/ID` opens it."))
    partners = many(NamedPlayer)
    opponents = many(NamedPlayer, "Empty for a duplicate ranking, and for a field of more than twenty.")


class OpenedSeason(Created):
    warnings = warnings()


class ChangedSeason(Appended):
    warnings = warnings()


@blueprint.post("/seasons")
@blueprint.arguments(NewSeason)
@blueprint.response(HTTPStatus.CREATED, OpenedSeason)
def open_season(body: NewSeasonBody) -> seasons.OpenedSeason:
    """Open a season. It takes every night between its dates, or those of one weekday."""
    return seasons.open_season(current_context(), **body)


@blueprint.get("/seasons")
@blueprint.arguments(Paging, location="query")
@blueprint.response(HTTPStatus.OK, list_of(SeasonDetails))
def list_seasons(query: PagingQuery) -> Page[replies.SeasonDetails]:
    """List the seasons, the latest first."""
    return seasons.list_seasons(current_context(), **query)


@blueprint.get("/season-choices")
@blueprint.response(HTTPStatus.OK, SeasonChoices)
def season_choices() -> replies.SeasonChoices:
    """List the formulas and tie-breaks that a season can choose."""
    return seasons.season_choices(current_context())


@blueprint.get("/seasons/<season_id>")
@blueprint.response(HTTPStatus.OK, SeasonDetails)
def show_season(season_id: str) -> replies.SeasonDetails:
    """Show a season and its rules."""
    return seasons.show_season(current_context(), season_id)


@blueprint.post("/seasons/<season_id>/changes")
@blueprint.arguments(SeasonChange)
@blueprint.response(HTTPStatus.CREATED, ChangedSeason)
def change_season(body: SeasonChangeBody, season_id: str) -> seasons.ChangedSeason:
    """Change one season's name, dates or rules."""
    return seasons.change_season(current_context(), season_id, **body)


@blueprint.get("/seasons/<season_id>/race")
@blueprint.arguments(RaceFilter, location="query")
@blueprint.response(HTTPStatus.OK, SeasonRace)
def season_race(query: RaceFilterQuery, season_id: str) -> replies.SeasonRace:
    """Give each player's score and place after every night."""
    return seasons.season_race(current_context(), season_id, **query)


@blueprint.get("/players/<player_id>/season")
@blueprint.arguments(OwnSeasonFilter, location="query")
@blueprint.response(HTTPStatus.OK, OwnSeason)
def player_season(query: OwnSeasonFilterQuery, player_id: str) -> replies.PlayerSeason:
    """Show where one player stands in a season, and why."""
    return seasons.player_season(current_context(), player_id, query.get("season"))


@blueprint.get("/players/<player_id>/results")
@blueprint.arguments(Paging, location="query")
@blueprint.response(HTTPStatus.OK, list_of(OwnResult))
def player_results(query: PagingQuery, player_id: str) -> Page[replies.PlayerResult]:
    """List one player's results, the latest first."""
    return results.player_results(current_context(), player_id, **query)
