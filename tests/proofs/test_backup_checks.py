"""Automatic backups are checked before any is deleted, and the staff hear of one that fails."""

import sys
from datetime import UTC, datetime, timedelta
from threading import enumerate as threads

import pytest

from events.refusal import Unavailable
from service.app import create_app
from service.storage.backup_files import BackupFolder
from service.usecases.installation import Installation
from service.usecases.proofs import backup_checks
from service.usecases.proofs.backups import back_up_now
from service.usecases.proofs.restoring import restore
from tests.support.access import with_roles
from tests.support.api import Api
from tests.support.databases import on_sqlite
from tests.support.pages import Reader
from tests.support.tampering import replace_record, sql, stored_record

NOTICE = "No earlier backup is deleted until a good one is made."


def close_a_night(api):
    night = api.night()
    api.post(f"/nights/{night}/close")
    return night


def occasions(api):
    return [backup.occasion for backup in api.installation.backups.listing()]


def flip_a_bit_of_an_event(api):
    record = stored_record(api.installation, 1)
    replace_record(api.installation, 1, record[:-3] + bytes([record[-3] ^ 1]) + record[-2:])


def test_closings_after_a_flipped_bit_delete_no_good_backup(api, database_url, monkeypatch):
    monkeypatch.setenv("CARDNIGHT_BACKUPS_KEPT", "2")
    api.players("Ann")
    close_a_night(api)
    latest, size = api.get("/backups/latest"), api.size()
    flip_a_bit_of_an_event(api)

    for _ in range(4):
        close_a_night(api)

    assert occasions(api) == ["close", "failed", "failed", "failed"]
    after = api.get("/backups/latest")
    assert (after["taken"], after["failure"]["reason"], after["failure"]["club"]) == (
        latest["taken"],
        "damaged",
        api.club,
    )
    assert "did not pass its check" in Reader(api).send("/club/backups", 503)

    good = api.installation.backups.listing()[0].path
    assert restore(good, api.installation.folder, database_url)["clubs"][api.club] >= size
    close_a_night(api)
    assert api.get("/backups/latest")["failure"] is None


@on_sqlite
def test_the_notice_reaches_those_who_can_act_and_outlasts_a_restart(api):
    blocked = api.installation.folder / "backups"
    blocked.write_text("in the way")
    staff = {role: with_roles(api, role) for role in ("admin", "director", "treasurer", "auditor")}
    night = api.night()
    assert NOTICE in Reader(api).send(f"/nights/{night}/close", back=f"/nights/{night}/close")

    with Installation(api.installation.folder) as restarted:
        api.app.extensions["cardnight"] = restarted
        for role, path in (("admin", "/"), ("director", "/"), ("director", f"/nights/{night}"), ("treasurer", "/")):
            assert NOTICE in Reader(staff[role]).read(path), (role, path)
        assert NOTICE not in Reader(staff["auditor"]).read("/club")
        assert NOTICE not in Reader(api).read("/wall")

        blocked.unlink()
        assert NOTICE not in Reader(staff["director"]).send("/club/backups", back="/nights")


@on_sqlite
def test_damage_in_one_club_is_named_to_another_whose_backup_it_spoils(api):
    api.players("Ann")
    sql(api.installation, "DELETE FROM proj_players")
    other = Api.for_new_club(api.installation, "hilltop", api.app)
    close_a_night(other)
    assert "The record of the club riverside is damaged." in Reader(other).read("/nights")


@on_sqlite
@pytest.mark.skipif(sys.platform != "linux", reason="the full disk is a limit on the size of files")
def test_a_disk_with_no_room_even_for_the_note_is_reported(api, club):
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        with pytest.raises(Unavailable):
            back_up_now(club)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert "The disk is full or failing. Make room on it." in Reader(api).read("/nights")


@on_sqlite
def test_a_large_backup_is_checked_in_the_background_and_after_a_restart(api, monkeypatch):
    monkeypatch.setenv("CARDNIGHT_BACKUPS_KEPT", "1")
    close_a_night(api)
    monkeypatch.setattr(backup_checks, "LARGEST_CHECKED_AT_ONCE", 0)
    close_a_night(api)
    flip_a_bit_of_an_event(api)
    close_a_night(api)
    before = api.installation.backups.listing()
    assert occasions(api) == ["close"] * 3

    create_app(api.installation)
    for thread in threads():
        if thread.name == "backup check":
            thread.join()

    after = api.installation.backups.listing()
    assert [(backup.taken, backup.occasion) for backup in after] == [
        (before[1].taken, "close"),
        (before[2].taken, "failed"),
    ]
    assert api.get("/backups/latest")["failure"]["reason"] == "damaged"


def test_the_last_backups_of_twelve_months_and_five_years_are_kept(tmp_path):
    backups = BackupFolder(tmp_path)
    for week in range(7 * 52):
        backups.new_path("close", datetime(2019, 7, 2, 22, tzinfo=UTC) + timedelta(weeks=week)).touch()
        backups.accept(backups.listing()[-1], 3)
    assert [backup.taken.date().isoformat() for backup in backups.listing()] == [
        *("2022-12-27", "2023-12-26", "2024-12-31"),
        *("2025-07-29", "2025-08-26", "2025-09-30", "2025-10-28", "2025-11-25", "2025-12-30"),
        *("2026-01-27", "2026-02-24", "2026-03-31", "2026-04-28", "2026-05-26"),
        *("2026-06-02", "2026-06-09", "2026-06-16"),
    ]
