"""What to tell a person when the database or the disk fails."""

import errno

from events.refusal import Unavailable

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
# SQLite reports a quota, or no room for its shared memory, as a plain I/O error.
_SQLITE_DISK_CODES = ("SQLITE_FULL", "SQLITE_IOERR")
_POSTGRESQL_DISK_FULL, _POSTGRESQL_LOCK_TIMEOUT = "53100", "55P03"


def database_failure(error: BaseException) -> Unavailable:
    """Turn a database driver's exception into a refusal."""
    if getattr(error, "sqlstate", None) == _POSTGRESQL_LOCK_TIMEOUT:
        return busy()
    cause = str(error).strip().partition("\n")[0].rstrip(".")
    is_disk = getattr(error, "sqlite_errorname", "").startswith(_SQLITE_DISK_CODES)
    if is_disk or getattr(error, "sqlstate", None) == _POSTGRESQL_DISK_FULL:
        return _disk_failure(cause)
    return Unavailable("database_failed", "The database failed: {cause}.", cause=cause)


def busy() -> Unavailable:
    """Make the refusal for a request that has waited too long for a lock."""
    return Unavailable("busy", "The record is busy with long work, such as an import. Try again in a moment.")


def full_disk(error: BaseException) -> Unavailable | None:
    """Make the refusal for an error that means a full disk. Return None for any other error."""
    return _disk_failure(error.strerror) if isinstance(error, OSError) and error.errno in _NO_ROOM else None


def _disk_failure(cause: str | None) -> Unavailable:
    return Unavailable("disk_failed", "The disk is full or failing ({cause}). Make room, and try again.", cause=cause)
