"""One club night in a browser, from the link that `serve` prints to the next day's correction.

The entry fee is 3 euros, and 100 chips cost 10. Every expected figure is worked out by hand. A budget counts the taps
from the page on which that job is done, and typing is free.
"""

import re
from datetime import timedelta
from functools import partial

from playwright.sync_api import expect

from service.app import create_app
from service.usecases.installation import Installation
from tests.browser.scene import (
    BRIDGE,
    CLUB,
    COMPANY,
    DIRECTOR,
    GUEST,
    LATECOMER,
    LOTTO,
    MEMBERS,
    PEOPLE,
    PICKET,
    SHIF,
    SMALL_PICKET,
    TODAY,
    Evening,
)
from tests.browser.steps import boards, desk, office, pads, replay, treasury
from tests.evening.scene import EARLIER_NIGHTS, SETTINGS
from tests.support import clocked
from tests.support.access import PASSWORD, as_player
from tests.support.api import Api
from tests.support.corrections import sides
from tests.support.processes import serving


def test_the_evening(device, tmp_path):
    folder, printed = tmp_path / "data", tmp_path / "printed.txt"
    folder.mkdir()
    clocked.set_clock(folder, TODAY)
    with (
        printed.open("w") as terminal,
        serving(folder, stdout=terminal, program=clocked.COMMAND) as server,
        Installation(folder) as installation,
    ):
        clocked.follow_the_clock(installation)
        link = re.search(r"/_/setup/\S+", printed.read_text())[0]
        evening = Evening(installation, create_app(installation), partial(device, port=server.port), link)
        for time, moment in MOMENTS:
            hours, minutes = map(int, time.split(":"))
            evening.at(TODAY + timedelta(hours=hours, minutes=minutes))
            moment(evening)
        for each in (evening.director, evening.treasurer):
            each.page.close()  # it would go on asking for news once the server has stopped


def the_club_is_set_up(e):
    admin = e.new_device(timezone_id="Europe/Paris")
    office.set_up_club(admin, e.setup_link, CLUB, "Riverside Card Club", "admin", PASSWORD)
    admin.tap("Menu").tap("Club", ".masthead").tap("Pages of the club")
    token = office.make_token(admin, "Our earlier records", "Admin", "Director", "Treasurer", "Auditor")
    admin.page.close()
    e.api = Api(e.installation, CLUB, token, e.app)
    e.load_the_past()


def the_night_opens(e):
    e.director = office.sign_in(e.laptop().open(f"/{CLUB}/"), "director")
    e.director.shows("With the same house rules as last time").shows(re.compile("Last backup: .*12:00"))
    with e.director.budget(3):
        e.night = desk.open_tonight(e.director)
        e.pins = desk.pins(e.director)
        e.director.tap("Print the cards")
    assert e.director.must_be_usable("nights.cards", "ahead").sheets() == [5, 5]
    shown = e.api.get(f"/nights/{e.night}")
    assert (shown["date"], shown["settings"].items() >= SETTINGS.items()) == ("2026-03-14", True)
    assert shown["settings"]["games"][1]["options"]["ante"] == 1


def the_treasurer_counts_the_float(e):
    e.treasurer = office.sign_in(e.new_device().open(f"/{CLUB}/"), "treasurer").tap("Open tonight’s books")
    with e.treasurer.budget(1):
        treasury.enter_float(e.treasurer, "50", 2000)
    assert (e.report()["cash_box"]["opening"], e.report()["chip_case"]["opening"]) == (5000, 2000)


def a_queue_at_the_door(e):
    door, terms = e.desk("Door"), {"Kit": "Paid", DIRECTOR: "Exempt", "Tom": "Owes", "Uma": "Owes", LATECOMER: "Paid"}
    assert door.page.locator("#roster .name").all_inner_texts()[:2] == ["Kit", "Mo"]
    for name, fee in terms.items():
        with door.budget(2):
            desk.check_in(door, name, fee)
    door.tap("Undo").shows("is taken back")  # that one had not come yet
    with door.budget(2):
        desk.admit_guest(door, GUEST).shows(f"{GUEST} is in.")
    for name in e.id.keys() - terms:
        e.api.post(f"/nights/{e.night}/check-ins", {"player": e.id[name], "fee": "paid"})
    e.id[GUEST] = e.api.items("/players/matches", name=GUEST)[0]["id"]
    door.shows("Here now: 23.")
    expect(e.treasurer.page.locator(".people > li")).to_have_count(23)


