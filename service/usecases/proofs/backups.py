"""Taking backups. One holds every club of the installation, so no caller over HTTP gets the file."""

from contextlib import suppress
from pathlib import Path

from events.refusal import Refusal, Unavailable
from service.storage.append import Write
from service.storage.backup_files import FAILED, number_kept, write_backup
from service.storage.read import Read
from service.usecases.callers import ADMIN, DIRECTOR, STAFF, TREASURER
from service.usecases.context import Context, query
from service.usecases.installation import DATABASE_FILE, Installation, timestamp
from service.usecases.proofs.backup_checks import check_soon, note_error
from service.usecases.proofs.replies import BackupFailure, LastBackup, WrittenBackup


def back_up(installation: Installation, target: Path) -> WrittenBackup:
    """Write one snapshot to a file, holding up no writer."""
    if target.resolve().parent == installation.folder.resolve() and target.name.startswith(DATABASE_FILE):
        raise Refusal("backup_over_database", "{file} belongs to the live database. Name another.", file=str(target))
    with installation.database.reading() as transaction:
        write_backup(transaction, target)
    return WrittenBackup(file=str(target))


def back_up_after_commit(context: Context, log: Write) -> None:
    """Take a backup once a command that closes a night has committed. The close stands even if the backup fails."""

    def attempt() -> None:
        if kept := number_kept():
            with suppress(Exception):  # it has been noted for the staff
                _take(context.installation, "close", kept)

    log.after_commit.append(attempt)


def back_up_now(context: Context) -> LastBackup:
    """Add a backup to the installation's own folder."""
    context.caller.must_have(ADMIN, DIRECTOR, TREASURER)
    if not (kept := number_kept()):
        raise Refusal("backups_off", "This installation keeps no backups of its own. Ask whoever runs it.")
    try:
        _take(context.installation, "request", kept)
    except OSError as error:
        raise Unavailable("backup_failed", "The backup failed: {cause}.", cause=error.strerror) from None
    if (failure := backup_failure(context)) and not failure["is_retried"]:
        raise Unavailable("backup_failed", "The new backup did not pass its check.")
    return last_backup(context)


@query(*STAFF)
def last_backup(context: Context, _log: Read) -> LastBackup:
    """Say when and why the newest backup in the installation's own folder was taken, if there is one."""
    found = [backup for backup in context.installation.backups.listing() if backup.occasion not in ("replaced", FAILED)]
    # Skip backups dated in the future, as after the clock was set back, or one would stay the newest until that date.
    found = [backup for backup in found if backup.taken <= context.installation.clock()] or found
    taken, occasion = (timestamp(found[-1].taken), found[-1].occasion) if found else (None, None)
    return LastBackup(taken=taken, occasion=occasion, kept=number_kept(), failure=backup_failure(context))


def backup_failure(context: Context) -> BackupFailure | None:
    """Say when and why a backup last failed, unless a good one has been made since. It does not read the database."""
    context.caller.must_have(*STAFF)
    backups = context.installation.backups
    if not ((failure := backups.failure.read()) and number_kept()):
        return None
    is_retried = backups.newest_unchecked() is not None
    return BackupFailure(time=timestamp(failure.time), reason=failure.reason, club=failure.club, is_retried=is_retried)


def _take(installation: Installation, occasion: str, kept: int) -> None:
    now = installation.clock()
    try:
        installation.backups.take(installation.database, occasion, now, kept)
    except Exception as error:
        note_error(installation.backups, now, error)
        raise
    check_soon(installation)
