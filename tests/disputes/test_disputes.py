import json
from random import Random
from types import SimpleNamespace

import pytest

from events.games.registry import PACKAGES
from events.games.verdict import run_record
from service.simulation import simulator
from tests.support.corrections import audit_errors, bridge_table, played, result, signed_in
from tests.support.databases import on_sqlite

SUITS = {suit: [rank + suit for rank in "AKQJT98765432"] for suit in "SHDC"}


def remembered(table, *tricks, contract="4H"):
    deal = {"type": "deal", "by": table.north}
    return [deal, {"type": "contract", "contract": contract, "declarer": table.south}, *played(table, tricks)]


def disputed_hand(api):
    """Nobody recorded the cards. South made four hearts exactly, and East says that South revoked."""
    table = bridge_table(api)
    table.phone = signed_in(api, "scorer", table=table.id)
    table.phone.act(table.id, result("4H", table.south, 10))
    table.case = "/disputes/" + table.phone.post(f"{table.path}/disputes", {"step": 1, "text": "South revoked"})["id"]
    return table


def tell(api, table, **account):
    given = api.post(f"{table.case}/accounts", account)["id"]
    return next(heard for heard in api.get(table.case)["accounts"] if heard["id"] == given)


def test_an_alleged_revoke_is_heard_from_both_sides_and_ruled_on_by_a_director_who_played(api):
    table, other = disputed_hand(api), bridge_table(api)
    director = signed_in(api, "director", player=table.west)
    before = api.get(f"{table.path}/replay")
    api.act(other.id, result("1NT", other.west, 7))

    revoke = remembered(table, "W:KC 3C 5C 2H", "S:4C QC 6C 7C")
    easts = tell(director, table, by=table.east, text="South ruffed a club, then led one", actions=revoke)
    souths = tell(director, table, by=table.south, actions=remembered(table, "W:KC 3C 5C 2H", "S:4D QD 6D 7D"))
    norths = tell(director, table, by=table.north, text="I was not looking")

    assert [heard["judgement"] for heard in (easts, souths, norths)] == ["consistent", "consistent", "cannot_tell"]
    assert api.get(f"{table.path}/replay")["steps"] == before["steps"]
    assert (souths["result"]["irregularities"], norths["result"]) == ([], None)
    # South won the revoke trick and a later one, so two tricks go: 120 below the line becomes 100 to the defenders.
    [found] = easts["result"]["irregularities"]
    assert (found["rule"], found["by"], found["proposal"]["points"][table.east]) == ("revoke", table.south, 220)

    both = director.get(f"{table.case}/side-by-side", left=easts["id"], right=souths["id"])
    assert both["parts_at"] == 7
    assert [both[side]["steps"][0]["action"]["card"] for side in ("left", "right")] == ["4C", "4D"]
    assert [step["reconstructed"] for step in both["left"]["steps"]] == [True] * 4 + [False]
    assert director.get(f"{table.case}/side-by-side", left=easts["id"])["parts_at"] == 1

    ruled = director.post(f"{table.case}/rulings", {"kind": "corrected", "account": easts["id"], "reason": "Agreed"})
    director.post(f"{table.path}/rulings", {"kind": "adjusted", "step": found["at"], "remedy": True, "reason": "Law"})
    api.act(table.id, {"type": "end"})

    case = table.phone.get(table.case)
    [ruling] = case["rulings"]
    assert (case["status"], case["step"], case["disputed"]["step"]) == ("ruled", 11, 1)
    assert (ruling["position"], ruling["reason"], ruling["sat_at_table"]) == (ruled["position"], "Agreed", True)
    assert {step["after"]["origin"] for step in ruling["effect"]["steps"]} == {"reconstructed"}
    assert case["accounts"][0]["judgement"] == "consistent"
    assert [event["type"] for event in case["events"]][-2:] == ["table.corrected", "table.ruled"]
    # 120 and 300 for the only game; the verdict leaves the ruling out, and the standings take it in.
    assert api.get(table.path)["points"][table.south] == 420
    assert {row["player"]: row["points"] for row in api.items("/standings")}[table.south] == 200
    assert api.items(f"{table.path}/irregularities")[0]["rulings"][0]["kind"] == "adjusted"
    assert audit_errors(api) == []


