"""Publishing a night's results in numbered versions, which anyone may then read."""

from collections import defaultdict
from collections.abc import Sequence

from events.batches import in_batches
from events.duplicate.projections import counted_of
from events.duplicate.publishing import PairFigures, changed_boards, changed_pairs
from events.nights.nights import find_night, must_not_be_cancelled
from events.nights.projections import Night, TablePlace
from events.refusal import NotFound, Refusal
from events.standings.events import (
    FIGURES_PUBLISHED,
    PUBLICATION_MADE,
    PUBLICATION_WITHDRAWN,
    FiguresPublished,
    PublicationMade,
    PublicationWithdrawn,
)
from events.standings.projections import Entered, Publication, Season
from events.standings.publishing import (
    NIGHT,
    SEASON,
    Change,
    Figure,
    changed_figures,
    in_words,
    latest_standing,
    renamed,
)
from events.tables.projections import TableRow
from events.texts import clean_note
from events.wording import say
from service.storage.append import Write
from service.storage.nights import latest_nights
from service.storage.read import Read
from service.storage.seasons import nights_of_season
from service.usecases.callers import DIRECTOR, PUBLIC, STAFF
from service.usecases.context import Context, command, query, settle_decisions
from service.usecases.doubts import heed
from service.usecases.duplicate.own_play import withheld_results
from service.usecases.duplicate.publishing import (
    current_pairs,
    describe_pairs,
    short_sessions,
    store_pairs,
    stored_pairs,
)
from service.usecases.paging import PAGE_SIZE, Page, page_of
from service.usecases.proofs.checkpoints import checkpoint_covering, seal
from service.usecases.replies import Appended
from service.usecases.roster.names import NAMELESS, shortened, shown_names
from service.usecases.standings.figures import CurrentFigures, published_season, stored_figures, unfinished_tables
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
    PublishedVersion,
    Withdrawal,
)

FIGURES_AN_EVENT = 250


@command(DIRECTOR)
def publish(context: Context, log: Write, night_id: str, note: str | None = None) -> Published:
    """Store the figures as they stand, and sign a checkpoint that covers them."""
    night = must_not_be_cancelled(find_night(log, night_id))
    settle_decisions(context, log)
    versions, season = log.find(Publication, night=night.id), published_season(log, night)
    current, standing = CurrentFigures(log), latest_standing(versions)
    figures, pairs = current.of(night), current_pairs(log, context.installation.tables, night.id)
    # A night whose tables were all abandoned has no figures, and can be published as that.
    if not (figures or versions or any(table.places for table in log.find(TableRow, night=night.id))):
        raise Refusal("nothing_to_publish", "This night has no finished table yet.")
    if standing and not note and current.agree_with(standing, night, context.installation.tables):
        raise Refusal("no_change", "Nothing has changed since version {version}.", version=standing.version)
    warned, stream = heed(context, short_sessions(pairs)), log.new_id("u")
    for batch in in_batches(figures, FIGURES_AN_EVENT):
        log.append(stream, FIGURES_PUBLISHED, FiguresPublished(figures=list(map(list, batch))))
    if pairs:
        store_pairs(log, stream, pairs)
    data = PublicationMade(
        night=night.id,
        version=len(versions) + 1,
        date=night.date,
        unfinished=unfinished_tables(log, night),
        night_name=night.name,
        season_name=season.name if season else None,
    )
    made = log.append(stream, PUBLICATION_MADE, data, {"note": clean_note(note, "note") if note else None})
    seal(context, log)
    return {"version": data["version"], "position": made.position, **warned}


@command(DIRECTOR)
def withdraw_publication(_context: Context, log: Write, night_id: str, version: int, note: str) -> Appended:
    """Show readers a note in place of a version's figures. The figures stay in the log."""
    return append_withdrawal(log, find_night(log, night_id).id, version, note)


def append_withdrawal(log: Write, night_or_competition: str, version: int, note: str) -> Appended:
    found = log.get(Publication, night_or_competition, version)
    if found is None:
        raise not_published()
    if found.withdrawn_at is not None:
        raise Refusal("already_withdrawn", "Version {version} has already been withdrawn.", version=version)
    data, texts = PublicationWithdrawn(night=found.night, version=version), {"note": clean_note(note, "note")}
    return {"position": log.append(f"withdrawals:{found.night}", PUBLICATION_WITHDRAWN, data, texts).position}


