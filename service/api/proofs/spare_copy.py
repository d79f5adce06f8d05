"""Routes of the spare copy."""

from http import HTTPStatus
from typing import TypedDict

from marshmallow import Schema, fields, validate

from service.api.routing import Blueprint, current_context
from service.api.schemas import Reply, about, warnings
from service.hosting.own_machine import is_at_the_machine
from service.usecases import doubts
from service.usecases.proofs import spare_copy

blueprint = Blueprint("spare_copy", "A copy of the installation in a second folder, which the server keeps up.")


class SpareFolder(Schema):
    folder = fields.String(required=True, metadata=about("The full path of a folder on the server, such as a stick."))


class SpareFolderBody(TypedDict):
    folder: str


class SpareChanged(Reply):
    warnings = warnings()


class SpareCopy(Reply):
    state = fields.String(required=True, validate=validate.OneOf(spare_copy.STATES))
    cause = fields.String(required=True, allow_none=True, metadata=about("Of a failure, in the system's words."))
    copied = fields.String(required=True, allow_none=True, metadata=about("The time that the copy is of."))
    age_seconds = fields.Integer(required=True, allow_none=True)
    behind_seconds = fields.Integer(
        required=True, allow_none=True, metadata=about("The age of the oldest event that it lacks, if it lacks any.")
    )
    same_disk = fields.Boolean(required=True, metadata=about("Whether it is on the same disk as the data folder."))
    folder = fields.String(required=True, allow_none=True, metadata=about("Only for an admin of the only club."))


@blueprint.get("/spare-copy")
@blueprint.response(HTTPStatus.OK, SpareCopy)
def show_spare_copy() -> spare_copy.SpareStatus:
    """Say how old the spare copy is, and whether anything is wrong with it."""
    return spare_copy.show_spare_copy(current_context())


@blueprint.post("/spare-copy")
@blueprint.arguments(SpareFolder)
@blueprint.response(HTTPStatus.CREATED, SpareChanged)
def choose_folder(body: SpareFolderBody) -> doubts.Warned:
    """Name the folder, and make the first copy. Only from the server's own machine, and if it has one club."""
    return spare_copy.choose_folder(current_context(), body["folder"], at_the_machine=is_at_the_machine())


@blueprint.post("/spare-copy/stop")
@blueprint.response(HTTPStatus.CREATED, SpareChanged)
def stop_spare_copy() -> doubts.Warned:
    """Stop copying. What is in the folder stays there."""
    return spare_copy.stop_spare_copy(current_context())
