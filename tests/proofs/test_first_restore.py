"""The first-run page's restore is guarded like the rest of that page."""

import pytest

from service.app import create_app
from service.usecases.access.first_run import first_run_secret
from service.usecases.installation import Installation
from service.usecases.proofs import spare_restoring
from service.usecases.proofs.restoring import restore_if_empty
from tests.support.databases import on_sqlite
from tests.support.pages import Reader, csrf_token, words
from tests.support.spare import spare_on

pytestmark = on_sqlite


@pytest.fixture
def stick(api, tmp_path):
    (tmp_path / "stick").mkdir()
    api.players("Ann")
    api.post("/spare-copy", {"folder": str(tmp_path / "stick")})
    return tmp_path / "stick"


@pytest.fixture
def fresh(tmp_path):
    with Installation(tmp_path / "fresh") as installation:
        yield installation


def send(client, link, path, status):
    reply = client.post(link, data={"csrf": csrf_token(client), "path": str(path), "back": link, "form": "restore-1"})
    assert reply.status_code == status, words(reply.text)
    return words(reply.text)


def test_only_the_link_restores_and_only_while_there_is_no_club(stick, fresh, monkeypatch):
    monkeypatch.setattr(spare_restoring, "drives", lambda: [stick])
    client, link = create_app(fresh).test_client(), f"/_/setup/{first_run_secret(fresh)}/restore"
    assert client.get("/_/setup/guess/restore", query_string={"folder": str(stick)}).status_code == 404
    send(client, "/_/setup/guess/restore", stick, 404)
    assert client.post(link, data={"path": str(stick)}).status_code == 403
    assert str(spare_on(stick)) in client.get(link).text

    (stick / "letter.txt").write_text("Dear Ann")
    assert "This is not a backup." in send(client, link, stick / "letter.txt", 422)
    assert "No such file" in send(client, link, stick / "missing", 422)
    assert "There is no spare copy in" in send(client, link, fresh.folder, 422)
    assert fresh.club_ids() == {}

    assert "Go to riverside" in send(client, link, stick, 200)
    send(client, link, stick, 404)
    assert not restore_if_empty(spare_on(stick) / "latest.backup", fresh, "")


def test_a_form_from_the_old_laptop_waits_and_is_then_taken_by_every_process(api, stick, fresh):
    old = create_app(api.installation).test_client()
    token = csrf_token(old)
    restoring, other = create_app(fresh), create_app(fresh)
    phone = other.test_client()
    phone.set_cookie("csrf", old.get_cookie("csrf").value)
    phone.set_cookie("staff", api.token, path=f"/{api.club}")
    form = {"csrf": token, "name": "Zoe", "status": "member"}

    assert phone.post(f"/{api.club}/roster", data=form).status_code == 503
    send(restoring.test_client(), f"/_/setup/{first_run_secret(fresh)}/restore", stick, 200)
    assert phone.post(f"/{api.club}/roster", data=form).status_code == 303

    api.app.extensions["cardnight"] = fresh
    assert "Zoe" in Reader(api).read("/roster")
