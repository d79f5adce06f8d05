"""Correcting a table: choosing an entry, changing it, and seeing every consequence before it is saved."""

from flask import render_template
from flask.typing import ResponseReturnValue

from events.games.game import Action
from events.games.offers import NextAction
from events.refusal import Refusal
from service.pages import forms
from service.pages.nights.house_rules import typed_rules
from service.pages.routing import Pages, done
from service.pages.shown_page import is_handling_form, query, url_for
from service.pages.tables.drafts import Draft, current_draft
from service.pages.tables.entry_controls import EntryForm
from service.pages.tables.saving import matter_of, reason_given, where_ruled
from service.pages.templating import _
from service.pages.visitor import STAFF_PASS, TABLE_PASS, current_context, visitor
from service.usecases.callers import DIRECTOR
from service.usecases.disputes.ruling import Decision, give_ruling, preview_ruling
from service.usecases.standings.publishing import draft_publication
from service.usecases.tables import drafts
from service.usecases.tables.correcting import correct_table, preview_correction

blueprint = Pages("correct", (STAFF_PASS, TABLE_PASS))


@blueprint.get("/tables/<table_id>/correct")
def review(table_id: str) -> ResponseReturnValue:
    draft, context = current_draft(table_id), current_context()
    if not draft.changes:
        return choose(table_id)
    changes, preview, obstacle = draft.table["changes"], None, None
    misfits, matter = (
        drafts.list_misfits(context, table_id, draft.changes),
        matter_of(table_id, draft.dispute, draft.ruled),
    )
    try:
        if misfits == [] and matter:
            preview = preview_ruling(context, matter, Decision("corrected", changes))
        elif misfits == []:
            preview = preview_correction(context, table_id, changes)
    except Refusal as refusal:
        # The page stays, so that the change at fault can be taken out.
        obstacle = refusal.sentence.render(refusal.names, visitor().language)
    return render_template(
        "tables/replay/review.html", draft=draft, misfits=misfits, preview=preview, obstacle=obstacle
    )


@blueprint.post("/tables/<table_id>/correct")
def save(table_id: str) -> ResponseReturnValue:
    draft, basis = current_draft(table_id), forms.optional_text("basis")
    if matter := matter_of(table_id, draft.dispute, draft.ruled):
        give_ruling(current_context(), matter, Decision("corrected", draft.table["changes"]), reason_given(), basis)
        return done(_("The ruling is given."), where_ruled(table_id, matter))
    correct_table(current_context(), table_id, reason_given(), draft.table["changes"], basis)
    return done(_("The table is corrected. The original entries are kept."), _after_correcting(draft))


@blueprint.get("/tables/<table_id>/correct/entries")
def choose(table_id: str) -> ResponseReturnValue:
    draft, context = current_draft(table_id), current_context()
    return render_template(
        "tables/replay/choose.html",
        draft=draft,
        entries=drafts.list_table_entries(context, table_id, forms.optional_whole("earlier")),
        players=drafts.show_table_entry(context, table_id, draft.changes, None)["players"],
        roster=drafts.list_newcomers(context),
        first=forms.optional_text("swap"),
    )


@blueprint.post("/tables/<table_id>/correct/player")
def replace_player(table_id: str) -> ResponseReturnValue:
    return _checked(current_draft(table_id).plus({"replace_player": [forms.text("wrong"), forms.text("right")]}))


@blueprint.get("/tables/<table_id>/correct/options")
def options(table_id: str) -> ResponseReturnValue:
    return render_template("tables/replay/options.html", draft=current_draft(table_id))


@blueprint.post("/tables/<table_id>/correct/options")
def keep_options(table_id: str) -> ResponseReturnValue:
    draft = current_draft(table_id)
    typed = typed_rules(draft.table["game"])
    changed = draft.with_options(typed["options"], 1 if typed["chip_value"] is None else typed["chip_value"])
    if not (changed.changes or draft.changes):
        raise Refusal("no_change", "Nothing is changed yet. Change what was entered wrongly.")
    return _checked(changed)


