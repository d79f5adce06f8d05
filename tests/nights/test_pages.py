import re

import pytest

from events.games.registry import all_games
from tests.support import shif
from tests.support.access import as_scorer, with_roles
from tests.support.databases import on_sqlite
from tests.support.pages import AWKWARD_NAME, Reader

pytestmark = on_sqlite

GAMES = ["bridge", "card-lotto", "members-only", "picket", "shif-shof-shum"]
PAGES = ["", "/door", "/seating", "/settings", "/cards", "/close", "/duplicate"]


@pytest.fixture
def desk(api):
    return Reader(api)


def evening(api, people=4, games=("bridge",), **settings):
    night = api.night(settings={"games": [{"game": game} for game in games], **settings})
    players = api.players(AWKWARD_NAME, *(f"Player {letter}" for letter in "BCDEFGHIJKLMNOPQRSTUVWXYZ"[: people - 1]))
    for player in players:
        api.post(f"/nights/{night}/check-ins", {"player": player, "fee": "paid"})
    return night, players


def test_a_new_club_is_guided_to_its_first_night(api, desk):
    assert "First steps" in desk.read("/")
    assert "Choose its games" in desk.send("/nights", date="2026-03-14")
    assert "First steps" not in desk.read("/nights")


def test_every_page_keeps_a_name_as_text(api, desk):
    night, _ = evening(api, 23, GAMES, entry_fee=300)
    api.post(f"/nights/{night}/changes", {"name": AWKWARD_NAME})
    seating = api.post(f"/nights/{night}/seatings")["id"]
    drawn = desk.html(f"/nights/{night}/seating")
    by_hand = [desk.html(f"/nights/{night}/seating/by-hand/{game}") for game in GAMES]
    api.post(f"/seatings/{seating}/open")

    for html in [drawn, *by_hand, desk.html("/nights"), *(desk.html(f"/nights/{night}{page}") for page in PAGES)]:
        assert AWKWARD_NAME not in html
        assert "&lt;b&gt;&amp;=1+1" in html


def test_each_role_is_offered_only_what_it_may_do(api):
    night, _ = evening(api, entry_fee=300)
    auditor, treasurer = Reader(with_roles(api, "auditor")), Reader(with_roles(api, "treasurer"))
    assert 'method="post"' in treasurer.html(f"/nights/{night}/door").partition("<footer")[0]

    for page in ("", "/door", "/settings", "/close", "/duplicate"):
        assert 'method="post"' not in auditor.html(f"/nights/{night}{page}").partition("<footer")[0]
        assert "Table PIN" in Reader(api, None).read(f"/nights/{night}{page}")
    for page in ("/cards", "/seating", "/seating/by-hand/bridge"):
        treasurer.read(f"/nights/{night}{page}", 403)
    treasurer.send(f"/nights/{night}/settings", entry_fee="4,50")
    settings = api.get(f"/nights/{night}")["settings"]
    assert (settings["entry_fee"], len(settings["games"])) == (450, 1)


def test_every_option_of_every_game_has_a_field(api, desk):
    html = desk.html(f"/nights/{api.night()}/settings")

    for game in all_games():
        for name in set(game.options.fields).difference(game.options.with_players):
            assert re.search(f'name="{game.name}-{name}["-]', html), (game.name, name)


def test_house_rules_are_read_from_their_fields(api, desk):
    night = api.night()
    fields = {
        "picket-pack": "\r\n".join(f"Card {n}, {20 - n}" for n in range(16)),
        "picket-picket": "\n".join(f"card {n}" for n in range(6)),
        "picket-chip_value": "0",
        "bridge-stake-chips": "1",
        "bridge-stake-per_points": "100",
        "card-lotto-pack": "36",
    }
    desk.send(f"/nights/{night}/settings", date="2026-03-14", games=["bridge", "card-lotto", "picket"], **fields)

    bridge, lotto, picket = api.get(f"/nights/{night}")["settings"]["games"]
    assert (bridge["options"]["stake"], lotto["options"]["pack"]) == ({"chips": 1, "per_points": 100}, 36)
    assert (picket["options"]["pack"][1], picket["chip_value"]) == ({"card": "card-1", "value": 19}, 0)
    assert "card-15 5" in desk.read(f"/nights/{night}/settings")


