"""Where an installation keeps its spare copy, and how the last try went.

That is a file in the data folder and not a row, since it concerns this machine, and must not travel in a backup.
"""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import orjson
from filelock import FileLock, Timeout

from events.refusal import Unavailable
from service.storage.database import Transaction
from service.storage.private_files import replacing

LONGEST_WAIT_SECONDS = 20
# Sessions, cards printed ahead and checkpoints come with no event, and the scrub after an erasure changes no row.
_WHAT_CHANGES = (
    "SELECT * FROM heads ORDER BY club",
    "SELECT digest FROM credentials ORDER BY club, digest",
    "SELECT count(*) FROM checkpoints",
    "PRAGMA schema_version",
)


class SpareState(NamedTuple):
    name: str = ""  # of the installation's own folder on a stick
    folder: str | None = None  # the one that an admin named
    same_disk: bool = False
    problem: str | None = None
    cause: str | None = None
    copied: str | None = None  # the time that the latest backup is of
    sizes: dict[str, int] | None = None  # of each club's log in it
    marks: Sequence[str] = ()  # of the database in the latest backup and in the previous one, as far as is known
    stamp: str = ""  # of those files, as they were left


class SpareStateFile:
    def __init__(self, data_folder: Path) -> None:
        self._path = data_folder / "spare-copy.json"
        self._scratch = data_folder / "spare-copy.work"

    def read(self) -> SpareState:
        with suppress(FileNotFoundError, ValueError, TypeError):
            return SpareState(**orjson.loads(self._path.read_bytes()))
        return SpareState()

    def write(self, state: SpareState) -> None:
        with replacing(self._path) as partial:
            partial.write_bytes(orjson.dumps(state._asdict()))

    @contextmanager
    def held(self) -> Iterator[SpareState]:
        """Keep other threads and processes away from the state and the stick, and give the state."""
        try:
            with FileLock(self._path.with_suffix(".lock"), timeout=LONGEST_WAIT_SECONDS):
                yield self.read()
        except Timeout:
            raise Unavailable("spare_busy", "The spare copy is being written. Try again in a minute.") from None

    @contextmanager
    def scratch_folder(self) -> Iterator[Path]:
        """Give the holder an empty folder. It is always the same one, so what a crash left there goes too."""
        shutil.rmtree(self._scratch, ignore_errors=True)
        self._scratch.mkdir(mode=0o700)
        try:
            yield self._scratch
        finally:
            shutil.rmtree(self._scratch, ignore_errors=True)


def database_mark(transaction: Transaction) -> str:
    """Return a mark that changes whenever a SQLite database needs copying again."""
    rows = [transaction.cursor.execute(query).fetchall() for query in _WHAT_CHANGES]
    return sha256(repr(rows).encode()).hexdigest()
