"""The pages that settle arguments: replays, corrections, disputes and rulings."""

import re

import pytest

from events.games.registry import PACKAGES, find_game
from tests.support.corrections import bridge_table, misrecorded_rubber, played, result, sides, signed_in
from tests.support.databases import on_sqlite
from tests.support.filling import Page
from tests.support.pages import AWKWARD_NAME, Reader
from tests.support.simulated import simulated_table

pytestmark = on_sqlite
REASON = {"usual": "Entered wrongly."}


def page(api, path, status=200, kind="staff", **query):
    return Page.at(Reader(api, kind), path, status, **query)


def four_hearts(api, table):
    entry = page(api, f"{table.path}/correct").follow("3♥ by North, made with 1 over.")
    return entry.send("entry", {"entry.contract": "4H"})


def revoked(api):
    """South ruffs the first trick while holding a club, and makes four hearts."""
    table = bridge_table(api)
    contract = {"type": "contract", "contract": "4H", "declarer": table.south}
    tricks = played(table, ["W:KC 3C 5C 2H", "S:4C QC 6C 7C"])
    api.act(table.id, {"type": "deal", "by": table.north}, contract, *tricks, result("4H", table.south, 10))
    return table


def disputed(api, table, step):
    raised = page(api, f"{table.path}/replay", step=step).send("dispute", {"text": AWKWARD_NAME})
    assert "&lt;b&gt;&amp;=1+1" in raised.html
    return raised


@pytest.mark.parametrize("results_only", [False, True])
@pytest.mark.parametrize("game", PACKAGES)
def test_every_kind_of_entry_is_filled_in_exactly_as_it_is_recorded(api, game, results_only):
    table = simulated_table(api, game, results_only=results_only)
    steps = api.get(f"{table.path}/replay")["steps"]
    kinds = {(action["type"], *sorted(action)): step for action, step in zip(table.actions, steps, strict=True)}
    for step in kinds.values():
        unchanged = page(api, f"{table.path}/correct/entry", action=step["id"]).send("entry", status=422)
        assert "Nothing is changed yet." in unchanged.words
    for kind in () if results_only else find_game(game).moves:
        assert "_" not in page(api, f"{table.path}/correct/entry", type=kind).words
    last = page(api, f"{table.path}/correct/entry", action=steps[-1]["id"])
    assert "The table is no longer finished." in last.follow("Strike this entry").words


def test_a_preview_names_every_consequence_and_stores_nothing(api):
    table = misrecorded_rubber(api)
    size, preview = api.size(), four_hearts(api, table)
    assert "Score sheet: N–S 220, E–W 110 → N–S 920, E–W 160" in preview.words
    assert "Vulnerable in hand 3: Neither side → N–S" in preview.words
    assert ("The rubber is over." in preview.words, api.size()) == (True, size)
    assert "Give a reason." in preview.send("save", status=422).words

    replay = preview.send("save", {"reason": AWKWARD_NAME})

    assert sides(api.get(table.path)) == (920, 160)
    assert AWKWARD_NAME in replay.words
    assert "Total 220 Total 110" in replay.follow("As it stood").words


def test_a_stale_preview_is_explained_and_renewed(api):
    table = misrecorded_rubber(api)
    preview = four_hearts(api, table)
    api.act(table.id, {"type": "end"})

    again = preview.send("save", REASON, 409)

    assert "Something was entered at this table while you were looking." in again.words
    assert "The night's standings" in again.words
    assert "The table is corrected." in again.send("save", REASON).words


def test_a_fifth_hand_is_kept_and_the_director_says_where_it_belongs(api):
    table = misrecorded_rubber(api)
    api.act(table.id, result("1NT", table.west, 7))
    misfit = four_hearts(api, table)
    assert ("1 entry does not fit" in misfit.words, "save" in misfit.forms) == (True, False)

    seats = {f"entry.seats.{seat}": player for seat, player in table.seat["seats"].items()}
    seating = misfit.follow("Add an entry before it")
    assert {name: seating.forms["entry"][1][name] for name in seats} == seats
    assert "Fill this in." in seating.send("entry", {"entry.seats.N": ""}, status=422).words
    seating.send("entry", seats | {"entry.dealer": table.north}).send("save", REASON)

    assert sides(api.get(table.path)) == (920, 200)


def test_the_wrong_person_is_replaced(api):
    table, [right] = misrecorded_rubber(api), api.players(AWKWARD_NAME)
    preview = page(api, f"{table.path}/correct").send("player", {"wrong": table.east, "right": right})
    assert f"It was {AWKWARD_NAME} who played, and not East." in preview.words
    assert "<b>" not in preview.send("save", REASON).html
    assert right in api.get(table.path)["players"]


def test_a_position_leads_to_its_step_even_once_it_is_struck(api):
    table = misrecorded_rubber(api)
    struck = api.post(f"{table.path}/corrections", {"reason": "Twice", "changes": [{"step": 2, "with": None}]})

    def at(position, status=200):
        return page(api, f"{table.path}/replay", status, position=position).words

    assert "Step 3 of 4 4♠ by South, 1 down." in at(table.position - 1)
    assert "Step 3 of 5 2♠ by East, just made." in at(table.position - 2)
    assert "Step 3 of 4" in at(struck["position"])
    assert "is not about this table" in at(0, 404)