@pytest.mark.parametrize(
    ("name", "typed", "message"),
    [
        ("picket-stack", "lots", "is not a whole number"),
        ("picket-pack", "King", "is not a name followed by a number"),
        ("picket-pack", "King 12", "Picket: The pack lacks these cards"),
        ("bridge-stake-chips", "17", "Fill this in"),
        ("entry_fee", "-3", "A price runs from 0.00"),
        ("buy_in_price", "5", "Say how many chips this price buys."),
        ("picket-pack", "Candle 2", "King of Wolves"),
    ],
)
def test_a_mistake_in_the_settings_keeps_what_was_typed(api, desk, name, typed, message):
    page, size = f"/nights/{api.night()}/settings", api.size()
    sent = {"csrf": desk.csrf, "back": desk.prefix + page, "form": "settings", "date": "2026-03-14", name: typed}
    reply = desk.client.post(desk.prefix + page, data=sent | {"games": ["bridge", "picket"]})

    assert (reply.status_code, api.size()) == (422, size)
    assert message in reply.text
    assert re.search(f'name="{name}"[^>]*(value="|>){typed}', reply.text)


def test_a_guest_with_a_known_name_is_asked_about_first(api, desk):
    night, _ = evening(api, 1, entry_fee=300)
    api.players("Михаил Смирнов")
    door = f"/nights/{night}/door"

    asked = desk.send(door, name="Mikhail Smirnoff", fee="owes")
    assert "Is Mikhail Smirnoff one of these? Михаил Смирнов" in asked
    assert len(api.items("/players")) == 2
    assert "Mikhail Smirnoff is in." in desk.send(door, name="Mikhail Smirnoff", fee="owes", is_new="yes")
    assert "Zed is in." in desk.send(door, name="Zed", fee="exempt")
    assert [line["fee"] for line in api.items(f"/nights/{night}/check-ins")] == ["paid", "owes", "exempt"]


def test_undoing_a_return_keeps_the_fee(api, desk):
    night, players = evening(api, entry_fee=300)
    api.table(night, "bridge", players)
    row = f"/nights/{night}/door/{players[1]}"

    assert "Player B has left, and still has a seat at table 1." in desk.send(f"{row}/leave")
    returned = desk.client.post(f"{desk.prefix}{row}/return", data={"csrf": desk.csrf}, follow_redirects=True).text
    assert re.search(f'<form id="last"[^>]*{row}/leave"', returned)


def test_a_draw_is_changed_by_hand(api, desk):
    night, _ = evening(api, 5, ["picket"])
    page = f"/nights/{night}/seating"
    desk.send(page, tables="picket:2 picket:2")
    [drawn] = api.items(f"/nights/{night}/seatings")
    a, b, c, d = (player["id"] for table in drawn["tables"] for player in table["players"])
    spare = drawn["sitting_out"][0]["id"]

    desk.send(f"/seatings/{drawn['id']}/swap", back=page, players=[a, d])
    assert "cannot seat 1" in desk.send(f"/seatings/{drawn['id']}/move", 422, back=page, players=b, to="")
    desk.send(f"/seatings/{drawn['id']}/move", back=page, players=spare, to=2)
    assert "Round 1 is open" in desk.send(f"{page}/{drawn['id']}/open")
    assert [table["players"] for table in api.items("/tables")] == [[d, b], [spare, c, a]]
    assert "The next round" in desk.read(page)


def test_a_long_roster_is_cut_and_searched(api, desk, monkeypatch):
    monkeypatch.setattr("service.pages.nights.door.MOST_ROWS", 2)
    night = api.night()
    *_, zoe = api.players("Ann", "Bob", "Yves", "Zoe")
    api.post(f"/nights/{night}/check-ins", {"player": zoe})

    listed = desk.read(f"/nights/{night}/door")
    assert ("Yves" in listed, "Zoe" in listed, "Search finds the others" in listed) == (False, True, True)
    found = desk.read(f"/nights/{night}/door", find="yv")
    assert ("Yves" in found, "Ann" in found) == (True, False)


