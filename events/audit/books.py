"""Checks of the books that need only the one event."""

from collections.abc import Iterable, Iterator

from events.audit.findings import AuditFinding, error, warning
from events.books.counts import CHIP_CASE, IN_PLAY, unit_of
from events.books.entries import in_unit
from events.books.events import CountTaken
from events.books.projections import CASH_BOX, imbalance, owner
from events.catalogue import EVENT_TYPES
from events.log.envelope import AnyEvent, Event
from events.wording import Code, Sentence, say


def zero_sum(event: AnyEvent) -> Iterable[AuditFinding]:
    totals = imbalance(EVENT_TYPES[event.type], event.data)
    if not totals:
        return ()
    return [
        error(
            "zero_sum",
            event.position,
            "The transaction sums to {total} in {unit}, not to zero.",
            total=total,
            unit=Code(unit),
        )
        for unit, total in totals.items()
    ]


def count_differences(event: Event[CountTaken]) -> Iterator[AuditFinding]:
    for holder, counted in event.data["counted"].items():
        if counted != (expected := event.data["expected"][holder]):
            yield warning(
                "count_difference",
                event.position,
                "{what} was counted at {counted}, and the books said {expected}.",
                what=_holder_in_words(holder),
                counted=in_unit(counted, unit_of(holder)),
                expected=in_unit(expected, unit_of(holder)),
            )


def _holder_in_words(holder: str) -> Sentence:
    if player := owner(holder):
        return say("The stack of {player}", player=player)
    names = {CASH_BOX: say("The cash box"), CHIP_CASE: say("The chip case"), IN_PLAY: say("The total of chips in play")}
    return names.get(holder) or say("A pot")
