"""A fee has one state. The entry fee is 500, and a buy-in costs 1000."""

import pytest

from events.books.entries import entry_data
from service.usecases.books.posting import post_cash_with, post_entry
from service.usecases.callers import TREASURER
from service.usecases.context import command, operator_of
from tests.support.till import Till


class Door(Till):
    def admit(self, player, fee=None, status=201):
        return self.api.post(f"{self.path}/check-ins", {"player": player} | ({"fee": fee} if fee else {}), status)

    def mark(self, player, fee, status=201):
        return self.api.post(f"{self.path}/check-ins/{player}/changes", {"fee": fee}, status)

    def undo(self, player):
        self.api.post(f"{self.path}/check-ins/{player}/undo")

    def fee(self, player):
        line = next(line for line in self.api.items(f"{self.path}/door") if line["player"] == player)
        return line["fee"], line["fee_owed"]

    def position_of(self, kind):
        return [row["position"] for row in self.api.items("/ledger/entries") if row["kind"] == kind][-1]


PAID_ONCE = {"fees": 500, "cash-box": -500}


@pytest.fixture
def door(api):
    yield Door(api, "Ann", "Anne", "Annie", entry_fee=500)
    assert api.get("/audit")["ok"]
    assert not found(api, "left_due")


@pytest.fixture
def ann(door):
    return door.players[0]


def found(api, rule):
    return [finding for finding in api.get("/audit")["findings"] if finding["check"] == rule]


def rules(reply):
    return [warning["rule"] for warning in reply.get("warnings", [])]


@pytest.mark.parametrize("where", [{}, {"night": None}])
def test_a_fee_paid_at_the_till_is_not_paid_again_at_the_door(api, door, ann, where):
    door.admit(ann, "owes")
    door.enter("payment", ann, 500, **where)
    assert door.fee(ann) == ("paid", 0)
    assert rules(door.mark(ann, "paid")) == ["fee_paid"]
    assert rules(door.mark(ann, "owes")) == ["fee_covered"]
    assert api.balances("cash") == PAID_ONCE


def test_the_door_follows_reversals(api, door, ann):
    door.admit(ann, "paid")
    door.reverse(door.position_of("payment"))
    assert door.fee(ann) == ("owes", 500)
    door.mark(ann, "paid")
    assert api.balances("cash") == PAID_ONCE
    door.reverse(door.position_of("fee"))
    assert (door.fee(ann), api.balances("cash")) == ((None, 0), {})
    assert [line["id"] for line in api.get(f"{door.path}/unfinished")["unrecorded_fees"]] == [ann]
    door.mark(ann, "paid")
    assert api.balances("cash") == PAID_ONCE


def test_a_fee_charged_in_the_books_is_not_charged_again_and_outlives_a_check_in(api, door, ann):
    door.enter("fee", ann, 500)
    assert door.fee(ann) == ("owes", 500)
    door.admit(ann, "paid")
    assert api.balances("cash") == PAID_ONCE
    door.undo(ann)
    assert api.balances("cash") == {"fees": 500, ann: -500}


def test_the_door_takes_the_rest_of_a_part_payment(api, door, ann):
    door.admit(ann, "owes")
    door.enter("payment", ann, 200)
    assert door.fee(ann) == ("owes", 300)
    door.mark(ann, "paid")
    assert api.balances("cash") == PAID_ONCE
    door.undo(ann)
    assert api.balances("cash") == {ann: 200, "cash-box": -200}
    door.admit(ann, "paid")
    assert api.balances("cash") == PAID_ONCE


def test_a_buy_in_and_its_payment_are_not_the_fees(door, ann):
    door.admit(ann, "owes")
    door.buy_in(ann)
    door.buy_in(ann, paid=False)
    assert door.fee(ann) == ("owes", 500)
    door.enter("payment", ann, 500, night=None)
    assert door.fee(ann) == ("paid", 0)


def test_one_payment_pays_one_of_two_nights_fees(api, door, ann):
    later = Door(api, date="2026-03-21", players=door.players, entry_fee=500)
    door.admit(ann, "owes")
    old_debt = later.enter("payment", ann, 500)
    later.admit(ann, "owes")
    assert (door.fee(ann), later.fee(ann)) == (("paid", 0), ("owes", 500))
    later.reverse(old_debt)
    later.enter("payment", ann, 500)
    assert (door.fee(ann), later.fee(ann)) == (("owes", 500), ("paid", 0))


