"""Mitchell movements and the Web, in which North-South stay and East-West go round the room.

The formulas count tables, rounds and sets from 0.
"""

from events.duplicate.movements.movement import (
    DOUBLE_WEAVE,
    MITCHELL,
    SHARE_AND_RELAY,
    SKIP,
    WEB,
    Meeting,
    Movement,
    movement_of,
    renumbered,
    tables_for,
)


def mitchells(pairs: int, rounds: int, stationary: int = 0) -> list[Movement]:
    """List the Mitchells with so many rounds, the easiest to follow first. There is a set for each table."""
    tables = tables_for(pairs)
    if tables % 2:
        return [movement_of(MITCHELL, pairs, _straight(tables, rounds, skips=False), winners=2)]
    if rounds < tables:
        return [movement_of(SKIP, pairs, _straight(tables, rounds, skips=True), winners=2)]
    return [_share_and_relay(pairs, stationary), *([] if tables % 4 else [_double_weave(pairs)])]


def web(pairs: int, rounds: int, sets: int) -> Movement:
    """Make a Web for an even number of tables. Each half of the room has a copy of the boards, in opposite orders."""
    tables = tables_for(pairs)
    meetings = []
    for turn in range(rounds):
        moves = turn + (sets % 2 == 0 and turn >= sets // 2)
        played = [table + turn if table < tables // 2 else tables - 2 - table - turn for table in range(tables)]
        meetings.append([_meeting(tables, table, table - moves, played[table] % sets) for table in range(tables)])
    return movement_of(WEB, pairs, meetings, winners=2, copies=2)


def _straight(tables: int, rounds: int, *, skips: bool) -> list[list[Meeting]]:
    moves = [turn + (skips and turn >= tables // 2) for turn in range(rounds)]
    return [
        [_meeting(tables, table, table - moves[turn], table + turn) for table in range(tables)]
        for turn in range(rounds)
    ]


def _share_and_relay(pairs: int, stationary: int) -> Movement:
    tables = tables_for(pairs)
    meetings = [
        [_meeting(tables, table, table - turn, table + (table >= tables // 2) + turn) for table in range(tables)]
        for turn in range(tables)
    ]
    if pairs % 2 and stationary < tables:
        # Nobody shares if the absent pair is North-South at the last table, so that pair takes the highest number.
        order = [*range(1, tables), *range(tables + 1, 2 * tables + 1), tables]
        meetings = renumbered(meetings, {pair: number for number, pair in enumerate(order, start=1)})
    return movement_of(SHARE_AND_RELAY, pairs, meetings, winners=2)


def _double_weave(pairs: int) -> Movement:
    """Send every other pair down the room, and boards the other way from their pair. At half time boards cross over."""
    tables = tables_for(pairs)
    ways = [-1 if start % 2 else 1 for start in range(tables)]
    meetings = []
    for turn in range(tables):
        moves = -turn if turn < tables // 2 else turn - tables // 2 + 1
        set_at = {(start + way * moves) % tables: start for start, way in enumerate(ways)}
        at = [(start + way * turn) % tables for start, way in enumerate(ways)]
        meetings.append([_meeting(tables, table, start, set_at[table]) for start, table in enumerate(at)])
    return movement_of(DOUBLE_WEAVE, pairs, meetings, winners=2)


def _meeting(tables: int, table: int, first_table_of_ew: int, played: int) -> Meeting:
    return Meeting(table + 1, table + 1, tables + first_table_of_ew % tables + 1, played % tables + 1)
