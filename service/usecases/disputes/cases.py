"""Reading disputes: lists, the case file, and irregularities that wait for a ruling."""

from events.disputes.events import DISPUTE_APPEALED, DISPUTE_WITHDRAWN, TESTIMONY_GIVEN
from events.disputes.projections import Dispute
from events.log.envelope import AnyEvent
from events.nights.nights import find_night
from events.tables.redaction import round_of
from events.tables.table import Table
from events.wording import Json
from service.storage.read import Read
from service.usecases.access.actors import actor_names
from service.usecases.callers import SCORER, STAFF
from service.usecases.context import Context, query
from service.usecases.disputes.disputing import reach_dispute
from service.usecases.disputes.hearing import Hearing
from service.usecases.paging import PAGE_SIZE, page_of, slice_of
from service.usecases.tables.comparing import difference
from service.usecases.tables.replaying import replay_of
from service.usecases.tables.stepping import heading_of
from service.usecases.tables.viewing import TableView, as_it_stood, load_table


@query(*STAFF, SCORER)
def list_disputes(
    context: Context,
    log: Read,
    night: str | None = None,
    table: str | None = None,
    status: str | None = None,
    after: str | None = None,
    limit: int = PAGE_SIZE,
) -> Json:
    """Oldest first. A phone sees only its own table's."""
    return _disputes(context, log, night, table, status, after, limit)


@query(*STAFF, SCORER)
def list_cases(context: Context, log: Read, night: str | None, status: str, after: str | None) -> Json:
    """The same, each with how people name its table."""
    page = _disputes(context, log, night, None, status, after, PAGE_SIZE)
    return page | {"items": [item | {"at": heading_of(log, item["table"])} for item in page["items"]]}


@query(*STAFF, SCORER)
def case_file(context: Context, log: Read, dispute_id: str) -> Json:
    """Everything about one dispute: accounts, replay, rulings, their effect, and log positions."""
    dispute, table = reach_dispute(context, log, dispute_id)
    history, view = log.stream(dispute.id), TableView(context, log, table, table)
    raised, step = history[0], table.step_of(dispute.action)
    then = TableView(context, log, table, as_it_stood(log, table, raised.position))
    step_then = then.table.step_of(dispute.action)
    disputed_round = range(0) if step is None else round_of(table.play, step)
    rulings = [ruling for ruling in table.rulings if ruling.event.data["dispute"] == dispute.id]
    ruled = [event for ruling in rulings for event in (ruling.event, ruling.withdrawal) if event]
    corrections = [made.event for made in table.corrections if made.event.command in {event.command for event in ruled}]
    return {
        **_heading(log, dispute, raised),
        **view.entered(raised),
        "step": step,
        "disputed": None if step_then is None else then.step_and_action(step_then, then.table.steps()[step_then]),
        "replay": replay_of(then, 0 if step_then is None else step_then + 1) | {"as_of": raised.position},
        "irregularities": [found for found in view.irregularities() if found["at"] in disputed_round],
        "accounts": [
            Hearing(context, log, table, dispute, told).describe() for told in history if TESTIMONY_GIVEN.matches(told)
        ],
        "rulings": [view.ruling(ruling) | {"effect": _effect(view, table, ruling.event)} for ruling in rulings],
        "appeals": [view.note(event, "text") for event in history if DISPUTE_APPEALED.matches(event)],
        "withdrawals": [view.note(event, "text") for event in history if DISPUTE_WITHDRAWN.matches(event)],
        "events": [
            {"position": event.position, "type": event.type}
            for event in sorted((*history, *ruled, *corrections), key=lambda event: event.position)
        ],
    }


@query(*STAFF, SCORER)
def list_irregularities(
    context: Context, log: Read, table_id: str, after: str | None = None, limit: int = PAGE_SIZE
) -> Json:
    """A table's findings, each with what the laws propose and the rulings in force on it."""
    table = load_table(context, log, table_id)
    view, ids = TableView(context, log, table, table), table.ids()
    rulings = view.rulings_in_force()
    items = [
        found | {"rulings": [ruling for ruling in rulings if ruling["action"] == ids[found["at"]]]}
        for found in view.irregularities()
    ]
    return slice_of(items, after, limit)


def _disputes(
    context: Context, log: Read, night: str | None, table: str | None, status: str | None, after: str | None, limit: int
) -> Json:
    if not context.caller.has(*STAFF):
        table = table or context.caller.table or ""
        context.caller.must_reach_table(table)
    found = log.page(
        Dispute, after, limit + 1, night=night and find_night(log, night).id, table_id=table, status=status
    )
    actors = actor_names(log, context.translate)

    def describe(dispute: Dispute) -> Json:
        raised = log.stream(dispute.id)[0]
        return _heading(log, dispute, raised) | {"actor_name": actors[raised.actor], "recorded": raised.recorded}

    return page_of(found, limit, lambda dispute: dispute.id, describe)


def _heading(log: Read, dispute: Dispute, raised: AnyEvent) -> Json:
    return {
        "id": dispute.id,
        "table": dispute.table_id,
        "night": dispute.night,
        "action": dispute.action,
        "is_call": dispute.is_call,
        "status": dispute.status,
        "position": raised.position,
        "text": log.text(raised.texts.get("text")),
    }


def _effect(view: TableView, table: Table, ruled: AnyEvent) -> Json:
    """The table just before the ruling's command and just after it."""
    versions = (as_it_stood(view.log, table, position) for position in (ruled.command - 1, ruled.position))
    return difference(*(TableView(view.context, view.log, table, version) for version in versions))
