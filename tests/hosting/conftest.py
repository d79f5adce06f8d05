import shutil

import pytest

from service.usecases.installation import Installation
from tests.support.api import Api
from tests.support.processes import serving


@pytest.fixture(scope="module")
def hall(migrated_sqlite, tmp_path_factory):
    """A club on SQLite that the tests of one file share."""
    folder = tmp_path_factory.mktemp("hall")
    shutil.copy(migrated_sqlite, folder)
    with Installation(folder) as installation:
        yield Api.for_new_club(installation)


@pytest.fixture(scope="module")
def server(hall):
    with serving(hall.installation.folder, CARDNIGHT_LOCK_WAIT="1") as started:
        yield started
