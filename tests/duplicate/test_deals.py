"""Dealing a night's boards, and who gets their cards."""

from collections import Counter
from math import comb, sqrt

import pytest
from endplay.parsers import pbn
from endplay.types import Player

from service.usecases.duplicate.dealing import shuffled_deal
from tests.support.corrections import audit_errors, signed_in
from tests.support.databases import on_sqlite
from tests.support.pages import Reader

# The commonest shapes and some rare ones, with the number of ways in which their suits can be ordered.
SHAPES = {"4432": 12, "5332": 12, "5431": 24, "5422": 12, "4333": 4, "6322": 12, "4441": 4, "5440": 12, "7321": 24}


@pytest.fixture
def path(api):
    return f"/nights/{api.night()}/duplicate"


def hands_of(api, path):
    return {board["board"]: board["hands"] for board in api.get(f"{path}/deals")["boards"]}


def test_a_hundred_thousand_deals_have_the_known_frequencies_of_shapes():
    deals, shapes, aces = 100_000, Counter(), Counter()
    for _ in range(deals):
        deal = shuffled_deal()
        north = "".join(deal["N"])
        shapes[tuple(sorted(map(north.count, "SHDC"), reverse=True))] += 1
        aces.update(seat for seat, cards in deal.items() if cards[0] == "AS")

    def must_be_near(count, chance):
        # Six standard deviations, which an honest shuffle exceeds once in 500 million tries.
        assert abs(count - deals * chance) < 6 * sqrt(deals * chance * (1 - chance))

    for shape, orders in SHAPES.items():
        lengths = a, b, c, d = tuple(map(int, shape))
        must_be_near(shapes[lengths], orders * comb(13, a) * comb(13, b) * comb(13, c) * comb(13, d) / comb(52, 13))
    for seat in "NESW":
        must_be_near(aces[seat], 1 / 4)


def test_the_dealing_machine_gets_every_board_with_its_dealer_and_vulnerability(api, path):
    api.post(f"{path}/deals", {"boards": [4, 3, 2, 1]})
    hands = hands_of(api, path)
    boards = pbn.loads(api.get("/exports/deals", night=path.split("/")[2]).decode())

    assert [(each.board_num, each.dealer.abbr, each.vul.name) for each in boards] == [
        (1, "N", "none"),
        (2, "E", "ns"),
        (3, "S", "ew"),
        (4, "W", "both"),
    ]
    for each in boards:
        read = {seat.abbr: {card.rank.abbr + card.suit.name[0].upper() for card in each.deal[seat]} for seat in Player}
        assert read == {seat: set(cards) for seat, cards in hands[each.board_num].items()}
        assert len(set().union(*read.values())) == 52
    assert audit_errors(api) == []


@on_sqlite
def test_cards_go_only_to_an_auditor_who_is_not_playing_until_they_are_released(api, path):
    night, [player] = path.split("/")[2], api.players("Ann")
    api.post(f"/nights/{night}/check-ins", {"player": player})
    director, playing = signed_in(api, "director"), signed_in(api, "director", "auditor", player=player)
    director.post(f"{path}/deals", {"boards": [1, 2]})
    hands = hands_of(api, path)

    for outsider in (director, playing):
        assert hands_of(outsider, path) == {1: None, 2: None}
        assert outsider.get("/exports/deals", 403, night=night)["rule"] == "hidden_cards"
        assert "diagram" not in Reader(outsider).html(f"{path}/hand-records")
    assert "diagram" not in Reader(api).html(f"{path}/deals")
    assert Reader(api).html(f"{path}/hand-records").count('class="diagram"') == 2

    director.post(f"{path}/releases", {"boards": [2]})
    assert hands_of(director, path) == {1: None, 2: hands[2]}
    director.get("/exports/deals", 403, night=night)
    director.post(f"{path}/releases", {"boards": [1]})
    assert director.get("/exports/deals", night=night) == api.get("/exports/deals", night=night)


@on_sqlite
def test_more_boards_are_added_and_only_those_asked_for_are_dealt_again(api, path):
    api.post(f"{path}/deals", {"boards": [1, 2]})
    first = hands_of(api, path)
    assert api.post(f"{path}/deals", {"boards": [1, 2]}, 422)["rule"] == "already_dealt"
    assert api.post(f"{path}/deals", {"boards": [1, 2, 3]})["boards"] == [3]
    again = api.post(f"{path}/deals", {"boards": [2], "again": True})
    assert [warning["rule"] for warning in again["warnings"]] == ["deals_replaced"]
    now = hands_of(api, path)
    assert (now[1] == first[1], now[2] == first[2]) == (True, False)


@on_sqlite
def test_a_board_that_has_been_played_is_not_dealt_but_its_cards_can_be_discarded(api, path):
    api.post(f"{path}/deals", {"boards": [1]})
    api.post(f"{path}/results", {"board": 1, "ns": "1", "ew": "2", "score_ns": 420})
    api.post(f"{path}/releases", {"boards": [2]})
    table = api.table(path.split("/")[2], "bridge", api.players("N", "E", "S", "W"), scoring="duplicate")
    api.act(table, {"type": "deal", "board": 3})
    size = api.size()
    for board in (1, 2, 3):
        assert api.post(f"{path}/deals", {"boards": [board, 4], "again": True}, 422)["rule"] == "board_in_play"
    assert api.size() == size

    api.post(f"{path}/deals/discards", {"boards": [1]})
    assert hands_of(api, path) == {}
    assert api.get(path)["boards"][0]["results"][0]["score_ns"] == 420
    assert api.post(f"{path}/deals/discards", {"boards": [1]}, 422)["rule"] == "not_dealt"
