"""Calls and disputes: the list, the case file, each side's testimony, and two testimonies side by side."""

from flask import render_template
from flask.typing import ResponseReturnValue

from events.disputes.testimony import HANDS
from events.refusal import NotFound, Refusal
from service.pages import forms
from service.pages.routing import Pages, done
from service.pages.shown_page import url_for
from service.pages.tables.drafts import Draft, current_draft
from service.pages.tables.entry_controls import Control, EntryForm
from service.pages.tables.table import poll
from service.pages.templating import _
from service.pages.visitor import STAFF_PASS, TABLE_PASS, current_context, visitor
from service.usecases.callers import DIRECTOR
from service.usecases.disputes import disputing
from service.usecases.disputes.cases import case_file, list_cases
from service.usecases.disputes.hearing import RECORD, step_testimonies
from service.usecases.disputes.moving import move_dispute, preview_move
from service.usecases.disputes.replies import CaseFile
from service.usecases.duplicate.advice import advise
from service.usecases.tables.drafts import list_table_entries, show_table_entry
from service.usecases.tables.replies import StepWithAction
from service.usecases.tables.stepping import table_heading

blueprint = Pages("disputes", (STAFF_PASS, TABLE_PASS))


@blueprint.get("/disputes")
def index() -> ResponseReturnValue:
    night, status, after = map(forms.optional_text, ("night", "status", "after"))
    status = status if status in ("appealed", "ruled", "withdrawn") else "open"
    page = list_cases(current_context(), night, status, after)
    appeals = list_cases(current_context(), night, "appealed", None)["items"] if status == "open" and not after else []
    return render_template("disputes/index.html", page=page, cases=appeals + page["items"], status=status, night=night)


@blueprint.post("/tables/<table_id>/disputes")
def raise_dispute(table_id: str) -> ResponseReturnValue:
    raised = disputing.raise_dispute(current_context(), table_id, forms.whole("step"), forms.text("text"))
    return done(_("The dispute is raised. Play can go on."), _case(raised["id"]))


@blueprint.get("/disputes/<dispute_id>")
def case(dispute_id: str) -> ResponseReturnValue:
    context = current_context()
    # Read first, so that whatever happens meanwhile is noticed by the next poll.
    seen = poll(disputing.disputed_table(context, dispute_id))
    found = case_file(context, dispute_id)
    table = table_heading(context, found["table"])
    table["names"] |= found["names"]
    advice = advise(context, dispute_id) if context.caller.has(DIRECTOR) else None
    return render_template("disputes/case.html", case=found, t=table, seen=seen, advice=advice)


@blueprint.get("/disputes/<dispute_id>/move")
def choose_entry(dispute_id: str) -> ResponseReturnValue:
    context = current_context()
    context.caller.must_have(DIRECTOR)
    found = case_file(context, dispute_id)
    entries = list_table_entries(context, found["table"], forms.optional_whole("earlier"))
    return render_template("disputes/move.html", case=found, t=table_heading(context, found["table"]), entries=entries)


@blueprint.get("/disputes/<dispute_id>/move/preview")
def check_move(dispute_id: str) -> ResponseReturnValue:
    context = current_context()
    context.caller.must_have(DIRECTOR)
    found, preview, obstacle = case_file(context, dispute_id), None, None
    entry = _entry_named(found["table"])
    try:
        preview = preview_move(context, dispute_id, entry["step"])
    except Refusal as refusal:
        obstacle = refusal.sentence.render(refusal.names, visitor().language)
    table = table_heading(context, found["table"])
    return render_template(
        "disputes/check_move.html", case=found, t=table, entry=entry, preview=preview, obstacle=obstacle
    )


@blueprint.post("/disputes/<dispute_id>/move")
def move(dispute_id: str) -> ResponseReturnValue:
    visitor().context.caller.must_have(DIRECTOR)
    entry = _entry_named(disputing.disputed_table(visitor().context, dispute_id))
    move_dispute(current_context(), dispute_id, entry["step"], forms.text("basis"))
    return done(_("The case is moved."), _case(dispute_id))


@blueprint.get("/disputes/<dispute_id>/side-by-side")
def side_by_side(dispute_id: str) -> ResponseReturnValue:
    sides = {side: forms.optional_text(side) or RECORD for side in ("left", "right")}
    step = forms.optional_whole("step")
    shown = step_testimonies(current_context(), dispute_id, sides["left"], sides["right"], 1 if step is None else step)
    table = table_heading(current_context(), shown["table"])
    table["names"] |= shown["names"]
    return render_template("disputes/side_by_side.html", shown=shown, t=table, dispute_id=dispute_id, sides=sides)


@blueprint.get("/tables/<table_id>/account")
def testimony(table_id: str) -> ResponseReturnValue:
    draft = current_draft(table_id)
    return render_template("disputes/testimony.html", draft=draft, case=_case_of(draft), hands=_hands(draft)[1])


@blueprint.post("/tables/<table_id>/account")
def give_testimony(table_id: str) -> ResponseReturnValue:
    draft = current_draft(table_id)
    dispute_id, (form, control) = _case_of(draft)["id"], _hands(draft)
    by, text, hands = forms.optional_text("by"), forms.optional_text("text"), form.value(HANDS, control)
    disputing.give_testimony(current_context(), dispute_id, by, text, changes=draft.table["changes"], hands=hands)
    return done(_("The account is taken down."), _case(dispute_id))


@blueprint.post("/disputes/<dispute_id>/appeal")
def appeal(dispute_id: str) -> ResponseReturnValue:
    disputing.appeal(current_context(), dispute_id, forms.text("text"))
    return done(_("The appeal is made. The ruling holds until another replaces it."))


@blueprint.post("/disputes/<dispute_id>/withdrawal")
def withdraw(dispute_id: str) -> ResponseReturnValue:
    disputing.withdraw_dispute(current_context(), dispute_id, forms.optional_text("text"))
    return done(_("It is closed without a new ruling."))


def _case(dispute_id: str) -> str:
    return url_for(".case", dispute_id=dispute_id)


def _entry_named(table_id: str) -> StepWithAction:
    entry = show_table_entry(visitor().context, table_id, [], forms.text("entry"))["entry"]
    assert entry
    return entry


def _case_of(draft: Draft) -> CaseFile:
    found = case_file(visitor().context, draft.dispute or "")
    if found["table"] != draft.table["id"]:
        raise NotFound("unknown_dispute", "This dispute is about another table.")
    return found


def _hands(draft: Draft) -> tuple[EntryForm, Control]:
    """The control for a testimony's hands. They are of the standard pack, so in a game with its own it is empty."""
    table = draft.table
    names = {player: table["names"][player] for player in table["players"] if table["has_standard_pack"]}
    form = EntryForm(names, {}, table["options"])
    return form, form.control(HANDS, "hands", ("field", "hands"), None, required=False)
