"""Double-dummy analysis of boards and of disputed play, with the optional extra and without it."""

import os
import re

import pytest

from events.games.bridge.calls import SEATS
from service.usecases.demo.claim import ELEVEN_TRICKS, HANDS
from service.usecases.duplicate import solver
from service.usecases.duplicate.double_dummy import solve_deal
from tests.support.bridge_files import TOMORROW
from tests.support.corrections import bridge_table, played, signed_in
from tests.support.databases import on_sqlite
from tests.support.needs import shared
from tests.support.pages import Reader

# Each player has a whole suit. Whoever has the trumps takes every trick, and so does the leader at no trumps.
ONE_SUIT_EACH = '[Board "1"]\n[Deal "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"]\n'
BOARDS_COMPARED = 2


def pbn_of(hands):
    suits = (["".join(card[0] for card in hands[seat].split() if card[1] == suit) for suit in "SHDC"] for seat in SEATS)
    return f'[Board "1"]\n[Deal "N:{" ".join(map(".".join, suits))}"]\n'


def play_eleven_tricks(api, table, *more, hands=SEATS, **deal):
    """What is left is North's AS QS, East's 5S AH, South's 3S 2H and West's KS 4S, with South to lead."""
    written = {table.players[SEATS.index(seat)]: HANDS[seat].split() for seat in hands}
    contract = {"type": "contract", "contract": "6NT", "declarer": table.players[2]}
    cards = played(table, [trick.replace(" ", ":", 1) for trick in (*ELEVEN_TRICKS, *more)])
    api.act(table.id, {"type": "deal", **deal} | ({"hands": written} if written else {}), contract, *cards)


def dispute_claim(api, table, tricks=13):
    api.act(table.id, {"type": "claim", "by": table.players[2], "tricks": tricks})
    step = api.get(table.path)["step"] - 1
    return "/disputes/" + api.post(f"{table.path}/disputes", {"step": step, "text": "How?"})["id"]


def advised(api, case, analysis):
    api.get(f"{case}/advice")
    analysis.wait()
    return api.get(f"{case}/advice")["points"]


def losses(point):
    return {each["card"]: each["loses"] for each in point["best_play"]["next_cards"]}


@pytest.mark.parametrize("name", ["club_acbl_hand_record.pbn", "french_dn1_pairs_2022_s1.pbn"])
def test_makeable_contracts_agree_with_real_hand_records(name):
    """The first few boards, or with CARDNIGHT_SOAK all of them."""
    games = shared(f"bridge/{name}").read_text(encoding="latin-1").split("[Deal ")[1:]
    assert len(games) > BOARDS_COMPARED
    for game in games if os.environ.get("CARDNIGHT_SOAK") else games[:BOARDS_COMPARED]:
        first, written = re.match(r'"([NESW]):([^"]+)"', game).groups()
        hands = {
            SEATS[(SEATS.index(first) + turn) % 4]: [
                rank + suit for suit, ranks in zip("SHDC", hand.split("."), strict=True) for rank in ranks
            ]
            for turn, hand in enumerate(written.split())
        }
        rows = re.findall(r"^([NESW]) +(NT|[SHDC]) +(\d+)\s*$", game, re.MULTILINE)
        tricks = solve_deal({"hands": hands, "dealer": "N", "vulnerable": "None"})["tricks"]
        assert len(rows) == 20
        assert [tricks[seat][strain] for seat, strain, _ in rows] == [int(count) for _, _, count in rows]


@on_sqlite
def test_a_board_is_analysed_in_the_background_and_hidden_with_its_cards(api, analysis):
    api.send("POST", "/imports", 201, data=ONE_SUIT_EACH.encode(), query_string={"date": TOMORROW})
    path = f"/nights/{api.items('/nights')[0]['id']}/duplicate"
    assert api.get(f"{path}/deals")["boards"][0]["analysis"] == {"state": "working", "best_play": None}
    analysis.wait()

    found = api.get(f"{path}/deals")["boards"][0]["analysis"]["best_play"]
    assert found["tricks"]["N"] == {"NT": 0, "S": 13, "H": 0, "D": 13, "C": 0}
    assert found["par_ns"] == 1510
    assert found["par_contracts"] == [{"contract": "7S", "declarer": seat, "tricks": 13} for seat in "NS"]
    assert "Par: +1,510 to North-South." in Reader(api).read(f"{path}/hand-records")
    assert signed_in(api, "director").get(f"{path}/deals")["boards"][0]["analysis"] is None


