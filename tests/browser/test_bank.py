"""A treasurer's month with the bank, and the next on paper."""

from tests.browser.steps import office
from tests.support.bank import Bank

MARCH = """Tag,Wer,Betrag,Saldo
05/03/2026,ST MARYS PARISH,-45.00,55.00
10/03/2026,LEE A SUBS,20.00,75.00
20/03/2026,RAY B,40.00,115.00
24/03/2026,<b>CY WOOD</b>,20.00,135.00
31/03/2026,ACCOUNT FEE,-3.00,132.00
"""


def test_a_month_with_the_bank(club, desk):
    club.post("/settings", {"currency": "GBP"})
    bank, (ann, bob, cy, di) = Bank(club), club.players("Ann Lee", "Bob Ray", "Cy Wood", "Di Ray")
    bank.book("opening_funds", 10000, "2026-03-01")
    bank.book("expense", 5400, "2026-03-04", category="Hall rent", payee="The parish")
    bank.book("payment", 2000, "2026-03-09", player=ann)
    bank.book("payment", 2000, "2026-03-11", player=ann)
    bank.book("expense", 1250, "2026-03-27", category="Cards", voucher="Cheque 101")

    desk.open(f"/{club.club}/books").tap("Bank statements").tap("Import a statement")
    office.preview_file(desk, "march.csv", MARCH.encode()).shows("Choose below which column holds the date")
    for column, field in [("1", "Date"), ("3", "Amount, in or out"), ("4", "Balance")]:
        with desk.page.expect_response("**/import"):
            desk.page.locator(f"[name=column-{column}]").select_option(label=field)
        desk.page.wait_for_selector("#preview[aria-busy=false]")
    desk.shows("£132.00").must_be_usable("bank_statements.choose").tap("Import it")
    desk.shows("The bank has −£45.00, and the entry says −£54.00.").shows("<b>CY WOOD</b>").must_be_usable(
        "bank.overview"
    )

    desk.tap("Accept the ticked matches").tap("Reverse the repeat").tap("Correct it to −£45.00")
    desk.tap("The line is something else", "#missing li:has-text('RAY B')").tap("Part of it is for someone else")
    desk.choose("The other player", "Di Ray").type("Their part", "200").tap("Enter it").shows(
        "The two must be the same"
    )
    desk.must_be_usable("bank.line").type("Their part", "20").tap("Enter it").tap("Enter the ticked lines")
    desk.tap("Say what it is").type("Category", "Bank charges").tap("Enter it").shows(
        "apart from money that is on its way"
    )

    desk.tap("5 Mar 2026 to 31 Mar 2026").tap("Undo the match", "#match-2").tap("Back to the bank").tap("Match by hand")
    desk.page.get_by_label("LEE A SUBS").check()
    desk.must_be_usable("bank.by_hand").tap("Match the ticked ones").shows("The two must be the same")
    desk.page.get_by_label("Ann Lee").check()
    desk.tap("Match the ticked ones").tap("Import a statement")
    office.preview_file(desk, "again.csv", MARCH.encode()).shows("nothing new").shows("that you chose last time")

    desk.open(f"/{club.club}/bank").tap("Tick off a paper statement").type("Last day", "2026-04-30")
    desk.type("Closing balance", "119.75").tap("Begin ticking").page.get_by_label("Cheque 101").check()
    desk.tap("Tick them off").shows("+£0.25", "#closing").tap("Add a line that the books lack")
    desk.must_be_usable("bank_statements.statement").type("Date", "2026-04-30").type(
        "What the statement says", "Interest"
    )
    desk.tap("Money in").type("Amount", "0.25").tap("Add the line").type("Category", "Interest").tap("Enter it")
    desk.shows("The books agree with the bank.").tap("Bank reconciliation").type("Date", "2026-03-31").tap("Show")
    desk.shows("£119.50").shows("Cards, Cheque 101").shows("£132.00").must_be_usable("bank.on_date")

    assert [club.balances("cash")[player] for player in (ann, bob, cy, di)] == [2000] * 4
