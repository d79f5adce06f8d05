"""Counting a duplicate night's ranking in the standings, in place of its tables, and keeping it up to date."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from events.batches import in_batches
from events.catalogue import decode
from events.duplicate.events import (
    BOARD_FOULED,
    BOARD_SCORED,
    METHOD_PINNED,
    MINIMUM_SET,
    PAIRS_NAMED,
    PENALTY_GIVEN,
    PENALTY_WITHDRAWN,
    RANKING_COUNTED,
    RankingCounted,
)
from events.duplicate.projections import GAME, DuplicateNight, DuplicateTable, NightBoard, Pair, counted_of, scale_of
from events.log.projection import existing
from events.roster.events import PLAYER_UNMERGED
from events.roster.players import merged_ids
from events.standings.entered import MOST_LINES
from events.standings.events import ResultsEntered
from events.standings.projections import Entered, RankedTable, Total, pooled, true_scale
from events.standings.scales import has_points
from events.wording import Sentence, say
from service.storage.append import Write
from service.storage.read import Read
from service.usecases.decisions.changes import Changes
from service.usecases.decisions.kind import DecisionKind, Due, whole_night
from service.usecases.duplicate.blank_seats import due_results, player_or_blank, with_placeholders
from service.usecases.duplicate.pair_ranking import RankedNight, ranked_night, results_by_field
from service.usecases.standings.entering import store_results
from service.usecases.tables.cache import TableCache

TABLES_AN_EVENT = 500


class Difference(NamedTuple):
    """How the standings differ from what a night's ranking now gives."""

    counts: bool  # whether the ranking should count
    results: dict[str, ResultsEntered]  # of the fields that differ
    tables: list[str]  # to be left out of the standings
    returned: list[str]  # to count by themselves again


def difference(log: Read, night: RankedNight, *, by_hand: bool = False) -> Difference:
    """Compare the standings with a ranking.

    Results that a director has replaced stand until the ranking changes, or is posted `by_hand`.
    """
    night_id, scale = night.pinned.night, scale_of(night.pinned.method)
    fields = results_by_field(log, night) if by_hand or night.pinned.is_posted or night.is_contest else {}
    # A field that is too large to store stops counting. Only posting it by hand is refused, and never a score.
    if not by_hand and any(len(rows) > MOST_LINES for rows in fields.values()):
        fields = {}
    stored, results = counted_of(log, night_id).results, {}
    for field in sorted({*stored, *fields}):
        due = due_results(night_id, fields.get(field, []), scale)
        if field not in stored or not _is_entered(log, existing(log, Entered, stored[field]), due, by_hand):
            results[field] = due
    covered = {table.table_id for table in log.find(RankedTable, night=night_id)}
    ranked = {table.table_id for table in log.find(DuplicateTable, night=night_id) if fields}
    return Difference(bool(fields), results, sorted(ranked - covered), sorted(covered - ranked))


def _is_entered(log: Read, entered: Entered, due: ResultsEntered, by_hand: bool) -> bool:
    """Tell whether a field's stored results already say what its ranking gives."""
    lines = entered.lines if by_hand or entered.replaced is None else entered.replaced
    if sorted([player_or_blank(log, player), *figures] for player, *figures in lines) != due["lines"]:
        return False
    if not lines or entered.scale == due["scale"]:
        return True
    if entered.scale != pooled(due["scale"]):
        return entered.replaced is not None and not by_hand
    # The first release added a ranking to all other points. That is wrong only if the club has points of another kind.
    others = (total for total in log.find(Total) if has_points(total))
    return all((total.game, true_scale(total.scale)) == (GAME, due["scale"]) for total in others)


def book(log: Write, night: str, found: Difference) -> dict[str, str]:
    """Store the results and events that bring the standings into line, and return the id of each field's results."""
    before = counted_of(log, night)
    results = before.results | {
        field: store_results(log, before.results.get(field), with_placeholders(log, before.results.get(field), data))
        for field, data in found.results.items()
    }
    moves: list[tuple[list[str], list[str]]] = [(list(some), []) for some in in_batches(found.tables, TABLES_AN_EVENT)]
    moves += [([], list(some)) for some in in_batches(found.returned, TABLES_AN_EVENT)]
    if moves or (found.counts, results) != (before.counts, before.results):
        for tables, returned in moves or [([], [])]:
            data = RankingCounted(counts=found.counts, results=results, tables=tables, returned=returned)
            log.append(night, RANKING_COUNTED, data)
    return results


def counting_state(log: Read, night: RankedNight) -> str:
    """Say whether a ranking is in the standings: `no`, `current` or `outdated`."""
    counted = counted_of(log, night.pinned.night)
    if not counted.counts:
        return "no"
    is_replaced = any(existing(log, Entered, results).replaced is not None for results in counted.results.values())
    return "outdated" if is_replaced or difference(log, night).results else "current"


def _affected(changes: Changes) -> list[str]:
    """List the nights whose ranking a command may have changed."""
    log = changes.log
    nights = set(
        changes.streams(
            METHOD_PINNED, PAIRS_NAMED, BOARD_SCORED, BOARD_FOULED, PENALTY_GIVEN, PENALTY_WITHDRAWN, MINIMUM_SET
        )
    )
    for table in changes.tables():
        key = table.night, table.id
        if table.game == GAME and (log.get(DuplicateTable, *key) or log.get(RankedTable, *key)):
            nights.add(table.night)
    merged = {*changes.nights_of_merges(), *_nights_in_pairs(log, changes.streams(PLAYER_UNMERGED))}
    return sorted(nights.union(night for night in merged if counted_of(log, night).counts))


def _nights_in_pairs(log: Read, players: list[str]) -> set[str]:
    """Find the nights on which these players are in a pair, even if another id was checked in for them."""
    ids = {known_as for player in players for known_as in merged_ids(log, player)}
    return {pair.night for pair in log.find(Pair) if ids.intersection(pair.players)} if ids else set()


def _could_count(log: Read, night: str) -> bool:
    """Tell whether a night could have a ranking, without loading its tables."""
    if counted_of(log, night).results or sum(not row.is_from_file for row in log.find(DuplicateTable, night=night)) > 1:
        return True
    pinned = log.get(DuplicateNight, night)
    return pinned is not None and any(board.lines for board in log.find(NightBoard, night=night))


def _due(log: Read, tables: TableCache, night: str) -> Iterator[Due]:
    if not _could_count(log, night):
        return
    found, counted = difference(log, ranked_night(log, tables, night)), counted_of(log, night)
    if found.results or found.tables or found.returned or found.counts != counted.counts:
        position = decode(log.records(night, log.version(night))[0]).position
        yield Due(position, _in_words(log, night, found), partial(book, night=night, found=found))


def _in_words(log: Read, night: str, found: Difference) -> Sentence:
    counted = counted_of(log, night)
    if not counted.counts:
        return say("The duplicate ranking does not count in the standings.")
    stored = {field: existing(log, Entered, results).lines for field, results in counted.results.items()}
    if found.results and all(stored.get(field) == data["lines"] for field, data in found.results.items()):
        return say("The percentages or IMPs of the duplicate ranking are added to figures of another kind.")
    return say("The standings do not follow the duplicate ranking.")


RANKINGS = DecisionKind("ranking", _affected, whole_night, _due)
