"""Routes for recording at a table."""

from http import HTTPStatus
from typing import NotRequired, TypedDict

from marshmallow import Schema, fields

from events.games.registry import PACKAGES
from events.tables.changes import MOST_CHIP_VALUE
from events.wording import Json
from service.api.routing import Blueprint, current_context, json_body
from service.api.schemas import Appended, Created, about, counted, whole
from service.api.tables.game_schemas import ACTION
from service.usecases.tables import recording

blueprint = Blueprint("tables", "Recording what happens at a table.")


class NewTable(Schema):
    night = fields.String(required=True)
    game = fields.String(required=True, metadata=about(f"One of: {', '.join(PACKAGES)}."))
    players = fields.List(fields.String(), required=True, metadata=about("Ids, clockwise."))
    options = fields.Dict(allow_none=True, metadata=about("The game's options: see the schema `Options`."))
    chip_value = whole(
        0, MOST_CHIP_VALUE, metadata=about("Club chips to one of the table's; 0 keeps it off the books.")
    )


class NewTableBody(TypedDict):
    night: str
    game: str
    players: list[str]
    options: NotRequired[Json | None]
    chip_value: NotRequired[int]


class OpenedTable(Created):
    version = fields.Integer(required=True)


class Expecting(Schema):
    expected_version = counted(metadata=about("Refuse with 409 unless the table is at this version."))


class ExpectingQuery(TypedDict):
    expected_version: NotRequired[int]


class RecordedAction(Appended):
    version = fields.Integer(required=True)
    step = fields.Integer(required=True)


@blueprint.post("/tables")
@blueprint.arguments(NewTable)
@blueprint.response(HTTPStatus.CREATED, OpenedTable)
def open_table(body: NewTableBody) -> recording.OpenedTable:
    """Open a table. Seating a player checks them in."""
    return recording.open_table(current_context(), **body)


@blueprint.post("/tables/<table_id>/actions")
@blueprint.arguments(Expecting, location="query")
@blueprint.doc(requestBody={"required": True, "content": {"application/json": {"schema": ACTION}}})
@blueprint.response(HTTPStatus.CREATED, RecordedAction)
def record_action(query: ExpectingQuery, table_id: str) -> recording.RecordedAction:
    """Record what happened next at a table.

    Cards and calls may be typed loosely, such as `10h`, `A♠` or `3n`. An impossible action is refused. So is an
    irregularity that the whole table saw, until it is sent with `"irregular": true`. A hidden one, such as a revoke, is
    recorded, and shows among the table's `findings` once the record proves it.
    """
    action = json_body()
    return recording.record_action(current_context(), table_id, action, **query)
