"""What a table's phone cannot do: try out a hidden hand, or bring in someone who is not there to play."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from events.games.cards import PACKS
from events.games.play import read_action, record, start
from events.games.registry import PACKAGES, find_game
from events.refusal import CardMisplaced, Refusal
from service.simulation import simulator
from tests.support.access import as_scorer, with_roles
from tests.support.corrections import bridge_table, result
from tests.support.databases import on_sqlite
from tests.support.records import act

PACK = PACKS[52]


def deal(api, table):
    """Each player holds one suit. North declares, and East, who holds the hearts, is on lead."""
    hands = {
        player: [card for card in PACK if card[1] == suit] for player, suit in zip(table.players, "SHDC", strict=True)
    }
    api.act(table.id, act("deal", table.north, hands=hands, irregular=True))
    api.act(table.id, act("contract", contract="3NT", declarer=table.north))


@pytest.fixture
def table(api):
    table = bridge_table(api)
    deal(api, table)
    table.phone = as_scorer(api, table.id)
    return table


def refusal(table, by, card, **more):
    return table.phone.post(f"{table.path}/actions", act("play", by, card=card, **more), status=422)["rule"]


def counts(api, table):
    return [(row["count"], row["needs_director"]) for row in api.items(f"/nights/{table.night}/card-refusals")]


@on_sqlite
def test_a_play_out_of_turn_is_refused_alike_for_every_card(api, table):
    assert {refusal(table, table.west, card) for card in PACK} == {"lead_out_of_turn"}
    assert counts(api, table) == []


def test_after_three_refusals_a_held_card_and_a_wrong_one_get_the_same_answer(api, table):
    version = api.get(table.path)["version"]
    tried = [refusal(table, table.east, card) for card in ("2S", "2S", "3S")]
    assert (tried, counts(api, table)) == (["card_not_held"] * 3, [(2, False)])

    assert refusal(table, table.west, "4S", irregular=True) == "card_not_held"

    assert {refusal(table, table.east, card) for card in ("2S", "5S", "AH")} == {"director_needed"}
    assert counts(api, table) == [(3, True)]
    assert api.get(table.path)["version"] == version
    assert api.get("/audit")["ok"]


def test_the_director_lets_the_table_go_on_for_three_more(api, table):
    clearance = f"{table.path}/card-refusals/clearance"
    assert api.post(clearance, status=422)["rule"] == "no_change"
    for card in ("2S", "3S", "4S"):
        refusal(table, table.east, card)
    with_roles(api, "director").act(table.id, act("play", table.east, card="AH"))

    api.post(clearance)

    table.phone.act(table.id, act("play", table.south, card="2D"))
    tried = [refusal(table, table.west, card) for card in ("5S", "6S", "7S", "8S")]
    assert tried == ["card_not_held"] * 3 + ["director_needed"]
    assert counts(api, table) == [(6, True)]


@on_sqlite
def test_the_count_is_of_one_round_and_survives_ending_it_and_taking_that_back(api, table):
    for card in ("2S", "3S", "4S"):
        refusal(table, table.east, card)
    table.phone.act(table.id, result("3NT", table.north, 0))
    table.phone.post(f"{table.path}/take-back")
    assert refusal(table, table.east, "AH") == "director_needed"

    table.phone.act(table.id, result("3NT", table.north, 0))
    deal(api, table)

    table.phone.act(table.id, act("play", table.east, card="AH"))
    assert counts(api, table) == [(3, False)]


@on_sqlite
def test_refusals_that_rest_on_cards_in_sight_are_not_counted(api, table):
    table.phone.act(table.id, act("play", table.east, card="AH"))

    assert refusal(table, table.south, "AH") == "card_gone"
    assert refusal(table, table.south, "2S") == "card_not_held"  # dummy lies face up

    assert counts(api, table) == []


def test_tries_that_are_sent_together_learn_no_more(api, table):
    def try_card(card):
        phone = table.phone.with_token(table.phone.token)
        return phone.post(f"{table.path}/actions", act("play", table.east, card=card), status=422)["rule"]

    with ThreadPoolExecutor(8) as pool:
        rules = list(pool.map(try_card, [card for card in PACK if card[1] == "S"]))

    assert sorted(rules) == ["card_not_held"] * 3 + ["director_needed"] * 10


@pytest.mark.parametrize("game", PACKAGES)
def test_every_refusal_that_rests_on_a_hand_is_of_a_move_that_is_counted(game):
    """Each action is tried in every other player's name, which mostly gives them a card of someone else's."""
    people, refused = [f"player-{number}" for number in range(max(4, simulator(game).PARTICIPANTS[0]))], set()
    table = simulator(game).simulate(Random(3), people, 1)
    play = start(find_game(game), table["players"], table["options"])
    actions = [read_action(play.game, given) for given in table["actions"]]
    for number, action in enumerate(actions):
        later = [other for other in actions[number : number + 12] if "by" in other and "by" in action]
        for other in later:
            try:
                record(play, other | {"by": action["by"], "irregular": True})
            except CardMisplaced:
                refused.add(other["type"])
            except Refusal as refusal:
                assert refusal.rule not in ("card_not_held", "not_spare", "not_in_stock")  # noqa: PT017
        play, _ = record(play, action)

    assert refused
    assert all(play.game.moves[kind].is_checked_against_hands for kind in refused)


@on_sqlite
@pytest.mark.parametrize("kind", ["join", "substitute"])
def test_a_phone_adds_only_someone_who_is_here_and_free(api, kind):
    table = bridge_table(api)
    absent, gone, busy, partner, free = api.players("Absent", "Gone", "Busy", "Partner", "Free")
    other = api.table(table.night, "picket", [busy, partner])
    for player in (gone, free):
        api.post(f"/nights/{table.night}/check-ins", {"player": player})
    api.post(f"/nights/{table.night}/check-ins/{gone}/leave")
    phone, size = as_scorer(api, table.id), api.size()

    def adding(player):
        return act(kind, player=player) | ({"for": table.west} if kind == "substitute" else {})

    for player in (absent, gone, busy, "nobody"):
        refused = phone.post(f"{table.path}/actions", adding(player), status=422)
        assert refused["rule"] == "not_free"
    assert api.size() == size

    phone.act(table.id, adding(free))
    api.act(other, act("end"))
    phone.act(table.id, act("join", player=busy))
    api.act(table.id, act("join", player=absent) if kind == "substitute" else act("leave", player=busy))
