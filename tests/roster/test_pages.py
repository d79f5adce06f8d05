"""The roster, and the club's own pages."""

import re
import sqlite3
from contextlib import closing

from service.app import create_app
from service.usecases.access.authentication import authenticate
from service.usecases.access.first_run import first_run_secret
from service.usecases.club.settings import show_settings
from service.usecases.context import operator_of
from tests.support.access import PASSWORD, add_user, sign_in, with_roles
from tests.support.databases import on_sqlite
from tests.support.pages import AWKWARD_NAME, Reader, csrf_token

pytestmark = on_sqlite


def roster(api):
    return {player["name"]: player["status"] for player in api.items("/players")}


def test_a_like_name_is_pointed_out_before_it_is_added(api):
    api.players("Anna Petrova")
    page = Reader(api)
    assert "on the roster already? Anna Petrova" in page.send("/roster?status=guest", name="Анна Петрова")
    assert len(roster(api)) == 1
    page.send("/roster?status=guest", name="Анна Петрова", is_new="yes")
    assert f"Members 2 {AWKWARD_NAME} Anna Petrova Guests 1" in page.send("/roster?status=member", name=AWKWARD_NAME)


def test_a_form_gets_the_checks_that_the_api_gets(api):
    (ann,), page, size = api.players("Ann"), Reader(api), api.size()
    assert "member or a guest" in page.send("/roster?status=placeholder", 422, back="/roster", name="Zed")
    assert "member or a guest" in page.send(f"/roster/{ann}/status?status=king", 422, back="/roster")
    assert "0 to 4 decimal places" in page.send("/club", 422, back="/club", title="Riverside", minor_digits="9")
    assert api.size() == size


def test_a_player_is_renamed_merged_and_parted_again(api):
    (ann, twin), page = api.players("Ann", "Annie"), Reader(api)
    assert "Former names: Ann" in page.send(f"/roster/{ann}/rename", back=f"/roster/{ann}", name=AWKWARD_NAME)
    assert "Merged into this entry Annie" in page.send(f"/roster/{twin}/merge", into=ann)
    assert f"merged into {AWKWARD_NAME}" in page.read(f"/roster/{twin}")
    assert roster(api) == {AWKWARD_NAME: "member"}
    page.send(f"/roster/{twin}/unmerge", back="/roster")
    page.send(f"/roster/{twin}/status?status=guest", back="/roster")
    assert roster(api) == {AWKWARD_NAME: "member", "Annie": "guest"}


def test_a_personal_link_works_until_it_is_stopped(api):
    (ann,), page = api.players("Ann"), Reader(api)
    token = re.search(r"http://localhost/riverside/me/(\S+)", page.send(f"/roster/{ann}/link"))[1]
    assert authenticate(api.installation, api.club, token).caller.player == ann
    page.send(f"/roster/{ann}/link/revocation", back=f"/roster/{ann}")
    api.with_token(token).get(f"/players/{ann}/results", 401)


def test_erasing_needs_a_confirmation_and_its_preview_erases_nothing(api):
    (ann, _), page = api.players("Ann", "Mary Ann"), Reader(api)
    assert "The name of 1 other person" in page.read(f"/roster/{ann}/erase")
    page.send(f"/roster/{ann}/erase", 422)
    assert "Ann" in roster(api)
    assert "Members 1 Mary Ann" in page.send(f"/roster/{ann}/erase", understood="yes")
    assert "An erased person" in page.read(f"/roster/{ann}")


def test_each_role_is_offered_only_what_it_may_do(api):
    (ann,) = api.players("Ann")
    director, auditor = (Reader(with_roles(api, role)) for role in ("director", "auditor"))
    assert "Rename" in director.read(f"/roster/{ann}")
    assert not re.search("Erase|Make a link|Statement", director.read(f"/roster/{ann}"))
    assert not re.search("Save the settings|Back up now|Import|Staff", auditor.read("/club"))
    for path in ("/club/staff", "/club/tokens", f"/roster/{ann}/erase"):
        director.read(path, 403)
    auditor.read("/club/import", 403)
    director.send(f"/roster/{ann}/link", 403)
    for path in ("/roster", f"/roster/{ann}", "/club", "/club/keys", "/club/import", "/wall", "/seasons/new"):
        assert "Table PIN" in Reader(api, kind=None).read(path)


