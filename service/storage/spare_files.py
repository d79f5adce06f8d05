"""The spare copy's folder on a stick. It has two backups, so that one is whole while the other is being written."""

import os
import shutil
import sqlite3
import string
import sys
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from events.catalogue import decode
from events.log.envelope import text_digest
from events.log.merkle import Edge
from events.refusal import DAMAGE
from service.storage.backup_files import cut_digest
from service.storage.private_files import PARTIAL, replacing
from service.storage.replaced_files import open_unchanging
from service.storage.salvage import first_bad_event

PREFIX = "cardnight-spare-"
_BLOCK_BYTES = 64 * 1024
_MOUNT_PLACES = ("media/*", "media/*/*", "run/media/*/*", "mnt/*", "Volumes/*")
_HEADS = (
    "SELECT id, name, size, edge, record FROM clubs JOIN heads ON heads.club = id"
    " JOIN events ON events.club = id AND position = size - 1 ORDER BY name"
)


class CopiedHead(NamedTuple):
    """How far one club's log goes in a copy."""

    club: str
    name: str
    size: int
    root: bytes
    recorded: str  # when its last event was


class SpareFolder:
    """Each installation has its own, so a stick can serve several, and an empty mount point is not taken for one."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._latest, self._previous = path / "latest.backup", path / "previous.backup"
        self._partial, self._form_secret = path / f"next{PARTIAL}", path / "forms.secret"

    def backups(self) -> list[Path]:
        """List the backups that are there, the later one first."""
        return [path for path in (self._latest, self._previous) if path.is_file()]

    def stamp(self) -> str:
        """Return a mark that changes when anybody changes the backups, without reading them."""
        return " ".join(f"{found.st_size}:{found.st_mtime_ns}" for found in map(Path.stat, self.backups()))

    def heads(self) -> list[CopiedHead]:
        """List the clubs in the latest backup that can be read."""
        return next(filter(None, map(heads_in, self.backups())), [])

    def drop_damaged(self, scratch: Path) -> None:
        """Delete a latest backup that fails its digest, so that the previous one is not given up in its favour."""
        if len(self.backups()) == 2 and not cut_digest(Path(shutil.copyfile(self._latest, scratch))):
            self._latest.unlink()

    def store(self, backup: Path) -> None:
        """Make a backup the latest. The older of the two that are there is rewritten where it differs.

        A stick is slow, and most of a database is as it was a minute ago.
        """
        if len(self.backups()) == 2:
            self._previous.replace(self._partial)
        try:
            _patch(self._partial, backup)
        except OSError:
            with suppress(OSError):
                self._partial.unlink()
            raise
        with suppress(FileNotFoundError):
            self._latest.replace(self._previous)
        self._partial.replace(self._latest)
        if sys.platform != "win32":
            folder = os.open(self.path, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)

    def form_secret(self) -> str:
        with suppress(OSError):
            return self._form_secret.read_text(encoding="ascii", errors="replace")
        return ""

    def keep_form_secret(self, secret: str) -> None:
        """Keep the secret that signs forms, without which no open pad could send its entries after a restore."""
        if self.form_secret() != secret:
            with replacing(self._form_secret) as partial:
                partial.write_text(secret, encoding="ascii")


def _patch(target: Path, source: Path) -> None:
    target.touch(mode=0o600)
    with source.open("rb") as wanted, target.open("r+b") as file:
        while block := wanted.read(_BLOCK_BYTES):
            start = file.tell()
            if file.read(len(block)) != block:
                file.seek(start)
                file.write(block)
        file.truncate(wanted.tell())
        file.flush()
        os.fsync(file.fileno())


def heads_in(backup: Path) -> list[CopiedHead]:
    """List a backup's clubs without verifying it. Empty if it cannot be read."""
    with suppress(sqlite3.Error, *DAMAGE), closing(open_unchanging(backup)) as connection:
        return [
            CopiedHead(club, name, size, Edge(size, edge).root, decode(record).recorded)
            for club, name, size, edge, record in connection.execute(_HEADS)
        ]
    return []


def has_damaged_log(backup: Path) -> bool:
    """Tell whether an event or a text fails its hash. A restore mends indexes and projections, but not that."""
    if first_bad_event(backup):
        return True
    with suppress(sqlite3.Error, *DAMAGE), closing(open_unchanging(backup)) as connection:
        texts = connection.execute("SELECT digest, salt, text FROM texts")
        return any(text_digest(salt, text) != digest for digest, salt, text in texts)
    return True


def spare_folders_in(folder: Path) -> list[SpareFolder]:
    """List the spare copies in a folder, which may itself be one."""
    return [spare for spare in map(SpareFolder, (folder, *sorted(folder.glob(f"{PREFIX}*")))) if spare.backups()]


def drives() -> list[Path]:
    """List the disks that are plugged in, apart from the system's own."""
    if sys.platform == "win32":
        places = [Path(f"{letter}:/") for letter in string.ascii_uppercase[3:]]
    else:
        places = [place for pattern in _MOUNT_PLACES for place in sorted(Path("/").glob(pattern))]
    return [place for place in places if os.path.ismount(place) and os.access(place, os.R_OK)]
