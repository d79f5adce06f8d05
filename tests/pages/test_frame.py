import pytest

from service.usecases.access.users import add_user
from service.usecases.context import operator_of
from tests.support.databases import on_sqlite
from tests.support.pages import Reader, words

pytestmark = on_sqlite


@pytest.fixture
def stranger(api):
    add_user(operator_of(api.installation, api.club), "olga", "a long phrase", ["director"])
    return Reader(api, kind=None)


def sign_in(stranger, headers=None, **fields):
    sent = {"csrf": stranger.csrf, "login": "olga", "password": "a long phrase", **fields}
    return stranger.client.post("/riverside/sign-in", data=sent, headers=headers)


def test_a_pass_is_a_guarded_cookie_for_one_club(stranger):
    cookie = sign_in(stranger).headers["Set-Cookie"]
    assert cookie.startswith("staff=")
    assert {"HttpOnly", "SameSite=Lax", "Path=/riverside"} <= set(cookie.split("; "))


def test_a_form_from_elsewhere_is_refused(stranger):
    assert sign_in(stranger, csrf="guessed").status_code == 403
    assert sign_in(stranger, {"Origin": "http://localhost:9"}).status_code == 403
    assert sign_in(stranger, {"Origin": "http://localhost"}).status_code == 303


@pytest.mark.parametrize("elsewhere", ["//other.example", "/\\other.example", "http://other.example", "/\t/x"])
def test_a_form_leads_only_to_this_server(stranger, elsewhere):
    assert sign_in(stranger, next=elsewhere).location == "/"


def test_a_refused_form_keeps_what_was_typed_as_text_but_no_password(stranger):
    reply = sign_in(stranger, login='"><b>', password="wrong phrase", form="sign-in", back="/riverside/sign-in")
    assert (reply.status_code, 'value="&#34;&gt;&lt;b&gt;"' in reply.text) == (401, True)
    assert "The login or the password is wrong." in words(reply.text)
    assert "wrong phrase" not in reply.text


def test_no_page_may_run_an_inline_script(stranger):
    for path in ("/riverside/", "/riverside/nothing/here", "/no-such-club/"):
        reply = stranger.client.get(path)
        assert (reply.mimetype, "script-src 'self';" in reply.headers["Content-Security-Policy"]) == ("text/html", True)


def test_each_device_has_its_own_language(stranger):
    assert '<html lang="ru">' in stranger.client.get("/riverside/", headers={"Accept-Language": "ru-RU,en;q=0.5"}).text
    stranger.client.post("/_/language", data={"csrf": stranger.csrf, "language": "fr"})
    assert '<html lang="fr">' in stranger.html("/")


def test_a_form_over_the_limit_gets_a_plain_page(stranger):
    reply = sign_in(stranger, login="x" * 600_000)
    assert (reply.status_code, "more than can be sent" in reply.text) == (413, True)
