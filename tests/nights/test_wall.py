import json
import re
from random import Random

from service.simulation import simulator
from service.usecases.access.authentication import authenticate
from service.usecases.nights.wall import show_wall
from tests.support.access import with_roles
from tests.support.databases import on_sqlite
from tests.support.pages import AWKWARD_NAME, Reader


@on_sqlite
def test_the_wall_shows_no_hand_whatever_the_laptop_may_see(api):
    players, night = api.players("Ann", "Bob", "Cy", "Di", "Ed"), api.night()
    record = simulator("shif-shof-shum").simulate(Random(1), players, 1)
    table = api.table(night, "shif-shof-shum", record["players"], **record["options"])
    for action in record["actions"]:
        api.act(table, action)
        if "hands" in action:
            break
    for laptop in (api, with_roles(api, "director", player=players[0])):
        assert '"cards": ["' in json.dumps(laptop.get(f"/tables/{table}")["view"]["hands"])
        (shown,) = show_wall(authenticate(api.installation, api.club, laptop.token))["in_play"]
        assert not any(hand["cards"] for hand in shown["felt"]["view"]["hands"].values())
        assert set(re.findall('class="card (\\w+)', Reader(laptop).html("/wall"))) == {"back"}


@on_sqlite
def test_the_wall_keeps_duplicate_boards_to_their_tables(api):
    assert "has not begun" in Reader(api).read("/wall")
    api.table(api.night(), "bridge", api.players("Ann", "Bob", "Cy", AWKWARD_NAME), scoring="duplicate")
    assert f"Table 1: Bridge Ann Bob Cy {AWKWARD_NAME} Standings" in Reader(api).read("/wall")
