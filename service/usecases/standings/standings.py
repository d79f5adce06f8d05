"""Standings of a table, a night, a game, a season and all time.

The functions that take only a `log` also see a command's uncommitted events, so a preview can call them.
"""

from events.games.registry import find_game
from events.nights.nights import find_night
from events.nights.projections import Night
from events.refusal import Refusal
from events.standings.projections import Entered, RankedTable, Result, Season, Total
from events.standings.season_table import Entrant, Evening, explanation, in_decimals, season_table
from events.standings.seasons import find_season, season_on
from events.standings.standings import credited, guests_among, standings, sums, totals_of
from events.tables.projections import TableRow
from events.tables.table import unknown_table
from events.wording import Json, Translate
from service.storage.read import Read
from service.storage.seasons import nights_between, results_at
from service.usecases.callers import STAFF
from service.usecases.context import Context, query
from service.usecases.paging import PAGE_SIZE, slice_of
from service.usecases.roster.names import PlayerNames


@query(*STAFF)
def list_standings(
    context: Context,
    log: Read,
    night: str | None = None,
    season: str | None = None,
    game: str | None = None,
    table: str | None = None,
    after: str | None = None,
    limit: int = PAGE_SIZE,
) -> Json:
    if table is None:
        return slice_of(chosen_standings(log, night, season, game, context.translate), after, limit)
    if (night, season, game) != (None, None, None):
        raise Refusal("mixed_filters", "Ask for a `table` alone, with no other filter.").adding(field="table")
    return slice_of(table_standings(log, table), after, limit)


def chosen_standings(
    log: Read, night: str | None, season: str | None, game: str | None = None, translate: Translate = str
) -> list[Json]:
    """A season together with a night is the season's table as it stood after that night."""
    game = None if game is None else find_game(game).name
    if season is not None:
        until = None if night is None else find_night(log, night)
        return season_standings(log, find_season(log, season), game, until, translate)
    if night is not None:
        return night_standings(log, night, game)
    return standings(log, log.find(Total, **{"game": game} if game else {}))


def table_standings(log: Read, table: str) -> list[Json]:
    """Empty until the table is finished."""
    if not (log.get(TableRow, table) or log.get(Entered, table)):
        raise unknown_table(table)
    results = sorted(credited(log, log.find(Result, table_id=table)), key=lambda result: result.place)
    return [{"player": result.player, "place": result.place, **sums(totals_of([result]))} for result in results]


def night_results(log: Read, night: str) -> list[Result]:
    """A posted duplicate ranking stands in for the tables that it was made from."""
    covered = {table.table_id for table in log.find(RankedTable, night=night)}
    return [result for result in results_at(log, night) if result.table_id not in covered]


def night_standings(log: Read, night: str, game: str | None = None) -> list[Json]:
    results = night_results(log, find_night(log, night).id)
    return standings(log, totals_of(result for result in results if game in (None, result.game)))


def season_standings_of_night(log: Read, night: str) -> list[Json] | None:
    """The table of the season in which the night falls, if there is one."""
    season = season_on(log, find_night(log, night).date)
    return None if season is None else season_standings(log, season)


def season_nights(log: Read, season: str) -> list[Night]:
    found = find_season(log, season)
    return nights_between(log, found.starts, found.ends)


def season_standings(
    log: Read, season: Season, game: str | None = None, until: Night | None = None, translate: Translate = str
) -> list[Json]:
    table = season_table(season.rules, season_evenings(log, season, game, until))
    return [season_row(log, season, entrant, translate) for entrant in table]


def season_evenings(log: Read, season: Season, game: str | None = None, until: Night | None = None) -> list[Evening]:
    """The season's nights that have results in the games which count."""
    games, evenings = season.rules["games"], []
    for night in season_nights(log, season.id):
        if until and (night.date, night.id) > (until.date, until.id):
            break
        found = [
            result
            for result in night_results(log, night.id)
            if game in (None, result.game) and (games is None or result.game in games)
        ]
        if results := credited(log, found):
            evenings.append(Evening(night.id, night.date, results, guests_among(log, night.id)))
    return evenings


def season_row(log: Read, season: Season, entrant: Entrant, translate: Translate = str) -> Json:
    names = PlayerNames(log)
    return {
        "player": entrant.player,
        "place": entrant.place,
        **sums(totals_of(entrant.results)),
        "score": float(in_decimals(entrant.score)),
        "exact": str(entrant.score),
        "nights": [
            {"night": night.night, "date": night.date, "score": float(in_decimals(night.score)), "status": night.status}
            for night in entrant.nights
        ],
        "level_with": entrant.level_with,
        "tie_break": entrant.tie_break,
        "explanation": [sentence.render(names, translate) for sentence in explanation(season.rules, entrant)],
    }
