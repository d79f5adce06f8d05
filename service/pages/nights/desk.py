"""What the pages of one night share."""

from typing import Any

from flask import render_template, url_for

from events.wording import Json
from service.pages.visitor import visitor
from service.usecases.callers import DIRECTOR, TREASURER
from service.usecases.nights.nights import show_night
from service.usecases.nights.overview import poll_desk, waiting_calls


def night_frame(night_id: str, *, with_play: bool = False) -> Json:
    """Ask for this first: whatever happens while the page is being made then shows as news."""
    context = visitor().context
    return {
        "seen": poll_desk(context, night_id, with_play=with_play),
        "news": url_for("nights_page.news", night_id=night_id, play="yes" if with_play else None),
        "night": show_night(context, night_id),
        "calls": waiting_calls(context, night_id),
        "home": url_for("entrance_page.home"),
        "directs": context.caller.has(DIRECTOR),
        "keeps_door": context.caller.has(DIRECTOR, TREASURER),
    }


def night_page(tab: str, frame: Json, template: str | None = None, **facts: Any) -> str:
    return render_template(template or f"nights/{tab}.html", tab=tab, **frame, **facts)
