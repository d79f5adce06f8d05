"""A call moved to its hand, a void hand through corrections, and wrong options, in a real browser."""

from tests.browser.steps import replay as steps
from tests.disputes.test_rulings_follow import END, rubber
from tests.support.corrections import result


def test_a_void_hand_is_followed_through_every_mending(device, club):
    table, _ = rubber(club, "4H N 10", stake={"chips": 1, "per_points": 1}), club.players("Zoe")
    call = club.post(f"{table.path}/director-calls", {})["id"]
    club.act(table.id, result("6SX", table.north, 9), result("2S", table.west, 8), result("2C", table.south, 8), END)
    pad = f"/{club.club}{table.path}"
    phone = device().holding(club.club, "staff", club.token).open(f"/{club.club}/disputes/{call}")

    phone.tap("It was about another entry").must_be_usable("disputes.choose_entry")
    phone.tap("Back to the case").tap("Move the call there").must_be_usable("disputes.check_move")
    phone.tap("Move the case").shows("The case is moved.").tap("Make it void")
    steps.rule(phone, "This round", "Agreed by the players.")

    steps.swap_seats(phone.open(pad), "North", "East").shows("comes to other figures")
    steps.save_correction(phone).shows("+400", "#felt")

    phone.open(pad).tap("Correct").tap("The house rules, the stake or the worth of a chip are wrong")
    phone.must_be_usable("correct.options")
    phone.type("For this many points", "0").tap("Preview")
    phone.type("For this many points", "10").tap("Preview").shows("1 chip / 10 points")
    steps.save_correction(phone)
    assert club.balances()[table.east] == 40

    phone.tap("Rule on it").tap("Fine a player").tap("West").type("Fine in chips", "5000")
    phone.page.locator("#rule-fine button").click()
    phone.tap("Under the club's rules.").shows("unusually large").tap("Yes, save it").shows("The ruling is given.")
    phone.open(pad).tap("Correct").tap("The wrong person was picked")
    phone.choose("Entered as", "West").choose("Who really played", "Zoe").tap("Continue")
    steps.save_correction(phone).shows("Zoe is fined")

    phone.open(pad).tap("Correct").tap("6♠× by East, 3 down.").tap("Strike this entry").shows("This ruling lapses")
    steps.save_correction(phone).tap("See or withdraw rulings").shows("Lapsed").must_be_usable("ruling.index")
    lapsed = f"#ruling-{club.get(table.path)['rulings'][0]['id']}"
    phone.tap("Withdraw this ruling", lapsed).type("Why is it withdrawn?", "Not needed", lapsed)
    phone.tap("Withdraw the ruling", lapsed).shows("The ruling is withdrawn.")
    assert club.get(table.path)["result"]["points"][table.east] == 400
