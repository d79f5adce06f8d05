"""Cash by date. A night's entries have its date, whatever that becomes, and any other entry has its own."""

from typing import NamedTuple

from events.books.projections import CASH
from events.log.envelope import AnyEvent
from events.log.event_type import Postings
from events.log.projection import Rows, projection


@projection("proj_night_sums", key_size=2)
class NightSum(NamedTuple):
    """What one night has added to one account of cash."""

    night: str
    account: str
    amount: int


@projection("proj_dated_entries", indexes=[("date", "position")])
class DatedEntry(NamedTuple):
    """An entry of no night. A reversal has the date of the entry that it takes back."""

    position: int
    date: str
    happened_at: int | None  # with no stated date: the position whose time gives it, which `date` has in UTC


def note_cash(rows: Rows, event: AnyEvent, postings: Postings) -> None:
    lines = [(account, amount) for account, unit, amount in postings.lines if unit == CASH]
    if postings.night:
        for account, amount in lines:
            before = rows.get(NightSum, postings.night, account)
            if total := amount + (before.amount if before else 0):
                rows.put(NightSum(postings.night, account, total))
            else:
                rows.delete(NightSum, postings.night, account)
    elif original := rows.get(DatedEntry, event.data.get("reverses", -1)):
        rows.put(original._replace(position=event.position))
    elif "date" in event.data:
        rows.put(DatedEntry(event.position, str(event.data["date"]), None))
    else:
        rows.put(DatedEntry(event.position, (event.happened or event.recorded)[:10], event.position))
