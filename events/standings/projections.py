"""Each player's results at finished tables, from which all standings are made; and seasons and publications."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from events.log.envelope import Event
from events.log.projection import Rows, existing, projection
from events.roster.projections import PLACEHOLDER, Player
from events.standings.events import (
    POINTS,
    PublicationMade,
    PublicationWithdrawn,
    ResultsEntered,
    SeasonRules,
    SeasonSet,
)
from events.weekdays import weekday_of

_POOLED = "pooled "


def pooled(scale: str) -> str:
    """Mark the scale of a ranking that the first release stored. Until settled, it is still added to other points."""
    return _POOLED + scale


def true_scale(scale: str) -> str:
    return scale.removeprefix(_POOLED)


@projection("proj_results", key_size=2, indexes=[("night",), ("player", "night")], version=2)
class Result(NamedTuple):
    table_id: str
    player: str
    night: str
    game: str
    place: int
    tied: int  # how many share the place, this player included
    table_size: int
    chips: int
    points: int
    scale: str = POINTS  # what the points measure

    @property
    def margin(self) -> int:
        """Opponents placed below, less opponents placed above."""
        return self.table_size - self.tied - 2 * (self.place - 1)


@projection("proj_standings", key_size=3, version=2)
class Total(NamedTuple):
    """Running sums of results, so that all-time standings cost the same in a club's twentieth year."""

    game: str
    player: str
    scale: str
    tables: int = 0
    wins: int = 0
    margin: int = 0
    chips: int = 0
    points: int = 0

    def plus(self, result: Result, sign: int = 1) -> "Total":
        return Total(
            self.game,
            self.player,
            self.scale,
            self.tables + sign,
            self.wins + sign * (result.place == 1),
            self.margin + sign * result.margin,
            self.chips + sign * result.chips,
            self.points + sign * result.points,
        )


@projection("proj_ranked_tables", key_size=2)
class RankedTable(NamedTuple):
    """A table whose results are left out of the standings, because a duplicate ranking already counts them."""

    night: str
    table_id: str


def hand_over_to_ranking(rows: Rows, table: RankedTable, results: Iterable[Result]) -> None:
    """Take a table's results out of the running totals, and keep its later results out too."""
    for result in results:
        _count(rows, result, -1)
    rows.put(table)


def take_back_from_ranking(rows: Rows, table: RankedTable, results: Iterable[Result]) -> None:
    """Let a table count by itself again."""
    rows.delete(RankedTable, *table)
    for result in results:
        _count(rows, result, 1)


def restate(rows: Rows, before: Iterable[Result], after: Iterable[Result]) -> None:
    """Replace one table's results."""
    for result in before:
        rows.delete(Result, result.table_id, result.player)
        _count(rows, result, -1)
    for result in after:
        rows.put(result)
        _count(rows, result, 1)


def _count(rows: Rows, result: Result, sign: int) -> None:
    # Every blank seat of an import is a new player, and would add a row for ever.
    if (player := rows.get(Player, result.player)) and player.status == PLACEHOLDER:
        return
    if rows.get(RankedTable, result.night, result.table_id):
        return
    key = result.game, result.player, result.scale
    total = (rows.get(Total, *key) or Total(*key)).plus(result, sign)
    if total.tables:
        rows.put(total)
    else:
        rows.delete(Total, *key)


@projection("proj_entered", indexes=[("night",)], version=2)
class Entered(NamedTuple):
    id: str
    night: str
    game: str
    lines: list[list[Any]]  # player, place, points, chips; none once withdrawn
    scale: str = POINTS
    replaced: list[list[Any]] | None = None  # the lines as they were before a director replaced them by hand
    in_pairs: bool = False  # they came from a spreadsheet that named pairs

    def results(self) -> list[Result]:
        sharing, size = Counter(place for _, place, _, _ in self.lines), len(self.lines)
        return [
            Result(self.id, player, self.night, self.game, place, sharing[place], size, chips, points, self.scale)
            for player, place, points, chips in self.lines
        ]


def enter(rows: Rows, event: Event[ResultsEntered]) -> None:
    data = event.data
    before = rows.get(Entered, event.stream) or Entered(event.stream, data["night"], data["game"], [])
    after = before._replace(lines=data["lines"], scale=data.get("scale", before.scale), replaced=None)
    after = after._replace(in_pairs=data.get("in_pairs", before.in_pairs))
    if "reason" in event.texts:
        after = after._replace(replaced=before.lines if before.replaced is None else before.replaced)
    replace_entered(rows, before, after)


def replace_entered(rows: Rows, before: Entered, after: Entered) -> None:
    rows.put(after)
    restate(rows, before.results(), after.results())


@projection("proj_seasons")
class Season(NamedTuple):
    id: str
    name: str | None
    starts: str
    ends: str  # inclusive
    rules: SeasonRules
    version: int  # 1 when opened, and one more with each change
    weekday: int | None = None  # the only day of the week whose nights it takes

    def takes(self, date: str) -> bool:
        return self.starts <= date <= self.ends and self.weekday in (None, weekday_of(date))


def set_season(rows: Rows, event: Event[SeasonSet]) -> None:
    data, before = event.data, rows.get(Season, event.stream)
    name = event.texts.get("name", before.name if before else None)
    dates = data["starts"], data["ends"]
    rows.put(Season(event.stream, name, *dates, data["rules"], event.version, data.get("weekday")))


@projection("proj_publications", key_size=2, version=2)
class Publication(NamedTuple):
    night: str  # or a competition
    version: int
    stream: str  # whose events hold the figures
    position: int
    recorded: str
    note: str | None
    withdrawn_at: int | None = None


def publish(rows: Rows, event: Event[PublicationMade]) -> None:
    night, version = event.data["night"], event.data["version"]
    rows.put(Publication(night, version, event.stream, event.position, event.recorded, event.texts.get("note")))


def withdraw_publication(rows: Rows, event: Event[PublicationWithdrawn]) -> None:
    version = existing(rows, Publication, event.data["night"], event.data["version"])
    rows.put(version._replace(withdrawn_at=event.position))
