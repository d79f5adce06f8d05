"""Taking backups. One holds every club of the installation, so no caller over HTTP gets the file."""

import logging
from pathlib import Path

from events.refusal import Refusal, Unavailable
from service.storage.append import Write
from service.storage.backup_files import number_kept, write_backup
from service.storage.read import Read
from service.usecases.callers import ADMIN, DIRECTOR, STAFF, TREASURER
from service.usecases.context import Context, query
from service.usecases.installation import DATABASE_FILE, Installation, timestamp
from service.usecases.proofs.replies import LastBackup, WrittenBackup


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
        try:
            if kept := number_kept():
                _take(context.installation, "close", kept)
        except Exception as error:
            logging.getLogger("cardnight").error("The automatic backup failed: %s", error)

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
    return last_backup(context)


@query(*STAFF)
def last_backup(context: Context, _log: Read) -> LastBackup:
    """Say when and why the newest backup in the installation's own folder was taken, if there is one."""
    found = [backup for backup in context.installation.backups.listing() if backup[1] != "replaced"]
    # Skip backups dated in the future, as after the clock was set back, or one would stay the newest until that date.
    found = [backup for backup in found if backup[0] <= context.installation.clock()] or found
    taken, occasion = (timestamp(found[-1][0]), found[-1][1]) if found else (None, None)
    return LastBackup(taken=taken, occasion=occasion, kept=number_kept())


def _take(installation: Installation, occasion: str, kept: int) -> None:
    installation.backups.take(installation.database, occasion, installation.clock(), kept)
