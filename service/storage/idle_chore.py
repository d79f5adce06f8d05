"""Work that waits for a pause between writes."""

import time
from collections.abc import Callable
from threading import Event, Lock, Thread

IDLE_SECONDS = 3.0


class IdleChore:
    """Runs `chore` once writes have paused, and again after each further pause until it returns True.

    Its thread lives only while the chore is due.
    """

    def __init__(self, chore: Callable[[], bool]) -> None:
        self._chore = chore
        self._guard, self._stopped = Lock(), Event()
        self._thread: Thread | None = None
        self._due = 0.0

    def note_write(self) -> None:
        with self._guard:
            self._due = time.monotonic() + IDLE_SECONDS
            if self._thread is None:
                self._thread = Thread(target=self._run_when_due, name="idle chore", daemon=True)
                self._thread.start()

    def finish(self) -> None:
        """Stop waiting, and run the chore now if it is due."""
        self._stopped.set()
        with self._guard:
            thread, self._thread = self._thread, None
        if thread:
            thread.join()
            self._chore()

    def _run_when_due(self) -> None:
        while not self._stopped.wait(self._due - time.monotonic()):
            if (due := self._due) <= time.monotonic():
                is_done = self._chore()
                with self._guard:
                    if is_done and self._due == due:
                        self._thread = None
                        return
                    self._due = time.monotonic() + IDLE_SECONDS
