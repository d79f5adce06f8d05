"""Routes of a player's statistics, the club's terms for members, and a night's checkpoint."""

from http import HTTPStatus
from typing import TypedDict

from marshmallow import Schema, fields

from events.members.events import MemberTermsSet
from service.api.nights.nights import NamedPlayer
from service.api.routing import Blueprint, current_context
from service.api.schemas import Appended, Flag, Reply, about, counted, figure, many, maybe_figure, maybe_text, whole
from service.usecases import replies
from service.usecases.members import own_tables, statistics, terms
from service.usecases.paging import LARGEST_PAGE, PAGE_SIZE

blueprint = Blueprint("members", "A player's statistics and ratings, and the club's terms for its members.")


class StatisticsFilter(Schema):
    limit = counted(1, LARGEST_PAGE, load_default=PAGE_SIZE, metadata=about("Of each game's partners and opponents."))


class StatisticsFilterQuery(TypedDict):
    limit: int


class GameFigure(Reply):
    name = fields.String(required=True)
    title = fields.String(required=True)
    count = figure()
    out_of = maybe_figure("The count of which this one is a share.")


class ShownRating(Reply):
    rating = fields.Float(required=True, metadata=about("Everyone starts at 25."))
    uncertainty = fields.Float(required=True, metadata=about("One standard deviation."))


class FormDate(Reply):
    date = fields.Date(required=True)
    beaten = maybe_figure("The percentage of that date's opponents who placed below. A tie is a half.")
    rating = fields.Nested(ShownRating, required=True, allow_none=True)


class Partner(NamedPlayer):
    tables = figure()
    wins = figure()


class Opponent(NamedPlayer):
    tables = figure()
    ahead = figure("At how many the player placed above this opponent.")
    level = figure()
    behind = figure()


class GameStatistics(Reply):
    game = fields.String(required=True)
    tables = figure()
    wins = figure()
    figures = many(GameFigure, "What the game itself counts.")
    rating = fields.Nested(
        ShownRating, required=True, allow_none=True, metadata=about("Null before enough tables, or with ratings off.")
    )
    form = many(FormDate, "The last twenty dates of play, oldest first.")
    partners = many(Partner, "The commonest first.")
    opponents = many(Opponent, "The commonest first.")


class RatingTerms(Reply):
    formula = figure("The version of the formula.")
    rated_after = figure("How many tables of a game a rating needs.")


class PlayerStatistics(Reply):
    player = fields.String(required=True, metadata=about("The id that they now count as, after any merge."))
    name = fields.String(required=True)
    tables = figure()
    wins = figure()
    ratings = fields.Nested(RatingTerms, required=True, allow_none=True, metadata=about("Null with ratings off."))
    games = many(GameStatistics, "The most played first.")


class MemberTermsChange(Schema):
    dispute_days = whole(0, terms.MOST_DISPUTE_DAYS, metadata=about("With 0, a personal link raises no dispute."))
    ratings = Flag()
    rated_after = whole(1, terms.MOST_UNRATED_TABLES, metadata=about("How many tables of a game a rating needs."))


class MemberTermsChangeBody(TypedDict, total=False):
    dispute_days: int
    ratings: bool
    rated_after: int


class MemberTerms(Reply):
    dispute_days = figure()
    ratings = fields.Boolean(required=True)
    rated_after = figure()


class ClosingCheckpoint(Reply):
    checkpoint = maybe_text("A signed note. Null while the night is open.")


@blueprint.get("/players/<player_id>/statistics")
@blueprint.arguments(StatisticsFilter, location="query")
@blueprint.response(HTTPStatus.OK, PlayerStatistics)
def player_statistics(query: StatisticsFilterQuery, player_id: str) -> statistics.PlayerStatistics:
    """Give a player's statistics, rating, form, partners and opponents, game by game."""
    return statistics.player_statistics(current_context(), player_id, **query)


@blueprint.get("/member-terms")
@blueprint.response(HTTPStatus.OK, MemberTerms)
def show_member_terms() -> MemberTermsSet:
    """Show how long a member has for a dispute, and when a rating is shown."""
    return terms.show_terms(current_context())


@blueprint.post("/member-terms")
@blueprint.arguments(MemberTermsChange)
@blueprint.response(HTTPStatus.CREATED, Appended)
def set_member_terms(body: MemberTermsChangeBody) -> replies.Appended:
    """Change the time for a member's dispute, or turn ratings on or off."""
    return terms.set_terms(current_context(), **body)


@blueprint.get("/nights/<night_id>/checkpoint")
@blueprint.response(HTTPStatus.OK, ClosingCheckpoint)
def closing_checkpoint(night_id: str) -> own_tables.ClosingCheckpoint:
    """Give the checkpoint that was signed when a night was closed."""
    return own_tables.closing_checkpoint(current_context(), night_id)
