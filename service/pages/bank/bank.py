"""Reconciling with the bank: what is left to do, and the two balances on any date."""

import datetime
import re
from typing import cast

from flask import render_template
from flask.typing import ResponseReturnValue

from events.bank.events import Matched
from events.books.projections import CASH, CURRENT_ACCOUNT
from events.refusal import Refusal
from service.pages import forms
from service.pages.books.amounts import amount
from service.pages.books.books import roster
from service.pages.routing import Pages, done
from service.pages.shown_page import url_for
from service.pages.templating import _, _n
from service.pages.visitor import current_context
from service.usecases.bank import matches, reconciliation, viewing
from service.usecases.bank.matches import MONEY_IN, MONEY_OUT, LineEntries
from service.usecases.bank.replies import LineEntry
from service.usecases.books.categories import list_categories
from service.usecases.books.club_entries import OPENING_FUNDS
from service.usecases.books.correcting import CORRECTABLE, EntryChanges, correct_entry
from service.usecases.paging import EVERYTHING

blueprint = Pages("bank")

STATEMENTS_LISTED = 14
_FIELDS = {"payment": ("player",), "payout": ("player",)} | dict.fromkeys(
    ("income", "expense"), ("category", "payee", "voucher")
)


@blueprint.get("/bank")
def overview() -> ResponseReturnValue:
    context = current_context()
    listed = viewing.list_statements(context, forms.optional_text("after"), STATEMENTS_LISTED)
    found = reconciliation.show_reconciliation(context)
    next_day = found["last"] and datetime.date.fromisoformat(found["last"]) + datetime.timedelta(days=1)
    return render_template(
        "bank/overview.html", reconciliation=found, statements=listed, names=dict(roster()), next_day=next_day
    )


@blueprint.get("/bank/reconciliation")
def on_date() -> ResponseReturnValue:
    date = forms.date("date") if forms.given("date") else None
    return render_template(
        "bank/on_date.html", reconciliation=reconciliation.show_reconciliation(current_context(), date)
    )


@blueprint.get("/bank/matches")
def by_hand() -> ResponseReturnValue:
    unmatched = reconciliation.list_unmatched(current_context())
    return render_template("bank/by_hand.html", unmatched=unmatched, line=forms.optional_whole("line"))


@blueprint.post("/bank/matches")
def match_by_hand() -> ResponseReturnValue:
    matches.accept_matches(current_context(), [Matched(lines=positions("line"), entries=positions("entry"))])
    return done(_n("{count} match is accepted.", "{count} matches are accepted.", 1), url_for(".overview"))


@blueprint.post("/bank/proposals")
def accept_proposals() -> ResponseReturnValue:
    chosen = [Matched(lines=[line], entries=positions(f"entry-{line}")) for line in positions("line")]
    matches.accept_matches(current_context(), chosen)
    return done(_n("{count} match is accepted.", "{count} matches are accepted.", len(chosen)))


@blueprint.post("/bank/matches/<int:position>/undo")
def undo_match(position: int) -> ResponseReturnValue:
    matches.undo_match(current_context(), position)
    return done(_("The match is undone. Its entries stay in the books."))


@blueprint.post("/bank/entries")
def enter_proposed() -> ResponseReturnValue:
    chosen = [LineEntries(line=line, entries=[_typed_entry(f"-{line}")]) for line in positions("line")]
    matches.enter_lines(current_context(), chosen)
    return done(_n("{count} line is entered.", "{count} lines are entered.", len(chosen)))


@blueprint.get("/bank/lines/<int:position>")
def line(position: int) -> ResponseReturnValue:
    context = current_context()
    if not (found := viewing.show_open_line(context, position)):
        return done(_("That line is matched already, or has been withdrawn."), url_for(".overview"))
    categories = list_categories(context, limit=EVERYTHING)["items"]
    return render_template("bank/line.html", roster=roster(), categories=categories, **found)


@blueprint.post("/bank/lines/<int:position>")
def enter_line(position: int) -> ResponseReturnValue:
    entries = [_typed_entry()]
    if forms.given("other") or forms.given("part"):
        entries.append(LineEntry(kind=entries[0]["kind"], player=forms.text("other"), amount=amount("part", CASH)))
    matches.enter_lines(current_context(), [LineEntries(line=position, entries=entries)])
    return done(_n("{count} line is entered.", "{count} lines are entered.", 1), url_for(".overview"))


@blueprint.post("/bank/lines/<int:position>/correction")
def correct(position: int) -> ResponseReturnValue:
    """Correct an entry to what the bank's line says, and match the two."""
    figure, kinds = forms.whole("amount"), CORRECTABLE.get(forms.text("kind"), ())
    changes = EntryChanges(amount=figure if OPENING_FUNDS in kinds else abs(figure))
    for kind in set(kinds).intersection(MONEY_IN if figure > 0 else MONEY_OUT):
        changes["kind"] = kind
    if forms.given("was_cash"):
        changes["account"] = CURRENT_ACCOUNT
    made = correct_entry(current_context("correction"), forms.whole("entry"), changes)
    matches.accept_matches(current_context("match"), [Matched(lines=[position], entries=[made["position"]])])
    return done(_("The entry is corrected, and matched with the bank’s line."))


def positions(name: str) -> list[int]:
    """Read the positions of the lines or entries that are ticked."""
    ticked = forms.several(name)
    if not all(re.fullmatch("[0-9]{1,15}", value) for value in ticked):
        raise Refusal("malformed", "Tick at least one.")
    return list(map(int, ticked))


def _typed_entry(suffix: str = "") -> LineEntry:
    kind = forms.text(f"kind{suffix}")
    typed = {field: forms.optional_text(field + suffix) for field in _FIELDS.get(kind, ())}
    return cast(LineEntry, {"kind": kind} | {field: value for field, value in typed.items() if value})
