"""One installation: a data folder and a database, holding any number of clubs."""

import os
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

import platformdirs

from events.refusal import NotFound, Unreadable
from events.wording import quoted
from service.storage import clubs
from service.storage.backup_files import BackupFolder, number_kept
from service.storage.database import Database
from service.storage.key_files import KeyFiles
from service.storage.migrating import migrate
from service.usecases.tables.cache import TableCache

DATABASE_FILE = "cardnight.db"


def data_folder(given: Path | None = None) -> Path:
    return given or Path(os.environ.get("CARDNIGHT_DATA") or platformdirs.user_data_dir("cardnight", appauthor=False))


class Installation:
    def __init__(self, folder: Path, database_url: str | None = None, *, create: bool = True) -> None:
        self.folder = folder
        self.clock: Callable[[], datetime] = lambda: datetime.now(UTC)
        self.tables = TableCache()
        number_kept()  # a bad setting is better found now than when a night closes
        self.keys, self.backups = KeyFiles(folder), BackupFolder(folder)
        if not (create or database_url or (folder / DATABASE_FILE).is_file()):
            raise NotFound(
                "no_database",
                "{folder} holds no clubs yet. Start with `cardnight serve`, or with `cardnight init`.",
                folder=str(folder),
            )
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.database = Database(database_url or folder / DATABASE_FILE)
        except OSError as error:
            raise Unreadable(
                "data_folder",
                "The data folder {folder} cannot be used: {cause}.",
                folder=str(folder),
                cause=error.strerror,
            ) from None
        try:
            migrate(self.database, self._back_up_before_migrating)
        except BaseException:
            self.close()
            raise

    @classmethod
    def from_environment(cls, folder: Path | None = None, *, create: bool = True) -> Self:
        return cls(data_folder(folder), os.environ.get("CARDNIGHT_DATABASE_URL"), create=create)

    def now(self) -> str:
        """The time as the log records it."""
        return timestamp(self.clock())

    def club_ids(self) -> dict[str, str]:
        """Every club's id, by its name."""
        with self.database.reading() as transaction:
            return clubs.all_clubs(transaction)

    def find_club(self, name: str) -> str | None:
        with self.database.reading() as transaction:
            return clubs.club_id(transaction, name)

    def club_id(self, name: str) -> str:
        if found := self.find_club(name):
            return found
        raise NotFound("unknown_club", "There is no club {name}.", name=quoted(name))

    def close(self) -> None:
        self.database.close()

    def _back_up_before_migrating(self) -> None:
        self.backups.take(self.database, "migration", self.clock(), number_kept())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()


def timestamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
