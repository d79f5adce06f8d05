"""Checking that an automatic backup would restore. Run as a module, it checks those of one data folder."""

import logging
import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from threading import Lock, Thread

import service
from service.failures import full_disk
from service.storage.backup_failures import Failure
from service.storage.backup_files import Backup, BackupFolder, number_kept
from service.usecases.audit.whole_file import first_failing_club
from service.usecases.background import safe_cause
from service.usecases.installation import Installation

LARGEST_CHECKED_AT_ONCE = 2 * 2**20  # bytes: about 2,000 events, and a tenth of a second
_ONE_PROCESS_AT_A_TIME = Lock()

logger = logging.getLogger("cardnight")


def start_checking(installation: Installation) -> None:
    """Let a server check large backups too, beginning with any that its last stop left unchecked."""
    installation.backups.is_served = True
    check_soon(installation)


def check_soon(installation: Installation) -> None:
    """Check the backups that wait for it: small ones now, and large ones in a process of their own.

    In a thread, a long audit would compete with every request for Python's one lock.
    """
    backups = installation.backups
    try:
        if not (newest := backups.newest_unchecked()):
            return
        if newest.path.stat().st_size <= LARGEST_CHECKED_AT_ONCE:
            check_waiting(backups, installation.clock)
        elif backups.is_served:
            Thread(target=_check_in_a_process, args=[installation], name="backup check", daemon=True).start()
    except OSError as error:
        note_error(backups, installation.clock(), error)


def check_waiting(backups: BackupFolder, clock: Callable[[], datetime]) -> None:
    """Check the unchecked backups, newest first, until one passes."""
    with backups.sole_checker():
        while backup := backups.newest_unchecked():
            try:
                _check(backups, backup, clock)
            except Exception as error:
                note_error(backups, backup.taken, error)
            backup.unchecked_mark.unlink(missing_ok=True)


def note_error(backups: BackupFolder, time: datetime, error: Exception) -> None:
    """Tell the staff and the server's log that a backup could not be written or checked."""
    logger.error("The automatic backup failed: %s", safe_cause(error))
    has_no_room = full_disk(error) or getattr(error, "rule", None) == "disk_failed"
    with suppress(OSError):
        backups.failure.write(Failure(time, "no_room" if has_no_room else "other"))


def _check(backups: BackupFolder, backup: Backup, clock: Callable[[], datetime]) -> None:
    with backups.opened(backup) as copy:
        club = first_failing_club(copy) if copy else None
    if copy and not club:
        backups.accept(backup, number_kept())
        backups.failure.clear(backup.taken, clock())
    else:
        logger.error("The automatic backup failed its check. `cardnight audit` says what is damaged.")
        backups.failure.write(Failure(backup.taken, "damaged", club))
        backups.reject(backup)


def _check_in_a_process(installation: Installation) -> None:
    command = [sys.executable, "-m", __name__, str(installation.folder.absolute())]
    with _ONE_PROCESS_AT_A_TIME:
        if not installation.backups.newest_unchecked():
            return
        try:
            done = subprocess.run(
                command, cwd=Path(service.__file__).parents[1], stdin=subprocess.DEVNULL, capture_output=True
            )
        except OSError as error:
            note_error(installation.backups, installation.clock(), error)
            return
    # A process that was stopped by a signal leaves its backup to the next start or closing.
    if done.returncode == 1:
        note_error(installation.backups, installation.clock(), ChildProcessError("Its check could not run."))
    elif done.returncode == 0 and done.stderr:
        logger.error("%s", done.stderr.decode(errors="replace").strip())


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)
    check_waiting(BackupFolder(Path(sys.argv[1])), lambda: datetime.now(UTC))
