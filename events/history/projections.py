"""An index of the log by type, night and player."""

import re
from typing import NamedTuple

import orjson

from events.disputes.projections import Dispute
from events.log.envelope import AnyEvent, Event
from events.log.projection import Facts, Rows, existing, projection
from events.nights.projections import Night, Seating
from events.roster.projections import Player
from events.standings.projections import Entered
from events.tables.events import ActionRecorded
from events.tables.projections import TableRow

# An id may be a value, a key, or the end of the name of an account or a stream.
_PLAYER_ID = re.compile(r"p[0-9a-f]{14}(?![0-9a-f])")


@projection("proj_mentions", key_size=2, indexes=[("subject", "position")], journal=True)
class Mention(NamedTuple):
    position: int
    subject: str  # the event's type, or the id of a night or a player that it concerns


class Place(NamedTuple):
    night: str | None
    table: TableRow | None


def stream_subject(event: AnyEvent) -> str:
    """Give the id that an event's stream is about, such as the table of `stakes:TABLE`."""
    return event.stream.rpartition(":")[2]


def place_of(rows: Rows | Facts, event: AnyEvent) -> Place:
    """Find the night and the table that an event concerns, from its stream or else its data."""
    subject = stream_subject(event)
    if table := rows.get(TableRow, _stated(event, "table") or subject):
        return Place(table.night, table)
    if night := rows.get(Night, _stated(event, "night") or subject):
        return Place(night.id, None)
    if dispute := rows.get(Dispute, subject):
        return Place(dispute.night, rows.get(TableRow, dispute.table_id))
    within = rows.get(Seating, subject) or rows.get(Entered, subject)
    return Place(within.night if within else None, None)


def mention(rows: Rows, event: AnyEvent) -> None:
    """List an event under its type, its night, every player whom it names, and everyone at its table."""
    night, table = place_of(rows, event)
    seated = table.players if table else []
    named = _PLAYER_ID.findall(f"{event.stream} {orjson.dumps(event.data).decode()}")
    others = [player for player in set(named).difference(seated) if rows.get(Player, player)]
    for subject in filter(None, (event.type, night, *seated, *others)):
        rows.put(Mention(event.position, subject))


def mention_scoring(rows: Rows, event: Event[ActionRecorded]) -> None:
    """List an action only if it is a result, scores points or ends its table.

    Single cards and bets are most of the log, and are found by their table's stream.
    """
    outcome = event.data.get("outcome", ())
    if "points" in outcome or "places" in outcome or event.data["action"]["type"] == "result":
        # An action names nobody who is not at its table, so its data need not be searched.
        table = existing(rows, TableRow, event.stream)
        for subject in (event.type, table.night, *table.players):
            rows.put(Mention(event.position, subject))


def _stated(event: AnyEvent, field: str) -> str | None:
    value = event.data.get(field)
    return value if isinstance(value, str) else None
