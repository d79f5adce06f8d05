"""Which folder a club's site is kept in, and how the last update went.

Those are files in the data folder and not rows, since they concern this machine, and must not travel in a backup.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import orjson
from filelock import FileLock, Timeout

from events.refusal import Unavailable
from service.storage.private_files import replacing

SITES = "sites"
LONGEST_WAIT_SECONDS = 20


class SiteChoice(NamedTuple):
    folder: str
    language: str
    chosen: str  # when, so that choosing the same folder again updates it


class SiteUpdate(NamedTuple):
    choice: SiteChoice
    size: int  # the folder holds all that the log had published at this size and root
    root: str
    updated: str | None
    problem: str | None = None


class SiteState:
    """An admin writes the choice and the updater writes the rest, so that neither waits for the other."""

    def __init__(self, data_folder: Path, club_id: str) -> None:
        self._choice, self._update = (data_folder / SITES / f"{club_id}.{kind}" for kind in ("choice", "update"))

    def choice(self) -> SiteChoice | None:
        with suppress(FileNotFoundError, ValueError, TypeError):
            return SiteChoice(*orjson.loads(self._choice.read_bytes()))
        return None

    def last_update(self) -> SiteUpdate | None:
        """Give the last update of the folder that is chosen now."""
        with suppress(FileNotFoundError, ValueError, TypeError):
            choice, *rest = orjson.loads(self._update.read_bytes())
            return SiteUpdate(SiteChoice(*choice), *rest) if SiteChoice(*choice) == self.choice() else None
        return None

    def choose(self, choice: SiteChoice | None) -> None:
        self._save(self._choice, choice) if choice else self._choice.unlink(missing_ok=True)

    def note(self, update: SiteUpdate) -> None:
        self._save(self._update, update)

    @contextmanager
    def held(self, wait_seconds: float = LONGEST_WAIT_SECONDS) -> Iterator[None]:
        """Keep other threads and processes from writing this club's site."""
        self._choice.parent.mkdir(exist_ok=True)
        try:
            with FileLock(self._choice.with_suffix(".lock"), timeout=wait_seconds):
                yield
        except Timeout:
            raise Unavailable("site_busy", "The site is being written. Try again in a minute.") from None

    def _save(self, path: Path, value: SiteChoice | SiteUpdate) -> None:
        path.parent.mkdir(exist_ok=True)
        with replacing(path) as partial:
            partial.write_bytes(orjson.dumps(value, default=list))


def has_sites(data_folder: Path) -> bool:
    return any((data_folder / SITES).glob("*.choice"))
