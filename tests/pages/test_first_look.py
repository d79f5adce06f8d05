"""What a page shows someone who has just arrived at it."""

import pytest

from service.formats.proof_files import read_receipt, write_receipt
from service.usecases.disputes.disputing import call_director
from service.usecases.nights.wall import show_wall
from tests.support.corrections import bridge_table, misrecorded_rubber, result
from tests.support.cup import Cup
from tests.support.databases import on_sqlite
from tests.support.hall import Hall
from tests.support.pages import Reader
from tests.support.records import act, tricks
from tests.support.seasons import enter

END = {"type": "end"}


@on_sqlite
def test_a_replay_opens_on_the_last_result_unless_a_step_is_asked_for(api):
    table, reader = misrecorded_rubber(api), Reader(api)
    api.act(table.id, act("deal", table.north))
    assert "Step 6 of 6" in reader.read(f"{table.path}/replay")  # a table in play is shown as it stands
    api.act(table.id, END)

    assert "Step 5 of 7 3NT by North" in reader.read(f"{table.path}/replay")
    assert "Step 7 of 7" in reader.read(f"{table.path}/replay", step=7)
    assert "Step 0 of 7" in reader.read(f"{table.path}/replay", step=0)
    assert api.get(f"{table.path}/replay")["step"] == 7


@on_sqlite
def test_a_replay_opens_on_the_first_recorded_card_of_the_last_hand(api):
    table = bridge_table(api)
    api.act(table.id, result("1C", table.east, 7), act("deal", table.east))
    api.act(table.id, act("contract", contract="3NT", declarer=table.south))
    api.act(table.id, *tricks("W:4C 9C 2C AC", players=table.players), act("claim", table.south, tricks=9), END)

    assert "Step 5 of 10 West plays 4♣" in Reader(api).read(f"{table.path}/replay")


@on_sqlite
def test_the_lists_of_nights_say_who_won_how_many_came_and_what_waits(api, club):
    ann, bob, cy = api.players("Ann", "Bob", "Cy")
    night = api.night(date="2020-01-07")
    enter(api, night, {bob: 30, ann: 20})
    api.post(f"/nights/{night}/check-ins", {"player": cy})
    table = api.table(night, "picket", [ann, bob])
    call_director(club, table)
    waiting = "3 players · In the lead: Bob 1 call or dispute waits 1 unfinished table Not published Not closed"
    assert waiting in Reader(api).read("/nights")
    assert "3 players · In the lead: Bob" in Reader(api).read("/books")

    api.post(f"/nights/{night}/publications")
    assert "Not published" not in Reader(api).read("/nights")
    assert "7 January 2020 2 players · Won by Bob" in Reader(api, None).read("/results")


@on_sqlite
def test_the_wall_numbers_a_competitions_rounds_on_from_its_earlier_nights(api, club):
    cup = Cup(api, "ABCD", {"kind": "rounds", "rounds": 3, "table_size": 4})
    cup.play()
    first, cup.night = cup.night, api.night(date="2030-01-08")
    api.post(f"{cup.path}/changes", {"nights": [first, cup.night]})
    cup.arrive(*"ABCD")
    cup.play()
    cup.open_round()

    wall = show_wall(club, cup.night)
    assert [table["round"] for table in (*wall["finished"], *wall["in_play"])] == [2, 3]


@on_sqlite
def test_a_change_note_names_a_table_by_its_card(api):
    hall = Hall(api, 4)
    hall.end(*hall.open_round())
    [second] = hall.open_round()
    one, other, *_ = hall.players
    api.act(second, {"type": "result", "chips": {one: 3, other: -3}}, END)
    api.post(f"{hall.path}/publications")
    api.post(f"/tables/{second}/corrections", {"reason": "Swapped", "changes": [{"swap": [one, other]}]})
    api.post(f"{hall.path}/publications")

    changes = [change for change in api.get(f"/published/{hall.night}")["changes"] if change["part"] == "table"]
    assert [change["message"].partition(":")[0] for change in changes] == ["Table 1, round 2"] * 2


@on_sqlite
@pytest.mark.parametrize(("method", "shown"), [("matchpoints", "100%"), ("butler", "3 IMPs")])
def test_a_preview_does_not_call_a_duplicate_score_points(api, method, shown):
    ann, bob, cy, di, twice = api.players("Ann", "Bob", "Cy", "Di", "Annie")
    night = api.night()
    api.post(f"/nights/{night}/check-ins", {"player": ann})  # a preview shows the nights to which both came
    route = f"/nights/{night}/duplicate"
    api.post(route, {"method": method, "version": 1})
    api.post(f"{route}/pairs", {"pair": "1", "players": [twice, bob]})
    api.post(f"{route}/pairs", {"pair": "2", "players": [cy, di]})
    # Against a datum of 300, 420 is 120 better, which is 3 IMPs.
    api.post(f"{route}/results", {"board": 1, "ns": "1", "ew": "2", "score_ns": 420})
    api.post(f"{route}/results", {"board": 1, "ns": "3", "ew": "4", "score_ns": 180})

    assert f"Ann — Place 1 {shown}" in Reader(api).read(f"/roster/{twice}/merge", into=ann)


@on_sqlite
def test_an_altered_receipt_gets_the_verdict_of_an_altered_checkpoint(api):
    table = misrecorded_rubber(api)
    api.act(table.id, END)
    receipt = read_receipt(api.post(f"/players/{table.east}/receipts", {"table": table.id})["receipt"])
    record = receipt.record.replace(b'"place":3', b'"place":1')
    forged = write_receipt(record, receipt.position, receipt.hashes, api.get("/checkpoint").decode())

    shown = Reader(api, None).send("/check", note=forged)

    assert "This does not match the club’s record This receipt has been altered." in shown
    assert "Keep your copy" in shown
    assert api.post("/proofs/check", {"text": forged}, 422)["rule"] == "altered_receipt"
