"""What one night adds to its players' careers, table by table."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from events.catalogue import decode
from events.duplicate.projections import counted_of
from events.log.projection import existing
from events.members.counting import TableCounts, count_table
from events.nights.projections import Night
from events.roster.players import current_id
from events.roster.projections import PLACEHOLDER, Player
from events.standings.projections import RankedTable, Result
from events.tables.projections import TableRow
from events.tables.table import fold_table
from service.storage.careers import CareerTable
from service.storage.read import Read
from service.storage.seasons import results_at
from service.usecases.duplicate.embargo import running_ranking
from service.usecases.duplicate.pair_counts import count_ranking
from service.usecases.duplicate.pair_ranking import ranked_night
from service.usecases.tables.cache import TableCache


def career_tables(log: Read, night_id: str, known: Mapping[str, CareerTable]) -> Iterator[CareerTable]:
    """Describe a night's results as they now stand. A `known` table that has not changed is not replayed.

    A duplicate ranking waits until its boards are played, since it tells how others have scored.
    """
    date, running = existing(log, Night, night_id).date, running_ranking(log, night_id)
    rankings = counted_of(log, night_id).results.values()
    covered = {table.table_id for table in log.find(RankedTable, night=night_id)}
    by_table: defaultdict[str, list[Result]] = defaultdict(list)
    for result in results_at(log, night_id):
        if result.table_id not in running:
            by_table[result.table_id].append(result)
    for table_id, results in by_table.items():
        places, version = {result.player: result.place for result in results}, 0
        if table_id in rankings:
            # A cache of its own, so that old nights do not push tonight's tables out.
            counted = count_ranking(log, ranked_night(log, TableCache(), night_id), places)
        elif log.get(TableRow, table_id):
            version = log.version(table_id)
            counted = _count_table(log, table_id, version, known.get(table_id))
        else:
            counted = TableCounts({}, [])
        people = {player: current_id(log, player) for player in places}
        people = {player: now for player, now in people.items() if existing(log, Player, now).status != PLACEHOLDER}
        counting = {} if table_id in covered else places
        yield CareerTable(night_id, table_id, results[0].game, date, version, *counted, counting, people)


def _count_table(log: Read, table_id: str, version: int, known: CareerTable | None) -> TableCounts:
    if known and known.version == version:
        return TableCounts(known.counts, known.partners)
    return count_table(fold_table(map(decode, log.records(table_id))))
