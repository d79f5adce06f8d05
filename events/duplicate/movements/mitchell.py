"""Mitchell movements. North-South stay, East-West go up a table, and boards go down a table."""

from events.duplicate.movements.movement import MITCHELL, SHARE_AND_RELAY, SKIP, Meeting, Movement, movement_of


def mitchells(pairs: int, rounds: int) -> list[Movement]:
    """List the Mitchells with so many rounds, each with two winners."""
    tables = (pairs + 1) // 2
    if rounds > tables:
        return []
    kind = MITCHELL if tables % 2 else SHARE_AND_RELAY if rounds == tables else SKIP
    meetings = [[_meeting(kind, tables, turn, table) for table in range(tables)] for turn in range(rounds)]
    return [movement_of(kind, pairs, meetings, winners=2)]


def _meeting(kind: str, tables: int, turn: int, table: int) -> Meeting:
    moves = turn + (kind == SKIP and turn >= tables // 2)
    first_set = table + (kind == SHARE_AND_RELAY and table >= tables // 2)
    return Meeting(table + 1, table + 1, tables + (table - moves) % tables + 1, (first_set + turn) % tables + 1)
