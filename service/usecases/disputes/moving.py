"""Moving a call or a dispute to the action that it was about."""

from events.disputes.disputes import must_not_be_withdrawn
from events.disputes.events import DISPUTE_MOVED, DisputeMoved
from events.disputes.projections import Dispute
from events.disputes.ruled_result import CORRECTED
from events.refusal import Refusal
from events.tables.changes import step_in
from events.tables.table import Ruling, Table
from service.storage.append import Write
from service.usecases.callers import DIRECTOR
from service.usecases.context import Context, command, rehearsing
from service.usecases.disputes.disputing import reach_dispute
from service.usecases.disputes.ruling import append_ruling, append_withdrawal
from service.usecases.tables.consequences import figures_of
from service.usecases.tables.correcting import TablePreview, conclude, must_be_as_previewed, preview_of
from service.usecases.tables.loading import own_seat
from service.usecases.tables.replies import TableAmended
from service.usecases.tables.viewing import view_table


@command(DIRECTOR)
def move_dispute(context: Context, log: Write, dispute_id: str, step: int, basis: str | None = None) -> TableAmended:
    """Tie a dispute to another step. Its ruling is withdrawn, and given again there."""
    dispute, table = reach_dispute(context, log, dispute_id)
    must_be_as_previewed(table, basis)
    figures = figures_of(log, table.night) if basis else None
    return conclude(context, log, table, _move(context, log, table, dispute, step), [dispute.id, step], figures, basis)


def preview_move(context: Context, dispute_id: str, step: int) -> TablePreview:
    return _rehearse(rehearsing(context), dispute_id, step)


@command(DIRECTOR)
def _rehearse(context: Context, log: Write, dispute_id: str, step: int) -> TablePreview:
    dispute, table = reach_dispute(context, log, dispute_id)
    table, figures = view_table(context, log, table).for_preview([]), figures_of(log, table.night)
    return preview_of(context, log, table, _move(context, log, table, dispute, step), [dispute.id, step], figures)


def _move(context: Context, log: Write, table: Table, dispute: Dispute, step: int) -> Table:
    must_not_be_withdrawn(dispute)
    action_id = table.action_id(step_in(step, table.play.steps - 1))
    if action_id == dispute.action:
        raise Refusal("no_change", "The case is about that entry already.")
    log.append(dispute.id, DISPUTE_MOVED, DisputeMoved(action=action_id))
    for ruling in table.rulings:
        if _moves_with(ruling, dispute):
            reason, data = log.text(ruling.event.texts.get("reason")), ruling.event.data.copy()
            data.pop("booked", None)
            data["action"], data["terms"] = action_id, ruling.terms
            data["sat_at_table"] = data["sat_at_table"] or own_seat(context, log, table) is not None
            table = append_ruling(log, append_withdrawal(log, table, ruling.id, reason), data, reason)
    return table


def _moves_with(ruling: Ruling, dispute: Dispute) -> bool:
    """Tell whether a ruling goes with its dispute.

    A correction and the laws' remedy belong to their own actions. A ruling under appeal waits to be replaced.
    """
    is_own = ruling.event.data["dispute"] == dispute.id and ruling.action == dispute.action and not ruling.withdrawal
    return is_own and dispute.status == "ruled" and ruling.kind != CORRECTED and not ruling.terms.get("remedy")
