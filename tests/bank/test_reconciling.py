"""Reconciling the current account. Every figure is a hand calculation."""

import datetime
from random import Random

import pytest

from events.refusal import Refusal
from service.usecases.bank import account, importing, matches, paper, statements, viewing
from service.usecases.books.correcting import correct_entry
from service.usecases.books.entering import reverse
from service.usecases.club.settings import change_settings
from service.usecases.proofs.erasing import erase_person
from tests.support.bank import Bank, statement_file
from tests.support.databases import on_sqlite
from tests.support.pages import Reader

RENT, ANN = ("2026-03-05", "ST MARYS PARISH SO", -4500), ("2026-03-10", "FPI LEE A SUBS", 2000)
PAID_BY_BANK = {"kind": "payment", "amount": 2000, "account": "current-account"}
day = datetime.date.fromisoformat


@pytest.fixture
def bank(api):
    bank = Bank(api)
    bank.ann, bank.bob, bank.cy = api.players("Ann Lee", "Bob Lee", "Сергей Волков")
    bank.book("opening_funds", 10000, "2026-03-01")
    return bank


def texts(bank):
    return [line["text"] for line in bank.api.get("/bank/unmatched")["lines"]]


def refusal(call, *arguments, **options):
    with pytest.raises(Refusal) as refused:
        call(*arguments, **options)
    return refused.value.rule


def test_each_slip_is_named_and_mending_them_reconciles(api, bank):
    rent = bank.book("expense", 5400, "2026-03-04", category="Hall rent", payee="The parish")
    bank.book("payment", 2000, "2026-03-09", player=bank.ann)
    repeat = bank.book("payment", 2000, "2026-03-11", player=bank.ann)
    as_cash = bank.book("payment", 700, "2026-03-12", player=bank.cy, account="cash-box")
    bank.book("expense", 1250, "2026-03-27", category="Cards")
    others = [("2026-03-12", "VOLKOV S", 700), ("2026-03-20", "BOB LEE", 2000), ("2026-03-31", "ACCOUNT FEE", -300)]
    api.send("POST", "/bank/imports", 201, data=statement_file(10000, RENT, ANN, *others))

    found = api.get("/bank/reconciliation")
    assert (found["bank"], found["books"], found["reconciled"]) == (9900, 7350, False)
    assert bank.differences() == [
        ("mistyped", 900),
        ("proposed", 0),
        ("doubled", -2000),
        ("as_cash", 700),
        ("missing", 2000),
        ("outstanding", 1250),
        ("missing", -300),
    ]
    bob, fee = bank.of_kind("missing")
    assert (bob["proposal"], fee["proposal"]) == ({"kind": "payment", "player": bank.bob}, {"kind": "expense"})

    correct_entry(bank.club, rent, {"amount": 4500})
    correct_entry(bank.club, as_cash, {"account": "current-account"})
    reverse(bank.club, repeat, "Twice")
    bank.accept_proposals()
    fee["proposal"]["category"] = "Bank charges"
    api.post(
        "/bank/entries",
        {"lines": [{"line": one["lines"][0]["position"], "entries": [one["proposal"]]} for one in (bob, fee)]},
    )

    assert (bank.reconcile()["reconciled"], bank.differences()) == (True, [("outstanding", 1250)])
    assert bank.differences("2026-03-09") == [("timing", -2000)]
    assert api.balances("cash")[bank.bob] == 2000
    assert len(api.get(f"/bank/statements/{api.items('/bank/statements')[0]['id']}")["matches"]) == 5
    assert api.get("/audit")["ok"]


@on_sqlite
def test_names_choose_between_equal_amounts_and_one_line_can_be_several_entries(bank):
    paid = [bank.book("payment", 2000, "2026-03-09", player=player) for player in (bank.cy, bank.ann, bank.bob)]
    banked = [bank.book("deposit", amount, "2026-03-16") for amount in (1100, 2300)]
    bank.load(
        10000, ("2026-03-09", "MR B LEE", 4000), ("2026-03-10", "SERGEY VOLKOV", 2000), ("2026-03-17", "CR", 3400)
    )

    proposed = [([entry["position"] for entry in one["entries"]], one["by_name"]) for one in bank.of_kind("proposed")]

    assert proposed == [(paid[1:], True), (paid[:1], True), (banked, False)]
    assert len(texts(bank)) == 3


