from tests.browser.steps import treasury
from tests.support.access import as_player
from tests.support.till import Till
from tests.support.treasury import busy_night

LONG_NAME = "Анастасия Константинопольская-Рождественская"


def test_a_night_at_the_desk_keeps_to_its_taps(club, device):
    club.post("/settings", {"currency": "EUR"})
    night = Till(club, "Ann", "Bob", "Cy")
    ann, bob, _ = night.players
    table = night.picket(stack=100)
    phone = device().holding(club.club, "staff", club.token)
    treasury.open_tonight(phone, club.club)
    treasury.enter_float(phone, "50", 2000)
    for name in ("Ann", "Bob", "Cy"):
        with phone.budget(3):
            treasury.buy_in(phone, name, paid=name != "Bob")
    with phone.budget(3):
        treasury.buy_in(phone, "Ann", top_up_table=1)
    assert club.items(f"/players/{ann}/statement")[-2]["table"] == table
    treasury.count(phone, stacks={"Ann": 200, "Bob": 100, "Cy": 100, "The pot at table 1": 0})
    phone.shows("The count matches the books.").tap("Players")
    with phone.budget(4):
        receipt = treasury.cash_out(phone, "Ann")
    assert club.post("/proofs/check", {"text": receipt}, 200)["statement"]["player"] == ann

    treasury.count(phone, in_play=300, cash="70")
    phone.shows("equals one usual rebuy").must_be_usable("counts.count")
    treasury.accept_difference(phone)
    club.act(table, {"type": "end"})
    treasury.award_prizes(phone, "6")
    phone.must_be_usable("night_books.show_prizes")
    with phone.budget(3):
        treasury.close_books(phone)
    report = night.report()
    assert (report["open"], report["over_short"]) == (False, {"cash": 1000, "chips": 100})
    assert club.balances("cash")[bob] == -1000


def test_every_page_of_the_books_is_usable(club, desk):
    busy = busy_night(club)
    for player in club.players(LONG_NAME, *(f"Guest {number}" for number in range(17))):
        busy.till.buy_in(player, paid=False)
    busy.till.buy_in(busy.players[0])
    busy.till.count(cash_box=123456)
    home, bob = f"/{club.club}", busy.players[1]
    night = f"{home}/books/{busy.night}"
    desk.open(f"{home}/books").must_be_usable("books.overview")
    desk.open(f"{home}/books/entries/{busy.buy_ins[0]}").must_be_usable("books.entry")
    desk.open(f"{home}/statements/{bob}").must_be_usable("books.statement")
    desk.open(f"{home}/audit?scope=club").must_be_usable("audit.audit")
    desk.open(f"{home}/exports").must_be_usable("audit.exports")
    desk.open(night).must_be_usable("night_books.players")
    desk.open(f"{night}/player?player={bob}").must_be_usable("night_books.player")
    desk.open(f"{night}/count").must_be_usable("counts.sheet")
    desk.open(f"{night}/entries").must_be_usable("night_books.entries")
    desk.open(f"{night}/chips").must_be_usable("night_books.chips")
    desk.open(f"{night}/report").must_be_usable("night_books.report")
    assert desk.sheets() == [1, 1]


def test_a_player_saves_a_receipt_and_anyone_checks_it(club, device):
    busy = busy_night(club)
    link = f"/{club.club}/me/{as_player(club, busy.players[3]).token}"
    phone = device().open(link).shows("1 of 5").shows("Dropped").must_be_usable("personal.results")
    receipt = phone.download("Receipt", ".ledger > li:nth-child(2)")
    phone.tap("Statement").must_be_usable("personal.statement")

    stranger = device().open(f"/{club.club}/check").must_be_usable("checking.ask")
    stranger.type("Or paste its text", receipt).tap("Check it")
    stranger.shows("This receipt is genuine").shows("+12 chips").must_be_usable("checking.ask", "checked")
