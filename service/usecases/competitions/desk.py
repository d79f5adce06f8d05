"""A competition as its director runs it: the one next step, and what there is to choose from in mending a round."""

from collections.abc import Sequence
from typing import TypedDict

from events.competitions.progress import DRAW, PLAY, Progress, find_competition
from events.competitions.projections import Competition, CompetitionNight
from events.nights.nights import find_night, still_here
from events.nights.projections import Night, Seating, TablePlace
from events.nights.seating import find_seating
from events.standings.projections import Entered
from events.standings.seasons import seasons_on
from events.tables.projections import TableRow
from service.storage.nights import latest_nights
from service.storage.read import Read
from service.usecases.callers import STAFF
from service.usecases.competitions.competitions import describe_competition, held_nights
from service.usecases.competitions.entering import entries_are_open
from service.usecases.competitions.publishing import publication_state
from service.usecases.competitions.replies import CompetitionDetails, CutInDoubt, NamedEntrant, NextStep
from service.usecases.competitions.rounds import orderable_ties, why_outdated
from service.usecases.competitions.standings import ProgressView
from service.usecases.context import Context, query
from service.usecases.nights.nights import NightSummary, describe_night
from service.usecases.roster.names import NAMELESS, NamedPlayer, PlayerNames, by_name, named
from service.usecases.standings.replies import PublicationState

MOST_OFFERED = 5  # a night offers to carry on only this many of the newest competitions


class CompetitionDesk(TypedDict):
    competition: CompetitionDetails
    publication: PublicationState | None
    next: NextStep | None  # None with no plan, or once cancelled
    wrong_cuts: list[CutInDoubt]
    night: NightSummary | None  # on which the next step is taken
    is_own_night: bool  # or else it must be added to the competition first
    is_drawn: bool  # the next round is drawn, and waits to be opened
    takes_entries: bool
    not_entered: list[NamedPlayer]  # of those who are here
    not_here: list[NamedPlayer]  # of those who are due to play


class TieToOrder(TypedDict):
    level: list[NamedEntrant]
    places: int | None  # how many go on, while the tie holds up the next round


class UncountedTable(TypedDict):
    table: str
    date: str
    number: int | None
    players: list[NamedPlayer]


class Ranking(TypedDict):
    id: str
    name: str


@query(*STAFF)
def competition_desk(context: Context, log: Read, competition_id: str) -> CompetitionDesk:
    """Give a competition's next step, on whichever night is being played."""
    return _desk(context, log, find_competition(log, competition_id), None)


@query(*STAFF)
def night_desks(context: Context, log: Read, night_id: str) -> list[CompetitionDesk]:
    """Give the next step of each competition of a night, and of any unfinished one that has no open night."""
    night = find_night(log, night_id)
    own = log.get_many(Competition, (one.competition for one in log.find(CompetitionNight, night=night.id)))
    desks = [_desk(context, log, one, night) for _, one in sorted(own.items()) if not one.cancelled]
    for other in log.find(Competition)[-MOST_OFFERED:] if night.is_open else ():
        if other.plan and not other.cancelled and other.id not in own:
            is_waiting = all(not held.is_open and held.date <= night.date for held in held_nights(log, other))
            if is_waiting and not Progress(log, other).is_finished:
                desks.append(_desk(context, log, other, night))
    return desks


@query(*STAFF)
def list_ties(context: Context, log: Read, competition_id: str) -> list[TieToOrder]:
    """List the ties that a director can put in order now, beginning with those that hold up the next round."""
    progress = Progress(log, find_competition(log, competition_id))
    view = ProgressView(log, progress, context.translate)
    return [TieToOrder(level=view.entrants(level), places=places) for level, places in orderable_ties(progress)]