def test_hidden_hands_cannot_be_wiped_by_changing_their_deal(api):
    table = bridge_table(api)
    spades = [rank + "S" for rank in "AKQJT98765432"]
    deal = api.act(table.id, {"type": "deal", "by": table.north, "hands": {table.north: spades}})["position"]
    director = signed_in(api, "director")
    assert "entry" not in page(director, f"{table.path}/correct/entry", action=deal).forms
    Reader(director).send(f"{table.path}/correct/entry?action={deal}", 422, **{"entry.by": table.east})


def test_law_64_is_applied_straight_from_the_replay_and_withdrawn(api):
    table = revoked(api)
    director = signed_in(api, "director", player=table.west)
    step = page(director, f"{table.path}/replay", step=7)
    assert "Law 64A" in step.words

    preview = step.follow("Rule on it").send("rule-remedy-1")
    assert "East, West: +220 points" in preview.words
    ruled = preview.send("save", {"usual": "As the laws provide."})

    assert "The director played at this table" in ruled.words
    [ruling] = api.get(table.path)["rulings"]
    ruled.send(f"withdraw-{ruling['id']}", {"reason": "Too late"})
    assert api.get(table.path)["rulings"] == []


def test_each_kind_of_ruling_is_previewed_given_and_appealed(api):
    table = revoked(api)
    case = disputed(api, table, 7)
    unbalanced = case.send("rule-adjusted", {f"chips.{table.north}": "5"}, 422)
    assert ("The chips sum to 5." in unbalanced.words, 'value="5"' in unbalanced.html) == (True, True)
    decisions = [
        ("rule-stands", {}, "The record stands"),
        ("rule-remedy-1", {}, "North, South: −220 points"),
        ("rule-adjusted", {f"chips.{table.north}": "5", f"chips.{table.east}": "-5"}, "North: +5 chips"),
        ("rule-fine", {"player": table.south, "amount": "1"}, "South is fined 1 chip."),
        ("rule-void", {}, "The round is void"),
        ("rule-void", {"whole_table": "yes"}, "The table is void"),
    ]
    for form, fields, effect in decisions:
        preview = case.send(form, fields)
        ruled = preview.send("save", {"reason": "Because"})
        assert (effect in preview.words, effect in ruled.words) == (True, True)
        case = ruled.send("appeal", {"text": "Unfair"})
    assert "Under appeal" in page(api, "/disputes").words

    assert "Ruled on" in case.send("close").words
    assert ("Table 1: Bridge" in page(api, "/disputes?status=ruled").words, api.get(table.path)["void"]) == (
        True,
        True,
    )


def test_a_dispute_is_ruled_on_by_correcting_the_record(api):
    table = misrecorded_rubber(api)
    entry = disputed(api, table, 2).follow("Correct the record").follow("3♥ by North, made with 1 over.")
    case = entry.send("entry", {"entry.contract": "4H"}).send("save", REASON)
    assert ("The record is corrected" in case.words, sides(api.get(table.path))) == (True, (920, 160))


def test_remembered_cards_are_judged_against_the_record(api):
    table = revoked(api)
    account = disputed(api, table, 7).follow("Take an account")
    assert "An account needs" in account.send("account", status=422).words

    case = account.send("account", {"by": table.south, f"hands.{table.south}": ["KC"]})

    assert "Contradicted By the record, South was not dealt K♣." in case.words
    assert "West plays K♣." in case.follow("See the entry that contradicts it").words


def test_a_phone_replays_and_disputes_only_at_its_own_table_and_corrects_nothing(api):
    table, other = misrecorded_rubber(api), bridge_table(api)
    phone = signed_in(api, "scorer", table=table.id)
    replay = page(phone, f"{table.path}/replay", kind="table")
    case = replay.send("dispute", {"text": "Wrong"})
    assert ("Correct this entry" in replay.words, "Give a ruling" in case.words) == (False, False)

    entry = case.follow("Take an account").follow("What happened instead")
    told = entry.send("entry", {"entry.tricks": "8"}).send("account", {"by": table.east})

    assert re.search(r"East \(#\d\)'s account", told.words)
    for path in (f"{other.path}/replay", f"{table.path}/correct", f"{table.path}/ruling?step=1"):
        page(phone, path, 403, "table")


@pytest.mark.parametrize(
    "draft",
    [
        "{",
        "3",
        "[3]",
        '[{"action":[],"with":null}]',
        '[{"before":null}]',
        '[{"swap":["a","b"]}]',
        '[{"step":1,"with":{}}]',
    ],
)
def test_a_damaged_address_is_refused(api, draft):
    reader = Reader(api)
    reply = reader.client.get(f"{reader.prefix}{misrecorded_rubber(api).path}/correct", query_string={"draft": draft})
    assert reply.status_code in (400, 422)


def test_the_demo_season_can_be_looked_through(demo, database_url):
    """It has tables that are live, corrected and ruled on, and duplicate ones."""
    director, nights = signed_in(demo, "director"), demo.made["nights"]
    for night in (nights[5], nights[9], nights[-1]):
        for table in demo.items("/tables", night=night):
            replay = page(director, f"/tables/{table['id']}/replay")
            assert "Add an entry before it" in replay.follow("Correct this entry").words
    cases = [page(director, f"/disputes/{dispute['id']}").words for dispute in demo.items("/disputes")]
    assert any("Law 64" in case for case in cases)
