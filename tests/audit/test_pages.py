from tests.support.databases import on_sqlite
from tests.support.pages import Reader
from tests.support.shif import whole_game
from tests.support.treasury import busy_night

pytestmark = on_sqlite


def test_the_audit_runs_on_request_and_links_each_finding(api):
    busy, pages = busy_night(api), Reader(api)
    twice = busy.till.buy_in(busy.players[0])["position"]
    count = busy.till.count(cash_box=9000)["position"]
    assert "checked" not in pages.read("/audit")

    html = pages.html("/audit", scope=f"night:{busy.night}")
    assert "The record is whole" in html
    assert "The cash box was counted at €90.00, and the books said €100.00." in html
    assert f'href="/riverside/books/entries/{twice}"' in html
    assert f'href="/riverside/books/counts/{count}"' in html
    assert "worth a look" not in pages.read("/audit", scope=f"night:{api.night('2026-03-21')}")


def test_a_finding_at_a_table_leads_to_its_step(api):
    busy = busy_night(api)
    night = busy.till.next_night("2026-03-21")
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