@query(*STAFF)
def uncounted_tables(_context: Context, log: Read, competition_id: str) -> list[UncountedTable]:
    """List the tables and entered results of the plan's game, on its nights, that count in no round."""
    progress, found = Progress(log, find_competition(log, competition_id)), []
    game = progress.plan["game"]
    counted = {table.id for round_ in progress.rounds for table in round_.tables}
    for night in held_nights(log, progress.competition):
        tables = {
            one.id: one.players
            for one in log.find(TableRow, night=night.id)
            if one.game == game and not one.is_abandoned
        }
        for entered in log.find(Entered, night=night.id):
            if entered.game == game and entered.lines:
                tables[entered.id] = [result.player for result in entered.results()]
        for table in sorted(tables.keys() - counted):
            number = place.physical_number if (place := log.get(TablePlace, table)) else None
            found.append(UncountedTable(table=table, date=night.date, number=number, players=named(log, tables[table])))
    return found


@query(*STAFF)
def rankings_of_night(_context: Context, log: Read, night_id: str) -> list[Ranking]:
    """List the seasons, and the competitions with no plan, whose standings and meetings a night's draw can go by."""
    night = find_night(log, night_id)
    own = log.get_many(Competition, (one.competition for one in log.find(CompetitionNight, night=night.id)))
    leagues = [(one.id, one.name) for one in own.values() if not (one.plan or one.cancelled)]
    seasons = [(one.id, one.name) for one in seasons_on(log, night.date)]
    return [Ranking(id=ranking, name=log.text(name) or NAMELESS) for ranking, name in (*leagues, *seasons)]


@query(*STAFF)
def why_draw_is_outdated(context: Context, log: Read, seating_id: str) -> str | None:
    """Say why a planned round could not open as it is drawn, if there is a reason."""
    seating = find_seating(log, seating_id)
    if not (seating.competition and seating.round):
        return None
    refusal = why_outdated(Progress(log, find_competition(log, seating.competition)), seating)
    return refusal.sentence.render(PlayerNames(log), context.translate) if refusal else None


def _desk(context: Context, log: Read, competition: Competition, night: Night | None) -> CompetitionDesk:
    progress = Progress(log, competition) if competition.plan else None
    desk = CompetitionDesk(
        competition=describe_competition(log, competition),
        publication=publication_state(log, competition, progress),
        next=None,
        wrong_cuts=[],
        night=None,
        is_own_night=False,
        is_drawn=False,
        takes_entries=False,
        not_entered=[],
        not_here=[],
    )
    if progress is None or competition.cancelled:
        return desk
    view, step = ProgressView(log, progress, context.translate), progress.next_step
    desk["next"], desk["wrong_cuts"] = view.next_step(), view.wrong_cuts()
    desk["takes_entries"] = entries_are_open(progress)
    if night := _night_of_step(log, progress, night):
        here, entered = still_here(log, night.id), progress.entrants.playing_for(step.round)
        due = (player for entrant in step.field for player in progress.entrants.lineup(entrant, step.round))
        desk["night"], desk["is_own_night"] = describe_night(log, night), night.id in competition.nights
        desk["is_drawn"] = step.kind == DRAW and _is_drawn(progress, log.find(Seating, night=night.id))
        desk["not_entered"] = by_name(named(log, (player for player in here if player not in entered)))
        desk["not_here"] = by_name(named(log, set(due).difference(here)))
    return desk


def _night_of_step(log: Read, progress: Progress, watched: Night | None) -> Night | None:
    """Find the night of the round in play, or else an open one for the next round: the `watched` one, if it will do."""
    step = progress.next_step
    if step.kind == PLAY:
        return find_night(log, progress.rounds[step.round - 1].night)
    if watched and watched.is_open:
        return watched
    reached = find_night(log, progress.rounds[-1].night).date if progress.rounds else ""
    own = [night for night in held_nights(log, progress.competition) if night.is_open and night.date >= reached]
    begun = [night for night in reversed(own) if still_here(log, night.id)]
    spare = [night for night in latest_nights(log, 1, is_open=True) if night.date >= reached]
    return next(iter((*begun, *own, *spare)), None)


def _is_drawn(progress: Progress, seatings: Sequence[Seating]) -> bool:
    wanted = progress.competition.id, progress.next_step.round
    return any((last.competition, last.round) == wanted and not last.opened for last in seatings[-1:])
