import shutil
from importlib.util import find_spec

import flask
import pytest
from hypothesis import settings

from service.app import create_app
from service.hosting.settings import Settings
from service.usecases.context import operator_of
from service.usecases.demo.hall import MEMBERS
from service.usecases.demo.season import make_demo
from service.usecases.duplicate import solver
from service.usecases.installation import DATABASE_FILE, Installation
from tests.support.api import Api
from tests.support.needs import missing
from tests.support.postgres import Postgres
from tests.support.shapes import reply_schemas, undeclared
from tests.support.treasury import busy_night

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def _postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(scope="module")
def postgres(_postgres):
    yield _postgres
    _postgres.drop_databases()


@pytest.fixture(scope="session")
def migrated_sqlite(tmp_path_factory):
    folder = tmp_path_factory.mktemp("migrated")
    Installation(folder).close()
    return folder / DATABASE_FILE


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request):
    """None for SQLite. Tests that use it, or `installation` or `api`, run on both databases."""
    return None if request.param == "sqlite" else request.getfixturevalue("postgres").new_database()


@pytest.fixture
def installation(tmp_path, database_url, migrated_sqlite):
    folder = tmp_path / "data"
    folder.mkdir()
    if database_url is None:
        shutil.copy(migrated_sqlite, folder)
    with Installation(folder, database_url) as opened:
        yield opened


@pytest.fixture(scope="session")
def _app(migrated_sqlite, tmp_path_factory):
    folder = tmp_path_factory.mktemp("unused")
    shutil.copy(migrated_sqlite, folder)
    with Installation(folder) as opened:
        app = create_app(opened, Settings())
    app.extensions["undeclared"] = found = set()

    @app.after_request
    def note_undeclared_fields(response):
        schema = reply_schemas(app.view_functions.get(flask.request.endpoint)).get(response.status_code)
        if schema and response.is_json:
            found.update(undeclared(response.json, schema, flask.request.endpoint))
        return response

    return app


@pytest.fixture
def app(_app):
    """Making an app takes longer than most tests, so they share one. No reply may go beyond its schema."""
    _app.extensions["undeclared"].clear()
    yield _app
    assert _app.extensions["undeclared"] == set()


@pytest.fixture
def api(installation, app):
    app.extensions["cardnight"] = installation
    return Api.for_new_club(installation, app=app)


@pytest.fixture
def club(api):
    """The club of `api`, for calling use cases as its operator."""
    return operator_of(api.installation, api.club)


# In the tests, the demo club has members whose names trouble pages and exports.
AWKWARD_MEMBERS = ("Pat O'Trick; Jr.", "Sam (Ace: the 2nd)", "Jean-Noël d'Enchère-Cœur")


@pytest.fixture(scope="session")
def _played_demo(tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("demo")) as opened:
        return opened.folder, make_demo(opened, names=[*MEMBERS[:8], *AWKWARD_MEMBERS, *MEMBERS[11:]])


@pytest.fixture
def demo(_played_demo, tmp_path, app):
    """A copy of the demo club, whose season is played once for all tests. `made` is what `make_demo` replied."""
    folder, made = _played_demo
    with Installation(shutil.copytree(folder, tmp_path / "demo")) as opened:
        app.extensions["cardnight"] = opened
        client = Api(opened, made["club"], made["token"], app)
        client.made = made
        yield client


@pytest.fixture(autouse=True)
def _no_outside_data(monkeypatch, tmp_path):
    monkeypatch.setenv("CARDNIGHT_DATA", str(tmp_path / "data"))
    monkeypatch.delenv("CARDNIGHT_DATABASE_URL", raising=False)


@pytest.fixture(autouse=True)
def _without_analysis(request, monkeypatch):
    """Tests run as if the optional extra were absent, unless they ask for `analysis`. Real servers have it."""
    if "analysis" not in request.fixturenames:
        monkeypatch.setattr(solver, "LIBRARY", "absent_library")


@pytest.fixture
def analysis(installation):
    if find_spec(solver.LIBRARY) is None:
        missing("the extra `analysis`")
    return installation.solver


@pytest.fixture
def busy(api):
    return busy_night(api)