@blueprint.get("/tables/<table_id>/correct/entry")
def edit(table_id: str) -> ResponseReturnValue:
    draft = current_draft(table_id)
    place, form, action = _editing(draft)
    offered = [offer for offer in place["offers"] if offer["type"] == action["type"]]
    usual = {name for offer in offered for name in _fields_of(offer)}
    return render_template(
        "tables/replay/entry.html",
        draft=draft,
        place=place,
        action=action,
        controls=form.controls(place["shapes"][action["type"]], action),
        usual=usual,
        is_new="action" not in query(),
    )


@blueprint.post("/tables/<table_id>/correct/entry")
def keep(table_id: str) -> ResponseReturnValue:
    draft = current_draft(table_id)
    place, form, was = _editing(draft)
    action, entry = form.read(place["shapes"][was["type"]], was), place["entry"]
    if "action" not in query() or not entry:
        entry_id = entry["id"] if entry else None
        added = draft.plus({"before": entry_id, "insert": [action]})
        return _checked(added, added.address(".edit", before=entry_id) if forms.given("another") else None)
    if action == entry["action"] and not draft.changes:
        raise Refusal("no_change", "Nothing is changed yet. Change what was entered wrongly.")
    return _checked(draft.plus({"action": entry["id"], "with": action}))


def _after_correcting(draft: Draft) -> str:
    """Give the next page: publishing, if the correction has outdated the published results, or else the replay."""
    night = draft.table["night"]
    if visitor().context.caller.has(DIRECTOR):
        results = draft_publication(visitor().context, night)
        if results["published"] and not results["current"]:
            return url_for("closing_page.review", night_id=night, _anchor="publishing")
    return where_ruled(draft.table["id"], None)


def _checked(draft: Draft, to: str | None = None) -> ResponseReturnValue:
    """Check the draft before going on, so that a change that cannot be read is refused in its own form."""
    drafts.read_draft(visitor().context, draft.table["id"], draft.changes)
    return done(to=to or draft.home)


def _editing(draft: Draft) -> tuple[drafts.DraftedEntry, EntryForm, Action]:
    """Find the entry that is being changed or added, with its form and the action that fills the form."""
    context, is_new = visitor().context, "action" not in query()
    entry_id = forms.optional_text("before") if is_new else forms.text("action")
    place = drafts.show_table_entry(context, draft.table["id"], draft.changes, entry_id)
    action = place["entry"]["action"] if place["entry"] and not is_new else {}
    if "hidden" in action and is_handling_form():
        raise Refusal("hidden_cards", "This entry holds cards that are hidden from you, so you cannot change it.")
    kind = query().get("type", str(action.get("type", "")))
    if kind not in place["shapes"]:
        kind = _likeliest(draft, place)
    if kind != action.get("type"):
        offered = next((offer for offer in place["offers"] if offer["type"] == kind), NextAction(type=kind))
        forced = {name: values[0] for name, values in offered.get("choices", {}).items() if len(values) == 1}
        action = {**forced, **offered, **place["usual"].get(kind, {})}
    return place, EntryForm(place["players"], drafts.list_newcomers(context), draft.table["drafted_options"]), action


def _likeliest(draft: Draft, place: drafts.DraftedEntry) -> str:
    """Guess which offered type of action is wanted: the one last added, or else one that this table has used."""
    offered: list[str] = [offer["type"] for offer in place["offers"]] or list(place["shapes"])
    habits = {action["type"] for change in draft.changes[-1:] for action in change.get("insert", ())}
    if habits.isdisjoint(offered) and not draft.is_testimony:
        habits = place["used"]
    return next((kind for kind in offered if kind in habits), offered[0])


def _fields_of(offer: NextAction) -> list[str]:
    return [*offer.get("choices", ()), *offer.get("ranges", ()), *offer.get("needs", ())]
