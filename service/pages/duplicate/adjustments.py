"""A director's fouled boards and penalties, and the share of boards that a pair needs for a place."""

import re

from flask.typing import ResponseReturnValue

from service.pages import forms
from service.pages.routing import Pages, done
from service.pages.templating import _
from service.pages.visitor import current_context
from service.usecases.duplicate import adjusting

blueprint = Pages("adjustments")
NIGHT = "/nights/<night_id>/duplicate"


@blueprint.post(f"{NIGHT}/fouled-board")
def foul_board(night_id: str) -> ResponseReturnValue:
    board, typed = forms.whole("board"), forms.optional_text("groups") or ""
    groups = [re.findall(r"[^\s,]+(?: NS| EW)?", group.upper()) for group in typed.split("/")]
    adjusting.foul_board(current_context(), night_id, board, groups, forms.text("reason"))
    return done(_("Board {board} is saved.", board=board))


@blueprint.post(f"{NIGHT}/penalties")
def give_penalty(night_id: str) -> ResponseReturnValue:
    adjusting.give_penalty(current_context(), night_id, forms.text("pair"), forms.whole("amount"), forms.text("reason"))
    return done(_("The penalty is given."))


@blueprint.post(f"{NIGHT}/penalties/withdrawal")
def withdraw_penalty(night_id: str) -> ResponseReturnValue:
    adjusting.withdraw_penalty(current_context(), night_id, forms.whole("penalty"), forms.text("reason"))
    return done(_("The penalty is withdrawn."))


@blueprint.post(f"{NIGHT}/minimum")
def set_minimum(night_id: str) -> ResponseReturnValue:
    adjusting.set_minimum(current_context(), night_id, forms.whole("share"))
    return done(_("The minimum is saved."))
