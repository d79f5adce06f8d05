"""Where each player sits now, or will in the round that has been drawn."""

from typing import TypedDict

from events.nights.nights import find_night, still_here, visit_of
from events.nights.physical_tables import physical_number_of
from events.nights.projections import Night, Seating, TablePlace, progress_of
from events.nights.seating import find_seating, physical_numbers
from events.refusal import Forbidden
from events.roster.players import current_player
from events.tables.events import TABLE_OPENED
from service.storage.nights import latest_nights
from service.storage.read import Read
from service.usecases.callers import PLAYER, SCORER, STAFF
from service.usecases.context import Context, query
from service.usecases.nights.overview import waiting_draw
from service.usecases.paging import EVERYTHING, Page, slice_of
from service.usecases.roster.names import NamedPlayer, by_name, named
from service.usecases.tables.presence import playing_at

OPEN_NIGHTS_SEARCHED = 10


class Seat(NamedPlayer):
    physical_number: int | None  # None for someone who sits the round out
    is_next: bool  # it is drawn, and its table has not opened yet


class OwnSeat(TypedDict):
    night: str | None  # the open night at which they are
    seat: Seat | None
    others: list[NamedPlayer]  # at the same table


@query(*STAFF, SCORER)
def list_seats(
    context: Context, log: Read, night_id: str, after: str | None = None, limit: int = EVERYTHING
) -> Page[Seat]:
    """List a night's seats by name. A table's phone may ask about its own night."""
    if not context.caller.has(*STAFF):
        place = log.get(TablePlace, context.caller.table)
        if place is None or place.night != night_id:
            raise Forbidden("other_table", "This phone is signed in to another table.")
    return slice_of(seats_at(context, log, find_night(log, night_id)), after, limit)


@query(*STAFF, PLAYER)
def find_own_seat(context: Context, log: Read, player_id: str) -> OwnSeat:
    """Find a player's seat at the latest open night that they have not left."""
    context.caller.must_reach_player(player_id)
    player = current_player(log, player_id).id
    for night in latest_nights(log, OPEN_NIGHTS_SEARCHED, is_open=True):
        if (visit := visit_of(log, night.id, player)) and visit.left_at is None:
            seats = seats_at(context, log, night)
            own = next((seat for seat in seats if seat["id"] == player), None)
            others = [seat["id"] for seat in seats if own and _share_a_table(own, seat)]
            return OwnSeat(night=night.id, seat=own, others=named(log, others))
    return OwnSeat(night=None, seat=None, others=[])


def seats_at(context: Context, log: Read, night: Night) -> list[Seat]:
    """List those who are here and have a seat or sit out. A draw that waits comes before a table in play."""
    if not night.is_open:
        return []
    playing = {player: physical_number_of(log, table) for player, table in playing_at(context, log, night.id).items()}
    drawn = _drawn_numbers(log, night)
    numbers = dict.fromkeys(_sitting_out(log, night) if playing else ()) | playing | drawn
    people = by_name(named(log, (player for player in still_here(log, night.id) if player in numbers)))
    return [{**one, "physical_number": numbers[one["id"]], "is_next": one["id"] in drawn} for one in people]


def _drawn_numbers(log: Read, night: Night) -> dict[str, int | None]:
    waiting = waiting_draw(log, night.id)
    if waiting is None:
        return {}
    seating = find_seating(log, waiting)
    tables = zip(seating.tables, physical_numbers(log, seating), strict=True)
    return dict.fromkeys(seating.sitting_out) | {one: number for table, number in tables for one in table["players"]}


def _sitting_out(log: Read, night: Night) -> list[str]:
    """List those whom the draw of the present round left out."""
    opened = [seating for seating in log.find(Seating, night=night.id) if seating.opened]
    # The event has the night's number for the round. The table's row may have a competition's.
    openings = TABLE_OPENED.among(log.mentioning(opened[-1].opened[0], ["seating"])) if opened else []
    is_present = any(event.data.get("round") == progress_of(log, night.id).round for event in openings)
    return find_seating(log, opened[-1].id).sitting_out if is_present else []


def _share_a_table(one: Seat, other: Seat) -> bool:
    is_same_game = (one["physical_number"], one["is_next"]) == (other["physical_number"], other["is_next"])
    return is_same_game and one["physical_number"] is not None and one["id"] != other["id"]
