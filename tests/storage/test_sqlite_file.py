"""SQLite's one file: it holds everything, and nothing is saved once it is gone."""

import shutil
import sqlite3
import sys
from contextlib import ExitStack, closing
from threading import enumerate as threads

import pytest

from events.refusal import Unavailable, Unreadable
from service.storage import idle_chore
from service.usecases.installation import Installation
from tests.support.damage import rows_in
from tests.support.databases import on_sqlite
from tests.support.pages import Reader
from tests.support.processes import serving
from tests.support.tampering import sql

pytestmark = on_sqlite
moves_open_files = pytest.mark.skipif(sys.platform == "win32", reason="Windows does not move a file that is open")


def events_in_the_file_alone(path):
    [(count,)] = rows_in(shutil.copy(path, path.parent.with_name("alone.db")), "SELECT count(*) FROM events")
    return count


def test_closing_folds_the_wal_in_though_another_program_has_the_file_open(api):
    path = api.installation.database.path
    api.players("Ann", "Bob")
    with closing(sqlite3.connect(path)) as other:
        other.execute("SELECT * FROM clubs").fetchall()
        api.installation.close()
        assert events_in_the_file_alone(path) == 3


def test_a_server_that_is_stopped_leaves_everything_in_the_one_file(api):
    api.installation.close()
    with serving(api.installation.folder) as server:
        for number in range(20):
            assert server.request("POST", f"{api.prefix}/players", {"name": f"P{number}"}, api.headers)[0] == 201
    assert events_in_the_file_alone(api.installation.database.path) == 21


def test_a_pause_folds_the_wal_in_once_a_long_read_has_ended(installation, monkeypatch):
    monkeypatch.setattr(idle_chore, "IDLE_SECONDS", 0.01)
    database, others = installation.database, set(threads())
    with database.reading() as long_read:
        long_read.cursor.execute("SELECT * FROM clubs").fetchall()
        sql(installation, "INSERT INTO clubs VALUES ('1', 'first')")
        [folding] = set(threads()) - others
        folding.join(0.1)
        assert folding.is_alive()
        sql(installation, "INSERT INTO clubs VALUES ('2', 'second')")
    folding.join(60)
    assert database.path.with_name("cardnight.db-wal").stat().st_size == 0
    assert rows_in(shutil.copy(database.path, installation.folder / "alone.db"), "SELECT id FROM clubs") == [
        ("1",),
        ("2",),
    ]


def moved(folder):
    folder.rename(folder.with_name("moved"))


def replaced(folder):
    moved(folder)
    shutil.copytree(folder.with_name("moved"), folder)


def file_replaced(folder):
    shutil.copy(folder / "cardnight.db", folder / "other.db").replace(folder / "cardnight.db")


@moves_open_files
@pytest.mark.parametrize("harm", [moved, replaced, file_replaced, shutil.rmtree])
def test_a_write_is_refused_once_the_file_is_not_where_it_was(api, harm):
    harm(api.installation.folder)

    problem = api.post("/players", {"name": "Ann"}, status=503)

    assert "moved, replaced or deleted" in problem["detail"]
    assert "moved, replaced or deleted" in Reader(api).send("/nights", 503, back="/nights", date="2026-03-14")
    assert api.client.get("/healthz").status_code == 503
    assert api.items("/players") == []


@moves_open_files
def test_a_write_during_which_the_folder_moves_is_undone_and_can_be_sent_again_once_it_is_back(api):
    folder = api.installation.folder
    with pytest.raises(Unavailable, match="moved"), ExitStack() as writing:  # noqa: PT012 (it is the commit that raises)
        writing.enter_context(api.installation.database.writing()).cursor.execute("DELETE FROM credentials")
        moved(folder)
    folder.with_name("moved").rename(folder)
    assert api.players("Ann")


@moves_open_files
def test_no_empty_database_is_made_in_the_place_of_a_deleted_one(installation):
    database = installation.database
    database.path.unlink()
    with database.reading(), pytest.raises(Unavailable, match="deleted"), database.reading():
        pass
    assert not database.path.exists()


def test_commits_and_checkpoints_ask_for_a_full_sync(installation):
    settings = [sql(installation, f"PRAGMA {name}") for name in ("synchronous", "fullfsync", "checkpoint_fullfsync")]
    assert settings == [[(2,)], [(1,)], [(1,)]]


def test_a_sqlite_without_strict_tables_is_named(database_url, tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 36, 0))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.36.0")
    with pytest.raises(Unreadable, match=r"needs SQLite 3\.37\.0 or later, and this Python has 3\.36\.0"):
        Installation(tmp_path / "data")
    assert list((tmp_path / "data").iterdir()) == []
