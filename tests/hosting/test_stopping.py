"""However the server is asked to stop, it ends, and the database's one file holds everything."""

import os
import pty
import shutil
import signal
import sqlite3
import sys
from contextlib import closing

import pytest

from service.usecases.club.founding import found_club
from service.usecases.installation import DATABASE_FILE, Installation
from tests.hosting.wire import begin
from tests.support.processes import COMMAND, environment, free_port, running_server, serving, under_gunicorn

PLAYERS = "/api/v1/clubs/riverside/players"
# Runs a command with the terminal on its stdin as its own, as a shell's window does.
IN_TERMINAL = """
import os, signal, sys
os.login_tty(0)
signal.signal(signal.SIGHUP, signal.SIG_DFL)
os.execv(sys.argv[1], sys.argv[1:])
"""


@pytest.fixture
def folder(migrated_sqlite, tmp_path):
    (made := tmp_path / "data").mkdir()
    shutil.copy(migrated_sqlite, made)
    return made


@pytest.fixture
def headers(folder):
    with Installation(folder) as installation:
        return {"Authorization": f"Bearer {found_club(installation, 'riverside')['token']}"}


def add_ann(server, headers):
    assert server.request("POST", PLAYERS, {"name": "Ann"}, headers)[0] == 201


def must_have_stopped_cleanly(server, folder):
    assert server.process.wait(60) == 0
    assert not (folder / f"{DATABASE_FILE}-wal").exists()
    with closing(sqlite3.connect(folder / DATABASE_FILE)) as database:
        assert database.execute("SELECT count(*) FROM proj_players").fetchall() == [(1,)]
    with pytest.raises(ConnectionRefusedError):
        server.request("GET", "/healthz")


def test_a_stalled_client_does_not_keep_the_server_from_stopping(folder, headers, capfd):
    with serving(folder) as server, begin(server, "POST", PLAYERS, headers | {"Content-Length": 20}):
        add_ann(server, headers)
        server.process.terminate()
        must_have_stopped_cleanly(server, folder)

    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("how", ["closed", "interrupted"])
def test_closing_the_terminal_stops_the_server_as_ctrl_c_does(folder, headers, how):
    (window, terminal), port = pty.openpty(), free_port()
    command = [sys.executable, "-c", IN_TERMINAL, *COMMAND, "serve", "--port", str(port)]
    with (
        os.fdopen(window, "wb", buffering=0) as keyboard,
        running_server(command, port, env=environment(folder), stdin=terminal) as server,
    ):
        os.close(terminal)
        add_ann(server, headers)
        keyboard.close() if how == "closed" else keyboard.write(b"\x03")
        must_have_stopped_cleanly(server, folder)


def test_under_nohup_a_hangup_changes_nothing(folder, headers):
    with serving(folder, program=["nohup", *COMMAND]) as server:
        server.process.send_signal(signal.SIGHUP)
        for _ in range(20):
            assert server.request("GET", "/healthz")[0] == 200
        add_ann(server, headers)


def test_gunicorns_workers_close_the_database_too(folder, headers):
    with under_gunicorn(folder) as server:
        add_ann(server, headers)
        server.process.terminate()
        must_have_stopped_cleanly(server, folder)