def test_settings_are_saved(api):
    Reader(api).send("/club", back="/club", title=AWKWARD_NAME, time_zone="Asia/Tokyo", currency="JPY")
    saved = api.get("/settings")
    assert [saved[name] for name in ("title", "time_zone", "currency", "minor_digits")] == [
        AWKWARD_NAME,
        "Asia/Tokyo",
        "JPY",
        0,
    ]


def test_the_first_run_takes_the_settings_or_makes_no_club(installation):
    client, link = create_app(installation).test_client(), f"/_/setup/{first_run_secret(installation)}"
    typed = {"csrf": csrf_token(client), "club": "riverside", "login": "olga", "password": PASSWORD, "title": "Клуб"}
    assert client.post(link, data=typed | {"time_zone": "Mars"}).status_code == 422
    assert not installation.club_ids()
    assert client.post(link, data=typed | {"time_zone": "Europe/Paris", "currency": "EUR"}).status_code == 303
    saved = show_settings(operator_of(installation, "riverside"))
    assert (saved["title"], saved["time_zone"], saved["currency"]) == ("Клуб", "Europe/Paris", "EUR")


def test_a_user_is_made_changed_and_given_their_own_password(api):
    admin = Reader(api)
    admin.send("/club/staff", back="/club/staff", login="olga", password=PASSWORD, roles=["director", "treasurer"])
    (user,), olga = api.items("/accounts"), Reader(sign_in(api, "olga"))
    assert "is wrong" in olga.send("/club/password", 403, back="/club", current="a bad guess", password="new words!")
    olga.send("/club/password", back="/club", current=PASSWORD, password="new words!")
    sign_in(api, "olga", "new words!")
    admin.send(f"/club/staff/{user['id']}", back="/club/staff", login="olga", roles="auditor", disabled="yes")
    assert api.items("/accounts") == [user | {"roles": ["auditor"], "disabled": True}]


def test_a_user_stays_tied_to_a_player_who_was_merged(api):
    ann, twin = api.players("Ann", "Annie")
    add_user(api, "ann", "auditor", player=twin)
    api.post(f"/players/{twin}/merge", {"into": ann})
    assert f'<option value="{twin}" selected>' in Reader(api).html("/club/staff")


def test_a_token_is_shown_once_and_can_be_revoked(api):
    page = Reader(api)
    token = re.search(r"cn_\S+", page.send("/club/tokens", name=AWKWARD_NAME, roles="auditor"))[0]
    api.with_token(token).get("/players")
    assert (token in page.html("/club/tokens"), f"{AWKWARD_NAME} Auditor" in page.read("/club/tokens")) == (False, True)
    page.send(f"/club/tokens/{api.items('/tokens')[-1]['id']}/revocation", back="/club/tokens")
    api.with_token(token).get("/players", 401)


def test_a_new_key_signs_the_checkpoint(api):
    shown = Reader(api).send("/club/keys", back="/club/keys")
    assert f"Replaced the one before In use {api.items('/keys')[1]['key']}" in shown


def test_backing_up_now_writes_the_whole_log(api):
    api.players("Ann")
    page = Reader(api)
    assert "There is no backup yet." in page.read("/club")
    Reader(with_roles(api, "auditor")).send("/club/backups", 403)
    assert "Last backup:" in page.send("/club/backups", back="/club")
    (backup,) = (api.installation.folder / "backups").iterdir()
    with closing(sqlite3.connect(backup)) as copy:
        assert copy.execute("SELECT count(*) FROM events").fetchone() == (api.size(),)


def test_backing_up_now_says_why_it_cannot(api, monkeypatch):
    (api.installation.folder / "backups").write_text("a file in the way")
    assert "The backup failed" in Reader(api).send("/club/backups", 503)
    monkeypatch.setenv("CARDNIGHT_BACKUPS_KEPT", "0")
    assert "keeps no backups" in Reader(api).send("/club/backups", 422)
