import json
import logging
import sys
from contextlib import closing

import pytest
from flask import request

from events.refusal import Unreadable
from service.app import create_app
from service.hosting.hosts import is_trusted, public_url
from service.hosting.request_log import logger
from service.hosting.settings import Settings
from service.storage.writers_lock import WritersLock
from service.usecases.installation import Installation
from tests.support.databases import on_sqlite
from tests.support.postgres import Postgres

FORWARDED = {"X-Forwarded-For": "203.0.113.1, 198.51.100.7", "X-Forwarded-Proto": "https"}


def client_with(installation, **environment):
    app = create_app(installation, Settings.from_environment(environment))
    app.add_url_rule("/seen/as", "seen", lambda: [request.remote_addr, request.is_secure, public_url()])
    return app.test_client()


@pytest.fixture
def logged(caplog):
    caplog.set_level(logging.INFO, logger.name)
    return lambda: [json.loads(record.getMessage()) for record in caplog.records if record.name == logger.name]


@pytest.mark.parametrize(
    "host", ["localhost", "LOCALHOST:8052", "192.168.1.5:8052", "[::1]:8052", "hall.example.", "a.clubs.example"]
)
def test_addresses_localhost_and_listed_names_are_trusted(host):
    assert is_trusted(host, ("hall.example", ".clubs.example"))


@pytest.mark.parametrize("host", ["", "127.0.0.1.example", "localhost.example", "a.hall.example", "myclubs.example"])
def test_names_that_only_look_alike_are_not(host):
    assert not is_trusted(host, ("hall.example", ".clubs.example"))


@on_sqlite
def test_an_unknown_host_name_is_told_which_setting_is_missing(installation):
    client = client_with(installation, CARDNIGHT_PUBLIC_URL="https://Cards.example/")

    refused = client.get("/seen/as", headers={"Host": "other.example"})

    assert refused.status_code == 400
    assert "CARDNIGHT_TRUSTED_HOSTS" in refused.text
    assert client.get("/seen/as", headers={"Host": "cards.example"}).json[2] == "https://cards.example"
    assert client.get("/healthz", headers={"Host": "node-1"}).status_code == 200


@on_sqlite
def test_forwarding_headers_count_only_behind_a_proxy(installation):
    direct, proxied = client_with(installation), client_with(installation, CARDNIGHT_PROXIES="1")

    assert direct.get("/seen/as", headers=FORWARDED).json == ["127.0.0.1", False, "http://localhost"]
    assert proxied.get("/seen/as", headers=FORWARDED).json == ["198.51.100.7", True, "https://localhost"]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("CARDNIGHT_PROXIES", "yes"),
        ("CARDNIGHT_LOCK_WAIT", "0"),
        ("CARDNIGHT_PUBLIC_URL", "cards.example"),
        ("CARDNIGHT_PUBLIC_URL", "https://example.org/cards"),
        ("CARDNIGHT_TRUSTED_HOSTS", "https://cards.example"),
    ],
)
def test_a_bad_setting_is_named(name, value):
    with pytest.raises(Unreadable) as refused:
        Settings.from_environment({name: value})

    assert name in str(refused.value)


@on_sqlite
def test_a_request_is_logged_by_its_route_with_the_id_of_its_reply(api, logged):
    reply = api.client.get(f"{api.prefix}/tables/in-the-path", headers=api.headers)
    api.client.get("/no/such/page/in-the-path?next=in-the-query")

    known, unknown = logged()
    assert known["request_id"] == reply.headers["X-Request-Id"] != unknown["request_id"]
    assert (known["route"], known["status"]) == ("/api/v1/clubs/<club>/tables/<table_id>", 404)
    assert (known["club"], known["rule"]) == ("riverside", "unknown_table")
    assert not [secret for secret in ("in-the-", api.token) if secret in repr(logged())]


@on_sqlite
def test_a_crash_is_logged_with_its_place_but_not_its_message(installation, logged):
    app = create_app(installation)
    app.add_url_rule("/api/v1/crash/on/<card>", "crash", lambda card: {}[card])

    reply = app.test_client().get("/api/v1/crash/on/queen-of-spades")

    (line,) = logged()
    assert (reply.status_code, line["level"], line["error"]) == (500, "error", "KeyError")
    assert "test_app.py" in line["frames"][-1]
    assert "queen-of-spades" not in repr(line) + reply.text


@on_sqlite
@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not delete a file that is open")
def test_health_fails_when_the_database_file_is_gone(api):
    assert api.client.get("/healthz").json == {"status": "ok"}

    api.installation.database.path.unlink()

    assert api.client.get("/healthz").status_code == 503


@on_sqlite
def test_someone_who_signs_in_is_told_that_the_record_is_busy(api):
    database = api.installation.database
    create_app(api.installation, Settings(lock_wait_seconds=0.01))

    with closing(WritersLock(database.path)) as long_import, long_import:
        problem = api.with_token("").post("/table-sessions", {"pin": "123456"}, 503)

    assert (problem["rule"], problem["detail"][:18]) == ("busy", "The record is busy")


def test_health_follows_postgresql_down_and_up(tmp_path, logged):
    with Postgres() as server, Installation(tmp_path, server.new_database()) as installation:
        client = create_app(installation).test_client()
        before = client.get("/healthz")
        server.stop()
        during, page = client.get("/healthz"), client.get("/riverside/")
        server.start()
        after = client.get("/healthz")

    assert [reply.status_code for reply in (before, during, page, after)] == [200, 503, 503, 200]
    assert str(server.port) in logged()[1]["cause"]
    assert str(server.port) not in during.text + page.text
