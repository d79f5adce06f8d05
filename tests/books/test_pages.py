import re

import pytest

from tests.support.access import with_roles
from tests.support.databases import on_sqlite
from tests.support.pages import AWKWARD_NAME, Reader
from tests.support.till import Till

pytestmark = on_sqlite

TABS = ("", "/count", "/entries", "/prizes", "/chips", "/report")


@pytest.fixture
def pages(api):
    return Reader(api)


def every_page(busy):
    night, player = f"/books/{busy.night}", busy.players[-1]
    count = busy.till.count(stacks={player: 1})["position"]
    others = [f"/statements/{player}", f"/books/entries/{busy.buy_ins[-1]}", f"/books/counts/{count}"]
    return ["/books", *(night + tab for tab in TABS), f"{night}/player?player={player}", *others, "/audit?scope=club"]


def test_a_name_stays_text_on_every_page(pages, busy):
    for path in every_page(busy):
        assert "<b>" not in pages.html(path), path
    assert AWKWARD_NAME in pages.read(f"/books/{busy.night}")


def test_an_auditor_reads_and_is_offered_no_entry(api, busy):
    auditor = Reader(with_roles(api, "auditor"))
    for path in every_page(busy):
        actions = re.findall(r'method="post" action="([^"]+)"', auditor.html(path))
        assert actions, "the pattern finds not even the form for signing out"
        assert [action for action in actions if not action.endswith(("language", "sign-out", "receipt"))] == [], path
    auditor.send(f"/books/{busy.night}/buy-ins", 403, player=busy.players[0], chips="100")


def test_a_director_sees_no_money_but_prizes(api, busy):
    director = Reader(with_roles(api, "director"))
    for path in every_page(busy):
        director.html(path, 200 if path.endswith("prizes") else 403)
    assert "Sign in" in Reader(api, kind=None).read("/books")


def test_an_empty_club_and_an_empty_night_have_their_pages(api, pages):
    assert "Nobody owes anything." in pages.read("/books")
    night = api.night()
    for tab in TABS:
        assert "14 March 2026" in pages.read(f"/books/{night}{tab}")


def test_what_is_not_there_is_refused(pages, busy):
    huge = "9" * 30
    for path in ("/books/nothing", "/statements/nobody", "/books/entries/0", f"/books/entries/{huge}"):
        pages.html(path, 404)
    pages.html(f"/books/counts/{huge}", 404)
    for path in ("/books?as_of=99999", "/books?as_of=x", f"/statements/{busy.players[0]}?before=x"):
        pages.html(path, 422)


def test_a_debt_comes_off_the_cash_that_is_handed_over(api, pages, busy):
    bob = busy.players[1]
    assert "Who owes the club Bob €10.00 Total €10.00" in pages.read("/books")
    shown = pages.send(f"/books/{busy.night}/cash-outs", player=bob, chips="140", sure="above_stack")
    assert "Bob returns 140 chips. A debt takes €10.00, so hand over €4.00." in shown
    assert bob not in api.balances("cash")


def test_a_form_sent_twice_sells_chips_once(api, pages, busy):
    ann = busy.players[0]
    for _ in range(2):
        shown = pages.send(f"/books/{busy.night}/buy-ins", player=ann, chips="50", key="one form")
        assert "Ann gets 50 chips, with €5.00 on credit." in shown
    assert api.balances("cash")[ann] == -500


def test_a_mistaken_amount_is_told_in_currency_and_kept(pages, busy):
    bob = busy.players[1]
    sent = {"back": f"/statements/{bob}", "form": "payment-cash", "kind": "payment", "player": bob}
    assert "Enter from €0.01 to €10,000,000.00." in pages.send("/books/entries", 422, amount="0", **sent)
    assert "'1,234' is not an amount" in pages.send("/books/entries", 422, amount="1,234", **sent)


def test_a_debt_is_repaid_between_nights_and_the_next_night_starts_from_it(api, pages, busy):
    bob = busy.players[1]
    busy.till.close()
    assert 'name="night" value=""' in pages.html(f"/statements/{bob}")
    shown = pages.send("/books/entries", back=f"/statements/{bob}", kind="payment", player=bob, amount="10")
    assert "Entered for Bob: Paid in, €10.00." in shown
    assert "Nothing owed" in shown
    assert busy.till.report()["cash_box"]["closing"] == 9000
    assert busy.till.next_night(api.get("/settings")["today"]).report()["cash_box"]["opening"] == 10000
    assert api.get("/audit")["findings"] == []
    pages.send("/books/entries", 422, kind="fine", player=bob, amount="1")


