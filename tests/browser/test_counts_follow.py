from tests.browser.steps import treasury
from tests.support.till import Till


def test_a_treasurer_mends_a_count_a_float_and_kept_chips(club, device):
    club.post("/settings", {"currency": "EUR"})
    earlier = Till(club, "Ann", "Bob", "Cy", date="2026-03-07")
    ann, bob, cy = earlier.players
    earlier.buy_in(bob, chips=195)
    earlier.buy_in(cy, paid=False)
    night = earlier.next_night("2026-03-14")
    for player in night.players:
        club.post(f"{night.path}/check-ins", {"player": player})
    books = f"/{club.club}/books"
    phone = device().holding(club.club, "staff", club.token).open(f"{books}/{night.night}")
    treasury.enter_float(phone, "150", 2000)
    treasury.buy_in(phone, "Ann")
    phone.open(f"{books}/{earlier.night}").tap("The float")
    treasury.enter_float(phone, "10", 2000)
    assert club.balances("cash")["cash-box"] == -16_000

    phone.open(f"{books}/{night.night}")
    treasury.count(phone, stacks={"Ann": 200}, cash="170")
    count = phone.page.url.partition(books)[2]
    treasury.buy_in(phone, "Ann")
    phone.open(books + count).shows("The difference is explained.").must_be_usable("counts.count", "explained")
    phone.tap("It happened after the count", ".ledger > li:first-child").shows("does not match")
    treasury.accept_difference(phone)
    assert club.balances()[ann] == 300
    phone.tap("Was a later entry the missing one?")
    phone.tap("This was the missing one", ".ledger > li:first-child").shows("The difference is explained.")
    assert (club.balances()[ann], night.report()["over_short"]) == (200, {"cash": 0, "chips": 0})

    treasury.cash_out(phone, "Bob", 195)
    treasury.count(phone, in_play=200, cash="150.50")
    phone.shows("The count matches the books.").tap("Report", treasury.TABS).shows("Cy")
