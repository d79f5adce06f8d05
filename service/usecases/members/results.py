"""A player's results, each with who they played."""

from collections.abc import Iterator
from heapq import merge
from itertools import groupby, islice
from operator import itemgetter
from typing import TypedDict

from events.games.registry import find_game
from events.members.counting import count_table, partners_of
from events.members.ratings import sides_of
from events.roster.players import current_id, find_player, merged_ids
from events.standings.events import POINTS
from events.standings.projections import RankedTable, Result, true_scale
from events.standings.standings import credited
from events.tables.projections import TableRow
from service.storage.read import Read
from service.storage.seasons import latest_results
from service.usecases.callers import PLAYER, STAFF
from service.usecases.context import Context, query
from service.usecases.duplicate.pair_ranking import pair_result
from service.usecases.duplicate.running_scores import hidden_results
from service.usecases.paging import PAGE_SIZE, Page, number_in, slice_of
from service.usecases.roster.names import NamedPlayer, by_name, named
from service.usecases.standings.replies import PlayerResult

MOST_AT_A_TABLE = 20


class Company(TypedDict):
    """Whom a player played with and against at one table."""

    partners: list[NamedPlayer]
    opponents: list[NamedPlayer]  # someone who was a partner for part of the table is in both


def reach_person(context: Context, log: Read, player_id: str) -> str:
    """Give a player's current id, following merges. A personal link reaches only its owner."""
    person = current_id(log, player_id)
    if person != current_id(log, context.caller.player or ""):
        context.caller.must_reach_player(player_id)
    return find_player(log, person).id


@query(*STAFF, PLAYER)
def player_results(
    context: Context, log: Read, player_id: str, after: str | None = None, limit: int = PAGE_SIZE
) -> Page[PlayerResult]:
    """List one player's results, the latest first."""
    person = reach_person(context, log, player_id)
    wanted = (number_in(after) or 0) + limit + 1
    page = slice_of(list(islice(_shown_results(context, log, person), wanted)), after, limit)
    return {"items": [describe_result(context, log, *found) for found in page["items"]], "next": page["next"]}


def describe_result(context: Context, log: Read, date: str, result: Result) -> PlayerResult:
    person, tables = current_id(log, result.player), context.installation.tables
    in_pair = None if result.scale == POINTS else pair_result(log, tables, result.night, result.table_id, person)
    company = Company(partners=named(log, in_pair[1]), opponents=[]) if in_pair else company_of(context, log, result)
    return PlayerResult(
        table=result.table_id,
        date=date,
        night=result.night,
        game=result.game,
        place=result.place,
        tied=result.tied,
        table_size=result.table_size,
        points=result.points,
        scale=true_scale(result.scale),
        chips=result.chips,
        as_pair=in_pair[0] if in_pair else None,
        has_play=log.get(TableRow, result.table_id) is not None,
        **company,
    )


def company_of(context: Context, log: Read, own: Result) -> Company:
    """Name a player's partners and opponents at a table. Blank seats are left out."""
    if own.table_size > MOST_AT_A_TABLE or own.scale != POINTS:
        return Company(partners=[], opponents=[])
    results, partnerships = log.find(Result, table_id=own.table_id), []
    if find_game(own.game).partners and log.get(TableRow, own.table_id):
        partnerships = count_table(context.installation.tables.load(log, own.table_id)).partners
    sides = sides_of({result.player: result.place for result in results}, partnerships)
    own_side = next(side.players for side in sides if own.player in side.players)
    partners = partners_of(own.player, partnerships)

    def listed(chosen: Iterator[Result]) -> list[NamedPlayer]:
        return by_name(named(log, (result.player for result in credited(log, chosen))))

    return Company(
        partners=listed(result for result in results if result.player in partners),
        opponents=listed(result for result in results if result.player not in own_side),
    )


def is_shown(context: Context, log: Read, result: Result) -> bool:
    """Tell whether a result is listed. A duplicate ranking stands in for its tables, once the caller may see it."""
    if log.get(RankedTable, result.night, result.table_id):
        return False
    return result.scale == POINTS or result.table_id not in hidden_results(context, log, [result.night])


def _shown_results(context: Context, log: Read, person: str) -> Iterator[tuple[str, Result]]:
    found = merge(*(latest_results(log, known) for known in merged_ids(log, person)), key=itemgetter(0), reverse=True)
    for _, of_one_date in groupby(found, itemgetter(0)):
        shown = (dated for dated in of_one_date if is_shown(context, log, dated[1]))
        # An id's first letter tells its kind, and the rest its age.
        yield from sorted(shown, key=lambda dated: dated[1].table_id[1:], reverse=True)