@on_sqlite
def test_a_claim_and_a_revoke_are_advised_on_from_where_they_happened(api, analysis):
    table = bridge_table(api)
    play_eleven_tricks(api, table, hands="NES", by=table.north)
    claim = dispute_claim(api, table)
    play_eleven_tricks(api, table, "S 3S 4S QS AH", by=table.east)
    revoke = dispute_claim(api, table, 12)
    play_eleven_tricks(api, other := bridge_table_beside(api, table), "S 3S 4S", by=table.north)
    mid_trick = dispute_claim(api, other)
    director = signed_in(api, "director")
    for case in (claim, revoke, mid_trick):
        director.get(f"{case}/advice")

    [point] = advised(director, claim, analysis)
    assert (point["kind"], point["trick"], point["to_play"], point["recorded_total"]) == ("claim", 12, "S", 13)
    assert point["hands"] == {"N": ["AS", "QS"], "E": ["5S", "AH"], "S": ["3S", "2H"], "W": ["KS", "4S"]}
    assert [point["best_play"][name] for name in ("ns", "ew", "declarer_total")] == [2, 0, 13]
    assert losses(point) == {"3S": 0, "2H": 1}
    assert losses(*advised(director, mid_trick, analysis)) == {"AS": 1, "QS": 0}
    before, at_claim = advised(director, revoke, analysis)
    assert (before["kind"], before["revoke"], before["on_the_table"]) == ("revoke", "AH", ["3S", "4S", "QS"])
    assert (losses(before), before["best_play"]["ew"], at_claim["trick"]) == ({"5S": 0}, 0, 13)

    assert "Declarer would end with 13." in Reader(director).read(claim)
    phone = signed_in(api, "scorer", table=table.id)
    phone.get(f"{claim}/advice", 403)
    assert "Advice" not in Reader(phone, "table").read(claim)


def bridge_table_beside(api, table):
    """End a table, and open another for the same four."""
    api.act(table.id, {"type": "end"})
    other = api.table(table.night, "bridge", table.players)
    api.act(other, table.seat)
    return type(table)(**vars(table) | {"id": other, "path": f"/tables/{other}"})


@on_sqlite
def test_advice_waits_for_a_board_that_is_still_to_be_played(api):
    api.send("POST", "/imports", 201, data=pbn_of(HANDS).encode(), query_string={"date": TOMORROW})
    night, table = api.items("/nights")[0]["id"], bridge_table(api)
    table.id = api.table(night, "bridge", table.players, scoring="duplicate")
    table.path = f"/tables/{table.id}"
    play_eleven_tricks(api, table, hands="", board=1)
    case, director = dispute_claim(api, table), signed_in(api, "director")

    for outsider in (director, signed_in(api, "director", "auditor", player=table.north)):
        assert outsider.get(f"{case}/advice") == {"cards": "hidden", "points": []}
    assert api.get(f"{case}/advice")["points"][0]["hands"]["W"] == ["KS", "4S"]
    director.post(f"/nights/{night}/duplicate/releases", {"boards": [1]})
    assert director.get(f"{case}/advice") == api.get(f"{case}/advice")


@on_sqlite
def test_there_is_no_advice_on_a_live_hand_or_on_unknown_cards(api):
    table, director = bridge_table(api), signed_in(api, "director")
    play_eleven_tricks(api, table, hands="NS", by=table.north)
    assert director.get(f"{dispute_claim(api, table)}/advice") == {"cards": "unknown", "points": []}
    play_eleven_tricks(api, table, "S 3S 4S QS AH", by=table.east)
    step = api.get(table.path)["step"] - 1
    live = api.post(f"{table.path}/disputes", {"step": step, "text": "Was that a revoke?"})["id"]
    assert director.get(f"/disputes/{live}/advice") == {"cards": None, "points": []}
    assert [point["kind"] for point in api.get(f"/disputes/{live}/advice")["points"]] == ["revoke", "unfinished"]


@on_sqlite
def test_without_the_extra_all_else_works_and_the_pages_say_how_to_get_it(api):
    table = bridge_table(api)
    play_eleven_tricks(api, table, by=table.north)
    case, path = dispute_claim(api, table), f"/nights/{table.night}/duplicate"
    api.post(f"{path}/deals", {"boards": [1]})

    assert api.get(f"{path}/deals")["boards"][0]["analysis"] == {"state": "not_installed", "best_play": None}
    assert api.get(f"{case}/advice")["points"][0]["state"] == "not_installed"
    for page in (case, f"{path}/deals"):
        assert ".[analysis]" in Reader(api).read(page)
    assert "Board 1" in Reader(api).read(f"{path}/hand-records")


@on_sqlite
def test_a_solver_that_dies_is_reported_and_not_started_again(api, analysis, monkeypatch, caplog):
    monkeypatch.setattr(solver, "_COMMAND", (*solver._COMMAND[:1], "-c", "raise SystemExit(1)"))
    path = f"/nights/{api.night()}/duplicate/deals"
    api.post(path, {"boards": [1]})
    for _ in range(2):
        api.get(path)
        analysis.wait()
    assert api.get(path)["boards"][0]["analysis"]["state"] == "failed"
    assert caplog.text.count("The double-dummy analysis failed") == 1
