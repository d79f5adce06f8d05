"""Keeping standings from a token for results while they would tell how an unreleased board was scored."""

from events.duplicate.projections import DuplicateNight
from events.nights.projections import Night
from events.refusal import Stale
from events.tables.projections import TableRow
from service.storage.nights import latest_nights
from service.storage.read import Read
from service.usecases.context import Context
from service.usecases.duplicate.embargo import is_embargoed, running_ranking
from service.usecases.paging import EVERYTHING


def must_have_no_running_scores(context: Context, log: Read, only_night: str | None) -> None:
    for night in latest_nights(log, EVERYTHING, is_open=True):
        if only_night in (None, night.id) and _has_running_scores(context, log, night):
            raise Stale(
                "boards_in_play",
                "The boards of {date} are still in play. These standings show once that night is ranked or closed.",
                date=night.date,
            )


def _has_running_scores(context: Context, log: Read, night: Night) -> bool:
    duplicate = log.get(DuplicateNight, night.id)
    if duplicate is None or duplicate.is_posted:
        return False
    finished = (
        context.installation.tables.load(log, one.id) for one in log.find(TableRow, night=night.id) if one.places
    )
    return bool(running_ranking(log, night.id)) or any(is_embargoed(log, table) for table in finished)
