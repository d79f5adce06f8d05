from tests.browser.steps.treasury import books_page
from tests.support.corrections import result
from tests.support.records import seat
from tests.support.till import Till


def test_a_treasurers_month(club, device):
    club.post("/settings", {"currency": "GBP"})
    till = Till(club, "Ann", "Bob", "Cy", entry_fee=300)
    ann, bob, cy = till.players
    till.float(cash=5000)
    phone = device().holding(club.club, "staff", club.token).open(f"/{club.club}/books")

    books_page(phone, "Current account").tap("Enter the opening balance")
    phone.type("Amount", "200").type("Date", "2026-03-01").tap("Enter it").shows("£200.00", "#lines")

    books_page(phone, "Expenses and income").tap("Enter an expense").type("Category", "Tea").type("Amount", "70")
    phone.type("Date", "2026-03-10").choose("Who paid", "Bob").type("Voucher", "17")
    phone.must_be_usable("money.new_entry").tap("Enter it").shows("Voucher 17 · Paid by Bob").tap("Tea")
    phone.tap("Correct this entry").must_be_usable("money.correction").type("Amount", "7.005").tap(
        "Save the correction"
    )
    phone.shows("is not an amount").type("Amount", "7").tap("Save the correction").shows("+£7.00")

    for player, button in ((ann, "Paid"), (bob, "From their credit"), (cy, "Paid"), (cy, "It was by bank")):
        phone.open(f"/{club.club}{till.path}/door").page.click(f"#row-{player}")
        phone.tap(button, f"#{player}")
    phone.shows("Paid by bank", f"#row-{cy}")
    phone.open(f"/{club.club}/books/{till.night}").tap("Enter an expense").type("Category", "Cards")
    phone.type("Amount", "12").tap("Enter it").shows("Entered: Expense, £12.00.")
    assert till.count(cash_box=5000 + 300 - 1200)["matches"]

    phone.open(f"/{club.club}/statements/{bob}").tap("Pay out money").tap("Current account", "#payout-cash")
    phone.type("Date", "2026-03-16", "#payout-cash").tap("Enter it", "#payout-cash").shows("Nothing owed")

    phone.open(f"/{club.club}/books/subscriptions").must_be_usable("subscriptions.listing")
    phone.type("First day", "2026-03-01").type("Last day", "2027-02-28").type("Amount for each member", "200")
    phone.tap("Charge every member").tap("Change this subscription").type("Amount for each member", "20")
    club.players("Di")
    phone.tap("Save", "#change").tap("Ann", "#owing").must_be_usable("subscriptions.subscription")
    phone.type("Date", "2026-03-17").tap("Enter the payment").shows("Ann", "#paid")
    phone.type("Amount", "10", "#late").tap("Charge them").shows("Owes £10.00", "#owing")
    books_page(phone, "Debtors").shows("£50.00").must_be_usable("subscriptions.debtors")

    books_page(phone, "Cash box").tap("Pay cash into the bank").type("Amount", "400").type("Date", "2026-03-18")
    phone.tap("Enter it").shows("below zero").tap("No, go back").type("Amount", "40").tap("Enter it")
    phone.shows("makes £239.00", "#lines").must_be_usable("money.month")
    balances = club.balances("cash")
    assert (balances["cash-box"], balances["current-account"]) == (-2100, -23900)


def test_a_rubber_for_stakes(club, device, desk):
    club.post("/settings", {"currency": "GBP"})
    till = Till(club, "Ann", "Bob", "Cy", "Di")
    ann, bob, cy, di = till.players
    for player in till.players:
        club.post(f"{till.path}/check-ins", {"player": player})
    desk.open(f"/{club.club}{till.path}/seating/by-hand/bridge").tap("Ann").tap("Bob").tap("Cy").tap("Di")
    desk.tap("Rules for this table only").type("Money", "0.10").type("For every so many points", 100)
    desk.tap("Open the table").shows("The table is open.")
    [table] = (one["id"] for one in club.items(f"{till.path}/tables"))
    phone = device().holding(club.club, "table", club.post(f"/tables/{table}/pass")["secret"])
    phone.open(f"/{club.club}/tables/{table}").shows("£0.10 for 100 points", "#winnings")

    club.act(table, seat(till.players), result("4S", ann, 10))
    phone.shows("+£0.12", "#winnings")
    club.act(table, result("3NT", cy, 9))
    phone.shows("+£0.92", "#winnings").tap("End the table").tap("Yes", "#confirm").shows("The table is finished")
    phone.tap("Settle up").shows("Bob pays Ann £0.92.").must_be_usable("stakes.settling")
    phone.tap("These payments are made").shows("Everyone is square.").tap("Take back the settling up")
    phone.tap("Put it on our club accounts").shows("follow any correction")

    assert club.balances("cash") == {ann: 92, bob: -92, cy: 92, di: -92}
