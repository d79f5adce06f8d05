"""Routes of the roster."""

from http import HTTPStatus

from marshmallow import Schema, fields, validate

from events.roster.projections import GUEST, MEMBER
from events.wording import Json
from service.api.routing import Blueprint, current_context
from service.api.schemas import Appended, Created, Paging, Reply, about, list_of
from service.usecases.roster import roster

blueprint = Blueprint("players", "The roster.")


_STATUS = validate.OneOf((MEMBER, GUEST))


class PlayerName(Schema):
    name = fields.String(required=True, metadata=about("A person's name, in any alphabet."))


class NewPlayer(PlayerName):
    status = fields.String(validate=_STATUS, metadata=about("Left out, a member."))


class PlayerStatus(Schema):
    status = fields.String(required=True, validate=_STATUS)
    since = fields.Date(metadata=about("The first night's date on which it holds. Left out, this evening's."))


class PlayerMerge(Schema):
    into = fields.String(required=True, metadata=about("The player who stays on the roster."))


class PlayersWanted(Paging):
    status = fields.String(validate=_STATUS)


class Player(Reply):
    id = fields.String(required=True)
    name = fields.String(required=True)
    status = fields.String(required=True)


class PlayerMatch(Player):
    matched = fields.String(required=True, metadata=about("The present or former name that is alike."))


class PlayerChange(Appended):
    type = fields.String(required=True)
    time = fields.String(required=True)


class PlayerDetail(Player):
    former_names = fields.List(fields.String(), required=True)
    counts_as = fields.String(required=True, metadata=about("Their own id, unless they have been merged."))
    merged = fields.List(fields.Nested(Player), required=True, metadata=about("Those merged into this player."))
    nights = fields.Integer(required=True)
    history = fields.List(fields.Nested(PlayerChange), required=True)


@blueprint.post("/players")
@blueprint.arguments(NewPlayer)
@blueprint.response(HTTPStatus.CREATED, Created)
def add_player(body: Json) -> Json:
    """Add a player."""
    return roster.add_player(current_context(), **body)


@blueprint.get("/players")
@blueprint.arguments(PlayersWanted, location="query")
@blueprint.response(HTTPStatus.OK, list_of(Player))
def list_players(query: Json) -> Json:
    """List the players, oldest entry first."""
    return roster.list_players(current_context(), **query)


@blueprint.get("/players/matches")
@blueprint.arguments(PlayerName, location="query")
@blueprint.response(HTTPStatus.OK, list_of(PlayerMatch))
def match_players(query: Json) -> Json:
    """Suggest the players whose names are like a name, across case, accents and alphabets."""
    return roster.match_players(current_context(), **query)


@blueprint.get("/players/<player_id>")
@blueprint.response(HTTPStatus.OK, PlayerDetail)
def show_player(player_id: str) -> Json:
    """Show a player, with their former names and merges."""
    return roster.show_player(current_context(), player_id)


@blueprint.post("/players/<player_id>/rename")
@blueprint.arguments(PlayerName)
@blueprint.response(HTTPStatus.CREATED, Appended)
def rename_player(body: Json, player_id: str) -> Json:
    """Rename a player. Imports and searches still find the former name."""
    return roster.rename_player(current_context(), player_id, **body)


@blueprint.post("/players/<player_id>/status")
@blueprint.arguments(PlayerStatus)
@blueprint.response(HTTPStatus.CREATED, Appended)
def change_status(body: Json, player_id: str) -> Json:
    """Make a guest a member, or a member a guest."""
    return roster.change_status(current_context(), player_id, **body)


@blueprint.post("/players/<player_id>/merge")
@blueprint.arguments(PlayerMerge)
@blueprint.response(HTTPStatus.CREATED, Appended)
def merge_players(body: Json, player_id: str) -> Json:
    """Merge this player into another, with their results and debts."""
    return roster.merge_players(current_context(), player_id, **body)


@blueprint.post("/players/<player_id>/unmerge")
@blueprint.response(HTTPStatus.CREATED, Appended)
def undo_merge(player_id: str) -> Json:
    """Undo this player's merge."""
    return roster.undo_merge(current_context(), player_id)
