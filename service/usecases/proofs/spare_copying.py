"""Bringing the spare copy up to date. It reads one snapshot, so no table waits for the stick."""

from pathlib import Path

from events.refusal import Refusal
from service.failures import full_disk
from service.storage import clubs
from service.storage.backup_files import write_backup
from service.storage.database import Transaction
from service.storage.read import Read
from service.storage.spare_files import SpareFolder, drives, has_damaged_log
from service.storage.spare_state import SpareState, SpareStateFile, database_mark
from service.usecases.installation import Installation

GONE, FULL, NEWER, DAMAGED, FAILED = PROBLEMS = ("gone", "full", "newer", "damaged", "failed")


def copy_if_changed(installation: Installation) -> SpareState:
    """Write one backup to the stick, unless both that are there are up to date. A failure is noted in the state."""
    file = SpareStateFile(installation.folder)
    if not (installation.database.path and file.read().folder):
        return SpareState()
    with file.held() as before:
        state = _attempt(installation, file, before) if before.folder else before
        if state != before:
            file.write(state)
    return state


def catch_up(installation: Installation) -> bool | None:
    """Bring both backups on the stick up to date, and say whether that worked. None if there is no spare copy."""
    try:
        state = copy_if_changed(installation)
        if state.folder is None:
            return None
        return not (state.problem or copy_if_changed(installation).problem)
    except (Refusal, OSError):
        return False


def find_spare(state: SpareState) -> SpareFolder | None:
    """Find the installation's folder on the stick, which may have come back under another letter or name.

    It is never made here, since an unplugged stick can leave an empty folder on the laptop's own disk.
    """
    if state.folder and (named := Path(state.folder, state.name)).is_dir():
        return SpareFolder(named)
    return next((SpareFolder(found) for drive in drives() for found in drive.glob(state.name)), None)


def holds_more(spare: SpareFolder, transaction: Transaction) -> bool:
    """Tell whether the stick has events that this database lacks, as when it has served another laptop since."""
    ours = set(clubs.all_clubs(transaction).values())
    for head in spare.heads():
        log = Read(transaction, head.club)
        if head.club not in ours or head.size > log.size or log.root(head.size) != head.root:
            return True
    return False


def _attempt(installation: Installation, file: SpareStateFile, state: SpareState) -> SpareState:
    try:
        spare = find_spare(state)
        return _copy(installation, file, spare, state) if spare else _failed(state, GONE)
    except OSError as error:
        return _failed(state, FAILED, error.strerror)
    except Refusal as refusal:
        return _failed(state, FAILED, str(refusal).rstrip("."))


def _copy(installation: Installation, file: SpareStateFile, spare: SpareFolder, state: SpareState) -> SpareState:
    """Write a backup over the older one on the stick. The `marks` say which database each of the two is a copy of."""
    marks = list(state.marks) if spare.stamp() == state.stamp else []
    with installation.database.reading() as transaction:
        if marks == [database_mark(transaction)] * 2:
            return state
        if holds_more(spare, transaction):
            return _failed(state, NEWER)
    with file.scratch_folder() as scratch:
        backup, copied = scratch / "next.backup", installation.now()
        with installation.database.reading() as transaction:
            mark = database_mark(transaction)
            sizes = {club: Read(transaction, club).size for club in clubs.all_clubs(transaction).values()}
            write_backup(transaction, backup)
        if has_damaged_log(backup):
            return _failed(state, DAMAGED)
        if not marks:
            spare.drop_damaged(scratch / "latest.backup")
        try:
            spare.keep_form_secret(installation.form_secret())
            spare.store(backup)
        except OSError as error:
            return _failed(state, FULL if full_disk(error) else FAILED if spare.path.is_dir() else GONE, error.strerror)
    if marks[:1] == [mark]:
        copied = state.copied or copied  # only the previous backup was behind
    return state._replace(
        problem=None, cause=None, copied=copied, sizes=sizes, marks=[mark, *marks[:1]], stamp=spare.stamp()
    )


def _failed(state: SpareState, problem: str, cause: str | None = None) -> SpareState:
    return state._replace(problem=problem, cause=cause, marks=[])
