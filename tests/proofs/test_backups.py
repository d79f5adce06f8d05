import os
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import pytest

from events.refusal import Refusal, Unreadable
from service.storage import migrating
from service.usecases.installation import DATABASE_FILE, Installation
from service.usecases.proofs.archives import verify_archive
from service.usecases.proofs.backups import back_up
from service.usecases.proofs.restoring import restore
from tests.support.api import Api
from tests.support.databases import on_sqlite
from tests.support.processes import cardnight, cardnight_json, environment, serving
from tests.support.proofs import checkpoint_of, errors, leaves, saved
from tests.support.shif import played
from tests.support.tampering import drop_guards, sql, stored_record, tamper


@pytest.fixture
def backup(api, tmp_path):
    played(api)
    back_up(api.installation, tmp_path / "club.backup")
    return tmp_path / "club.backup"


def names(api):
    return {player["name"] for player in api.items("/players", limit=1000)}


def test_a_backup_under_write_load_holds_all_that_was_acknowledged(api, database_url, tmp_path):
    acknowledged, busy, stop = [], Event(), Event()

    def write(server, writer):
        while not stop.is_set():
            name = f"Player {writer} {len(acknowledged)}"
            status, reply = server.request("POST", f"{api.prefix}/players", {"name": name}, api.headers)
            assert status == 201
            acknowledged.append(reply["id"])
            if len(acknowledged) >= 30:
                busy.set()

    with serving(api.installation.folder, database_url) as server, ThreadPoolExecutor() as pool:
        writers = [pool.submit(write, server, writer) for writer in range(3)]
        try:
            assert busy.wait(60)
            before = set(acknowledged)
            cardnight("backup", tmp_path / "busy.backup", env=environment(api.installation.folder, database_url))
        finally:
            stop.set()
        for writer in writers:
            writer.result()
    assert len(acknowledged) > len(before)
    cardnight_json("restore", tmp_path / "busy.backup", env=environment(tmp_path / "elsewhere"))
    with Installation(tmp_path / "elsewhere") as installation:
        restored = Api(installation, api.club, api.token)
        assert restored.get("/audit")["ok"]
        assert before <= {player["id"] for player in restored.items("/players", limit=1000)}


def test_restoring_under_an_open_installation_keeps_what_it_replaces(api, backup, database_url, tmp_path):
    backed_up = leaves(api)
    api.players("Late")
    lost = api.get("/checkpoint")
    origin = checkpoint_of(api).origin
    replaced = restore(backup, api.installation.folder, database_url)["replaced"]
    assert leaves(api) == backed_up
    assert checkpoint_of(api).origin != origin
    assert api.items("/keys")[-1]["reason"] == "restored"
    api.players("Later", "Latest")
    assert api.get("/audit")["ok"]
    assert errors(verify_archive(saved(api, tmp_path / "archive", "/exports/archive"), lost))[0][0] == "checkpoint"

    restore(tmp_path / replaced, api.installation.folder, database_url)
    assert {"Late", "Later"} & names(api) == {"Late"}


