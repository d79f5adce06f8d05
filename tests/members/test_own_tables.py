import json
import re
from datetime import timedelta
from html import unescape

from events.games.picket.pack import read_pack
from service.formats.bridge.handviewer import read_links
from service.public import check_record
from tests.support import shif
from tests.support.access import as_player
from tests.support.corrections import misrecorded_rubber
from tests.support.databases import on_sqlite
from tests.support.members import dealt_table, own_pages
from tests.support.pages import Reader
from tests.support.pairs_night import PairsNight
from tests.support.seasons import enter_order, open_season

pytestmark = on_sqlite

DISPUTE = {"step": 1, "text": "It was four hearts"}


def test_a_link_opens_only_its_owners_tables_and_only_once_they_are_finished(api):
    table = misrecorded_rubber(api)
    [stranger], north = api.players("Zoe"), as_player(api, table.north)
    north.get(table.path, 403)
    north.post(f"{table.path}/disputes", DISPUTE, 403)
    api.act(table.id, {"type": "end"})
    assert north.get(f"{table.path}/replay", step=2)["step"] == 2
    north.post(f"{table.path}/corrections", table.mend, 403)
    as_player(api, stranger).get(f"{table.path}/replay", 403)
    own_pages(api, stranger).read(f"/me/nights/{table.night}", 403)
    assert "Bridge: You won With South. Against East, West." in Reader(north, "player").read("/me")
    assert "Step 2 of 6" in Reader(north, "player").read(f"{table.path}/replay", step=2)
    assert "Bridge: You lost With West." in own_pages(api, table.east).read("/me")


def test_a_folded_hand_is_in_no_page_or_file_but_its_holders(api):
    ann, bob = players = api.players("Ann", "Bob")
    table = api.table(api.night(), "picket", players, ante=1)
    pack = list(read_pack({}).cards)
    api.act(table, {"type": "deal", "by": bob, "hands": {ann: pack[:6], bob: pack[6:12]}})
    api.act(table, {"type": "bet", "by": ann, "chips": 1}, {"type": "fold", "by": bob}, {"type": "end"})
    link = as_player(api, ann)
    record = json.loads(Reader(link, "player").html(f"/me/tables/{table}", file="yes"))
    assert list(record["actions"][0]["hands"]) == ["Ann"]
    assert check_record(record)["chips"] == {"Ann": 1, "Bob": -1}
    for seat in ({}, {"seat": bob}):
        assert link.get(f"/tables/{table}/replay", step=1, **seat)["view"]["hands"][bob]["cards"] is None


def test_a_hand_is_shared_as_a_link_without_names_and_as_a_file(api):
    table = dealt_table(api)
    api.post(f"/players/{table.east}/initials", {"initials": True})
    pages = own_pages(api, table.north)
    link = unescape(re.search(r'href="(https://[^"]+)"', pages.html(f"/me{table.path}"))[1])
    assert link.partition("?")[2] == (
        "b=1&d=n&v=-&n=sAKQJT98765432hdc&e=shAKQJT98765432dc&s=shdAKQJT98765432c&w=shdcAKQJT98765432"
        "&a=7Sppp&p=HAD2C2S2&c=13"
    )
    [game] = read_links(link)
    assert (game.calls, game.cards) == (["7S", "pass", "pass", "pass"], ["AH", "2D", "2C", "2S"])
    file = pages.html(f"/me{table.path}", hand=1)
    assert all(tag in file for tag in ('[Contract "7S"]', '[North "North"]', '[East "E."]', "N:AKQJT98765432..."))
    pages.read(f"/me{table.path}", 404, hand=2)


def test_a_board_that_others_have_still_to_play_is_not_shared(api):
    table = dealt_table(api, scoring="duplicate")
    api.post(f"/nights/{table.night}/duplicate", {"method": "matchpoints"})
    pages = own_pages(api, table.north)
    assert "handviewer" not in pages.html(f"/me{table.path}")
    pages.read(f"/me{table.path}", 404, hand=1)
    pages.read(f"/me{table.path}", 404, file="yes")
    api.post(f"/nights/{table.night}/close")
    assert "handviewer" in pages.html(f"/me{table.path}")


def test_a_member_disputes_once_at_a_time_and_within_the_clubs_time(api):
    table = shif.played(api)
    ann, bob = (as_player(api, player) for player in table.players[:2])
    path, played_at = f"/tables/{table.id}/disputes", api.installation.clock()
    api.post(f"/nights/{table.night}/close")
    api.installation.clock = lambda: played_at + timedelta(days=7)
    dispute = ann.post(path, DISPUTE)["id"]
    assert ann.post(path, DISPUTE, 422)["rule"] == "already_disputed"
    assert DISPUTE["text"] not in Reader(bob, "player").read(f"/me/tables/{table.id}")
    assert DISPUTE["text"] not in json.dumps(bob.items("/feed"))
    bob.post(f"/disputes/{dispute}/withdrawal", status=403)
    assert [one["actor_name"] for one in api.items("/disputes")] == ["Ann, by personal link"]

    api.installation.clock = lambda: played_at + timedelta(days=8)
    assert bob.post(path, DISPUTE, 422)["rule"] == "too_late"
    assert "The time for a dispute ended" in Reader(bob, "player").read(f"/me/tables/{table.id}")
    api.post("/member-terms", {"dispute_days": 0})
    assert bob.post(path, DISPUTE, 422)["rule"] == "disputes_off"
    api.post("/member-terms", {"dispute_days": 30})
    bob.post(path, DISPUTE)


