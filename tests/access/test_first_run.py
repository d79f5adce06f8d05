import subprocess

import pytest

from events.refusal import NotFound, Refusal
from service.usecases.access.first_run import first_run_secret, set_up
from service.usecases.club.founding import found_club
from tests.support.access import PASSWORD, add_user, sign_in
from tests.support.api import Api
from tests.support.databases import on_sqlite
from tests.support.needs import ROOT
from tests.support.processes import COMMAND, cardnight_json, environment


def reset_password(api, *arguments, typed):
    command = [*COMMAND, "reset-password", *arguments, "--club", api.club]
    env = environment(api.installation.folder)
    return subprocess.run(command, input=f"{typed}\n", capture_output=True, encoding="utf-8", env=env, cwd=ROOT)


def test_the_first_run_link_makes_a_club_and_its_admin_once(installation):
    secret = first_run_secret(installation)
    assert first_run_secret(installation) == secret

    admin = Api(installation, "riverside", set_up(installation, secret, "riverside", "Ann", PASSWORD))

    assert admin.get("/me")["roles"] == ["admin", "auditor", "director", "treasurer"]
    assert admin.get("/audit")["findings"] == []
    sign_in(admin, "ann")
    assert first_run_secret(installation) is None
    with pytest.raises(NotFound):
        set_up(installation, secret, "hillside", "Bob", PASSWORD)


@pytest.mark.parametrize("mistake", [{"secret": "é"}, {"club_name": "a b"}, {"login": ""}, {"password": "short"}])
def test_a_mistake_makes_no_club_and_does_not_use_up_the_link(installation, mistake):
    form = {"secret": first_run_secret(installation), "club_name": "riverside", "login": "Ann", "password": PASSWORD}

    with pytest.raises(Refusal):
        set_up(installation, **form | mistake)

    assert list(installation.club_ids()) == []
    assert first_run_secret(installation) == form["secret"]


def test_the_link_dies_when_a_club_is_made_in_another_way(installation):
    secret = first_run_secret(installation)
    found_club(installation, "riverside")

    with pytest.raises(NotFound):
        set_up(installation, secret, "hillside", "Bob", PASSWORD)


@on_sqlite
def test_a_command_resets_a_lost_password_and_signs_the_user_out(api):
    add_user(api, "ann", "admin")
    lost_laptop = sign_in(api, "ann")

    assert reset_password(api, "Ann", typed="дама пик, валет").returncode == 0

    lost_laptop.get("/me", 401)
    sign_in(api, "ann", "дама пик, валет")


@on_sqlite
def test_that_command_makes_a_new_admin_only_when_asked_to(api):
    add_user(api, "ann", "admin")

    mistyped = reset_password(api, "anne", typed=PASSWORD)
    reset_password(api, "bob", "--create", typed=PASSWORD)

    assert mistyped.returncode == 1
    assert "Its logins: ann." in mistyped.stderr
    assert [user["login"] for user in sign_in(api, "bob").items("/accounts")] == ["ann", "bob"]


@on_sqlite
def test_a_command_issues_a_token(api):
    issued = cardnight_json("token", "nightly audit", "--club", api.club, "--role", "auditor")

    assert api.with_token(issued["token"]).get("/me")["roles"] == ["auditor"]
