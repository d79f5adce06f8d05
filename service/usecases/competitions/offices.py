"""Taking turns to run a table, as the caller does at card lotto."""

from collections import Counter
from collections.abc import Mapping

from events.competitions.progress import Progress
from events.games.registry import find_game
from events.nights.table_sizes import officials
from events.roster.players import current_id
from events.tables.projections import TableRow
from service.storage.read import Read
from service.usecases.tables.cache import TableCache


def turns_in_office(log: Read, tables: TableCache, progress: Progress) -> Counter[str]:
    """Count how often each player has run a table that counts in the competition."""
    offices = officials(find_game(progress.plan["game"]))
    counted = (table.id for round_ in progress.rounds for table in round_.tables if offices and table.sides)
    plays = (tables.load(log, table).play for table in log.get_many(TableRow, counted))  # entered results have none
    return Counter(current_id(log, play.options[office]) for play in plays for office in offices)


def with_next_in_office(players: list[str], turns: Mapping[str, int]) -> list[str]:
    """Turn a table's seats until the last, which runs it, goes to someone who has had fewest turns.

    Everyone moves together, so partners still sit opposite.
    """
    last = min(reversed(range(len(players))), key=lambda seat: turns.get(players[seat], 0))
    return [*players[last + 1 :], *players[: last + 1]]
