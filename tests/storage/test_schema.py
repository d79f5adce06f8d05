import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from events.catalogue import LAYOUTS
from events.refusal import Refusal, Unavailable
from service.cli.output import complain
from service.storage.guards import missing_guards
from service.storage.migrating import HEAD, revision
from service.storage.schema import metadata
from service.usecases.installation import Installation
from tests.support.databases import on_sqlite
from tests.support.tampering import sql


def test_migrations_make_exactly_the_schema_that_storage_expects(api):
    with api.installation.database.reading() as transaction:
        assert compare_metadata(MigrationContext.configure(transaction.core), metadata) == []
        assert revision(transaction) == HEAD
        assert missing_guards(transaction) == []


def test_a_newer_database_is_refused(installation, database_url):
    sql(installation, "UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(Refusal, match="newer Cardnight") as refused:
        Installation(installation.folder, database_url)
    assert complain(refused.value) == 1


def test_the_database_itself_refuses_to_change_the_log(api):
    statements = ["UPDATE events SET type = 'x'", "DELETE FROM events"]
    if api.installation.database.dialect == "sqlite":
        rest = "type, command, record, hashes"
        statements += [
            f"INSERT OR REPLACE INTO events SELECT club, position, 'other', version, {rest} FROM events",
            f"INSERT OR REPLACE INTO events SELECT club, 99, stream, version, {rest} FROM events",
            f"INSERT OR REPLACE INTO events (rowid, club, position, stream, version, {rest})"
            f" SELECT rowid, club, 99, 'other', version, {rest} FROM events",
        ]
    else:
        statements += ["TRUNCATE events", "SET LOCAL session_replication_role = replica; DELETE FROM events"]
    for statement in statements:
        with pytest.raises(Unavailable, match="append-only"):
            sql(api.installation, statement)
    assert api.get("/audit") == {"ok": True, "events": 1, "findings": []}


@on_sqlite
def test_sqlite_finds_rows_by_their_indexes(installation):
    indexed = [(layout.table, index[0]) for layout in LAYOUTS.values() for index in layout.indexes]
    assert len(indexed) > 10
    for table, column in indexed:
        [plan] = sql(installation, f"EXPLAIN QUERY PLAN SELECT * FROM {table} WHERE club = 'c' AND {column} = 1")
        assert f"{column}=?" in plan[-1], plan
