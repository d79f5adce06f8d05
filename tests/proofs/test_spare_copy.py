"""Keeping the spare copy, and what can befall its stick."""

import errno
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Event

import pytest

from service.storage import spare_files
from service.usecases.installation import Installation
from service.usecases.proofs import spare_copying
from service.usecases.proofs.backups import back_up
from service.usecases.proofs.restoring import restore
from service.usecases.proofs.spare_copying import catch_up, copy_if_changed
from tests.support.access import add_user, sign_in, with_roles
from tests.support.api import Api
from tests.support.databases import on_sqlite
from tests.support.pages import Reader
from tests.support.processes import cardnight, cardnight_json, serving
from tests.support.spare import contents, names, restored_on_first_run, spare_on
from tests.support.tampering import tamper


@pytest.fixture
def stick(tmp_path):
    (tmp_path / "stick").mkdir()
    return tmp_path / "stick"


@pytest.fixture
def kept(api, stick):
    """A club with one player, whose spare copy is on the stick."""
    api.players("Ann")
    api.post("/spare-copy", {"folder": str(stick)})
    return api


@pytest.fixture
def names_in(api, tmp_path_factory):
    """Gives the players that a restore from a stick or a file brings back."""

    def read(path):
        copy = restored_on_first_run(api, path, tmp_path_factory.mktemp("fresh"))
        with copy.installation:
            found = names(copy)
        api.app.extensions["cardnight"] = api.installation
        return found

    return read


def state(api):
    copy_if_changed(api.installation)
    return api.get("/spare-copy")["state"]


@on_sqlite
def test_the_copy_follows_every_change_and_rests_when_there_is_none(kept, stick, names_in):
    assert names_in(stick) == {"Ann"}
    kept.players(*(f"Player {number}" for number in range(200)))
    add_user(kept, "olga", "director")
    assert kept.get("/spare-copy")["behind_seconds"] is not None
    assert (state(kept), kept.get("/spare-copy")["behind_seconds"]) == ("kept", None)
    assert len(names_in(stick)) == 201
    assert names_in(spare_on(stick) / "previous.backup") == {"Ann"}

    catch_up(kept.installation)
    before = contents(stick)
    session = sign_in(kept, "olga")  # it appends no event
    copy_if_changed(kept.installation)
    assert contents(stick) != before
    with restored_on_first_run(kept, stick, stick.with_name("other")).installation as other:
        assert Api(other, kept.club, session.token).get("/me")["name"] == "olga"

    catch_up(kept.installation)
    written = {path: path.stat().st_mtime_ns for path in stick.rglob("*")}
    catch_up(kept.installation)
    assert {path: path.stat().st_mtime_ns for path in stick.rglob("*")} == written


@on_sqlite
def test_a_copy_that_lacks_an_entry_for_two_minutes_is_behind(kept):
    installation, start = kept.installation, kept.installation.clock()
    installation.clock = lambda: start + timedelta(hours=1)
    assert kept.get("/spare-copy")["state"] == "kept"
    kept.players("Bob")
    for seconds, expected in ((120, "kept"), (122, "behind")):
        installation.clock = lambda seconds=seconds: start + timedelta(hours=1, seconds=seconds)
        assert kept.get("/spare-copy")["state"] == expected
    assert "The spare copy is 62 minutes old." in Reader(kept).read(f"/nights/{kept.night()}")


@on_sqlite
def test_an_empty_mount_point_is_not_written_to_and_a_returning_stick_is_found(kept, stick, names_in, monkeypatch):
    elsewhere = stick.rename(stick.with_name("stick1"))
    stick.mkdir()
    kept.players("Bob")
    assert state(kept) == "gone"
    assert list(stick.iterdir()) == []

    monkeypatch.setattr(spare_copying, "drives", lambda: [elsewhere])
    assert state(kept) == "kept"
    assert names_in(elsewhere) == {"Ann", "Bob"}


@on_sqlite
@pytest.mark.parametrize(("code", "expected"), [(errno.ENOSPC, "full"), (errno.EIO, "failed")])
def test_a_write_that_fails_halfway_leaves_a_whole_copy(kept, stick, names_in, monkeypatch, code, expected):
    def fail_halfway(target, source):
        target.write_bytes(source.read_bytes()[:50_000])
        raise OSError(code, os.strerror(code))

    kept.players("Bob")
    with monkeypatch.context() as failing:
        failing.setattr(spare_files, "_patch", fail_halfway)
        assert [state(kept), state(kept)] == [expected] * 2
    assert names_in(stick) == {"Ann"}
    assert state(kept) == "kept"
    assert names_in(stick) == {"Ann", "Bob"}


