import csv

import pytest

from tests.support.hledger import hledger
from tests.support.till import Till

NAMES = [
    "Ann",
    "Ann",
    "O'Hara; Jr: (the 2nd)",
    "=1+1 @ 5 chips",
    "[Жанна] | #*!",
    "李\u00a0\u00a0明\u2028x",
    '"a" ; date:x',
]


def export(api):
    return api.get("/exports/hledger").decode()


@pytest.fixture
def till(api):
    till = Till(api, *NAMES)
    ann, namesake, *others = till.players
    till.float(cash=5000, chips=2000)
    for player in till.players:
        till.buy_in(player, paid=player != ann)
    api.act(
        till.picket(till.players[:3]),
        {"type": "result", "chips": {ann: 37, namesake: -37}},
        {"type": "deal", "by": ann},
    )
    till.next_night("2019-01-05").enter("fine", others[0], 3)
    api.post(f"/players/{others[1]}/merge", {"into": others[2]})
    return till


def test_hledger_arrives_at_our_balances(api, till):
    journal = export(api)
    assert hledger(journal, "check", "--strict").stderr == ""
    for unit in ("chips", "cash"):
        rows = list(csv.reader(hledger(journal, "balance", "-N", "-O", "csv", f"cur:{unit}").stdout.splitlines()))[1:]
        theirs = {name.split()[-1].removeprefix("club:"): int(amount.split()[0]) for name, amount in rows}
        assert theirs == api.balances(unit)


def test_a_changed_amount_is_rejected_even_if_both_sides_are_changed(api, till):
    journal = export(api)
    one_side = journal.replace("  37 chips", "  38 chips")
    assert "could not balance" in hledger(one_side, "check").stderr
    both_sides = hledger(one_side.replace("  -37 chips", "  -38 chips"), "check")
    assert (both_sides.returncode, "balance assertion" in both_sides.stderr) == (1, True)


def test_cash_is_in_the_currency_of_the_club(api):
    api.post("/settings", {"currency": "KWD", "minor_digits": 3})
    till = Till(api, "Ann")
    till.enter("payment", till.players[0], 11_000)
    journal = export(api)
    assert hledger(journal, "check", "--strict").returncode == 0
    assert hledger(journal, "balance", "-N", "cash-box").stdout.split()[:2] == ["-11.000", "KWD"]


def test_empty_books_are_a_valid_journal(api):
    assert hledger(export(api), "check", "--strict").returncode == 0
