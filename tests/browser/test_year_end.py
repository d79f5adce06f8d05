from zipfile import ZipFile

from tests.browser.steps.treasury import books_page
from tests.support.years import book, small_year

SHEET = "#income-and-expenditure"


def test_a_treasurers_year_end(club, device):
    till = small_year(club)
    for number in range(1, 19):
        book(club, "expense", number, "2024-02-01", category=f"Category {number}", voucher="0", player=till.players[0])
    phone = device().holding(club.club, "staff", club.token).open(f"/{club.club}/books")
    accounts = f"/{club.club}/books/accounts"

    def sign(first, last):
        phone.type("First day", first).type("Last day", last).tap("Show").tap("Close the year")
        return phone.tap("Sign these accounts")

    books_page(phone, "The year’s accounts")
    sign("2025-01-01", "2025-12-30").shows("is not twelve months").tap("No, go back")
    sign("2025-01-01", "2025-12-31").shows("not been reconciled").tap("Yes, save it").shows("its figures are signed")
    phone.tap("£6.00", SHEET).shows("As signed").tap("The night’s entries together").shows("Bob", "#lines")
    phone.must_be_usable("years.figure")

    books_page(phone, "Expenses and income").tap("Enter an expense").type("Category", "Cards").type("Amount", "12")
    phone.type("Date", "2025-11-01").tap("Enter it").shows("whose accounts are signed")
    phone.open(accounts).tap("1 Jan 2025 to 31 Dec 2025").tap("This year was closed by mistake")
    phone.type("Reason", "A bill was left out").tap("Reopen the year").shows("no longer stand")
    book(club, "expense", 1200, "2025-11-01", category="Cards")
    phone.tap("See today’s figures for these dates").shows("−£46.00", SHEET).must_be_usable("years.period")
    phone.tap("Close the year").tap("Sign these accounts").tap("Yes, save it").shows("A bill was left out", "#years")
    assert phone.sheets() == [1, 1]

    phone.tap("£45.00", SHEET).tap("Hall rent").tap("Correct this entry").type("Amount", "54")
    phone.tap("Save the correction").shows("as an adjustment").tap("Yes, save it").open(accounts)
    phone.type("First day", "2025-01-01").type("Last day", "2025-12-31").tap("Show")
    phone.shows("−£46.00", SHEET).shows("−£55.00", "#adjustments").must_be_usable("years.year")
    with phone.page.expect_download() as download:
        phone.page.get_by_role("button", name="Save the examiner’s pack").click()
    assert "−£46.00" in ZipFile(download.value.path()).read("accounts.html").decode()
