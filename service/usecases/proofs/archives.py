"""Verifying an archive, and making a club of one."""

from collections.abc import Iterable
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from events.audit.findings import AuditFinding
from events.books.projections import Balance, owner
from events.log.signatures import Checkpoint, base64
from events.wording import Json
from service.formats.archive import ArchiveReader, Damaged, looks_like_archive
from service.formats.proof_files import kept_checkpoint
from service.storage.read import Read
from service.storage.snapshots import give_up_durability
from service.usecases.access.authentication import issue_token
from service.usecases.audit.auditing import audit_report, must_pass
from service.usecases.audit.checkpoint_checks import kept_checkpoint_findings
from service.usecases.callers import STAFF
from service.usecases.context import Progress, no_progress
from service.usecases.installation import Installation
from service.usecases.proofs.keys import new_key
from service.usecases.proofs.loading import load_archive
from service.usecases.roster.names import PlayerNames
from service.usecases.standings.standings import chosen_standings


def is_archive(path: Path) -> bool:
    """Told by its first bytes. A pipe is left unread, since they could not be read again."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return looks_like_archive(file)
    return False


def holds_archive(content: bytes) -> bool:
    return looks_like_archive(BytesIO(content))


def verify_archive(path: Path, checkpoint: bytes | None = None, progress: Progress = no_progress) -> Json:
    """The audit's report, and if it passes, standings and balances. The club is rebuilt in a temporary folder."""
    kept = None if checkpoint is None else kept_checkpoint(checkpoint)
    with path.open("rb") as file:
        try:
            return _verify(ArchiveReader(file), kept, progress)
        except Damaged as damage:
            finding = AuditFinding("archive", damage.position, "error", damage.sentence)
            return _adding({"ok": False, "events": damage.position or 0, "findings": []}, [finding])


def import_archive(
    installation: Installation, path: Path, club_name: str, *, dry_run: bool = False, progress: Progress = no_progress
) -> Json:
    """The club keeps its id, positions and root. Nothing is stored unless the whole archive passes the audit."""
    with path.open("rb") as file, installation.database.writing(dry_run=dry_run) as transaction:
        log = load_archive(transaction, ArchiveReader(file), club_name, installation.now(), progress)
        must_pass(audit_report(Read(transaction, log.club), progress))
        reply: Json = {"club": club_name, "token": None, "events": log.size, "root": base64(log.edge.root)}
        if not dry_run:
            log.announce_later(new_key(installation, log.club, "imported", log.edge))
            reply["token"] = issue_token(log, STAFF)
            log.flush()
    return reply | {"tables": [], "skipped": 0}


def _verify(archive: ArchiveReader, kept: Checkpoint | None, progress: Progress) -> Json:
    with TemporaryDirectory(prefix="cardnight-verify-") as folder, Installation(Path(folder)) as scratch:
        give_up_durability(scratch.database)
        with scratch.database.writing() as transaction:
            club_id = load_archive(transaction, archive, "archive", scratch.now(), progress).club
        with scratch.database.reading() as transaction:
            log = Read(transaction, club_id)
            report = audit_report(log, progress)
            figures = _figures(log) if report["ok"] else {}
            report = _adding(report, kept_checkpoint_findings(log, kept) if kept else ())
            return report | {"root": base64(log.edge.root)} | (figures if report["ok"] else {})


def _figures(log: Read) -> Json:
    names = PlayerNames(log)
    balances = [row._asdict() | {"player": owner(row.account)} for row in log.find(Balance)]
    return {
        kind: [row | {"name": names.get(row["player"]) if row["player"] else None} for row in rows]
        for kind, rows in (("standings", chosen_standings(log, None, None)), ("balances", balances))
    }


def _adding(report: Json, errors: Iterable[AuditFinding]) -> Json:
    added = [
        {"check": check, "position": position, "severity": severity, "message": sentence.render()}
        | {"night": None, "table": None}
        for check, position, severity, sentence in errors
    ]
    return report | {"ok": report["ok"] and not added, "findings": report["findings"] + added}
