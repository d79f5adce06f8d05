"""Each limit in docs/deployment.md: the page's own figure is the last that passes, and one more gets a 4xx."""

import json
import re

import pytest

from tests.support import shif
from tests.support.access import sign_in
from tests.support.databases import on_sqlite
from tests.support.needs import ROOT

SECTION = (ROOT / "docs" / "deployment.md").read_text("utf-8").partition("## Limits\n")[2].partition("\n## ")[0]
UNITS = {"": 1, "KiB": 2**10, "MiB": 2**20}
STATED = {
    what: (int(figure.replace(",", "")) * UNITS[unit], int(status))
    for what, figure, unit, status in re.findall(r"^\| (.+?) \| ([\d,]+) ?(\w*) \| (\d+) \|$", SECTION, re.MULTILINE)
}


def post(api, path, body, **headers):
    sent = body if isinstance(body, bytes) else json.dumps(body)
    return api.client.post(api.prefix + path, data=sent, headers=api.headers | headers, content_type="application/json")


# Each of these readies a club, and gives a function that sends a request of some size.


def body(api, _most):
    return lambda size: post(api, "/players", b'{"name": "Ann"}'.ljust(size))


def upload(api, _most):
    return lambda size: post(api, "/imports?format=records", b"\xff" * size)


def nesting(api, _most):
    return lambda depth: post(api, "/players", b"[" * depth + b"]" * depth)


def key(api, _most):
    return lambda length: post(api, "/players", {"name": "Ann"}, **{"Idempotency-Key": "k" * length})


def name(api, _most):
    return lambda length: post(api, "/players", {"name": "n" * length})


def note(api, _most):
    table = shif.played(api)
    return lambda length: post(api, f"/tables/{table.id}/disputes", {"step": 1, "text": "n" * length})


def page(api, _most):
    return lambda items: api.client.get(f"{api.prefix}/players?limit={items}", headers=api.headers)


def changes(api, _most):
    path = f"/tables/{shif.played(api).id}/corrections"
    return lambda count: post(api, path, {"reason": "Slips", "changes": [{"step": 1, "with": None}] * count})


def results(api, _most):
    entered, row = {"night": api.night(), "game": "picket"}, {"player": api.players("Ann")[0], "points": 1}
    return lambda count: post(api, "/results", entered | {"rows": [row] * count})


def draw(api, _most):
    path, [ann] = f"/nights/{api.night()}/seatings", api.players("Ann")
    return lambda count: post(api, path, {"tables": [{"game": "picket", "people": 2}], "players": [ann] * count})


def stacks(api, _most):
    path = f"/nights/{api.night()}/counts"
    return lambda count: post(api, path, {"stacks": {f"p{number}": 1 for number in range(count)}})


def prizes(api, _most):
    path = f"/nights/{shif.played(api).night}/prizes"
    return lambda count: post(api, path, {"amounts": [1] * count})


def actions(api, most):
    top_up = {"type": "top_up", "by": "Ann", "chips": 1}
    record = {"game": "picket", "players": ["Ann", "Bob"], "actions": [top_up] * (most - 1)}
    [table] = post(api, "/imports", record).json["tables"]
    ann = api.get(f"/tables/{table}")["players"][0]
    return lambda _number: post(api, f"/tables/{table}/actions", top_up | {"by": ann})


def passwords(api, most):
    for _ in range(most - 1):
        sign_in(api, "nobody", status=401, address="127.0.0.1")
    return lambda _number: post(api, "/sessions", {"login": "nobody", "password": "a wrong one"})


def pins(api, most):
    for _ in range(most - 1):
        post(api, "/table-sessions", {"pin": "0"})
    return lambda _number: post(api, "/table-sessions", {"pin": "0"})


PROBES = {
    "bytes in a JSON body": body,
    "bytes in an uploaded file": upload,
    "levels of nesting in JSON": nesting,
    "characters in an idempotency key": key,
    "characters in a name": name,
    "characters in a note or reason": note,
    "items in one page of a list": page,
    "changes in one correction": changes,
    "rows of entered results": results,
    "people in one draw for seats": draw,
    "stacks in one count": stacks,
    "prizes in one list": prizes,
    "actions at one table, besides its end": actions,
    "wrong passwords from one address in 15 minutes": passwords,
    "wrong PINs from one address in 15 minutes": pins,
}


def test_every_stated_limit_is_tried():
    assert PROBES.keys() == STATED.keys()


@on_sqlite
@pytest.mark.parametrize("what", PROBES)
def test_one_past_the_limit_is_refused_and_stores_nothing(api, what):
    most, status = STATED[what]
    send = PROBES[what](api, most)
    within = send(most)
    checkpoint = api.get("/checkpoint")

    past = send(most + 1)

    assert (past.status_code, past.mimetype) == (status, "application/problem+json"), past.text
    # A request at the limit may be refused for what it says, but not for its size.
    assert within.status_code < 500
    assert within.json.get("detail") != past.json["detail"]
    assert status == 429 or str(most) in past.json["detail"]
    assert api.get("/checkpoint") == checkpoint


@on_sqlite
def test_a_correction_too_large_for_one_event_is_refused(api):
    table = api.table(api.night(), "bridge", api.players(*"NESW"), scoring="duplicate")
    passed_out = {"type": "result", "contract": "pass", "board": 1}
    api.act(table, passed_out)
    correction = {"reason": "Left out", "changes": [{"before": 0, "insert": [passed_out] * 2000}]}

    problem = api.post(f"/tables/{table}/corrections", correction, status=413)

    assert problem["rule"] == "event_too_large"
    assert f"{int(re.search('[0-9]+', problem['detail'])[0]):,} bytes" in SECTION
    assert api.get(f"/tables/{table}")["version"] == 2
