"""The door: checking people in, and out."""

from flask.typing import ResponseReturnValue

from events.books.projections import CASH_BOX, CURRENT_ACCOUNT
from events.nights.projections import PAID
from events.texts import name_key
from service.pages import forms
from service.pages.nights.desk import night_frame, night_page
from service.pages.routing import Pages, done
from service.pages.shown_page import query, url_for
from service.pages.templating import _
from service.pages.visitor import current_context
from service.usecases.books import charging
from service.usecases.nights import door as doorway
from service.usecases.nights.overview import watch_tables
from service.usecases.paging import EVERYTHING
from service.usecases.roster.clues import namesake_clues
from service.usecases.roster.roster import match_players, show_player

blueprint = Pages("door")

MOST_ROWS = 300  # besides those who came; a longer roster is searched
WAYS_TO_PAY = {"cash": CASH_BOX, "bank": CURRENT_ACCOUNT, "credit": CASH_BOX}


@blueprint.get("/nights/<night_id>/door")
def door(night_id: str) -> ResponseReturnValue:
    context, frame = current_context(), night_frame(night_id)
    everyone = {line["player"]: line for line in doorway.door_list(context, night_id, limit=EVERYTHING)["items"]}
    found = _found(everyone, forms.optional_text("find"))
    shown = [line for place, line in enumerate(found) if place < MOST_ROWS or line["presence"] != "absent"]
    guest = forms.optional_text("guest")
    alike = _alike(everyone, guest) if guest else []
    return night_page(
        "door",
        frame,
        lines=shown,
        is_cut=len(shown) < len(found),
        last=everyone.get(query().get("last", "")),
        guest_name=guest,
        other_fees=charging.count_other_fees(context, night_id),
        alike=alike,
        clues=namesake_clues(context, (line["player"] for line in (*shown, *alike))),
        seats=doorway.tables_by_player(context, night_id),
        tables={table["id"]: table for table in watch_tables(context, night_id) if table["in_play"]},
    )


@blueprint.post("/nights/<night_id>/door")
def admit_guest(night_id: str) -> ResponseReturnValue:
    context, name, fee = current_context(), forms.text("name"), forms.optional_text("fee")
    if not forms.given("is_new") and match_players(context, name)["items"]:
        return done(to=url_for(".door", night_id=night_id, guest=name, fee=fee))
    return _back_to(night_id, _check_in(night_id, None, name))


@blueprint.post("/nights/<night_id>/door/<player>")
def admit(night_id: str, player: str) -> ResponseReturnValue:
    return _back_to(night_id, _check_in(night_id, player, None))


@blueprint.post("/nights/<night_id>/door/<player>/fee")
def change_fee(night_id: str, player: str) -> ResponseReturnValue:
    fee, account = _terms(forms.text("fee"))
    doorway.change_check_in(current_context(), night_id, player, fee, account=account)
    return done(to=url_for(".door", night_id=night_id, _anchor=player))


@blueprint.post("/nights/<night_id>/door/<player>/status")
def change_status(night_id: str, player: str) -> ResponseReturnValue:
    doorway.change_check_in(current_context(), night_id, player, guest=forms.given("as_guest"))
    return done(to=url_for(".door", night_id=night_id, _anchor=player))


@blueprint.post("/nights/<night_id>/fees")
def recharge_fees(night_id: str) -> ResponseReturnValue:
    charging.recharge_fees(current_context(), night_id, forms.given("correct_payments"))
    return done(_("Everyone is charged the entry fee as it now is."))


@blueprint.post("/nights/<night_id>/door/<player>/undo")
def undo(night_id: str, player: str) -> ResponseReturnValue:
    context = current_context()
    doorway.undo_check_in(context, night_id, player, unlist=True)
    notice = _("The check-in of {name} is taken back, with its fee.", name=show_player(context, player)["name"])
    return done(notice, url_for(".door", night_id=night_id))


@blueprint.post("/nights/<night_id>/door/<player>/leave")
def leave(night_id: str, player: str) -> ResponseReturnValue:
    doorway.check_out(current_context(), night_id, player)
    return _back_to(night_id, player)


@blueprint.post("/nights/<night_id>/door/<player>/return")
def readmit(night_id: str, player: str) -> ResponseReturnValue:
    """Let back in someone who left. The undo that is then offered makes them leave again, and keeps the fee."""
    doorway.check_in(current_context(), night_id, player)
    return _back_to(night_id, player, returned="yes")


def _terms(tapped: str | None) -> tuple[str | None, str | None]:
    """Turn the button that was tapped into how the fee stands, and where the money goes."""
    return (PAID, WAYS_TO_PAY[tapped]) if tapped in WAYS_TO_PAY else (tapped, None)


def _check_in(night_id: str, player: str | None, name: str | None) -> str:
    tapped = forms.optional_text("fee")
    return doorway.check_in(current_context(), night_id, player, name, *_terms(tapped), tapped == "credit")["player"]


def _back_to(night_id: str, player: str, returned: str | None = None) -> ResponseReturnValue:
    """Go back to the door's list, at this player's row and with an offer to undo."""
    return done(to=url_for(".door", night_id=night_id, last=player, returned=returned, _anchor=player))


def _found(everyone: dict[str, doorway.DoorLine], typed: str | None) -> list[doorway.DoorLine]:
    if typed is None:
        return list(everyone.values())
    containing = [line for line in everyone.values() if name_key(typed) in name_key(line["name"])]
    return containing or _alike(everyone, typed)


def _alike(everyone: dict[str, doorway.DoorLine], name: str) -> list[doorway.DoorLine]:
    return [
        everyone[match["id"]] for match in match_players(current_context(), name)["items"] if match["id"] in everyone
    ]
