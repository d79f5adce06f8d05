"""What a list of nights says about each: who won, how many came, and what needs attention."""

from collections.abc import Iterable
from typing import TypedDict

from events.competitions.projections import CompetitionNight
from events.disputes.disputes import open_disputes
from events.nights.nights import tables_in_play, visits
from service.storage.read import Read
from service.usecases.callers import STAFF
from service.usecases.context import Context, query
from service.usecases.duplicate.own_play import withheld_results
from service.usecases.roster.names import PlayerNames
from service.usecases.standings.standings import night_standings


class NightDigest(TypedDict):
    winners: list[str]  # the names of those in first place
    came: int  # those who checked in or have a result, since an imported night has no door
    unfinished: int
    disputes: int  # that wait for a director
    in_competition: bool  # whose results may be published in place of the night's


@query(*STAFF)
def digest_nights(context: Context, log: Read, night_ids: Iterable[str]) -> dict[str, NightDigest]:
    """Sum up each of these nights, reading nothing of any other."""
    names = PlayerNames(log)
    return {night: _digest(context, log, names, night) for night in night_ids}


def _digest(context: Context, log: Read, names: PlayerNames, night: str) -> NightDigest:
    standings = [] if withheld_results(context, log, night) else night_standings(log, night)
    return NightDigest(
        winners=[names[row["player"]] for row in standings if row["place"] == 1],
        came=len({*visits(log, night), *(row["player"] for row in standings)}),
        unfinished=len(tables_in_play(log, night)),
        disputes=len(open_disputes(log, night)),
        in_competition=bool(log.find(CompetitionNight, night=night)),
    )
