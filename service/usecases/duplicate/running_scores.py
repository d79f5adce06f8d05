"""Hiding standings while they would tell the caller how an unreleased board was scored."""

from collections.abc import Iterable

from events.duplicate.projections import DuplicateNight
from events.nights.projections import Night
from events.refusal import Stale
from events.tables.projections import TableRow
from service.storage.nights import latest_nights
from service.storage.read import Read
from service.usecases.callers import STAFF
from service.usecases.context import Context
from service.usecases.duplicate.embargo import is_embargoed, running_ranking
from service.usecases.duplicate.own_play import withheld_results
from service.usecases.paging import EVERYTHING


def hidden_results(context: Context, log: Read, nights: Iterable[str]) -> set[str]:
    """Give the results of the duplicate rankings that the caller may not see yet.

    Staff wait only until they have played their own boards. Anyone else waits until the boards are released.
    """
    if context.caller.has(*STAFF):
        return {results for night in nights for results in withheld_results(context, log, night)}
    return {results for night in nights for results in running_ranking(log, night)}


def must_have_no_running_scores(context: Context, log: Read, only_night: str | None) -> None:
    """Refuse standings if an open night, or just `only_night`, has duplicate scores that the caller may not see."""
    if context.caller.has(*STAFF) and context.caller.player is None:
        return
    for night in latest_nights(log, EVERYTHING, is_open=True):
        if only_night in (None, night.id) and _has_running_scores(context, log, night):
            raise Stale(
                "boards_in_play",
                "The boards of {date} are still in play. These standings show once that night is ranked or closed.",
                date=night.date,
            )


def _has_running_scores(context: Context, log: Read, night: Night) -> bool:
    if context.caller.has(*STAFF):
        return bool(withheld_results(context, log, night.id))
    duplicate = log.get(DuplicateNight, night.id)
    if duplicate is None or duplicate.is_posted:
        return False
    finished = (
        context.installation.tables.load(log, one.id) for one in log.find(TableRow, night=night.id) if one.places
    )
    return bool(running_ranking(log, night.id)) or any(is_embargoed(log, table) for table in finished)