@on_sqlite
def test_an_account_is_contradicted_by_a_recorded_fact_or_by_a_rule(api):
    table = disputed_hand(api)
    four_lost = [f"W:{rank}C {rank}S {rank}D {other}" for rank, other in zip("AKQJ", SUITS["C"][9:], strict=True)]

    by_fact = tell(api, table, actions=remembered(table, *four_lost))
    by_rule = tell(api, table, actions=remembered(table, "W:KC 3C 5C KC"))
    instead = tell(api, table, actions=[result("4H", table.south, 9)], instead=True)

    assert (by_fact["judgement"], by_fact["rule"], by_fact["contradicted_by"]) == (
        "contradicted",
        "impossible_tricks",
        1,
    )
    assert by_fact["result"]["leaves_out"] == [1]
    assert (by_rule["judgement"], by_rule["rule"], by_rule["contradicted_by"]) == ("contradicted", "card_gone", None)
    assert (instead["judgement"], instead["contests"]) == ("consistent", [1])
    assert instead["result"]["points_change"][table.south] == -50 - 120
    api.post(f"{table.case}/rulings", {"kind": "corrected", "account": by_fact["id"], "reason": "No"}, 422)
    assert api.get(table.case)["status"] == "open"


@on_sqlite
def test_remembered_cards_are_held_against_the_cards_that_were_played(api):
    table = bridge_table(api)
    api.act(table.id, *remembered(table, "W:KC 3C 5C 2H"))
    table.case = "/disputes/" + api.post(f"{table.path}/director-calls")["id"]

    heard = [tell(api, table, hands={table.east: [card]}) for card in ("5C", "3C", "9D")]

    assert [(one["judgement"], one["contradicted_by"]) for one in heard] == [
        ("consistent", None),
        ("contradicted", 4),
        ("cannot_tell", None),
    ]


@on_sqlite
def test_neither_a_judgement_nor_a_preview_gives_a_live_card_away(api):
    table = bridge_table(api)
    deal, contract = remembered(table)
    api.act(table.id, deal | {"hands": dict(zip(table.players, SUITS.values(), strict=True))}, contract)
    director, phone = signed_in(api, "director"), signed_in(api, "scorer", table=table.id)
    table.case = "/disputes/" + phone.post(f"{table.path}/director-calls")["id"]

    true, false = (tell(director, table, hands={table.east: [card]}) for card in ("AH", "AS"))
    lead = {"before": 3, "insert": played(table, ["W:2C"])}
    ending = {"before": 3, "insert": [{"type": "end"}]}
    told = tell(phone, table, changes=[lead, ending])
    shown = [told, phone.get(table.case), phone.get(f"{table.case}/side-by-side", left=told["id"])]
    for changes in ([lead], [ending, {"step": 1, "with": None}, {"step": 2, "with": None}]):
        shown.append(director.post(f"{table.path}/corrections", {"changes": changes}, 200, preview="true"))
    shown.append(director.post(f"{table.path}/corrections", {"changes": [ending]}, 200, preview="true"))

    wrong_lead = {"changes": [{"before": 3, "insert": played(table, ["W:AS"])}], "reason": "A guess"}
    director.post(f"{table.path}/corrections", wrong_lead, 200, preview="true")
    director.post(f"{table.path}/corrections", wrong_lead, 422)
    assert (true["judgement"], true["message"]) == (false["judgement"], false["message"])
    text = json.dumps(shown).replace('"contract": "4H"', "")
    assert [card for suit in SUITS.values() for card in suit if f'"{card}"' in text] == ["2C"]
    api.act(table.id, result("4H", table.south, 10))
    assert [heard["judgement"] for heard in phone.get(table.case)["accounts"][:2]] == ["consistent", "contradicted"]