def test_a_dispute_stays_its_raisers_after_a_merge(api):
    table, [anne] = shif.played(api), api.players("Anne")
    dispute = as_player(api, table.players[0]).post(f"/tables/{table.id}/disputes", DISPUTE)["id"]
    api.post(f"/players/{table.players[0]}/merge", {"into": anne})
    link = as_player(api, anne)
    assert DISPUTE["text"] in Reader(link, "player").read(f"/me/tables/{table.id}")
    assert link.post(f"/tables/{table.id}/disputes", DISPUTE, 422)["rule"] == "already_disputed"
    link.post(f"/disputes/{dispute}/withdrawal")


def test_a_table_that_a_ruling_made_void_is_still_found_by_its_players_for_a_month(api):
    table, [stranger] = shif.played(api), api.players("Zoe")
    ann, ruled_at = own_pages(api, table.players[0]), api.installation.clock()
    dispute = api.post(f"/tables/{table.id}/disputes", DISPUTE)["id"]
    api.post(f"/disputes/{dispute}/rulings", {"kind": "void", "whole_table": True, "reason": "A short pack"})
    assert ann.html("/me").count(f"/me/tables/{table.id}") == 1
    assert table.id not in own_pages(api, stranger).html("/me")
    assert api.get(f"/players/{table.players[0]}/statistics")["tables"] == 0
    api.installation.clock = lambda: ruled_at + timedelta(days=31)
    assert table.id not in ann.html("/me")


def test_a_members_page_of_a_cancelled_night_says_so(api):
    [ann], night = api.players("Ann"), api.night()
    api.post(f"/nights/{night}/check-ins", {"player": ann})
    pages = own_pages(api, ann)
    assert "cancelled" not in pages.read(f"/me/nights/{night}")
    api.post(f"/nights/{night}/cancel", {"reason": "The wrong day"})
    assert "This night was cancelled" in pages.read(f"/me/nights/{night}")


def test_a_members_place_in_the_season_follows_a_new_result_and_a_new_date(api):
    (ann, bob), _ = api.players("Ann", "Bob"), open_season(api)
    pages = own_pages(api, ann)
    enter_order(api, night := api.night("2026-03-05"), bob, ann)
    assert "Your place 2 of 2" in pages.read("/me")
    api.post(f"/nights/{night}/changes", {"date": "2026-03-06"})
    assert "5 Mar" not in pages.read("/me")
    enter_order(api, night, ann, bob)
    assert "Your place 1 of 2" in pages.read("/me")


def test_a_scorecard_waits_until_the_boards_are_played(api):
    night = PairsNight(api)
    night.play(1, 450, 420, -50)
    pages = own_pages(api, night.pairs["3"][0])
    assert "450" not in pages.read(f"/me/nights/{night.id}")
    pages.read(f"/me/nights/{night.id}/boards/1", 404)
    api.post(f"/nights/{night.id}/close")
    assert "Place 3 of 6 pairs With Flo. 50.00%" in pages.read("/me")
    assert "against Gus & Hal 1 +420 50.00%" in pages.read(f"/me/nights/{night.id}")
    assert "You 4 +420" in pages.read(f"/me/nights/{night.id}/boards/1")


def test_results_come_latest_first_across_pages_and_merged_entries(api):
    ann, bob, annie = api.players("Ann", "Bob", "Annie")
    dates = [f"2026-03-{day:02}" for day in (*range(2, 26), 1)]
    for date in dates:
        enter_order(api, api.night(date), annie if date[-1] == "5" else ann, bob)
    api.post(f"/players/{annie}/merge", {"into": ann})
    assert [one["date"] for one in api.items(f"/players/{ann}/results", limit=9)] == sorted(dates, reverse=True)


def test_links_are_issued_in_one_go_and_replace_only_those_that_are_asked_for(api):
    ann, bob, cy, erased = api.players("Ann", "Bob", "Cy", "Di")
    api.post("/players", {"name": "Guest", "status": "guest"})
    api.post(f"/players/{erased}/erasure")
    earlier = as_player(api, ann)
    issued = api.post("/links", key="once")
    assert ([one["id"] for one in issued["links"]], api.post("/links", key="once")) == ([bob, cy], issued)
    assert [api.with_token(one["token"]).get("/me")["player"] for one in issued["links"]] == [bob, cy]
    assert (earlier.get("/me")["player"], api.post("/links", status=422)["rule"]) == (ann, "nobody_chosen")
    assert api.post("/links", {"players": [ann]})["warnings"][0]["rule"] == "links_replaced"
    earlier.get("/me", 401)
