"""Running the round clock, and reading it."""

from collections.abc import Iterator
from math import ceil
from typing import TypedDict

from events.games.fields import Integer, Shape
from events.log.event_type import EventType, NoData
from events.nights.clock import MOST_MINUTES, Clock
from events.nights.events import (
    CLOCK_PAUSED,
    CLOCK_RESUMED,
    CLOCK_STARTED,
    CLOCK_STOPPED,
    TIME_ADDED,
    TIME_CALLED,
    ClockStarted,
    TimeAdded,
)
from events.nights.nights import find_night, find_open_night, tables_in_play
from events.nights.physical_tables import MOST_REUSED, physical_number_of
from events.nights.projections import Seating, progress_of
from events.refusal import Refusal
from events.wording import say
from service.storage.append import Write
from service.storage.read import Read
from service.usecases.callers import DIRECTOR, PLAYER, PUBLIC, SCORER, STAFF
from service.usecases.context import Context, command, query
from service.usecases.doubts import Doubt, WarnedAppended, heed
from service.usecases.replies import Appended

RUNNING, PAUSED, STOPPED = STATES = ("running", "paused", "stopped")
USUAL_MINUTES, USUAL_WARNING_MINUTES = 30, 5

_START = Shape({"minutes": Integer(1, MOST_MINUTES)}, {"warning_minutes": Integer(0, MOST_MINUTES)})
_EXTRA = Shape({"minutes": Integer(-MOST_MINUTES, MOST_MINUTES)}, {"physical_number": Integer(1, MOST_REUSED)})


class ExtraTime(TypedDict):
    physical_number: int
    seconds: int


class ClockFace(TypedDict):
    """What a clock shows. It gives the time left and not the time of ending, since a phone's clock may be wrong."""

    state: str
    left_ms: int  # negative once the time is up
    was_started: bool  # at any time tonight
    minutes: int  # of the latest start, or else the usual
    warning_minutes: int
    extra: list[ExtraTime]


class ShownClock(ClockFace):
    waiting_for: list[int]  # the physical numbers of the tables in play


