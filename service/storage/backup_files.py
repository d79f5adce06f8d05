"""Backups: a SQLite database followed by its digest, and the folder of those taken automatically."""

import os
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from hashlib import file_digest
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from events.refusal import Unreadable
from service.storage.backup_failures import FailureNote
from service.storage.database import Database, Transaction
from service.storage.private_files import PARTIAL, remove_abandoned, replacing
from service.storage.remaking import remake
from service.storage.salvage import first_fault
from service.storage.snapshots import copy_out
from service.storage.writers_lock import WritersLock

KEPT_BY_DEFAULT = 10
MONTHS_KEPT, YEARS_KEPT = 12, 5
FAILED = "failed"  # takes the place of the occasion in the name of a backup that failed its check
SQLITE_MAGIC = b"SQLite format 3\x00"

_TRAILER = b"\ncardnight-backup-1 sha256 %s\n"
_TRAILER_BYTES = len(_TRAILER % bytes(64))
_STAMP = "%Y%m%dT%H%M%S%fZ"
_NAME = re.compile(r"(\d{8}T\d{12}Z)-(\w+)\.backup")


class Backup(NamedTuple):
    taken: datetime
    occasion: str
    path: Path

    @property
    def unchecked_mark(self) -> Path:
        """An empty file that stands beside the backup until it has been checked."""
        return self.path.with_suffix(".unchecked")


def write_backup(source: Transaction, target: Path) -> None:
    with replacing(target) as partial:
        copy_out(source, partial)
        with partial.open("r+b") as file:
            file.write(_TRAILER % file_digest(file, "sha256").hexdigest().encode())


def strip_digest(path: Path) -> bool:
    """Turn a copy of a backup into a plain database, and say whether it was whole and unchanged.

    A backup is a faithful copy of its database's pages. If those were damaged, the copy is made anew from its rows.
    """
    if not cut_digest(path):
        return False
    if first_fault(path):
        with TemporaryDirectory(PARTIAL, ".", path.parent) as folder:
            remake(path, remade := Path(folder, path.name))
            remade.replace(path)
    return True


def cut_digest(path: Path) -> bool:
    """Cut the digest off a copy of a backup, and say whether it matched. This mends nothing."""
    with path.open("r+b") as file:
        length = file.seek(max(0, path.stat().st_size - _TRAILER_BYTES))
        trailer = file.read()
        if not trailer.startswith(_TRAILER.partition(b"%s")[0]):
            return False
        file.truncate(length)
        file.seek(0)
        return trailer == _TRAILER % file_digest(file, "sha256").hexdigest().encode()


def number_kept() -> int:
    stated = os.environ.get("CARDNIGHT_BACKUPS_KEPT") or str(KEPT_BY_DEFAULT)
    if not re.fullmatch(r"[0-9]{1,6}", stated):
        raise Unreadable("bad_setting", "CARDNIGHT_BACKUPS_KEPT must be a whole number, such as 10.")
    return int(stated)


class BackupFolder:
    """A file's name says when and why it was taken. No backup is deleted until a later one has passed its check."""

    def __init__(self, data_folder: Path) -> None:
        self.path = data_folder / "backups"
        self.failure = FailureNote(data_folder)
        self.is_served = False  # only a server lives long enough to wait for the check of a large backup

    def new_path(self, occasion: str, now: datetime) -> Path:
        self.path.mkdir(mode=0o700, exist_ok=True)
        return self.path / f"{now.astimezone(UTC).strftime(_STAMP)}-{occasion}.backup"

    def take(self, database: Database, occasion: str, now: datetime, kept: int) -> Path:
        """Write a backup that waits for its check. Of those that failed theirs, the newest `kept` stay."""
        new = Backup(now, occasion, self.new_path(occasion, now))
        with database.reading() as transaction:
            write_backup(transaction, new.path)
        new.unchecked_mark.touch()
        for old in [backup for backup in self.listing() if backup.occasion == FAILED][: -max(1, kept)]:
            old.path.unlink(missing_ok=True)
        remove_abandoned(self.path)
        return new.path

    def listing(self) -> list[Backup]:
        """List the backups, oldest first."""
        return sorted(
            Backup(datetime.strptime(name[1], _STAMP).replace(tzinfo=UTC), name[2], path)
            for path in self.path.glob("*.backup")
            if (name := _NAME.fullmatch(path.name))
        )

    def newest_unchecked(self) -> Backup | None:
        return next((backup for backup in reversed(self.listing()) if backup.unchecked_mark.exists()), None)

    @contextmanager
    def sole_checker(self) -> Iterator[None]:
        """Wait until no other thread or process is checking these backups."""
        with closing(WritersLock(self.path)) as lock, lock:
            yield

    @contextmanager
    def opened(self, backup: Backup) -> Iterator[Database | None]:
        """Open a throwaway copy of a backup. Gives None if its digest or its pages are at fault."""
        with TemporaryDirectory(PARTIAL, ".", self.path) as folder:
            copy = shutil.copyfile(backup.path, Path(folder, "copy.db"))
            if not cut_digest(copy) or first_fault(copy):
                yield None
            else:
                with closing(Database(copy)) as database:
                    yield database

    def accept(self, good: Backup, kept: int) -> None:
        """Note that a backup has passed its check, and delete the older ones of its occasion that need not be kept.

        It holds all that earlier backups do, so they need no check of their own. Those dated later are left alone:
        one clock or the other was wrong, and nobody can tell which are the oldest.
        """
        so_far = [backup for backup in self.listing() if backup.taken <= good.taken]
        lasting = _last_of_months_and_years(so_far)
        for old in [backup for backup in so_far if backup.occasion == good.occasion][: -max(1, kept)]:
            if old not in lasting:
                old.path.unlink(missing_ok=True)
        for backup in so_far:
            backup.unchecked_mark.unlink(missing_ok=True)

    def reject(self, bad: Backup) -> None:
        """Rename a backup that has failed its check. It stays, since it may be the only copy of the latest nights."""
        bad.path.replace(self.new_path(FAILED, bad.taken))


def _last_of_months_and_years(backups: Sequence[Backup]) -> set[Backup]:
    """Choose the last backup of each of the latest months and years that have one. `backups` are oldest first."""
    routine = [backup for backup in backups if backup.occasion in ("close", "request")]
    months = {(backup.taken.year, backup.taken.month): backup for backup in routine}
    years = {backup.taken.year: backup for backup in routine}
    return {*list(months.values())[-MONTHS_KEPT:], *list(years.values())[-YEARS_KEPT:]}
