"""Routes for mending the record of a table."""

from http import HTTPStatus
from typing import TypedDict

from marshmallow import Schema, fields

from events.wording import Json
from service.api.routing import Blueprint, current_context
from service.api.schemas import WarnedAppended, about
from service.api.tables.schemas import TablePreview
from service.api.tables.tables import Expecting, ExpectingQuery
from service.usecases.tables import correcting, replies

blueprint = Blueprint("corrections", "Mending the record of a table. Nothing is ever edited.")

CHANGES = about(
    'Any of {"step": n, "with": action or null}, {"before": n, "insert": [actions]}, {"swap": [id, id]},'
    ' {"replace_player": [wrong id, right id]}, {"options": {name: value, or null for its default}},'
    ' {"chip_value": n} and {"rules": newer version}. Steps are as they were before the changes.'
)
BASIS = about("From a preview. If the effect would now be another, the answer is 409.")


class Previewing(Schema):
    preview = fields.Boolean(load_default=False, metadata=about("Show every consequence, and store nothing."))


class PreviewingQuery(TypedDict):
    preview: bool


class NewCorrection(Schema):
    reason = fields.String(load_default="", metadata=about("Needed, except in a preview."))
    changes = fields.List(fields.Dict(), required=True, metadata=CHANGES)
    basis = fields.String(load_default=None, metadata=BASIS)


class NewCorrectionBody(TypedDict):
    reason: str
    changes: list[Json]
    basis: str | None


class TableAmended(WarnedAppended):
    version = fields.Integer(required=True, metadata=about("The table's."))


@blueprint.post("/tables/<table_id>/corrections")
@blueprint.arguments(NewCorrection)
@blueprint.arguments(Previewing, location="query")
@blueprint.response(HTTPStatus.CREATED, TableAmended)
@blueprint.alt_response(HTTPStatus.OK, schema=TablePreview, description="A preview.", success=True)
def correct_table(
    body: NewCorrectionBody, query: PreviewingQuery, table_id: str
) -> tuple[replies.TableAmended | correcting.TablePreview, int]:
    """Strike, replace or insert actions, or change who sat where, the options or the chip value.

    An action that no longer fits gives 422 with `step` and `rule`, in a preview too.
    """
    if query["preview"]:
        return correcting.preview_correction(current_context(), table_id, body["changes"], body["basis"]), HTTPStatus.OK
    return correcting.correct_table(current_context(), table_id, **body), HTTPStatus.CREATED


@blueprint.post("/tables/<table_id>/take-back")
@blueprint.arguments(Expecting, location="query")
@blueprint.response(HTTPStatus.CREATED, TableAmended)
def take_back(query: ExpectingQuery, table_id: str) -> replies.TableAmended:
    """Take back the table's latest entry. Only whoever made it can."""
    return correcting.take_back(current_context(), table_id, **query)
