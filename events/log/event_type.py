"""How an event type is declared. Appending, folding, reading and the reference page all follow from that."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Generic, NamedTuple, TypedDict, TypeGuard, TypeVar

from events.log.envelope import AnyEvent, Event
from events.log.readers import Says, SeenBy
from events.wording import Json

Data = TypeVar("Data", bound=Mapping[str, object])
BookLine = Sequence[Any]  # account, unit, amount


class Postings(NamedTuple):
    """The transaction that an event puts in the ledger."""

    lines: Sequence[BookLine]
    kind: str
    night: str | None
    table: str | None = None
    action: str | None = None


class NoData(TypedDict):
    pass


@dataclass(frozen=True, eq=False)
class EventType(Generic[Data]):
    """One type of event: its stored name, the shape of its data, and what else it carries."""

    name: str
    shape: type[Data]
    about: str
    _: KW_ONLY
    stream: str  # in words, for the reference page
    # How it reads on the History page and in the feed. Of several sentences, the first that fits is used.
    says: Says = field(default_factory=list)
    seen_by: SeenBy = field(default_factory=dict)  # a field or a text that is not named here is shown to nobody
    is_detail: bool = False  # it comes in bulk with another event, so the History page leaves it out unless asked
    texts: tuple[str, ...] = ()  # the names and notes that it may bind, which are kept outside the log
    # The steps that bring data from version 1 to today's. Stored bytes never change.
    upgrades: tuple[Callable[[Json], Json], ...] = ()
    # The two ways to move money. Each must sum to zero in every unit.
    postings: Callable[[Data], Postings | None] | None = None
    table_chips: Callable[[Data], Mapping[str, int]] | None = None  # in the table's own chips, by holder

    @property
    def version(self) -> int:
        return len(self.upgrades) + 1

    def matches(self, event: AnyEvent | None) -> TypeGuard[Event[Data]]:
        """Tell whether an event is of this type, and so give the type checker the shape of its data."""
        return event is not None and event.type == self.name

    def among(self, events: Iterable[AnyEvent]) -> list[Event[Data]]:
        return [event for event in events if self.matches(event)]

    def expect(self, event: AnyEvent | None) -> Event[Data]:
        """Return an event that can only be of this type, such as the first of a stream."""
        if not self.matches(event):
            raise TypeError(f"A {self.name} event was expected.")
        return event
