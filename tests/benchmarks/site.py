"""The results site of a club that has published every week for twenty years, updated after one more night."""

import datetime
import time
from inspect import unwrap
from random import Random
from statistics import median

from events.standings.entered import EnteredLine
from service.pages.site.building import draw_site
from service.usecases.callers import DIRECTOR
from service.usecases.context import command
from service.usecases.nights.nights import start_night
from service.usecases.site.writing import export_site
from service.usecases.standings.entering import enter_results
from service.usecases.standings.publishing import publish
from service.usecases.standings.seasons import open_season
from tests.benchmarks.measuring import Figure, seconds
from tests.benchmarks.workload import FIRST_NIGHT, TABLES_A_NIGHT, new_club

WEEKS, TURNS, SEATS = 20 * 52, 3, 4


def run(bench):
    """The site reads only what was published, so the tables' results are entered whole, with no play."""
    folder, taken = bench.new_folder(), []
    with bench.new_installation() as installation:
        club, members = new_club(installation)
        for week in range(WEEKS):
            _publish_week(club, members, week)
        first = seconds(export_site, club, folder, draw_site, clock=time.process_time)
        for week in range(WEEKS, WEEKS + TURNS):
            _publish_week(club, members, week)
            began = time.process_time()
            done = export_site(club, folder, draw_site)
            taken.append(time.process_time() - began)
    yield Figure("A twenty-year site from nothing, CPU time", first, "s")
    detail = f"{done['written']} of {done['files']:,} files; {min(taken):.2f} to {max(taken):.2f} s"
    yield Figure("Its update after one night, CPU time", median(taken), "s", most=5, detail=detail)


def _publish_week(club, members, week):
    date = FIRST_NIGHT + datetime.timedelta(weeks=week)
    if (date - datetime.timedelta(weeks=1)).year != date.year:
        open_season(club, str(date.year), date.replace(month=1, day=1), date.replace(month=12, day=31))
    _publish_night(club, date, Random(week).sample(members, TABLES_A_NIGHT * SEATS))


@command(DIRECTOR)
def _publish_night(club, log, date, players):
    night, random = start_night(log, date), Random(date.toordinal())
    for first in range(0, len(players), SEATS):
        rows = [EnteredLine(player, points=random.randrange(3000)) for player in players[first : first + SEATS]]
        enter_results(log, night, "bridge", rows)
    return unwrap(publish)(club, log, night)
