"""Publishing a competition's standings and stages in numbered versions, as a night's results are."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from events.batches import in_batches
from events.competitions.events import (
    COMPETITION_PUBLISHED,
    LINES_PUBLISHED,
    STAGE,
    STANDINGS,
    TABLE,
    CompetitionPublished,
    LinesPublished,
    PublishedLine,
    PublishedOutline,
)
from events.competitions.plans import as_season_rules
from events.competitions.progress import Progress
from events.competitions.projections import Competition
from events.competitions.publishing import bare_line, changes_in_words, published_lines
from events.competitions.tie_breaks import about_tie_break
from events.refusal import Refusal
from events.roster.projections import Player
from events.standings.projections import Publication, Season
from events.standings.publishing import latest_standing
from events.standings.season_formulas import find_formula
from events.standings.season_table import in_decimals, season_table
from events.texts import clean_note
from service.storage.append import Write
from service.storage.read import Read
from service.usecases.callers import DIRECTOR, PUBLIC, STAFF
from service.usecases.competitions.competitions import held_nights, newest_first, was_cancelled
from service.usecases.competitions.replies import (
    CompetitionDraft,
    CompetitionHeading,
    CompetitionSheet,
    PublishedCompetition,
    SheetRow,
    SheetStage,
    SheetTable,
)
from service.usecases.competitions.seasons import competition_or_season
from service.usecases.context import Context, command, query
from service.usecases.paging import PAGE_SIZE, Page, slice_of
from service.usecases.proofs.checkpoints import checkpoint_covering, seal
from service.usecases.replies import Appended
from service.usecases.roster.names import NAMELESS, shown_names
from service.usecases.standings.figures import state_of
from service.usecases.standings.publishing import append_withdrawal, describe_version, version_to_show
from service.usecases.standings.replies import PublicationState, Published
from service.usecases.standings.standings import results_over

LINES_AN_EVENT = 50


class Edition(NamedTuple):
    """All that one version shows."""

    outline: PublishedOutline
    lines: list[PublishedLine]


@command(DIRECTOR)
def publish_competition(context: Context, log: Write, competition_id: str, note: str | None = None) -> Published:
    """Store the standings and the stages as they stand, and sign a checkpoint that covers them."""
    competition = competition_or_season(log, competition_id)
    if competition.cancelled:
        raise was_cancelled()
    versions, edition = log.find(Publication, night=competition.id), _current(log, competition)
    if not edition.lines:
        raise Refusal("nothing_to_publish", "There is nothing to publish until a table has finished.")
    if (standing := latest_standing(versions)) and not note and _stored(log, standing) == edition:
        raise Refusal("no_change", "Nothing has changed since version {version}.", version=standing.version)
    stream = log.new_id("u")
    for batch in in_batches(edition.lines, LINES_AN_EVENT):
        log.append(stream, LINES_PUBLISHED, LinesPublished(lines=list(batch)))
    data = CompetitionPublished(competition=competition.id, version=len(versions) + 1, outline=edition.outline)
    made = log.append(stream, COMPETITION_PUBLISHED, data, {"note": clean_note(note, "note") if note else None})
    seal(context, log)
    return {"version": data["version"], "position": made.position}


@command(DIRECTOR)
def withdraw_publication(_context: Context, log: Write, competition_id: str, version: int, note: str) -> Appended:
    """Show readers a note in place of a version's figures. The figures stay in the log."""
    return append_withdrawal(log, competition_or_season(log, competition_id).id, version, note)


@query(*STAFF)
def draft_publication(context: Context, log: Read, competition_id: str) -> CompetitionDraft:
    """Show what a version published now would hold, and what it would change."""
    competition = competition_or_season(log, competition_id)
    versions, edition = log.find(Publication, night=competition.id), _current(log, competition)
    before = _stored(log, standing) if (standing := latest_standing(versions)) else None
    return {
        **_sheet(context, log, edition, before),
        "versions": [describe_version(log, one) for one in versions],
        "current": before == edition,
    }


@query(PUBLIC)
def show_publication(
    context: Context, log: Read, competition_id: str, version: int | None = None
) -> PublishedCompetition:
    """Show the latest version that stands, or the one asked for. A withdrawn version has no figures."""
    is_known = log.get(Competition, competition_id) or log.get(Season, competition_id)
    versions = log.find(Publication, night=competition_id) if is_known else []
    shown, before = version_to_show(versions, version)
    edition = _stored(log, shown)
    if shown.withdrawn_at is not None:
        edition = Edition(edition.outline | {"stages": [], "cuts_in_doubt": []}, [])
    checkpoint = checkpoint_covering(log, shown.position)
    return {
        **_sheet(context, log, edition, _stored(log, before) if before else None),
        "competition": competition_id,
        "version": shown.version,
        "position": shown.position,
        "withdrawn": describe_version(log, shown)["withdrawn"],
        "checkpoint": checkpoint.note if checkpoint else None,
        "versions": [describe_version(log, one) for one in versions],
        "changes_since": before.version if before else None,
    }


