"""Table records, one a line: each table's corrected actions, with every hand and the players' names."""

from collections import Counter
from typing import IO

import orjson

from events.games.game import TableRecord
from events.nights.nights import find_night
from events.tables.projections import TableRow
from events.tables.table import Table, fold_table
from service.storage.read import Read
from service.usecases.callers import AUDITOR
from service.usecases.context import Context, Progress, query
from service.usecases.files.export import Selection
from service.usecases.roster.names import PlayerNames


class DatedRecord(TableRecord):
    date: str


@query(AUDITOR)
def write_records(_context: Context, log: Read, out: IO[bytes], selection: Selection, progress: Progress) -> None:
    rows = log.find(TableRow, **{"night": find_night(log, selection.night).id} if selection.night else {})
    for done, row in enumerate(rows, start=1):
        out.write(orjson.dumps(table_record(log, fold_table(log.stream(row.id)))) + b"\n")
        progress(done, len(rows))


def table_record(log: Read, table: Table) -> DatedRecord:
    game, name = table.play.game, _distinct_names(log, table).__getitem__
    return {
        "game": game.name,
        "date": find_night(log, table.night).date,
        "players": list(map(name, table.players)),
        "options": game.options.renamed(table.play.options, name),
        "actions": [game.shapes[step.action["type"]].renamed(step.action, name) for step in table.steps()],
    }


def _distinct_names(log: Read, table: Table) -> dict[str, str]:
    """Name each player of a table, numbering the nameless, since a record tells its players apart by name alone."""
    names, seen, distinct = PlayerNames(log), Counter[str](), {}
    for player in table.play.tally.chips:
        seen[names[player]] += 1
        distinct[player] = names[player] + (f" ({seen[names[player]]})" if seen[names[player]] > 1 else "")
    return distinct
