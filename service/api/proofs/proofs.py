"""Routes for checkpoints, keys and proofs."""

from http import HTTPStatus
from typing import TypedDict

from flask import Response
from marshmallow import Schema, fields

from service.api.routing import Blueprint, current_context
from service.api.schemas import Appended, Paging, PagingQuery, Reply, about, counted, list_of
from service.usecases.paging import Page
from service.usecases.proofs import checkpoints, replies

blueprint = Blueprint("proofs", "Signed checkpoints, and proofs that anyone can check.")


class SignedCheckpoint(Reply):
    size = fields.Integer(required=True)
    note = fields.String(required=True, metadata=about("The C2SP signed checkpoint."))
    issued = fields.String(required=True)


class PublicKey(Reply):
    position = fields.Integer(required=True, metadata=about("Of the event that announced it."))
    key = fields.String(required=True, metadata=about("A C2SP verifier key."))
    reason = fields.String(required=True)
    recorded = fields.String(required=True)


class RotatedKey(Appended):
    key = fields.String(required=True)


class InclusionQuery(Schema):
    position = counted(required=True)
    size = counted(1, required=True)


class LoadedInclusionQuery(TypedDict):
    position: int
    size: int


class ConsistencyQuery(Schema):
    old_size = counted(1, required=True, data_key="from", metadata=about("The size of the earlier log."))
    size = counted(1, required=True, data_key="to", metadata=about("The size of the later one."))


class LoadedConsistencyQuery(TypedDict):
    old_size: int
    size: int


class MerkleProof(Reply):
    hashes = fields.List(fields.String(), required=True, metadata=about("In base64, in the order of RFC 9162."))


@blueprint.get("/checkpoint")
@blueprint.response(HTTPStatus.OK, {"type": "string"}, content_type="text/plain")
def get_checkpoint() -> Response:
    """Get a C2SP signed checkpoint of the whole log."""
    return Response(checkpoints.current_checkpoint(current_context())["note"], mimetype="text/plain")


@blueprint.get("/key")
@blueprint.response(HTTPStatus.OK, {"type": "string"}, content_type="text/plain")
def get_key() -> Response:
    """Get the verifier key of the current checkpoint."""
    return Response(checkpoints.current_checkpoint(current_context())["key"], mimetype="text/plain")


@blueprint.get("/checkpoints")
@blueprint.arguments(Paging, location="query")
@blueprint.response(HTTPStatus.OK, list_of(SignedCheckpoint))
def list_checkpoints(query: PagingQuery) -> Page[replies.SignedCheckpoint]:
    """List the checkpoints issued so far."""
    return checkpoints.list_checkpoints(current_context(), **query)


@blueprint.get("/keys")
@blueprint.arguments(Paging, location="query")
@blueprint.response(HTTPStatus.OK, list_of(PublicKey))
def list_keys(query: PagingQuery) -> Page[replies.PublicKey]:
    """List every verifier key that the log has announced."""
    return checkpoints.list_keys(current_context(), **query)


@blueprint.post("/keys")
@blueprint.response(HTTPStatus.CREATED, RotatedKey)
def rotate_key() -> replies.RotatedKey:
    """Replace the signing key. Earlier checkpoints stay valid."""
    return checkpoints.rotate_key(current_context())


@blueprint.get("/proofs/inclusion")
@blueprint.arguments(InclusionQuery, location="query")
@blueprint.response(HTTPStatus.OK, MerkleProof)
def prove_inclusion(query: LoadedInclusionQuery) -> replies.MerkleProof:
    """Prove that an event is in the log of a given size."""
    return checkpoints.prove_inclusion(current_context(), **query)


@blueprint.get("/proofs/consistency")
@blueprint.arguments(ConsistencyQuery, location="query")
@blueprint.response(HTTPStatus.OK, MerkleProof)
def prove_consistency(query: LoadedConsistencyQuery) -> replies.MerkleProof:
    """Prove that the log of one size only adds to the log of a smaller one."""
    return checkpoints.prove_consistency(current_context(), **query)
