"""Routes for a director's rulings."""

from http import HTTPStatus
from typing import Any

from marshmallow import Schema, fields, validate

from events.disputes.rulings import KINDS
from events.games.fields import MOST_CHIPS
from events.wording import Json
from service.api.disputes.schemas import RuledIrregularity
from service.api.routing import Blueprint, current_context
from service.api.schemas import Created, Flag, Paging, about, list_of, whole
from service.api.tables.corrections import BASIS, CHANGES, Previewing, TableAmended
from service.api.tables.schemas import TablePreview
from service.usecases.disputes import cases, ruling

blueprint = Blueprint("rulings", "Rulings show beside a verdict, and count in standings and books.")


class NewRuling(Schema):
    kind = fields.String(required=True, validate=validate.OneOf(KINDS))
    reason = fields.String(load_default="", metadata=about("Needed, except in a preview."))
    step = whole(load_default=None, metadata=about("The action ruled on; in a dispute, the disputed one if left out."))
    basis = fields.String(load_default=None, metadata=BASIS)
    changes = fields.List(fields.Dict(), metadata=CHANGES)
    account = fields.String(metadata=about("corrected: adopt this account, in place of `changes`."))
    points = fields.Dict(fields.String(), whole(-MOST_CHIPS, MOST_CHIPS), metadata=about("adjusted: by player."))
    chips = fields.Dict(fields.String(), whole(-MOST_CHIPS, MOST_CHIPS), metadata=about("adjusted: they sum to zero."))
    remedy = Flag(metadata=about("adjusted: by what the laws propose for the irregularity at `step`."))
    player = fields.String(metadata=about("fine: who pays."))
    amount = whole(1, MOST_CHIPS, metadata=about("fine: in the club's chips."))
    whole_table = Flag(metadata=about("void: the table, and not only the action's round."))


class RulingWithdrawal(Schema):
    reason = fields.String(required=True)


class GivenRuling(Created, TableAmended):
    pass


@blueprint.post("/disputes/<dispute_id>/rulings")
@blueprint.arguments(NewRuling)
@blueprint.arguments(Previewing, location="query")
@blueprint.response(HTTPStatus.CREATED, GivenRuling)
@blueprint.alt_response(HTTPStatus.OK, schema=TablePreview, description="A preview.", success=True)
def rule_on_dispute(body: Json, query: Json, dispute_id: str) -> tuple[Json, int]:
    """Rule on a dispute. After an appeal, this replaces the earlier ruling."""
    return _rule(ruling.Matter(dispute_id=dispute_id, step=body.pop("step")), **body, **query)


@blueprint.post("/tables/<table_id>/rulings")
@blueprint.arguments(NewRuling)
@blueprint.arguments(Previewing, location="query")
@blueprint.response(HTTPStatus.CREATED, GivenRuling)
@blueprint.alt_response(HTTPStatus.OK, schema=TablePreview, description="A preview.", success=True)
def rule_on_action(body: Json, query: Json, table_id: str) -> tuple[Json, int]:
    """Rule on an irregularity or any other action, with no dispute."""
    return _rule(ruling.Matter(table_id=table_id, step=body.pop("step")), **body, **query)


@blueprint.post("/tables/<table_id>/rulings/<ruling_id>/withdrawal")
@blueprint.arguments(RulingWithdrawal)
@blueprint.response(HTTPStatus.CREATED, TableAmended)
def withdraw_ruling(body: Json, table_id: str, ruling_id: str) -> Json:
    """Withdraw a ruling, and reopen its dispute."""
    return ruling.withdraw_ruling(current_context(), table_id, ruling_id, **body)


@blueprint.get("/tables/<table_id>/irregularities")
@blueprint.arguments(Paging, location="query")
@blueprint.response(HTTPStatus.OK, list_of(RuledIrregularity))
def list_irregularities(query: Json, table_id: str) -> Json:
    """List a table's findings, with what the laws propose and what has been ruled."""
    return cases.list_irregularities(current_context(), table_id, **query)


def _rule(matter: ruling.Matter, reason: str, basis: str | None, preview: bool, **terms: Any) -> tuple[Json, int]:
    if preview:
        return ruling.preview_ruling(current_context(), matter, ruling.Decision(**terms)), HTTPStatus.OK
    return ruling.give_ruling(current_context(), matter, ruling.Decision(**terms), reason, basis), HTTPStatus.CREATED