def test_a_damaged_backup_names_its_first_bad_position_and_changes_nothing(api, backup, database_url):
    record = stored_record(api.installation, 9)
    api.players("Late")
    whole, before = backup.read_bytes(), leaves(api)
    for content, message in (
        (whole.replace(record, record.replace(b'"format":1', b'"format":2')), r"from position 9\b"),
        (whole[: whole.rindex(record) // 4096 * 4096], "cut short"),
        (whole[:-1], "cut short"),
        (whole.replace(b"auditor", b"audit0r"), "altered"),
        (b"", "not a backup"),
    ):
        backup.write_bytes(content)
        with pytest.raises(Refusal, match=message):
            restore(backup, api.installation.folder, database_url)
    assert leaves(api) == before
    assert api.installation.backups.listing() == []


def test_a_database_of_another_program_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE recipes (name)")
    assert "not made by" in cardnight("restore", tmp_path / "other.db", status=1).stderr
    assert not (tmp_path / "data").exists()


@on_sqlite
def test_a_faithful_backup_is_mended_if_only_a_projection_was_wrong_and_refused_if_the_log_was(api, backup, tmp_path):
    balances = api.balances()
    api.get("/checkpoint")
    sql(api.installation, "UPDATE proj_balances SET balance = 99")
    sql(api.installation, "DELETE FROM proj_keys")
    back_up(api.installation, backup)
    restore(backup, api.installation.folder)
    assert api.balances() == balances
    tamper(api.installation, "DELETE FROM events WHERE position = 9")
    back_up(api.installation, backup)
    with pytest.raises(Refusal, match="at position 9:"):
        restore(backup, tmp_path / "elsewhere")


@on_sqlite
def test_a_database_past_opening_is_set_aside(api, backup, tmp_path):
    (tmp_path / "ruined").mkdir()
    (tmp_path / "ruined" / DATABASE_FILE).write_bytes(b"ruined" * 1000)
    replaced = restore(backup, tmp_path / "ruined")["replaced"]
    assert (tmp_path / replaced).read_bytes() == b"ruined" * 1000
    with Installation(tmp_path / "ruined") as installation:
        assert leaves(Api(installation, api.club, api.token)) == leaves(api)


@on_sqlite
def test_a_key_does_not_sign_a_database_that_was_put_back_by_hand(api, backup, tmp_path):
    api.players("Late")
    origin = checkpoint_of(api).origin
    shutil.copytree(api.installation.folder / "keys", tmp_path / "copy" / "keys")
    shutil.copy(backup, tmp_path / "copy" / DATABASE_FILE)
    with Installation(tmp_path / "copy") as installation:
        copy = Api(installation, api.club, api.token)
        copy.players("Other")
        assert checkpoint_of(copy).origin != origin


@on_sqlite
def test_a_backup_never_overwrites_the_live_database(api):
    with pytest.raises(Refusal, match="live database"):
        back_up(api.installation, api.installation.folder / DATABASE_FILE)


def test_a_migration_is_preceded_by_a_backup(api, database_url, tmp_path, monkeypatch):
    with monkeypatch.context() as newer_release:
        newer_release.setattr(migrating, "HEAD", "next")
        Installation(api.installation.folder, database_url).close()
    [(_, occasion, path)] = api.installation.backups.listing()
    assert occasion == "migration"
    assert restore(path, tmp_path / "elsewhere")["clubs"] == {api.club: api.size()}


@on_sqlite
def test_a_nonsense_number_of_backups_is_named(api, monkeypatch):
    monkeypatch.setenv("CARDNIGHT_BACKUPS_KEPT", "many")
    with pytest.raises(Unreadable, match="CARDNIGHT_BACKUPS_KEPT"):
        Installation(api.installation.folder)


def test_a_sound_log_is_restored_with_the_triggers_that_it_had_lost(api, database_url, tmp_path):
    api.players("Ann")
    drop_guards(api.installation)
    back_up(api.installation, tmp_path / "unguarded.backup")
    assert not api.get("/audit")["ok"]
    restore(tmp_path / "unguarded.backup", api.installation.folder, database_url)
    assert api.get("/audit")["ok"]


def test_a_failed_backup_leaves_the_closing_standing(api, caplog):
    (api.installation.folder / "backups").write_text("in the way")
    night = api.night()
    api.post(f"/nights/{night}/close")
    assert not api.get(f"/nights/{night}")["open"]
    assert "backup failed" in caplog.text


def test_only_the_stated_number_of_backups_is_kept(api, monkeypatch):
    monkeypatch.setenv("CARDNIGHT_BACKUPS_KEPT", "2")
    seen, left_by_a_crash = [], api.installation.backups.path / ".old.partial"
    left_by_a_crash.parent.mkdir()
    left_by_a_crash.touch()
    os.utime(left_by_a_crash, (0, 0))
    for _ in range(3):
        api.post(f"/nights/{api.night()}/close")
        seen.append(api.installation.backups.listing()[-1][2])
    assert sorted(api.installation.backups.path.iterdir()) == seen[1:]
