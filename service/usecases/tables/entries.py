"""Describing what a table's log holds besides cards: who made an entry, corrections and rulings."""

from typing import TypedDict

from events.access.projections import Actor
from events.log.envelope import AnyEvent
from events.tables.events import TABLE_CORRECTED, TAKEN_BACK
from events.tables.table import Correction, Step, Table
from service.storage.read import Read
from service.usecases.access.actors import actor_names
from service.usecases.context import Context
from service.usecases.tables.replies import DescribedCorrection, Entered, Noted, Reasoned


class Reordering(TypedDict):
    time: str
    before: int  # the `as_of` that shows the table just before it


def is_by_phone(log: Read, event: AnyEvent) -> bool:
    """Tell whether an event was made with a pass for one table."""
    actor = log.get(Actor, event.actor)
    return bool(actor and actor.table_id)


def reorderings(log: Read, table: Table) -> list[Reordering]:
    """List the times when a table's phone put waiting entries before recorded ones."""
    corrections = TABLE_CORRECTED.among(made.event for made in table.corrections)
    return [
        Reordering(time=event.recorded, before=event.command - 1) for event in corrections if is_by_phone(log, event)
    ]


class Entries:
    """Describes entries for one caller. None of this is hidden from anyone who may see the table."""

    def __init__(self, context: Context, log: Read) -> None:
        self._log, self._actors = log, actor_names(log, context.translate)

    def entered(self, entry: AnyEvent | Step) -> Entered:
        return Entered(
            position=entry.position,
            actor=entry.actor,
            actor_name=self._actors[entry.actor],
            recorded=entry.recorded,
            happened=entry.happened,
        )

    def noted(self, event: AnyEvent) -> Noted:
        return Noted(**self.entered(event), text=self._log.text(event.texts.get("text")))

    def correction(self, correction: Correction) -> DescribedCorrection:
        event = correction.event
        outcome = event.data["outcome"]
        return DescribedCorrection(
            **self.reasoned(event),
            kind="take_back" if TAKEN_BACK.matches(event) else "correction",
            before=event.command - 1,
            account=event.data.get("account"),
            chips=outcome.get("chips", {}),
            points=outcome.get("points", {}),
        )

    def reasoned(self, event: AnyEvent) -> Reasoned:
        return Reasoned(**self.entered(event), reason=self._log.text(event.texts.get("reason")))
