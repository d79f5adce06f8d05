"""A night's deals: dealing them, the dealing machine's file, and hand records."""

from flask.typing import ResponseReturnValue

from events.duplicate.travellers import BOARD_NUMBER
from events.refusal import Refusal
from service.pages import forms
from service.pages.nights.desk import night_frame, night_page
from service.pages.nights.house_rules import checked
from service.pages.routing import Pages, done
from service.pages.templating import _n
from service.pages.visitor import current_context
from service.usecases.duplicate import dealing, solver

blueprint = Pages("deals")


@blueprint.get("/nights/<night_id>/duplicate/deals")
def deals(night_id: str) -> ResponseReturnValue:
    frame, dealt = night_frame(night_id, with_play=True), dealing.list_deals(current_context(), night_id)
    return night_page("duplicate", frame, "duplicate/deals.html", **dealt, can_analyse=solver.is_installed())


@blueprint.get("/nights/<night_id>/duplicate/hand-records")
def hand_records(night_id: str) -> ResponseReturnValue:
    frame, dealt = night_frame(night_id), dealing.list_deals(current_context(), night_id)
    return night_page("duplicate", frame, "duplicate/hand_records.html", **dealt)


@blueprint.post("/nights/<night_id>/duplicate/deals")
def deal(night_id: str) -> ResponseReturnValue:
    dealt = dealing.deal_boards(current_context(), night_id, _boards())
    return done(_n("{count} board is dealt.", "{count} boards are dealt.", len(dealt["boards"])))


@blueprint.post("/nights/<night_id>/duplicate/deals/changes")
def change(night_id: str) -> ResponseReturnValue:
    if forms.text("change") == "again":
        count = len(dealing.deal_boards(current_context(), night_id, _boards(), again=True)["boards"])
        return done(_n("{count} board has new cards.", "{count} boards have new cards.", count))
    count = len(dealing.discard_deals(current_context(), night_id, _boards())["boards"])
    return done(_n("{count} deal is discarded.", "{count} deals are discarded.", count))


def _boards() -> range:
    first = checked("first", BOARD_NUMBER) or forms.whole("first")
    last = checked("last", BOARD_NUMBER) or first
    if last < first:
        raise Refusal("boards_reversed", "The last board must not come before the first.").adding(field="last")
    if last - first >= dealing.MOST_DEALT:
        raise Refusal("too_many_boards", "Choose at most {most} boards.", most=dealing.MOST_DEALT).adding(field="last")
    return range(first, last + 1)
