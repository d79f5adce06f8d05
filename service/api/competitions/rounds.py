"""Routes of a planned competition's progress. Its rounds are drawn and opened as any seating is."""

from http import HTTPStatus
from typing import NotRequired, TypedDict

from marshmallow import Schema, fields, validate

from events.competitions.plans import MOST_ENTRANTS
from events.competitions.progress import STEPS
from service.api.competitions.competitions import Stage
from service.api.competitions.entrants import NamedEntrant
from service.api.routing import Blueprint, current_context
from service.api.schemas import Appended, Reply, WarnedAppended, about, figure, many, maybe_figure, maybe_text, one_of
from service.api.standings.standings import ScoreOfRound
from service.usecases import doubts
from service.usecases import replies as common
from service.usecases.competitions import replies, rounds, standings

blueprint = Blueprint("rounds", "The rounds and stages of a competition with a plan.")


class OpenTie(Reply):
    level = many(NamedEntrant)
    places = figure("How many of them go on.")


class NextStep(Reply):
    kind = one_of(*STEPS)
    round = figure("The one in play, to be played again, or to come.")
    stage = figure("From 1.")
    is_cut = fields.Boolean(required=True)
    field = many(NamedEntrant, "Who plays in that round, as far as is settled.")
    ties = many(OpenTie)
    message = fields.String(required=True)


class RoundAtTable(Reply):
    table = fields.String(required=True)
    number = maybe_figure("Null for results that were entered whole.")
    in_play = fields.Boolean(required=True)
    go_on = maybe_figure("In a knockout.")
    entrants = many(NamedEntrant)


class CompetitionRound(Reply):
    number = figure()
    night = fields.String(required=True)
    over = fields.Boolean(required=True)
    tables = many(RoundAtTable)
    byes = many(NamedEntrant)


class StageLine(Reply):
    entrant = fields.Nested(NamedEntrant, required=True)
    withdrawn = fields.Boolean(required=True)
    place = figure()
    score = fields.Float(required=True)
    exact = fields.String(required=True)
    carried = fields.Float(required=True)
    rounds = many(ScoreOfRound)
    tie_break = maybe_text()
    explanation = fields.List(fields.String(), required=True)


class PlayedStage(Reply):
    number = figure()
    stage = fields.Nested(Stage, required=True)
    rounds = many(CompetitionRound)
    lines = many(StageLine)


class CutInDoubt(Reply):
    round = figure()
    should_have = many(NamedEntrant)
    should_not_have = many(NamedEntrant)
    message = fields.String(required=True)


class Placing(Reply):
    place = figure()
    stage = figure("The last that the entrant reached, which has their line.")
    entrant = fields.String(required=True)


class CompetitionProgress(Reply):
    next = fields.Nested(NextStep, required=True)
    standings = many(Placing)
    stages = many(PlayedStage, "Those that have begun.")
    wrong_cuts = many(CutInDoubt, "Rounds that today's results would have given to others. Their seats stay.")


class TieSettlement(Schema):
    order = fields.List(
        fields.String(),
        validate=validate.Length(1, MOST_ENTRANTS),
        metadata=about("Entrants, best first. Left out, by lot."),
    )
    reason = fields.String()


class TieSettlementBody(TypedDict, total=False):
    order: list[str]
    reason: str


class RoundStriking(Schema):
    reason = fields.String(required=True)


class RoundStrikingBody(TypedDict):
    reason: str


class CountedTable(Schema):
    table = fields.String(required=True, metadata=about("A table, or results that were entered whole."))
    instead_of = fields.String(metadata=about("A table of this round."))


class CountedTableBody(TypedDict):
    table: str
    instead_of: NotRequired[str]


@blueprint.get("/competitions/<competition_id>/progress")
@blueprint.response(HTTPStatus.OK, CompetitionProgress)
def show_progress(competition_id: str) -> replies.CompetitionProgress:
    """Show the next step, and each stage's rounds and table."""
    return standings.show_progress(current_context(), competition_id)


@blueprint.post("/competitions/<competition_id>/ties")
@blueprint.arguments(TieSettlement)
@blueprint.response(HTTPStatus.CREATED, Appended)
def settle_tie(body: TieSettlementBody, competition_id: str) -> common.Appended:
    """Settle a tie that the tie-breaks leave."""
    return rounds.settle_tie(current_context(), competition_id, **body)


@blueprint.post("/competitions/<competition_id>/rounds/<int:round_number>/strike")
@blueprint.arguments(RoundStriking)
@blueprint.response(HTTPStatus.CREATED, WarnedAppended)
def strike_round(body: RoundStrikingBody, competition_id: str, round_number: int) -> doubts.WarnedAppended:
    """Take back the latest round, so that it can be drawn again."""
    return rounds.strike_round(current_context(), competition_id, round_number, **body)


@blueprint.post("/competitions/<competition_id>/rounds/<int:round_number>/tables")
@blueprint.arguments(CountedTable)
@blueprint.response(HTTPStatus.CREATED, Appended)
def count_table(body: CountedTableBody, competition_id: str, round_number: int) -> common.Appended:
    """Count a table that was opened by hand, or results from paper, in a round."""
    return rounds.count_table(current_context(), competition_id, round_number, **body)
