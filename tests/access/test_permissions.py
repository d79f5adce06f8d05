"""Every route, tried by every kind of caller, against permissions.txt."""

import json
import re
import shutil
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl

import pytest

from service.api.routing import PREFIX
from service.app import create_app
from service.usecases.club.founding import found_club
from service.usecases.files.exporting import EXPORTS
from service.usecases.installation import Installation
from tests.support.access import as_player, as_scorer, two_tables, with_roles
from tests.support.api import Api
from tests.support.samples import sample

STAFF = {"admin", "director", "treasurer", "auditor"}
INSIDERS = STAFF | {"scorer", "other-scorer", "player", "other-player"}
OUTSIDERS = {"no-token", "other-club"}
GROUPS = {"staff": STAFF, "insiders": INSIDERS, "anyone": INSIDERS | OUTSIDERS | {"results"}}
# These turn down what was typed, after the caller has been let in.
NOT_ABOUT_THE_CALLER = {"bad_login", "bad_pin", "wrong_password"}


class Row(NamedTuple):
    method: str
    address: str
    allowed: set[str]
    body: str


def read_rows():
    for line in Path(__file__).with_name("permissions.txt").read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            words, _, body = line.partition(" + ")
            method, address, *who = words.split()
            yield Row(method, address, set().union(*(GROUPS.get(word, {word}) for word in who)), body or "{}")


ROWS = list(read_rows())


@pytest.fixture(scope="module")
def site(tmp_path_factory, migrated_sqlite):
    """An app, its OpenAPI document, and another club's token with every role."""
    folder = tmp_path_factory.mktemp("permissions")
    shutil.copy(migrated_sqlite, folder)
    with Installation(folder) as installation:
        app = create_app(installation)
        yield app, app.test_client().get("/api/v1/openapi.json").json, found_club(installation, "other")["token"]


def furnished_club(app, name):
    """A token for each kind of insider, and the ids of what `scorer` and `player` may reach."""
    installation = app.extensions["cardnight"]
    api = Api.for_new_club(installation, name, app)
    hall = two_tables(api)
    table, players = hall.table, hall.players
    api.act(table, {"type": "result", "contract": "pass", "board": 1})
    callers = {role: with_roles(api, role) for role in (*STAFF, "results")}
    callers |= {"scorer": as_scorer(api, table), "other-scorer": as_scorer(api, hall.other)}
    callers |= {"player": as_player(api, players[0]), "other-player": as_player(api, players[4])}
    dispute = callers["scorer"].post(f"/tables/{table}/disputes", {"step": 0, "text": "Somebody bid."})["id"]
    ids = {"night": hall.night, "table": table, "player": players[0], "dispute": dispute}
    return api, {who: caller.token for who, caller in callers.items()}, ids


def filled(text, ids):
    return re.sub(r"<(\w+)>", lambda gap: ids.get(gap[1], "0"), text)


def rule_of(app, row):
    path = "/api/v1/clubs/any" + filled(row.address.partition("?")[0], {})
    return app.url_map.bind("localhost").match(path, row.method, return_rule=True)[0].rule


def request_for(row, app, document, ids):
    operation = document["paths"][re.sub(r"<(?:[^:>]+:)?(\w+)>", r"{\1}", rule_of(app, row))][row.method.lower()]
    path, _, stated_query = filled(row.address, ids).partition("?")
    query = {
        parameter["name"]: sample(parameter["schema"], document, ids, parameter["name"])
        for parameter in operation.get("parameters", [])
        if parameter["in"] == "query" and parameter.get("required")
    }
    request = {"method": row.method, "query_string": query | dict(parse_qsl(stated_query))}
    if content := operation.get("requestBody", {}).get("content", {}).get("application/json"):
        request["json"] = sample(content["schema"], document, ids) | json.loads(filled(row.body, ids))
    return path, request


def outcome_of(reply):
    rule = reply.json["rule"] if reply.status_code >= 400 else None
    assert reply.status_code < 500, reply.text
    assert rule != "malformed", f"This never reached the check of roles. Add fields to its row. {reply.text}"
    return reply.status_code if reply.status_code in (401, 403) and rule not in NOT_ABOUT_THE_CALLER else "let in"


def test_every_route_has_a_row(site):
    app, _, _ = site
    routes = {
        (method, rule.rule)
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if rule.rule.startswith("/api/") and rule.rule != "/api/v1/openapi.json"
    }

    unlisted = routes - {(row.method, rule_of(app, row)) for row in ROWS}

    assert not unlisted, "Add to permissions.txt:\n" + "\n".join(
        f"{method} {rule.removeprefix(PREFIX)}" for method, rule in sorted(unlisted)
    )
    assert all(row.allowed <= GROUPS["anyone"] for row in ROWS)


def test_every_kind_of_export_has_a_row():
    assert {f"/exports/{kind}" for kind in EXPORTS} <= {row.address.partition("?")[0] for row in ROWS}


@pytest.mark.parametrize("row", ROWS, ids=lambda row: f"{row.method} {row.address}")
def test_a_route_lets_in_those_on_its_row_and_nobody_else(site, row):
    app, document, foreign_token = site
    api, tokens, ids = furnished_club(app, f"club-{ROWS.index(row)}")
    tokens |= {"no-token": None, "other-club": foreign_token}
    path, request = request_for(row, app, document, ids)

    def outcomes(callers):
        headers = {who: {"Authorization": f"Bearer {tokens[who]}"} if tokens[who] else {} for who in sorted(callers)}
        return {who: outcome_of(api.client.open(api.prefix + path, headers=headers[who], **request)) for who in headers}

    # The refused go first, since the others may close the night or void a token.
    size, refused = api.size(), tokens.keys() - row.allowed
    assert outcomes(refused) == {who: 401 if who in OUTSIDERS else 403 for who in refused}
    assert api.size() == size
    assert outcomes(row.allowed) == dict.fromkeys(row.allowed, "let in")
