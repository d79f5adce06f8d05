"""What is asked before a signed year's money changes, and what an erasure leaves of its bills."""

from tests.support.access import with_roles
from tests.support.databases import on_sqlite
from tests.support.pages import Reader
from tests.support.seasons import enter
from tests.support.years import YEAR, book, small_year

pytestmark = on_sqlite


def warnings(reply):
    return [warning["rule"] for warning in reply.get("warnings", [])]


def test_a_change_to_a_signed_year_is_doubted(api):
    till, empty = small_year(api), api.night("2025-05-02")
    terms = {"name": "2025", "first": "2025-01-01", "last": "2025-12-31", "amount": 2000}
    subscription = api.post("/subscriptions", terms)["id"]
    later = book(api, "income", 100, "2026-02-01", category="Raffle")
    enter(api, played := api.night("2025-04-04"), {till.players[0]: 30})
    cup = api.post("/competitions", {"name": "The cup", "nights": [played]})["id"]
    api.post("/years", YEAR)
    size = api.size()

    asked = Reader(api).send(f"/books/entries/{till.rent}/reversal", 422, reason="A slip")
    assert ("are signed" in asked, api.size()) == (True, size)
    replies = [
        till.reverse(till.rent),
        api.post(f"/nights/{empty}/cancel", {"reason": "Never held"}),
        api.post(f"/nights/{empty}/restore"),
        api.post(f"/subscriptions/{subscription}/charges", {"players": api.players("Cy")}),
        api.post(f"/competitions/{cup}/prizes", {"amounts": [100]}),
    ]
    assert ["signed_year" in warnings(reply) for reply in replies] == [True] * 5
    assert warnings(till.reverse(later)) == []


def test_letting_off_a_member_whose_debt_was_written_off_is_doubted(api):
    ann, bob = api.players("Ann", "Bob")
    terms = {"name": "2025", "first": "2025-01-01", "last": "2025-12-31", "amount": 2000}
    path = f"/subscriptions/{api.post('/subscriptions', terms)['id']}/charges"
    api.post("/ledger/entries", {"kind": "write_off", "player": bob, "amount": 2000})

    assert [warnings(api.post(path, {"players": [one], "amount": 0})) for one in (ann, bob)] == [[], ["written_off"]]


def test_erasing_a_treasurer_leaves_the_payees_and_vouchers_of_the_club(api):
    [ann] = api.players("Ann Lee")
    treasurer = with_roles(api, "treasurer", player=ann)
    book(treasurer, "expense", 4500, "2025-06-01", category="Hall", payee="Parish", voucher="1", reason="I was late")
    book(treasurer, "expense", 700, "2025-06-02", category="Tea", payee="Grocer", voucher="2", player=ann)
    book(treasurer, "expense", 900, "2025-06-03", category="Tea", payee="Ann Lee", voucher="3")

    api.post(f"/players/{ann}/erasure")

    lines = api.get("/ledger/figures", figure="expenditure", **YEAR)["items"]
    assert [(line["name"], line["voucher"], line["reason"]) for line in lines] == [
        ("Parish", "1", None),
        ("Grocer", "2", None),
        (None, "3", None),
    ]
    assert api.get("/audit")["ok"]
