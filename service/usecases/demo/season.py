"""Twelve weekly nights, of which the last is being played now, and a cup between the last two."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime, time, timedelta
from random import Random

from events.standings.seasons import ChosenRules
from service.usecases.access.table_passes import ShownPass, table_pass
from service.usecases.club.founding import FoundedClub, found_club
from service.usecases.club.settings import SMALL_HOURS, change_settings
from service.usecases.context import Progress, no_progress, operator_of
from service.usecases.demo import bridge, incidents
from service.usecases.demo.accounts import Treasury
from service.usecases.demo.claim import disputed_claim
from service.usecases.demo.cup import play_cup
from service.usecases.demo.entrance import CLUB, mark_as_demo
from service.usecases.demo.evening import (
    BRIDGE,
    GAMES,
    LOTTO,
    MEMBERS_ONLY,
    PICKET,
    SETTINGS,
    SHIF,
    Evening,
    Plan,
    Seated,
)
from service.usecases.demo.hall import LOGINS, MEMBERS, Hall
from service.usecases.demo.site import choose_for_site
from service.usecases.demo.tour import save_tour
from service.usecases.disputes.disputing import call_director
from service.usecases.installation import Installation
from service.usecases.members.terms import set_terms
from service.usecases.nights.clock import add_time, start_clock
from service.usecases.nights.seating import draw_seating
from service.usecases.nights.templates import add_template
from service.usecases.standings.seasons import open_season

SEED, NIGHTS = 52, 12
DOORS_OPEN = time(18, 30)
OPEN_FOR = timedelta(minutes=80)  # how long ago tonight began
RULES = ChosenRules(best=8, of=NIGHTS, minimum_nights=4)

FIRST_ROUND = (Plan(BRIDGE, 4), Plan(BRIDGE, 4), Plan(PICKET, 4), Plan(MEMBERS_ONLY, 3), Plan(SHIF))
SECOND_ROUND = (Plan(BRIDGE, 5), Plan(MEMBERS_ONLY, 4), Plan(PICKET, 3), Plan(LOTTO))
TONIGHT = (Plan(BRIDGE, 4), *(Plan(game, size, True) for game, size in zip(GAMES, (4, 3, 3, 5, 6), strict=True)))

# By the night's number, from 1.
DUPLICATE_NIGHT = 6
GUESTS = {3: ["Olive Bennett"], 8: ["Нина Егорова"], NIGHTS: ["Harry Evans"]}
AFTER_PLAY: dict[int, Callable[[Evening], None]] = {
    1: disputed_claim,
    2: incidents.doubled_buy_in,
    3: bridge.void_hand,
    4: bridge.late_correction,
    7: incidents.fine_and_write_off,
    9: incidents.count_that_is_off,
    10: bridge.revoke,
}
NEXT_DAY = {
    5: incidents.error_reported_next_day,
    8: incidents.night_opened_by_mistake,
    11: incidents.error_reported_next_day,
}


class DemoTable(ShownPass):
    game: str


class Demo(FoundedClub):
    logins: list[str]
    password: str  # of every login
    season: str
    cup: str
    nights: list[str]  # the weekly ones in order, ending with tonight
    tables: list[DemoTable]  # tonight's


def make_demo(
    installation: Installation, progress: Progress = no_progress, seed: int = SEED, names: Sequence[str] = MEMBERS
) -> Demo:
    """Found the club `demo` and play its season, up to the present of the installation's clock."""
    clock = installation.clock
    now = clock().astimezone()
    tonight = (now - SMALL_HOURS).date()
    days = [tonight - timedelta(weeks=weeks) for weeks in range(NIGHTS - 1, 0, -1)]
    starts = [datetime.combine(day, DOORS_OPEN).astimezone() for day in days]
    installation.clock = lambda: starts[0] - timedelta(days=2)
    try:
        founded, password = found_club(installation, CLUB), secrets.token_hex(5)
        hall = Hall.staffed(operator_of(installation, CLUB), Random(seed), password, names)
        change_settings(hall.admin, currency="EUR", title="Sample Card Club")
        ends, weekday = tonight + timedelta(days=6), tonight.isoweekday()
        season = open_season(hall.admin, "Sample season", days[0], ends, RULES, weekday)["id"]
        nights, treasury = [], Treasury(hall, days[0], days[-1])
        treasury.copy_paper_books()
        for number, start in enumerate(starts, 1):
            nights.append(_past_night(hall, number, start))
            treasury.bank_takings()
            progress(number, NIGHTS)
        treasury.begin_the_next_year()
        treasury.end_the_year()
        set_terms(hall.director, rated_after=3)  # the sample season is short
        choose_for_site(hall.director, [nights[4], nights[6]])
        # The cup's seats are drawn by lot. It has its own random numbers, so that tonight is the same each time.
        cup = play_cup(replace(hall, random=Random(seed)), starts[-1] + timedelta(days=3))
        evening = Evening(hall, tonight, now - OPEN_FOR)
        add_template(hall.director, "Club night", weekday, settings=SETTINGS)
        tables = [
            DemoTable(**table_pass(hall.director, table.id), game=table.game) for table in _begin_tonight(evening)
        ]
        progress(NIGHTS, NIGHTS)
    finally:
        installation.clock = clock
    start_clock(hall.director, evening.night, 45)
    add_time(hall.director, evening.night, 5, physical_number=1)
    save_tour(
        installation, hall.tour | {"tonight": evening.night, "cup": cup, "duplicate": nights[DUPLICATE_NIGHT - 1]}
    )
    mark_as_demo(installation)
    nights.append(evening.night)
    return Demo(**founded, logins=list(LOGINS), password=password, season=season, cup=cup, nights=nights, tables=tables)