@query(PUBLIC)
def list_publications(
    _context: Context, log: Read, after: str | None = None, limit: int = PAGE_SIZE
) -> Page[CompetitionHeading]:
    """List the competitions with a version that stands, the newest first, each under its name in that version."""
    ids = [one.id for one in log.find(Competition)] + [one.id for one in log.find(Season)]
    latest = (latest_standing(log.find(Publication, night=one)) for one in newest_first(ids))
    page = slice_of(list(filter(None, latest)), after, limit)
    headings = []
    for one in page["items"]:
        name = COMPETITION_PUBLISHED.expect(log.event(one.position)).data["outline"]["name"]
        headings.append(CompetitionHeading(competition=one.night, name=log.text(name) or NAMELESS, version=one.version))
    return {"items": headings, "next": page["next"]}


@query(*STAFF)
def show_publication_state(_context: Context, log: Read, competition_id: str) -> PublicationState | None:
    return publication_state(log, competition_or_season(log, competition_id), None)


def publication_state(log: Read, competition: Competition, progress: Progress | None) -> PublicationState | None:
    """Say which version readers get, and whether it is outdated. None if the competition was never published."""
    return state_of(log, competition.id, lambda version: _stored(log, version) == _current(log, competition, progress))


def _current(log: Read, competition: Competition, progress: Progress | None = None) -> Edition:
    nights = held_nights(log, competition)
    outline = PublishedOutline(name=competition.name, dates=[], game=None, finished=False, stages=[], cuts_in_doubt=[])
    if competition.plan:
        progress = progress or Progress(log, competition)
        has_results = any(table.sides for round_ in progress.rounds for table in round_.tables)
        lines, played_on = list(published_lines(progress)) if has_results else [], {r.night for r in progress.rounds}
        outline["game"], outline["finished"] = progress.plan["game"], progress.is_finished
        outline["stages"] = [
            {"kind": stage.stage["kind"], "rounds": [round_.number for round_ in stage.rounds]}
            for stage in progress.stages
        ]
        outline["cuts_in_doubt"] = [wrong.round for wrong in progress.wrong_cuts()]
    else:
        results = results_over(log, nights, competition.rules["games"])
        season, flat = log.get(Season, competition.id), [result for night in results for result in night.results]
        rules = season.rules if season else as_season_rules(competition.rules, flat)
        is_hidden = find_formula(rules["formula"]["name"], rules["formula"]["version"]).reveals_chips
        played_on, lines = {night.night for night in results}, []
        for one in season_table(rules, results):
            line = bare_line(STANDINGS, [one.player], one.place)
            lines.append(line | {"score": None if is_hidden else in_decimals(one.score), "tie_break": one.tie_break})
    outline["dates"] = [night.date for night in nights if night.id in played_on]
    players = log.get_many(Player, (player for line in lines for player in line["players"]))
    return Edition(outline, [line | {"names": [players[one].name for one in line["players"]]} for line in lines])


def _stored(log: Read, version: Publication) -> Edition:
    *parts, made = log.stream(version.stream)
    lines = [line for part in LINES_PUBLISHED.among(parts) for line in part.data["lines"]]
    return Edition(COMPETITION_PUBLISHED.expect(made).data["outline"], lines)


def _sheet(context: Context, log: Read, edition: Edition, before: Edition | None) -> CompetitionSheet:
    """Group a version's lines for showing, with what has changed since the one `before`."""
    outline, lines = edition
    earlier = before.lines if before else []
    digests = (pair for line in (*earlier, *lines) for pair in zip(line["players"], line["names"], strict=True))
    names = shown_names(log, dict(digests))

    def rows(chosen: Sequence[PublishedLine]) -> list[SheetRow]:
        return [_row(context, line, " & ".join(names[player] for player in line["players"])) for line in chosen]

    stages = []
    for number, stage in enumerate(outline["stages"]):
        own = [line for line in lines if line["stage"] == number]
        at_tables = groupby((one for one in own if one["part"] == TABLE), lambda one: (one["round"] or 0, one["table"]))
        tables = [
            SheetTable(round=round_, number=table, rows=rows(list(seated))) for (round_, table), seated in at_tables
        ]
        ranked = rows([line for line in own if line["part"] == STAGE])
        stages.append(SheetStage(number=number + 1, **stage, rows=ranked, tables=tables))
    changes = changes_in_words(earlier, lines, names) if before else ()
    return CompetitionSheet(
        name=log.text(outline["name"]) or NAMELESS,
        dates=outline["dates"],
        game=outline["game"],
        finished=outline["finished"],
        cuts_in_doubt=outline["cuts_in_doubt"],
        standings=rows([line for line in lines if line["part"] == STANDINGS]),
        stages=stages,
        changes=[change.render(translate=context.translate) for change in changes],
    )


def _row(context: Context, line: PublishedLine, name: str) -> SheetRow:
    tie_break = line["tie_break"] and about_tie_break(line["tie_break"]).render(translate=context.translate)
    return SheetRow(
        players=line["players"],
        name=name,
        place=line["place"],
        score=line["score"],
        stage=line["stage"] + 1,
        carried=line["carried"],
        rounds=line["rounds"],
        tie_break=tie_break,
        withdrawn=line["withdrawn"],
    )
