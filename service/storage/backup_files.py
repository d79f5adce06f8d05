"""Backups: a SQLite database followed by its digest, and the folder of those taken automatically."""

import os
import re
from datetime import UTC, datetime
from hashlib import file_digest
from pathlib import Path

from events.refusal import Unreadable
from service.storage.database import Database, Transaction
from service.storage.private_files import remove_abandoned, replacing
from service.storage.snapshots import copy_out

KEPT_BY_DEFAULT = 10
SQLITE_MAGIC = b"SQLite format 3\x00"

_TRAILER = b"\ncardnight-backup-1 sha256 %s\n"
_TRAILER_BYTES = len(_TRAILER % bytes(64))
_STAMP = "%Y%m%dT%H%M%S%fZ"
_NAME = re.compile(r"(\d{8}T\d{12}Z)-(\w+)\.backup")


def write_backup(source: Transaction, target: Path) -> None:
    with replacing(target) as partial:
        copy_out(source, partial)
        with partial.open("r+b") as file:
            file.write(_TRAILER % file_digest(file, "sha256").hexdigest().encode())


def strip_digest(path: Path) -> bool:
    """Turn a copy of a backup into a plain database, and say whether it was whole and unchanged."""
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
    """A file's name says when and why it was taken."""

    def __init__(self, data_folder: Path) -> None:
        self.path = data_folder / "backups"

    def new_path(self, occasion: str, now: datetime) -> Path:
        self.path.mkdir(mode=0o700, exist_ok=True)
        return self.path / f"{now.astimezone(UTC).strftime(_STAMP)}-{occasion}.backup"

    def take(self, database: Database, occasion: str, now: datetime, kept: int) -> Path:
        """Write a backup, and only then delete the oldest of the same occasion, down to `kept`.

        Those dated after now stay too. One clock or the other was wrong, so nobody can tell which are the oldest.
        """
        target = self.new_path(occasion, now)
        with database.reading() as transaction:
            write_backup(transaction, target)
        older = [path for taken, why, path in self.listing() if why == occasion and taken < now]
        for path in older[: max(0, len(older) + 1 - kept)]:
            path.unlink(missing_ok=True)
        remove_abandoned(self.path)
        return target

    def listing(self) -> list[tuple[datetime, str, Path]]:
        """List each backup's time, occasion and path, oldest first."""
        return sorted(
            (datetime.strptime(name[1], _STAMP).replace(tzinfo=UTC), name[2], path)
            for path in self.path.glob("*.backup")
            if (name := _NAME.fullmatch(path.name))
        )
