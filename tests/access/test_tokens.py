from base64 import b64decode
from json import loads

from tests.support.access import add_user, as_player, as_scorer, enter_table, sign_in, with_roles
from tests.support.api import Api

PASSED_OUT = {"type": "result", "contract": "pass", "board": 1}


def test_a_token_is_listed_until_it_is_revoked_and_its_entries_keep_its_name(api):
    issued = api.post("/tokens", {"name": "wall", "roles": ["director"]})
    wall = api.with_token(issued["token"])
    wall.night()
    actor = loads(b64decode(api.items("/events")[-1]["record"]))["actor"]
    assert {token["name"] for token in api.items("/tokens")} == {None, "wall"}

    api.post(f"/tokens/{issued['id']}/revocation")

    wall.get("/me", 401)
    assert [token["name"] for token in api.items("/tokens")] == [None]
    assert api.get(f"/actors/{actor}")["name"] == "the token “wall”"
    assert [event["type"] for event in api.items("/events") if "access" in event["type"]] == [
        "access.granted",
        "access.revoked",
    ]
    assert api.get("/audit")["findings"] == []


def test_the_token_that_came_with_the_club_can_be_revoked(api):
    admin = with_roles(api, "admin")

    admin.post(f"/tokens/{api.get('/me')['actor']}/revocation")

    api.get("/me", 401)


def test_revoking_a_token_is_no_way_to_sign_out_a_user(api):
    user = add_user(api, "ann", "admin")
    sign_in(api, "ann")

    api.post(f"/tokens/{user}/revocation", status=404)


def test_a_retry_gets_the_same_token_but_not_under_another_sign_in(api):
    add_user(api, "ann", "admin")
    laptop, phone, body = sign_in(api, "ann"), sign_in(api, "ann"), {"name": "wall", "roles": ["director"]}

    first = laptop.post("/tokens", body, key="1")

    assert laptop.post("/tokens", body, key="1") == first
    assert phone.post("/tokens", body, 409, key="1")["rule"] == "shown_once"
    assert len(api.items("/tokens")) == 2


def test_a_table_has_one_pass_whose_pin_and_secret_open_only_that_table(api, hall):
    card = api.post(f"/tables/{hall.table}/pass")
    assert api.post(f"/tables/{hall.table}/pass") == card

    for typed in (card["pin"], f" {card['pin'][:3]} {card['pin'][3:]}", card["secret"]):
        phone = enter_table(api, typed)
        phone.get(f"/tables/{hall.table}")
        phone.get(f"/tables/{hall.other}", 403)
    enter_table(api, api.token, 401)


def test_an_entry_sent_again_after_signing_in_again_is_stored_once(api, hall):
    pin = api.post(f"/tables/{hall.table}/pass")["pin"]

    replies = [enter_table(api, pin).post(f"/tables/{hall.table}/actions", PASSED_OUT, key="1") for _ in range(2)]

    assert replies[0] == replies[1]
    assert api.get(f"/tables/{hall.table}")["version"] == 2


def test_a_pass_expires_with_its_night_and_reopening_does_not_bring_it_back(api, hall):
    card = api.post(f"/tables/{hall.table}/pass")
    phone = enter_table(api, card["pin"])

    api.post(f"/nights/{hall.night}/close", {"end_tables": True})
    assert api.post(f"/tables/{hall.table}/pass", status=422)["rule"] == "night_closed"
    api.post(f"/nights/{hall.night}/reopen", {"reason": "A slip turned up."})

    assert phone.get(f"/tables/{hall.table}", 401)["rule"] == "night_over"
    enter_table(api, card["pin"], 401)
    enter_table(api, card["secret"], 401)
    as_scorer(api, hall.table).get(f"/tables/{hall.table}")


def test_reissuing_a_pass_signs_out_the_phones_that_had_the_old_one(api, hall):
    old, other = as_scorer(api, hall.table), as_scorer(api, hall.other)

    card = api.post(f"/tables/{hall.table}/pass", {"reissue": True})

    old.get("/me", 401)
    assert enter_table(api, card["pin"]).get("/me")["table"] == hall.table
    assert other.get("/me")["table"] == hall.other


def test_one_phone_signing_out_leaves_the_others_at_its_table(api, hall):
    one, another = as_scorer(api, hall.table), as_scorer(api, hall.table)

    assert one.post("/me/sign-out", status=200) == {"signed_out": False}

    another.get("/me")


def test_a_personal_link_lasts_until_it_is_reissued_or_revoked(api):
    (ann,) = api.players("Ann")
    old, new = as_player(api, ann), as_player(api, ann)
    old.get("/me", 401)
    assert new.get("/me")["player"] == ann

    api.post(f"/players/{ann}/link/revocation")

    new.get("/me", 401)
    api.post(f"/players/{ann}/link/revocation", status=404)


def test_a_merge_moves_a_user_to_the_kept_player_but_shuts_the_duplicates_link(api):
    ann, anne = api.players("Ann", "Anne")
    link, staff = as_player(api, anne), with_roles(api, "director", player=anne)

    api.post(f"/players/{anne}/merge", {"into": ann})

    assert staff.get("/me")["player"] == ann
    assert link.get("/me", 401)["rule"] == "link_merged"
    assert as_player(api, anne).get("/me")["player"] == ann


def test_clubs_see_nothing_of_each_other(api, hall):
    user = add_user(api, "ann", "admin")
    pin = api.post(f"/tables/{hall.table}/pass")["pin"]
    other = Api.for_new_club(api.installation, "hillside")

    sign_in(other, "ann", status=401)
    enter_table(other, pin, 401)
    other.get(f"/tables/{hall.table}", 404)
    other.get(f"/actors/{user}", 404)
    other.post(f"/accounts/{user}/changes", {"disabled": True}, 404)
    other.post(f"/tokens/{api.get('/me')['actor']}/revocation", status=404)
    other.post(f"/players/{hall.players[0]}/link", status=404)
    assert other.items("/accounts") == other.items("/players") == []
    add_user(other, "ann", "admin")
