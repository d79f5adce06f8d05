"""A disk with no room, made by limiting the size of one process's files. Its writes then really fail."""

import pytest

from service.usecases.context import operator_of
from service.usecases.files.importing import import_file
from service.usecases.installation import DATABASE_FILE
from tests.faults.effort import times
from tests.faults.hall import CLUB, write_records
from tests.faults.sites import Site, limit_files
from tests.support.databases import on_sqlite
from tests.support.tampering import sql

# PostgreSQL writes its own files, which no limit on Cardnight reaches.
pytestmark = on_sqlite
LITTLE = 40_000  # enough to open a database


def must_speak_of_room(complaint):
    assert len(complaint.splitlines()) == 1, complaint
    assert "disk" in complaint, complaint
    assert "room" in complaint, complaint


def test_a_server_refuses_while_the_disk_is_full_and_goes_on_once_there_is_room(site, hall, random):
    with site.serving() as server, hall.playing(server):
        for _ in range(times(2, 30)):
            hall.wait_for_more(random.randint(5, 60))
            goal = len(hall.failures) + 12
            limit_files(server, random.randrange((site.folder / f"{DATABASE_FILE}-wal").stat().st_size))
            hall.hold_on(lambda goal=goal: len(hall.failures) >= goal)
            assert hall.ask(server, "/standings")[0] == 200
            limit_files(server, None)
        hall.wait_for_more(20)

    hall.must_be_stored()
    for failure in hall.failures:
        must_speak_of_room(failure["detail"])


def test_an_import_that_does_not_fit_stores_nothing(site, hall, random, tmp_path):
    write_records(path := tmp_path / "tables.jsonl", random, 30)
    for _ in range(times(1, 10)):
        room = random.randint(LITTLE, 10 * LITTLE)
        must_speak_of_room(site.run("import", path, "--club", CLUB, status=2, largest_file=room))
        site.must_pass_audit(CLUB)

    with site.opened() as installation:
        assert sql(installation, "SELECT count(*) FROM proj_tables") == [(0,)]
        assert len(import_file(operator_of(installation, CLUB), path.read_bytes())["tables"]) == 30


@pytest.mark.parametrize(
    "command", [("backup",), ("export", "archive", "--club", CLUB, "-o")], ids=["backup", "export"]
)
def test_a_file_that_does_not_fit_leaves_the_older_one_and_no_litter(site, hall, random, tmp_path, command):
    write_records(path := tmp_path / "tables.jsonl", random, 30)
    with site.opened() as installation:
        import_file(operator_of(installation, CLUB), path.read_bytes())
    (folder := tmp_path / "out").mkdir()
    (target := folder / "club").write_text("the older one")

    must_speak_of_room(site.run(*command, target, status=2, largest_file=LITTLE))

    assert list(folder.iterdir()) == [target]
    assert target.read_text() == "the older one"


def test_a_schema_that_does_not_fit_is_made_once_there_is_room(database_url, tmp_path):
    site = Site(tmp_path / "new", database_url)
    must_speak_of_room(site.run("init", CLUB, status=2, largest_file=LITTLE))

    site.run("init", CLUB)

    site.must_pass_audit(CLUB)


def test_a_download_that_does_not_fit_says_so(site, hall):
    with site.serving() as server:
        hall.settle(server)
        limit_files(server, 10)
        status, problem = hall.ask(server, "/exports/hledger")
        limit_files(server, None)
        assert (status, hall.ask(server, "/exports/hledger")[0]) == (503, 200)

    must_speak_of_room(problem["detail"])
