"""A small club whose log holds every event type and every game, and whose every projection has rows."""

import datetime
import json
from contextlib import suppress
from dataclasses import replace
from random import Random
from types import SimpleNamespace

from events.games.registry import PACKAGES
from events.refusal import Refusal
from service.simulation import simulator
from service.usecases.access import tokens, users
from service.usecases.access.table_passes import table_pass
from service.usecases.bank import importing as bank_files
from service.usecases.bank import matches, paper, statements, viewing
from service.usecases.books import categories, competition_prizes, entering, stakes, subscriptions
from service.usecases.books.counting import explain_count, settle_count, take_count
from service.usecases.books.floats import record_float
from service.usecases.books.prizes import award_prizes
from service.usecases.callers import SCORER, Caller
from service.usecases.club.founding import found_club
from service.usecases.club.settings import change_settings
from service.usecases.competitions import competitions, rounds
from service.usecases.competitions import entering as entries
from service.usecases.competitions.publishing import publish_competition
from service.usecases.context import operator_of
from service.usecases.disputes import disputing
from service.usecases.disputes.moving import move_dispute
from service.usecases.disputes.ruling import Decision, Matter, give_ruling, withdraw_ruling
from service.usecases.duplicate import adjusting, calls, evenings, scoring, table_results
from service.usecases.files.importing import import_file
from service.usecases.members.terms import set_terms
from service.usecases.nights import clock, door, seating
from service.usecases.nights.cancelling import cancel_night, restore_night
from service.usecases.nights.closing import close_night, reopen_night
from service.usecases.nights.nights import change_night, open_night
from service.usecases.nights.templates import add_template, remove_template
from service.usecases.proofs.checkpoints import rotate_key
from service.usecases.proofs.erasing import erase_person
from service.usecases.proofs.receipts import issue_receipt
from service.usecases.roster import roster
from service.usecases.roster.contacts import Contact
from service.usecases.site.initials import set_initials
from service.usecases.site.replays import set_replay
from service.usecases.standings.publishing import publish, withdraw_publication
from service.usecases.standings.seasons import change_season, open_season
from service.usecases.tables.card_refusals import clear_refusals
from service.usecases.tables.correcting import correct_table, take_back
from service.usecases.tables.recording import open_table, record_action
from service.usecases.years.closing import close_year, reopen_year
from tests.support.bridge_files import HAND_RECORD
from tests.support.corrections import result
from tests.support.records import seat

DATE = datetime.date(2026, 3, 14)
NAMES = ("Ann", "Борис", "Chloé", "Di", "Ed")
LOGIN, PASSWORD = "ann", "five-little-games"


def every_event(installation, name="every-event"):
    """Gives the `club` as its operator, its `token`, and the ids of the `season`, the two `nights` and the `players`.

    The second night is left open, with the table `live` in play.
    """
    token = found_club(installation, name)["token"]
    club = operator_of(installation, name)
    change_settings(club, time_zone="Europe/Paris", currency="EUR", title="Every Event")
    players = _roster(club)
    _access(club, players)
    season = open_season(club, "Spring", DATE.replace(day=1), DATE.replace(day=31))["id"]
    change_season(club, season, "Two nights are enough", rules={"best": 2})
    add_template(club, "Tuesday picket", 2)
    remove_template(club, add_template(club, "Friday bridge", 5, settings={"entry_fee": 300})["id"])
    night = _door(club, players)
    table = _disputed_bridge(club, night, players[:4])
    _other_games(club, night, players)
    _books(club, night, players)
    _bank(club)
    _stakes(club, night, players[:4])
    issue_receipt(club, players[0], table=table)
    publish(club, night, "Too early")
    withdraw_publication(club, night, 1, "Not checked yet")
    publish(club, night, "The first night")
    set_terms(club, dispute_days=3)
    set_initials(club, players[4], initials=True)
    set_replay(club, table, published=True)
    close_night(club, night)
    reopen_night(club, night, "A fine was left out")
    entering.make_entry(club, night, "fine", players[1], 2, reason="Late")
    close_night(club, night)
    _mistaken_night(club)
    _year(club)
    rotate_key(club)
    second = _duplicate(club, players[:4])
    live = open_table(club, second, "picket", players[3:])["id"]
    table_pass(club, live)
    _clock(club, second)
    _refused_card(club, second, players[:4])
    _cup(club, players)
    return SimpleNamespace(club=club, token=token, season=season, nights=[night, second], players=players, live=live)


def _year(club):
    closed = close_year(club, datetime.date(2019, 1, 1), datetime.date(2019, 12, 31))
    reopen_year(club, closed["position"], "The wrong year")


