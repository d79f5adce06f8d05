"""A spreadsheet's results, table by table, and the past nights that they go into."""

import datetime
from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Decimal
from hashlib import sha256
from itertools import count
from typing import Any

from events.files.projections import Imported
from events.games.registry import find_game
from events.log.event_type import NoData
from events.log.projection import existing
from events.nights.events import NIGHT_CLOSED, NIGHT_REOPENED, NightClosed
from events.nights.projections import Night
from events.refusal import Refusal
from events.roster.players import current_id
from events.standings.entered import EnteredLine, placed_lines
from events.standings.events import RESULTS_ENTERED
from events.standings.projections import Entered
from events.wording import say
from service.formats.sheets.entries import Entry, Figures, Sitting
from service.storage.append import Write
from service.storage.seasons import nights_between
from service.usecases.club.settings import club_tonight
from service.usecases.context import Context
from service.usecases.files.landing import Landing
from service.usecases.files.replies import SheetTally
from service.usecases.nights.nights import start_night
from service.usecases.standings.entering import enter_results


class PastResults:
    """Enters a spreadsheet's tables, and counts them in `tally` under `tables`, `replaced`, `skipped` and `nights`."""

    def __init__(self, context: Context, log: Write, tally: SheetTally, landing: Landing, *, replace: bool) -> None:
        self._context, self._log, self._tally, self._replace = context, log, tally, replace
        self._landing = landing
        self._nights: dict[datetime.date, str] = {}
        self._to_close: list[str] = []

    def add_table(self, sitting: Sitting, table: dict[str, Entry]) -> None:
        log, lines = self._log, _lines(sitting, table)
        first = next(iter(table.values()))
        # A row that names a pair is the entry of both its players.
        scale, in_pairs = first.scale, len(set(map(id, table.values()))) < len(table)
        stated = placed_lines(find_game(sitting.game), lines)
        fingerprint, earlier, versions = self._earlier(sitting, {line.player for line in lines})
        # Figures that were corrected here since are not brought back by the same old file, unless that is asked for.
        if stated in (versions[-1:] if self._replace else versions):
            self._tally["skipped"] += 1
        elif earlier is None:
            night = self._night(date := self._landing.date_for(sitting.date))
            self._landing.note(first.spot, sitting.date, date)
            self._tally["tables"].append(
                enter_results(log, night, sitting.game, lines, fingerprint=fingerprint, scale=scale, in_pairs=in_pairs)
            )
        elif self._replace:
            night = self._opened(existing(log, Night, existing(log, Entered, earlier).night))
            self._tally["replaced"].append(
                enter_results(log, night, sitting.game, lines, replaces=earlier, scale=scale, in_pairs=in_pairs)
            )
        else:
            raise Refusal(
                "results_differ",
                "This table of {date} was imported before with other figures. Give `--replace` to take these, or, if "
                "it is another round, say so in a column called Round.",
                date=sitting.date.isoformat(),
            ).adding(field="replace")

    def _earlier(self, sitting: Sitting, players: set[str]) -> tuple[str, str | None, list[Any]]:
        """Find a table's fingerprint and, if it was imported before, the id and every version of its results.

        A table is known by its date, game, label and any one of its players, so a mended name makes no second table.
        """
        for fingerprint in _fingerprints(sitting):
            imported = self._log.get(Imported, fingerprint)
            if imported is None:
                break
            if existing(self._log, Night, existing(self._log, Entered, imported.table_id).night).cancelled_at:
                continue
            versions = [
                sorted([current_id(self._log, player), *figures] for player, *figures in event.data["lines"])
                for event in RESULTS_ENTERED.among(self._log.stream(imported.table_id))
            ]
            if any(line[0] in players for lines in versions for line in lines):
                return fingerprint, imported.table_id, versions
        return fingerprint, None, []

    def _night(self, date: datetime.date) -> str:
        if date not in self._nights:
            nights, chosen = nights_between(self._log, str(date), str(date)), self._landing.chosen
            nights.sort(key=lambda night: (night.id != (chosen and chosen.id), night.closed_at is not None))
            self._nights[date] = self._opened(nights[0]) if nights else self._new_night(date)
        return self._nights[date]

    def _new_night(self, date: datetime.date) -> str:
        night = start_night(self._log, date)
        self._tally["nights"].append(date.isoformat())
        if date < club_tonight(self._context, self._log):
            self._to_close.append(night)
        return night

    def _opened(self, night: Night) -> str:
        """Reopen a night if an import closed it, and return its id. One that a person closed stays closed."""
        closing = None if night.closed_at is None else self._log.event(night.closed_at)
        if NIGHT_CLOSED.matches(closing) and closing.data.get("by_import"):
            reason = say("More results were imported.").render(translate=self._context.translate)
            self._log.append(night.id, NIGHT_REOPENED, NoData(), {"reason": reason})
            self._to_close.append(night.id)
        return night.id

    def close_past_nights(self) -> None:
        for night in self._to_close:
            self._log.append(night, NIGHT_CLOSED, NightClosed(by_import=True))


def is_fractional(figures: Figures) -> bool:
    return figures.points is not None and figures.points != int(figures.points)


def _lines(sitting: Sitting, table: dict[str, Entry]) -> list[EnteredLine]:
    """Make a table's lines, with points rounded whole. Places are settled first, so that rounding makes no ties."""
    figures = {player: entry.figures for player, entry in table.items()}
    lines = [
        EnteredLine(player, place, None if points is None else int(points.to_integral_value(ROUND_HALF_UP)), chips)
        for player, (place, points, chips) in figures.items()
    ]
    if not any(map(is_fractional, figures.values())):
        return lines
    exact = sorted(each.points for each in figures.values() if each.points is not None)
    order: dict[Decimal | None, int] = {points: index for index, points in enumerate(exact)}
    ordered = [line._replace(points=order.get(figures[line.player].points)) for line in lines]
    places = {player: place for player, place, *_ in placed_lines(find_game(sitting.game), ordered)}
    return [line._replace(place=places[line.player]) for line in lines]


def _fingerprints(sitting: Sitting) -> Iterator[str]:
    return (sha256("\n".join(map(str, ("sheet", *sitting, number))).encode()).hexdigest() for number in count())
