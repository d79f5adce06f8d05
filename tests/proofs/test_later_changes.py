"""A restore brings back the record, but no access that has ended since and nobody who has been erased."""

import pytest

from service.usecases.access.table_passes import passes_ahead
from service.usecases.installation import DATABASE_FILE
from service.usecases.proofs.backups import back_up
from service.usecases.proofs.restoring import restore
from tests.support.access import add_user, as_player, enter_table, sign_in, two_tables
from tests.support.databases import on_sqlite
from tests.support.processes import cardnight
from tests.support.proofs import checkpoint_of
from tests.support.records import act
from tests.support.sites import mentioning, write
from tests.support.spare import names
from tests.support.tampering import sql, tamper


@pytest.fixture(autouse=True)
def _quick_passwords(monkeypatch):
    monkeypatch.setattr("service.usecases.access.passwords.COST", (16, 1, 1))


@pytest.fixture
def backup(api, tmp_path):
    def take(name="club"):
        back_up(api.installation, tmp_path / f"{name}.backup")
        return tmp_path / f"{name}.backup"

    return take


@pytest.fixture
def put_back(api, database_url):
    def restore_and_audit(path):
        report = restore(path, api.installation.folder, database_url)
        assert api.get("/audit")["findings"] == []
        return report

    return restore_and_audit


def token(api):
    made = api.post("/tokens", {"name": "Website", "roles": ["auditor"]})
    return made["id"], api.with_token(made["token"])


def test_accounts_keep_what_they_have_lost_and_gain_nothing(api, backup, put_back):
    ids = {login: add_user(api, login, "director", "treasurer") for login in ("off", "less", "other", "reset", "same")}
    phones = {login: sign_in(api, login) for login in ids}
    signed_out = sign_in(api, "same")
    taken, origin = backup(), checkpoint_of(api).origin
    api.post(f"/accounts/{ids['off']}/changes", {"disabled": True})
    api.post(f"/accounts/{ids['less']}/changes", {"roles": ["director", "auditor"]})
    api.post(f"/accounts/{ids['other']}/changes", {"roles": ["auditor"]})
    api.post(f"/accounts/{ids['reset']}/password", {"password": "a new long phrase"})
    signed_out.post("/me/sign-out", status=200)
    add_user(api, "later", "admin")

    assert put_back(taken)["kept"] == {api.club: {"revocations": 4, "erasures": 0, "has_admin": False}}

    for phone in (phones["off"], phones["other"], phones["reset"], signed_out):
        phone.get("/me", 401)
    for login in ("off", "other", "reset", "later"):
        sign_in(api, login, status=401)
    sign_in(api, "reset", "a new long phrase")
    assert phones["less"].get("/me")["roles"] == sign_in(api, "less").get("/me")["roles"] == ["director"]
    assert phones["same"].get("/me")["roles"] == ["director", "treasurer"]
    assert checkpoint_of(api).origin != origin


def test_tokens_links_and_cards_stay_void_and_their_successors_work(api, backup, put_back):
    hall = two_tables(api)
    (revoked_id, revoked), (_, good) = token(api), token(api)
    links = [as_player(api, player) for player in hall.players[:3]]
    cards = [api.post(f"/tables/{table}/pass") for table in (hall.table, hall.other)]
    taken = backup()
    api.post(f"/tokens/{revoked_id}/revocation")
    api.post(f"/players/{hall.players[0]}/link/revocation")
    new_link = as_player(api, hall.players[1])
    new_card = api.post(f"/tables/{hall.table}/pass", {"reissue": True})

    put_back(taken)

    for void in (revoked, links[0], links[1], api.with_token(cards[0]["secret"])):
        void.get("/me", 401)
    for working in (good, links[2], new_link, enter_table(api, new_card["pin"]), enter_table(api, cards[1]["pin"])):
        working.get("/me")
    enter_table(api, cards[0]["pin"], 401)


@on_sqlite
def test_a_card_printed_ahead_stays_void(api, club, backup, put_back):
    night, players = api.night(), api.players(*"ABCDEFGH")
    void, good = passes_ahead(club, night, 2)
    taken = backup()
    first, _ = api.table(night, "bridge", players[:4]), api.table(night, "bridge", players[4:])
    api.post(f"/tables/{first}/pass", {"reissue": True})

    put_back(taken)

    api.table(night, "bridge", players[:4]), api.table(night, "bridge", players[4:])
    enter_table(api, void["pin"], 401)
    enter_table(api, good["pin"]).get("/me")