@on_sqlite
@pytest.mark.parametrize("game", PACKAGES)
def test_a_finished_round_is_judged_whatever_is_folded_or_live_since(api, game):
    people = api.players(*"ABCDE")
    record = simulator(game).simulate(Random(1), people, 3)
    rounds = run_record(record).play.tally.rounds
    table = SimpleNamespace(id=api.table(api.night(), game, record["players"], **record["options"]))
    api.act(table.id, *record["actions"][: rounds[min(1, len(rounds) - 1)].end - 1])
    director = signed_in(api, "director")
    table.case = "/disputes/" + director.post(f"/tables/{table.id}/disputes", {"step": 0, "text": "Why?"})["id"]

    step, action = next(found for found in enumerate(record["actions"]) if not {"hands", "draw"} & {*found[1]})
    heard = tell(director, table, changes=[{"step": step, "with": action}])
    with_hands = tell(director, table, actions=record["actions"][:1], instead=True)

    assert with_hands["judgement"] != "contradicted"
    assert (heard["judgement"], heard["result"]["chips_change"]) == ("consistent", {})


@on_sqlite
def test_a_live_round_that_cannot_be_followed_blind_takes_no_preview_of_a_new_action(api):
    record = simulator("card-lotto").simulate(Random(1), api.players(*"ABCDE"), 1)
    step = [action["type"] for action in record["actions"]].index("cover")
    table = api.table(api.night(), "card-lotto", record["players"], **record["options"])
    api.act(table, *record["actions"][: step + 1])
    director, path = signed_in(api, "director"), f"/tables/{table}/corrections"

    guess = director.post(path, {"changes": [{"step": step, "with": record["actions"][step]}]}, 422, preview="true")

    assert guess["rule"] == "hidden_cards"
    director.post(path, {"changes": [{"step": step, "with": None}]}, 200, preview="true")


@on_sqlite
def test_an_appeal_leaves_the_ruling_in_force_until_another_replaces_it(api):
    table = disputed_hand(api)
    fine = {"kind": "fine", "player": table.south, "amount": 5, "reason": "Careless"}
    table.phone.post(f"{table.case}/rulings", fine, 403)
    api.post(f"{table.case}/rulings", fine)
    assert api.post(f"{table.case}/rulings", fine, 422)["rule"] == "already_ruled"

    table.phone.post(f"{table.case}/appeals", {"text": "Too harsh"})
    assert [dispute["status"] for dispute in api.items("/disputes", night=table.night)] == ["appealed"]
    assert api.balances() == {table.south: -5, "fines": 5}
    api.post(f"{table.case}/rulings", {"kind": "stands", "reason": "On reflection"})

    first, second = api.get(table.case)["rulings"]
    assert (first["withdrawal"]["reason"], second["withdrawal"], second["sat_at_table"]) == (
        "On reflection",
        None,
        False,
    )
    assert (api.get(table.case)["status"], api.balances(), audit_errors(api)) == ("ruled", {}, [])


@on_sqlite
def test_a_call_is_made_once_and_a_phone_reaches_only_its_own_tables_disputes(api):
    table, other = disputed_hand(api), bridge_table(api)
    phone = signed_in(api, "scorer", table=other.id)

    call = phone.post(f"{other.path}/director-calls")

    assert phone.post(f"{other.path}/director-calls") == call
    assert [dispute["id"] for dispute in phone.items("/disputes")] == [call["id"]]
    phone.get(table.case, 403)
    phone.post(f"{table.case}/accounts", {"text": "Nosy"}, 403)
    assert table.phone.post(f"{table.path}/take-back", status=422)["rule"] == "entry_disputed"
    api.post(f"{table.path}/disputes", {"step": 3, "text": "Not yet"}, 422)
    api.get("/disputes/nothing", 404)
    phone.post(f"/disputes/{call['id']}/withdrawal")
    waiting = api.send("GET", "/disputes?status=open", 200)["items"]
    assert [dispute["table"] for dispute in waiting] == [table.id]
