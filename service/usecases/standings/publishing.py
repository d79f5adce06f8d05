"""Publishing a night's results in numbered versions, which anyone may then read."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count

from events.batches import in_batches
from events.games.registry import find_game
from events.log.projection import existing
from events.nights.nights import find_night
from events.nights.projections import Night, TablePlace, progress_of
from events.refusal import NotFound, Refusal
from events.roster.projections import Player
from events.standings.events import FIGURES_PUBLISHED, PUBLICATION_MADE, FiguresPublished, PublicationMade
from events.standings.projections import Publication, Result, Season
from events.standings.publishing import NIGHT, SEASON, TABLE, Change, Figure, changed_figures, in_words, renamed
from events.standings.season_formulas import find_formula
from events.standings.season_table import in_decimals, season_table
from events.standings.seasons import season_on
from events.standings.standings import credited, measure_of
from events.tables.projections import TableRow
from events.texts import clean_note
from events.wording import say
from service.storage.append import Write
from service.storage.nights import latest_nights
from service.storage.read import Read
from service.usecases.callers import DIRECTOR, PUBLIC, STAFF
from service.usecases.context import Context, command, query
from service.usecases.paging import PAGE_SIZE, Page, page_of
from service.usecases.proofs.checkpoints import checkpoint_covering, seal
from service.usecases.roster.names import NAMELESS
from service.usecases.standings.replies import (
    PublicationDraft,
    PublicationHeading,
    Published,
    PublishedChange,
    PublishedFigures,
    PublishedNight,
    PublishedPlace,
    PublishedRow,
    PublishedTable,
)
from service.usecases.standings.standings import night_results, night_standings, season_results

FIGURES_AN_EVENT = 250


@command(DIRECTOR)
def publish(context: Context, log: Write, night_id: str, note: str | None = None) -> Published:
    """Store the figures as they stand, and sign a checkpoint that covers them."""
    night = find_night(log, night_id)
    versions, season = log.find(Publication, night=night.id), season_on(log, night.date)
    figures, unfinished = _figures_now(log, night, season), _unfinished(log, night)
    # A night whose tables were all abandoned has no figures, and can be published as that.
    if not (figures or versions or any(table.places for table in log.find(TableRow, night=night.id))):
        raise Refusal("nothing_to_publish", "This night has no finished table yet.")
    if versions and not note and _is_current(log, versions[-1], night, figures):
        raise Refusal("no_change", "Nothing has changed since version {version}.", version=len(versions))
    stream = log.new_id("u")
    for batch in in_batches(figures, FIGURES_AN_EVENT):
        log.append(stream, FIGURES_PUBLISHED, FiguresPublished(figures=list(map(list, batch))))
    data = PublicationMade(
        night=night.id,
        version=len(versions) + 1,
        date=night.date,
        unfinished=unfinished,
        night_name=night.name,
        season_name=season.name if season else None,
    )
    made = log.append(stream, PUBLICATION_MADE, data, {"note": clean_note(note, "note") if note else None})
    seal(context, log)
    return {"version": data["version"], "position": made.position}


@query(*STAFF)
def draft_publication(context: Context, log: Read, night_id: str) -> PublicationDraft:
    """Show what a version published now would hold, and what it would change."""
    night = find_night(log, night_id)
    versions = log.find(Publication, night=night.id)
    figures = _figures_now(log, night, season_on(log, night.date))
    return {
        "published": len(versions),
        "current": bool(versions) and _is_current(log, versions[-1], night, figures),
        "unfinished": _unfinished(log, night),
        "changes": _changes(context, log, _stored(log, versions[-1])[0], figures) if versions else [],
        **_parts(log, figures),
    }


@query(PUBLIC)
def show_publication(context: Context, log: Read, night_id: str, version: int | None = None) -> PublishedNight:
    """Show the latest version, or an earlier one. An unpublished night looks the same as one that does not exist."""
    versions = log.find(Publication, night=night_id)
    if not 0 < (version or len(versions)) <= len(versions):
        raise not_published()
    shown = versions[(version or len(versions)) - 1]
    figures, data = _stored(log, shown)
    checkpoint = checkpoint_covering(log, shown.position)
    return {
        "night": shown.night,
        "date": data["date"],
        "name": log.text(data["night_name"]),
        "season_name": log.text(data["season_name"]),
        "version": shown.version,
        "position": shown.position,
        "unfinished": data["unfinished"],
        "checkpoint": checkpoint.note if checkpoint else None,
        "versions": [
            {"version": one.version, "published": one.recorded, "note": log.text(one.note)} for one in versions
        ],
        "changes": _changes(context, log, _stored(log, versions[shown.version - 2])[0], figures)
        if shown.version > 1
        else [],
        **_parts(log, figures),
    }


@query(PUBLIC)
def list_publications(
    _context: Context, log: Read, after: str | None = None, limit: int = PAGE_SIZE
) -> Page[PublicationHeading]:
    """List the published nights, latest first, each with the date and name in its latest version."""

    def describe(night: Night) -> PublicationHeading:
        latest = log.find(Publication, night=night.id)[-1]
        data = _stored(log, latest)[1]
        return {
            "night": night.id,
            "date": data["date"],
            "name": log.text(data["night_name"]),
            "version": latest.version,
        }

    if after is not None and not log.find(Publication, night=after):
        raise not_published()
    nights = latest_nights(log, limit + 1, before=log.get(Night, after) if after else None, published=True)
    return page_of(nights, limit, lambda night: night.id, describe)


@query(PUBLIC)
def last_published_night(_context: Context, log: Read, season_id: str) -> str:
    """Find a season's latest published night, whose publication holds the newest public table of that season."""
    season = log.get(Season, season_id)
    nights = latest_nights(log, 1, until=season.ends, published=True) if season else []
    if not (season and nights and nights[0].date >= season.starts):
        raise not_published()
    return nights[0].id