def test_forms_get_the_checks_that_the_api_has(api, desk):
    night, players = evening(api)
    seating, [absent] = api.post(f"/nights/{night}/seatings")["id"], api.players("Zed")
    line, size = {"board": "1", "ns": "1", "ew": "2"}, api.size()

    for path, fields in [
        (f"/nights/{night}/door/{absent}", {"fee": "later"}),
        (f"/nights/{night}/door/{players[0]}/fee", {"fee": "later"}),
        (f"/nights/{night}/seating", {"tables": "bridge:4", "method": "alphabet"}),
        (f"/nights/{night}/seating", {"tables": "bridge:four"}),
        (f"/seatings/{seating}/swap", {"players": players[:3]}),
        (f"/seatings/{seating}/move", {}),
        (f"/nights/{night}/duplicate/method", {"method": "butler", "fields": "3"}),
        (f"/nights/{night}/duplicate/scores", line | {"board": "0", "score_ns": "50"}),
        (f"/nights/{night}/duplicate/scores", line | {"score_ns": "100000"}),
        (f"/nights/{night}/duplicate/scores", line | {"percent_ns": "101", "percent_ew": "0"}),
        (f"/nights/{night}/duplicate/scores", line | {"level": "4", "strain": "S", "declarer": "Q", "tricks": "9"}),
    ]:
        desk.send(path, 422, back=f"/nights/{night}", **fields)
    assert api.size() == size


def test_whoever_leaves_a_table_mid_game_is_free_for_the_next_draw(api, desk):
    night, players = evening(api, games=["picket"])
    table = api.table(night, "picket", players)
    api.act(table, *({"type": "leave", "player": player} for player in players[:2]))

    assert "2 people are here and free" in desk.read(f"/nights/{night}/seating")
    [opened] = api.post(f"/seatings/{api.post(f'/nights/{night}/seatings')['id']}/open")["tables"]
    assert [line["table"] for line in api.items(f"/nights/{night}/check-ins")] == [opened, opened, table, table]


def test_the_caller_of_a_table_opened_by_hand_is_busy_too(api, desk):
    night, (ann, bob, cy, di) = evening(api)
    desk.send(f"/nights/{night}/seating/by-hand/card-lotto", players=[ann, bob, cy], order=f"{cy} {ann}", caller=bob)

    table = api.get(f"/tables/{api.items('/tables')[0]['id']}")
    assert (table["view"]["players"], table["options"]["caller"]) == ([cy, ann], bob)
    assert [person["id"] for person in api.get(f"/nights/{night}/table-sizes")["players"]] == [di]


def test_a_finding_shows_until_it_is_ruled_on(api, desk):
    table = shif.seated(api)
    api.act(table.id, table.actions[0], {"type": "play", "by": table.players[2], "card": "7H", "irregular": True})

    assert f'tables/{table.id}/replay?step=2"' in desk.html(f"/nights/{table.night}")
    dispute = api.post(f"/tables/{table.id}/disputes", {"step": 1, "text": AWKWARD_NAME})["id"]
    assert re.search(f"Table 1 has a dispute .* {re.escape(AWKWARD_NAME)}", desk.read(f"/nights/{table.night}/door"))
    api.post(f"/disputes/{dispute}/rulings", {"kind": "stands", "reason": "No harm."})
    assert not re.search("Irregularity|has a dispute", desk.read(f"/nights/{table.night}"))


def pins_of(desk, night, **query):
    return re.findall(r"PIN (\d{6})", desk.read(f"/nights/{night}/cards", **query))


def test_a_card_printed_ahead_works_once_the_table_of_its_number_opens(api, desk):
    night, players = evening(api, 8)
    first, second = pins_of(desk, night, ahead=2)
    assert pins_of(desk, night)[:2] == [first, second]
    secret = api.post("/table-sessions", {"pin": first})["token"]
    assert api.with_token(secret).get("/settings", 401)["rule"] == "table_not_open"
    assert "has not opened yet" in Reader(api, None).read(f"/t/{secret}", 401)
    assert "has not opened yet" in Reader(api, None).send("/t", 401, pin=first)

    table = api.table(night, "bridge", players[:4])
    assert "Table 1: Bridge" in Reader(api, None).read(f"/t/{secret}")
    assert api.post(f"/tables/{table}/pass") == {"table": table, "pin": first, "secret": secret}
    [other] = api.post(f"/seatings/{api.post(f'/nights/{night}/seatings')['id']}/open")["tables"]
    assert pins_of(desk, night) == [first, second]
    api.with_token(secret).get(f"/tables/{other}", 403)
    assert api.get("/audit")["ok"]


