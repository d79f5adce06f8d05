"""Putting a backup in the place of an installation's database."""

import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from events.refusal import Refusal, Unreadable
from service.storage import clubs, salvage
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
from service.usecases.proofs.later_changes import KeptChanges, keep_later_changes
from service.usecases.proofs.replies import Restored


class RestoreReport(Restored, KeptChanges):
    pass


def restore(
    backup: Path, folder: Path, database_url: str | None = None, progress: Progress = no_progress
) -> RestoreReport:
    """Verify a copy of the backup, keep what is there, and replace it in one step.

    Later revocations and erasures stay in force. It takes a folder and not an open installation, since the database
    that it replaces may be past opening.
    """
    with _verified_copy(backup, progress) as (copy, sizes):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        _prepare_keys(copy, KeyFiles(folder))
        with _held_postgresql(folder, database_url) if database_url else _held_sqlite(folder) as (live, replaced):
            kept = _put_in(copy, live, folder, replaced)
    return RestoreReport(clubs=sizes, replaced=str(replaced) if replaced else None, **kept)


def restore_if_empty(backup: Path, installation: Installation, form_secret: str) -> bool:
    """Restore into a running installation, with the form secret if one is given. False if it has a club by then."""
    database = installation.database
    with _verified_copy(backup, no_progress) as (copy, _):
        _prepare_keys(copy, installation.keys)
        with database.maintaining() if database.path else database.writing() as live:
            if not database.path:
                keep_writers_out(live)
            if clubs.all_clubs(live):
                return False
            if form_secret:
                installation.keys.adopt_form_secret(form_secret)
            _put_in(copy, live, installation.folder, None)
    return True


@contextmanager
def _verified_copy(backup: Path, progress: Progress) -> Iterator[tuple[Installation, dict[str, int]]]:
    """Open a throwaway copy of a backup once it has passed its audits. Give each club's number of events too."""
    with TemporaryDirectory(prefix="cardnight-restore-") as scratch:
        _unpack(backup, Path(scratch, DATABASE_FILE))
        with Installation(Path(scratch), filling=None) as copy:
            # A club that cannot be filled fails its audit below, which names the position.
            fill_outdated(copy.database, lambda _label: nullcontext(progress))
            # Triggers only stop accidents. Whether the log is sound without them is for the audit to say.
            with copy.database.writing() as transaction:
                put_guards_back(transaction)
            yield copy, {name: _verified_size(operator_of(copy, name), progress) for name in copy.club_ids()}


def _put_in(copy: Installation, live: Transaction, folder: Path, replaced: Path | None) -> KeptChanges:
    kept = keep_later_changes(copy, folder, replaced)
    with copy.database.reading() as source:
        copy_in(source, live)
    return kept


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
    report = auditing.audit_club(context, progress)
    failed = {finding["check"] for finding in report["findings"] if finding["severity"] == "error"}
    # Checkpoints are checked with keys from a projection, so they can fail along with it.
    if failed - {"checkpoints"} == {"projections"}:
        auditing.rebuild(context, progress)
        report = auditing.audit_club(context, progress)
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


@contextmanager
def _held_sqlite(folder: Path) -> Iterator[tuple[Transaction, Path | None]]:
    """Keep writers out of the database and save it. Give its connection, and the saved file if there was anything."""
    path, kept = folder / DATABASE_FILE, None
    if salvage.is_past_opening(path):
        kept = _place_to_keep(folder).with_suffix(".damaged")
        salvage.set_aside(path, kept)
    with closing(Database(path)) as live, live.maintaining() as connection:
        if revision(connection):
            write_backup(connection, kept := _place_to_keep(folder))
        yield connection, kept


@contextmanager
def _held_postgresql(folder: Path, database_url: str) -> Iterator[tuple[Transaction, Path | None]]:
    with Installation(folder, database_url, filling=None) as live, live.database.writing() as transaction:
        keep_writers_out(transaction)
        with live.database.reading() as snapshot:
            write_backup(snapshot, kept := _place_to_keep(folder))
        yield transaction, kept


def _place_to_keep(folder: Path) -> Path:
    return BackupFolder(folder).new_path("replaced", datetime.now(UTC))
