"""Auditing a club in one snapshot, and rebuilding its projections."""

from collections.abc import Callable
from contextlib import nullcontext, suppress
from typing import Literal, TypedDict

from events.nights.nights import find_night
from events.nights.projections import Night
from events.refusal import DAMAGE, Refusal, Unavailable
from events.tables.projections import TableRow
from events.wording import Sentence, Translate, say
from service.storage import rebuilding
from service.storage.broken_text import reading_broken_text
from service.storage.database import Database
from service.storage.read import Read
from service.usecases.audit.checks import all_findings
from service.usecases.audit.whole_file import beside_file_check, mend_file, remade_copy
from service.usecases.callers import ADMIN, AUDITOR, TREASURER
from service.usecases.context import Context, Progress, no_progress, query
from service.usecases.members.careers import bring_up_to_date, has_careers
from service.usecases.roster.names import PlayerNames
from service.usecases.second_process import fewer_collections
from service.usecases.standings.standings import season_nights


class Place(TypedDict):
    night: str | None
    table: str | None


class ReportedFinding(Place):
    check: str
    position: int | None
    severity: Literal["error", "warning"]
    message: str


class AuditReport(TypedDict):
    ok: bool  # no errors, though there may be warnings
    events: int
    findings: list[ReportedFinding]


class Rebuilt(TypedDict):
    events: int


def audit(
    context: Context, progress: Progress = no_progress, night: str | None = None, season: str | None = None
) -> AuditReport:
    """Audit the database's file and the club's whole log.

    A night or a season narrows the warnings only. Every error is reported, since all nights rest on the one log.
    """
    context.caller.must_have(AUDITOR, TREASURER)
    database = context.installation.database
    return beside_file_check(
        database,
        progress,
        lambda watched, _must_be_sound: audit_club(context, watched, night, season),
        lambda fault: audit_damaged_file(database, fault, context.club_name, progress, context.translate),
    )


@query(AUDITOR, TREASURER)
def audit_club(
    context: Context, log: Read, progress: Progress = no_progress, night: str | None = None, season: str | None = None
) -> AuditReport:
    """Audit the club alone, and not the file that holds it."""
    nights = _nights_in_scope(log, night, season)
    return audit_report(log, progress, nights, context.translate, may_start_process=context.owns_process)


def audit_damaged_file(
    database: Database, fault: str, club_name: str, progress: Progress, translate: Translate = str
) -> AuditReport:
    """Report a file's fault, and any error that a rebuild would leave.

    Nothing that is read through a damaged index can be trusted, so the log is audited in a remade copy.
    """

    def error(check: str, sentence: Sentence) -> ReportedFinding:
        message = sentence.render(translate=translate)
        return ReportedFinding(check=check, position=None, severity="error", night=None, table=None, message=message)

    findings, events = [error("file", say("The database file is damaged. SQLite says: {fault}.", fault=fault))], 0
    try:
        with remade_copy(database, club_name, progress) as (copy, club_id), copy.reading() as transaction:
            report = audit_report(Read(transaction, club_id), progress, set(), translate)
    except Unavailable:
        raise
    except Refusal as refusal:
        findings.append(error("readable", refusal.sentence))
    else:
        # The copy's projections are not the file's. They are wrong only where the log would not fold.
        findings += [found for found in report["findings"] if found["check"] != "projections"]
        events = report["events"]
    return AuditReport(ok=False, events=events, findings=findings)


def audit_report(
    log: Read,
    progress: Progress,
    nights: set[str] | None = None,
    translate: Translate = str,
    *,
    may_start_process: bool = False,
) -> AuditReport:
    names, findings = PlayerNames(log), []
    with reading_broken_text(log.transaction):
        for check, position, severity, sentence in all_findings(log, progress, may_start_process=may_start_process):
            place = _place(log, position)
            if nights is None or severity == "error" or place["night"] in nights:
                message = _worded(sentence, names, translate)
                findings.append(
                    ReportedFinding(check=check, position=position, severity=severity, **place, message=message)
                )
    return AuditReport(ok=all(found["severity"] != "error" for found in findings), events=log.size, findings=findings)


def must_pass(report: AuditReport) -> None:
    """Refuse if the audit found any error, and name the earliest."""
    errors = [finding for finding in report["findings"] if finding["severity"] == "error"]
    if placed := [finding for finding in errors if finding["position"] is not None]:
        first = min(placed, key=lambda finding: finding["position"] or 0)
        raise Refusal("audit_failed", "The audit fails at position {position}: {message}", **first)
    if errors:
        raise Refusal("audit_failed", "The audit fails: {message}", **errors[0])


def rebuild(context: Context, progress: Progress = no_progress) -> Rebuilt:
    """Remake the club's projections, or the whole of a database file that is damaged."""
    context.caller.must_have(ADMIN)
    database = context.installation.database

    def remake_projections(watched: Progress, must_be_sound: Callable[[], None]) -> int:
        had_careers = has_careers(database, context.club_id)
        events = rebuilding.rebuild(database, context.club_id, watched, must_be_sound)
        if had_careers:
            bring_up_to_date(database, context.club_id, progress)
        return events

    with fewer_collections() if context.owns_process else nullcontext():
        events = beside_file_check(
            database, progress, remake_projections, lambda _fault: mend_file(database, context.club_name, progress)
        )
    return Rebuilt(events=events)


def _nights_in_scope(log: Read, night: str | None, season: str | None) -> set[str] | None:
    if night is not None and season is not None:
        raise Refusal("malformed", "Audit a night or a season, not both.")
    if night is not None:
        return {find_night(log, night).id}
    return None if season is None else {found.id for found in season_nights(log, season)}


def _worded(sentence: Sentence, names: PlayerNames, translate: Translate) -> str:
    """Render a finding with players' names, or with their ids if the roster is what is damaged."""
    with suppress(*DAMAGE):
        return sentence.render(names, translate)
    return sentence.render(translate=translate)


def _place(log: Read, position: int | None) -> Place:
    """Find the night and the table that an event belongs to, as far as a damaged club can tell."""
    with suppress(*DAMAGE):
        if event := position is not None and log.event(position):
            if table := log.get(TableRow, event.stream) or log.get(TableRow, event.stream.partition(":")[2]):
                return Place(night=table.night, table=table.id)
            night = log.get(Night, event.stream) or log.get(Night, str(event.data.get("night")))
            return Place(night=night.id if night else None, table=None)
    return Place(night=None, table=None)
