"""A club with something on every page: the demo, then years of weekly nights, and then a night in full swing."""

import datetime
import json
from inspect import unwrap
from itertools import cycle, islice
from random import Random

from events.books.entries import entry_data
from events.books.projections import CURRENT_ACCOUNT
from events.competitions.events import ROUNDS
from events.duplicate.events import BOARD_SCORED, BoardScored
from events.duplicate.movements.movement import MOST_PAIRS
from events.duplicate.movements.offers import offers
from events.duplicate.projections import board_of
from events.duplicate.travellers import stored_line
from events.games.play import start
from events.games.registry import find_game
from events.nights.drawing import MIX
from events.nights.settings import read_settings
from events.roster.projections import MEMBER, Player
from service.simulation import simulator
from service.usecases.bank.importing import import_statement
from service.usecases.books import entering
from service.usecases.books.club_entries import ClubEntry, post_club_entry
from service.usecases.books.ledger import cash_balance
from service.usecases.books.posting import post_entry
from service.usecases.books.subscriptions import open_subscription
from service.usecases.callers import DIRECTOR
from service.usecases.competitions.competitions import open_competition
from service.usecases.competitions.entering import enter
from service.usecases.context import command, operator_of, query
from service.usecases.demo.entrance import CLUB
from service.usecases.demo.evening import MEMBERS_ONLY, SETTINGS
from service.usecases.demo.season import make_demo
from service.usecases.duplicate.evenings import choose_movement, name_pairs, open_evening
from service.usecases.duplicate.scoring import read_line
from service.usecases.nights.closing import close_night
from service.usecases.nights.door import check_in
from service.usecases.nights.nights import start_night
from service.usecases.nights.seating import draw_seating, open_seating, show_seating
from service.usecases.roster.roster import enrol
from service.usecases.standings.publishing import publish
from service.usecases.standings.seasons import open_season
from service.usecases.tables.recording import append_action, seat_table
from tests.benchmarks.members import results_of_a_night
from tests.benchmarks.workload import FIRST_NIGHT, MEMBERS, SITTINGS, TABLES_A_NIGHT

WEEKS, REGULARS, ONE_OWES_IN = 52, 40, 12
PAIRS, BOARDS, ENTRANTS = 16, 24, 28
NOTES = "benchmark.json"  # what the pages are asked about


def notes_of(installation):
    return json.loads((installation.folder / NOTES).read_text(encoding="utf-8"))


def set_clock(installation, week):
    moment = datetime.datetime.combine(FIRST_NIGHT + datetime.timedelta(weeks=week), datetime.time(19))
    installation.clock = lambda: moment.astimezone()
    return moment.date()


def set_clock_to_tonight(installation):
    """Tonight is the day after the last weekly night, so it lies in the same season."""
    return set_clock(installation, notes_of(installation)["week"] - 6 / 7)


def found(installation):
    set_clock(installation, -2)
    demo = make_demo(installation)
    club = operator_of(installation, CLUB)
    close_night(club, demo["nights"][-1], end_tables=True)
    _add_members(club, MEMBERS)
    _note(installation, token=demo["token"], week=0)


def play_years(installation, years):
    """Forty regulars meet weekly, pay at the door or owe, and publish. Each year has a season and a subscription."""
    club, first = operator_of(installation, CLUB), notes_of(installation)["week"]
    members = _members(club)
    nights = [results_of_a_night(Random(week), members[:REGULARS]) for week in range(WEEKS)]
    for week in range(first, first + years * WEEKS):
        date = set_clock(installation, week)
        if week % WEEKS == 0:
            _note(installation, **_open_year(club, date, members))
        played = _play_night(club, date, members[:REGULARS], nights[week % WEEKS])
    _note(installation, week=week + 1, last_night=played["night"], player=members[0], newcomer=members[-1])


def begin_tonight(installation, times):
    """Leave three nights half played: one of all five games, a duplicate movement, and a competition's third round."""
    club, random = operator_of(installation, CLUB), Random(1)
    date = set_clock_to_tonight(installation)
    _add_members(club, times * MEMBERS)
    members = _members(club)
    import_statement(club, f"Date,Description,Amount,Balance\n{date},BANK CHARGE,-5.00,995.00\n".encode())
    _note(installation, **_begin_competition(club, date, members[: times * ENTRANTS], random))
    _note(installation, **_begin_movement(club, date, members[: 2 * min(times * PAIRS, MOST_PAIRS)], random))
    _note(installation, **_begin_tables(club, date, members, times * TABLES_A_NIGHT, random))


def _note(installation, **notes):
    file = installation.folder / NOTES
    file.write_text(json.dumps((notes_of(installation) if file.exists() else {}) | notes), encoding="utf-8")


@query(DIRECTOR)
def _members(_club, log):
    players = log.find(Player, status=MEMBER, merged_into=None)
    return [player.id for player in sorted(players, key=lambda player: (len(player.id), player.id))]


