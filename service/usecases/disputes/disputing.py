"""Raising a dispute, giving testimony in it, and appealing. None of these touches the table's record."""

from events.disputes.disputes import find_dispute, must_be_undecided
from events.disputes.events import (
    DISPUTE_APPEALED,
    DISPUTE_RAISED,
    DISPUTE_WITHDRAWN,
    TESTIMONY_GIVEN,
    DisputeRaised,
    TestimonyGiven,
)
from events.disputes.projections import Dispute
from events.disputes.testimony import read_hands
from events.games.game import Action
from events.games.play import not_at_table
from events.log.event_type import NoData
from events.refusal import Forbidden, Refusal, TooLarge
from events.tables.changes import step_in
from events.tables.table import Table
from events.texts import clean_note
from events.wording import Json
from service.storage.append import Write
from service.storage.read import Read
from service.usecases.callers import DIRECTOR, PLAYER, SCORER, STAFF
from service.usecases.context import Context, command, query
from service.usecases.disputes.replies import GivenTestimony
from service.usecases.doubts import WarnedAppended
from service.usecases.members.disputing import is_caller, must_be_open_to_dispute
from service.usecases.replies import Appended, Created
from service.usecases.tables.earlier_games import heed_earlier_game
from service.usecases.tables.loading import load_table

MOST_TESTIMONIES = 20


@command(DIRECTOR, SCORER, PLAYER)
def raise_dispute(context: Context, log: Write, table_id: str, step: int, text: str) -> Created:
    """Raise a dispute about a step. The step after the last stands for the table as it is now."""
    table = load_table(context, log, table_id)
    if context.caller.has(PLAYER):
        must_be_open_to_dispute(context, log, table)
    action_id = _latest(table) if step_in(step, table.play.steps) == table.play.steps else table.action_id(step)
    return _raise(log, table, action_id, clean_note(text, "text"), is_call=False)


@command(DIRECTOR, SCORER)
def call_director(context: Context, log: Write, table_id: str, text: str | None = None) -> Created:
    """Call the director. Calling again, while nobody has come, is the same call."""
    table = load_table(context, log, table_id)
    for waiting in log.find(Dispute, table_id=table.id):
        if waiting.is_call and waiting.status == "open" and not text:
            return {"id": waiting.id}
    return _raise(log, table, _latest(table), clean_note(text, "text") if text else None, is_call=True)


@command(DIRECTOR, SCORER)
def give_testimony(
    context: Context,
    log: Write,
    dispute_id: str,
    by: str | None = None,
    text: str | None = None,
    actions: list[Action] | None = None,
    instead: bool = False,
    changes: list[Json] | None = None,
    hands: Json | None = None,
) -> GivenTestimony:
    """Take down one side's testimony.

    `actions` led up to the disputed one, or happened `instead` of it. `changes` can say anything else.
    """
    dispute, table = reach_dispute(context, log, dispute_id)
    must_be_undecided(dispute)
    if by is not None and by not in table.play.tally.chips:
        raise not_at_table(by).adding(field="by")
    if len(TESTIMONY_GIVEN.among(log.stream(dispute.id))) >= MOST_TESTIMONIES:
        raise TooLarge("too_many_accounts", "A dispute holds at most {most} accounts.", most=MOST_TESTIMONIES)
    given = [*_as_changes(table, dispute, actions or [], instead=instead), *(changes or ())]
    if not (text or given or hands):
        raise Refusal("empty_account", "An account needs some text, actions, changes or hands.")
    data = TestimonyGiven(
        by=by, changes=table.read_changes(given) if given else [], hands=read_hands(table, hands or {})
    )
    event = log.append(dispute.id, TESTIMONY_GIVEN, data, {"text": clean_note(text, "text") if text else None})
    return {"id": str(event.position), "position": event.position}


@command(DIRECTOR, SCORER)
def appeal(context: Context, log: Write, dispute_id: str, text: str) -> Appended:
    """Appeal against a ruling. It holds until another replaces it."""
    dispute, _ = reach_dispute(context, log, dispute_id)
    if dispute.status != "ruled":
        raise Refusal("nothing_to_appeal", "Only a dispute that has been ruled on can be appealed, once each time.")
    return {"position": log.append(dispute.id, DISPUTE_APPEALED, NoData(), {"text": clean_note(text, "text")}).position}


@command(DIRECTOR, SCORER, PLAYER)
def withdraw_dispute(context: Context, log: Write, dispute_id: str, text: str | None = None) -> WarnedAppended:
    """Drop a dispute, a call or an appeal without a ruling."""
    dispute, table = reach_dispute(context, log, dispute_id)
    must_be_undecided(dispute)
    warned = heed_earlier_game(context, log, table)
    brought = [
        event for event in log.stream(dispute.id) if (DISPUTE_RAISED.matches(event) or DISPUTE_APPEALED.matches(event))
    ][-1]
    if not context.caller.has(DIRECTOR) and not is_caller(context, log, brought.actor):
        raise Forbidden("not_your_dispute", "Only whoever raised this, or a director, can withdraw it.")
    texts = {"text": clean_note(text, "text") if text else None}
    return {"position": log.append(dispute.id, DISPUTE_WITHDRAWN, NoData(), texts).position, **warned}


@query(*STAFF, SCORER)
def disputed_table(context: Context, log: Read, dispute_id: str) -> str:
    return reach_dispute(context, log, dispute_id)[1].id


def reach_dispute(context: Context, log: Read, dispute_id: str) -> tuple[Dispute, Table]:
    dispute = find_dispute(log, dispute_id)
    return dispute, load_table(context, log, dispute.table_id)


def _latest(table: Table) -> str | None:
    return table.last.id if table.last else None


def _raise(log: Write, table: Table, action_id: str | None, text: str | None, *, is_call: bool) -> Created:
    data = DisputeRaised(table=table.id, night=table.night, action=action_id, call=is_call)
    return {"id": log.append(log.new_id("d"), DISPUTE_RAISED, data, {"text": text}).stream}


def _as_changes(table: Table, dispute: Dispute, actions: list[Action], *, instead: bool) -> list[Json]:
    """Express remembered actions as the changes that a caller would give for them. Neither is checked yet."""
    if not actions and not instead:
        return []
    step = table.step_of(dispute.action) if dispute.action else 0
    if step is None:
        raise Refusal("action_struck", "The disputed action has been struck. Give the account as `changes`.")
    earlier, last = (actions[:-1], actions[-1:]) if instead else (actions, [])
    inserted = [{"before": step, "insert": earlier}] if earlier else []
    return [*inserted, {"step": step, "with": last[0] if last else None}] if instead else inserted
