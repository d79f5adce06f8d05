"""The director's desk: the nights, and one night's overview, settings and table cards."""

from datetime import date

from flask import Response, redirect, render_template, request
from flask.typing import ResponseReturnValue

from events.games.fields import MOST_CHIPS, Integer
from events.games.registry import PACKAGES
from events.nights.nights import rules_among
from events.refusal import Refusal
from service.pages import forms
from service.pages.nights.desk import night_frame, night_page
from service.pages.nights.house_rules import checked, typed_rules
from service.pages.routing import Pages, done
from service.pages.shown_page import url_for
from service.pages.templating import _, money
from service.pages.visitor import current_context
from service.usecases.access.table_passes import MOST_AHEAD, passes_ahead, reissue_table_pass, table_pass
from service.usecases.callers import DIRECTOR, TREASURER
from service.usecases.competitions.desk import night_desks
from service.usecases.duplicate.evening_views import has_movement
from service.usecases.nights import nights, overview
from service.usecases.nights.digests import digest_nights
from service.usecases.nights.templates import list_templates
from service.usecases.proofs.backups import last_backup
from service.usecases.roster.roster import list_players
from service.usecases.tables.card_refusals import clear_refusals

blueprint = Pages("nights")

NIGHTS_A_PAGE = 20
USUAL_TABLES = 5


@blueprint.get("/nights")
def index() -> ResponseReturnValue:
    context, after = current_context(), forms.optional_text("after")
    draft = nights.draft_night(context)
    listed = nights.list_nights(context, after=after, limit=NIGHTS_A_PAGE, with_publications=True)
    return render_template(
        "nights/nights.html",
        draft=draft,
        templates=list_templates(context)["items"],
        tonight=[
            nights.show_night(context, night["id"]) for night in listed["items"] if night["date"] == draft["date"]
        ],
        listed=listed,
        digests=digest_nights(context, [night["id"] for night in listed["items"]]),
        cancelled=nights.list_nights(context, limit=NIGHTS_A_PAGE, cancelled=True)["items"],
        is_first_page=after is None,
        has_players=bool(list_players(context, limit=1)["items"]),
        backup=last_backup(context),
    )


@blueprint.post("/nights")
def open_night() -> ResponseReturnValue:
    context = current_context()
    day, name, template = forms.date("date"), forms.optional_text("name"), forms.optional_text("template")
    night_id = nights.open_night(context, day, name, template=template)["id"]
    if nights.show_night(context, night_id)["settings"]["games"]:
        return done(_("The night is open."), url_for("door_page.door", night_id=night_id))
    return done(_("The night is open. Choose its games and prices."), url_for(".settings", night_id=night_id))


@blueprint.get("/nights/<night_id>")
def night(night_id: str) -> ResponseReturnValue:
    context, frame = current_context(), night_frame(night_id, with_play=True)
    tables, standings = overview.watch_tables(context, night_id), overview.named_standings(context, night_id)
    return night_page(
        "overview", frame, tables=tables, standings=standings, competitions=night_desks(context, night_id)
    )


@blueprint.get("/nights/<night_id>/news")
def poll(night_id: str) -> ResponseReturnValue:
    return Response(
        overview.poll_desk(current_context(), night_id, with_play=forms.given("play")), mimetype="text/plain"
    )


@blueprint.get("/nights/<night_id>/settings")
def settings(night_id: str) -> ResponseReturnValue:
    frame = night_frame(night_id)
    chosen = frame.night["settings"]["games"]
    return night_page("settings", frame, games=[rules_among(chosen, game) for game in PACKAGES])


@blueprint.post("/nights/<night_id>/settings")
def change_settings(night_id: str) -> ResponseReturnValue:
    context = current_context()
    context.caller.must_have(DIRECTOR, TREASURER)
    changes = typed_prices()
    if context.caller.has(DIRECTOR):
        changes["games"] = [typed_rules(game) for game in forms.several("games")]
        name = request.form.get("name", "").strip()
        is_renamed = name != (nights.show_night(context, night_id)["name"] or "")
        nights.change_night(context, night_id, forms.date("date"), name if is_renamed else None, changes)
    else:
        nights.change_night(context, night_id, settings=changes)
    if nights.draft_night(context, date.fromisoformat(nights.show_night(context, night_id)["date"]))["template"]:
        notice = _("The settings are saved for this night. Its template stays as it is.")
    else:
        notice = _("The settings are saved. Later nights copy them.")
    return done(notice, url_for(".night", night_id=night_id))


@blueprint.get("/nights/<night_id>/cards")
def cards(night_id: str) -> ResponseReturnValue:
    context, frame, only = current_context(), night_frame(night_id), forms.optional_text("table")
    context.caller.must_have(DIRECTOR)
    tables = overview.watch_tables(context, night_id) if frame.night["open"] else []
    wanted = [table for table in tables if (table["id"] == only if only else table["in_play"])]
    if frame.night["open"] and not tables:
        if has_movement(context, night_id):
            return redirect(url_for("evening_page.cards", night_id=night_id))
        ahead = passes_ahead(context, night_id, forms.optional_whole("ahead") or USUAL_TABLES)
        return night_page("cards", frame, tables=ahead, most_ahead=MOST_AHEAD)
    shown = [{**table, **table_pass(context, table["id"])} for table in wanted]
    return night_page("cards", frame, tables=shown, most_ahead=None)


@blueprint.post("/nights/<night_id>/cards/<table_id>")
def replace_card(night_id: str, table_id: str) -> ResponseReturnValue:
    reissue_table_pass(current_context(), table_id)
    notice = _("The old card no longer works. Print this one, and let the table's phones scan it.")
    return done(notice, url_for(".cards", night_id=night_id, table=table_id))


@blueprint.post("/nights/<night_id>/card-refusals/<table_id>")
def let_table_go_on(night_id: str, table_id: str) -> ResponseReturnValue:
    clear_refusals(current_context(), table_id)
    return done(_("The table can enter cards again."), url_for(".night", night_id=night_id))


def typed_prices() -> dict[str, object]:
    changes: dict[str, object] = {
        "entry_fee": _price("entry_fee"),
        "buy_in_chips": checked("buy_in_chips", Integer()) or 0,
        "buy_in_price": _price("buy_in_price"),
    }
    if changes["buy_in_price"] and not changes["buy_in_chips"]:
        raise Refusal("missing_field", "Say how many chips this price buys.").adding(field="buy_in_chips")
    return changes


def _price(name: str) -> int:
    """Read a price. Its limit is stated as money here, since the night's own refusal counts in minor units."""
    price = forms.optional_money(name) or 0
    if not 0 <= price <= MOST_CHIPS:
        limits = {"least": money(0), "most": money(MOST_CHIPS)}
        raise Refusal("malformed", "A price runs from {least} to {most}.", **limits).adding(field=name)
    return price
