from datetime import UTC, datetime, timedelta

import pytest

from service.usecases.access import passwords
from tests.support.access import two_tables


@pytest.fixture(autouse=True)
def _quick_hashes(monkeypatch):
    monkeypatch.setattr(passwords, "COST", (16, 1, 1))


@pytest.fixture
def wait(installation):
    """Moves the installation's clock on."""

    def move_on(**span):
        moment = installation.clock() + timedelta(**span)
        installation.clock = lambda: moment

    installation.clock = lambda: datetime(2026, 3, 14, 19, tzinfo=UTC)
    return move_on


@pytest.fixture
def hall(api):
    return two_tables(api)
