"""A duplicate night's ranking, and the results that it gives."""

from collections.abc import Container, Sequence
from itertools import count
from typing import NamedTuple

from events.duplicate.adjustments import Adjustments, adjustments_of
from events.duplicate.formula import VERSIONS, Formula, usual_formula
from events.duplicate.lines import Line, is_known
from events.duplicate.methods import MATCHPOINTS
from events.duplicate.projections import DuplicateNight, DuplicateTable, NightBoard, Pair, counted_of
from events.duplicate.publishing import two_decimals
from events.duplicate.ranking import Ranking, rank
from events.duplicate.travellers import PAIR_NUMBER, Partners, night_lines, share_a_board, table_lines
from events.log.projection import existing
from events.nights.events import NIGHT_OPENED
from events.nights.projections import Night
from events.roster.players import current_id
from events.standings.entered import EnteredLine
from events.standings.projections import Entered
from events.standings.season_table import PairPlace, pair_places
from service.storage.read import Read
from service.usecases.duplicate.blank_seats import BLANK, player_or_blank
from service.usecases.duplicate.replies import PairResult
from service.usecases.tables.cache import TableCache


class RankedNight(NamedTuple):
    pinned: DuplicateNight
    lines: list[tuple[Line, str | None]]
    ranking: Ranking
    players: dict[str, Partners]  # by pair
    is_contest: bool  # it has a traveller, or tables with scores to compare
    adjustments: Adjustments


def pinned_or_usual(log: Read, night_id: str) -> DuplicateNight:
    """Give how a night is scored. One that nobody has pinned has matchpoints, in the version that it opened with."""
    if pinned := log.get(DuplicateNight, night_id):
        return pinned
    opened = NIGHT_OPENED.expect(log.event(existing(log, Night, night_id).opened_at))
    return DuplicateNight(night_id, *usual_formula(MATCHPOINTS, opened.data["duplicate_version"]), fields=1)


def formula_of(night: DuplicateNight) -> Formula:
    return Formula(night.method, night.version, night.convention, night.rounding, night.ties)


def ranked_night(log: Read, tables: TableCache, night_id: str, left_out: Container[int] = ()) -> RankedNight:
    """Rank a night's pairs from its travellers and its duplicate tables, without any boards that are `left_out`."""
    pinned = pinned_or_usual(log, night_id)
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
    adjustments, once = adjustments_of(log, night_id), VERSIONS[pinned.version].counts_board_once
    found = night_lines(log.find(NightBoard, night=night_id), at_tables, numbers, once=once)
    found = [(line, table) for line, table in found if line.board not in left_out]
    grouped = list(adjustments.grouped(line for line, _ in found))
    lines = [(line, table) for line, (_, table) in zip(grouped, found, strict=True)]
    ranking = rank(grouped, formula_of(pinned), pinned.fields, adjustments)
    is_contest = any(table is None for _, table in lines) or share_a_board(at_tables)
    return RankedNight(pinned, lines, ranking, players, is_contest, adjustments)


def spare_numbers(night: RankedNight) -> dict[str, str]:
    """Give a free number to each pair that nobody has numbered, for readers outside the club's own pages."""
    pairs = {pair for line, _ in night.lines for pair in (line.ns, line.ew) if is_known(pair)}
    free = (str(number) for number in count(1) if str(number) not in pairs and str(number) not in night.players)
    return {pair: next(free) for pair in sorted(pairs) if not PAIR_NUMBER.fullmatch(pair)}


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
    A seat with no known player keeps its place as a blank, except in version 1. A pair with too few boards has none.
    """
    fields: dict[str, list[EnteredLine]] = {}
    counted: set[str] = set()
    placed = (standing for standing in night.ranking.standings if standing.is_ranked)
    for standing in sorted(placed, key=lambda standing: -standing.boards):
        points = round(standing.merit)
        for player in [player_or_blank(log, one) for one in night.players.get(standing.pair, ())] or [BLANK, BLANK]:
            if night.pinned.version > 1 if player == BLANK else player not in counted:
                counted.add(player)
                fields.setdefault(standing.field or "all", []).append(EnteredLine(player, standing.place, points))
    return {field: lines for field, lines in fields.items() if any(line.player != BLANK for line in lines)}


def in_pairs(log: Read, night_id: str) -> dict[str, dict[int, PairPlace]]:
    """Give the pairs' places in each of a night's results that rank pairs, so that a partner is no tied opponent.

    Those are its duplicate ranking, except in version 1, and the spreadsheets that named pairs.
    """
    entered = log.find(Entered, night=night_id)
    fields = counted_of(log, night_id).results.values() if entered else ()
    ranked = fields if fields and pinned_or_usual(log, night_id).version > 1 else ()
    return {one.id: pair_places(line[1] for line in one.lines) for one in entered if one.in_pairs or one.id in ranked}


def pair_result(
    log: Read, tables: TableCache, night_id: str, results_id: str, player: str
) -> tuple[PairResult, list[str]] | None:
    """Say how a player's pair did, and name their partner, if these results are a ranking's and still follow it."""
    if results_id not in counted_of(log, night_id).results.values():
        return None
    night, entered = ranked_night(log, tables, night_id), existing(log, Entered, results_id)
    placed = [one for one in night.ranking.standings if one.is_ranked]
    own = (one for one in placed if player in night.players.get(one.pair, ()))
    found = max(own, key=lambda one: one.boards, default=None)
    points = [line[2] for line in entered.lines if current_id(log, line[0]) == player]
    if found is None or entered.replaced is not None or round(found.merit) not in points:
        return None
    pairs = sum(one.field == found.field for one in placed)
    partners = [one for one in night.players[found.pair] if one != player and player_or_blank(log, one) != BLANK]
    return PairResult(place=found.place, pairs=pairs, score=two_decimals(found.merit)), partners
