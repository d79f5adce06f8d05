"""A table has one result on every page, and every page opens after every kind of mending."""

import re
from html import unescape

import pytest

from events.games.cards import PACKS
from events.games.registry import PACKAGES
from tests.disputes.test_pages import REASON, page
from tests.disputes.test_rulings_follow import END, correct, points, rubber, rule, table_x, withdraw
from tests.support.corrections import played, result, signed_in
from tests.support.databases import on_sqlite
from tests.support.pages import Reader
from tests.support.simulated import simulated_table


def call(api, table):
    return api.post(f"{table.path}/director-calls", {})["id"]


def test_a_void_hand_gives_one_result_on_every_page(api):
    table = table_x(api)
    preview = page(api, f"{table.path}/ruling", step=2).send("rule-void")
    assert "The round is void 6♠" in preview.words
    assert "The other hands are scored again" in preview.words
    assert "North −400 400" in preview.words  # three down, doubled and vulnerable, was 800
    preview.send("save", REASON)

    for shown in (page(api, table.path), page(api, f"{table.path}/replay", end="yes")):
        assert "1 North +400 +40 1 South +400 +40 3 East −400 −40" in shown.words
        assert "Total 460 Total 60" in shown.words
        assert "North 9 tricks Void" in shown.words
    assert "1. North +400" in page(api, f"/nights/{table.night}").words
    assert "Total 120 Total 0" in page(api, f"{table.path}/replay", step=3).words
    assert points(api, table) == [400, -400, 400, -400]


@on_sqlite
def test_a_table_in_play_shows_its_ruled_sheet_and_vulnerability(api):
    table = rubber(api, "4H N 10", "4S S 9")
    rule(api, table, 1, "void")
    for shown in (page(api, table.path), page(api, "/wall", night=table.night)):
        assert ("Total 0 Total 50" in shown.words, "Vulnerable" in shown.words) == (True, False)
        assert "So far, with the rulings Player Points North −50" in shown.words
    assert "North −50" in page(api, f"/nights/{table.night}").words


@on_sqlite
def test_the_board_of_members_only_leaves_a_void_round_out(api):
    ed, flo, _ = players = api.players("Ed", "Flo", "Gus")
    table = api.table(api.night(), "members-only", players)
    api.act(
        table,
        *({"type": "result", "points": won} for won in [{ed: {"tea": 4}}, {ed: {"tea": 3}, flo: {"hat": 6}}]),
        END,
    )
    api.post(f"/tables/{table}/rulings", {"step": 0, "kind": "void", "reason": "A card too many"})
    shown = page(api, f"/tables/{table}").words
    assert ("1 Flo +6" in shown, "Ed 0 0 0 0 3 0 Flo 6 0 0 0 0 6" in shown) == (True, True)


@on_sqlite
@pytest.mark.parametrize("is_void", [False, True])
def test_a_table_that_counts_for_nobody_names_no_winner(api, is_void):
    table = table_x(api) if is_void else rubber(api, END)
    if is_void:
        rule(api, table, 1, "void", whole_table=True)
    for path in (table.path, f"{table.path}/replay", f"/nights/{table.night}"):
        shown = page(api, path).words
        assert "It counts for nobody." in shown
        assert not re.search(r"Place Player|1\. (North|East)", shown)


@on_sqlite
def test_a_preview_says_which_rulings_change_or_lapse_and_a_lapsed_one_can_be_withdrawn(api):
    table = table_x(api)
    ruling, slam = rule(api, table, 2, "void"), api.get(f"{table.path}/replay")["steps"][2]["id"]
    entry = page(api, f"{table.path}/correct/entry", action=slam)
    undoubled = entry.send("entry", {"entry.contract": "6S"}).words
    assert "comes to other figures" in undoubled
    assert "Everyone has the same points and chips" in undoubled

    struck = entry.follow("Strike this entry")
    assert "This ruling lapses" in struck.words
    struck.send("save", REASON)

    assert "Void Lapsed" in page(api, table.path).words
    page(api, table.path).follow("See or withdraw rulings").send(f"withdraw-{ruling}", {"reason": "Not needed"})
    assert api.get(table.path)["rulings"] == []


@on_sqlite
def test_an_unlikely_ruling_is_asked_about_and_a_program_is_warned(api):
    table = table_x(api)
    dispute = api.post(f"{table.path}/disputes", {"step": 2, "text": "Never played"})["id"]
    correct(api, table, {"step": 2, "with": None})
    fine = page(api, f"/disputes/{dispute}").send("rule-fine", {"player": table.east, "amount": "5000"})

    assert "has been struck" in fine.send("save", REASON, status=422).words
    assert "unusually large" in fine.send("save", REASON | {"sure": "action_struck"}, status=422).words
    assert "fines" not in api.balances()
    fine.send("save", REASON | {"sure": ["action_struck", "huge_fine"]})
    assert api.balances()["fines"] == 5000

    body = {"step": 1, "kind": "fine", "player": table.east, "amount": 5, "reason": "Slow"}
    assert "warnings" not in api.post(f"{table.path}/rulings", body)
    assert [found["rule"] for found in api.post(f"{table.path}/rulings", body)["warnings"]] == ["repeated_fine"]