def test_a_merge_leaves_one_fee_and_a_refund_until_it_is_undone(api, door):
    ann, anne, _ = door.players
    door.admit(ann, "paid")
    door.admit(anne, "paid")
    for _ in range(2):
        api.post(f"/players/{anne}/merge", {"into": ann})
        assert api.balances("cash") == {"fees": 500, "cash-box": -1000, ann: 500}
        api.post(f"/players/{anne}/unmerge")
        assert api.balances("cash") == {"fees": 1000, "cash-box": -1000}
    door.undo(anne)
    assert api.balances("cash") == PAID_ONCE


def test_three_ids_are_parted_again_on_a_closed_night(api, door):
    ann, anne, annie = door.players
    for player in (annie, ann, anne):
        door.admit(player, "owes")
    door.close()
    api.post(f"/players/{anne}/merge", {"into": ann})
    api.post(f"/players/{annie}/merge", {"into": ann})
    assert api.balances("cash") == {"fees": 500, ann: -500}
    api.post(f"/players/{annie}/unmerge")
    assert api.balances("cash") == {"fees": 1000, ann: -500, annie: -500}
    api.post(f"/players/{anne}/unmerge")
    assert api.balances("cash") == {"fees": 1500, ann: -500, anne: -500, annie: -500}


def test_a_second_fee_at_the_till_is_warned_of_and_stays(api, door, ann):
    door.admit(ann, "owes")
    reply = api.post("/ledger/entries", {"night": door.night, "kind": "fee", "player": ann, "amount": 500})
    assert (rules(reply), door.fee(ann)) == (["second_fee"], ("owes", 1000))


@pytest.mark.parametrize(("corrected", "box", "refund"), [(True, 300, 0), (False, 500, 200)])
def test_everyone_is_charged_a_changed_fee_on_request(api, door, corrected, box, refund):
    ann, anne, annie = door.players
    for player, fee in ((ann, "paid"), (anne, "owes"), (annie, "exempt")):
        door.admit(player, fee)
    api.post(f"{door.path}/changes", {"settings": {"entry_fee": 300}})
    api.post(f"{door.path}/fees/recharge", {"correct_payments": corrected})
    assert api.balances("cash") == {"fees": 600, "cash-box": -box, anne: -300} | ({ann: refund} if refund else {})
    assert [door.fee(player) for player in door.players] == [("paid", 0), ("owes", 300), ("exempt", 0)]
    assert api.post(f"{door.path}/fees/recharge", {}, 422)["rule"] == "no_change"


@command(TREASURER)
def _as_the_first_release_did(_context, log, night, player):
    position = post_entry(log, entry_data("fee", night, player, 500))
    post_cash_with(log, position, "payment", night, player, 500)
    return {}


def old_door_takes(api, door, player):
    _as_the_first_release_did(operator_of(api.installation, api.club), door.night, player)


def test_an_old_fee_charged_twice_waits_for_the_treasurer(api, door):
    ann, anne, annie = door.players
    door.enter("fee", ann, 500)
    old_door_takes(api, door, ann)
    door.admit(anne, "exempt")
    api.post(f"/players/{annie}/merge", {"into": anne})
    assert (len(found(api, "left_due")), api.balances("cash")["fees"]) == (1, 1000)
    basis = api.post(f"{door.path}/settlements", {}, 200, preview=True)["basis"]
    api.post(f"{door.path}/settlements", {"basis": basis})
    assert api.balances("cash") == PAID_ONCE


def test_the_audit_finds_an_old_fee_paid_twice(api, door, ann):
    door.admit(ann, "owes")
    payment = door.enter("payment", ann, 500)
    door.reverse(door.position_of("fee"))
    old_door_takes(api, door, ann)
    assert len(found(api, "likely_duplicate")) == 1
    door.reverse(payment)
    assert not found(api, "likely_duplicate")


def test_the_audit_finds_a_merge_that_left_two_fees(api, monkeypatch):
    door = Door(api, "Ann", "Anne", entry_fee=500)
    for player in door.players:
        door.admit(player, "owes")
    monkeypatch.setattr("service.usecases.decisions.settling.settle", lambda *_: None)
    api.post(f"/players/{door.players[1]}/merge", {"into": door.players[0]})
    assert len(found(api, "left_due")) == 1