@on_sqlite
def test_a_line_is_proposed_as_what_its_like_was_before(bank):
    bank.book("expense", 4500, "2026-03-04", category="Hall rent", payee="The parish")
    bank.load(10000, RENT)
    bank.accept_proposals()
    bank.load(5500, ("2026-04-05", RENT[1], -4800), ("2026-04-06", "CASH PAID IN", 900))

    assert [one["proposal"] for one in bank.of_kind("missing")] == [
        {"kind": "expense", "category": "Hall rent", "payee": "The parish"},
        {"kind": "deposit"},
    ]


@on_sqlite
@pytest.mark.parametrize("has_balance", [True, False])
def test_overlapping_files_add_no_line_twice_and_equal_lines_stay_two(api, bank, has_balance):
    def load(opening, *lines):
        report = bank.load(opening if has_balance else None, *lines)
        return report["added"], report["known"]

    assert load(10000, RENT, ANN) == (2, 0)
    assert load(5500, ANN, ANN, ("2026-03-11", "X", 100)) == (2, 1)
    assert load(9600, ("2026-03-11", "BOB LEE", 100), ("2026-03-12", "Y", 5)) == (2, 0)
    size = api.size()
    assert load(10000, (RENT[0], "Standing order", RENT[2]), ANN, ANN) == (0, 3)
    assert (api.size(), bank.reconcile()["bank"]) == (size, 9705)
    assert {kind for kind, _ in bank.differences()} == {"missing"}


@on_sqlite
def test_any_overlapping_downloads_give_the_banks_own_lines(bank):
    random = Random(1)
    days = sorted(f"2026-03-{random.randint(2, 28):02}" for _ in range(60))
    lines = [(date, random.choice(["LEE A", "LEE B"]), random.choice([2000, -2000, 500])) for date in days]
    for first, last in random.sample([(2, 9), (9, 15), (5, 20), (18, 28), (27, 28), (2, 28)], 6):
        before = sum(amount for date, _, amount in lines if int(date[-2:]) < first)
        bank.load(10000 + before, *(line for line in lines if first <= int(line[0][-2:]) <= last))

    held = [(line["date"], line["text"], line["amount"]) for line in bank.api.get("/bank/unmatched")["lines"]]
    assert sorted(held) == sorted(lines)
    assert {kind for kind, _ in bank.differences()} == {"missing"}


@on_sqlite
def test_a_missing_statement_and_another_opening_balance_are_named(bank):
    bank.load(12000, RENT)
    bank.load(7000, ("2026-05-05", "X", 100))

    assert bank.differences()[:2] == [("opening", 2000), ("gap", -500)]
    bank.load(7500, ("2026-04-05", "Y", -500))
    assert bank.of_kind("gap") == []


@on_sqlite
def test_entries_from_before_the_first_statement_are_in_its_opening_balance(bank):
    bank.book("expense", 4500, "2026-03-02", category="Hall rent", payee="The parish")
    bank.load(5500, RENT)
    assert bank.differences() == [("missing", -4500)]

    bank.book("expense", 800, "2026-03-03", category="Cards")
    assert bank.differences() == [("outstanding", 800), ("missing", -4500)]


@on_sqlite
def test_a_match_follows_merges_and_corrections_and_lapses_with_its_entry(api, bank):
    [twin] = api.players("Annie Smith")
    paid = bank.book("payment", 2000, "2026-03-10", player=twin)
    bank.load(10000, ANN)
    assert [kind for kind, _ in bank.differences()] == ["outstanding", "missing"]

    api.post(f"/players/{twin}/merge", {"into": bank.ann})
    [match] = bank.accept_proposals()
    api.post(f"/bank/matches/{match}/undo")
    bank.accept_proposals()
    paid = correct_entry(bank.club, paid, {"player": bank.bob})["position"]
    assert bank.reconcile()["reconciled"]

    reverse(bank.club, paid, "A slip")
    assert bank.differences() == [("missing", 2000)]


@on_sqlite
def test_a_withdrawn_statement_takes_only_its_own_lines(api, bank):
    first = bank.load(10000, RENT, ANN)["id"]
    bank.load(5500, ANN, ("2026-03-12", "Y", 5))
    rent = bank.of_kind("missing")[0]["lines"][0]["position"]
    matches.enter_lines(bank.club, [{"line": rent, "entries": [{"kind": "expense", "category": "Hall"}]}])

    assert api.post(f"/bank/statements/{first}/withdrawal") == {"erased": 1}
    assert texts(bank) == [ANN[1], "Y"]
    assert bank.load(10000, RENT, ANN)["added"] == 1
    assert bank.differences() == [("proposed", 0), ("missing", 2000), ("missing", 5)]
    assert api.get("/audit")["ok"]


