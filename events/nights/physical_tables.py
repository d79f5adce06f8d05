"""The tables that stand in the hall. Each keeps its number all night, and hosts at most one game in a round."""

from collections.abc import Collection, Iterator
from itertools import count, islice

from events.log.projection import Facts, existing
from events.nights.projections import PhysicalTable, TablePlace, progress_of
from events.tables.projections import TableRow

MOST_REUSED = 150  # enough for the largest draw; it bounds the search on a night with thousands of imported games


def physical_table_of(facts: Facts, table_id: str) -> PhysicalTable | None:
    place = facts.get(TablePlace, table_id)
    return facts.get(PhysicalTable, place.night, place.physical_number) if place else None


def next_game_after(facts: Facts, table_id: str) -> str | None:
    """Find the game that now has a table's place, if another has opened there."""
    physical = physical_table_of(facts, table_id)
    return physical.games[-1] if physical and physical.games[-1] != table_id else None


def physical_number_of(facts: Facts, table_id: str) -> int:
    return existing(facts, TablePlace, table_id).physical_number


def numbers_for_round(facts: Facts, night_id: str, round_number: int, tables: int) -> list[int]:
    """Give a drawn round's tables the lowest numbers that are free."""
    return list(islice(_free_numbers(facts, night_id, round_number), tables))


def number_for_players(facts: Facts, night_id: str, round_number: int, players: Collection[str]) -> int:
    """Choose the free table from which most of these players have just got up, or else the lowest that is free."""
    staying: dict[int, int] = {}
    for number in _free_numbers(facts, night_id, round_number):
        table = facts.get(PhysicalTable, night_id, number)
        staying[number] = len({*existing(facts, TableRow, table.games[-1]).players} & {*players}) if table else 0
        if table is None:
            break
    return max(staying, key=staying.__getitem__)


def _free_numbers(facts: Facts, night_id: str, round_number: int) -> Iterator[int]:
    for number in range(1, MOST_REUSED + 1):
        table = facts.get(PhysicalTable, night_id, number)
        if table is None or (table.round < round_number and not existing(facts, TableRow, table.games[-1]).is_in_play):
            yield number
    yield from count(max(progress_of(facts, night_id).tables, MOST_REUSED) + 1)