@query(*STAFF)
def draft_publication(context: Context, log: Read, night_id: str) -> PublicationDraft:
    """Show what a version published now would hold, and what it would change."""
    night = find_night(log, night_id)
    versions = log.find(Publication, night=night.id)
    current, standing = CurrentFigures(log), latest_standing(versions)
    is_held_back, tables = bool(withheld_results(context, log, night.id)), context.installation.tables
    figures = [] if is_held_back else current.of(night)
    return {
        "published": len(versions),
        "current": standing is not None and current.agree_with(standing, night, tables),
        "unfinished": unfinished_tables(log, night),
        "held_back": is_held_back,
        "changes": _changes(context, log, standing, figures, current_pairs(log, tables, night.id))
        if standing and not is_held_back
        else [],
        **_parts(log, figures),
    }


@query(PUBLIC)
def show_publication(context: Context, log: Read, night_id: str, version: int | None = None) -> PublishedNight:
    """Show the latest version that stands, or the one asked for. A withdrawn version has no figures.

    An unpublished night looks the same as one that does not exist.
    """
    versions = log.find(Publication, night=night_id) if log.get(Night, night_id) else []
    shown, before = version_to_show(versions, version)
    stands = shown.withdrawn_at is None
    figures, data = stored_figures(log, shown)
    checkpoint, pairs = checkpoint_covering(log, shown.position), stored_pairs(log, shown) if stands else None
    return {
        "night": shown.night,
        "date": data["date"],
        "name": log.text(data["night_name"]),
        "season_name": log.text(data["season_name"]),
        "version": shown.version,
        "position": shown.position,
        "unfinished": data["unfinished"] if stands else 0,
        "withdrawn": _withdrawal(log, shown),
        "checkpoint": checkpoint.note if checkpoint else None,
        "versions": [describe_version(log, one) for one in versions],
        "changes": _changes(context, log, before, figures, pairs) if before else [],
        "duplicate": describe_pairs(log, shown.night, pairs) if pairs else None,
        "changes_since": before.version if before else None,
        **_parts(log, figures if stands else []),
    }


@query(PUBLIC)
def list_publications(
    _context: Context, log: Read, after: str | None = None, limit: int = PAGE_SIZE
) -> Page[PublicationHeading]:
    """List the published nights, latest first, each as it is in its latest version that has not been withdrawn."""

    def describe(night: Night) -> PublicationHeading:
        latest = latest_standing(log.find(Publication, night=night.id))
        assert latest is not None
        figures, data = stored_figures(log, latest)
        return {
            "night": night.id,
            "date": data["date"],
            "name": log.text(data["night_name"]),
            "version": latest.version,
            "winners": _parts(log, [one for one in figures if one.part == NIGHT and one.place == 1])["standings"],
            "players": sum(one.part == NIGHT for one in figures),
        }

    if after is not None and not (log.get(Night, after) and log.find(Publication, night=after)):
        raise not_published()
    nights = latest_nights(log, limit + 1, before=log.get(Night, after) if after else None, published=True)
    return page_of(nights, limit, lambda night: night.id, describe)


@query(PUBLIC)
def last_published(_context: Context, log: Read, season_id: str) -> str:
    """Give the id of the night with which a season's table was last published, or the season's if published alone."""
    season = log.get(Season, season_id)
    found = [latest_standing(log.find(Publication, night=season.id)), _with_a_night(log, season)] if season else []
    if newest := max(filter(None, found), key=lambda version: version.position, default=None):
        return newest.night
    raise not_published()


def _with_a_night(log: Read, season: Season) -> Publication | None:
    for night in reversed(nights_of_season(log, season)):
        standing = latest_standing(log.find(Publication, night=night.id))
        # A night whose date was mended since may have been published with another season's table.
        is_own = standing and season.takes(stored_figures(log, standing)[1]["date"])
        if is_own and published_season(log, night) == season:
            return standing
    return None


def figures_so_far(log: Read, night: Night) -> PublishedFigures:
    """Return the night's standings and finished tables, as they would be published."""
    return _parts(log, CurrentFigures(log).of(night, with_season=False))


