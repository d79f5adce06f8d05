"""Seating a round: propose sizes, draw, change by hand, and open the tables."""

import secrets
from collections import Counter
from collections.abc import Sequence
from typing import TypedDict

from events.competitions.partners import moved_with_partner, swapped_with_partners
from events.competitions.progress import Progress
from events.games.fields import Choice, Shape
from events.games.registry import find_game
from events.log.projection import existing
from events.nights import drawing
from events.nights.events import SEATING_CHANGED, SEATING_DRAWN, DrawnTable, SeatingDrawn, Seats
from events.nights.nights import find_night, find_open_night, house_rules, must_be_open, still_here
from events.nights.projections import Night, Seating, TablePlace, round_for
from events.nights.seating import (
    find_seating,
    moved,
    must_be_legal,
    must_still_hold,
    physical_numbers,
    seated_in,
    swapped,
)
from events.nights.table_sizes import Size, legal_sizes, officials, propose_sizes, start_with, with_fixed_partners
from events.refusal import Refusal, Stale
from events.roster.players import current_player, must_be_different_people
from events.tables.events import TableOrigin
from service.storage.append import Write
from service.storage.read import Read
from service.usecases.access.table_passes import take_up_pass
from service.usecases.callers import DIRECTOR, STAFF
from service.usecases.club.settings import event_time
from service.usecases.competitions.competitions import running
from service.usecases.competitions.offices import turns_in_office
from service.usecases.competitions.rounds import draw_planned_round, note_round_opened, why_outdated
from service.usecases.context import Context, command, query
from service.usecases.doubts import Warned, heed
from service.usecases.nights.clock import stop_last_rounds_clock
from service.usecases.nights.seating_scope import SeatingScope, repeats_in, scope_of
from service.usecases.paging import PAGE_SIZE, Page, page_of
from service.usecases.replies import Appended, Created
from service.usecases.roster.names import NamedPlayer, named
from service.usecases.tables.presence import playing_at
from service.usecases.tables.recording import seat_table

MOST_PEOPLE = 300
_METHOD = Shape(optional={"method": Choice(*drawing.METHODS)})


class TableSize(TypedDict):
    game: str
    people: int


class SizeProposal(TypedDict):
    tables: list[TableSize]
    sitting_out: int


class SizeProposals(TypedDict):
    players: list[NamedPlayer]
    sizes: dict[str, list[int]]  # the legal ones, by game
    proposals: list[SizeProposal]


class SeatedTable(TypedDict):
    game: str
    players: list[NamedPlayer]
    offices: list[str]
    repeats: int
    table: str | None
    number: int | None
    physical_number: int  # until it opens, the one that it would get


class ShownSeating(TypedDict):
    id: str
    night: str
    method: str
    seed: str
    drawn: str
    changes: int
    opened: bool
    competition: str | None
    round: int | None  # of that competition's plan
    tables: list[SeatedTable]
    sitting_out: list[NamedPlayer]


class DrawnSeating(Created, Warned):
    pass


class OpenedRound(Appended):
    round: int
    tables: list[str]


@query(*STAFF)
def propose_tables(
    context: Context, log: Read, night_id: str, games: Sequence[str] = (), players: Sequence[str] | None = None
) -> SizeProposals:
    """Propose legal table sizes, best first: by default for the night's games, and all who are here and free."""
    night = find_night(log, night_id)
    people, legal = _people(context, log, night, players), _legal(night, games)
    return {
        "players": named(log, people),
        "sizes": legal,
        "proposals": [
            {
                "tables": [TableSize(game=size.game, people=size.people) for size in sizes],
                "sitting_out": len(people) - _seats(sizes),
            }
            for sizes in propose_sizes(len(people), legal)
        ],
    }