@on_sqlite
def test_a_paper_statement_is_ticked_off_and_a_later_file_adds_nothing(api, bank):
    rent = bank.book("expense", 4500, "2026-03-02", category="Hall rent")
    cheque = bank.book("expense", 1250, "2026-03-27", category="Cards")
    sheet = api.post("/bank/statements", {"first": "2026-03-01", "last": "2026-03-31", "closing": 2500})["id"]
    statements.change_statement(bank.club, sheet, 5200)
    _, wrong = api.post(f"/bank/statements/{sheet}/ticks", {"entries": [rent, cheque]})["matches"]
    matches.undo_match(bank.club, wrong)
    assert bank.differences() == [("gap", -300), ("outstanding", 1250)]

    paper.remove_line(bank.club, paper.add_line(bank.club, sheet, day("2026-03-31"), 300, "Fee")["position"])
    fee = paper.add_line(bank.club, sheet, day("2026-03-31"), -300, "Fee")["position"]
    matches.enter_lines(bank.club, [{"line": fee, "entries": [{"kind": "expense", "category": "Charges"}]}])
    assert (bank.reconcile()["reconciled"], bank.reconcile()["bank"]) == (True, 5200)

    assert bank.load(10000, RENT, ("2026-03-31", "FEE", -300), ("2026-04-02", "CHQ", -1250))["added"] == 1
    assert bank.differences() == [("proposed", 0)]


@on_sqlite
def test_columns_and_the_order_of_dates_are_remembered_for_the_same_header(bank):
    importing.import_statement(bank.club, b"Tag,Wer,Betrag\n13/03/2026,A,-1.00", columns="date=1,amount=3")

    assert importing.import_statement(bank.club, b"Tag,Wer,Betrag\n01/04/2026,B,-2.00")["last"] == "2026-04-01"
    assert refusal(importing.import_statement, bank.club, b"Tag,Wer,Saldo\n13/04/2026,C,3.00") == "no_columns"


@on_sqlite
def test_erasure_takes_a_persons_texts_and_leaves_the_figures(api, bank):
    bank.book("payment", 700, "2026-03-11", player=bank.ann)
    lines = RENT, ANN, ("2026-03-11", "NANNIE SUBS", 700), ("2026-03-12", "BOB LEE", 5)
    statement = bank.load(10000, *lines)["id"]
    [match] = bank.accept_proposals()
    erase_person(bank.club, bank.ann)
    matches.undo_match(bank.club, match)

    assert texts(bank) == [RENT[1], "", "", "BOB LEE"]
    assert api.post(f"/bank/statements/{statement}/erasure") == {"erased": 2}
    assert bank.load(10000, *lines)["added"] == 0
    assert (set(texts(bank)), bank.reconcile()["bank"], api.get("/audit")["ok"]) == ({""}, 8205, True)


@on_sqlite
def test_the_audit_warns_of_what_has_waited_over_thirty_days(api, bank):
    def stale():
        return [found["position"] for found in api.get("/audit")["findings"] if found["check"] == "unreconciled"]

    cheque = bank.book("expense", 1250, "2026-03-06", category="Cards")
    bank.load(10000, RENT)
    api.night("2026-04-04")
    assert stale() == []
    api.night("2026-04-05")
    [line] = stale()
    bank.load(5500, ("2026-04-06", "X", 5))
    assert stale() == [line, cheque]


@on_sqlite
def test_bad_requests_get_the_reason_and_store_nothing(api, bank):
    change_settings(bank.club, currency="GBP")
    rent, cash = (
        bank.book("expense", 4400, "2026-03-04", category="Hall", account=at) for at in ("current-account", "cash-box")
    )
    statement = bank.load(10000, RENT)["id"]
    line, size = api.get("/bank/unmatched")["lines"][0]["position"], api.size()

    def match(*entries):
        return refusal(matches.accept_matches, bank.club, [{"lines": [line], "entries": entries}])

    def enter(*entries):
        return refusal(matches.enter_lines, bank.club, [{"line": line, "entries": entries}])

    def load(text):
        return refusal(importing.import_statement, bank.club, text.encode())

    assert [match(rent), match(cash), match(rent, rent)] == ["unequal_match", "not_a_bank_entry", "matched_twice"]
    assert [enter({"kind": "deposit"}), enter({"kind": "payout"}), enter()] == [
        "wrong_way",
        "missing_field",
        "unequal_match",
    ]
    assert load("Date,Amount (EUR)\n2026-03-20,5") == load("Date,Amount,Currency\n2026-03-20,5,USD") == "other_currency"
    both = b"Date,Amount,In\n2026-03-20,5,5"
    assert refusal(importing.import_statement, bank.club, both, columns="date=1,amount=2,in=3") == "bad_columns"
    assert load("Date,Amount\n2126-03-20,5") == "future_date"
    assert load("Date,Amount\n" + "2026-03-20,5\n" * 5001) == "too_many_lines"
    assert refusal(paper.tick_off, bank.club, statement, [rent]) == "not_on_paper"
    assert api.size() == size


