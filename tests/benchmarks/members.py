"""A member's pages in a club's twentieth year and in its first, by CPU time."""

import datetime
import time
from inspect import unwrap
from itertools import cycle
from random import Random
from statistics import median

from events.games.play import start
from events.games.registry import find_game
from service.simulation import simulator
from service.usecases.access.tokens import issue_personal_links
from service.usecases.callers import DIRECTOR
from service.usecases.context import command
from service.usecases.members.statistics import player_statistics
from service.usecases.nights.closing import close_night
from service.usecases.nights.nights import start_night
from service.usecases.standings.seasons import open_season
from service.usecases.tables.recording import append_action, seat_table
from tests.benchmarks.measuring import Figure, in_turns, median_ratio, seconds
from tests.benchmarks.workload import CLUB, FIRST_NIGHT, SITTINGS, new_club
from tests.support.api import Api
from tests.support.pages import Reader

REGULARS, TABLES_A_NIGHT, WEEKS, YEARS = 40, 10, 52, 20
TURNS, READERS = 9, 6
PAGES = {"A member's results": "/me", "A member's statistics": "/me/statistics"}


def run(bench):
    with bench.new_installation() as young, bench.new_installation() as old:
        first, last = Club(young, 1), Club(old, YEARS)
        detail = f"{WEEKS * YEARS * TABLES_A_NIGHT:,} tables"
        yield Figure("Growing the club, results only", last.growing, "s", most=120, detail=detail)
        first.look()
        yield Figure("Counting twenty years from nothing", _cpu(last.look), "s")
        contenders = {name: (first.reading(path), last.reading(path)) for name, path in PAGES.items()}
        contenders["Statistics after one more night"] = first.looking_after_a_night, last.looking_after_a_night
        for name, (in_first, in_last) in contenders.items():
            taken = in_turns(TURNS, first=in_first, last=in_last)
            detail = f"{1000 * median(taken['first']):.1f} ms, then {1000 * median(taken['last']):.1f} ms"
            ratio = median_ratio(taken["last"], taken["first"])
            yield Figure(f"{name}, year {YEARS} to year 1", ratio, "x", most=1.25, detail=detail)


class Club:
    """One that has played the same year of weekly nights so many times. Each table has its results and no cards."""

    def __init__(self, installation, years):
        self._club, members = new_club(installation)
        self._members = members[:REGULARS]
        self._nights = cycle([results_of_a_night(Random(week), self._members) for week in range(WEEKS)])
        self._date = FIRST_NIGHT
        self.growing = _cpu(lambda: [self._play_year() for _ in range(years)])
        api = Api(installation, CLUB, None)
        links = issue_personal_links(self._club, self._members[:READERS])["links"]
        self._readers = [Reader(api.with_token(link["token"]), "player") for link in links]

    def look(self):
        player_statistics(self._club, self._members[0])

    def reading(self, path):
        return lambda _turn: _cpu(lambda: [reader.html(path) for reader in self._readers]) / READERS

    def looking_after_a_night(self, _turn):
        self._play_night()
        return _cpu(self.look)

    def _play_year(self):
        open_season(self._club, str(self._date), self._date, self._date + datetime.timedelta(weeks=WEEKS, days=-1))
        for _ in range(WEEKS):
            self._play_night()

    def _play_night(self):
        _play(self._club, self._date, next(self._nights))
        self._date += datetime.timedelta(weeks=1)


def results_of_a_night(random, people):
    return [
        simulator(game).simulate(random, random.sample(people, SITTINGS[game][0]), 2, results_only=True)
        for game, _ in zip(cycle(SITTINGS), range(TABLES_A_NIGHT))
    ]


@command(DIRECTOR)
def _play(club, log, date, records):
    """The real use cases, but in one transaction and with no backup."""
    night = start_night(log, date)
    for one in records:
        table = seat_table(log, night, start(find_game(one["game"]), one["players"], one["options"]), one["players"])
        for action in one["actions"]:
            table = append_action(log, table, action)
    closed = unwrap(close_night)(club, log, night)
    log.after_commit.clear()
    return closed


def _cpu(work):
    return seconds(work, clock=time.process_time)