def _past_night(hall: Hall, number: int, start: datetime) -> str:
    is_duplicate = number == DUPLICATE_NIGHT
    evening = Evening(hall, start.date(), start, "Duplicate pairs" if is_duplicate else None)
    evening.let_in(_who_comes(hall, 20 if is_duplicate else hall.random.randint(20, 23)), GUESTS.get(number, ()))
    evening.at(30)
    if is_duplicate:
        bridge.duplicate_pairs(evening)
    else:
        _two_rounds(evening, in_full=GAMES[number % len(GAMES)])
    if incident := AFTER_PLAY.get(number):
        incident(evening)
    evening.close()
    if incident := NEXT_DAY.get(number):
        incident(evening)
    return evening.night


def _who_comes(hall: Hall, count: int) -> list[str]:
    """Choose who comes tonight. The staff always do, and some members are keener than others."""
    staff, others = hall.members[:2], hall.members[2:]
    keenest = sorted(others, key=lambda member: hall.random.random() + others.index(member) % 5 / 10)
    return hall.random.sample(staff + keenest[: count - len(staff)], count)


def _two_rounds(evening: Evening, in_full: str) -> None:
    """Play a night's two rounds. One table, of the game `in_full`, has every card recorded."""
    plans = [*FIRST_ROUND, *SECOND_ROUND]
    chosen = [plan.game for plan in plans].index(in_full)
    plans[chosen] = plans[chosen]._replace(in_full=True)
    evening.play(evening.seat(plans[: len(FIRST_ROUND)]), minutes=70)
    evening.count()
    evening.at(120)
    evening.play(evening.seat(plans[len(FIRST_ROUND) :]), minutes=65)


def _begin_tonight(evening: Evening) -> list[Seated]:
    """Leave every game in play, one table calling the director, and three latecomers drawn but not yet seated."""
    hall = evening.hall
    evening.let_in(_who_comes(hall, 24), GUESTS[NIGHTS])
    evening.at(25)
    tables = evening.seat(TONIGHT)
    evening.play(tables, minutes=60, until=0.6)
    call_director(tables[0].phone, tables[0].id, "We disagree about the number of tricks.")
    evening.let_in([member for member in hall.members if member not in evening.present][:3])
    draw_seating(hall.director, evening.night, games=[MEMBERS_ONLY])
    return tables
