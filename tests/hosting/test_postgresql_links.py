"""The link to PostgreSQL, direct and through PgBouncer in transaction mode."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from random import Random

import pytest

from events.refusal import Unavailable
from service.storage import postgresql
from service.storage.append import Write
from service.usecases.audit.auditing import audit, rebuild
from service.usecases.club.founding import found_club
from service.usecases.context import operator_of, rehearsing
from service.usecases.files.importing import import_file
from service.usecases.installation import Installation
from service.usecases.proofs.backups import back_up_now
from service.usecases.roster.roster import add_player
from tests.faults.hall import write_records
from tests.support.tampering import sql

TIMEOUTS = "SELECT current_setting('lock_timeout'), current_setting('idle_in_transaction_session_timeout')"


@pytest.fixture(params=["direct", "pgbouncer"])
def url(request, postgres):
    direct = postgres.new_database()
    with postgres.pooled(direct) if request.param == "pgbouncer" else nullcontext(direct) as found:
        yield found


@pytest.fixture
def club(url, tmp_path):
    with Installation(tmp_path, url) as installation:
        found_club(installation, "riverside")
        yield operator_of(installation, "riverside")


def test_a_servers_work_succeeds_on_many_connections_at_once(club, tmp_path):
    club.installation.database.limit_waiting(60)
    write_records(path := tmp_path / "tables.jsonl", Random(1), 6)

    with ThreadPoolExecutor(8) as pool:
        assert len(list(pool.map(lambda number: add_player(club, f"Guest {number}"), range(100)))) == 100
    assert [len(import_file(context, path.read_bytes())["tables"]) for context in (rehearsing(club), club)] == [6, 6]
    rebuild(club)
    back_up_now(club)

    assert audit(club)["ok"]


def test_a_node_that_falls_silent_loses_its_lock_and_its_write(club, url, tmp_path, monkeypatch):
    club.installation.database.limit_waiting(60)
    monkeypatch.setattr(postgresql, "LONGEST_IDLE_SECONDS", 0.5)
    with Installation(tmp_path, url) as silent:
        silent.database.limit_waiting(60)

        def fall_silent():
            with silent.database.writing() as transaction:
                Write(transaction, club.club_id, "", "")
                add_player(club, "Ann")

        with pytest.raises(Unavailable):
            fall_silent()

    assert sql(club.installation, "SELECT count(*) FROM proj_players") == [(1,)]


def test_a_servers_timeouts_never_reach_a_command_or_end_an_audit(club, url, tmp_path):
    with Installation(tmp_path, url) as server:
        server.database.limit_waiting(7)
        for _ in range(4):
            assert sql(server, TIMEOUTS) == [("7s", "20s")]
        with server.database.reading() as transaction:
            assert transaction.cursor.execute(TIMEOUTS).fetchall() == [("7s", "0")]

    for _ in range(4):
        assert sql(club.installation, TIMEOUTS) == [("0", "0")]


def test_both_ends_of_a_direct_link_probe_it_and_statements_are_prepared(postgres, tmp_path):
    with Installation(tmp_path, postgres.new_database() + "?keepalives_count=7") as installation:
        for _ in range(10):
            installation.find_club("riverside")
        assert sql(installation, "SELECT count(*) > 0 FROM pg_prepared_statements") == [(True,)]
        assert sql(installation, "SHOW tcp_keepalives_idle") == [("10",)]
        with installation.database.reading() as transaction:
            number = transaction.cursor.connection.fileno()
            with socket.fromfd(number, socket.AF_INET, socket.SOCK_STREAM) as link:
                options = (socket.TCP_KEEPINTVL, socket.TCP_KEEPCNT)
                assert [link.getsockopt(socket.IPPROTO_TCP, option) for option in options] == [5, 7]
