"""The audit and the exports, each of the whole club or of a part."""

from typing import NamedTuple

from flask import render_template
from flask.typing import ResponseReturnValue

from service.hosting.downloads import export_file
from service.pages import forms
from service.pages.routing import Pages, done
from service.pages.shown_page import query, url_for
from service.pages.templating import _
from service.pages.visitor import current_context
from service.usecases.audit import auditing
from service.usecases.books.screens import entries_among
from service.usecases.callers import AUDITOR, STAFF, TREASURER
from service.usecases.files.export import Selection
from service.usecases.files.exporting import EXPORTS
from service.usecases.nights.nights import list_nights
from service.usecases.proofs.backups import backup_failure
from service.usecases.standings.seasons import list_seasons

blueprint = Pages("audit")
blueprint.add_app_template_global(backup_failure)  # for parts/backup_failure.html

MOST_SHOWN = 50  # findings of one check
MENDED_BY_REBUILD = {"file", "projections"}


class Offer(NamedTuple):
    """Exports of one subject. The roles only spare people a refusal: each export checks for itself."""

    kinds: tuple[str, ...]
    roles: tuple[str, ...]
    shows_hands: bool = False


OFFERS = {
    "roster": Offer(("roster-xlsx", "roster-csv"), STAFF),
    "standings": Offer(("standings-xlsx", "standings-csv"), STAFF),
    "statements": Offer(("statements-xlsx", "statements-csv"), (TREASURER, AUDITOR)),
    "ledger": Offer(("ledger-xlsx", "ledger-csv"), (TREASURER, AUDITOR)),
    "accounts": Offer(("accounts-xlsx", "accounts-csv"), (TREASURER, AUDITOR)),
    "cash-book": Offer(("cash-book-xlsx", "cash-book-csv"), (TREASURER, AUDITOR)),
    "hledger-accounts": Offer(("hledger-accounts",), (TREASURER, AUDITOR)),
    "hledger": Offer(("hledger",), (TREASURER, AUDITOR)),
    "usebio": Offer(("usebio",), STAFF),
    "deals": Offer(("deals",), STAFF),
    "pbn": Offer(("pbn",), (AUDITOR,), shows_hands=True),
    "records": Offer(("records",), (AUDITOR,), shows_hands=True),
    "archive": Offer(("archive",), (AUDITOR,), shows_hands=True),
}


@blueprint.get("/audit")
def audit() -> ResponseReturnValue:
    """Show the audit's page. The audit reads the whole log, so it runs only when a scope is asked for."""
    context, chosen = current_context(), _selection()
    context.caller.must_have(TREASURER, AUDITOR)
    result = auditing.audit(context, night=chosen.night, season=chosen.season) if forms.given("scope") else None
    groups: dict[str, list[auditing.ReportedFinding]] = {}
    for finding in sorted(result["findings"] if result else (), key=lambda found: found["severity"] != "error"):
        groups.setdefault(finding["check"], []).append(finding)
    errors = {check for check, group in groups.items() if group[0]["severity"] == "error"}
    shown = {
        "result": result,
        "groups": groups,
        "most": MOST_SHOWN,
        "can_be_rebuilt": bool(errors) and errors <= MENDED_BY_REBUILD,
        "scope": query().get("scope"),
    }
    if "file" in errors:
        # Any further query could fail on the damage, and hide the report.
        return render_template("audit/audit.html", entries=(), nights=(), seasons=(), **shown)
    entries = entries_among(context, (found["position"] for group in groups.values() for found in group[-MOST_SHOWN:]))
    return _page_with_scopes("audit/audit.html", entries=entries, **shown)


@blueprint.post("/audit/rebuild")
def rebuild() -> ResponseReturnValue:
    auditing.rebuild(current_context())
    return done(
        _("The totals have been worked out again, and the audit has been run again."), url_for(".audit", scope="club")
    )


@blueprint.get("/exports")
def exports() -> ResponseReturnValue:
    offers = {subject: offer for subject, offer in OFFERS.items() if current_context().caller.has(*offer.roles)}
    return _page_with_scopes("files/exports.html", offers=offers, exports=EXPORTS)


@blueprint.get("/exports/file")
def download() -> ResponseReturnValue:
    return export_file(current_context(), forms.text("kind"), _selection())


def _selection() -> Selection:
    """A scope is `club`, or a field of a selection and an id, such as `night:ID`."""
    field, _, chosen = (forms.optional_text("scope") or "").partition(":")
    given = {field: chosen}
    return Selection(given.get("night"), given.get("season"), given.get("player"))


def _page_with_scopes(template: str, **shown: object) -> str:
    context = current_context()
    return render_template(
        template, nights=list_nights(context)["items"], seasons=list_seasons(context)["items"], **shown
    )