@on_sqlite
def test_a_damaged_latest_copy_gives_way_to_the_previous_one_which_is_not_given_up(kept, stick, names_in, monkeypatch):
    kept.players("Bob")
    copy_if_changed(kept.installation)
    latest = spare_on(stick) / "latest.backup"
    latest.write_bytes(latest.read_bytes().replace(b"Bob", b"B0b"))
    os.utime(latest, (0, 0))
    assert names_in(stick) == {"Ann"}

    def pulled_out(target, _source):
        target.write_bytes(b"half")
        raise SystemExit

    with monkeypatch.context() as failing:
        failing.setattr(spare_files, "_patch", pulled_out)
        with pytest.raises(SystemExit):
            copy_if_changed(kept.installation)
    assert names_in(stick) == {"Ann"}
    assert (state(kept), names_in(stick)) == ("kept", {"Ann", "Bob"})


@on_sqlite
@pytest.mark.parametrize(
    "damage", ["UPDATE events SET record = CAST('{}' AS BLOB) WHERE position = 0", "UPDATE texts SET text = 'Anm'"]
)
def test_a_damaged_record_is_not_copied_over_a_sound_one(kept, stick, damage):
    before = contents(stick)
    tamper(kept.installation, damage)
    kept.night()
    assert (state(kept), contents(stick)) == ("damaged", before)


@on_sqlite
def test_a_newer_copy_is_left_alone(kept, stick, tmp_path, names_in):
    back_up(kept.installation, tmp_path / "old.backup")
    kept.players("Bob")
    catch_up(kept.installation)
    newer, before = spare_on(stick), contents(stick)
    restore(tmp_path / "old.backup", kept.installation.folder)
    assert state(kept) == "newer"
    kept.players("Cy", "Di")
    assert (state(kept), contents(stick)) == ("newer", before)

    warnings = kept.post("/spare-copy", {"folder": str(stick)})["warnings"]
    assert [warning["rule"] for warning in warnings] == ["same_disk", "newer_copy"]
    [own] = set(stick.iterdir()) - {newer}
    assert (names_in(newer), names_in(own)) == ({"Ann", "Bob"}, {"Ann", "Cy", "Di"})
    assert str(newer) in Reader(kept).read("/club/spare-copy")
    assert "several spare copies" in cardnight("restore", stick, status=1).stderr


@on_sqlite
def test_two_installations_share_a_stick_and_a_replaced_laptop_yields_it(kept, stick, tmp_path):
    ours = spare_on(stick)
    successor = restored_on_first_run(kept, stick, tmp_path / "new", keep_copying=True)
    with successor.installation, Installation(tmp_path / "neighbour") as neighbour:
        names(successor)
        successor.players("Bob")
        assert state(successor) == "kept"
        before = contents(ours)

        Api.for_new_club(neighbour, "hilltop").post("/spare-copy", {"folder": str(stick)})
        names(kept)
        assert state(kept) == "newer"
    assert (contents(ours), len(list(stick.iterdir()))) == (before, 2)


@on_sqlite
def test_a_stalled_stick_holds_up_no_table_and_a_second_process_waits_its_turn(kept, stick, names_in, monkeypatch):
    patch, writing, released, writers = spare_files._patch, Event(), Event(), []

    def stall(target, source):
        writers.append(released.is_set())
        writing.set()
        assert released.wait(60)
        patch(target, source)

    monkeypatch.setattr(spare_files, "_patch", stall)
    kept.players("Bob")
    with Installation(kept.installation.folder) as second, ThreadPoolExecutor() as pool:
        copies = [pool.submit(copy_if_changed, kept.installation)]
        assert writing.wait(60)
        kept.players("Cy")
        copies.append(pool.submit(copy_if_changed, second))
        assert kept.get("/spare-copy")["behind_seconds"] is not None
        released.set()
        assert [copy.result().problem for copy in copies] == [None, None]
    assert writers == [False, True]
    assert names_in(stick) == {"Ann", "Bob", "Cy"}


