"""Quick requests take turns.

Every database call lets go of Python's one lock, and threads that pass it back and forth spend longer waking each other
than working. One at a time they get through far more. A request that proves slow loses its turn and goes on beside the
others, so an audit or an upload holds nobody up.
"""

import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

LONGEST_TURN_SECONDS = 0.03


class Turns:
    """A queue of requests. Each waits until the one before it has finished, or has used up its turn.

    Urgent ones go before the others, but never twice running, so that neither kind can starve the other.
    """

    def __init__(self, longest_seconds: float = LONGEST_TURN_SECONDS) -> None:
        self._longest_seconds = longest_seconds
        self._guard = Lock()
        self._waiting: dict[bool, deque[Lock]] = {True: deque(), False: deque()}  # by urgency
        self._was_urgent = False
        self._holder: Lock | None = None
        self._ends = 0.0

    @contextmanager
    def taking(self, is_urgent: bool = False) -> Iterator[None]:
        ticket = Lock()
        ticket.acquire()
        with self._guard:
            self._waiting[is_urgent].append(ticket)
            self._move_on_if_due()
        while not ticket.acquire(timeout=self._longest_seconds):
            with self._guard:
                self._move_on_if_due()
        try:
            yield
        finally:
            with self._guard:
                if self._holder is ticket:
                    self._holder = None
                    self._move_on_if_due()

    def _move_on_if_due(self) -> None:
        urgent, others = self._waiting[True], self._waiting[False]
        if (urgent or others) and (self._holder is None or time.monotonic() >= self._ends):
            self._was_urgent = bool(urgent) and not (self._was_urgent and others)
            self._holder = self._waiting[self._was_urgent].popleft()
            self._ends = time.monotonic() + self._longest_seconds
            self._holder.release()
