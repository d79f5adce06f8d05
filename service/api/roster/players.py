"""Routes of the roster."""

import datetime
from http import HTTPStatus
from typing import NotRequired, TypedDict

from marshmallow import Schema, fields, validate

from events.roster.projections import GUEST, MEMBER
from service.api.decisions.decisions import BalanceChange
from service.api.routing import Blueprint, current_context
from service.api.schemas import (
    Appended,
    Created,
    Paging,
    PagingQuery,
    Reply,
    WarnedAppended,
    about,
    list_of,
    many,
    warnings,
)
from service.api.tables.corrections import Previewing, PreviewingQuery
from service.api.tables.schemas import ChangedCompetition, ChangedFigures
from service.usecases import doubts, replies
from service.usecases.paging import Page
from service.usecases.roster import merge_preview, roster
from service.usecases.roster.contacts import Contact

blueprint = Blueprint("players", "The roster.")


_STATUS = validate.OneOf((MEMBER, GUEST))


class PlayerName(Schema):
    name = fields.String(required=True, metadata=about("A person's name, in any alphabet."))


class PlayerNameBody(TypedDict):
    name: str


class PlayerContact(Schema):
    number = fields.String(allow_none=True, metadata=about("The number that a federation gave them."))
    email = fields.String(allow_none=True)
    phone = fields.String(allow_none=True)


class PlayerContactBody(TypedDict, total=False):
    number: str | None
    email: str | None
    phone: str | None


class NewPlayer(PlayerName, PlayerContact):
    status = fields.String(validate=_STATUS, metadata=about("Left out, a member."))


class NewPlayerBody(PlayerNameBody, PlayerContactBody):
    status: NotRequired[str]


class PlayerStatus(Schema):
    status = fields.String(required=True, validate=_STATUS)
    since = fields.Date(metadata=about("The first night's date on which it holds. Left out, this evening's."))


class PlayerStatusBody(TypedDict):
    status: str
    since: NotRequired[datetime.date]


class PlayerMerge(Schema):
    into = fields.String(required=True, metadata=about("The player who stays on the roster."))


class PlayerMergeBody(TypedDict):
    into: str


class PlayersWanted(Paging):
    status = fields.String(validate=_STATUS)


class PlayersWantedQuery(PagingQuery):
    status: NotRequired[str]


class AddedPlayer(Created):
    warnings = warnings()


class Player(Reply):
    id = fields.String(required=True)
    name = fields.String(required=True)
    status = fields.String(required=True)
    label = fields.String(metadata=about("Only for a namesake: the name as pages show it, such as `Ann Lee (#17)`."))


class PlayerMatch(Player):
    matched = fields.String(required=True, metadata=about("The present or former name that is alike."))


class PlayerChange(Appended):
    type = fields.String(required=True)
    time = fields.String(required=True)
    name = fields.String(metadata=about("The name that was given."))
    status = fields.String(metadata=about("The status that was given."))
    since = fields.Date(metadata=about("The date from which a changed status holds."))
    into = fields.String(metadata=about("The player whom they were merged into."))
    from_ = fields.String(data_key="from", metadata=about("The player whom they were separated from again."))
    fields_ = fields.List(fields.String(), data_key="fields", metadata=about("The details that were changed."))


class PlayerDetail(Player):
    number = fields.String(required=True, allow_none=True, metadata=about("The number that a federation gave them."))
    email = fields.String(required=True, allow_none=True)
    phone = fields.String(required=True, allow_none=True)
    same_number = many(Player, "The other people who have this number.")
    former_names = fields.List(fields.String(), required=True)
    counts_as = fields.String(required=True, metadata=about("Their own id, unless they have been merged."))
    merged = fields.List(fields.Nested(Player), required=True, metadata=about("Those merged into this player."))
    nights = fields.Integer(required=True)
    history = fields.List(fields.Nested(PlayerChange), required=True)


class MergedNight(Reply):
    night = fields.String(required=True)
    date = fields.Date(required=True)
    guest_before = fields.Boolean(required=True)
    guest_after = fields.Boolean(required=True)
    night_standings = many(ChangedFigures)
    season_standings = many(ChangedFigures, "The whole season's, given with the last of these nights in it.")
    prizes = many(ChangedFigures)
    competitions = many(ChangedCompetition)


