"""What the pages of one night share."""

from typing import NamedTuple

from flask import render_template

from service.pages.shown_page import url_for
from service.pages.visitor import visitor
from service.usecases.callers import DIRECTOR, TREASURER
from service.usecases.decisions.reviewing import LeftDue, list_due
from service.usecases.nights.nights import NightDetail, show_night
from service.usecases.nights.overview import WaitingCall, poll_desk, waiting_calls
from service.usecases.paging import EVERYTHING
from service.usecases.tables.card_refusals import RefusedCards, list_refused_cards


class NightFrame(NamedTuple):
    """The variables of `nights/night.html`, which every tab of a night extends."""

    seen: str  # the poll's reply when the page was made
    poll_address: str
    night: NightDetail
    calls: list[WaitingCall]
    refused_cards: list[RefusedCards]
    due: list[LeftDue]
    home: str
    directs: bool
    keeps_door: bool


def night_frame(night_id: str, *, with_play: bool = False) -> NightFrame:
    """Read what every tab of a night shows.

    Call this before reading anything else, so that the next poll notices whatever happens while the page is being made.
    """
    context = visitor().context
    return NightFrame(
        seen=poll_desk(context, night_id, with_play=with_play),
        poll_address=url_for("nights_page.poll", night_id=night_id, play="yes" if with_play else None),
        night=show_night(context, night_id),
        calls=waiting_calls(context, night_id),
        refused_cards=list_refused_cards(context, night_id)["items"],
        due=list_due(context, night_id, limit=EVERYTHING)["items"],
        home=url_for("entrance_page.home"),
        directs=context.caller.has(DIRECTOR),
        keeps_door=context.caller.has(DIRECTOR, TREASURER),
    )


def night_page(tab: str, frame: NightFrame, template: str | None = None, **facts: object) -> str:
    """Render a tab of a night. Every tab of a cancelled night says only that."""
    if frame.night["cancelled"]:
        template = "nights/cancelled.html"
    return render_template(template or f"nights/{tab}.html", tab=tab, **frame._asdict(), **facts)
