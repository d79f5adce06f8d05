"""Bringing a database to the schema that this release expects."""

from collections.abc import Callable
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

import sqlalchemy as sa

import migrations
from events.refusal import Refusal
from service.storage.database import Database, Transaction

if TYPE_CHECKING:
    from alembic.config import Config

# Known here so that opening an up-to-date database does not load Alembic.
HEAD = "0017"
_MIGRATION_LOCK = 0x63617264  # any constant shared by all nodes
_ALEMBIC = Lock()  # it keeps its connection in a global, and two backups may make their schemas at once


def migrate(database: Database, before_upgrade: Callable[[], object] | None = None) -> None:
    """Make or upgrade the schema in one transaction. `before_upgrade` runs only if there is data to lose."""
    with database.reading() as transaction:
        found = revision(transaction)
    if found == HEAD:
        return
    if found is not None:
        must_be_known(found)
        if before_upgrade:
            before_upgrade()
    if database.dialect == "sqlite":
        with database.maintaining() as connection:
            connection.cursor.execute("PRAGMA journal_mode=WAL").fetchall()
    with database.writing() as transaction:
        if database.dialect == "postgresql":
            transaction.core.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        upgrade(transaction, "head")


def must_be_known(found: str) -> None:
    """Refuse a revision of the schema that this release has no migration for."""
    from alembic.script import ScriptDirectory

    if found not in {script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()}:
        raise newer_database()


def newer_database() -> Refusal:
    return Refusal("newer_database", "This database was made by a newer Cardnight. Upgrade to open it.")


def upgrade(transaction: Transaction, target: str) -> None:
    from alembic import command

    config = _config()
    config.attributes["connection"] = transaction.core
    # Alembic leaves the commit to a caller whose connection is already in a transaction.
    transaction.core.execute(sa.select(1)).all()
    with _ALEMBIC:
        command.upgrade(config, target)


def _config() -> "Config":
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(Path(migrations.__file__).parent).replace("%", "%%"))
    return config


def revision(transaction: Transaction) -> str | None:
    if not sa.inspect(transaction.core).has_table("alembic_version"):
        return None
    found: str | None = transaction.core.scalar(sa.text("SELECT version_num FROM alembic_version"))
    return found