class MergePreview(Reply):
    nights = many(MergedNight, "Those to which the merged player came, oldest first.")
    balances = many(BalanceChange, "Empty for a caller who may not read the books.")
    names = fields.Dict(keys=fields.String(), values=fields.String(), required=True)


@blueprint.post("/players")
@blueprint.arguments(NewPlayer)
@blueprint.response(HTTPStatus.CREATED, AddedPlayer)
def add_player(body: NewPlayerBody) -> roster.AddedPlayer:
    """Add a player."""
    return roster.add_player(current_context(), body["name"], body.get("status", MEMBER), _contact(body))


@blueprint.get("/players")
@blueprint.arguments(PlayersWanted, location="query")
@blueprint.response(HTTPStatus.OK, list_of(Player))
def list_players(query: PlayersWantedQuery) -> Page[roster.RosterEntry]:
    """List the players, oldest entry first."""
    return roster.list_players(current_context(), **query)


@blueprint.get("/players/matches")
@blueprint.arguments(PlayerName, location="query")
@blueprint.response(HTTPStatus.OK, list_of(PlayerMatch))
def match_players(query: PlayerNameBody) -> Page[roster.PlayerMatch]:
    """Suggest the players whose names are like a name across case, accents and alphabets, or whose number it is."""
    return roster.match_players(current_context(), **query)


@blueprint.get("/players/<player_id>")
@blueprint.response(HTTPStatus.OK, PlayerDetail)
def show_player(player_id: str) -> roster.PlayerDetail:
    """Show a player, with their contact details, former names and merges."""
    return roster.show_player(current_context(), player_id)


@blueprint.post("/players/<player_id>/rename")
@blueprint.arguments(PlayerName)
@blueprint.response(HTTPStatus.CREATED, Appended)
def rename_player(body: PlayerNameBody, player_id: str) -> replies.Appended:
    """Rename a player. Imports and searches still find the former name."""
    return roster.rename_player(current_context(), player_id, **body)


@blueprint.post("/players/<player_id>/contact")
@blueprint.arguments(PlayerContact)
@blueprint.response(HTTPStatus.CREATED, WarnedAppended)
def change_contact(body: PlayerContactBody, player_id: str) -> doubts.WarnedAppended:
    """Change a player's federation number, email or phone. A field that is left out stays, and null clears one."""
    return roster.change_contact(current_context(), player_id, _contact(body))


@blueprint.post("/players/<player_id>/status")
@blueprint.arguments(PlayerStatus)
@blueprint.response(HTTPStatus.CREATED, Appended)
def change_status(body: PlayerStatusBody, player_id: str) -> replies.Appended:
    """Make a guest a member, or a member a guest."""
    return roster.change_status(current_context(), player_id, **body)


@blueprint.post("/players/<player_id>/merge")
@blueprint.arguments(PlayerMerge)
@blueprint.arguments(Previewing, location="query")
@blueprint.response(HTTPStatus.CREATED, WarnedAppended)
@blueprint.alt_response(HTTPStatus.OK, schema=MergePreview, description="A preview.", success=True)
def merge_players(
    body: PlayerMergeBody, query: PreviewingQuery, player_id: str
) -> tuple[doubts.WarnedAppended | merge_preview.MergePreview, int]:
    """Merge this player into another, with their results and debts."""
    if query["preview"]:
        return merge_preview.preview_merge(current_context(), player_id, **body), HTTPStatus.OK
    return roster.merge_players(current_context(), player_id, **body), HTTPStatus.CREATED


@blueprint.post("/players/<player_id>/unmerge")
@blueprint.response(HTTPStatus.CREATED, Appended)
def undo_merge(player_id: str) -> replies.Appended:
    """Undo this player's merge."""
    return roster.undo_merge(current_context(), player_id)


def _contact(body: PlayerContactBody) -> Contact:
    return Contact._make((body.get(field) or "") if field in body else None for field in Contact._fields)
