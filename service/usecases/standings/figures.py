"""The figures that a night would publish now, and whether a published version still has them."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from hashlib import sha256
from itertools import count

from events.games.registry import find_game
from events.log.projection import existing
from events.nights.nights import tables_in_play
from events.nights.projections import Night, TablePlace, progress_of
from events.roster.projections import Player
from events.standings.events import FIGURES_PUBLISHED, PUBLICATION_MADE, PublicationMade
from events.standings.projections import Publication, Result, Season
from events.standings.publishing import NIGHT, SEASON, TABLE, Figure, changed_figures, latest_standing, renamed
from events.standings.season_formulas import find_formula
from events.standings.season_table import Entrant, NightResults, ScoredNights, in_decimals, season_table
from events.standings.seasons import seasons_on
from events.standings.standings import credited, measure_of, standings, totals_of
from service.storage.read import Read
from service.usecases.duplicate.publishing import current_pairs, stored_pairs
from service.usecases.memo import Memo
from service.usecases.standings.replies import PublicationState
from service.usecases.standings.standings import night_results, season_results
from service.usecases.tables.cache import TableCache

# Season tables by a digest of all that they are worked out from.
_season_tables = Memo[list[Figure]](1000)
_whole_tables = Memo[list[Entrant]](4)  # these hold every result, so few are kept
_night_tables = Memo[list[Figure]](200)  # by their results


class CurrentFigures:
    """Works out the figures that nights would publish now. It reads each season once, however many nights need it."""

    def __init__(self, log: Read) -> None:
        self._log = log
        self._seasons: dict[str, list[tuple[NightResults, bytes]]] = {}
        self._scored: defaultdict[str, ScoredNights] = defaultdict(dict)

    def of(self, night: Night, *, with_season: bool = True) -> list[Figure]:
        log = self._log
        results = credited(log, night_results(log, night.id))
        if not results:
            return []
        ranked = _night_tables.get(tuple(results), lambda: list(_night_figures(log, results)))
        figures = [*ranked, *_table_figures(log, night, results)]
        if with_season and (season := published_season(log, night)):
            figures += self._season_figures(season, night)
        names = {player: existing(log, Player, player).name for player in {figure.player for figure in figures}}
        return [Figure(one.part, one.player, names[one.player], *one[3:]) for one in figures]

    def state(self, night: Night, tables: TableCache) -> PublicationState | None:
        """Say which version readers get, and whether it is outdated. None if the night was never published."""
        return state_of(self._log, night.id, lambda version: self.agree_with(version, night, tables))

    def agree_with(self, version: Publication, night: Night, tables: TableCache) -> bool:
        log = self._log
        stored, data = stored_figures(log, version)
        season = published_season(log, night)
        if (data["date"], log.text(data["night_name"])) != (night.date, log.text(night.name)):
            return False
        if data["unfinished"] != unfinished_tables(log, night):
            return False
        if season and data["season_name"] and log.text(data["season_name"]) != log.text(season.name):
            return False
        # A version from before pairs were published is not outdated by lacking them.
        if (pairs := stored_pairs(log, version)) and pairs != current_pairs(log, tables, night.id):
            return False
        figures = self.of(night)
        return stored == figures or not (any(changed_figures(stored, figures)) or renamed(stored, figures))

    def _season_figures(self, season: Season, until: Night) -> list[Figure]:
        if season.id not in self._seasons:
            self._seasons[season.id] = list(_with_digests(season, season_results(self._log, season)))
        so_far = [pair for pair in self._seasons[season.id] if (pair[0].date, pair[0].night) <= (until.date, until.id)]
        if not so_far:
            return []
        nights = [night for night, _ in so_far]
        return _season_tables.get(so_far[-1][1], lambda: _ranked(season, nights, self._scored[season.id]))


def state_of(log: Read, subject: str, is_current: Callable[[Publication], bool]) -> PublicationState | None:
    """Say which version of a night or a competition readers get, and whether it is outdated or withdrawn."""
    versions = log.find(Publication, night=subject)
    if latest := latest_standing(versions):
        return PublicationState(version=latest.version, withdrawn=False, outdated=not is_current(latest))
    return PublicationState(version=len(versions), withdrawn=True, outdated=False) if versions else None


def remembered_table(season: Season, nights: Sequence[NightResults]) -> list[Entrant]:
    """Rank a season once for all the members who look at it. The table is shared, and must not be changed."""
    if not nights:
        return []
    *_, (_, digest) = _with_digests(season, nights)
    return _whole_tables.get(digest, lambda: season_table(season.rules, nights))


def published_season(log: Read, night: Night) -> Season | None:
    """Choose the season whose table goes out with a night's results.

    Of several it is the main one, unless the night is published already: opening a league outdates no results.
    """
    seasons = seasons_on(log, night.date)
    if len(seasons) > 1 and (standing := latest_standing(log.find(Publication, night=night.id))):
        name = PUBLICATION_MADE.expect(log.event(standing.position)).data["season_name"]
        seasons.sort(key=lambda season: season.name != name)
    return next(iter(seasons), None)


def unfinished_tables(log: Read, night: Night) -> int:
    return sum(not table.is_abandoned for table in tables_in_play(log, night.id))


def stored_figures(log: Read, publication: Publication) -> tuple[list[Figure], PublicationMade]:
    *parts, made = log.stream(publication.stream)
    figures = [Figure(*figure) for part in FIGURES_PUBLISHED.among(parts) for figure in part.data["figures"]]
    return figures, PUBLICATION_MADE.expect(made).data


def _with_digests(season: Season, nights: Sequence[NightResults]) -> Iterator[tuple[NightResults, bytes]]:
    """Pair each night with a digest of the season's rules and of its results up to that night."""
    running = sha256(repr(season.rules).encode())
    for night in nights:
        results = list(map(tuple, night.results))
        running.update(repr((night.night, night.date, results, sorted(night.guests), night.in_pairs)).encode())
        yield night, running.digest()


def _ranked(season: Season, nights: Sequence[NightResults], scored: ScoredNights) -> list[Figure]:
    formula = find_formula(season.rules["formula"]["name"], season.rules["formula"]["version"])
    return [
        Figure(SEASON, one.player, None, one.place, None if formula.reveals_chips else in_decimals(one.score))
        for one in season_table(season.rules, nights, scored)
    ]


def _night_figures(log: Read, results: Sequence[Result]) -> Iterator[Figure]:
    """Yield the night's standings. Each score is the sum that decides the order, or None if that is chips."""
    measure = measure_of(results)
    for row in standings(log, totals_of(results)):
        yield Figure(NIGHT, row["player"], None, row["place"], None if measure == "chips" else str(row[measure]))


def _table_figures(log: Read, night: Night, results: Sequence[Result]) -> list[Figure]:
    """List each table's places. Entered results have no table number, so they are numbered after the tables."""
    spare = count(progress_of(log, night.id).tables + 1)
    tables = dict.fromkeys(result.table_id for result in results)
    places = log.get_many(TablePlace, tables)
    numbers = {table: places[table].number if table in places else next(spare) for table in tables}
    return [
        Figure(
            TABLE,
            result.player,
            None,
            result.place,
            str(result.points) if find_game(result.game).plays_for == "points" else None,
            result.table_id,
            result.game,
            numbers[result.table_id],
        )
        for result in sorted(results, key=lambda result: (numbers[result.table_id], result.place))
    ]
