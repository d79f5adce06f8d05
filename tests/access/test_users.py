import hashlib
from base64 import b64decode

import pytest

from service.storage.credentials import Credential, User
from service.storage.side_tables import Retry
from service.usecases.access.passwords import COST, password_matches
from tests.support.access import PASSWORD, add_user, sign_in, with_roles
from tests.support.api import Api
from tests.support.databases import reading

NEW = "king of hearts"


def stored(api, kind):
    with reading(api) as log:
        return log.find(kind)


def test_a_login_ignores_case_and_spacing_and_a_password_ignores_how_accents_are_encoded(api):
    user = add_user(api, "Zoë Petit", "director", password="caf\u00e9 au lait")

    me = sign_in(api, " zoe\u0308  PETIT", "cafe\u0301 au lait").get("/me")

    assert me == {"actor": user, "name": "Zoë Petit", "roles": ["director"], "player": None, "table": None}


def test_a_wrong_password_login_or_club_all_get_one_answer(api):
    add_user(api, "ann", "director")
    nowhere = Api(api.installation, "nowhere", None, api.app)

    replies = [
        sign_in(api, "ann", "queen of clubs", 401),
        sign_in(api, "bob", status=401),
        sign_in(api, "a\x00n", status=401),
        sign_in(nowhere, "ann", status=401),
    ]

    assert len({reply.text for reply in replies}) == 1


def test_a_stored_hash_is_scrypt_and_states_its_own_cost():
    # The second test vector of RFC 7914, cut to 32 bytes.
    known = f"scrypt$1024$8$16${b'NaCl'.hex()}$fdbabe1c9d3472007856e7190d01e9fe7c6ad7cbc8237830e77376634b373162"

    assert password_matches("password", known)
    assert not password_matches("Password", known)
    assert COST >= (2**15, 8, 3)


def test_no_password_or_token_is_stored_and_no_login_is_in_the_log(api):
    body = {"login": "annabel", "password": PASSWORD, "roles": ["admin"]}
    api.post("/accounts", body, key="1")
    add_user(api, "bob", "admin")
    tokens = [sign_in(api, "annabel").token, api.post("/tokens", {"name": "n", "roles": ["admin"]}, key="2")["token"]]

    rows = repr([stored(api, kind) for kind in (User, Credential, Retry)])
    records = b"".join(b64decode(event["record"]) for event in api.items("/events"))

    assert not [secret for secret in (PASSWORD, api.token, *tokens) if secret in rows]
    assert len({user.password_hash for user in stored(api, User)}) == 2
    assert b"annabel" not in records


def test_the_fingerprint_of_a_retry_is_no_quick_test_of_a_password(api):
    def quick_fingerprint(path, body):
        return hashlib.sha256(f'["POST","{api.prefix}{path}",[]]{body}'.encode()).digest()

    user = add_user(api, "ann", "admin")
    api.post("/players", {"name": "Ann"}, key="1")
    first = api.post(f"/accounts/{user}/password", {"password": NEW}, key="2")

    fingerprints = {retry.fingerprint for retry in stored(api, Retry)}
    assert quick_fingerprint("/players", '{"name": "Ann"}') in fingerprints
    assert quick_fingerprint(f"/accounts/{user}/password", f'{{"password": "{NEW}"}}') not in fingerprints
    assert api.post(f"/accounts/{user}/password", {"password": NEW}, key="2") == first


@pytest.mark.parametrize(
    ("change", "rule"),
    [
        ({"login": "ANN"}, "login_taken"),
        ({"login": " "}, "blank_text"),
        ({"password": "short"}, "malformed"),
        ({"roles": []}, "malformed"),
        ({"roles": ["scorer"]}, "malformed"),
        ({"player": "nobody"}, "unknown_player"),
    ],
)
def test_a_bad_user_is_refused_and_nothing_is_stored(api, change, rule):
    add_user(api, "ann", "admin")
    size = api.size()

    refusal = api.post("/accounts", {"login": "bob", "password": PASSWORD, "roles": ["admin"]} | change, 422)

    assert (refusal["rule"], api.size(), len(api.items("/accounts"))) == (rule, size, 1)


def test_a_change_reaches_a_device_that_is_already_signed_in(api):
    user = add_user(api, "bob", "director")
    bob = sign_in(api, "bob")
    bob.night()

    api.post(f"/accounts/{user}/changes", {"roles": ["treasurer"], "login": "Robert"})

    bob.post("/nights", {"date": "2026-03-21"}, 403)
    assert api.get(f"/actors/{user}")["name"] == "Robert"
    sign_in(api, "bob", status=401)
    sign_in(api, "robert")


def test_a_disabled_user_is_signed_out_and_cannot_sign_in_until_enabled_again(api):
    user = add_user(api, "bob", "director")
    bob = sign_in(api, "bob")

    api.post(f"/accounts/{user}/changes", {"disabled": True})
    sign_in(api, "bob", status=401)
    api.post(f"/accounts/{user}/changes", {"disabled": False})

    bob.get("/me", 401)
    sign_in(api, "bob")


@pytest.mark.parametrize("change", [{"disabled": True}, {"roles": ["director"]}])
def test_the_last_admin_stays(api, change):
    ann, bob = add_user(api, "ann", "admin"), add_user(api, "bob", "admin")
    api.post(f"/accounts/{bob}/changes", change)

    assert api.post(f"/accounts/{ann}/changes", change, 422)["rule"] == "last_admin"


def test_changing_a_password_needs_the_present_one_and_signs_out_other_devices(api):
    add_user(api, "bob", "director")
    laptop, phone = sign_in(api, "bob"), sign_in(api, "bob")
    change = {"current": PASSWORD, "password": NEW}

    assert laptop.post("/me/password", change | {"current": "a guess"}, 403, key="1")["rule"] == "wrong_password"
    first = laptop.post("/me/password", change, key="1")

    assert laptop.post("/me/password", change, key="1") == first
    phone.get("/me", 401)
    sign_in(api, "bob", status=401)
    sign_in(api, "bob", NEW)


def test_a_session_ends_on_signing_out_or_after_thirty_days(api, wait):
    add_user(api, "bob", "director")
    laptop, phone = sign_in(api, "bob"), sign_in(api, "bob")

    laptop.post("/me/sign-out", status=200)
    wait(days=29)
    laptop.get("/me", 401)
    phone.get("/me")
    wait(days=1)

    assert phone.get("/me", 401)["rule"] == "session_expired"


def test_staff_who_sit_at_a_table_see_only_their_own_hand(api, hall):
    ann = hall.players[0]
    hands = {
        player: [rank + suit for rank in "AKQJT98765432"] for player, suit in zip(hall.players, "SHDC", strict=False)
    }
    api.act(hall.table, {"type": "deal", "board": 1, "hands": hands})
    add_user(api, "ann", "director", "auditor", player=ann)

    def aces_seen_by(client):
        return [
            ace for ace in ("AS", "AH", "AD", "AC") if repr(ace) in repr(client.get(f"/tables/{hall.table}")["view"])
        ]

    assert len(aces_seen_by(with_roles(api, "auditor"))) == 4
    assert aces_seen_by(sign_in(api, "ann")) == ["AS"]
    assert aces_seen_by(with_roles(api, "director")) == []
