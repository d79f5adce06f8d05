"""Routes for receipts, backups and erasure."""

from dataclasses import replace
from http import HTTPStatus
from typing import TypedDict

from marshmallow import Schema, fields

from service.api.routing import Blueprint, current_context
from service.api.schemas import Appended, Reply, about, warnings, whole
from service.usecases.proofs import backups, erasing, receipts, replies

blueprint = Blueprint("safekeeping", "Receipts, backups, and erasing a person.")


class ReceiptSubject(Schema):
    table = fields.String(metadata=about("A finished table, for the player's result there."))
    entry = whole(metadata=about("Or the position of a book entry."))


class ReceiptSubjectBody(TypedDict, total=False):
    table: str
    entry: int


class IssuedReceipt(Appended):
    receipt = fields.String(required=True, metadata=about("A C2SP tlog-proof. Save it as a text file."))


class PastedProof(Schema):
    text = fields.String(required=True, metadata=about("A receipt or a checkpoint."))


class PastedProofBody(TypedDict):
    text: str


class CheckedProof(Reply):
    ok = fields.Boolean(required=True)
    size = fields.Integer(required=True, metadata=about("Of the log that the checkpoint signed."))
    statement = fields.Dict(required=True, allow_none=True, metadata=about("What a genuine receipt states."))
    message = fields.String(required=True)


class BackupFailure(Reply):
    time = fields.String(required=True)
    reason = fields.String(required=True, metadata=about("`damaged`, `no_room` or `other`."))
    club = fields.String(required=True, allow_none=True, metadata=about("Whose record is damaged, if that is known."))
    is_retried = fields.Boolean(required=True, metadata=about("A later backup waits for its check."))


class LastBackup(Reply):
    taken = fields.String(required=True, allow_none=True)
    occasion = fields.String(required=True, allow_none=True, metadata=about("`close`, `request` or `migration`."))
    kept = fields.Integer(required=True, metadata=about("How many of each occasion the installation keeps."))
    failure = fields.Nested(BackupFailure, required=True, allow_none=True)


class ErasureQuery(Schema):
    preview = fields.Boolean(load_default=False, metadata=about("Count, and erase nothing."))


class LoadedErasureQuery(TypedDict):
    preview: bool


class ErasedPlayer(Reply):
    id = fields.String(required=True)
    name = fields.String(required=True)


class Erasure(Reply):
    erased = fields.Integer(required=True, metadata=about("How many names and notes."))
    namesakes = fields.Integer(required=True, metadata=about("Other people whose name or login contains this one."))
    scrubbed = fields.Boolean(required=True, metadata=about("If false, traces remain in the files: erase again."))
    players = fields.List(
        fields.Nested(ErasedPlayer),
        metadata=about("In a preview: every roster entry that goes. A merged duplicate takes its survivor with it."),
    )
    spare_copy_erased = fields.Boolean(
        metadata=about("If there is a spare copy. If false, it follows once its stick can be written.")
    )
    warnings = warnings()


@blueprint.post("/players/<player_id>/receipts")
@blueprint.arguments(ReceiptSubject)
@blueprint.response(HTTPStatus.CREATED, IssuedReceipt)
def issue_receipt(body: ReceiptSubjectBody, player_id: str) -> replies.IssuedReceipt:
    """Get a receipt for one of a player's results or book entries."""
    return receipts.issue_receipt(current_context(), player_id, **body)


@blueprint.post("/proofs/check")
@blueprint.arguments(PastedProof)
@blueprint.response(HTTPStatus.OK, CheckedProof)
def check_proof(body: PastedProofBody) -> replies.CheckedProof:
    """Check a receipt or a checkpoint against the log. Stores nothing."""
    return receipts.check_proof(current_context(), **body)


@blueprint.get("/backups/latest")
@blueprint.response(HTTPStatus.OK, LastBackup)
def last_backup() -> replies.LastBackup:
    """Say when the installation last backed itself up."""
    return backups.last_backup(current_context())


@blueprint.post("/players/<player_id>/erasure")
@blueprint.arguments(ErasureQuery, location="query")
@blueprint.response(HTTPStatus.CREATED, Erasure)
@blueprint.alt_response(HTTPStatus.OK, schema=Erasure, description="A preview.", success=True)
def erase_person(query: LoadedErasureQuery, player_id: str) -> tuple[erasing.ErasureReport, HTTPStatus]:
    """Erase a person's names and free text, for good. Results, books and proofs still hold."""
    reply = erasing.erase_person(replace(current_context(), dry_run=query["preview"]), player_id)
    return reply, HTTPStatus.OK if query["preview"] else HTTPStatus.CREATED
