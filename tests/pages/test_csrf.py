"""A form's token lasts, and costs the API nothing."""

import time

import pytest

from service.app import create_app
from service.hosting.settings import Settings
from tests.support.access import as_scorer
from tests.support.databases import on_sqlite
from tests.support.pages import Reader, csrf_token

pytestmark = on_sqlite
DAY_SECONDS = 24 * 3600


def choose_french(client, token):
    return client.post("/_/language", data={"csrf": token, "language": "fr"}).status_code


def test_a_token_works_after_a_restart_but_not_in_another_browser(installation):
    before, after, other = (create_app(installation).test_client() for _ in range(3))
    token = csrf_token(before)
    after.set_cookie("csrf", before.get_cookie("csrf").value)
    csrf_token(other)

    assert (choose_french(after, token), choose_french(other, token)) == (303, 403)


@pytest.mark.parametrize("days", [-1, 60])
def test_a_token_works_whatever_the_clock_says(api, monkeypatch, days):
    client, then = api.app.test_client(), time.time() + days * DAY_SECONDS
    token = csrf_token(client)
    monkeypatch.setattr(time, "time", lambda: then)

    assert choose_french(client, token) == 303


def test_the_cookie_is_set_once_and_is_secure_only_over_https(installation):
    app = create_app(installation, Settings(proxies=1))
    hall, https = app.test_client(), {"X-Forwarded-Proto": "https"}

    flags = set(hall.get("/").headers["Set-Cookie"].split("; "))
    assert flags & {"HttpOnly", "SameSite=Lax", "Path=/", "Secure"} == {"HttpOnly", "SameSite=Lax", "Path=/"}
    assert "Set-Cookie" not in hall.get("/").headers
    assert "Secure" in app.test_client().get("/", headers=https).headers["Set-Cookie"]
    assert hall.post("/_/language", data={"csrf": csrf_token(hall), "language": "fr"}, headers=https).status_code == 303


def test_servers_on_two_ports_keep_their_own_cookies(api):
    cookies = [api.app.test_client().get("/riverside/", f"http://localhost:{port}") for port in (8052, 8053)]
    assert [reply.headers["Set-Cookie"].partition("=")[0] for reply in cookies] == ["csrf-8052", "csrf-8053"]


@pytest.mark.parametrize("path", ["/healthz", "/api/v1/openapi.json", "/api/v1/nothing"])
def test_programs_get_no_cookie(api, path):
    assert {"Set-Cookie", "Vary"}.isdisjoint(api.app.test_client().get(path).headers.keys())


def test_an_entry_queued_under_an_old_token_is_sent_once_the_pad_is_reopened(api):
    table = api.table(api.night(), "bridge", api.players("Ann", "Bob", "Cy", "Di"))
    phone, entry = Reader(as_scorer(api, table), "table"), {"key": "1-2", "version": 1, "action": '{"type": "end"}'}
    phone.client.set_cookie("csrf", "unsigned")

    def send(token):
        headers = {"Accept": "application/json", "Cardnight-Csrf": token}
        return phone.client.post(f"{phone.prefix}/tables/{table}/entries", data=entry, headers=headers)

    assert send("unsigned").json["rule"] == "foreign_form"
    assert send(phone.html(f"/tables/{table}").partition('data-csrf="')[2].partition('"')[0]).status_code == 200
