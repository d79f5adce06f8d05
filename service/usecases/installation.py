"""One installation: a data folder and a database, holding any number of clubs."""

import logging
import os
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

import platformdirs

from events.refusal import DAMAGE, NotFound, Refusal, Unreadable
from events.wording import quoted
from service.storage import clubs
from service.storage.backup_files import BackupFolder, number_kept
from service.storage.database import Database
from service.storage.filling import ShowProgress, fill_outdated
from service.storage.form_secret import form_secret
from service.storage.key_files import KeyFiles
from service.storage.migrating import migrate
from service.usecases.duplicate.solver import Solver
from service.usecases.tables.cache import TableCache

DATABASE_FILE = "cardnight.db"

logger = logging.getLogger("cardnight")


def data_folder(given: Path | None = None) -> Path:
    return given or Path(os.environ.get("CARDNIGHT_DATA") or platformdirs.user_data_dir("cardnight", appauthor=False))


def log_one_line(label: str) -> AbstractContextManager[Callable[[int, int], object]]:
    """Announce long work in the log, where there is no terminal for a progress bar."""
    logger.warning("%s. With a long log, this takes a while.", label)
    return nullcontext(lambda _done, _total: None)


class Installation:
    """Opening one migrates its database, and fills the projections that are outdated.

    `filling` shows the progress of that. With None, the projections are left as they are.
    """

    def __init__(
        self,
        folder: Path,
        database_url: str | None = None,
        *,
        create: bool = True,
        filling: ShowProgress | None = log_one_line,
    ) -> None:
        self.folder = folder
        self.clock: Callable[[], datetime] = lambda: datetime.now(UTC)
        self.tables = TableCache()
        self.before_close: list[Callable[[], object]] = []  # for background work that still needs the database
        self.solver = Solver(folder / "analysis")
        self.before_close.append(self.solver.stop)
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
            if filling:
                self._fill_projections(filling)
        except BaseException:
            self.close()
            raise

    @classmethod
    def from_environment(
        cls, folder: Path | None = None, *, create: bool = True, filling: ShowProgress | None = log_one_line
    ) -> Self:
        return cls(data_folder(folder), os.environ.get("CARDNIGHT_DATABASE_URL"), create=create, filling=filling)

    def now(self) -> str:
        """Return the time, as the log records it."""
        return timestamp(self.clock())

    def club_ids(self) -> dict[str, str]:
        """Return every club's id, by its name."""
        with self.database.reading() as transaction:
            return clubs.all_clubs(transaction)

    def find_club(self, name: str) -> str | None:
        with self.database.reading() as transaction:
            return clubs.club_id(transaction, name)

    def club_id(self, name: str) -> str:
        if found := self.find_club(name):
            return found
        raise NotFound("unknown_club", "There is no club {name}.", name=quoted(name))

    def form_secret(self) -> str:
        return form_secret(self.folder)

    def close(self) -> None:
        while self.before_close:
            self.before_close.pop()()
        self.database.close()

    def _back_up_before_migrating(self) -> None:
        self.backups.take(self.database, "migration", self.clock(), number_kept())

    def _fill_projections(self, show_progress: ShowProgress) -> None:
        def fill_careers(club_id: str) -> None:
            from service.usecases.members.careers import bring_up_to_date  # it is built on this module

            # A table that cannot be replayed is for the audit to report, and must not keep the club shut.
            with suppress(*DAMAGE):
                bring_up_to_date(self.database, club_id)

        for name, error in fill_outdated(self.database, show_progress, fill_careers).items():
            # The message of any other error could quote a card or a name.
            cause = str(error) if isinstance(error, Refusal) else f"Reading its log raised {type(error).__name__}."
            logger.error(
                "The club %s was not updated for this release, and its figures may be wrong. %s"
                " `cardnight audit --club %s` says more.",
                name,
                cause,
                name,
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()


def timestamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