def figures_so_far(log: Read, night: Night) -> PublishedFigures:
    """Return the night's standings and finished tables, as they would be published."""
    return _parts(log, _figures_now(log, night, None))


def not_published() -> NotFound:
    return NotFound("not_published", "No results have been published at this address.")


def _unfinished(log: Read, night: Night) -> int:
    return sum(table.places is None for table in log.find(TableRow, night=night.id))


def _is_current(log: Read, latest: Publication, night: Night, figures: Sequence[Figure]) -> bool:
    stored, data = _stored(log, latest)
    same_heading = (data["date"], data["night_name"], data["unfinished"]) == (
        night.date,
        night.name,
        _unfinished(log, night),
    )
    return same_heading and not (any(changed_figures(stored, figures)) or renamed(stored, figures))


def _stored(log: Read, publication: Publication) -> tuple[list[Figure], PublicationMade]:
    *parts, made = log.stream(publication.stream)
    return [
        Figure(*figure) for part in FIGURES_PUBLISHED.among(parts) for figure in part.data["figures"]
    ], PUBLICATION_MADE.expect(made).data


def _figures_now(log: Read, night: Night, season: Season | None) -> list[Figure]:
    results = credited(log, night_results(log, night.id))
    if not results:
        return []
    figures = [*_night_figures(log, night, results), *_table_figures(log, night, results)]
    if season:
        formula = find_formula(season.rules["formula"]["name"], season.rules["formula"]["version"])
        figures += [
            Figure(SEASON, one.player, None, one.place, None if formula.reveals_chips else in_decimals(one.score))
            for one in season_table(season.rules, season_results(log, season, until=night))
        ]
    return [figure._replace(name=existing(log, Player, figure.player).name) for figure in figures]


def _night_figures(log: Read, night: Night, results: Sequence[Result]) -> Iterator[Figure]:
    """Yield the night's standings. Each score is the sum that decides the order, or None if that is chips."""
    measure = measure_of({result.game for result in results})
    for row in night_standings(log, night.id):
        yield Figure(NIGHT, row["player"], None, row["place"], None if measure == "chips" else str(row[measure]))


def _table_figures(log: Read, night: Night, results: Sequence[Result]) -> list[Figure]:
    """List each table's places. Entered results have no table number, so they are numbered after the tables."""
    spare = count(progress_of(log, night.id).tables + 1)
    places = {result.table_id: log.get(TablePlace, result.table_id) for result in results}
    numbers = {table: place.number if place else next(spare) for table, place in places.items()}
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


def _parts(log: Read, figures: Sequence[Figure]) -> PublishedFigures:
    """Group figures into the night's standings, its tables and the season's table."""
    rows = defaultdict(list)
    for figure in figures:
        name = log.text(figure.name) or NAMELESS
        rows[figure.table or figure.part].append(
            PublishedRow(player=figure.player, name=name, place=figure.place, score=figure.score)
        )
    tables = {
        one.table: PublishedTable(table=one.table, game=one.game, number=one.number, rows=rows[one.table])
        for one in figures
        if one.table and one.game and one.number is not None
    }
    return {"standings": rows[NIGHT], "tables": list(tables.values()), "season": rows[SEASON]}


def _changes(context: Context, log: Read, before: Sequence[Figure], after: Sequence[Figure]) -> list[PublishedChange]:
    listed = [_change(context, log, change) for change in changed_figures(before, after)]
    for player, digests in renamed(before, after).items():
        old, new = (log.text(digest) or NAMELESS for digest in digests)
        message = say("{old} is now called {new}.", old=old, new=new).render(translate=context.translate)
        listed.append({"part": "name", "player": player, "message": message})
    return listed


def _change(context: Context, log: Read, change: Change) -> PublishedChange:
    figure = change.figure
    before, after = (PublishedPlace(place=one.place, score=one.score) if one else None for one in change)
    message = in_words(change, log.text(figure.name) or NAMELESS).render(translate=context.translate)
    return {
        "part": figure.part,
        "player": figure.player,
        "table": figure.table,
        "before": before,
        "after": after,
        "message": message,
    }
