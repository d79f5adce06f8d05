"""Looking into a club's database, and keeping a test to SQLite."""

from contextlib import contextmanager

import pytest

from service.storage.read import Read

on_sqlite = pytest.mark.parametrize("database_url", [None], ids=["sqlite"])


@contextmanager
def reading(api):
    club = api.installation.club_id(api.club)
    with api.installation.database.reading() as transaction:
        yield Read(transaction, club)


def sqlite_steps(club, ask, every=1):
    """What `ask(log)` costs in steps of SQLite's machine, which unlike seconds are the same on every run."""
    taken = []
    with club.installation.database.reading() as transaction:
        connection = transaction.core.connection.driver_connection
        connection.set_progress_handler(lambda: taken.append(1), every)
        ask(Read(transaction, club.club_id))
        connection.set_progress_handler(None, 0)
    return len(taken)