def _clock(club, night):
    clock.start_clock(club, night, 40)
    clock.pause_clock(club, night)
    clock.resume_clock(club, night)
    clock.add_time(club, night, 5, physical_number=1)
    clock.call_time(club, night)
    clock.stop_clock(club, night)


def _roster(club):
    players = [roster.add_player(club, name)["id"] for name in NAMES]
    other = roster.add_player(club, "Edd", "guest")["id"]
    roster.rename_player(club, players[3], "Diana")
    roster.change_contact(club, players[3], Contact("00412", "diana@example.org", "01632 960123"))
    roster.change_status(club, other, "member", DATE)
    roster.merge_players(club, other, players[4])
    roster.undo_merge(club, other)
    erase_person(club, other)
    return players


def _access(club, players):
    account = users.add_user(club, LOGIN, "the-first-password", ["admin"], players[0])["id"]
    users.change_user(club, user_id=account, roles=["admin", "director"])
    users.set_password(club, account, PASSWORD)
    tokens.revoke_token(club, tokens.add_token(club, "The wall", ["auditor"])["id"])


def _door(club, players):
    night = open_night(club, DATE, settings={"entry_fee": 300, "buy_in_chips": 100, "buy_in_price": 500})["id"]
    change_night(club, night, name="Opening night")
    record_float(club, night, cash=5000, chips=1000)
    door.check_in(club, night, players[0], fee="paid")
    door.check_in(club, night, players[1], fee="exempt")
    door.undo_check_in(club, night, players[1])
    return night


def _mistaken_night(club):
    night = open_night(club, DATE.replace(day=13))["id"]
    guest = door.check_in(club, night, name="Flo", fee="owes")["player"]
    roster.change_status(club, guest, "member", DATE.replace(day=1))
    cancel_night(club, night, "The wrong day")
    restore_night(club, night)
    cancel_night(club, night, "The wrong day after all")


def _disputed_bridge(club, night, players):
    north, east, south, _ = players
    table = open_table(club, night, "bridge", players)["id"]
    record_action(club, table, seat(players))
    record_action(club, table, result("3H", north, 10))
    record_action(club, table, result("2S", east, 8))
    take_back(club, table)
    correct_table(club, table, "It was four hearts", [{"step": 1, "with": result("4H", north, 10)}])
    dispute = disputing.raise_dispute(club, table, 1, "Only nine tricks were made")["id"]
    disputing.give_testimony(club, dispute, east, "We took four", [result("4H", north, 9)], instead=True)
    adjusted = Decision("adjusted", points={north: -30, south: -30})
    ruling = give_ruling(club, Matter(dispute), adjusted, "Nobody is sure")["id"]
    disputing.appeal(club, dispute, "Dummy is sure")
    withdraw_ruling(club, table, ruling, "Dummy convinced me")
    move_dispute(club, dispute, 0)
    disputing.withdraw_dispute(club, dispute, "Agreed at tea")
    record_action(club, table, {"type": "end"})
    give_ruling(club, Matter(table_id=table, step=1), Decision("fine", player=east, amount=1), "Slow play")
    return table


def _other_games(club, night, players):
    """Picket has its cards recorded, and the others their results."""
    for game in sorted(PACKAGES.keys() - {"bridge"}):
        people = players[: simulator(game).PARTICIPANTS[0]]
        record = simulator(game).simulate(Random(1), people, 1, results_only=game != "picket")
        table = open_table(club, night, game, record["players"], record["options"])["id"]
        for action in record["actions"]:
            record_action(club, table, action)
    drawn = seating.draw_seating(club, night, tables=[{"game": "picket", "people": 2}], players=players[:2])["id"]
    seating.swap_seats(club, drawn, players[:2])
    [table] = seating.open_seating(club, drawn)["tables"]
    record_action(club, table, {"type": "end"})
    door.check_out(club, night, players[4])


def _bank(club):
    bank_files.import_statement(club, b"Date,Description,Amount\n2026-02-27,BANK CHARGE,-5.00\n2026-02-28,FEE,-1.00\n")
    line, fee = viewing.show_statement(club, viewing.list_statements(club)["items"][0]["id"])["open_lines"]
    charge = {"line": line["position"], "entries": [{"kind": "expense", "category": "Charges", "voucher": "B1"}]}
    matches.undo_match(club, matches.enter_lines(club, [charge])["matches"][0])
    matches.enter_lines(club, [{"line": fee["position"], "entries": charge["entries"]}])
    day = DATE.replace(day=1)
    on_paper = paper.open_paper_statement(club, day, day, 100)["id"]
    statements.change_statement(club, on_paper, 200)
    paper.remove_line(club, paper.add_line(club, on_paper, day, 700, "Interest")["position"])
    statements.withdraw_statement(club, on_paper)


