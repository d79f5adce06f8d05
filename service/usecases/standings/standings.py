"""Standings of a table, a night, a game, a season and all time.

The functions that take only a `log` also see a command's uncommitted events, so a preview can call them.
"""

from collections.abc import Iterable, Sequence

from events.competitions.plans import as_season_rules
from events.competitions.progress import Progress, find_competition
from events.games.registry import find_game
from events.nights.nights import find_night
from events.nights.projections import Night
from events.refusal import Refusal
from events.standings.events import SeasonRules
from events.standings.projections import Entered, RankedTable, Result, Season, Total
from events.standings.scales import adding_among
from events.standings.season_table import Entrant, NightResults, explanation, in_decimals, season_table
from events.standings.seasons import find_season
from events.standings.standings import StandingRow, credited, guests_among, standings, sums, totals_of
from events.tables.projections import TableRow
from events.tables.table import unknown_table
from events.wording import Translate
from service.storage.read import Read
from service.storage.seasons import nights_of_season, results_at
from service.usecases.callers import RESULTS, STAFF
from service.usecases.competitions.competitions import held_nights
from service.usecases.competitions.replies import CompetitionRow
from service.usecases.competitions.standings import ProgressView
from service.usecases.context import Context, query
from service.usecases.duplicate.pair_ranking import in_pairs
from service.usecases.duplicate.running_scores import must_have_no_running_scores
from service.usecases.paging import PAGE_SIZE, Page, slice_of
from service.usecases.roster.names import PlayerNames
from service.usecases.standings.replies import SeasonRow


@query(*STAFF, RESULTS)
def list_standings(
    context: Context,
    log: Read,
    night: str | None = None,
    season: str | None = None,
    game: str | None = None,
    table: str | None = None,
    competition: str | None = None,
    after: str | None = None,
    limit: int = PAGE_SIZE,
) -> Page[StandingRow | SeasonRow | CompetitionRow]:
    if table is None or log.get(Entered, table) or not context.caller.has(*STAFF):
        must_have_no_running_scores(context, log, None if season or competition else night)
    if competition is not None:
        if (season, table) != (None, None):
            raise Refusal("mixed_filters", "Ask for a `competition` with no `season` or `table`.")
        return slice_of(competition_standings(log, competition, night, game, context.translate), after, limit)
    if table is None:
        return slice_of(chosen_standings(log, night, season, game, context.translate), after, limit)
    if (night, season, game) != (None, None, None):
        raise Refusal("mixed_filters", "Ask for a `table` alone, with no other filter.").adding(field="table")
    return slice_of(table_standings(log, table), after, limit)


def chosen_standings(
    log: Read, night: str | None, season: str | None, game: str | None = None, translate: Translate = str
) -> Sequence[StandingRow | SeasonRow]:
    """Rank the players over a season, a night or all time. With both, `night` is where the season is cut off."""
    game = None if game is None else find_game(game).name
    if season is not None:
        return season_standings_after(log, season, night, game, translate)
    if night is not None:
        return night_standings(log, night, game)
    return standings(log, log.find(Total, **{"game": game} if game else {}))


def competition_standings(
    log: Read, competition_id: str, night: str | None = None, game: str | None = None, translate: Translate = str
) -> Sequence[SeasonRow | CompetitionRow]:
    """Rank a competition or a season. One with no plan can be cut off after a `night`, or kept to one `game`."""
    if log.get(Season, competition_id):
        return season_standings_after(log, competition_id, night, game and find_game(game).name, translate)
    competition = find_competition(log, competition_id)
    if competition.plan:
        if (night, game) != (None, None):
            raise Refusal("mixed_filters", "A competition with a plan takes no other filter.")
        return ProgressView(log, Progress(log, competition), translate).rows()
    until = None if night is None else find_night(log, night)
    games = competition.rules["games"]
    nights = results_over(log, held_nights(log, competition), games, game and find_game(game).name, until)
    rules = as_season_rules(competition.rules, [result for one in nights for result in one.results])
    return [season_row(log, rules, entrant, translate) for entrant in season_table(rules, nights)]


def table_standings(log: Read, table: str) -> list[StandingRow]:
    """Rank one table's players. The list is empty until the table is finished."""
    if not (log.get(TableRow, table) or log.get(Entered, table)):
        raise unknown_table(table)
    results = sorted(credited(log, log.find(Result, table_id=table)), key=lambda result: result.place)
    adding = adding_among(results)
    return [{"player": result.player, "place": result.place, **sums(totals_of([result]), adding)} for result in results]


def night_results(log: Read, night: str) -> list[Result]:
    """Return a night's results, without those of tables that a duplicate ranking already counts."""
    covered = {table.table_id for table in log.find(RankedTable, night=night)}
    return [result for result in results_at(log, night) if result.table_id not in covered]


def night_standings(log: Read, night: str, game: str | None = None) -> list[StandingRow]:
    results = night_results(log, find_night(log, night).id)
    return standings(log, totals_of(result for result in results if game in (None, result.game)))


def season_standings_after(
    log: Read, season: str, night: str | None, game: str | None = None, translate: Translate = str
) -> list[SeasonRow]:
    """Return a season's table as it stood after a night, or with no night, as it stands now."""
    until = None if night is None else find_night(log, night)
    return season_standings(log, find_season(log, season), game, until, translate)


def season_nights(log: Read, season: str) -> list[Night]:
    return nights_of_season(log, find_season(log, season))


def season_standings(
    log: Read, season: Season, game: str | None = None, until: Night | None = None, translate: Translate = str
) -> list[SeasonRow]:
    table = season_table(season.rules, season_results(log, season, game, until))
    return [season_row(log, season.rules, entrant, translate) for entrant in table]


def season_results(
    log: Read, season: Season, game: str | None = None, until: Night | None = None
) -> list[NightResults]:
    return results_over(log, season_nights(log, season.id), season.rules["games"], game, until)


def results_over(
    log: Read, held: Iterable[Night], games: Sequence[str] | None, game: str | None = None, until: Night | None = None
) -> list[NightResults]:
    """Collect results by night, in the `games` that count. Nights with none are left out."""
    nights = []
    for night in held:
        if until and (night.date, night.id) > (until.date, until.id):
            break
        found = [
            result
            for result in night_results(log, night.id)
            if game in (None, result.game) and (games is None or result.game in games)
        ]
        if results := credited(log, found):
            nights.append(
                NightResults(night.id, night.date, results, guests_among(log, night.id), in_pairs(log, night.id))
            )
    return nights


def season_row(
    log: Read, rules: SeasonRules, entrant: Entrant, translate: Translate = str, *, lists_nights: bool = True
) -> SeasonRow:
    names = PlayerNames(log)
    return {
        "player": entrant.player,
        "place": entrant.place,
        **sums(totals_of(entrant.results), entrant.adding),
        "score": float(in_decimals(entrant.score)),
        "exact": str(entrant.score),
        "nights": [
            {"night": night.night, "date": night.date, "score": float(in_decimals(night.score)), "status": night.status}
            for night in entrant.nights
        ],
        "level_with": entrant.level_with,
        "tie_break": entrant.tie_break,
        "explanation": [
            sentence.render(names, translate) for sentence in explanation(rules, entrant, lists_nights=lists_nights)
        ],
    }
