import pytest

from tests.support.treasury import busy_night


@pytest.fixture
def busy(api):
    return busy_night(api)