def _books(club, night, players):
    entering.give_opening_balance(club, players[2], "cash", -200)
    rent = {"kind": "expense", "category": "Hall", "amount": 4000, "date": DATE, "payee": "The parish", "voucher": "V1"}
    entering.make_club_entry(club, rent)
    categories.rename_category(club, categories.list_categories(club)["items"][0]["id"], "Hall rent")
    subscriptions.open_subscription(club, "The year", DATE, DATE + datetime.timedelta(days=364), 2000)
    entering.buy_in(club, night, players[0])
    entering.reverse(club, entering.buy_in(club, night, players[1], paid=False)["position"], "Not wanted after all")
    count = take_count(club, night, cash_box=5790)["position"]
    settle_count(club, count, "A coin rolled away")
    explain_count(club, count, entering.make_entry(club, night, "payout", players[0], 5)["position"])
    award_prizes(club, night, [500])


def _stakes(club, night, players):
    table = open_table(club, night, "bridge", players, {"money_stake": {"cash": 10, "per_points": 100}})["id"]
    for action in (seat(players), result("4S", players[0], 10), {"type": "end"}):
        record_action(club, table, action)
    stakes.settle_up(club, table, "directly")
    stakes.undo_settling(club, table)
    stakes.settle_up(club, table, "on_account")


def _duplicate(club, players):
    date = DATE + datetime.timedelta(weeks=1)
    night = open_night(club, date)["id"]
    import_file(club, f'{HAND_RECORD}[OptimumScore "NS 1510"]'.encode(), date)
    actions = [result("4S", NAMES[0], 10) | {"board": 2}, {"type": "end"}]
    record = {"game": "bridge", "players": NAMES[:4], "options": {"scoring": "duplicate"}, "actions": actions}
    import_file(club, json.dumps(record).encode(), date)
    scoring.name_pair(club, night, "1", players[::2])
    scoring.name_pair(club, night, "2", players[1::2])
    scoring.score_board(club, night, 1, "1", "2", score_ns=420)
    evenings.choose_movement(club, night, pairs=6, boards=12)
    table_results.check_line(club, night, 1, "1", "2")
    calls.call_director(club, night, 1)
    adjusting.foul_board(club, night, 2, [["1"]], "Two hands were swapped")
    penalty = adjusting.give_penalty(club, night, "2", 10, "Slow play")["position"]
    adjusting.withdraw_penalty(club, night, penalty, "It was the other table")
    adjusting.set_minimum(club, night, 50)
    scoring.post_ranking(club, night)
    publish(club, night)
    return night


def _refused_card(club, night, players):
    table = open_table(club, night, "bridge", players)["id"]
    spades = [f"{rank}S" for rank in "AKQJT98765432"]
    record_action(club, table, seat(players))
    record_action(club, table, {"type": "deal", "by": players[0], "hands": {players[1]: spades}})
    record_action(club, table, {"type": "contract", "contract": "3NT", "declarer": players[0]})
    phone = replace(club, caller=Caller(f"s{table}", frozenset([SCORER]), table=table))
    with suppress(Refusal):
        record_action(phone, table, {"type": "play", "by": players[1], "card": "2H"})
    clear_refusals(club, table)


def _cup(club, players):
    night = open_night(club, DATE + datetime.timedelta(weeks=2))["id"]
    plan = {"game": "picket", "stages": [{"kind": "knockout", "table_size": 2}]}
    cup = competitions.open_competition(club, "The cup", [night], plan=plan)["id"]
    competitions.change_competition(club, cup, "A prouder name", "The Spring Cup")
    first, second, third = entries.enter(club, cup, [[player] for player in players[:3]])["entrants"]
    entries.change_entrant(club, cup, second, [players[3]])
    entries.withdraw(club, cup, third)
    entries.name_substitute(club, cup, first, players[1])
    playing = [players[1], players[3]]
    for player in playing:
        door.check_in(club, night, player, fee="exempt")
    seating.open_seating(club, seating.draw_seating(club, night, competition=cup)["id"])
    rounds.strike_round(club, cup, 1, "Too early")
    [table] = seating.open_seating(club, seating.draw_seating(club, night, competition=cup)["id"])["tables"]
    record_action(club, table, {"type": "end"})
    again = open_table(club, night, "picket", playing)["id"]
    rounds.count_table(club, cup, 1, again, table)
    record_action(club, again, {"type": "result", "chips": dict.fromkeys(playing, 0)})
    record_action(club, again, {"type": "end"})
    rounds.settle_tie(club, cup, [second], "A play-off")
    publish_competition(club, cup)
    competition_prizes.award_prizes(club, cup, [300])
