"""Damage to SQLite's file that leaves the log whole, and damage that does not."""

import pytest

from events.refusal import Refusal, Unavailable
from service.usecases.audit.auditing import rebuild
from service.usecases.installation import DATABASE_FILE, Installation
from service.usecases.proofs.backups import back_up
from service.usecases.proofs.restoring import restore
from tests.support.api import Api
from tests.support.damage import flip_bit, flip_within, is_intact
from tests.support.databases import on_sqlite
from tests.support.pages import Reader
from tests.support.processes import cardnight_json
from tests.support.proofs import errors, leaves
from tests.support.tampering import sql, stored_record
from tests.support.till import Till

pytestmark = on_sqlite


@pytest.fixture
def statement(api):
    """The address of a statement with two lines of chips. The database's one file holds everything."""
    till = Till(api, "Ann")
    for chips in (30, 40):
        till.enter("issue", till.players[0], chips)
    with api.installation.database.maintaining() as connection:
        connection.cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
    return f"/players/{till.players[0]}/statement"


def damage_index(api, statement):
    flip_within(api.installation.database.path, "proj_ledger_account_unit_position", statement.split("/")[2].encode())
    sql(api.installation, "PRAGMA shrink_memory")  # or the page would be read from the cache


def test_a_damaged_index_is_found_and_rebuilt_while_the_database_is_open(api, club, statement):
    whole = api.get(statement)["items"]
    damage_index(api, statement)
    assert api.get(statement)["items"] != whole
    before, report = leaves(api), api.get("/audit")
    assert (errors(report), report["events"]) == ([("file", None)], len(before))

    assert rebuild(club) == {"events": len(before)}

    assert (api.get(statement)["items"], leaves(api)) == (whole, before)
    api.players("Cy")
    assert api.get("/audit")["ok"]
    assert sql(api.installation, "PRAGMA journal_mode") == [("wal",)]
    [kept] = api.installation.backups.path.glob("*-replaced.damaged")
    assert not is_intact(kept)


def test_a_restored_file_does_not_inherit_a_damaged_index(api, statement, tmp_path):
    whole = api.get(statement)["items"]
    damage_index(api, statement)
    back_up(api.installation, tmp_path / "faithful.backup")
    assert not is_intact(tmp_path / "faithful.backup")

    restore(tmp_path / "faithful.backup", tmp_path / "elsewhere")

    assert is_intact(tmp_path / "elsewhere" / DATABASE_FILE)
    with Installation(tmp_path / "elsewhere") as installation:
        assert Api(installation, api.club, api.token).get(statement)["items"] == whole


def test_a_file_whose_log_is_damaged_too_is_left_as_it_is(api, club, statement):
    path, record = api.installation.database.path, stored_record(api.installation, 2)
    flip_bit(path, path.read_bytes().rindex(record) + record.index(b'"salt":"') + 9)
    damage_index(api, statement)
    assert {("file", None), ("hashes", 2)} <= set(errors(api.get("/audit")))
    assert "Work the totals out again" not in Reader(api).read("/audit", scope="club")

    with pytest.raises(Refusal, match="Restore an earlier backup"):
        rebuild(club)

    assert not is_intact(path)


def test_a_column_whose_name_is_damaged_is_found_though_sqlite_passes_it(api, club, statement):
    path = api.installation.database.path
    flip_bit(path, path.read_bytes().rindex(b"password_hash TEXT"))
    assert is_intact(path)
    assert errors(api.get("/audit")) == [("file", None)]
    rebuild(club)
    assert api.get("/audit")["ok"]


def test_the_commands_work_on_a_file_that_cannot_be_opened(api, statement):
    path, size = api.installation.database.path, api.size()
    api.installation.close()
    flip_bit(path, path.read_bytes().rindex(b"CREATE INDEX proj_ledger_night_position") + 8, bit=7)
    with pytest.raises(Unavailable, match="malformed database schema"):
        Installation(path.parent)

    assert errors(cardnight_json("audit", "--club", api.club, status=1)) == [("file", None)]
    assert cardnight_json("rebuild", "--club", api.club) == {"events": size}

    assert is_intact(path)
