import pytest

from events.catalogue import LAYOUTS
from events.refusal import Refusal
from service.usecases.audit.auditing import rebuild
from service.usecases.context import operator_of
from tests.support import shif
from tests.support.tampering import sql, tamper


def test_rebuild_restores_identical_replies_from_the_log_alone(api):
    table = shif.played(api)
    paths = ["/players", "/tables", f"/tables/{table.id}/replay", "/standings", f"/standings?night={table.night}"]
    paths += ["/ledger/balances", "/ledger/balances?as_of=12", "/audit"]
    before = [api.send("GET", path, 200) for path in paths]
    for layout in LAYOUTS.values():
        sql(api.installation, f"DELETE FROM {layout.table}")
    assert api.items("/standings") == []

    assert rebuild(operator_of(api.installation, api.club)) == {"events": api.size()}

    assert [api.send("GET", path, 200) for path in paths] == before


def test_rebuild_takes_in_what_is_recorded_meanwhile(api):
    table = shif.seated(api)
    api.act(table.id, table.actions[0])
    sql(api.installation, "UPDATE proj_balances SET balance = 1000")
    sql(api.installation, "INSERT INTO proj_balances SELECT id, 'stray', 'chips', 1 FROM clubs")

    rebuild(operator_of(api.installation, api.club), lambda *_: api.act(table.id, *table.actions[1:]))

    assert api.balances() == dict(zip(table.players, (-3, -3, -3, 12, -3), strict=True))
    assert api.get("/audit")["ok"]


def test_a_damaged_log_is_not_rebuilt_from(api):
    shif.played(api)
    balances = api.balances()
    tamper(api.installation, "DELETE FROM events WHERE position = 11")
    with pytest.raises(Refusal, match="position 11"):
        rebuild(operator_of(api.installation, api.club))
    assert api.balances() == balances
