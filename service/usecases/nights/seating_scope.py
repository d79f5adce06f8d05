"""What a draw looks back on: the night alone, or a whole competition or season."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from events.competitions.entrants import Entrants
from events.competitions.progress import Progress
from events.competitions.projections import Competition, Round
from events.nights.drawing import meetings_in, repeats
from events.nights.nights import companies, find_night, tables_in_play
from events.nights.projections import Night, Seating, TablePlace
from events.refusal import Refusal
from events.roster.players import current_id
from events.standings.projections import Season
from events.wording import quoted
from service.storage.read import Read
from service.usecases.competitions.competitions import held_nights, running
from service.usecases.competitions.rounds import round_in_play
from service.usecases.competitions.seasons import competition_or_season
from service.usecases.standings.standings import competition_standings, night_standings


class SeatingScope(NamedTuple):
    log: Read
    night: Night
    competition: str | None
    progress: Progress | None  # if the competition has a plan

    def companies(self) -> list[set[str]]:
        """List the groups who have sat together, by current id."""
        return [company for _, company in _tables(self.log, self.night, self.competition)]

    def places(self) -> dict[str, int]:
        if self.competition is None:
            return {row["player"]: row["place"] for row in night_standings(self.log, self.night.id)}
        return {
            row["player"]: row["place"] for row in competition_standings(self.log, self.competition) if row["place"]
        }


def scope_of(log: Read, night: Night, competition_id: str | None) -> SeatingScope:
    """Check that a competition's round can be drawn on a night."""
    if competition_id is None:
        return SeatingScope(log, night, None, None)
    if not (log.get(Season, competition_id) or log.get(Competition, competition_id)):
        raise Refusal("unknown_competition", "This club has no competition {id}.", id=quoted(competition_id)).adding(
            field="competition"
        )
    competition = None if log.get(Season, competition_id) else running(log, competition_id)
    if night not in _nights(log, night, competition_id):
        raise Refusal("not_in_competition", "The night of {date} is not one of this competition's.", date=night.date)
    if competition and competition.plan:
        return SeatingScope(log, night, competition_id, Progress(log, competition))
    drawn = {
        table for one in log.find(Seating, night=night.id) if one.competition == competition_id for table in one.opened
    }
    if any(table.id in drawn for table in tables_in_play(log, night.id)):
        raise round_in_play()
    return SeatingScope(log, night, competition_id, None)


def repeats_in(log: Read, seating: Seating) -> list[int]:
    """Count, for each table of a seating, the meetings among its people before the draw.

    A planned round counts meetings of entrants, as its draw does. So partners are no repeat, and a rematch is one.
    """
    tables = [set(table["players"]) for table in seating.tables]
    held = dict(_tables(log, find_night(log, seating.night), seating.competition))
    if seating.competition and seating.round:
        entrants = Entrants(log, seating.competition)
        tables = _as_entrants(entrants, seating.round, tables)
        earlier = [
            company
            for round_ in log.find(Round, competition=seating.competition)
            if round_.number < seating.round
            for company in _as_entrants(entrants, round_.number, (held.get(one["table"], ()) for one in round_.tables))
        ]
    else:
        # An id's first letter tells its kind, and the rest its age. Results that were entered whole may be of any time.
        earlier = [held[table] for table in held if table[1:] < seating.id[1:] or not log.get(TablePlace, table)]
    seated = {one for table in tables for one in table}
    met = meetings_in(company & seated for company in earlier)
    return [repeats([list(table)], met) for table in tables]


def _as_entrants(entrants: Entrants, round_number: int, groups: Iterable[Iterable[str]]) -> list[set[str]]:
    playing_for = entrants.playing_for(round_number)
    return [{playing_for.get(player, player) for player in group} for group in groups]


def _nights(log: Read, night: Night, competition_id: str | None) -> list[Night]:
    if competition_id is None:
        return [night]
    return held_nights(log, competition_or_season(log, competition_id))


def _tables(log: Read, night: Night, competition_id: str | None) -> Iterator[tuple[str, set[str]]]:
    for held in _nights(log, night, competition_id):
        for table, company in companies(log, held.id).items():
            yield table, {current_id(log, player) for player in company}
