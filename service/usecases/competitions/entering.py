"""Entering a competition, withdrawing from it, and naming substitutes."""

from collections.abc import Iterator, Sequence

from events.competitions.events import (
    ENTRANT_CHANGED,
    ENTRANTS_ENTERED,
    KNOCKOUT,
    SUBSTITUTE_NAMED,
    WITHDRAWAL_SET,
    EntrantChanged,
    EntrantsEntered,
    SubstituteNamed,
    WithdrawalSet,
)
from events.competitions.plans import MOST_ENTRANTS, entrant_size
from events.competitions.progress import Progress, find_competition
from events.competitions.projections import Entry, entrant_id
from events.refusal import NotFound, Refusal
from events.roster.players import current_player, must_be_different_people
from events.roster.projections import PLACEHOLDER
from events.wording import quoted, say
from service.storage.append import Write
from service.storage.read import Read
from service.usecases.callers import DIRECTOR, STAFF
from service.usecases.competitions.competitions import running
from service.usecases.competitions.replies import ListedEntrant
from service.usecases.context import Context, command, query
from service.usecases.doubts import Doubt, WarnedAppended, heed
from service.usecases.paging import PAGE_SIZE, Page, slice_of
from service.usecases.replies import Appended
from service.usecases.roster.names import named


class Entered(Appended):
    entrants: list[str]


@command(DIRECTOR)
def enter(_context: Context, log: Write, competition_id: str, entrants: Sequence[Sequence[str]]) -> Entered:
    """Enter players or partnerships. A late entry gets the plan's score for the rounds that it has missed."""
    progress = Progress(log, running(log, competition_id))
    if not entries_are_open(progress):
        raise Refusal("entries_closed", "Entries are closed, since some entrants have already gone out.")
    if not 0 < len(entrants) <= MOST_ENTRANTS - len(progress.entrants.by_id):
        raise Refusal("too_many_people", "A competition has 1 to {most} entrants.", most=MOST_ENTRANTS)
    checked = [_players(log, progress, players) for players in entrants]
    _must_be_new(log, progress, [player for players in checked for player in players])
    data = EntrantsEntered(entrants=checked, round=len(progress.rounds) + 1)
    position = log.append(progress.competition.id, ENTRANTS_ENTERED, data).position
    return {"position": position, "entrants": [entrant_id(position, count + 1) for count in range(len(checked))]}


@command(DIRECTOR)
def change_entrant(
    context: Context, log: Write, competition_id: str, entrant: str, players: Sequence[str]
) -> WarnedAppended:
    """Mend who was entered, or with no players strike the entry."""
    progress = Progress(log, running(log, competition_id))
    entry = _find_entry(progress, entrant)
    checked = _players(log, progress, players) if players else []
    if checked == entry.players:
        raise Refusal("no_change", "Say what should change.")
    _must_be_new(log, progress, [player for player in checked if player not in entry.players])
    must_be_different_people(log, checked)
    warned = heed(context, _has_played(progress, entry, checked))
    for stored in progress.entrants.entered_as(entry.id):
        log.append(progress.competition.id, ENTRANT_CHANGED, EntrantChanged(entrant=stored, players=checked))
    return {"position": log.size - 1, **warned}


@command(DIRECTOR)
def withdraw(context: Context, log: Write, competition_id: str, entrant: str, withdrawn: bool = True) -> WarnedAppended:
    """Withdraw an entrant, or bring one back. What they have scored stays, and they make no cut."""
    progress = Progress(log, running(log, competition_id))
    entry = _find_entry(progress, entrant)
    if entry.withdrawn == withdrawn:
        raise Refusal("no_change", "Say what should change.")
    tables = [round_.table_of[entry.id] for round_ in progress.rounds if entry.id in round_.table_of]
    sentence = say("{players} still sit at a table in play, and its result will count.", players=entry.players)
    warned = heed(context, [Doubt("still_playing", sentence)] if withdrawn and any(t.in_play for t in tables) else [])
    for stored in progress.entrants.entered_as(entry.id):
        log.append(progress.competition.id, WITHDRAWAL_SET, WithdrawalSet(entrant=stored, withdrawn=withdrawn))
    return {"position": log.size - 1, **warned}