def version_to_show(versions: Sequence[Publication], number: int | None) -> tuple[Publication, Publication | None]:
    """Pick a version by its number, or else the latest that stands, and the earlier one to compare it with.

    A list of changes quotes both versions, so a withdrawn version is never compared.
    """
    if not 0 < (number or len(versions)) <= len(versions):
        raise not_published()
    shown = versions[number - 1] if number else latest_standing(versions) or versions[-1]
    return shown, latest_standing(versions[: shown.version - 1]) if shown.withdrawn_at is None else None


def not_published() -> NotFound:
    return NotFound("not_published", "No results have been published at this address.")


def describe_version(log: Read, version: Publication) -> PublishedVersion:
    """Describe a version. The note that it was published with is withdrawn together with its figures."""
    withdrawal = _withdrawal(log, version)
    note = None if withdrawal else log.text(version.note)
    return PublishedVersion(version=version.version, published=version.recorded, note=note, withdrawn=withdrawal)


def _withdrawal(log: Read, version: Publication) -> Withdrawal | None:
    if version.withdrawn_at is None:
        return None
    event = PUBLICATION_WITHDRAWN.expect(log.event(version.withdrawn_at))
    return Withdrawal(time=event.recorded, note=log.text(event.texts["note"]))


def _parts(log: Read, figures: Sequence[Figure]) -> PublishedFigures:
    """Group figures into the night's standings, its tables and the season's table."""
    rows, names = defaultdict(list), shown_names(log, {figure.player: figure.name for figure in figures})
    for figure in figures:
        rows[figure.table or figure.part].append(
            PublishedRow(player=figure.player, name=names[figure.player], place=figure.place, score=figure.score)
        )
    places = log.get_many(TablePlace, {one.table for one in figures if one.table})
    tables = {
        one.table: PublishedTable(
            table=one.table,
            game=one.game,
            number=one.number,
            physical_number=places[one.table].physical_number if one.table in places else None,
            round=places[one.table].round if one.table in places else None,
            is_ranking=_is_ranking(log, one.table),
            rows=rows[one.table],
        )
        for one in figures
        if one.table and one.game and one.number is not None
    }
    return {"standings": rows[NIGHT], "tables": list(tables.values()), "season": rows[SEASON]}


def _is_ranking(log: Read, table: str | None) -> bool:
    entered = log.get(Entered, table) if table else None
    return entered is not None and table in counted_of(log, entered.night).results.values()


def _changes(
    context: Context, log: Read, earlier: Publication, after: Sequence[Figure], pairs: PairFigures | None
) -> list[PublishedChange]:
    """List what differs from an earlier version. Where both have pairs, a ranking's changes are told by pair."""
    before, changed = stored_figures(log, earlier)[0], list[PublishedChange]()
    by_player = list(changed_figures(before, after))
    if pairs and (earlier_pairs := stored_pairs(log, earlier)):
        for words in (*changed_boards(earlier_pairs, pairs), *changed_pairs(earlier_pairs, pairs)):
            changed.append({"part": "duplicate", "player": "", "message": words.render(translate=context.translate)})
        others = {one.table for one in (*before, *after) if one.table and not _is_ranking(log, one.table)}
        by_player = [
            one
            for one in by_player
            if one.figure.part == SEASON or one.figure.table in others or (one.figure.part == NIGHT and others)
        ]
    names = shown_names(log, {figure.player: figure.name for figure in (*before, *after)})
    listed = changed + [_change(context, log, change, names[change.figure.player]) for change in by_player]
    for player, digests in renamed(before, after).items():
        old, new = (shortened(log, player, log.text(digest) or NAMELESS) for digest in digests)
        if old != new:  # both may have the same initials, or have been erased
            message = say("{old} is now called {new}.", old=old, new=new).render(translate=context.translate)
            listed.append({"part": "name", "player": player, "message": message})
    return listed


def _change(context: Context, log: Read, change: Change, name: str) -> PublishedChange:
    figure = change.figure
    before, after = (PublishedPlace(place=one.place, score=one.score) if one else None for one in change)
    place = log.get(TablePlace, figure.table) if figure.table else None
    sentence = in_words(change, name, place, is_ranking=_is_ranking(log, figure.table))
    return {
        "part": figure.part,
        "player": figure.player,
        "table": figure.table,
        "before": before,
        "after": after,
        "message": sentence.render(translate=context.translate),
    }
