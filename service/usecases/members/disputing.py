"""When a member may dispute a finished table through their link, and which disputes are theirs."""

import datetime

from events.access.projections import LINK, Actor
from events.catalogue import decode
from events.disputes.projections import Dispute
from events.members.projections import member_terms
from events.refusal import Refusal
from events.roster.players import current_id
from events.tables.table import Table
from service.storage.read import Read
from service.usecases.callers import PLAYER
from service.usecases.club.settings import club_time, club_today
from service.usecases.context import Context


def last_day_to_dispute(log: Read, table: Table) -> datetime.date | None:
    """Give the last day for a dispute, or None if the club takes none.

    The time runs from the table's latest entry, correction or ruling, so a slip that is keyed in late can be checked.
    """
    if not (days := member_terms(log).dispute_days):
        return None
    recorded = datetime.datetime.fromisoformat(decode(log.records(table.id, table.version)[0]).recorded)
    return club_time(log, recorded).date() + datetime.timedelta(days=days)


def is_caller(context: Context, log: Read, actor_id: str) -> bool:
    """Tell whether an actor is the caller. For a member, so is the link of an entry that was merged into theirs."""
    actor = log.get(Actor, actor_id) if context.caller.has(PLAYER) else None
    if actor and actor.kind == LINK and actor.player:
        return current_id(log, actor.player) == context.caller.player
    return actor_id == context.caller.actor


def must_be_open_to_dispute(context: Context, log: Read, table: Table) -> None:
    last_day = last_day_to_dispute(log, table)
    if last_day is None:
        raise Refusal("disputes_off", "This club takes no disputes through a personal link. Speak to the director.")
    if club_today(context, log) > last_day:
        raise Refusal(
            "too_late", "The time for a dispute ended on {date}. Speak to the director.", date=last_day.isoformat()
        )
    waiting = (dispute for dispute in log.find(Dispute, table_id=table.id) if dispute.is_open)
    if any(is_caller(context, log, log.stream(dispute.id)[0].actor) for dispute in waiting):
        raise Refusal("already_disputed", "Your dispute about this table is still waiting for the director.")