@on_sqlite
def test_options_are_corrected_from_a_page(api):
    table = rubber(api, "4H N 10", END, stake={"chips": 1, "per_points": 1})
    form = page(api, f"{table.path}/correct").follow("The house rules, the stake or the worth of a chip are wrong")
    assert "Nothing is changed yet." in form.send("options", status=422).words
    assert "does not fit" in form.send("options", {"bridge-scoring": "duplicate"}).words

    preview = form.send("options", {"bridge-stake-per_points": "10", "bridge-chip_value": "5"})

    assert "Stake: 1 chip / 1 point → 1 chip / 10 points" in preview.words
    assert "In the club's chips Before After North 420 210" in preview.words
    preview.send("save", REASON)
    assert api.balances()[table.north] == 210


@on_sqlite
@pytest.mark.parametrize("game", PACKAGES)
def test_every_game_s_options_are_filled_in_as_they_are(api, game):
    form = page(api, f"{simulated_table(api, game, results_only=True).path}/correct/options")
    assert "Nothing is changed yet." in form.send("options", status=422).words


def test_a_call_is_moved_to_its_hand_and_its_ruling_goes_with_it(api):
    table = rubber(api, "4H N 10")
    dispute = call(api, table)
    assert "have it entered first" in page(api, f"/disputes/{dispute}").words
    api.post(f"/disputes/{dispute}/rulings", {"kind": "void", "reason": "Faulty pack"})
    api.act(table.id, result("6SX", table.north, 9), result("2S", table.west, 8), result("2C", table.south, 8), END)

    preview = page(api, f"/disputes/{dispute}").follow("Move the call there")
    assert "The ruling moves too The round is void 6♠" in preview.words
    case = preview.send("move")

    assert points(api, table) == [400, -400, 400, -400]
    assert ("The case was moved" in case.words, "Move the call there" in case.words) == (True, False)
    found = api.get(f"/disputes/{dispute}")
    assert (found["status"], found["step"], found["disputed"]["step"]) == ("ruled", 2, 2)
    assert found["rulings"][-1]["reason"] == "Faulty pack"
    assert found["events"][-1]["type"] == "table.result_restated"
    assert api.post(f"/disputes/{dispute}/moves", {"step": 2}, 422)["rule"] == "no_change"
    assert api.post(f"/disputes/{dispute}/moves", {"step": 99}, 422)["rule"] == "out_of_range"


def dealt(table):
    hands = {player: list(PACKS[52][seat::4]) for seat, player in enumerate(table.players)}
    return {"type": "deal", "by": table.east, "hands": hands}


@on_sqlite
def test_moving_a_case_to_a_finished_hand_shows_no_card_of_the_live_one(api):
    table = rubber(api, "4H N 10")
    api.act(table.id, {"type": "deal", "by": table.east})
    dispute, director = call(api, table), signed_in(api, "director")
    api.post(f"/disputes/{dispute}/accounts", {"hands": {table.north: ["AS"]}})
    director.post(f"/disputes/{dispute}/moves", {"step": 1})
    assert director.get(f"/disputes/{dispute}")["accounts"][0]["hands"] == {}


@on_sqlite
def test_adopting_a_revoke_offers_the_transfer(api):
    table = rubber(api, "4S S 10")
    dispute = api.post(f"{table.path}/disputes", {"step": 1, "text": "A revoke"})["id"]
    contract = {"type": "contract", "contract": "4S", "declarer": table.south}
    actions = [{"type": "deal", "by": table.north}, contract, *played(table, ["W:AH 4H 8H 3S", "S:6H KH 5H 2H"])]
    told = api.post(f"/disputes/{dispute}/accounts", {"by": table.east, "actions": actions})["id"]
    preview = page(api, f"/disputes/{dispute}").send(f"rule-adopt-{told}")
    assert "This applies no penalty." in preview.words

    case = preview.send("save", REASON)
    assert "Only a ruling applies this." in case.words
    case = case.send("rule-remedy-1").send("save", REASON)

    assert ("A revoke" in case.words, "Only a ruling" in case.words, "rule-remedy-1" in case.forms) == (
        True,
        False,
        False,
    )
    assert api.get(table.path)["result"]["points"][table.south] == -100