def twenty_three_does_not_divide(e):
    director = e.desk("Seating").shows("23 people are here")
    with director.budget(1):
        director.tap("Draw the seats")
    seating = "/seatings/" + e.api.items(f"/nights/{e.night}/seatings")[0]["id"]
    assert [len(table["players"]) for table in e.api.get(seating)["tables"]] == [4, 4, 3, 4, 8]
    # The story needs certain people at certain tables, whatever the draw.
    e.arrange(seating, ["Ann", "Bob", "Cy", "Ida", "Di", "Jo", "Kit", "Mo", "Lev", "Ed", GUEST, *PEOPLE[10:-1]])
    director.page.reload()
    director.tap("Ida").tap("Di").tap("Swap the two").shows("They have changed places.")
    director.tap(GUEST).choose("Or move one to", "Table 5: Shif-shof-shum").tap("Move")
    with director.budget(1):
        director.tap("Open the tables").shows("Round 1 is open.")
    e.tables = {table["number"]: table["id"] for table in e.api.items(f"/nights/{e.night}/tables")}
    for number, company in enumerate(COMPANY, start=1):
        assert set(e.table(number)["players"]) == {e.id[name] for name in company.split()}

    assert [e.api.post(f"/tables/{table}/pass")["pin"] for table in e.tables.values()] == e.pins
    e.bridge = e.new_device().open(f"/{CLUB}/").type("Table PIN", e.pins[0]).tap("Go to the table")
    e.bridge.tap("Enter the draw")
    for card in ("A♠", "9♦", "K♥", "4♣"):
        pads.saved(e.bridge.tap(card, "#draw"))
    pads.start_rubber(e.bridge.shows("Ann and Cy against Bob and Di", "#pad"))


def chips_are_bought_some_on_credit(e):
    for name in ("Ida", "Jo", "Kit", "Mo", "Lev", "Ed"):
        with e.treasurer.budget(3):
            treasury.buy_in(e.treasurer, name, paid=name != "Lev")
    assert (e.report()["chips_out"], e.named(e.api.balances("cash"))["Lev"]) == (600, -1000)


def the_first_bridge_result(e):
    with e.bridge.budget(6):
        pads.bridge_result(e.bridge, "3♥", "Ann", 10)
    pads.saved(e.bridge).shows("3♥ by Ann, made with 1 over. Ann, Cy +120", "#latest").shows("Dealer: Bob.", "#pad")


def a_late_arrival(e):
    before, director = e.table(BRIDGE), e.desk("Door")
    with director.budget(4):
        desk.seat_late_arrival(director, LATECOMER, "Table 1: Bridge")
    after = e.table(BRIDGE)
    assert (after["hands"], after["view"]["seats"]) == (before["hands"], before["view"]["seats"])
    assert after["view"]["players"][-1] == e.id[LATECOMER]
    e.bridge.shows(LATECOMER, "#latest")


def hand_one_was_wrong(e):
    for hand in (("2♠", "Bob", 8), ("4♠", "Cy", 9), ("3NT", "Ann", 9)):
        pads.saved(pads.bridge_result(e.bridge, *hand))
    e.bridge.shows("Total 220 Total 110", ".we-they")
    director = e.desk()
    with director.budget(7):
        replay.correct_contract(director, "3♥ by Ann, made with 1 over.", "4♥", table=BRIDGE)
        director.shows("Total 220 Total 110", "#before").shows("Total 920 Total 160", "#after")
        assert sides(e.table(BRIDGE)) == (220, 110)
        replay.save_correction(director)
    director.tap("As it stood").shows("Total 220 Total 110", "#felt")
    e.bridge.shows("Total 920 Total 160", ".we-they").shows("The rubber is over", "#pad")


def two_players_were_in_each_others_seats(e):
    director = e.desk()
    with director.budget(5):
        replay.save_correction(replay.swap_seats(director, "Bob", "Cy", table=BRIDGE))
    assert e.named(e.table(BRIDGE)["points"]) == {"Ann": 760, "Bob": 760, "Cy": -760, "Di": -760, LATECOMER: 0}
    e.bridge.shows("We Ann Bob", ".we-they").shows("Sitting out next: Di", "#pad")
    pads.start_rubber(e.bridge)


