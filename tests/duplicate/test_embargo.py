"""A board that is still to be played elsewhere."""

import pytest

from tests.support.bridge_files import HAND_RECORD, TOMORROW
from tests.support.corrections import played, result, signed_in

CARDS = ("4C", "9C", "2H", "AC", "KC", "5C", "3C", "JC")


@pytest.fixture
def board(api):
    """Two tricks of a prepared board, with a revoke in the first."""
    api.send("POST", "/imports", 201, data=HAND_RECORD.encode(), query_string={"date": TOMORROW})

    class Board:
        night, players = api.items("/nights")[0]["id"], api.players("North", "East", "South", "West")
        id = api.table(night, "bridge", players, scoring="duplicate")
        path = f"/tables/{id}"

    contract = {"type": "contract", "contract": "3NT", "declarer": Board.players[2]}
    api.act(Board.id, {"type": "deal", "board": 1}, contract, *played(Board, ["W:4C 9C 2H AC", "S:KC 5C 3C JC"]))
    return Board


def cards_in(*replies):
    return [card for card in CARDS if any(f"'{card}'" in str(reply) or f" {card}" in str(reply) for reply in replies)]


@pytest.mark.parametrize("is_over", [False, True])
def test_played_cards_are_hidden_from_whoever_was_not_at_the_table(api, board, is_over):
    if is_over:
        api.act(board.id, result("3NT", board.players[2], 9))
    dispute = api.post(f"{board.path}/disputes", {"step": 4, "text": "A revoke"})["id"]
    other_card = {"type": "play", "by": board.players[1], "card": "JC"}
    api.post(f"/disputes/{dispute}/accounts", {"actions": [other_card], "instead": True})
    director = signed_in(api, "director")

    shown = director.get(f"{board.path}/replay", step=10)
    assert (shown["view"]["tricks"], shown["actions"][4]["hidden"], shown["findings"]) == ([], ["card"], [])
    assert cards_in(shown["steps"], shown["actions"], director.get(f"{board.path}/replay", step=2)["deduced"]) == []
    case = director.get(f"/disputes/{dispute}")
    assert cards_in(case["accounts"], case["disputed"], case["irregularities"], case["replay"]["view"]) == []
    assert shown["next"] == director.get(f"{board.path}/replay", step=2)["next"]
    strike = {"reason": "Wrong", "changes": [{"step": 2, "with": None}]}
    assert director.post(f"{board.path}/corrections", strike, 422, preview="true")["rule"] == "hidden_cards"

    for insider in (signed_in(api, "scorer", table=board.id), signed_in(api, "director", player=board.players[0])):
        assert cards_in(insider.get(f"{board.path}/replay")["steps"]) == list(CARDS)
    director.post(f"/nights/{board.night}/duplicate/releases", {"boards": [1]})
    assert cards_in(director.get(f"{board.path}/replay")["steps"]) == list(CARDS)


def test_the_audit_names_no_card_of_the_board_to_a_treasurer(api, board):
    api.act(board.id, result("3NT", board.players[2], 9), {"type": "end"})
    findings = signed_in(api, "treasurer").get("/audit")["findings"]
    assert [cards_in(found["message"]) for found in findings if found["check"] == "unruled"] == [[]]


def test_a_personal_link_shows_no_card_until_the_board_is_released(api, board):
    api.act(board.id, result("3NT", board.players[2], 9), {"type": "end"})
    treasurer = signed_in(api, "treasurer", player=api.players("Tess")[0])
    link = api.with_token(treasurer.post(f"/players/{board.players[0]}/link")["token"])

    def seen():
        replay = link.get(f"{board.path}/replay", step=10, seat=board.players[0])
        played = cards_in(replay["steps"], replay["actions"], replay["view"]), cards_in(link.items("/feed"))
        return *played, list(replay["prepared"]["hands"])

    assert seen() == ([], [], [])
    api.post(f"/nights/{board.night}/duplicate/releases", {"boards": [1]})
    assert seen() == (list(CARDS), list(CARDS), [board.players[0]])


def test_the_hands_of_a_struck_board_stay_hidden_in_the_table_as_it_stood(api):
    players = api.players("North", "East", "South", "West")
    night = api.night()
    api.post(f"/nights/{night}/duplicate", {"method": "matchpoints"})
    table = api.table(night, "bridge", players, scoring="duplicate")
    hands = {player: [rank + suit for rank in "AKQJT98765432"] for player, suit in zip(players, "SHDC", strict=True)}
    api.act(table, {"type": "deal", "board": 1, "hands": hands}, result("3NT", players[2], 9))
    before, changes = api.size() - 1, [{"step": step, "with": None} for step in (0, 1)]
    api.post(f"/tables/{table}/corrections", {"reason": "Wrong table", "changes": changes})

    shown = signed_in(api, "director").get(f"/tables/{table}/replay", as_of=before, step=1)
    assert cards_in(shown["actions"], shown["view"]) == []
