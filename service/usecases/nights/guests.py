"""Keeping each check-in's guest or member in step with the roster. A switch at the door wins over the roster."""

from collections.abc import Iterator
from functools import partial

from events.log.projection import existing
from events.nights.events import (
    CHECK_IN_UNDONE,
    GUEST_RESTATED,
    NIGHT_CHANGED,
    TERMS_SET,
    GuestRestated,
)
from events.nights.guests import is_guest_by_roster, switches_at_the_door
from events.nights.nights import nights_attended
from events.nights.projections import Attendance, Night
from events.roster.events import PLAYER_MERGED, PLAYER_UNMERGED, STATUS_CHANGED
from events.roster.players import current_id, merged_ids
from events.roster.projections import Player
from events.wording import say
from service.storage.append import Write
from service.storage.read import Read
from service.usecases.decisions.changes import Changes
from service.usecases.decisions.kind import DecisionKind, Due
from service.usecases.tables.cache import TableCache


def was_restated(log: Read, visit: Attendance) -> bool:
    """Tell whether a check-in was last changed by following the roster, and not at the door."""
    stream = log.stream(visit.night)
    changes = (*GUEST_RESTATED.among(stream), *TERMS_SET.among(stream))
    own = [event for event in changes if event.data["player"] == visit.player]
    return bool(own) and max(own, key=lambda event: event.position).type == GUEST_RESTATED.name


def _scope(log: Read, night: str, player: str) -> str:
    """Make the scope of one person on one night, so that a merge leaves other people's old check-ins alone."""
    return f"{night}:{current_id(log, player)}"


def _affected(changes: Changes) -> Iterator[str]:
    log = changes.log
    for merge in changes.events(PLAYER_MERGED):
        yield from (_scope(log, night.id, merge.stream) for night in _nights_of(log, merge.stream))
    for undoing in changes.events(PLAYER_UNMERGED):
        for night in _nights_of(log, undoing.stream):
            yield from (_scope(log, night.id, player) for player in (undoing.stream, undoing.data["from"]))
    for status in changes.events(STATUS_CHANGED):
        since = (night for night in _nights_of(log, status.stream) if night.date >= status.data["since"])
        yield from (_scope(log, night.id, status.stream) for night in since)
    for change in changes.events(NIGHT_CHANGED):
        yield from _of_night(log, change.stream) if "date" in change.data else ()
    # Someone who came under two ids is switched under both, and a switch goes with the check-in that it was made on.
    for terms in changes.events(TERMS_SET):
        if len(_visits(log, terms.stream, current_id(log, terms.data["player"]))) > 1:
            yield _scope(log, terms.stream, terms.data["player"])
    for undone in changes.events(CHECK_IN_UNDONE):
        yield _scope(log, undone.stream, undone.data["player"])


def _of_night(log: Read, night: str) -> list[str]:
    came = log.get_many(Player, (visit.player for visit in log.find(Attendance, night=night)))
    return sorted({_scope(log, night, player) for player in came})


def _due(log: Read, _tables: TableCache, scope: str) -> Iterator[Due]:
    night_id, _, person = scope.partition(":")
    night, theirs = existing(log, Night, night_id), _visits(log, night_id, person)
    by_roster = {visit.player: is_guest_by_roster(log, visit.player, night.date) for visit in theirs}
    if len(theirs) < 2 and all(visit.guest == by_roster[visit.player] for visit in theirs):
        return
    switches = [guest for player, guest in switches_at_the_door(log.stream(night.id)).items() if player in by_roster]
    guest = switches[-1] if switches else all(by_roster.values())
    for visit in theirs:
        if visit.guest != guest:
            sentence = (
                say("{player} counts as a member on this night, but was a guest.", player=person)
                if guest
                else say("{player} counts as a guest on this night, but was a member.", player=person)
            )
            yield Due(visit.arrived_at, sentence, partial(_restate, visit=visit, guest=guest))


def _restate(log: Write, visit: Attendance, guest: bool) -> None:
    log.append(visit.night, GUEST_RESTATED, GuestRestated(player=visit.player, guest=guest))


def _nights_of(log: Read, player: str) -> list[Night]:
    return nights_attended(log, merged_ids(log, player))


def _visits(log: Read, night: str, person: str) -> list[Attendance]:
    return [visit for known in merged_ids(log, person) if (visit := log.get(Attendance, night, known))]


GUESTS = DecisionKind("guests", _affected, _of_night, _due)
