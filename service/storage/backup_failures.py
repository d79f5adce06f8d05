"""The note that the latest backup failed. It is a file of its own, since the database may be what is damaged."""

from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, NamedTuple

import orjson

from service.storage.private_files import replacing

Reason = Literal["damaged", "no_room", "other"]


class Failure(NamedTuple):
    time: datetime
    reason: Reason
    club: str | None = None  # the name of the club whose record is damaged, if it is known


class FailureNote:
    def __init__(self, data_folder: Path) -> None:
        self._path = data_folder / "backup-failed.json"

    def read(self) -> Failure | None:
        try:
            written = self._path.stat().st_mtime
        except OSError:
            return None
        with suppress(OSError, ValueError, TypeError):
            time, reason, club = orjson.loads(self._path.read_bytes())
            return Failure(datetime.fromisoformat(time), reason, club)
        return Failure(datetime.fromtimestamp(written, UTC), "no_room")

    def write(self, failure: Failure) -> None:
        try:
            with replacing(self._path) as partial:
                partial.write_bytes(orjson.dumps(list(failure)))
        except OSError:
            # A full disk still takes an empty file.
            self._path.write_bytes(b"")

    def clear(self, good_backup_taken: datetime, now: datetime) -> None:
        """Delete the note, unless the failure came after this backup. One that is dated in the future did not."""
        if (failure := self.read()) and not good_backup_taken < failure.time <= now:
            self._path.unlink(missing_ok=True)
