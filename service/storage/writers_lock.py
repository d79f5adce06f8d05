"""The queue for SQLite's writers, across threads and processes."""

import sys
import threading
import time
from pathlib import Path

from service.failures import busy

if sys.platform != "win32":
    import fcntl

GLANCE_SECONDS = 0.001


class WritersLock:
    """SQLite's own busy handler polls ever more slowly, which leaves an unlucky writer waiting for seconds.

    WAL checkpoints run inside a commit, so this lock also keeps them apart from other writes, which SQLite before
    3.51.3 needs. Windows has no blocking file lock, and there other processes fall back on the busy handler.
    """

    def __init__(self, database: Path) -> None:
        self.wait_seconds: float | None = None  # None waits for as long as it takes
        self._threads = threading.Lock()
        self._file = database.with_name(database.name + "-writers").open("ab")

    def __enter__(self) -> None:
        deadline = self.wait_seconds and time.monotonic() + self.wait_seconds
        if not self._threads.acquire(timeout=self.wait_seconds or -1):
            raise busy()
        try:
            self._lock_file(deadline)
        except BaseException:
            self._threads.release()
            raise

    def _lock_file(self, deadline: float | None) -> None:
        """A file lock has no timeout, so with a deadline the first thread in the queue polls."""
        while sys.platform != "win32":
            try:
                fcntl.flock(self._file, fcntl.LOCK_EX | (fcntl.LOCK_NB if deadline else 0))
                break
            except BlockingIOError:
                if deadline and time.monotonic() >= deadline:
                    raise busy() from None
                time.sleep(GLANCE_SECONDS)

    def __exit__(self, *_exception: object) -> None:
        if sys.platform != "win32":
            fcntl.flock(self._file, fcntl.LOCK_UN)
        self._threads.release()

    def close(self) -> None:
        self._file.close()
