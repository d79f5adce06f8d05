"""Describing what a table's log holds besides cards: who made an entry, corrections and rulings."""

from events.disputes.rulings import Terms
from events.log.envelope import AnyEvent
from events.tables.events import TAKEN_BACK
from events.tables.table import Correction, Ruling, Step
from service.storage.read import Read
from service.usecases.access.actors import actor_names
from service.usecases.context import Context
from service.usecases.tables.replies import DescribedCorrection, DescribedRuling, Entered, Noted, Reasoned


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
            **self._reasoned(event),
            kind="take_back" if TAKEN_BACK.matches(event) else "correction",
            before=event.command - 1,
            account=event.data.get("account"),
            chips=outcome.get("chips", {}),
            points=outcome.get("points", {}),
        )

    def ruling(self, ruling: Ruling, step: int | None) -> DescribedRuling:
        """Describe a ruling whose action now stands at `step`."""
        data = ruling.event.data
        terms = Terms.stored_in(data)
        return DescribedRuling(
            **self._reasoned(ruling.event),
            id=ruling.id,
            kind=terms.kind,
            chips=dict(terms.chips),
            points=dict(terms.points),
            fine=dict(terms.fine),
            whole_table=terms.whole_table,
            action=data["action"],
            step=step,
            dispute=data["dispute"],
            sat_at_table=data["sat_at_table"],
            withdrawal=self._reasoned(ruling.withdrawal) if ruling.withdrawal else None,
        )

    def _reasoned(self, event: AnyEvent) -> Reasoned:
        return Reasoned(**self.entered(event), reason=self._log.text(event.texts.get("reason")))