@command(DIRECTOR)
def start_clock(
    context: Context, log: Write, night_id: str, minutes: int, warning_minutes: int | None = None
) -> WarnedAppended:
    """Start the clock for the round in play, or for the next if no table is in play."""
    _START.read({"minutes": minutes, "warning_minutes": warning_minutes})
    night = find_open_night(log, night_id)
    if warning_minutes is None:
        warning_minutes = min(USUAL_WARNING_MINUTES, minutes // 2)
    if warning_minutes >= minutes:
        raise Refusal("late_warning", "The warning must be shorter than the round.").adding(field="warning_minutes")
    warned = heed(context, _doubts_about_ending(_clock_on_show(log, night.id), log.now))
    progress = progress_of(log, night.id)
    is_next = bool(progress.tables) and not tables_in_play(log, night.id)
    data = ClockStarted(round=progress.round + is_next, seconds=60 * minutes, warning_seconds=60 * warning_minutes)
    return {"position": log.append(night.id, CLOCK_STARTED, data, is_routine=True).position, **warned}


@command(DIRECTOR)
def pause_clock(_context: Context, log: Write, night_id: str) -> Appended:
    if _started(log, night_id).running_since is None:
        raise Refusal("no_change", "The clock is paused already.")
    return _note(log, night_id, CLOCK_PAUSED)


@command(DIRECTOR)
def resume_clock(_context: Context, log: Write, night_id: str) -> Appended:
    if _started(log, night_id).running_since is not None:
        raise Refusal("no_change", "The clock is running already.")
    return _note(log, night_id, CLOCK_RESUMED)


@command(DIRECTOR)
def add_time(
    context: Context, log: Write, night_id: str, minutes: int, physical_number: int | None = None
) -> WarnedAppended:
    """Give one table or the whole round more time, or less. If its time is up, the minutes count from now."""
    _EXTRA.read({"minutes": minutes, "physical_number": physical_number})
    clock = _started(log, night_id)
    if not minutes:
        raise Refusal("no_change", "Say how many minutes to add.").adding(field="minutes")
    left_ms = clock.left_at(log.now, physical_number)
    data = TimeAdded(seconds=60 * minutes + (max(-left_ms, 0) // 1000 if minutes > 0 else 0))
    if physical_number is not None:
        data["physical_number"] = physical_number
        if clock.extra_seconds.get(str(physical_number), 0) + data["seconds"] < 0:
            raise Refusal(
                "no_extra_time", "Table {number} has less extra time than that.", number=physical_number
            ).adding(field="minutes")
    warned = heed(context, _doubts_about_table(log, night_id, physical_number) if minutes > 0 else ())
    return {"position": log.append(night_id, TIME_ADDED, data, is_routine=True).position, **warned}


@command(DIRECTOR)
def call_time(context: Context, log: Write, night_id: str) -> WarnedAppended:
    """End the round's time early, so that the pads say "Finish this hand"."""
    clock = _started(log, night_id)
    if clock.left_at(log.now) <= 0:
        raise Refusal("no_change", "The time is up already.")
    warned = heed(context, _doubts_about_ending(clock, log.now))
    return {**_note(log, night_id, TIME_CALLED), **warned}


@command(DIRECTOR)
def stop_clock(context: Context, log: Write, night_id: str) -> WarnedAppended:
    warned = heed(context, _doubts_about_ending(_started(log, night_id), log.now))
    return {**_note(log, night_id, CLOCK_STOPPED), **warned}


def stop_last_rounds_clock(log: Write, night_id: str, round_number: int, *, timed_by_plan: bool = False) -> None:
    """Before a new round's tables open, put away an earlier round's clock, unless that round is still using it.

    If a competition's plan timed that round, side games do not keep its clock running.
    """
    clock = log.get(Clock, night_id)
    if clock is None or clock.is_stopped or clock.round >= round_number:
        return
    longest_ms = clock.left_at(log.now) + 1000 * max(clock.extra_seconds.values(), default=0)
    playing = {table.id for table in tables_in_play(log, night_id)}
    if timed_by_plan:
        playing &= {table for seating in log.find(Seating, night=night_id) if seating.round for table in seating.opened}
    if longest_ms <= 0 or not playing:
        _note(log, night_id, CLOCK_STOPPED)


@query(PUBLIC)
def read_clock_face(context: Context, log: Read, night_id: str) -> ClockFace:
    """Read what a clock in the hall would show. It names nobody, so a page may ask whatever its pass."""
    return _face(log, night_id, context.installation.now())


@query(*STAFF, SCORER, PLAYER)
def show_clock(context: Context, log: Read, night_id: str) -> ShownClock:
    """Read the clock, and the tables that the round waits for."""
    playing = sorted(physical_number_of(log, table.id) for table in tables_in_play(log, find_night(log, night_id).id))
    return {**_face(log, night_id, context.installation.now()), "waiting_for": playing}


def _face(log: Read, night_id: str, now: str) -> ClockFace:
    latest, clock = log.get(Clock, night_id), _clock_on_show(log, night_id)
    extra = sorted((int(number), seconds) for number, seconds in clock.extra_seconds.items()) if clock else []
    return ClockFace(
        state=STOPPED if clock is None else RUNNING if clock.running_since else PAUSED,
        left_ms=clock.left_at(now) if clock else 0,
        was_started=latest is not None,
        minutes=latest.seconds // 60 if latest else USUAL_MINUTES,
        warning_minutes=latest.warning_seconds // 60 if latest else USUAL_WARNING_MINUTES,
        extra=[ExtraTime(physical_number=number, seconds=seconds) for number, seconds in extra],
    )


def _clock_on_show(log: Read, night_id: str) -> Clock | None:
    """Get the clock, unless its round is over. It comes back if a table's last entry is taken back."""
    clock = log.get(Clock, night_id)
    if clock is None or clock.is_stopped:
        return None
    progress = progress_of(log, night_id)
    has_begun = progress.tables and progress.round >= clock.round
    return None if has_begun and not tables_in_play(log, night_id) else clock


def _started(log: Read, night_id: str) -> Clock:
    clock = _clock_on_show(log, find_open_night(log, night_id).id)
    if clock is None:
        raise Refusal("no_clock", "No round is being timed. Start the clock first.")
    return clock


def _note(log: Write, night_id: str, event_type: EventType[NoData]) -> Appended:
    return {"position": log.append(night_id, event_type, NoData(), is_routine=True).position}


def _doubts_about_ending(clock: Clock | None, now: str) -> Iterator[Doubt]:
    if clock and (left_ms := clock.left_at(now)) > 0:
        sentence = say("This ends the round's time early. Minutes left: {count}.", count=ceil(left_ms / 60_000))
        yield Doubt("time_left", sentence)


def _doubts_about_table(log: Read, night_id: str, number: int | None) -> Iterator[Doubt]:
    """Doubt a number at which nothing is in play. An evening that keeps only travellers has no tables to go by."""
    playing = {physical_number_of(log, table.id) for table in tables_in_play(log, night_id)}
    if number and playing and number not in playing:
        yield Doubt("table_not_in_play", say("Nothing is in play at table {number}.", number=number))