def test_cards_printed_ahead_are_few_and_die_with_their_night(api, desk):
    night, players = evening(api)
    assert "1 to 40 tables" in desk.read(f"/nights/{night}/cards", 422, ahead=41)
    secret = api.post("/table-sessions", {"pin": pins_of(desk, night)[0]})["token"]

    api.post(f"/nights/{night}/close")
    api.post(f"/nights/{night}/reopen", {"reason": "Too early"})
    table = api.table(night, "bridge", players)

    api.with_token(secret).get(f"/tables/{table}", 401)


def test_a_replaced_card_signs_its_phones_out(api, desk):
    table = shif.seated(api)
    phone = as_scorer(api, table.id)

    printed = desk.send(f"/nights/{table.night}/cards/{table.id}")
    assert api.post(f"/tables/{table.id}/pass")["pin"] in printed
    phone.get(f"/tables/{table.id}", 401)


def test_a_second_version_says_what_changed(api, desk):
    table = shif.played(api)
    night, close = f"/nights/{table.night}", f"/nights/{table.night}/close"

    assert "Nothing has changed since" in desk.send(f"{night}/publish", back=close)
    api.post(f"/players/{table.players[0]}/rename", {"name": "Anna"})
    assert "Ann is now called Anna" in desk.read(close)
    assert "Version 2 is published" in desk.send(f"{night}/publish", back=close, note="A name")
    desk.send(close, back=close)
    for page in PAGES:
        assert "Closed" in desk.read(night + page)
    desk.send(f"{night}/reopen", 422, back=close, reason=" ")
    assert f": {AWKWARD_NAME}" in desk.send(f"{night}/reopen", back=close, reason=AWKWARD_NAME)


def test_a_duplicate_night_is_scored_and_posted(api, desk):
    night, players = evening(api, 8)
    page = f"/nights/{night}/duplicate"
    desk.send(f"{page}/method", method="matchpoints", fields="2")
    for pair in range(4):
        desk.send(f"{page}/pairs", pair=pair + 1, first=players[2 * pair], second=players[2 * pair + 1])
    game = {"board": 1, "ns": 1, "ew": 2, "level": 4, "strain": "S", "declarer": "N", "tricks": 10}

    assert "+420 to North-South" in desk.send(f"{page}/scores", **game)
    assert "Give a reason" in desk.send(f"{page}/scores", 422, back=page, **game)
    ranked = desk.send(f"{page}/scores", board=1, ns=3, ew=4, level="Pass")
    assert f"North-South 1 1 · {AWKWARD_NAME} & Player B 1 board 100.00% 2 3 ·" in ranked
    assert "East-West 1 4 · Player G & Player H 1 board 100.00%" in ranked
    assert "Show the cards of board 1" not in desk.send(f"{page}/release", back=page, board=1)
    assert "This ranking counts" in desk.send(f"{page}/posting", back=page)
    assert len(api.items("/standings", night=night)) == 8


def test_undoing_a_new_guest_takes_them_off_the_roster(api, desk):
    night, (member,) = evening(api, 1, entry_fee=300)
    door = f"/nights/{night}/door"
    for name in ("Zed", "Yolanda"):
        desk.send(door, name=name, fee="paid")
    _, mistaken, holding_chips = (line["player"] for line in api.items(f"/nights/{night}/check-ins"))
    desk.send(f"/books/{night}/buy-ins", player=holding_chips, chips="10", paid="yes")

    for player in (member, mistaken, holding_chips):
        desk.send(f"{door}/{player}/undo")

    assert {player["id"] for player in api.items("/players")} == {member, holding_chips}
    assert "Zed" not in desk.read(door)
    assert "Zed is in." in desk.send(door, name="Zed", fee="paid")
    assert api.get("/audit")["ok"]


def test_the_director_is_told_of_chips_that_are_not_cashed_out(api, desk):
    night, (player,) = evening(api, 1)
    director, finish = Reader(with_roles(api, "director")), f"/nights/{night}/close"

    desk.send(f"/books/{night}/buy-ins", player=player, chips="10", paid="yes")
    assert "Chips are still out." in director.read(finish)
    desk.send(f"/books/{night}/cash-outs", player=player, chips="10", sure="no_price")
    assert "Nothing is unfinished" in director.read(finish)
