"""What the pages of one competition share."""

from typing import NamedTuple

from flask import render_template

from service.pages.visitor import current_context
from service.usecases.callers import DIRECTOR
from service.usecases.competitions.desk import CompetitionDesk, competition_desk
from service.usecases.competitions.replies import CompetitionDetails
from service.usecases.nights.polling import poll_club


class CompetitionFrame(NamedTuple):
    """The variables of `competitions/frame.html`, which every tab of a competition extends."""

    seen: int  # the poll's reply when the page was made
    desk: CompetitionDesk
    competition: CompetitionDetails
    directs: bool


def competition_frame(competition_id: str) -> CompetitionFrame:
    """Read what every tab of a competition shows. Call this first, so that the next poll misses nothing."""
    context = current_context()
    seen, desk = poll_club(context), competition_desk(context, competition_id)
    return CompetitionFrame(seen, desk, desk["competition"], context.caller.has(DIRECTOR))


def competition_page(tab: str, frame: CompetitionFrame, template: str | None = None, **facts: object) -> str:
    return render_template(template or f"competitions/{tab}.html", tab=tab, **frame._asdict(), **facts)
