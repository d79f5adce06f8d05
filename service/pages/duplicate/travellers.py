"""A board's traveller, for keying it from paper and editing its lines."""

from flask import request
from flask.typing import ResponseReturnValue

from service.pages import forms
from service.pages.nights.desk import night_frame, night_page
from service.pages.routing import Pages, done
from service.pages.shown_page import url_for
from service.pages.templating import _
from service.pages.visitor import current_context
from service.usecases.duplicate import keying, mending, table_results
from service.usecases.duplicate.keying import KeyedLine, TypedLine
from service.usecases.duplicate.slips import list_slips

blueprint = Pages("travellers")
TRAVELLER = "/nights/<night_id>/duplicate/travellers"


@blueprint.get(TRAVELLER)
def traveller(night_id: str) -> ResponseReturnValue:
    context, frame, board = current_context(), night_frame(night_id), forms.optional_whole("board") or 1
    shown = keying.show_traveller(context, night_id, board)
    slips = {(one["ns"], one["ew"]): one for one in list_slips(context, night_id)["items"] if one["board"] == board}
    return night_page("duplicate", frame, "duplicate/keying.html", t=shown, slips=slips)


@blueprint.post(f"{TRAVELLER}/<int:board>")
def key_traveller(night_id: str, board: int) -> ResponseReturnValue:
    lines = [_keyed(row) for row in range(len(request.form.getlist("row")))]
    keying.key_traveller(current_context(), night_id, board, lines, forms.optional_text("reason"))
    following = url_for(".traveller", night_id=night_id, board=forms.optional_whole("then") or board)
    return done(_("Board {board} is saved.", board=board), following)


@blueprint.post(f"{TRAVELLER}/<int:board>/check")
def check_line(night_id: str, board: int) -> ResponseReturnValue:
    table_results.check_line(current_context(), night_id, board, *_chosen_line())
    return done(_("The line stands as it is."))


@blueprint.post(f"{TRAVELLER}/<int:board>/move")
def move_line(night_id: str, board: int) -> ResponseReturnValue:
    to_board, turned = forms.optional_whole("to_board"), forms.given("turned")
    mending.move_line(current_context(), night_id, board, *_chosen_line(), forms.text("reason"), to_board, turned)
    return done(_("The score has moved."))


def _keyed(row: int) -> KeyedLine:
    def typed(prefix: str) -> TypedLine:
        ns, ew, result = (request.form.get(f"{prefix}{name}-{row}", "").strip() for name in ("ns", "ew", "result"))
        return TypedLine(ns=ns, ew=ew, result=result)

    now, was = typed(""), typed("was-")
    return KeyedLine(**now, was=was) if was["result"] else KeyedLine(ns=now["ns"], ew=now["ew"], result=now["result"])


def _chosen_line() -> tuple[str, str]:
    ns, _bar, ew = forms.text("line").partition("|")
    return ns, ew
