import re

import pytest

from service.usecases.callers import STAFF
from service.usecases.files.exporting import EXPORTS
from tests.support.access import with_roles
from tests.support.bridge_files import score_table
from tests.support.databases import on_sqlite
from tests.support.pages import Reader
from tests.support.treasury import busy_night

pytestmark = on_sqlite


@pytest.mark.parametrize("role", STAFF)
def test_the_exports_offered_are_those_that_the_role_may_take(api, role):
    api.send("POST", "/imports", 201, data=score_table(1, "1 2 4S N 10 420 -", "3 4 4S N 9 - 50"))
    [night] = api.items("/nights")
    for path in ("deals", "releases"):
        api.post(f"/nights/{night['id']}/duplicate/{path}", {"boards": [2]})
    scopes = dict.fromkeys(EXPORTS, "club") | dict.fromkeys(("usebio", "deals"), f"night:{night['id']}")
    del scopes["deals"]  # offered with a night's deals, and not on this page
    pages = Reader(with_roles(api, role))
    offered = set(re.findall(r'name="kind" value="([^"]+)"', pages.html("/exports")))
    replies = {kind: pages.client.get(f"/riverside/exports/file?kind={kind}&scope={scopes[kind]}") for kind in scopes}
    assert {kind: reply.status_code for kind, reply in replies.items()} == {
        kind: 200 if kind in offered else 403 for kind in replies
    }
    for reply in replies.values():
        reply.close()


def test_an_export_of_one_night_is_the_same_file_as_the_api_gives(api):
    night = busy_night(api).night
    with Reader(api).client.get(f"/riverside/exports/file?kind=standings-csv&scope=night:{night}") as reply:
        assert reply.headers["Content-Disposition"] == "attachment; filename=riverside-standings-csv.csv"
        assert reply.data == api.get("/exports/standings-csv", night=night) != api.get("/exports/standings-csv")
