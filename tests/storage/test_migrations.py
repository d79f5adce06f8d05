"""A released migration never changes what it does."""

import ast
import gzip
import sqlite3
from contextlib import closing

from service.storage.database import Database
from service.storage.migrating import upgrade
from tests.support.needs import ROOT

MAY_BE_IMPORTED = {"alembic", "sqlalchemy", "collections", "typing"}


def schema_of(path):
    with closing(sqlite3.connect(path)) as connection:
        return sorted(connection.execute("SELECT type, name, tbl_name, sql FROM sqlite_master"))


def test_the_first_migration_makes_the_schema_of_the_first_release(tmp_path):
    released = tmp_path / "released.db"
    released.write_bytes(gzip.decompress((ROOT / "tests/promises/format-1/database.gz").read_bytes()))

    with closing(Database(tmp_path / "made.db")) as database, database.writing() as transaction:
        upgrade(transaction, "0001")

    assert schema_of(tmp_path / "made.db") == schema_of(released)


def test_no_other_file_can_change_a_migration():
    paths = list((ROOT / "migrations/versions").glob("*.py"))
    assert paths
    for path in paths:
        nodes = list(ast.walk(ast.parse(path.read_bytes())))
        imported = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
        imported += [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
        assert {name.partition(".")[0] for name in imported} <= MAY_BE_IMPORTED, path.name
