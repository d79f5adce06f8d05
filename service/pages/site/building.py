"""The parts of a site, and the files of each. A part is drawn again only when what it shows has changed."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from service.pages.site import addresses
from service.pages.site.drawing import STATIC, draw, drawing, edition, link_players
from service.pages.site.races import competition_races, race_by_night
from service.pages.visitor import visitor
from service.usecases.competitions import publishing as competitions
from service.usecases.context import Context, Progress
from service.usecases.duplicate.publishing import scorecard_of
from service.usecases.roster.names import NamedPlayer
from service.usecases.site import record
from service.usecases.site.contents import Contents, NightOutline, Placing, SeasonOutline, outline_site, stamp_of
from service.usecases.site.replays import public_replay, replay_headings
from service.usecases.site.writing import Files, SiteParts
from service.usecases.standings.publishing import show_publication
from service.usecases.standings.replies import PublishedNight

NIGHTS_IN_FRONT = 12
STATIC_FILES = (
    *("icon.svg", "base.css", "controls.css", "cards.css", "print.css", "results.css", "competitions.css"),
    *("analysis.css", "replay/replay.css", "games/*.css", "site/*.*"),
)


class Part(NamedTuple):
    name: str
    inputs: object  # all that may change its files
    draw: Callable[[], Files]


def draw_site(context: Context, site: SiteParts, progress: Progress) -> None:
    """Hand every part of a club's site to a folder."""
    with drawing(context, site.language) as reader:
        contents, settings = outline_site(reader), visitor().settings
        club = settings["title"], settings["time_zone"], contents.origin, contents.last_erasure
        frame = stamp_of(edition(), site.language, club)
        link_players(contents.page_of)

        def add(part: Part) -> bool:
            return site.part(part.name, stamp_of(frame, part.inputs), part.draw)

        replays = defaultdict(list)
        for table, night, stamp in contents.replays:
            if add(Part(f"replay {table}", stamp, partial(_replay, reader, table))):
                replays[night].append(table)
        # What a page links to is written before it, and the front page comes last.
        parts = [_static(), *_record(reader), *_results(reader, contents, replays), *_lists(reader, contents)]
        for done, part in enumerate(parts, start=1):
            add(part)
            progress(done, len(parts))


def _static() -> Part:
    paths = sorted(path for pattern in STATIC_FILES for path in STATIC.glob(pattern))
    files = [(f"static/{path.relative_to(STATIC).as_posix()}", path.read_text("utf-8")) for path in paths]
    return Part("static", files, lambda: files)


def _record(reader: Context) -> Iterator[Part]:
    head, stretches = record.outline_record(reader)

    def links(stretch: record.Stretch) -> Files:
        proven = record.prove_links(reader, stretch.previous_size, stretch.notes)
        yield record.links_file(min(stretch.notes)), record.as_script(proven)
        yield from ((record.checkpoint_file(size), stretch.notes[size]) for size in stretch.of_publications)

    for one in stretches:
        yield Part(
            f"links {min(one.notes)}", (one.previous_size, one.notes.items(), one.of_publications), partial(links, one)
        )
    yield Part(
        "record",
        head,
        lambda: [
            (record.HEAD_FILE, record.as_script(head)),
            draw(addresses.RECORD_PAGE, "site/files/record.html", **head),
        ],
    )


def _results(reader: Context, contents: Contents, replays: Mapping[str, list[str]]) -> Iterator[Part]:
    for night in contents.nights:
        tables = replays.get(night.id, [])
        yield Part(f"night {night.id}", (night.stamp, tables), partial(_night, reader, night.id, tables))
    for one in contents.competitions:
        yield Part(f"competition {one.id}", one.stamp, partial(_competition, reader, one.id))
    published_alone = {one.id for one in contents.competitions}
    for season in contents.seasons:
        is_alone = season.id in published_alone
        draw_season = partial(_season, reader, season, contents.page_of, is_alone)
        yield Part(f"season {season.id}", (season.nights, is_alone), draw_season)
    for person in contents.people:
        yield from _player(person, contents)


def _lists(reader: Context, contents: Contents) -> Iterator[Part]:
    years = defaultdict(list)
    for night in sorted(contents.nights, key=lambda night: (night.date, night.id), reverse=True):
        years[night.date[:4]].append(night)
    for year, nights in years.items():
        yield _page(addresses.year_page(year), "site/files/year.html", year=year, nights=nights)
    yield _page(addresses.PLAYERS_PAGE, "site/files/players.html", people=contents.people)
    latest = [night for nights in years.values() for night in nights][:NIGHTS_IN_FRONT]
    seasons = [(one.id, one.name) for one in contents.seasons]
    yield Part(
        "front page",
        (latest, list(years), seasons, contents.competitions),
        partial(_front_page, reader, latest, years=list(years), seasons=seasons, competitions=contents.competitions),
    )