def the_wifi_drops(e):
    phone, other, [north] = e.bridge, e.scan(BRIDGE), e.seated("N")
    before = len(e.table(BRIDGE)["hands"])
    pads.choose_result(other, "4♠", north, 10)
    pads.choose_result(phone, "4♠", north, 10).context.set_offline(True)
    phone.tap("Save").tap("Save").tap("Save").shows("No connection.")
    expect(phone.page.locator("#queue li")).to_have_text([re.compile("Not sent yet Result · 4♠")])
    assert len(e.table(BRIDGE)["hands"]) == before
    with phone.budget(0):
        phone.context.set_offline(False)
        pads.saved(phone).shows(f"4♠ by {north}, just made.", "#latest")
    other.tap("Save").shows(f"Already on the record 4♠ by {north}, just made.", "#queue")
    pads.saved(other.tap("Keep the record as it is")).page.close()
    assert [hand["contract"] for hand in e.table(BRIDGE)["hands"][before:]] == ["4S"]


def a_rubber_ends_at_the_table_of_five(e):
    assert e.seated("NESW") == ["Ann", "Cy", "Bob", LATECOMER]
    pads.saved(pads.bridge_result(e.bridge, "3NT", "Bob", 9)).shows("Sitting out next: Cy", "#pad")
    # 120, 100 and 700 for the rubber, to Ann and Bob again.
    points = {"Ann": 760 + 920, "Bob": 760 + 920, "Cy": -760 - 920, "Di": -760, LATECOMER: -920}
    assert e.named(e.table(BRIDGE)["points"]) == points
    with e.bridge.budget(1):
        pads.start_rubber(e.bridge)


def a_revoke_is_alleged(e):
    (north, east, south, west), director = e.seated("NESW"), e.desk()
    pads.saved(pads.bridge_result(e.bridge, "4♥", south, 10))
    with e.bridge.budget(2):
        pads.call_director(e.bridge).shows("The director has been called.")
    e.picket = e.scan(PICKET)
    pads.saved(boards.picket_hand(e.picket, "Ida", {"Jo": 40})).shows("Ida wins 40", "#latest")

    director.shows("Table 1 calls the director").page.click(".call")
    e.bridge.tap("Open the case")
    trick = ["K♣", "3♣", "5♣", "2♥"]
    replay.take_account(director, west, "A club was ruffed, then one was led.", ("4♥", south, [*trick, "4♣"]))
    replay.take_account(director, south, "I led a diamond.", ("4♥", south, [*trick, "4♦"]))
    replay.take_account(director, east, "It was three hearts.", ("3♥", south, trick[:1]))
    replay.take_account(director, north, "I was dummy.")
    for number, judgement in enumerate(("Consistent", "Consistent", "Contradicted", "Cannot tell"), start=1):
        e.bridge.shows(judgement, f"#account-{number}")
    director.tap("Replay side by side").shows(f"{south} plays 4♣.").shows(f"{south} plays 4♦.")
    director.shows("Reconstruction").tap("Back to the case")
    replay.rule(director, f"Adjust as the laws propose, going by: {west}'s account", "As the laws provide.")
    # Two tricks go to the defenders: 120 to declarer's side becomes 100 against it.
    assert e.named(e.table(BRIDGE)["rulings"][0]["points"]) == {north: -220, south: -220, east: 220, west: 220}

    e.bridge.shows("The director played at this table").tap("Appeal").type("Grounds for the appeal", "A diamond.")
    e.bridge.tap("Make the appeal").shows("Under appeal")
    assert e.bridge.sheets() == [1, 1]
    e.bridge.tap("No ruling is needed").tap("Withdraw the appeal").open(f"/{CLUB}/tables/{e.tables[BRIDGE]}")


def tea(e):
    assert "600" not in e.books().tap("Count", treasury.TABS).page.inner_text("main")
    stacks = {"Ida": 140, "Jo": 60, "Kit": 100, "Mo": 100, "Lev": 100, "Ed": 100}
    treasury.count(
        e.treasurer, cash="163", stacks=stacks | {f"The pot at table {n}": 0 for n in (PICKET, SMALL_PICKET)}
    )
    e.treasurer.shows("The count matches the books.").shows("Chips in play 600 600")


