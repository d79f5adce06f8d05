"""Changing a seating by hand, and when its tables can open."""

from collections.abc import Mapping

from events.log.projection import Facts, existing
from events.nights.events import DrawnTable, Seats
from events.nights.nights import house_rules, visit_of
from events.nights.physical_tables import numbers_for_round, physical_number_of
from events.nights.projections import Night, Seating, TablePlace, round_for
from events.nights.table_sizes import illegal_size, legal_sizes
from events.refusal import NotFound, Refusal, Stale
from events.roster.players import current_id, must_be_different_people
from events.wording import quoted


def find_seating(facts: Facts, seating_id: str) -> Seating:
    """Get a seating, with each player under their current id."""
    seating = facts.get(Seating, seating_id)
    if seating is None:
        raise NotFound("unknown_seating", "This club has no seating {id}.", id=quoted(seating_id))
    tables = [_with_players(table, [current_id(facts, one) for one in table["players"]]) for table in seating.tables]
    return seating._replace(tables=tables, sitting_out=[current_id(facts, one) for one in seating.sitting_out])


def seated_in(seating: Seating) -> list[str]:
    return [player for table in seating.tables for player in table["players"]]


def physical_numbers(facts: Facts, seating: Seating) -> list[int]:
    """List where a seating's tables stand, or would if they opened now."""
    if seating.opened:
        return [physical_number_of(facts, table) for table in seating.opened]
    round_number = round_for(facts, seating.night, seated_in(seating))
    return numbers_for_round(facts, seating.night, round_number, len(seating.tables))


def must_be_legal(night: Night, game: str, people: int) -> None:
    sizes = legal_sizes(house_rules(night, game))
    if people not in sizes:
        raise illegal_size(game, people, sizes)


def swapped(seating: Seating, one: str, other: str) -> Seats:
    """Return the seats after two people change places. If one had no seat, the other now sits out."""
    seated = seated_in(seating)
    if one == other or not {one, other}.intersection(seated):
        raise Refusal("bad_swap", "Name two people, of whom at least one has a seat.").adding(field="players")
    trade = {one: other, other: one}
    tables = [_with_players(table, [trade.get(each, each) for each in table["players"]]) for table in seating.tables]
    unseated = [trade[player] for player in trade if player not in seated]
    return Seats(tables=tables, sitting_out=[each for each in seating.sitting_out if each not in trade] + unseated)


def moved(night: Night, seating: Seating, player: str, to: int | None, partner: str | None = None) -> Seats:
    """Return the seats after a player moves to the first seat of a table, counted from 1, or with None sits out.

    A `partner` moves too, and sits opposite. Both the table left and the table joined must keep a legal size.
    """
    if to is not None and not 1 <= to <= len(seating.tables):
        raise Refusal("out_of_range", "The tables run from 1 to {last}.", last=len(seating.tables)).adding(field="to")
    moving, tables = [player, partner] if partner else [player], []
    for number, table in enumerate(seating.tables, start=1):
        players = [each for each in table["players"] if each not in moving]
        if number == to:
            half = len(players) // 2
            players = [player, *players[:half], *moving[1:], *players[half:]]
        if len(players) != len(table["players"]):
            must_be_legal(night, table["game"], len(players))
        tables.append(_with_players(table, players))
    sitting_out = [each for each in seating.sitting_out if each not in moving] + moving * (to is None)
    return Seats(tables=tables, sitting_out=sitting_out)


def must_still_hold(facts: Facts, seating: Seating, playing: Mapping[str, str]) -> None:
    """Refuse a seating if someone in it has gone home, or sat down elsewhere, since the draw."""
    must_be_different_people(facts, seated_in(seating))
    for player in seated_in(seating):
        visit = visit_of(facts, seating.night, player)
        if visit is None or visit.left_at is not None:
            raise Stale("not_here", "{player} is not here. Give their seat to someone, or draw again.", player=player)
        number = existing(facts, TablePlace, playing[player]).number if player in playing else 0
        if number > seating.tables_before:
            raise Stale(
                "seated_since",
                "{player} has since sat down at table {number}. Draw again.",
                player=player,
                number=physical_number_of(facts, playing[player]),
            )


def _with_players(table: DrawnTable, players: list[str]) -> DrawnTable:
    return DrawnTable(game=table["game"], players=players)
