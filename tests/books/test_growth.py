"""The books must cost the same in a club's twentieth year. Cost is counted in steps of SQLite's machine, not timed."""

import datetime

from events.books.entries import entry_data
from events.games.play import start
from events.games.registry import find_game
from service.storage.append import Write
from service.usecases.books import counting, ledger, night_books, posting
from service.usecases.nights.nights import start_night
from service.usecases.tables.recording import append_action, seat_table
from tests.support import shif
from tests.support.databases import on_sqlite, sqlite_steps
from tests.support.till import Till


def add_nights(club, players, count):
    with club.installation.database.writing() as transaction:
        log = Write(transaction, club.club_id, "operator", club.installation.now())
        for _ in range(count):
            night = start_night(log, datetime.date(2026, 3, 14))
            for player in players:
                posting.post_entry(log, entry_data("buy_in", night, player, 3, 30))
            table = seat_table(log, night, start(find_game("shif-shof-shum"), players, {"chips": 3}), players)
            for action in shif.whole_game(*players):
                table = append_action(log, table, action)
        log.flush()
    return night, log.size


def costs(club, player, night, size):
    questions = {
        "balances": lambda log: ledger.merged_balances(log, size - 3),
        "early balances": lambda log: ledger.merged_balances(log, 30),
        "entries": lambda log: ledger.list_entries.__wrapped__(club, log, limit=10),
        "entries of a night": lambda log: ledger.list_entries.__wrapped__(club, log, night=night),
        "statement": lambda log: ledger.show_statement.__wrapped__(club, log, player, str(size - 50), 5),
        "first page of a statement": lambda log: ledger.show_statement.__wrapped__(club, log, player, None, 5),
        "opening balance": lambda log: posting.opening_balance(log, player, "cash"),
        "count": lambda log: counting.count_sheet.__wrapped__(club, log, night),
        "report": lambda log: night_books.closing_report.__wrapped__(club, log, night),
        "chart": lambda log: night_books.chips_over_night.__wrapped__(club, log, night),
    }
    return {name: sqlite_steps(club, ask, every=10) for name, ask in questions.items()}


@on_sqlite
def test_no_question_costs_more_after_ten_times_the_history(api, club):
    first = Till(api, *shif.NAMES, date="2020-01-04")
    first.float(cash=500, chips=10_000)
    players = first.players
    early = costs(club, players[0], *add_nights(club, players, 40))
    late = costs(club, players[0], *add_nights(club, players, 360))
    assert all(early.values())
    assert {name: (early[name], cost) for name, cost in late.items() if cost > 1.2 * early[name] + 2} == {}
