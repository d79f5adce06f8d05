"""A table's page stays light at its fullest."""

import re
from random import Random
from urllib.parse import urljoin

import pytest

from events.games.cards import PACKS
from events.games.registry import PACKAGES
from service.simulation import simulator
from tests.support.databases import on_sqlite
from tests.support.pages import HEAVIEST_PAGE, Reader

pytestmark = on_sqlite


def scorer_at(api, table):
    reader = Reader(api, kind=None)
    reader.html("/t/" + api.post(f"/tables/{table}/pass")["secret"])
    return reader


def weight(reader, table):
    """The page with every style and script that it loads, uncompressed."""
    html = reader.html(f"/tables/{table}")
    assert "<b>&" not in html
    waiting, sizes = re.findall(r'"(/_/static/[^"]+)"', html), {}
    while waiting:
        if (address := waiting.pop()) not in sizes:
            reply = reader.client.get(address)
            assert reply.status_code == 200, address
            sizes[address] = len(reply.data)
            waiting += [urljoin(address, module) for module in re.findall(r'"(\.[./\w-]+\.js)"', reply.text)]
    return len(html.encode()) + sum(sizes.values())


def weights(api, table, *stages):
    """Before the first group of actions, and after each."""
    reader = scorer_at(api, table)
    found = [weight(reader, table)]
    for actions in stages:
        api.act(table, *actions)
        found.append(weight(reader, table))
    return found


def people(api, count):
    return api.players(*(f"<b>&=1+1 Player {number}" for number in range(count)))


@pytest.mark.parametrize("is_open", [False, True])
def test_lotto_for_sixteen_is_light_enough(api, is_open):
    *players, caller = people(api, 17)
    pack, table = PACKS[52], api.table(api.night(), "card-lotto", players, caller=caller)
    hands = {"hands": {player: pack[seat * 3 : seat * 3 + 3] for seat, player in enumerate(players)}} if is_open else {}
    deal, basta = {"type": "deal", "by": caller, **hands}, {"type": "basta", "by": caller, "piles": [20, 10, 6, 4, 3]}
    calls = [{"type": "call", "by": caller, "card": card} for card in pack[:44]]
    assert max(weights(api, table, [deal], [basta], calls)) < HEAVIEST_PAGE


def test_picket_with_the_largest_pack_is_light_enough(api):
    players, cards = people(api, 5), [f"king-of-wolves-{number}" for number in range(100)]
    pack = [{"card": card, "value": 5} for card in cards]
    table = api.table(api.night(), "picket", players, pack=pack, picket=cards[:6])
    deal = {"type": "deal", "by": players[-1], "hands": {players[0]: cards[:6]}}
    bets = [{"type": "bet", "by": by, "chips": 100} for by in players]
    assert max(weights(api, table, [deal], bets)) < HEAVIEST_PAGE


def test_members_only_for_five_is_light_enough(api):
    players = people(api, 5)
    table = api.table(api.night(), "members-only", players)
    deal = {"type": "deal", "by": players[-1], "up": ["tea", "tea"], "hands": {players[1]: ["umbrella"] * 7}}
    play = {"type": "play", "by": players[0], "cards": ["hat", "hat"]}
    assert max(weights(api, table, [deal, play])) < HEAVIEST_PAGE


@pytest.mark.parametrize("game", PACKAGES)
def test_the_page_of_a_full_table_is_light_enough(api, game):
    playing = simulator(game)
    people = api.players(*(f"Player Withalongname {number}" for number in range(playing.PARTICIPANTS[-1])))
    record = playing.simulate(Random(1), people, 2)
    table = api.table(api.night(), game, record["players"], **record["options"])
    seeing_all_hands, found, before = Reader(api), [], None

    for action in record["actions"][:60]:
        if action["type"] != before and len(found) < 12:
            found.append(weight(seeing_all_hands, table))
        api.act(table, action)
        before = action["type"]

    assert max(found) < HEAVIEST_PAGE
