"""Verifying an archive, and making a club of one."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NotRequired, TypedDict

from events.audit.findings import AuditFinding
from events.books.projections import Balance, owner
from events.log.signatures import Checkpoint, base64
from events.standings.projections import Total
from events.standings.standings import StandingRow, standings
from events.wording import Translate
from service.formats.archive import ArchiveReader, Damaged, looks_like_archive
from service.formats.proof_files import kept_checkpoint
from service.storage.read import Read
from service.storage.snapshots import give_up_durability
from service.usecases.access.authentication import issue_token
from service.usecases.audit.auditing import AuditReport, ReportedFinding, audit_report, must_pass
from service.usecases.audit.checkpoint_checks import kept_checkpoint_findings
from service.usecases.callers import STAFF
from service.usecases.context import Progress, no_progress
from service.usecases.files.replies import ImportReport
from service.usecases.installation import Installation
from service.usecases.proofs.keys import new_key
from service.usecases.proofs.loading import load_archive
from service.usecases.roster.names import PlayerNames


class NamedStanding(StandingRow):
    name: str | None


class NamedBalance(TypedDict):
    account: str
    unit: str
    balance: int
    player: str | None
    name: str | None


class VerifiedArchive(AuditReport):
    root: NotRequired[str]  # if the file could be read to its end
    # Only if it passes.
    standings: NotRequired[list[NamedStanding]]
    balances: NotRequired[list[NamedBalance]]


class ImportedArchive(ImportReport):
    club: str
    token: str | None  # None in a dry run
    root: str


def is_archive(path: Path) -> bool:
    """Tell an archive by its first bytes. A pipe is left unread, since they could not be read again."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return looks_like_archive(file)
    return False


def holds_archive(content: bytes) -> bool:
    return looks_like_archive(BytesIO(content))


def verify_archive(
    path: Path,
    checkpoint: bytes | None = None,
    progress: Progress = no_progress,
    check: Callable[[Read, Checkpoint | None, str], VerifiedArchive] | None = None,
) -> VerifiedArchive:
    """Audit an archive in a temporary database, and if it passes, work out its standings and balances.

    A `check` takes the place of `verified_log`. It is given the log, the checkpoint and the club's name.
    """
    kept = None if checkpoint is None else kept_checkpoint(checkpoint)
    with path.open("rb") as file:
        try:
            with _loaded(archive := ArchiveReader(file), progress) as log:
                return check(log, kept, archive.header.name) if check else verified_log(log, kept, progress)
        except Damaged as damage:
            finding = AuditFinding("archive", damage.position, "error", damage.sentence)
            return VerifiedArchive(ok=False, events=damage.position or 0, findings=[_reported(finding)])


def import_archive(
    installation: Installation, path: Path, club_name: str, *, dry_run: bool = False, progress: Progress = no_progress
) -> ImportedArchive:
    """Make a club of an archive, with its id, positions and root. Nothing is stored unless it passes the audit."""
    with path.open("rb") as file, installation.database.writing(dry_run=dry_run) as transaction:
        log = load_archive(transaction, ArchiveReader(file), club_name, installation.now(), progress)
        must_pass(audit_report(Read(transaction, log.club), progress))
        reply = ImportedArchive(
            club=club_name, token=None, events=log.size, root=base64(log.edge.root), tables=[], skipped=0
        )
        if not dry_run:
            log.announce_later(new_key(installation, log.club, "imported", log.edge))
            reply["token"] = issue_token(log, STAFF)
            log.flush()
    return reply


def verified_log(log: Read, kept: Checkpoint | None, progress: Progress, translate: Translate = str) -> VerifiedArchive:
    """Audit the log of an archive that has been loaded, and compare it with a checkpoint that somebody kept."""
    audited = audit_report(log, progress, translate=translate)
    errors = [_reported(finding, translate) for finding in kept_checkpoint_findings(log, kept)] if kept else []
    report = VerifiedArchive(
        ok=audited["ok"] and not errors,
        events=audited["events"],
        findings=audited["findings"] + errors,
        root=base64(log.edge.root),
    )
    if report["ok"]:
        report["standings"], report["balances"] = _figures(log)
    return report


@contextmanager
def _loaded(archive: ArchiveReader, progress: Progress) -> Iterator[Read]:
    with TemporaryDirectory(prefix="cardnight-verify-") as folder, Installation(Path(folder)) as scratch:
        give_up_durability(scratch.database)
        with scratch.database.writing() as transaction:
            club_id = load_archive(transaction, archive, "archive", scratch.now(), progress).club
        with scratch.database.reading() as transaction:
            yield Read(transaction, club_id)


def _figures(log: Read) -> tuple[list[NamedStanding], list[NamedBalance]]:
    names = PlayerNames(log)
    ranked = [NamedStanding(**row, name=names.get(row["player"])) for row in standings(log, log.find(Total))]
    balances = []
    for account, unit, balance in log.find(Balance):
        player = owner(account)
        name = names.get(player) if player else None
        balances.append(NamedBalance(account=account, unit=unit, balance=balance, player=player, name=name))
    return ranked, balances


def _reported(finding: AuditFinding, translate: Translate = str) -> ReportedFinding:
    check, position, severity, sentence = finding
    return ReportedFinding(
        check=check,
        position=position,
        severity=severity,
        message=sentence.render(translate=translate),
        night=None,
        table=None,
    )