def test_transfers_write_offs_and_opening_balances_reach_the_books(api, pages, busy):
    ann, bob, cy, *_ = busy.players
    pages.send("/books/opening-balances", back="/books", player=cy, brought="debt", amount="7,50")
    pages.send(
        "/books/entries", back="/books", night=busy.night, kind="transfer", unit="cash", player=ann, to=bob, amount="4"
    )
    pages.send("/books/entries", back="/books", night=busy.night, kind="write_off", player=bob, amount="1.50")
    cash = api.balances("cash")
    assert (cash[ann], cash[bob], cash[cy]) == (-400, -450, -750)


def test_balances_are_shown_as_of_an_earlier_position(pages, busy):
    assert "Nobody owes anything." in pages.read("/books", as_of=busy.buy_ins[1] - 1)
    assert "Bob €10.00" in pages.read("/books", as_of=busy.buy_ins[1])


def test_a_statement_pages_backwards_with_its_running_balance(api, pages):
    till = Till(api, "Ann")
    for _ in range(102):
        till.enter("issue", till.players[0], 1)
    path = f"/statements/{till.players[0]}"
    first = pages.html(path)
    second = pages.html(path + re.search(r'href="(\?before=\d+)"', first)[1])
    assert re.findall(r"makes (\d+)", first + second) == [str(balance) for balance in range(102, 0, -1)]


def test_each_line_of_a_statement_leads_to_what_is_behind_it(api, pages, busy):
    html = pages.html(f"/statements/{busy.players[3]}")
    lines = api.items(f"/players/{busy.players[3]}/statement")
    assert {line["kind"] for line in lines} == {"buy_in", "payment", "play"}
    for line in lines:
        target = f"tables/{busy.table}/replay?position=" if line["kind"] == "play" else "books/entries/"
        assert f'href="/riverside/{target}{line["position"]}"' in html


def test_a_reversal_takes_the_payment_back_and_is_offered_once(pages, busy):
    path = f"/books/entries/{busy.buy_ins[0]}"
    shown = pages.send(f"{path}/reversal", back=path, reason="Wrong <i>player</i>")
    assert "This was reversed by entry" in shown
    assert "Reverse it" not in shown
    assert busy.till.report()["paid_in"] == 3000
    assert "Wrong <i>player</i>" in pages.read(f"/books/{busy.night}/entries")


def test_a_float_that_moves_nothing_is_still_an_entry(api, pages):
    till = Till(api, "Ann")
    position = till.float(cash=0, chips=0)["position"]
    assert "0.00 and 0 chips" in pages.read(f"/books/entries/{position}")


def test_a_count_is_blind_and_then_says_where_to_look_in_currency(pages, busy):
    path = f"/books/{busy.night}/count"
    assert not re.search(r"\b(97|112|500|1,500|90\.00)\b", pages.read(path))
    assert "The count matches the books." in pages.send(path, in_play="500", cash_box="90")
    shown = pages.send(path, in_play="600", cash_box="100")
    assert "Chips in play 600 500 +100" in shown
    assert "Cash box €100.00 €90.00 +€10.00" in shown
    assert "equals one usual rebuy. The cash box is over by €10.00 too" in shown
    assert "Count the cash box" not in shown
    assert "its difference is not booked" in pages.read(f"/books/{busy.night}/report")


def test_prizes_are_awarded_by_place_and_withdrawn(api, pages, busy):
    path, places = f"/books/{busy.night}/prizes", ["place-1", "place-2", "place-3"]
    pages.send(path, 422, back=path, places=places, **{"place-2": "5"})
    assert "1 Di Handed over: €0.00 €20.00" in pages.send(path, back=path, places=places, **{"place-1": "20"})
    assert api.balances("cash")[busy.players[3]] == 2000
    assert "The prizes are withdrawn." in pages.send(path, back=path, places=places)
    assert busy.players[3] not in api.balances("cash")


def test_the_chart_draws_those_asked_for(pages, busy):
    shown = pages.read(f"/books/{busy.night}/chips", player=busy.players[3])
    assert re.search(r"1\. Di (?!2\.)", shown)
    assert re.search(r"Di \d+ 112 112", shown)


def test_the_report_has_the_totals_and_closes_the_night(api, pages, busy):
    path = f"/books/{busy.night}"
    busy.till.cash_out(busy.players[3])
    shown = pages.send(f"{path}/close", back=f"{path}/report")
    assert "Buy-ins: 5 €50.00 500 Cash-outs: 1 €11.20 112" in shown
    assert "At the start €50.00 2,000 Came in €40.00 112 Went out €11.20 500 At the end €78.80 1,612" in shown
    assert api.get(f"/nights/{busy.night}")["open"] is False