def a_rebuy(e):
    with e.books().budget(3):
        treasury.buy_in(e.treasurer, "Jo", top_up_table=PICKET)
    assert e.report()["chips_out"] == 700
    e.picket.shows("Jo tops up by 100.", "#latest").tap("Several winners, or several hands")
    boards.enter_figures(e.picket, "#stretch", {"Kit gains": 41, "Mo gains": 55, "Jo loses": 96})
    pads.saved(e.picket.tap("Save", "#stretch"))


def the_scorers_phone_dies(e):
    e.picket.page.close()
    e.picket = e.scan(PICKET).shows("Last entry, 21:10", "#latest").shows("Jo loses 96", "#latest")
    assert e.picket.taps == 0
    assert e.named(e.table(PICKET)["view"]["stacks"]) == {"Ida": 140, "Jo": 64, "Kit": 141, "Mo": 155}


def two_players_leave(e):
    with e.picket.budget(4):
        pads.leave(e.picket, "Ida").page.close()
    with e.books().budget(4):
        e.receipt = treasury.cash_out(e.treasurer, "Ida")
    assert e.api.post("/proofs/check", {"text": e.receipt}, 200)["statement"]["amounts"]["chips"] == -140
    [south] = e.seated("S")
    with e.bridge.budget(4):
        pads.substitute(e.bridge, "Cy", south)
    assert e.seated("S") == ["Cy"]


def lotto_to_finish(e):
    pads.shif_result(e.scan(SHIF), "Flo").shows("The table is finished").page.close()
    points = {"Ned, hat": 9, "Olga, tea": 7, "Pia, umbrella": 6, "Quin, newspaper": 5}
    pads.end_table(pads.saved(boards.members_round(e.scan(MEMBERS), points))).page.close()
    director = e.desk("Seating").tap("Open one table by hand").tap("Card lotto", "details[open] > .row")
    director.tap("Gus").tap("Hal").tap("Rex").tap("Sue").choose("Caller", "Flo").tap("Rules for this table only")
    director.tap("32").type("What a chip at this table is worth", 0).tap("Open the table")
    e.tables[LOTTO] = e.api.items(f"/nights/{e.night}/tables")[-1]["id"]
    wall = director.tap("Wall display").tap(f"Table {SHIF}")  # its players have stayed where they sat

    caller = pads.by_action(e.scan(LOTTO)).tap("Deal", "#deal")
    boards.basta(caller, 10, 8, 5, 4)
    for card in ("Q♥", "7♣", "A♠"):
        with caller.budget(1):
            caller.tap(card, "#calling")
    expect(wall.page.locator(".latest-calls .card")).to_have_text([re.compile(rank) for rank in "A7Q"])
    pads.saved(caller).page.close()
    view = e.table(LOTTO)["view"]
    assert (view["called"], view["last_round"]) == (["QH", "7C", "AS"], None)


def time_is_up(e):
    with e.bridge.budget(2):
        pads.end_table(e.bridge).page.close()
    director = e.desk("Finish")
    expect(director.page.locator(".unfinished h3")).to_have_text(
        ["Table 2: Picket", "Table 3: Picket", "Table 5, round 2: Card lotto"]
    )
    for number in (PICKET, SMALL_PICKET, SHIF):
        with director.budget(2):
            desk.end_table(director, number)
    expect(director.page.locator(".unfinished")).to_have_count(0)


def the_count_is_off(e):
    treasury.count(e.books(), in_play=660, cash="169")
    e.treasurer.shows("Chips in play 660 560 +100").shows("Cash box €169.00 €159.00")
    e.treasurer.shows("between the counts at 21:00 and 22:15").shows("one usual rebuy").shows("someone may have paid")
    treasury.accept_difference(e.treasurer)


def the_results_go_up(e):
    director = e.desk()
    with director.budget(2):
        desk.publish(desk.go_to(director, "Finish"))
    e.results = director.tap("See the published results").page.url
    e.reader = e.new_device().open(e.results).shows("Version 1, published").shows("1 Ned 9 2 Olga 7")
    expect(e.reader.page.locator("main .qr")).to_be_visible()
    assert "€" not in e.reader.page.inner_text("main")
    assert e.reader.sheets() == [1, 1]


