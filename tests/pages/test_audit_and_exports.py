import re

import pytest

from service.usecases.callers import STAFF
from service.usecases.exports.exporting import all_exports
from tests.support.access import with_roles
from tests.support.pages import Reader
from tests.support.shif import whole_game
from tests.support.treasury import busy_night

pytestmark = pytest.mark.parametrize("database_url", [None])


def test_the_audit_runs_on_request_and_links_each_finding(api):
    busy, pages = busy_night(api), Reader(api)
    twice = busy.desk.buy_in(busy.players[0])["position"]
    count = busy.desk.count(cash_box=9000)["position"]
    assert "checked" not in pages.read("/audit")

    html = pages.html("/audit", scope=f"night:{busy.night}")
    assert "The record is whole" in html
    assert "The cash box was counted at €90.00, and the books said €100.00." in html
    assert f'href="/riverside/books/entries/{twice}"' in html
    assert f'href="/riverside/books/counts/{count}"' in html
    assert "worth a look" not in pages.read("/audit", scope=f"night:{api.night('2026-03-21')}")


def test_a_finding_at_a_table_leads_to_its_step(api):
    busy = busy_night(api)
    night = busy.desk.next_night("2026-03-21")
    night.enter("issue", busy.players[0], 3)
    without_chips = api.players("Flo", "Gus", "Hal", "Ivy", "Jo")
    table = api.table(night.night, "shif-shof-shum", without_chips, chips=3)
    api.act(table, *whole_game(*without_chips))
    finding = next(found for found in api.get("/audit")["findings"] if found["check"] == "overdrawn")
    assert f'/tables/{table}/replay?position={finding["position"]}"' in Reader(api).html("/audit", scope="club")


def test_a_damaged_total_is_an_error(api):
    busy_night(api)
    with api.installation.database.writing() as transaction:
        transaction.core.exec_driver_sql("UPDATE proj_balances SET balance = 1 WHERE account = 'cash-box'")
    shown = Reader(api).read("/audit", scope="club")
    assert "The record has errors" in shown
    assert "Stored totals differ from the record" in shown


@pytest.mark.parametrize("role", STAFF)
def test_the_exports_offered_are_those_that_the_role_may_take(api, role):
    pages = Reader(with_roles(api, role))
    offered = set(re.findall(r'name="kind" value="([^"]+)"', pages.html("/exports")))
    replies = {kind: pages.client.get(f"/riverside/exports/file?kind={kind}&scope=club") for kind in all_exports()}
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