@on_sqlite
def test_one_seat_s_view_follows_its_seat_or_shows_no_hand(api):
    table, [zoe] = rubber(api, {"type": "result", "contract": "Pass"}), api.players("Zoe")
    api.act(table.id, dealt(table), result("4H", table.north, 10))
    before = api.size() - 1
    correct(api, table, {"replace_player": [table.north, zoe]}, {"swap": [zoe, table.east]})

    def cards(**query):
        felt = (
            page(api, f"{table.path}/replay", step=3, **query).html.partition('id="felt"')[2].partition('id="about"')[0]
        )
        return re.findall(
            r'class="card [^"]*"[^>]*aria-label="([^"]*[♠♥♦♣][^"]*|[^"]*(?:spade|heart|diamond|club)[^"]*)"', felt
        )

    easts = cards(seat=zoe)
    assert (len(easts), len(cards())) == (13, 52)
    assert cards(seat=zoe, as_of=before) == easts
    assert cards(seat=table.north, as_of=before) == cards(seat=table.north) == cards(seat=table.east) != easts
    assert cards(seat="p-unknown", as_of=before) == []


@on_sqlite
def test_a_ledger_line_leads_to_the_step_of_its_own_ruling(api):
    table, [zoe] = table_x(api), api.players("Zoe")
    rule(api, table, 1, "fine", player=table.north, amount=7)
    rule(api, table, 2, "void")
    correct(api, table, {"replace_player": [table.north, zoe]})
    fines, void = api.size() - 1, api.size() - 2
    assert "Step 2 of 6" in page(api, f"{table.path}/replay", position=fines).words
    assert "Step 3 of 6" in page(api, f"{table.path}/replay", position=void).words


def open_every_page(api, table, dispute):
    """Open the table's pages, and every page of a table or a case that they link to."""
    reader = Reader(api, "staff")
    paths = [table.path, f"/disputes/{dispute}", f"/nights/{table.night}", f"/wall?night={table.night}"]
    paths += [f"{table.path}/{tail}" for tail in ("replay", "replay?step=2", "rulings", "correct", "ruling?step=1")]
    paths += [f"{table.path}/account?dispute={dispute}&account=yes"]
    case = api.get(f"/disputes/{dispute}")
    paths += [f"{table.path}/replay?position={event['position']}" for event in case["events"]]
    paths += [f"/disputes/{dispute}/side-by-side?left={told['id']}" for told in case["accounts"] if told["result"]]
    links = set()
    for path in paths:
        reply = reader.client.get(reader.prefix + path, follow_redirects=True)
        assert reply.status_code == 200, path
        links.update(re.findall(r'href="([^"]*(?:as_of=[^"]*|/move[^"]*))"', reply.text))
    for link in sorted(links, key=len)[:12]:
        assert reader.client.get(unescape(link)).status_code == 200, link


@on_sqlite
@pytest.mark.parametrize("game", PACKAGES)
def test_every_page_opens_after_each_kind_of_mending(api, game):
    table, [zoe, yves] = simulated_table(api, game, results_only=True), api.players("Zoe", "Yves")
    shown = api.get(table.path)
    (first, second, *_), table.night = shown["players"], shown["night"]
    step = api.get(f"{table.path}/replay")["marks"]["round"][1] - 1
    dispute = api.post(f"{table.path}/disputes", {"step": step, "text": "Who was that?"})["id"]
    api.post(f"/disputes/{dispute}/accounts", {"by": first, "text": "Not me", "hands": {first: ["AS"]}})
    api.post(f"/disputes/{dispute}/accounts", {"by": second, "changes": [{"replace_player": [first, yves]}]})
    adjusted = {"kind": "adjusted", "chips": {first: 2, second: -2}, "reason": "Equity"}
    withdraw(api, table, api.post(f"/disputes/{dispute}/rulings", adjusted)["id"])
    api.post(f"/disputes/{dispute}/rulings", {"kind": "fine", "player": first, "amount": 3, "reason": "Slow"})
    rule(api, table, step, "void")
    later = [{"step": later, "with": None} for later in range(step, shown["step"])]

    for changes in ([{"replace_player": [first, zoe]}], [{"swap": [zoe, second]}, {"chip_value": 2}], later):
        correct(api, table, *changes)
        open_every_page(api, table, dispute)


@on_sqlite
def test_stacks_take_a_void_hand_in(api):
    ann, bob, _ = players = api.players("Ann", "Bob", "Cy")
    table = api.table(api.night(), "picket", players, stack=100)
    api.act(table, *({"type": "result", "chips": {ann: won, bob: -won}} for won in (30, 5)))
    api.post(f"/tables/{table}/rulings", {"step": 0, "kind": "void", "reason": "A marked card"})
    assert "135 −30 by ruling" in page(api, f"/tables/{table}").words

    api.act(table, END)

    assert "Ann 105 Bob 95 Cy 100" in page(api, f"/tables/{table}").words