@command(DIRECTOR)
def draw_seating(
    context: Context,
    log: Write,
    night_id: str,
    method: str | None = None,
    games: Sequence[str] = (),
    tables: Sequence[TableSize] = (),
    players: Sequence[str] | None = None,
    competition: str | None = None,
    rematches: bool = True,
) -> DrawnSeating:
    """Draw seats. Every draw is recorded, used or not, so nobody can quietly draw again until they like it.

    With a `competition`, or a season, standings and past meetings are its own. With a plan, this is its next round.
    """
    _METHOD.read({"method": method})
    night = find_open_night(log, night_id)
    scope = scope_of(log, night, competition)
    people = _people(context, log, night, players)
    if scope.progress:
        if games or tables:
            refusal = Refusal("not_with_plan", "The competition's plan sets the game and the tables.")
            raise refusal.adding(field="tables")
        turns = turns_in_office(log, context.installation.tables, scope.progress)
        data, doubts = draw_planned_round(scope.progress, night, people, method, turns)
    else:
        sizes = _chosen_sizes(night, len(people), games, tables)
        data, doubts = _draw(scope, night, people, sizes, method, rematches), []
    warned = heed(context, doubts)
    return {"id": log.append(log.new_id("d"), SEATING_DRAWN, data).stream, **warned}


def _draw(
    scope: SeatingScope, night: Night, people: Sequence[str], sizes: Sequence[Size], method: str | None, rematches: bool
) -> SeatingDrawn:
    earlier = scope.companies()
    method, seed = method or (drawing.MIX if earlier else drawing.DRAW), secrets.token_hex(16)
    played = Counter(player for company in earlier for player in company)
    playing = drawing.who_plays(drawing.by_lot(seed, people), _seats(sizes), played)
    met = drawing.meetings_in(company.intersection(playing) for company in earlier)
    places = scope.places() if method == drawing.STANDING else {}
    draw = drawing.Draw(method, playing, [size.people for size in sizes], met, places, rematches, earlier=earlier)
    seats = drawing.seats_for(draw)
    data = SeatingDrawn(
        night=night.id,
        method=method,
        seed=seed,
        tables=[DrawnTable(game=size.game, players=seated) for size, seated in zip(sizes, seats, strict=True)],
        sitting_out=[person for person in people if person not in playing],
    )
    if scope.competition:
        data["competition"] = scope.competition
    return data


@command(DIRECTOR)
def swap_seats(_context: Context, log: Write, seating_id: str, players: Sequence[str]) -> Appended:
    _, seating = _unopened(log, seating_id)
    if len(players) != 2:
        raise Refusal("bad_swap", "Choose the two people who change places.").adding(field="players")
    one, other = (current_player(log, player).id for player in players)
    if (progress := _progress_of(log, seating)) and progress.plan["partners"]:
        return _change(log, seating, swapped_with_partners(progress, seating, one, other))
    return _change(log, seating, swapped(seating, one, other))


@command(DIRECTOR)
def move_player(_context: Context, log: Write, seating_id: str, player: str, to: int | None) -> Appended:
    night, seating = _unopened(log, seating_id)
    player = current_player(log, player).id
    if (progress := _progress_of(log, seating)) and progress.plan["partners"]:
        return _change(log, seating, moved_with_partner(progress, night, seating, player, to))
    return _change(log, seating, moved(night, seating, player, to))


@command(DIRECTOR)
def open_seating(context: Context, log: Write, seating_id: str) -> OpenedRound:
    """Open all the tables of a seating as one round, under the night's house rules."""
    night, seating = _unopened(log, seating_id)
    must_still_hold(log, seating, playing_at(context, log, night.id))
    progress = _progress_of(log, seating)
    if progress and (outdated := why_outdated(progress, seating)):
        raise outdated
    round_number = round_for(log, night.id, seated_in(seating))
    timed = progress.rounds if progress and progress.plan["minutes"] else []
    stop_last_rounds_clock(log, night.id, round_number, timed_by_plan=any(one.night == night.id for one in timed))
    opened = []
    for table, number in zip(seating.tables, physical_numbers(log, seating), strict=True):
        extra = TableOrigin(seating=seating.id, round=round_number, physical_number=number)
        rules = house_rules(night, table["game"])
        if progress and progress.plan["partners"]:
            rules = with_fixed_partners(rules)
        play, players = start_with(rules, table["players"])
        opened.append(seat_table(log, night.id, play, players, rules["chip_value"], extra).id)
        take_up_pass(log, opened[-1])
    if progress:
        note_round_opened(log, progress, seating, opened)
    return {"position": log.size - 1, "round": seating.round or round_number, "tables": opened}