@on_sqlite
def test_an_erasure_reaches_the_stick_at_once_or_when_it_is_back(kept, stick):
    zinnia, quentin = kept.players("Zinnia Marchbanks", "Quentin Quillfeather")
    catch_up(kept.installation)
    assert kept.post(f"/players/{zinnia}/erasure")["spare_copy_erased"] is True
    assert [b"Marchbanks" in content for content in contents(stick).values()] == [False] * 3

    pocket = stick.rename(stick.with_name("pocket"))
    assert kept.post(f"/players/{quentin}/erasure")["spare_copy_erased"] is False
    pocket.rename(stick)
    assert any(b"Quillfeather" in content for content in contents(stick).values())
    assert [state(kept), state(kept)] == ["kept"] * 2
    assert not any(b"Quillfeather" in content for content in contents(stick).values())


@on_sqlite
def test_a_folder_that_will_not_do_is_refused_with_its_cause(api, stick):
    data = api.installation.folder
    (stick / "file").touch()
    (stick / "link").symlink_to(data)
    folders = {
        "stick": "bad_path",
        f"{stick}\n/x": "bad_path",
        stick / "missing": "no_folder",
        stick / "file": "no_folder",
        stick / ("x" * 300): "folder_unusable",
        data: "inside_data",
        stick / "link" / "keys": "inside_data",
    }
    assert {folder: api.post("/spare-copy", {"folder": str(folder)}, 422)["rule"] for folder in folders} == folders
    assert api.get("/spare-copy")["state"] == "off"


@on_sqlite
def test_only_an_admin_at_the_machine_of_a_lone_club_names_the_folder(api, stick):
    body = {"folder": str(stick)}
    for remote in ({"environ_base": {"REMOTE_ADDR": "192.168.1.7"}}, {"headers": {"X-Forwarded-For": "127.0.0.1"}}):
        assert api.send("POST", "/spare-copy", 403, json=body, **remote)["rule"] == "not_at_the_machine"
    first = api.post("/spare-copy", body, key="once")
    assert api.get("/spare-copy")["folder"] == str(stick)
    assert with_roles(api, "director").get("/spare-copy")["folder"] is None
    api.post("/spare-copy/stop")
    assert (api.post("/spare-copy", body, key="once"), state(api)) == (first, "off")

    Api.for_new_club(api.installation, "hilltop", api.app)
    assert api.post("/spare-copy", body, 422)["rule"] == "several_clubs"
    assert "would hold other clubs too" in Reader(api).read("/club/spare-copy")
    assert cardnight_json("spare-copy", stick)["state"] == "kept"
    assert (api.get("/spare-copy")["state"], api.get("/spare-copy")["folder"]) == ("kept", None)
    assert api.post("/spare-copy/stop", status=422)["rule"] == "several_clubs"
    assert set(cardnight_json("restore", stick, "--data", stick.with_name("new"))["clubs"]) == {"hilltop", api.club}


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_postgresql_is_told_why_it_has_none_and_can_still_restore_one(api, stick, tmp_path, postgres):
    assert api.post("/spare-copy", {"folder": str(stick)}, 422)["rule"] == "on_postgresql"
    assert "keeps its data in PostgreSQL" in Reader(api).read("/club/spare-copy")
    with Installation(tmp_path / "laptop") as laptop:
        hall = Api.for_new_club(laptop, "hall", api.app)
        names(hall)
        hall.players("Ann")
        hall.post("/spare-copy", {"folder": str(stick)})
    moved = restored_on_first_run(hall, stick, tmp_path / "server", postgres.new_database())
    with moved.installation:
        assert (names(moved), moved.get("/audit")["ok"]) == ({"Ann"}, True)


@on_sqlite
def test_a_clean_stop_brings_the_copy_up_to_date(kept, stick, names_in, monkeypatch):
    monkeypatch.setenv("CARDNIGHT_SPARE_SECONDS", "60")
    with serving(kept.installation.folder) as server:
        assert server.request("POST", f"{kept.prefix}/players", {"name": "Bob"}, kept.headers)[0] == 201
    assert names_in(stick) == {"Ann", "Bob"}


@on_sqlite
def test_a_database_that_was_lost_does_not_empty_the_stick(kept, stick, tmp_path):
    (tmp_path / "emptied").mkdir()
    shutil.copy(kept.installation.folder / "spare-copy.json", tmp_path / "emptied")
    before = contents(stick)
    with Installation(tmp_path / "emptied") as emptied:
        assert copy_if_changed(emptied).problem == "newer"
    assert contents(stick) == before
