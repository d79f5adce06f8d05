"""Reading disputes: lists, the case file, and irregularities that wait for a ruling."""

from collections.abc import Container, Sequence

from events.disputes.disputes import likely_step
from events.disputes.events import DISPUTE_APPEALED, DISPUTE_MOVED, DISPUTE_WITHDRAWN, TESTIMONY_GIVEN
from events.disputes.projections import Dispute
from events.disputes.ruled_result import ADJUSTED, FINE, VOID
from events.log.envelope import AnyEvent, Event
from events.nights.nights import find_night
from events.tables.events import FINES_RESTATED, RESULT_RESTATED, Restated, ResultRestated, restatements_stream
from events.tables.rounds import round_of
from events.tables.table import Ruling, Table
from service.storage.read import Read
from service.usecases.callers import SCORER, STAFF
from service.usecases.context import Context, query
from service.usecases.disputes.disputing import reach_dispute
from service.usecases.disputes.hearing import Hearing
from service.usecases.disputes.replies import CaseEvent, CaseFile, DisputeSummary, ListedCase, RulingWithEffect
from service.usecases.paging import PAGE_SIZE, Page, page_of, slice_of
from service.usecases.tables.comparing import difference
from service.usecases.tables.entries import Entries
from service.usecases.tables.loading import as_it_stood, load_table
from service.usecases.tables.replaying import replay_of
from service.usecases.tables.replies import Noted, ReplayAsOf, RuledIrregularity, TableDifference
from service.usecases.tables.stepping import heading_of
from service.usecases.tables.viewing import view_table


@query(*STAFF, SCORER)
def list_disputes(
    context: Context,
    log: Read,
    night: str | None = None,
    table: str | None = None,
    status: str | None = None,
    after: str | None = None,
    limit: int = PAGE_SIZE,
) -> Page[DisputeSummary]:
    """List disputes, oldest first. A table's phone sees only its own table's."""
    return _disputes(context, log, night, table, status, after, limit)


@query(*STAFF, SCORER)
def list_cases(context: Context, log: Read, night: str | None, status: str, after: str | None) -> Page[ListedCase]:
    """List disputes, each with the heading of its table."""
    page = _disputes(context, log, night, None, status, after, PAGE_SIZE)
    return {
        "items": [ListedCase(**item, at=heading_of(log, item["table"])) for item in page["items"]],
        "next": page["next"],
    }


@query(*STAFF, SCORER)
def case_file(context: Context, log: Read, dispute_id: str) -> CaseFile:
    """Gather everything about one dispute: testimony, replay, rulings, their effect, and log positions."""
    dispute, table = reach_dispute(context, log, dispute_id)
    history, view = log.stream(dispute.id), view_table(context, log, table)
    raised, moves, step = history[0], DISPUTE_MOVED.among(history), table.step_of(dispute.action)
    as_of = moves[-1].position if moves else raised.position
    then = view_table(context, log, table, as_it_stood(log, table, as_of))
    step_then, likely = then.step_of(dispute.action), likely_step(table, dispute, history)
    disputed_round = range(0) if step is None else round_of(table.play, step)
    rulings = [ruling for ruling in table.rulings if ruling.event.data["dispute"] == dispute.id]
    hearings = [Hearing(context, log, table, dispute, told) for told in TESTIMONY_GIVEN.among(history)]
    heard = {player: name for hearing in hearings for player, name in hearing.names().items()}
    return {
        **_summary(dispute, view.entries.noted(raised)),
        **view.entries.entered(raised),
        "step": step,
        "disputed": None if step_then is None else then.step_with_action(step_then),
        "replay": ReplayAsOf(**replay_of(then, 0 if step_then is None else step_then + 1), as_of=as_of),
        "likely": None if likely is None else view.step(likely),
        "moves": [view.entries.entered(event) for event in moves],
        "names": heard | then.names_at_table() | view.names_at_table(),
        "irregularities": [found for found in view.irregularities() if found["at"] in disputed_round],
        "accounts": [hearing.describe() for hearing in hearings],
        "rulings": [
            RulingWithEffect(**view.ruling(ruling), effect=_effect(context, log, table, ruling.event))
            for ruling in rulings
        ],
        "appeals": [view.entries.noted(event) for event in DISPUTE_APPEALED.among(history)],
        "withdrawals": [view.entries.noted(event) for event in DISPUTE_WITHDRAWN.among(history)],
        "events": _events(log, table, history, rulings),
    }


@query(*STAFF, SCORER)
def list_irregularities(
    context: Context, log: Read, table_id: str, after: str | None = None, limit: int = PAGE_SIZE
) -> Page[RuledIrregularity]:
    """List a table's findings, each with what the laws propose and the rulings in force on it."""
    table = load_table(context, log, table_id)
    return slice_of(view_table(context, log, table).irregularities(), after, limit)


def _events(log: Read, table: Table, history: Sequence[AnyEvent], rulings: Sequence[Ruling]) -> list[CaseEvent]:
    """List a case's events: its own, its rulings, the corrections that go with those, and what was booked."""
    ruled: list[AnyEvent] = [
        event for ruling in rulings for event in (ruling.event, ruling.withdrawal, ruling.lapse) if event
    ]
    commands, restated = {event.command for event in ruled}, log.stream(restatements_stream(table.id))

    def follows(event: Event[Restated] | Event[ResultRestated], kinds: Container[str]) -> bool:
        return any(
            ruling.action == event.data["action"]
            and ruling.event.position < event.position <= (ruling.withdrawal or ruling.lapse or event).position
            for ruling in rulings
            if ruling.kind in kinds
        )

    made: list[AnyEvent] = [*(correction.event for correction in table.corrections), *restated]
    events = [*history, *ruled, *(event for event in made if event.command in commands)]
    events += [event for event in RESULT_RESTATED.among(restated) if follows(event, (ADJUSTED, VOID))]
    events += [event for event in FINES_RESTATED.among(restated) if follows(event, (FINE,))]
    types = {event.position: event.type for event in events}
    return [CaseEvent(position=position, type=types[position]) for position in sorted(types)]


def _disputes(
    context: Context, log: Read, night: str | None, table: str | None, status: str | None, after: str | None, limit: int
) -> Page[DisputeSummary]:
    if not context.caller.has(*STAFF):
        table = table or context.caller.table or ""
        context.caller.must_reach_table(table)
    found = log.page(
        Dispute, after, limit + 1, night=night and find_night(log, night).id, table_id=table, status=status
    )
    entries = Entries(context, log)

    def describe(dispute: Dispute) -> DisputeSummary:
        return _summary(dispute, entries.noted(log.stream(dispute.id)[0]))

    return page_of(found, limit, lambda dispute: dispute.id, describe)


def _summary(dispute: Dispute, raised: Noted) -> DisputeSummary:
    return DisputeSummary(
        id=dispute.id,
        table=dispute.table_id,
        night=dispute.night,
        action=dispute.action,
        is_call=dispute.is_call,
        status=dispute.status,
        position=raised["position"],
        text=raised["text"],
        actor_name=raised["actor_name"],
        recorded=raised["recorded"],
    )


def _effect(context: Context, log: Read, table: Table, ruled: AnyEvent) -> TableDifference:
    """Compare the table just before a ruling's command with the table just after the ruling."""
    versions = (as_it_stood(log, table, position) for position in (ruled.command - 1, ruled.position))
    return difference(*(view_table(context, log, table, version) for version in versions))