@query(*STAFF)
def show_seating(_context: Context, log: Read, seating_id: str) -> ShownSeating:
    return _describe(log, seating_id)


@query(*STAFF)
def list_seatings(
    _context: Context, log: Read, night_id: str, after: str | None = None, limit: int = PAGE_SIZE
) -> Page[ShownSeating]:
    """List every draw of a night, oldest first."""
    drawn = [seating.id for seating in log.find(Seating, night=find_night(log, night_id).id)]
    return page_of([each for each in drawn if each > (after or "")], limit, str, lambda each: _describe(log, each))


def _describe(log: Read, seating_id: str) -> ShownSeating:
    seating = find_seating(log, seating_id)
    repeats, numbers = repeats_in(log, seating), physical_numbers(log, seating)
    ids: Sequence[str | None] = seating.opened or [None] * len(seating.tables)
    return {
        "id": seating.id,
        "night": seating.night,
        "method": seating.method,
        "seed": seating.seed,
        "drawn": event_time(log, log.stream(seating.id)[0]),
        "changes": seating.changes,
        "opened": bool(seating.opened),
        "competition": seating.competition,
        "round": seating.round,
        "tables": [
            {
                "game": table["game"],
                "players": named(log, table["players"]),
                "offices": officials(find_game(table["game"])),
                "repeats": repeats[place],
                "table": table_id,
                "number": existing(log, TablePlace, table_id).number if table_id else None,
                "physical_number": numbers[place],
            }
            for place, (table, table_id) in enumerate(zip(seating.tables, ids, strict=True))
        ],
        "sitting_out": named(log, seating.sitting_out),
    }


def _people(context: Context, log: Read, night: Night, players: Sequence[str] | None) -> list[str]:
    here = still_here(log, night.id)
    if players is None:
        busy = playing_at(context, log, night.id)
        people = [player for player in here if player not in busy]
    else:
        must_be_different_people(log, players)
        people = [current_player(log, player).id for player in players]
    if len(people) > MOST_PEOPLE:
        raise Refusal("too_many_people", "One draw seats at most {most}. Name its `players`.", most=MOST_PEOPLE)
    for player in people:
        if player not in here:
            raise Refusal("not_here", "{player} is not here. Check them in first.", player=player)
    return people


def _legal(night: Night, games: Sequence[str]) -> dict[str, list[int]]:
    games = games or [rules["game"] for rules in night.settings["games"]]
    if not games:
        raise Refusal("no_games", "Choose the games, here or in the night's settings.").adding(field="games")
    return {game: legal_sizes(house_rules(night, game)) for game in dict.fromkeys(games)}


def _chosen_sizes(night: Night, people: int, games: Sequence[str], tables: Sequence[TableSize]) -> list[Size]:
    if games and tables:
        raise Refusal("games_or_tables", "Give either `games` or `tables`.").adding(field="tables")
    sizes = [Size(table["game"], table["people"]) for table in tables]
    for size in dict.fromkeys(sizes):
        must_be_legal(night, *size)
    sizes = sizes or next(iter(propose_sizes(people, _legal(night, games))), [])
    if not 0 < _seats(sizes) <= people:
        raise Refusal("too_few_people", "Too few are here and free for those tables: {people}.", people=people)
    return sizes


def _seats(sizes: Sequence[Size]) -> int:
    return sum(size.people for size in sizes)


def _progress_of(log: Read, seating: Seating) -> Progress | None:
    return Progress(log, running(log, seating.competition)) if seating.competition and seating.round else None


def _unopened(log: Read, seating_id: str) -> tuple[Night, Seating]:
    seating = find_seating(log, seating_id)
    if seating.opened:
        raise Stale("seating_opened", "These tables are open already. Change who sits where at the table itself.")
    return must_be_open(log, seating.night), seating


def _change(log: Write, seating: Seating, seats: Seats) -> Appended:
    return {"position": log.append(seating.id, SEATING_CHANGED, seats).position}
