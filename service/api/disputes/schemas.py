"""The replies that describe disputes."""

from marshmallow import fields

from events.disputes.projections import STATUSES
from events.disputes.testimony import JUDGEMENTS
from service.api.schemas import Reply, about, by_player, many, maybe_text, one_of
from service.api.tables.schemas import (
    Finding,
    Replay,
    Ruling,
    Step,
    StepWithAction,
    TableDifference,
    TableEntry,
    TableVerdict,
)


class DisputeSummary(Reply):
    id = fields.String(required=True)
    table = fields.String(required=True)
    night = fields.String(required=True)
    action = maybe_text()
    is_call = fields.Boolean(required=True, metadata=about("Raised as a call for the director."))
    status = one_of(*STATUSES)
    position = fields.Integer(required=True)
    text = maybe_text()
    actor_name = fields.String(required=True)
    recorded = fields.String(required=True)


class RemedyProposal(Reply):
    message = fields.String(required=True)
    points = by_player(required=True)


class Irregularity(Finding):
    proposal = fields.Nested(RemedyProposal, required=True, allow_none=True)


class RuledIrregularity(Irregularity):
    rulings = many(Ruling)


class DisputeNote(TableEntry):
    text = maybe_text()


class RememberedAction(Reply):
    action = fields.Dict(required=True)
    words = fields.String(required=True)


class SupposedResult(TableVerdict):
    chips_change = by_player(required=True)
    points_change = by_player(required=True)
    irregularities = many(Irregularity)
    leaves_out = fields.List(fields.Integer(), required=True, metadata=about("Recorded steps that would not fit."))


class DisputeAccount(DisputeNote):
    id = fields.String(required=True)
    by = maybe_text()
    hands = fields.Dict(fields.String(), fields.List(fields.String()), required=True)
    remembered = many(RememberedAction)
    contests = fields.List(fields.Integer(), required=True, metadata=about("Recorded steps that it says are wrong."))
    judgement = one_of(*JUDGEMENTS)
    message = fields.String(required=True)
    rule = maybe_text()
    contradicted_by = fields.Integer(required=True, allow_none=True, metadata=about("A recorded step."))
    result = fields.Nested(SupposedResult, required=True, allow_none=True)


class RulingWithEffect(Ruling):
    effect = fields.Nested(TableDifference, required=True)


class CaseEvent(Reply):
    position = fields.Integer(required=True)
    type = fields.String(required=True)


class CaseFile(DisputeSummary, TableEntry):
    step = fields.Integer(required=True, allow_none=True, metadata=about("Where the disputed action now stands."))
    disputed = fields.Nested(StepWithAction, required=True, allow_none=True)
    replay = fields.Nested(Replay, required=True, metadata=about("The table at that step, when raised or moved."))
    likely = fields.Nested(Step, required=True, allow_none=True, metadata=about("What a call was probably about."))
    moves = many(TableEntry, "Each time that it was moved to another action.")
    names = fields.Dict(keys=fields.String(), values=fields.String(), required=True)
    irregularities = many(RuledIrregularity, "Those of the disputed round.")
    accounts = many(DisputeAccount)
    rulings = many(RulingWithEffect)
    appeals = many(DisputeNote)
    withdrawals = many(DisputeNote)
    events = many(CaseEvent)


class SupposedStep(RememberedAction):
    step = fields.Integer(required=True)
    reconstructed = fields.Boolean(required=True, metadata=about("Remembered, not recorded."))
    chips = by_player(required=True)
    points = by_player(required=True)
    findings = many(Finding)
    view = fields.Dict(required=True)


class DisputeSide(Reply):
    account = fields.Nested(DisputeAccount, required=True, allow_none=True)
    steps = many(SupposedStep)


class SideBySide(Reply):
    parts_at = fields.Integer(required=True, allow_none=True, metadata=about("Null if they never differ."))
    names = fields.Dict(keys=fields.String(), values=fields.String(), required=True)
    left = fields.Nested(DisputeSide, required=True)
    right = fields.Nested(DisputeSide, required=True)
