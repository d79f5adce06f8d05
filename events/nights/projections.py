"""Nights, who came to them, and how they were seated."""

from collections.abc import Iterable
from typing import NamedTuple

from events.log.envelope import Event
from events.log.event_type import NoData
from events.log.projection import Facts, Rows, existing, projection
from events.nights.events import (
    DrawnTable,
    GuestRestated,
    NightCancelled,
    NightChanged,
    NightClosed,
    NightOpened,
    NightSettings,
    OnePlayer,
    PlayersCheckedIn,
    SeatingDrawn,
    Seats,
    TermsSet,
)
from events.tables.events import TableOpened

PAID, OWES, EXEMPT = FEE_TERMS = ("paid", "owes", "exempt")

FIRST_SETTINGS = NightSettings(entry_fee=0, buy_in_chips=0, buy_in_price=0, games=[])


@projection("proj_nights", indexes=[("date", "id")], version=2)
class Night(NamedTuple):
    id: str
    date: str
    name: str | None
    opened_at: int
    closed_at: int | None  # a position, like `opened_at`; None until the night is closed
    settings: NightSettings
    cancelled_at: int | None = None

    @property
    def is_open(self) -> bool:
        return self.closed_at is None and self.cancelled_at is None


@projection("proj_attendance", key_size=2, indexes=[("player",)])
class Attendance(NamedTuple):
    night: str
    player: str
    arrived_at: int
    left_at: int | None
    guest: bool  # on that night, whatever they have become since
    fee: str | None = None  # None for someone who was seated without passing the door
    fee_entry: int | None = None  # the position of the book entry that charged it
    last_round: int = 0  # the latest round in which they sat at a table


def open_night(rows: Rows, event: Event[NightOpened]) -> None:
    data = event.data
    rows.put(Night(event.stream, data["date"], event.texts.get("name"), event.position, None, data["settings"]))


def change_night(rows: Rows, event: Event[NightChanged]) -> None:
    night, data = existing(rows, Night, event.stream), event.data
    name = event.texts.get("name") if data.get("renamed") else night.name
    rows.put(
        night._replace(date=data.get("date", night.date), name=name, settings={**night.settings, **data["settings"]})
    )


def close_night(rows: Rows, event: Event[NightClosed]) -> None:
    rows.put(existing(rows, Night, event.stream)._replace(closed_at=event.position))


def reopen_night(rows: Rows, event: Event[NoData]) -> None:
    rows.put(existing(rows, Night, event.stream)._replace(closed_at=None))


def cancel_night(rows: Rows, event: Event[NightCancelled]) -> None:
    rows.put(existing(rows, Night, event.stream)._replace(cancelled_at=event.position))


def restore_night(rows: Rows, event: Event[NoData]) -> None:
    rows.put(existing(rows, Night, event.stream)._replace(cancelled_at=None))


def check_in(rows: Rows, event: Event[PlayersCheckedIn]) -> None:
    """Mark players as present. Someone who comes back keeps their first arrival and their fee."""
    for player in event.data["players"]:
        first = Attendance(event.stream, player, event.position, None, player in event.data["guests"])
        rows.put((rows.get(Attendance, event.stream, player) or first)._replace(left_at=None))


def set_terms(rows: Rows, event: Event[TermsSet]) -> None:
    data = event.data
    visit = existing(rows, Attendance, event.stream, data["player"])
    rows.put(visit._replace(guest=data["guest"], fee=data["fee"], fee_entry=data["fee_entry"]))


def restate_guest(rows: Rows, event: Event[GuestRestated]) -> None:
    rows.put(existing(rows, Attendance, event.stream, event.data["player"])._replace(guest=event.data["guest"]))


def undo_check_in(rows: Rows, event: Event[OnePlayer]) -> None:
    rows.delete(Attendance, event.stream, event.data["player"])


def leave(rows: Rows, event: Event[OnePlayer]) -> None:
    rows.put(existing(rows, Attendance, event.stream, event.data["player"])._replace(left_at=event.position))


@projection("proj_night_progress")
class NightProgress(NamedTuple):
    night: str
    tables: int = 0
    round: int = 1


@projection("proj_table_places", version=2)
class TablePlace(NamedTuple):
    table_id: str
    night: str
    number: int  # from 1, running on through the rounds, so that it names one table of the night
    round: int  # the night's, or the competition's if the table was played for a plan
    physical_number: int  # the one on its card, which people go by


@projection("proj_physical_tables", key_size=2)
class PhysicalTable(NamedTuple):
    night: str
    number: int
    games: list[str]  # the ids of the tables that were opened at it, in order
    round: int  # of the latest


@projection("proj_seatings", indexes=[("night",)], version=2)
class Seating(NamedTuple):
    id: str
    night: str
    method: str
    seed: str
    tables: list[DrawnTable]
    sitting_out: list[str]
    changes: int  # made by hand since the draw
    tables_before: int  # how many the night had at the draw
    opened: list[str]  # the tables' ids
    competition: str | None = None  # or a season
    round: int | None = None  # of that competition's plan


def progress_of(rows: Rows | Facts, night: str) -> NightProgress:
    return rows.get(NightProgress, night) or NightProgress(night)


def round_for(rows: Rows | Facts, night: str, players: Iterable[str]) -> int:
    """Choose a new table's round: the current one, or the next if one of its players has sat in that already."""
    visits = filter(None, (rows.get(Attendance, night, player) for player in players))
    return max([progress_of(rows, night).round, *(visit.last_round + 1 for visit in visits)])


def place_table(rows: Rows, event: Event[TableOpened]) -> None:
    data = event.data
    night, players = data["night"], data["participants"]
    number = progress_of(rows, night).tables + 1
    round_number = data.get("round") or round_for(rows, night, players)
    rows.put(NightProgress(night, number, round_number))
    physical_number = data.get("physical_number", number)
    earlier = rows.get(PhysicalTable, night, physical_number) if physical_number != number else None
    rows.put(TablePlace(event.stream, night, number, round_number, physical_number))
    rows.put(PhysicalTable(night, physical_number, [*(earlier.games if earlier else ()), event.stream], round_number))
    for player in players:
        if visit := rows.get(Attendance, night, player):
            rows.put(visit._replace(last_round=round_number))
    if "seating" in data:
        seating = existing(rows, Seating, data["seating"])
        rows.put(seating._replace(opened=[*seating.opened, event.stream]))


def draw_seating(rows: Rows, event: Event[SeatingDrawn]) -> None:
    data = event.data
    drawn = data["night"], data["method"], data["seed"], data["tables"], data["sitting_out"]
    tables_before = progress_of(rows, data["night"]).tables
    rows.put(Seating(event.stream, *drawn, 0, tables_before, [], data.get("competition"), data.get("round")))


def change_seating(rows: Rows, event: Event[Seats]) -> None:
    seating, data = existing(rows, Seating, event.stream), event.data
    rows.put(seating._replace(tables=data["tables"], sitting_out=data["sitting_out"], changes=seating.changes + 1))