def test_an_erased_person_stays_erased_and_a_mistaken_merge_takes_nobody_with_them(api, backup, put_back):
    her, mistaken, bob = api.players("Zinnia Marchbanks", "Quentin Quillfeather", "Bob")
    add_user(api, "zm-login", "director", player=her)
    api.post(f"/players/{mistaken}/merge", {"into": bob})
    api.night(name="For Zinnia Marchbanks")
    taken = backup()
    api.post(f"/players/{mistaken}/unmerge")
    for person in (her, mistaken):
        api.post(f"/players/{person}/erasure")

    assert put_back(taken)["kept"][api.club]["erasures"] == 2

    assert sql(api.installation, "SELECT text FROM texts") == [("Bob",)]
    assert api.items("/accounts") == []
    stored = b"".join(path.read_bytes() for path in api.installation.folder.glob(f"{DATABASE_FILE}*"))
    assert [trace for trace in (b"Marchbanks", b"Quillfeather", b"zm-login") if trace in stored] == []


@on_sqlite
def test_a_name_or_a_replay_that_was_taken_off_the_site_stays_off(api, backup, put_back, tmp_path):
    night, (shy, undecided) = api.night(), api.players("Zinnia Marchbanks", "Bob Ray")
    table = api.post("/tables", {"night": night, "game": "picket", "players": [shy, undecided], "chip_value": 0})["id"]
    api.act(table, act("result", chips={shy: 5, undecided: -5}), act("end"))
    api.post(f"/nights/{night}/publications")
    api.post(f"/tables/{table}/site-replay", {"published": True})
    taken = backup()
    api.post(f"/tables/{table}/site-replay", {"published": False})
    for player, initials in ((shy, True), (undecided, True), (undecided, False)):
        api.post(f"/players/{player}/initials", {"initials": initials})

    assert put_back(taken)["kept"][api.club]["revocations"] == 2

    write(api, site := tmp_path / "site")
    assert mentioning(site, "Marchbanks") == set()
    assert "players/index.html" in mentioning(site, "Bob Ray")
    assert not (site / "replays").exists()
    api.post(f"/players/{shy}/initials", {"initials": False})
    assert put_back(backup("later"))["kept"] == {}


@on_sqlite
def test_trying_one_backup_after_another_undoes_nothing(api, backup, put_back):
    olga = add_user(api, "olga", "director", "treasurer")
    first = backup("first")
    (token_id, revoked), [her] = token(api), api.players("Zinnia")
    second = backup("second")
    api.post(f"/tokens/{token_id}/revocation")
    api.post(f"/players/{her}/erasure")
    api.post(f"/accounts/{olga}/changes", {"roles": ["director"]})

    put_back(first)
    put_back(second)

    revoked.get("/me", 401)
    assert names(api) == {"?"}
    api.post(f"/accounts/{olga}/changes", {"roles": ["director", "treasurer"]})
    assert put_back(backup("third"))["kept"] == {}


@on_sqlite
def test_a_newer_backup_loses_nothing_to_an_older_installation(api, backup, put_back):
    olga = add_user(api, "olga", "director")
    older = backup("older")
    (_, good), _ = token(api), api.post(f"/accounts/{olga}/password", {"password": "a new long phrase"})
    newer = backup("newer")
    put_back(older)

    assert put_back(newer)["kept"] == {}
    good.get("/me")
    sign_in(api, "olga", "a new long phrase")


@on_sqlite
def test_a_damaged_installation_still_tells_its_revocations_or_the_command_says_that_it_cannot(api, backup):
    token_id, revoked = token(api)
    taken = backup()
    api.post(f"/tokens/{token_id}/revocation")
    tamper(api.installation, "UPDATE events SET record = CAST('{' AS BLOB) WHERE position = 1")

    done = cardnight("restore", taken)

    revoked.get("/me", 401)
    assert "Later revocations that still hold: 1." in done.stdout
    assert "Check that later revocations and erasures hold." in done.stderr
