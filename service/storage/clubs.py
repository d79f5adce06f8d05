"""The clubs of an installation. A club's id is random and permanent; its short name is only an alias."""

import sqlalchemy as sa

from service.storage.database import Transaction
from service.storage.projection_versions import record_current_versions
from service.storage.schema import clubs, heads
from service.storage.statements import Statement, given

_BY_NAME = Statement(sa.select(clubs.c.id).where(given(clubs.c.name)))


def club_id(transaction: Transaction, name: str) -> str | None:
    found = name.isprintable() and transaction.rows(_BY_NAME, name)
    return found[0][0] if found else None


def all_clubs(transaction: Transaction) -> dict[str, str]:
    """Return every club's id, by its name."""
    return {club.name: club.id for club in transaction.core.execute(sa.select(clubs).order_by(clubs.c.name))}


def add_club(transaction: Transaction, new_id: str, name: str) -> None:
    transaction.core.execute(sa.insert(clubs).values(id=new_id, name=name))
    transaction.core.execute(sa.insert(heads).values(club=new_id, size=0, edge=b""))
    record_current_versions(transaction, new_id)
