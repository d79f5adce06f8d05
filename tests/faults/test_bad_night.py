"""What else goes wrong around a real server: commits, PostgreSQL, the clock, other commands and the Wi-Fi."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from http.client import HTTPConnection

from service.usecases.context import operator_of
from service.usecases.proofs.backups import back_up_now
from service.usecases.tables.recording import record_action
from tests.faults.effort import times
from tests.faults.hall import CLUB, PREFIX, Hall, write_records
from tests.faults.sites import Site, limit_files
from tests.support.corrections import result
from tests.support.postgres import Postgres
from tests.support.tampering import sql


@contextmanager
def commits_failing(site, server):
    """Every statement succeeds, and then COMMIT fails: SQLite first writes there, and a deferred trigger runs there."""
    if not site.url:
        limit_files(server, 1)
        yield
        limit_files(server, None)
        return
    with site.opened() as installation:
        sql(installation, "CREATE FUNCTION fail() RETURNS trigger AS 'BEGIN RAISE ''no commit''; END' LANGUAGE plpgsql")
        trigger = "fail AFTER INSERT ON events INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION fail()"
        sql(installation, f"CREATE CONSTRAINT TRIGGER {trigger}")
        yield
        sql(installation, "DROP FUNCTION fail CASCADE")


def test_no_cached_table_outlives_a_failed_commit(site, hall):
    north, east, *_ = four = hall.people[:4]
    with site.serving() as server:
        table = hall.ask(server, "/tables", {"night": hall.night, "game": "bridge", "players": four})[1]["id"]
        path = f"/tables/{table}"
        hall.ask(
            server, f"{path}/actions", {"type": "seat", "seats": dict(zip("NESW", four, strict=True)), "dealer": north}
        )
        before = hall.ask(server, path)
        with commits_failing(site, server):
            assert hall.ask(server, f"{path}/actions", result("7NT", north, 13))[0] == 503
            assert hall.ask(server, path) == before
            assert hall.ask(server, f"{path}/actions", result("7NT", north, 13))[0] == 503
        # Another process takes that very version, so a cache that went by versions would keep the grand slam.
        with site.opened() as installation:
            record_action(operator_of(installation, CLUB), table, result("1C", east, 7))
        assert hall.ask(server, f"{path}/actions", result("1H", east, 7))[1]["version"] == 4
        points = hall.ask(server, path)[1]["points"]

    assert points[east] - points[north] in (50, 100)
    site.must_pass_audit(CLUB)


def test_nothing_acknowledged_is_lost_when_postgresql_crashes_under_load(tmp_path, random, report):
    with Postgres(durable=True) as postgres, closing(Site(tmp_path, postgres.new_database())) as site:
        hall = Hall(site, random)
        with site.serving() as server:
            with hall.playing(server):
                for _ in range(crashes := times(1, 15)):
                    hall.wait_for_more(random.randint(20, 100))
                    postgres.stop()
                    assert server.request("GET", "/healthz")[0] == 503
                    postgres.start()
                hall.wait_for_more(20)
            hall.settle(server)
            assert server.request("GET", "/healthz")[0] == 200

        hall.must_be_stored()
    assert hall.failures
    report(f"{crashes} crashes; {len(hall.acknowledged)} acknowledged, {len(hall.failures)} answered 503 and resent")


def test_recording_and_backups_go_on_when_the_clock_is_set_back_a_year(site, random, monkeypatch):
    """The night begins under a clock that is a year fast, and goes on at a server with the true time."""

    def fast():
        return datetime.now(UTC) + timedelta(days=365)

    monkeypatch.setenv("CARDNIGHT_BACKUPS_KEPT", "2")
    hall = Hall(site, random, fast)
    with site.opened() as installation:
        installation.clock = fast
        for _ in range(2):
            back_up_now(operator_of(installation, CLUB))
    with site.serving() as server:
        with hall.playing(server):
            hall.wait_for_more(times(40, 1000))
        assert [hall.ask(server, path)[0] for path in ("/checkpoint", f"/nights/{hall.night}/report")] == [200, 200]
    hall.must_be_stored()

    with site.opened() as installation:
        taken = [back_up_now(operator_of(installation, CLUB))["taken"] for _ in range(3)]
        kept = [moment for moment, _, _ in installation.backups.listing()]
    assert taken[0] < taken[1] < taken[2] <= installation.now()
    assert [moment <= installation.clock() for moment in kept] == [True, True, False, False]


def test_commands_write_while_the_server_records(site, hall, random, tmp_path):
    path, tables = tmp_path / "tables.jsonl", 0
    with site.serving() as server, hall.playing(server):
        for _ in range(times(1, 5)):
            write_records(path, random, 10)
            commands = [("import", path, "--club", CLUB), ("rebuild", "--club", CLUB), ("backup", tmp_path / "copy")]
            with ThreadPoolExecutor() as pool:
                list(pool.map(lambda command: site.run(*command), commands))
            tables += 10
            nights = {night["date"]: night["id"] for night in hall.ask(server, "/nights")[1]["items"]}
            assert len(hall.ask(server, f"/tables?night={nights['2026-01-08']}")[1]["items"]) == tables
        hall.wait_for_more(10)

    assert not hall.failures
    hall.must_be_stored()


def hang_up(server, client, share):
    """Send all or part of the pending request, and leave without the reply."""
    body = json.dumps(client.pending.body).encode()
    headers = client.headers(len(client.acknowledged)) | {"Content-Length": str(len(body))}
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.request("POST", PREFIX + client.pending.path, body[: int(len(body) * share)], headers)


def test_requests_that_are_cut_off_and_repeated_are_stored_once(site, hall, random):
    with site.serving() as server, ThreadPoolExecutor(3) as pool:
        for _ in range(times(6, 100)):
            for client in hall.clients:
                hang_up(server, client, random.choice([0.5, 1]))
                replies = list(pool.map(client.send, [server] * 3))
                client.step(server)
                assert replies == [(201, client.acknowledged[-1][1])] * 3
        for client in hall.clients:
            for number, (request, reply) in enumerate(client.acknowledged):
                assert server.request("POST", PREFIX + request.path, request.body, client.headers(number)) == (
                    201,
                    reply,
                )

    hall.must_be_stored()
    assert '"status":500' not in (site.folder / "server.log").read_text("utf-8")
