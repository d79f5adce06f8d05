"""A club too big for memory is audited and rebuilt like any other."""

import pytest

from events.catalogue import LAYOUTS
from service.storage import read, refolding
from service.usecases.audit.auditing import rebuild
from service.usecases.context import operator_of
from tests.support import shif
from tests.support.tampering import sql

DAMAGE = (
    "UPDATE proj_balances SET balance = 13 WHERE balance = 12",
    "INSERT INTO proj_balances SELECT id, 'stray', 'chips', 1 FROM clubs",
    "DELETE FROM proj_results WHERE place = 1",
)


@pytest.fixture
def little_memory(monkeypatch):
    monkeypatch.setattr(refolding, "MOST_ROWS_IN_MEMORY", 0)
    for module in (read, refolding):
        monkeypatch.setattr(module, "BATCH", 3)


def projections(api):
    return {layout.table: set(sql(api.installation, f"SELECT * FROM {layout.table}")) for layout in LAYOUTS.values()}


def test_the_audit_finds_the_same_with_rows_on_the_shelf(api, request):
    shif.played(api)
    for statement in DAMAGE:
        sql(api.installation, statement)
    in_memory = api.get("/audit")["findings"]
    assert [finding["check"] for finding in in_memory].count("projections") == len(DAMAGE)

    request.getfixturevalue("little_memory")

    assert api.get("/audit")["findings"] == in_memory


@pytest.mark.usefixtures("little_memory")
def test_a_rebuild_mends_rows_from_the_shelf(api):
    shif.played(api)
    before = projections(api)
    for statement in (*DAMAGE, "DELETE FROM proj_ledger", "DELETE FROM proj_tables"):
        sql(api.installation, statement)

    rebuild(operator_of(api.installation, api.club))

    assert projections(api) == before


@pytest.mark.usefixtures("little_memory")
def test_a_rebuild_catches_up_from_rows_on_the_shelf(api):
    table = shif.seated(api)
    api.act(table.id, table.actions[0])
    sql(api.installation, "UPDATE proj_balances SET balance = 1000")
    remaining = [table.actions[1:]]

    rebuild(operator_of(api.installation, api.club), lambda *_: remaining and api.act(table.id, *remaining.pop()))

    assert api.balances() == dict(zip(table.players, (-3, -3, -3, 12, -3), strict=True))
    assert api.get("/audit")["ok"]
