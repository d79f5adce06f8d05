from tests.browser.steps import treasury
from tests.support.till import Till


def test_a_fee_has_one_state_at_the_door_and_the_till(club, device):
    club.post("/settings", {"currency": "EUR"})
    till = Till(club, "Ann", "Bob", entry_fee=5000)
    ann, bob = till.players
    phone = device().holding(club.club, "staff", club.token)
    door = f"/{club.club}/nights/{till.night}/door"

    def tap_in_row(player, button):
        phone.open(door).page.click(f"#row-{player}")
        phone.tap(button, f"#{player}")

    tap_in_row(ann, "Owes")
    tap_in_row(bob, "Paid")
    club.post(f"{till.path}/changes", {"settings": {"entry_fee": 500}})
    phone.open(door).tap("Charged another amount than the entry fee: 2").tap("Those marked as paid really paid €5.00")
    phone.tap("Charge everyone €5.00")
    till.enter("payment", ann, 200)
    tap_in_row(ann, "A guest tonight")
    phone.shows("Guest", f"#row-{ann}").shows("Owes €3.00", f"#row-{ann}")
    phone.open(door).page.click(f"#row-{ann}")
    phone.page.route("**/poll*", lambda route: route.abort())  # the door has not heard of the payment yet
    till.enter("payment", ann, 300)
    phone.tap("Paid", f"#{ann}").shows("Ann has paid the entry fee already").tap("No, go back")
    phone.shows("Paid", f"#row-{ann}")
    assert club.balances("cash") == {"fees": 1000, "cash-box": -1000}


def test_slips_at_the_till_are_asked_about_and_mended(club, device):
    club.post("/settings", {"currency": "EUR"})
    till = Till(club, "Ann", "Bob")
    ann, bob = till.players
    till.float(cash=5000)
    till.buy_in(ann)
    club.act(till.picket(), {"type": "result", "chips": {ann: 30, bob: -30}}, {"type": "end"})
    phone = device().holding(club.club, "staff", club.token).open(f"/{club.club}/books/{till.night}")

    phone.tap("Prizes").type("Place 1", "250", "#prizes-night").tap("Award the prizes", "#prizes-night")
    phone.shows("leaves the cash box €190.00 below zero").tap("Yes, save it")
    phone.type("Place 1", "25", "#prizes-night").tap("Save the prizes").shows("€225.00 more paid to Ann")
    phone.tap("No, it was mistyped").shows("Handed over: €25.00").must_be_usable("night_books.show_prizes", "mended")
    assert ann not in club.balances("cash")

    treasury.fine(phone, "Ann", 500)
    phone.shows("unusually large").tap("No, go back")
    phone.type("Chips", 5, "#fine-chips").tap("Enter it", "#fine-chips").shows("Entered for Ann")
    treasury.fine(phone, "Ann", 5)
    phone.shows("This is a second one.").tap("No, go back")
    phone.type("Chips handed back", 1250).tap("Cash out").shows("In the books: 125.").tap("No, go back")
    phone.type("Chips handed back", 125).tap("Cash out").shows("Hand over €12.50.")
    assert club.balances()["fines"] == 5
