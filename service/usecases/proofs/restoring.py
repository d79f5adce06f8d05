"""Putting a backup in the place of an installation's database."""

import shutil
from contextlib import closing, nullcontext
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from events.refusal import Refusal, Unreadable
from service.storage import salvage
from service.storage.append import Write
from service.storage.backup_files import SQLITE_MAGIC, BackupFolder, strip_digest, write_backup
from service.storage.database import Database, Transaction
from service.storage.filling import fill_outdated
from service.storage.guards import put_guards_back
from service.storage.key_files import KeyFiles
from service.storage.migrating import revision
from service.storage.snapshots import copy_in, keep_writers_out
from service.usecases.audit import auditing
from service.usecases.audit.auditing import must_pass
from service.usecases.context import Context, Progress, no_progress, operator_of
from service.usecases.installation import DATABASE_FILE, Installation
from service.usecases.proofs.keys import announcement
from service.usecases.proofs.replies import Restored


def restore(backup: Path, folder: Path, database_url: str | None = None, progress: Progress = no_progress) -> Restored:
    """Verify a copy of the backup, keep what is there, and replace it in one step.

    It takes a folder and not an open installation, since the database that it replaces may be past opening.
    """
    with TemporaryDirectory(prefix="cardnight-restore-") as scratch:
        _unpack(backup, Path(scratch, DATABASE_FILE))
        with Installation(Path(scratch), filling=None) as copy:
            # A club that cannot be filled fails its audit below, which names the position.
            fill_outdated(copy.database, lambda _label: nullcontext(progress))
            # Triggers only stop accidents. Whether the log is sound without them is for the audit to say.
            with copy.database.writing() as transaction:
                put_guards_back(transaction)
            sizes = {name: _verified_size(operator_of(copy, name), progress) for name in copy.club_ids()}
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            _prepare_keys(copy, KeyFiles(folder))
            with copy.database.reading() as source:
                kept = _into_postgresql(source, folder, database_url) if database_url else _into_sqlite(source, folder)
    return Restored(clubs=sizes, replaced=str(kept) if kept else None)


def _unpack(backup: Path, target: Path) -> None:
    with backup.open("rb") as source, target.open("wb") as copy:
        if source.read(len(SQLITE_MAGIC)) != SQLITE_MAGIC:
            raise Unreadable("not_a_backup", "This is not a backup. `cardnight backup` makes one.")
        copy.write(SQLITE_MAGIC)
        shutil.copyfileobj(source, copy)
    if strip_digest(target):
        return
    if found := salvage.first_bad_event(target):
        raise Refusal(
            "damaged_backup",
            "The backup is cut short or altered: the club {club} is damaged from position {position}.",
            club=found[0],
            position=found[1],
        )
    raise Refusal("damaged_backup", "The file is cut short or altered, or was not made by `cardnight backup`.")


def _verified_size(context: Context, progress: Progress) -> int:
    """Audit one club of a backup, and return how many events it has.

    Projections that were already damaged when the backup was taken are rebuilt, since the log may still be sound.
    """
    report = auditing.audit(context, progress)
    failed = {finding["check"] for finding in report["findings"] if finding["severity"] == "error"}
    # Checkpoints are checked with keys from a projection, so they can fail along with it.
    if failed - {"checkpoints"} == {"projections"}:
        auditing.rebuild(context, progress)
        report = auditing.audit(context, progress)
    try:
        must_pass(report)
    except Refusal as refusal:
        raise refusal.within(
            "The backup of the club {club} cannot be trusted. {cause}", club=context.club_name
        ) from None
    return report["events"]


def _prepare_keys(copy: Installation, keys: KeyFiles) -> None:
    """Make a new key for each club, since its old one may have signed events that the backup lacks."""
    club_ids = copy.club_ids().values()
    with copy.database.writing() as transaction:
        for club_id in club_ids:
            log = Write(transaction, club_id, actor="", now="")
            log.announce_later(announcement(keys, club_id, "restored", log.edge))


def _into_sqlite(source: Transaction, folder: Path) -> Path | None:
    path, kept = folder / DATABASE_FILE, None
    if salvage.is_past_opening(path):
        kept = _place_to_keep(folder).with_suffix(".damaged")
        salvage.set_aside(path, kept)
    with closing(Database(path)) as live, live.maintaining() as connection:
        if revision(connection):
            write_backup(connection, kept := _place_to_keep(folder))
        copy_in(source, connection)
    return kept


def _into_postgresql(source: Transaction, folder: Path, database_url: str) -> Path:
    with Installation(folder, database_url, filling=None) as live, live.database.writing() as transaction:
        keep_writers_out(transaction)
        with live.database.reading() as snapshot:
            write_backup(snapshot, kept := _place_to_keep(folder))
        copy_in(source, transaction)
    return kept


def _place_to_keep(folder: Path) -> Path:
    return BackupFolder(folder).new_path("replaced", datetime.now(UTC))
