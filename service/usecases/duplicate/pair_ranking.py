"""A duplicate night's ranking, and the results that it gives."""

from collections.abc import Sequence
from typing import NamedTuple

from events.duplicate.lines import Line
from events.duplicate.methods import find_method
from events.duplicate.projections import DuplicateNight, DuplicateTable, NightBoard, Pair
from events.duplicate.ranking import Ranking, rank
from events.duplicate.travellers import Partners, night_lines, share_a_board, table_lines
from events.roster.players import current_id, current_player
from events.roster.projections import PLACEHOLDER
from events.standings.entered import EnteredLine
from service.storage.read import Read
from service.usecases.tables.cache import TableCache

USUAL_METHOD = "matchpoints"


class RankedNight(NamedTuple):
    pinned: DuplicateNight
    lines: list[tuple[Line, str | None]]
    ranking: Ranking
    players: dict[str, Partners]  # by pair
    is_contest: bool  # it has a traveller, or tables with scores to compare


def ranked_night(log: Read, tables: TableCache, night_id: str) -> RankedNight:
    """Rank a night's pairs from its travellers and its duplicate tables, as they now stand."""
    # A night that nobody has pinned keeps the first version, so a later release ranks it the same.
    pinned = log.get(DuplicateNight, night_id) or DuplicateNight(night_id, USUAL_METHOD, 1, 1)
    played = (tables.load(log, row.table_id) for row in log.find(DuplicateTable, night=night_id))
    at_tables = [line for table in played for line in table_lines(table)]

    def together(partners: Sequence[str]) -> Partners:
        return tuple(sorted(current_id(log, player) for player in partners))

    players = {pair.pair: together(pair.players) for pair in log.find(Pair, night=night_id)}
    named, numbers = {partners: pair for pair, partners in players.items()}, {}
    for partners in dict.fromkeys(partners for line in at_tables for partners in line.partners):
        # A pair that nobody has numbered goes by its players' ids.
        numbers[partners] = named.get(together(partners)) or "+".join(together(partners))
        players[numbers[partners]] = together(partners)
    lines = night_lines(log.find(NightBoard, night=night_id), at_tables, numbers)
    ranking = rank([line for line, _ in lines], find_method(pinned.method, pinned.version), pinned.fields)
    is_contest = any(table is None for _, table in lines) or share_a_board(at_tables)
    return RankedNight(pinned, lines, ranking, players, is_contest)


def unnamed_pairs(log: Read, tables: TableCache, night_id: str) -> list[str]:
    """List the pair numbers that have scores and no players. Their places count for nobody."""
    if not any(board.lines for board in log.find(NightBoard, night=night_id)):
        return []
    night = ranked_night(log, tables, night_id)
    unnamed = (standing.pair for standing in night.ranking.standings if standing.pair not in night.players)
    return sorted(unnamed, key=lambda pair: (len(pair), pair))


def results_by_field(log: Read, night: RankedNight) -> dict[str, list[EnteredLine]]:
    """Turn the ranking into results to enter, by field.

    Both partners get the pair's place. Whoever played in two pairs counts once, with the one that played more.
    """
    fields: dict[str, list[EnteredLine]] = {}
    counted: set[str] = set()
    for standing in sorted(night.ranking.standings, key=lambda standing: -standing.boards):
        points = round(standing.total if standing.percentage is None else standing.percentage)
        for player in night.players.get(standing.pair, ()):
            if player not in counted and current_player(log, player).status != PLACEHOLDER:
                counted.add(player)
                fields.setdefault(standing.field or "all", []).append(EnteredLine(player, standing.place, points))
    return fields