@command(DIRECTOR)
def _add_members(_club, log, total):
    for number in range(len(log.find(Player, status=MEMBER, merged_into=None)), total):
        enrol(log, f"Member {number}", MEMBER)
    return {}


@command(DIRECTOR)
def _open_year(club, log, first, members):
    last = first + datetime.timedelta(weeks=WEEKS, days=-1)
    season = unwrap(open_season)(club, log, str(first), first, last, {"best": 30, "of": WEEKS + 3})["id"]
    subscription = unwrap(open_subscription)(club, log, str(first), first, last, 2500)["id"]
    for member in members:
        payment = entry_data("payment", None, member, 2500, funds=CURRENT_ACCOUNT)
        post_entry(log, {**payment, "subscription": subscription, "date": str(first)})
    return {"season": season, "subscription": subscription}


@command(DIRECTOR)
def _play_night(club, log, date, people, records):
    """The real use cases, but in one transaction and with no backup."""
    night = _open_door(club, log, date, people)
    for record in records:
        _play_table(log, night, record, record["actions"])
    post_club_entry(club, log, ClubEntry(kind="expense", category="Hall rent", amount=6000, night=night))
    unwrap(publish)(club, log, night)
    unwrap(close_night)(club, log, night)
    log.after_commit.clear()
    return {"night": night}


def _open_door(club, log, date, people):
    """Some owe their fee, and pay it when they next come."""
    night = start_night(log, date, changes=read_settings(SETTINGS))
    for place, player in enumerate(people, date.toordinal()):
        if (balance := cash_balance(log, player)) < 0:
            post_entry(log, entry_data("payment", night, player, -balance))
        unwrap(check_in)(club, log, night, player, fee="paid" if place % ONE_OWES_IN else "owes")
    return night


def _play_table(log, night, record, actions):
    play = start(find_game(record["game"]), record["players"], record["options"])
    table = seat_table(log, night, play, record["players"])
    for action in actions:
        table = append_action(log, table, action)
    return table.id


@command(DIRECTOR)
def _begin_tables(club, log, date, members, tables, random):
    waiting = iter(members)
    seated = [(game, list(islice(waiting, SITTINGS[game][0]))) for game in islice(cycle(SITTINGS), tables)]
    night, opened = _open_door(club, log, date, [player for _, people in seated for player in people]), {}
    for game, people in seated:
        record = simulator(game).simulate(random, people, SITTINGS[game][1])
        for player in people:
            unwrap(entering.buy_in)(club, log, night, player)
        opened.setdefault(game, _play_table(log, night, record, record["actions"][: len(record["actions"]) * 2 // 3]))
    return {"night": night, "tables": opened}


@command(DIRECTOR)
def _begin_movement(club, log, date, people, random):
    night, pairs = _open_door(club, log, date, people), len(people) // 2
    unwrap(choose_movement)(club, log, night, pairs, BOARDS, offers(pairs, BOARDS)[0].key, shows_scores=True)
    unwrap(name_pairs)(club, log, night, {str(n + 1): people[2 * n : 2 * n + 2] for n in range(pairs)})
    evening = open_evening(log, night)
    for sitting in evening.sittings[: -2 * evening.tables]:
        for slot in sitting.slots:
            played = {"contract": "4S", "declarer": "N", "tricks": random.randint(8, 12)}
            line = read_line(board_of(log, night, slot.board), *sitting.pairs, played)
            log.append(night, BOARD_SCORED, BoardScored(board=slot.board, struck=[], lines=[stored_line(line)]))
    return {"movement": night}


@command(DIRECTOR)
def _open_night(club, log, date, people):
    return {"id": _open_door(club, log, date, people)}


def _begin_competition(club, date, people, random):
    night = _open_night(club, date, people)["id"]
    plan = {"game": MEMBERS_ONLY, "stages": [{"kind": ROUNDS, "rounds": 4, "seating": MIX, "table_size": 4}]}
    competition = open_competition(club, "Open", [night], plan=plan)["id"]
    entrant = enter(club, competition, [[player] for player in people])["entrants"][0]
    for number in range(3):
        seating = draw_seating(club, night, competition=competition)["id"]
        tables = open_seating(club, seating)["tables"]
        if number < 2:
            _finish_round(club, zip(tables, show_seating(club, seating)["tables"], strict=True), random)
    return {"competition": competition, "competition_night": night, "entrant": entrant, "seating": seating}


@command(DIRECTOR)
def _finish_round(club, log, tables, random):
    for table_id, drawn in tables:
        people = [player["id"] for player in drawn["players"]]
        result = simulator(MEMBERS_ONLY).simulate(random, people, 1, results_only=True)["actions"][0]
        append_action(log, append_action(log, club.installation.tables.load(log, table_id), result), {"type": "end"})
    return {}