@command(DIRECTOR)
def name_substitute(
    _context: Context,
    log: Write,
    competition_id: str,
    entrant: str,
    player: str,
    instead_of: str | None = None,
    first: int | None = None,
    last: int | None = None,
) -> Appended:
    """Let someone play for an entrant: from round `first`, by default the present one, to `last` or to the end.

    Naming the entrant's own player ends a substitution.
    """
    progress = Progress(log, running(log, competition_id))
    entry, player = _find_entry(progress, entrant), _on_the_roster(log, player)
    own = current_player(log, instead_of).id if instead_of else entry.players[0] if len(entry.players) == 1 else None
    if own is None or own not in entry.players:
        raise Refusal("not_entered", "Say which of {players} is replaced.", players=entry.players).adding(
            field="instead_of"
        )
    first = first or progress.next_step.round
    if first < 1:
        raise Refusal("out_of_range", "Rounds are counted from 1.").adding(field="first")
    if last is not None and last < first:
        raise Refusal("out_of_range", "The last round cannot come before the first.").adding(field="last")
    if player != own:
        _must_be_free(progress, player, _rounds_to_check(progress, first, last), entry, own)
    data = SubstituteNamed(entrant=entry.id, player=player, instead_of=own, first=first, last=last)
    return {"position": log.append(progress.competition.id, SUBSTITUTE_NAMED, data).position}


@query(*STAFF)
def list_entrants(
    _context: Context, log: Read, competition_id: str, after: str | None = None, limit: int = PAGE_SIZE
) -> Page[ListedEntrant]:
    """List the entrants in the order of their entry."""
    entries = Progress(log, find_competition(log, competition_id)).entrants.by_id.values()
    return slice_of([_described(log, entry) for entry in entries], after, limit)


@query(*STAFF)
def show_entrant(_context: Context, log: Read, competition_id: str, entrant: str) -> ListedEntrant:
    return _described(log, _find_entry(Progress(log, find_competition(log, competition_id)), entrant))


def _described(log: Read, entry: Entry) -> ListedEntrant:
    return ListedEntrant(
        id=entry.id,
        players=named(log, entry.players),
        first_round=entry.first_round,
        withdrawn=entry.withdrawn,
        substitutions=entry.substitutions,
    )


def entries_are_open(progress: Progress) -> bool:
    """Tell whether anyone can still be entered, which is until somebody has gone out."""
    return not (progress.rounds and (progress.rounds[-1].stage or progress.plan["stages"][0]["kind"] == KNOCKOUT))


def _find_entry(progress: Progress, entrant: str) -> Entry:
    for found in progress.entrants.among([entrant]):
        return progress.entrants.by_id[found]
    raise NotFound("unknown_entrant", "This competition has no entrant {id}.", id=quoted(entrant))


def _on_the_roster(log: Read, player_id: str) -> str:
    player = current_player(log, player_id)
    if player.status == PLACEHOLDER:
        raise Refusal("unknown_player", "This club has no player {id}.", id=quoted(player_id))
    return player.id


def _players(log: Read, progress: Progress, players: Sequence[str]) -> list[str]:
    if len(players) != entrant_size(progress.plan):
        wanted = (
            say("Each entrant is two partners.") if progress.plan["partners"] else say("Each entrant is one player.")
        )
        raise Refusal("entrant_size", "{cause}", cause=wanted).adding(field="players")
    return [_on_the_roster(log, player) for player in players]


def _must_be_new(log: Read, progress: Progress, players: Sequence[str]) -> None:
    must_be_different_people(log, players)
    entered = progress.entrants.playing_for(len(progress.rounds) + 1)
    for player in players:
        if player in entered:
            raise Refusal("entered_twice", "{player} is in this competition already.", player=player)


def _rounds_to_check(progress: Progress, first: int, last: int | None) -> list[int]:
    """List a substitution's rounds up to the next one, and any later round in which another one begins or has ended."""
    substitutions = [one for entry in progress.entrants.by_id.values() for one in entry.substitutions]
    turns = {first, *range(1, len(progress.rounds) + 2), *(one["first"] for one in substitutions)}
    turns.update(one["last"] + 1 for one in substitutions if one["last"])
    return sorted(number for number in turns if first <= number <= (last or number))


def _must_be_free(progress: Progress, player: str, rounds: Sequence[int], entry: Entry, instead_of: str) -> None:
    """Refuse a substitute who plays for anyone else in one of these rounds. Someone who has gone out is free."""
    step = progress.next_step
    for number in rounds:
        if number <= len(progress.rounds):
            round_ = progress.rounds[number - 1]
            field = [one for one in round_.table_of if one != entry.id]
        else:
            field = [one for one in step.field if one not in progress.withdrawn]
        others = {other for one in field if one != entry.id for other in progress.entrants.lineup(one, number)}
        partners = (
            playing
            for own, playing in zip(entry.players, progress.entrants.lineup(entry.id, number), strict=True)
            if own != instead_of
        )
        if player in others.union(partners):
            raise Refusal("entered_twice", "{player} already plays in round {round}.", player=player, round=number)


def _has_played(progress: Progress, entry: Entry, players: Sequence[str]) -> Iterator[Doubt]:
    if any(entry.id in round_.table_of for round_ in progress.rounds):
        gone = [player for player in entry.players if player not in players]
        sentence = say(
            "Tables still name {players}, whose results there will count for nobody. Correct those tables too, or "
            "withdraw the entrant instead.",
            players=gone,
        )
        yield from [Doubt("has_played", sentence)] if gone else []