@on_sqlite
def test_the_current_account_may_start_overdrawn(api):
    bank, opening = Bank(api), {"kind": "opening_funds", "amount": -2500, "date": "2026-03-01"}
    for refused in (opening, opening | {"kind": "deposit"}, opening | {"account": "current-account", "amount": 0}):
        api.send("POST", "/ledger/entries", 422, json=refused)
    entry = api.post("/ledger/entries", opening | {"account": "current-account"})["position"]
    bank.load(-3000, ANN)
    assert bank.differences() == [("opening", -500), ("missing", 2000)]

    typed = {"kind": "opening_funds", "amount": "-30.00", "date": "2026-03-01", "account": "current-account"}
    Reader(api).send(f"/books/entries/{entry}/correction", **typed)
    assert (bank.reconcile()["books"], bank.differences()) == (-3000, [("missing", 2000)])


@on_sqlite
def test_a_paper_statement_starts_from_the_closing_balance_before_it(api, bank):
    night = api.night("2026-04-02")
    at_door = api.post("/ledger/entries", PAID_BY_BANK | {"player": bank.ann, "night": night})["position"]
    rent = bank.book("expense", 4500, "2026-03-04", category="Hall rent")
    march = paper.open_paper_statement(bank.club, day("2026-03-01"), day("2026-03-20"), 5500)["id"]
    april = paper.open_paper_statement(bank.club, day("2026-03-21"), day("2026-04-30"), 7500)["id"]

    def left(statement):
        shown = viewing.show_statement(bank.club, statement)
        return shown["unaccounted"], [entry["position"] for entry in shown["to_tick"]]

    assert (left(march), left(april)) == ((-4500, [rent]), (2000, [rent, at_door]))
    paper.tick_off(bank.club, march, [rent])
    paper.tick_off(bank.club, april, [at_door])
    assert left(march) == left(april) == (0, [])


@on_sqlite
def test_the_banks_pages_read_no_entry_that_was_matched_long_ago(api, bank, monkeypatch):
    rent = bank.book("expense", 4500, "2026-03-04", category="Hall rent")
    banked = bank.book("deposit", 700, "2026-02-01")
    bank.load(10000, ("2026-02-01", "CASH", 700))
    statement = bank.load(10700, RENT, ANN)["id"]
    bank.accept_proposals()
    mended = correct_entry(bank.club, rent, {"category": "Hall"})["position"]
    read, real = set(), account.entry_events
    monkeypatch.setattr(account, "entry_events", lambda log, positions: read.update(positions) or real(log, positions))

    assert api.get("/bank/statements", limit=1)["items"][0]["unmatched"] == 1
    assert bank.differences() == [("missing", 2000)]
    [line] = api.get(f"/bank/statements/{statement}")["open_lines"]
    assert viewing.show_open_line(bank.club, line["position"])["proposal"] == {"kind": "payment", "player": bank.ann}
    assert (banked in read, {rent, mended} <= read) == (False, True)
    api.send("POST", f"/bank/matches/{2**70}/undo", 404)
    api.send("POST", f"/bank/lines/{2**70}/removal", 404)


@on_sqlite
def test_a_pending_row_that_is_booked_under_its_own_date_leaves_the_opening_balance(bank):
    rows = ["2026-03-02,A,20.00,120.00,", "2026-03-14,HOTEL,-5.00,,Pending", "2026-03-15,B,10.00,130.00,"]
    importing.import_statement(bank.club, "\n".join(["Date,Description,Amount,Balance,Status", *rows]).encode())
    later = bank.load(12000, ("2026-03-14", "HOTEL", -500), ("2026-03-15", "B", 1000))

    assert bank.differences() == [("missing", 2000), ("missing", -500), ("missing", 1000)]
    assert viewing.show_statement(bank.club, later["id"])["unaccounted"] == 0
