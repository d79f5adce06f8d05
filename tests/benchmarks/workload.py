"""What the benchmarks record: seeded tables of all five games, and clubs with years of them."""

import datetime
from contextlib import suppress
from inspect import unwrap
from itertools import cycle, islice, zip_longest
from random import Random
from typing import NamedTuple

from events.games.play import read_action, record, start
from events.games.registry import find_game
from events.refusal import Refusal
from service.simulation import simulator
from service.usecases.books import entering
from service.usecases.callers import DIRECTOR
from service.usecases.club.founding import found_club
from service.usecases.context import command, operator_of
from service.usecases.nights.closing import close_night
from service.usecases.nights.nights import open_night, start_night
from service.usecases.roster.roster import add_player
from service.usecases.standings.seasons import open_season
from service.usecases.tables.recording import append_action, open_table, seat_table

CLUB = "benchmark"
MEMBERS = 120
FIRST_NIGHT = datetime.date(2001, 1, 4)
# People and rounds at each game's table. Every hand and every card played is recorded.
SITTINGS = {
    "bridge": (4, 4),
    "card-lotto": (6, 2),
    "members-only": (4, 4),
    "picket": (4, 8),
    "shif-shof-shum": (6, 4),
}
TABLES_A_NIGHT = 15
DIFFERENT_NIGHTS = 50
BUY_IN_CHIPS = 500


class Entry(NamedTuple):
    table: str
    action: dict


def simulated(random, game, people, rounds=None):
    seats, usual_rounds = SITTINGS[game]
    return simulator(game).simulate(random, random.sample(people, seats), rounds or usual_rounds)


def mixed_records(people, tables, seed=1):
    random = Random(seed)
    return [simulated(random, game, people) for game in islice(cycle(SITTINGS), tables)]


def short_records(people, tables, seed=1):
    """Tables of one round. In every other one an action is missed out, and play goes on as far as the rules let it."""
    random = Random(seed)
    records = [simulated(random, game, people, rounds=1) for game in islice(cycle(SITTINGS), tables)]
    for one in records[::2]:
        del one["actions"][random.randrange(len(one["actions"]))]
        one["actions"] = list(_standing(one))
    return records


def _standing(table):
    """The actions that the rules accept, with any irregularity left to stand."""
    play = start(find_game(table["game"]), table["players"], table["options"])
    for action in table["actions"]:
        for tried in (action, action | {"irregular": True}):
            with suppress(Refusal):
                play, _ = record(play, read_action(play.game, tried))
                yield tried
                break


def new_club(installation, name=CLUB):
    """The club and its members' ids."""
    found_club(installation, name)
    club = operator_of(installation, name)
    return club, [add_player(club, f"Member {number}")["id"] for number in range(MEMBERS)]


def open_tables(club, records):
    """For each record, the entries that its newly opened table is still to make."""
    night = open_night(club)["id"]
    tables = [open_table(club, night, one["game"], one["players"], one["options"])["id"] for one in records]
    return [[Entry(table, action) for action in one["actions"]] for table, one in zip(tables, records, strict=True)]


def side_by_side(tables, at_once=TABLES_A_NIGHT):
    """The entries in the order of a hall, where several tables take turns."""
    halls = (tables[first : first + at_once] for first in range(0, len(tables), at_once))
    return [entry for hall in halls for turn in zip_longest(*hall) for entry in turn if entry]


def grow_club(installation, events):
    """A club that has met once a week, with a season each year, until its log is this long."""
    club, members = new_club(installation)
    nights = [mixed_records(members, TABLES_A_NIGHT, seed) for seed in range(DIFFERENT_NIGHTS)]
    year = None
    for week, records in enumerate(cycle(nights)):
        date = FIRST_NIGHT + datetime.timedelta(weeks=week)
        if date.year != year:
            year = date.year
            open_season(club, str(year), datetime.date(year, 1, 1), datetime.date(year, 12, 31))
        if _play_night(club, date, records)["position"] >= events:
            return


@command(DIRECTOR)
def _play_night(club, log, date, records):
    """The real use cases, but in one transaction and with no backup, or twenty years would take hours."""
    night = start_night(log, date)
    plays = [start(find_game(one["game"]), one["players"], one["options"]) for one in records]
    for player in dict.fromkeys(player for play in plays for player in play.tally.chips):
        unwrap(entering.buy_in)(club, log, night, player, BUY_IN_CHIPS, 5 * BUY_IN_CHIPS)
    seated = [seat_table(log, night, play, one["players"]) for play, one in zip(plays, records, strict=True)]
    entries = [[Entry(number, action) for action in one["actions"]] for number, one in enumerate(records)]
    for number, action in side_by_side(entries):
        seated[number] = append_action(log, seated[number], action)
    closed = unwrap(close_night)(club, log, night)
    log.after_commit.clear()
    return closed
