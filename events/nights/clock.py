"""The round clock: its row, its folds, and how much time is left. Times are the server's, as the log records them."""

from datetime import datetime, timedelta
from typing import NamedTuple

from events.log.envelope import AnyEvent, Event
from events.log.event_type import NoData
from events.log.projection import Rows, existing, projection
from events.nights.events import ClockStarted, TimeAdded

MOST_MINUTES = 600


@projection("proj_clocks")
class Clock(NamedTuple):
    night: str
    round: int
    seconds: int  # as it was started
    warning_seconds: int
    left_ms: int  # at `running_since`, or while paused; negative once the time is up
    running_since: str | None
    extra_seconds: dict[str, int]  # by physical number
    is_stopped: bool = False

    def left_at(self, now: str, physical_number: int | None = None) -> int:
        """Count the milliseconds that the round has left, or one table with its extra time."""
        run = datetime.fromisoformat(now) - datetime.fromisoformat(self.running_since or now)
        # A laptop whose clock is put back must not show more time than there was.
        run_ms = max(run // timedelta(milliseconds=1), 0)
        return self.left_ms - run_ms + 1000 * self.extra_seconds.get(str(physical_number), 0)


def start(rows: Rows, event: Event[ClockStarted]) -> None:
    data = event.data
    seconds = data["seconds"]
    rows.put(Clock(event.stream, data["round"], seconds, data["warning_seconds"], 1000 * seconds, event.recorded, {}))


def pause(rows: Rows, event: Event[NoData]) -> None:
    clock = existing(rows, Clock, event.stream)
    rows.put(clock._replace(left_ms=clock.left_at(event.recorded), running_since=None))


def resume(rows: Rows, event: Event[NoData]) -> None:
    rows.put(existing(rows, Clock, event.stream)._replace(running_since=event.recorded))


def add_time(rows: Rows, event: Event[TimeAdded]) -> None:
    clock, seconds = existing(rows, Clock, event.stream), event.data["seconds"]
    if "physical_number" not in event.data:
        rows.put(clock._replace(left_ms=clock.left_ms + 1000 * seconds))
        return
    number = str(event.data["physical_number"])
    extra = clock.extra_seconds | {number: clock.extra_seconds.get(number, 0) + seconds}
    rows.put(clock._replace(extra_seconds={table: given for table, given in sorted(extra.items()) if given}))


def call_time(rows: Rows, event: Event[NoData]) -> None:
    rows.put(existing(rows, Clock, event.stream)._replace(left_ms=0, running_since=event.recorded))


def stop(rows: Rows, event: AnyEvent) -> None:
    """Put the clock away. Closing or cancelling its night does that too."""
    if clock := rows.get(Clock, event.stream):
        rows.put(clock._replace(is_stopped=True))
