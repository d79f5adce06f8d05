"""An outline of everything published, read from one snapshot. It tells which pages of a site have changed."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from typing import NamedTuple

import orjson

from events.competitions.events import COMPETITION_PUBLISHED, LINES_PUBLISHED, STANDINGS
from events.duplicate.events import PAIRS_PUBLISHED
from events.duplicate.publishing import PairFigure
from events.nights.projections import Night
from events.proofs.events import PERSON_ERASED
from events.roster.players import current_id
from events.roster.projections import PLACEHOLDER, Player
from events.site.projections import ChosenReplay
from events.standings.events import FIGURES_PUBLISHED, PUBLICATION_MADE
from events.standings.projections import Publication, Season
from events.standings.publishing import NIGHT, SEASON, TABLE, Figure, latest_standing
from events.tables.events import restatements_stream
from events.tables.projections import TableRow
from service.storage.history import mentions_before
from service.storage.read import Read
from service.usecases.callers import STAFF
from service.usecases.context import Context, query
from service.usecases.proofs.keys import announced_keys
from service.usecases.roster.names import NAMELESS, NamedPlayer, by_name, named, shown_names
from service.usecases.site.replays import first_sale_of_chips
from service.usecases.standings.publishing import describe_version

Named = tuple[str, str | None]  # a player's id, and the digest of the name under which they were published


class Placing(NamedTuple):
    """How a person did on a night, in a competition or in a season."""

    id: str
    date: str
    name: str | None
    place: int | None
    out_of: int
    tables: Sequence[tuple[str, int | None, int]] = ()  # each one's game, their place, and how many played
    pair: str | None = None


class NightOutline(NamedTuple):
    id: str
    date: str
    name: str | None
    version: int
    stamp: str
    winners: list[str]
    players: int


class CompetitionOutline(NamedTuple):
    id: str
    name: str
    version: int
    stamp: str


class SeasonOutline(NamedTuple):
    id: str
    name: str
    nights: list[NightOutline]  # in order
    scores: list[dict[str, str | None]]  # by person, as published with each of those nights


class PlayerOutline(NamedTuple):
    nights: list[Placing]
    competitions: list[Placing]
    seasons: dict[str, Placing]


class ReplayOutline(NamedTuple):
    table: str
    night: str
    stamp: str


class Contents(NamedTuple):
    origin: str  # of the log. It changes with a restore, after which every page is drawn again
    last_erasure: int | None  # its position. An erased name may be in any title, so that too redraws every page
    nights: list[NightOutline]  # in order
    competitions: list[CompetitionOutline]  # the latest first
    seasons: list[SeasonOutline]  # the latest first
    replays: list[ReplayOutline]
    people: list[NamedPlayer]  # those who have a page, in alphabetical order
    results: dict[str, PlayerOutline]  # by person
    page_of: dict[str, str]  # for each published id, the person whose page it leads to


def stamp_of(*inputs: object) -> str:
    """Digest what a page is drawn from. The page is drawn again only when this stamp changes."""
    return sha256(orjson.dumps(inputs, default=list)).hexdigest()[:24]


@query(*STAFF)
def outline_site(_context: Context, log: Read) -> Contents:
    log.shows_initials = True
    versions: defaultdict[str, list[Publication]] = defaultdict(list)
    for version in log.find(Publication):
        versions[version.night].append(version)
    standing = {subject: found for subject, found in versions.items() if latest_standing(found)}
    held, reader = log.get_many(Night, standing), _Reader(log)
    in_order = sorted(held.values(), key=lambda night: (night.date, night.id))
    nights = [reader.night(standing[night.id]) for night in in_order if night.cancelled_at is None]
    others = sorted((found for id, found in standing.items() if id not in held), key=lambda found: -found[-1].position)
    competitions = [reader.competition(found) for found in others]
    return Contents(
        origin=announced_keys(log)[-1].name,
        last_erasure=next(mentions_before(log, PERSON_ERASED.name, log.size), None),
        nights=nights,
        competitions=competitions,
        seasons=list(reader.seasons.values())[::-1],
        replays=_replays(log),
        people=by_name(named(log, set(reader.page_of.values()))),
        results=reader.results,
        page_of=reader.page_of,
    )


class _Reader:
    """Reads each version that stands, and files its figures under their seasons and people."""

    def __init__(self, log: Read) -> None:
        self._log = log
        self._shown: dict[Named, tuple[str, str | None]] = {}  # the name as it is shown, and whose page it leads to
        self._season_called = {
            event.texts.get("name"): season.id for season in log.find(Season) for event in log.stream(season.id)
        }
        self.seasons: dict[str, SeasonOutline] = {}
        self.page_of: dict[str, str] = {}
        self.results: defaultdict[str, PlayerOutline] = defaultdict(lambda: PlayerOutline([], [], {}))

    def night(self, versions: Sequence[Publication]) -> NightOutline:
        """Outline a night by its latest version that stands. Its stamp covers the names in every version."""
        log, mentioned = self._log, dict[Named, None]()
        for version in (one for one in versions if one.withdrawn_at is None):
            *parts, made = log.stream(version.stream)
            figures = [Figure(*one) for part in FIGURES_PUBLISHED.among(parts) for one in part.data["figures"]]
            pairs = [PairFigure(*one) for part in PAIRS_PUBLISHED.among(parts) for one in part.data["pairs"]]
            mentioned |= dict.fromkeys((figure.player, figure.name) for figure in figures)
            mentioned |= dict.fromkeys((id, name) for pair in pairs for id, name in pair.players if id)
        data = PUBLICATION_MADE.expect(made).data
        # Which boards are released, and their hands, are read from the night's own stream as it now stands.
        stamp = self._stamp(versions, mentioned, log.version(version.night))
        name, season_name = log.text(data["night_name"]), log.text(data["season_name"])
        placed = [one for one in figures if one.part == NIGHT]
        winners = [self._shown[one.player, one.name][0] for one in placed if one.place == 1]
        outline = NightOutline(version.night, data["date"], name, version.version, stamp, winners, len(placed))
        self._file_night(outline, figures, pairs)
        if data["season_name"] and (season := self._season_called.get(data["season_name"])):
            self._file_season(season, season_name or NAMELESS, outline, [one for one in figures if one.part == SEASON])
        return outline

    def competition(self, versions: Sequence[Publication]) -> CompetitionOutline:
        log, mentioned = self._log, dict[Named, None]()
        for version in (one for one in versions if one.withdrawn_at is None):
            *parts, made = log.stream(version.stream)
            lines = [line for part in LINES_PUBLISHED.among(parts) for line in part.data["lines"]]
            mentioned |= dict.fromkeys(
                one for line in lines for one in zip(line["players"], line["names"], strict=True)
            )
        outline = COMPETITION_PUBLISHED.expect(made).data["outline"]
        name, stamp = log.text(outline["name"]) or NAMELESS, self._stamp(versions, mentioned)
        ranked, date = [line for line in lines if line["part"] == STANDINGS], max(outline["dates"], default="")
        for line in ranked:
            placing = Placing(version.night, date, name, line["place"], len(ranked))
            for person in filter(None, map(self.page_of.get, line["players"])):
                self.results[person].competitions.append(placing)
        return CompetitionOutline(version.night, name, version.version, stamp)

    def _stamp(self, versions: Sequence[Publication], mentioned: Mapping[Named, None], *more: object) -> str:
        """Digest the notes and names on a night's or a competition's pages. Its published figures never change."""
        for one in mentioned.keys() - self._shown.keys():
            self._look_up(*one)
        described = [(one.stream, describe_version(self._log, one)) for one in versions]
        return stamp_of(described, list(map(self._shown.__getitem__, mentioned)), more)

    def _look_up(self, player_id: str, digest: str | None) -> None:
        """Find how a name is shown, and whose page it links to. Blank seats and erased people have no page."""
        log = self._log
        person = log.get(Player, current_id(log, player_id))
        if person and person.status != PLACEHOLDER and log.text(person.name):
            self.page_of[player_id] = person.id
        name = shown_names(log, {player_id: digest})[player_id]
        self._shown[player_id, digest] = name, self.page_of.get(player_id)

    def _file_night(self, night: NightOutline, figures: Iterable[Figure], pairs: Sequence[PairFigure]) -> None:
        parts: defaultdict[str, list[Figure]] = defaultdict(list)
        for figure in figures:
            parts[figure.table or figure.part].append(figure)
        tables = defaultdict(list)
        for seated in (seated for seated in parts.values() if seated[0].part == TABLE):
            for figure in seated:
                tables[self.page_of.get(figure.player)].append((figure.game or "", figure.place, len(seated)))
        placings = {
            person: Placing(*night[:3], figure.place, len(parts[NIGHT]), tables[person])
            for figure in reversed(parts[NIGHT])
            if (person := self.page_of.get(figure.player))
        }
        for pair in pairs:
            rivals = sum(other.field == pair.field for other in pairs)
            for person in filter(None, (self.page_of.get(id or "") for id, _ in pair.players)):
                # The pair's place stands for the night's, unless they played something else as well.
                if len(tables[person]) > 1 and person in placings:
                    placings[person] = placings[person]._replace(pair=pair.pair)
                else:
                    placings[person] = Placing(*night[:3], pair.place, rivals, (), pair.pair)
        for person, placing in placings.items():
            self.results[person].nights.append(placing)

    def _file_season(self, season_id: str, name: str, night: NightOutline, table: Sequence[Figure]) -> None:
        if not table:
            return
        before = self.seasons.get(season_id) or SeasonOutline(season_id, name, [], [])
        self.seasons[season_id] = season = before._replace(name=name)
        season.nights.append(night)
        season.scores.append({self.page_of.get(one.player, one.player): one.score for one in reversed(table)})
        ranked = sum(one.place is not None for one in table)
        for one in reversed(table):
            if person := self.page_of.get(one.player):
                self.results[person].seasons[season_id] = Placing(season_id, night.date, name, one.place, ranked)


def _replays(log: Read) -> list[ReplayOutline]:
    """List the chosen replays, each with a digest of whatever decides whether and how it shows."""
    is_priced, outlines = first_sale_of_chips(log) is not None, []
    for row in log.get_many(TableRow, (chosen.table_id for chosen in log.find(ChosenReplay))).values():
        streams = [log.version(stream) for stream in (row.id, restatements_stream(row.id), row.night)]
        is_published = bool(latest_standing(log.find(Publication, night=row.night)))
        stamp = stamp_of(streams, is_priced, is_published, named(log, row.players))
        outlines.append(ReplayOutline(row.id, row.night, stamp))
    return outlines