def the_treasurer_closes(e):
    treasury.fine(e.books(), "Kit", 5)
    for name in ("Jo", "Kit", "Mo", "Lev", "Ed"):
        treasury.cash_out(e.treasurer, name)
    treasury.award_prizes(e.treasurer, "10", "4", game="Members Only")
    with e.treasurer.budget(3):
        treasury.close_books(e.treasurer)
    e.treasurer.shows(
        "Entry fees €69.00 Buy-ins: 7 €70.00 700 Cash-outs: 6 €69.50 695 Fines 5 Prizes €14.00 "
        "Debts written off €0.00 Owed by these players €6.00"
    )
    e.treasurer.shows("At the end €109.50").shows("Count differences Cash +€10.00 Chips +100")
    e.desk("Finish").shows(re.compile("Last backup: .*22:30"))


def where_am_i_in_the_season(e):
    kit = e.reader.open(f"/{CLUB}/me/{as_player(e.api, e.id['Kit']).token}").shows("Season points 330")
    assert re.findall(r"(\d+)\s+Dropped", kit.page.inner_text("main")) == ["41", "47"]
    director = e.director.open(f"/{CLUB}/seasons/{e.season}")
    with director.budget(1):
        office.explain_standing(director, "Kit").shows("Dropped 47")

    def standing():
        rows = director.page.locator(".standing summary").all_inner_texts()
        return {name: (place, score) for place, name, *_, score in map(str.split, rows) if name in EARLIER_NIGHTS}

    assert standing() == {"Kit": ("1", "330"), "Mo": ("2", "312")}
    office.change_season(director, "The committee's choice", "Averaged")
    assert standing() == {"Mo": ("1", "62.40"), "Kit": ("2", "55.00")}
    office.change_season(director, "Its second thoughts", needed=6)
    assert standing() == {"Kit": ("1", "55.00"), "Mo": ("–", "62.40")}


def an_error_is_reported(e):
    director = e.director.open(f"/{CLUB}/")
    with director.budget(7):
        replay.swap_seats(director.tap("14 March 2026"), "Ned", "Olga", table=MEMBERS).shows("becomes a debt")
        desk.publish(replay.save_correction(director), version=2)
    e.reader.open(e.results).shows("Version 2, published 15 Mar").shows("What changed since version 1")
    e.reader.shows("1 Olga 9 2 Ned 7").tap("Version 1").shows("1 Ned 9 2 Olga 7")
    e.treasurer.open(f"/{CLUB}/books").shows("Ned €6.00").shows("Whom the club owes Olga €6.00")
    e.reader.open(f"/{CLUB}/check").type("Or paste its text", e.receipt).tap("Check it").shows("is genuine")


def the_audit_finds_no_error(e):
    e.treasurer.tap("Menu").tap("Audit", ".masthead")
    e.treasurer.tap("Run the audit").shows("The record is whole, and the books add up")
    # The count was off in chips and in cash, and the prizes changed after the closing.
    findings = sorted(finding["check"] for finding in e.api.get("/audit")["findings"])
    assert findings == ["after_closing", "count_difference", "count_difference"]


MOMENTS = (
    ("12:00", the_club_is_set_up),
    ("18:40", the_night_opens),
    ("18:45", the_treasurer_counts_the_float),
    ("18:50", a_queue_at_the_door),
    ("19:10", twenty_three_does_not_divide),
    ("19:15", chips_are_bought_some_on_credit),
    ("19:23", the_first_bridge_result),
    ("19:35", a_late_arrival),
    ("19:48", hand_one_was_wrong),
    ("19:55", two_players_were_in_each_others_seats),
    ("20:05", the_wifi_drops),
    ("20:15", a_rubber_ends_at_the_table_of_five),
    ("20:35", a_revoke_is_alleged),
    ("21:00", tea),
    ("21:10", a_rebuy),
    ("21:15", the_scorers_phone_dies),
    ("21:30", two_players_leave),
    ("21:45", lotto_to_finish),
    ("22:10", time_is_up),
    ("22:15", the_count_is_off),
    ("22:25", the_results_go_up),
    ("22:30", the_treasurer_closes),
    ("22:32", where_am_i_in_the_season),
    ("34:00", an_error_is_reported),  # ten the next morning
    ("34:10", the_audit_finds_no_error),
)
