"""Routes for a director's rulings."""

from http import HTTPStatus
from typing import NotRequired, TypedDict

from marshmallow import Schema, fields, validate

from events.disputes.ruled_result import KINDS
from events.games.fields import MOST_CHIPS
from events.wording import Json
from service.api.disputes.schemas import RuledIrregularity
from service.api.routing import Blueprint, current_context
from service.api.schemas import Created, Flag, Paging, PagingQuery, about, list_of, warnings, whole
from service.api.tables.corrections import BASIS, CHANGES, Previewing, PreviewingQuery, TableAmended
from service.api.tables.schemas import TablePreview
from service.usecases.disputes import cases, replies, ruling
from service.usecases.paging import Page
from service.usecases.tables import correcting
from service.usecases.tables import replies as table_replies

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


class NewRulingBody(TypedDict):
    kind: str
    reason: str
    step: int | None
    basis: str | None
    changes: NotRequired[list[Json]]
    account: NotRequired[str]
    points: NotRequired[dict[str, int]]
    chips: NotRequired[dict[str, int]]
    remedy: NotRequired[bool]
    player: NotRequired[str]
    amount: NotRequired[int]
    whole_table: NotRequired[bool]


class RulingWithdrawal(Schema):
    reason = fields.String(required=True)


class RulingWithdrawalBody(TypedDict):
    reason: str


class GivenRuling(Created, TableAmended):
    warnings = warnings()


RulingOrPreview = tuple[replies.GivenRuling | correcting.TablePreview, int]


@blueprint.post("/disputes/<dispute_id>/rulings")
@blueprint.arguments(NewRuling)
@blueprint.arguments(Previewing, location="query")
@blueprint.response(HTTPStatus.CREATED, GivenRuling)
@blueprint.alt_response(HTTPStatus.OK, schema=TablePreview, description="A preview.", success=True)
def rule_on_dispute(body: NewRulingBody, query: PreviewingQuery, dispute_id: str) -> RulingOrPreview:
    """Rule on a dispute. After an appeal, this replaces the earlier ruling."""
    return _rule(ruling.Matter(dispute_id=dispute_id, step=body["step"]), body, **query)


@blueprint.post("/tables/<table_id>/rulings")
@blueprint.arguments(NewRuling)
@blueprint.arguments(Previewing, location="query")
@blueprint.response(HTTPStatus.CREATED, GivenRuling)
@blueprint.alt_response(HTTPStatus.OK, schema=TablePreview, description="A preview.", success=True)
def rule_on_action(body: NewRulingBody, query: PreviewingQuery, table_id: str) -> RulingOrPreview:
    """Rule on an irregularity or any other action, with no dispute."""
    return _rule(ruling.Matter(table_id=table_id, step=body["step"]), body, **query)


@blueprint.post("/tables/<table_id>/rulings/<ruling_id>/withdrawal")
@blueprint.arguments(RulingWithdrawal)
@blueprint.response(HTTPStatus.CREATED, TableAmended)
def withdraw_ruling(body: RulingWithdrawalBody, table_id: str, ruling_id: str) -> table_replies.TableAmended:
    """Withdraw a ruling, and reopen its dispute."""
    return ruling.withdraw_ruling(current_context(), table_id, ruling_id, **body)


@blueprint.get("/tables/<table_id>/irregularities")
@blueprint.arguments(Paging, location="query")
@blueprint.response(HTTPStatus.OK, list_of(RuledIrregularity))
def list_irregularities(query: PagingQuery, table_id: str) -> Page[table_replies.RuledIrregularity]:
    """List a table's findings, with what the laws propose and what has been ruled."""
    return cases.list_irregularities(current_context(), table_id, **query)


def _rule(matter: ruling.Matter, body: NewRulingBody, *, preview: bool) -> RulingOrPreview:
    decision = ruling.Decision(
        kind=body["kind"],
        changes=body.get("changes"),
        account=body.get("account"),
        points=body.get("points", {}),
        chips=body.get("chips", {}),
        remedy=body.get("remedy", False),
        player=body.get("player"),
        amount=body.get("amount"),
        whole_table=body.get("whole_table", False),
    )
    if preview:
        return ruling.preview_ruling(current_context(), matter, decision), HTTPStatus.OK
    return ruling.give_ruling(current_context(), matter, decision, body["reason"], body["basis"]), HTTPStatus.CREATED
