"""Two real server processes on one database, as the role that docs/deployment.md describes."""

import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import psycopg
import pytest

from service.usecases.audit.auditing import rebuild
from service.usecases.context import operator_of
from service.usecases.installation import Installation
from tests.support.api import Api
from tests.support.needs import ROOT
from tests.support.processes import serving


@pytest.fixture(scope="module")
def site(postgres, tmp_path_factory):
    folder, owner_url = tmp_path_factory.mktemp("nodes"), postgres.new_database()
    grants = re.search(r"```sql\n(.*?)```", (ROOT / "docs" / "deployment.md").read_text("utf-8"), re.DOTALL)[1]
    with psycopg.connect(owner_url) as owner:
        owner.execute(grants)
    url = owner_url.replace("//cardnight@", "//cardnight_server@")
    with Installation(folder, url) as installation, serving(folder, url) as one, serving(folder, url) as two:
        yield SimpleNamespace(url=url, installation=installation, nodes=(one, two))


def ask(node, api, method, path, body=None, key=None):
    return node.request(method, api.prefix + path, body, api.headers | ({"Idempotency-Key": key} if key else {}))


def club_with_table(site, name):
    api = Api.for_new_club(site.installation, name)
    return api, api.table(api.night(), "bridge", api.players("Ann", "Bob", "Cy", "Di"), scoring="duplicate")


def passed_out(board):
    return {"type": "result", "contract": "pass", "board": board}


def at_once(work, cases):
    with ThreadPoolExecutor(8) as pool:
        return list(pool.map(lambda case: work(*case), cases))


def test_an_action_sent_to_both_nodes_at_once_is_stored_once(site):
    api, table = club_with_table(site, "retries")

    def send(board, node):
        return ask(node, api, "POST", f"/tables/{table}/actions", passed_out(board), key=str(board))

    replies = at_once(send, [(board, node) for board in range(1, 21) for node in site.nodes])

    assert replies[0::2] == replies[1::2]
    assert sorted(reply["step"] for _, reply in replies[0::2]) == list(range(20))
    one, two = (ask(node, api, "GET", f"/tables/{table}")[1] for node in site.nodes)
    assert one == two
    assert one["version"] == 21
    assert api.get("/audit")["ok"]


def test_of_two_nodes_writing_at_one_version_only_one_succeeds(site):
    api, table = club_with_table(site, "races")

    def send(version, node):
        return ask(node, api, "POST", f"/tables/{table}/actions?expected_version={version}", passed_out(version))[0]

    for version in range(1, 11):
        assert sorted(at_once(send, [(version, node) for node in site.nodes])) == [201, 409]


def test_many_clubs_written_through_both_nodes_each_keep_a_whole_log(site):
    clubs = [club_with_table(site, f"club-{number}") for number in range(5)]

    def send(board, api, table):
        return ask(site.nodes[board % 2], api, "POST", f"/tables/{table}/actions", passed_out(board))[0]

    assert Counter(at_once(send, [(board, *club) for board in range(1, 9) for club in clubs])) == {201: 40}
    for api, table in clubs:
        assert [ask(node, api, "GET", f"/tables/{table}")[1]["version"] for node in site.nodes] == [9, 9]
        assert api.get("/audit")["ok"]


def test_a_club_that_is_busy_holds_up_no_other(site):
    (busy, _), (other, table) = club_with_table(site, "busy"), club_with_table(site, "other")

    with psycopg.connect(site.url) as long_command:
        long_command.execute("SELECT 1 FROM heads WHERE club = %s FOR UPDATE", [site.installation.club_id(busy.club)])
        assert ask(site.nodes[0], other, "POST", f"/tables/{table}/actions", passed_out(1))[0] == 201


def test_a_revocation_and_wrong_pins_on_one_node_count_on_the_other(site):
    api, (one, two) = Api.for_new_club(site.installation, "revoking"), site.nodes
    _, issued = ask(one, api, "POST", "/tokens", {"name": "wall", "roles": ["director"]})
    wall = api.with_token(issued["token"])
    assert ask(two, wall, "GET", "/me")[0] == 200

    ask(one, api, "POST", f"/tokens/{issued['id']}/revocation")
    guesses = [ask(node, api, "POST", "/table-sessions", {"pin": "0"})[0] for node in site.nodes * 6]

    assert ask(two, wall, "GET", "/me")[0] == 401
    assert guesses == [401] * 10 + [429] * 2


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE events SET type = 'x'",
        "DELETE FROM events",
        "TRUNCATE events",
        "DROP TABLE events",
        "ALTER TABLE events DISABLE TRIGGER events_no_update",
        "DROP TRIGGER events_no_delete ON events",
        "DROP FUNCTION refuse_change CASCADE",
    ],
)
def test_the_servers_role_cannot_alter_the_log(site, statement):
    with psycopg.connect(site.url) as connection, pytest.raises(psycopg.errors.InsufficientPrivilege):
        connection.execute(statement)


def test_that_role_can_still_rebuild(site):
    api, table = club_with_table(site, "mending")
    with psycopg.connect(site.url) as connection:
        connection.execute("DELETE FROM proj_tables WHERE id = %s", [table])
    assert not api.get("/audit")["ok"]

    rebuild(operator_of(site.installation, api.club))

    assert api.get("/audit")["ok"]