def _page(path: str, template: str, **shown: object) -> Part:
    return Part(path, shown, lambda: [draw(path, template, **shown)])


def _front_page(reader: Context, nights: Sequence[NightOutline], **lists: object) -> Files:
    latest = show_publication(reader, nights[0].id) if nights else None
    yield draw(addresses.FRONT_PAGE, "site/files/front.html", nights=nights, latest=latest, **lists)


def _night(reader: Context, night_id: str, replay_tables: Sequence[str]) -> Files:
    latest, replays = show_publication(reader, night_id), replay_headings(reader, replay_tables)
    yield draw(addresses.night_page(night_id), "site/files/night.html", shown=latest, replays=replays)
    yield from _pairs_and_boards(latest, None)
    for number in (one["version"] for one in latest["versions"] if len(latest["versions"]) > 1):
        is_latest = number == latest["version"]
        shown = latest if is_latest else show_publication(reader, night_id, number)
        yield draw(
            addresses.night_page(night_id, number),
            "site/files/night.html",
            shown=shown,
            replays=replays if is_latest else [],
        )
        if not is_latest:
            yield from _pairs_and_boards(shown, number)


def _pairs_and_boards(shown: PublishedNight, version: int | None) -> Files:
    if (duplicate := shown["duplicate"]) is None:
        return
    pairs = {one["pair"]: one for one in duplicate["pairs"]}
    for board in duplicate["boards"]:
        path = addresses.board_page(shown["night"], board["board"], version)
        yield draw(path, "standings/board.html", shown=shown, pairs=pairs, board=board)
    for number, pair in pairs.items():
        path, rows = addresses.scorecard_page(shown["night"], number, version), scorecard_of(duplicate, number)
        yield draw(path, "standings/scorecard.html", shown=shown, pairs=pairs, pair=pair, rows=rows)


def _competition(reader: Context, competition_id: str) -> Files:
    latest = competitions.show_publication(reader, competition_id)
    versions = [competitions.show_publication(reader, competition_id, one["version"]) for one in latest["versions"]]
    for number, shown in enumerate(versions, start=1):
        races = [] if shown["withdrawn"] else competition_races(versions[:number])
        if len(versions) > 1:
            yield draw(
                addresses.competition_page(competition_id, number),
                "site/files/competition.html",
                shown=shown,
                races=races,
            )
        if number == latest["version"]:
            yield draw(
                addresses.competition_page(competition_id), "site/files/competition.html", shown=shown, races=races
            )


def _season(reader: Context, season: SeasonOutline, page_of: Mapping[str, str], is_published_alone: bool) -> Files:
    shown = show_publication(reader, season.nights[-1].id)
    leaders = [(page_of.get(row["player"], row["player"]), row["name"]) for row in shown["season"]]
    races = race_by_night(
        leaders, [(night.date, then) for night, then in zip(season.nights, season.scores, strict=True)]
    )
    path = addresses.season_page(season.id)
    yield draw(
        path, "site/files/season.html", season=season, shown=shown, races=races, is_published_alone=is_published_alone
    )


def _player(person: NamedPlayer, contents: Contents) -> Iterator[Part]:
    """Yield a person's page, with their latest year, and one for each earlier year. A night then changes only one."""
    results, years = contents.results[person["id"]], defaultdict[str, list[Placing]](list)
    for placing in sorted(results.nights, key=lambda one: one.date, reverse=True):
        years[placing.date[:4]].append(placing)
    latest, *earlier = years or [""]
    for year in earlier:
        yield _page(
            addresses.player_page(person["id"], year),
            "site/files/player_year.html",
            person=person,
            year=year,
            nights=years[year],
        )
    yield _page(
        addresses.player_page(person["id"]),
        "site/files/player.html",
        person=person,
        year=latest,
        nights=years[latest],
        earlier=earlier,
        seasons=list(results.seasons.values())[::-1],
        competitions=results.competitions,
    )


def _replay(reader: Context, table_id: str) -> Files:
    """Draw a table after every step. Steps differ little, so the page holds each distinct line once."""
    if (replay := public_replay(reader, table_id)) is None:
        return
    path, lines, frames = addresses.replay_page(table_id), dict[str, int](), []
    for state, latest in zip(replay.states, [None, *replay.steps], strict=True):
        frame = draw(
            path, "site/files/replay_step.html", t={**replay.heading, **state}, latest=latest, last=len(replay.steps)
        )[1]
        frames.append([lines.setdefault(line.strip(), len(lines)) for line in frame.split("\n") if line.strip()])
    t, script = {**replay.heading, **replay.states[-1]}, {"lines": list(lines), "steps": frames}
    yield draw(path, "site/files/replay.html", t=t, steps=replay.steps, opens_at=replay.opens_at, frames=script)
