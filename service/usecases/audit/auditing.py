"""Auditing a club in one snapshot, and rebuilding its projections."""

from contextlib import suppress

from events.nights.nights import find_night
from events.nights.projections import Night
from events.refusal import DAMAGE, Refusal
from events.tables.projections import TableRow
from events.wording import Json, Sentence, Translate
from service.storage import rebuilding
from service.storage.broken_text import reading_broken_text
from service.storage.read import Read
from service.usecases.audit.checks import all_findings
from service.usecases.callers import ADMIN, AUDITOR, TREASURER
from service.usecases.context import Context, Progress, no_progress, query
from service.usecases.roster.names import PlayerNames
from service.usecases.standings.standings import season_nights


@query(AUDITOR, TREASURER)
def audit(
    context: Context, log: Read, progress: Progress = no_progress, night: str | None = None, season: str | None = None
) -> Json:
    """A night or a season narrows the warnings. Every error is reported, since all nights rest on the one log."""
    return audit_report(log, progress, _nights_in_scope(log, night, season), context.translate)


def audit_report(log: Read, progress: Progress, nights: set[str] | None = None, translate: Translate = str) -> Json:
    names, described = PlayerNames(log), []
    with reading_broken_text(log.transaction):
        for check, position, severity, sentence in all_findings(log, progress):
            found = {"check": check, "position": position, "severity": severity, **_place(log, position)}
            if nights is None or severity == "error" or found["night"] in nights:
                described.append(found | {"message": _worded(sentence, names, translate)})
    return {"ok": all(found["severity"] != "error" for found in described), "events": log.size, "findings": described}


def must_pass(report: Json) -> None:
    errors = [finding for finding in report["findings"] if finding["severity"] == "error"]
    if placed := [finding for finding in errors if finding["position"] is not None]:
        first = min(placed, key=lambda finding: finding["position"])
        raise Refusal("audit_failed", "The audit fails at position {position}: {message}", **first)
    if errors:
        raise Refusal("audit_failed", "The audit fails: {message}", **errors[0])


def rebuild(context: Context, progress: Progress = no_progress) -> Json:
    context.caller.must_have(ADMIN)
    return {"events": rebuilding.rebuild(context.installation.database, context.club_id, progress)}


def _nights_in_scope(log: Read, night: str | None, season: str | None) -> set[str] | None:
    if night is not None and season is not None:
        raise Refusal("malformed", "Audit a night or a season, not both.")
    if night is not None:
        return {find_night(log, night).id}
    return None if season is None else {found.id for found in season_nights(log, season)}


def _worded(sentence: Sentence, names: PlayerNames, translate: Translate) -> str:
    """Players stay ids if it is the roster that is damaged."""
    with suppress(*DAMAGE):
        return sentence.render(names, translate)
    return sentence.render(translate=translate)


def _place(log: Read, position: int | None) -> Json:
    """The night and the table that an event belongs to, as far as a damaged club can tell."""
    with suppress(*DAMAGE):
        if event := position is not None and log.event(position):
            if table := log.get(TableRow, event.stream):
                return {"night": table.night, "table": table.id}
            night = log.get(Night, event.stream) or log.get(Night, str(event.data.get("night")))
            return {"night": night and night.id, "table": None}
    return {"night": None, "table": None}
