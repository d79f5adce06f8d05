from playwright.sync_api import expect

from tests.browser.steps import desk as steps
from tests.support import shif

GAMES = ["bridge", "card-lotto", "members-only", "picket", "shif-shof-shum"]
NAMES = [
    *("Ann Whitaker", "Bob Okafor", "Céline Lefèvre", "Dmitri Voskresensky-Preobrazhensky", "Edith Moss"),
    *("Farid Haddad", "Greta Lind", "Hugo Baptiste", "Ирина Соколова", "Jack Doyle", "Kamala Rao", "Leo Marsh"),
    *("Mina Park", "Noel Grant", "Olga Brandt", "Piet Visser", "Queenie Shaw", "Rosa Vidal", "Sam Tully"),
    *("Tess Byrne", "Umar Aziz", "Vera Novak", "Walt Reyes"),
]


def with_people(club, count, **settings):
    night, players = club.night(settings=settings), club.players(*NAMES[:count])
    for player in players:
        club.post(f"/nights/{night}/check-ins", {"player": player})
    return night, players


def test_the_door_and_the_draw_keep_to_their_budgets(club, desk):
    club.night("2020-03-14", settings={"entry_fee": 300, "games": [{"game": game} for game in GAMES]})
    players = club.players(*NAMES)
    desk.open(f"/{club.club}/").must_be_usable("nights.index")
    with desk.budget(3):
        night = steps.open_tonight(desk)
    for player in players[3:]:
        club.post(f"/nights/{night}/check-ins", {"player": player, "fee": "paid"})
    desk.shows("Here now: 20.")

    desk.type("Find a name", "celi")
    expect(desk.page.locator("#roster li:visible")).to_have_count(1)
    with desk.budget(2):
        steps.check_in(desk, NAMES[2], "Owes")
    desk.tap("Undo").shows("is taken back")
    assert club.balances("cash").get(players[2], 0) == 0
    with desk.budget(2):
        steps.admit_guest(desk, "Zygmunt", "Exempt").shows("Zygmunt is in.")
    steps.admit_guest(desk, "Anne Whittaker", "Owes").tap(NAMES[0], "#alike").shows(f"{NAMES[0]} is in.")
    assert club.balances("cash")[players[0]] == -300
    desk.tap(NAMES[1], "#roster").must_be_usable("door.door")
    desk.tap("Paid", "#roster details[open] > .row")

    steps.go_to(desk, "Seating").shows("23 people are here").must_be_usable("seating.seating", "proposals")
    with desk.budget(2):
        desk.tap("Draw the seats")
        desk.must_be_usable("seating.seating", "draw").tap("Open the tables").shows("Round 1 is open.")
    tables = club.items(f"/nights/{night}/tables")
    assert (sum(len(table["players"]) for table in tables), len(tables)) == (23, 5)

    bridge = next(table for table in tables if table["game"] == "bridge")
    steps.go_to(desk, "Door")
    with desk.budget(4):
        steps.seat_late_arrival(desk, NAMES[2], f"Table {bridge['number']}: Bridge")
    assert players[2] in club.get(f"/tables/{bridge['id']}")["players"]


def test_the_overview_follows_the_tables_to_the_end(club, desk):
    night, players = with_people(club, 9)
    desk.open(f"/{club.club}/nights/{night}/seating")
    steps.open_by_hand(desk, "Bridge", NAMES[8:4:-1])
    assert club.items("/tables")[0]["players"] == players[8:4:-1]

    table, actions = club.table(night, "shif-shof-shum", players[:5], chips=3), shif.whole_game(*players[:5])
    club.act(table, *actions)
    desk.shows("The night's standings")
    again = club.table(night, "shif-shof-shum", players[:5])
    club.act(again, actions[0], actions[3] | {"irregular": True})
    call = club.post(f"/tables/{again}/director-calls", {"text": "A card on the floor"})["id"]
    desk.shows("Table 2 calls the director").shows("Irregularity at table 2").must_be_usable("nights.night")
    assert desk.page.locator(".call").get_attribute("href") == f"/{club.club}/disputes/{call}"
    assert desk.page.title().startswith("(1) ")

    steps.go_to(desk, "Finish").must_be_usable("closing.review")
    for number in (1, 2):
        with desk.budget(2):
            steps.end_table(desk, number)
    with desk.budget(2):
        steps.publish(desk)
    steps.close_night(desk).shows("Last backup")


def test_the_fullest_table_card_fits_one_page(club, desk):
    night, players = with_people(club, 21)
    club.table(night, "card-lotto", players[:16], caller=players[16])
    bridge = club.table(night, "bridge", players[17:])

    assert steps.pins(desk.open(f"/{club.club}/nights/{night}"))[1] == club.post(f"/tables/{bridge}/pass")["pin"]
    desk.must_be_usable("nights.cards")
    assert desk.sheets() == [2, 2]


def test_a_duplicate_night_is_set_up_and_scored(club, desk):
    night, _ = with_people(club, 4)
    desk.open(f"/{club.club}/nights/{night}/settings").tap("Bridge").tap("Picket").tap("House rules: Picket")
    desk.tap("The club's own pack").tap("House rules: Bridge").tap("Duplicate").must_be_usable("nights.settings")
    steps.choose_settings(desk, [], fee="3")
    steps.go_to(desk, "Seating").tap("Open one table by hand").tap("Card lotto").tap(NAMES[1]).must_be_usable(
        "seating.by_hand"
    )

    steps.go_to(desk, "Duplicate").tap("Pairs").choose("Player", NAMES[0]).choose("Partner", NAMES[3])
    desk.tap("Save the pair").type("Board", 2).type("N-S pair", 1).type("E-W pair", 2).type("Tricks taken", 9)
    desk.tap("3").tap("NT").tap("South").tap("Save the score").shows("This night has no pair 2 so far.")
    desk.tap("Yes, save it").shows("+600 to North-South")
    desk.must_be_usable("duplicate.duplicate")
