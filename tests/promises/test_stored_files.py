"""What each release stored opens, whole, and can be added to. Its files are never made again."""

import pytest

from service import public
from service.usecases.audit.auditing import rebuild
from service.usecases.context import operator_of
from service.usecases.installation import DATABASE_FILE, Installation
from service.usecases.proofs.archives import import_archive, verify_archive
from service.usecases.proofs.offline import check_receipt
from service.usecases.proofs.restoring import restore
from tests.promises.stored import HERE, Stored
from tests.support.api import Api


@pytest.fixture(params=sorted(path.parent.name for path in HERE.glob("*/club.json")))
def stored(request):
    return Stored(request.param)


def holds(found, then):
    """Equal, apart from fields that later releases add."""
    if isinstance(then, dict):
        return isinstance(found, dict) and all(key in found and holds(found[key], then[key]) for key in then)
    if isinstance(then, list):
        return isinstance(found, list) and len(found) == len(then) and all(map(holds, found, then))
    return found == then


def must_be_whole_and_extendable(stored, api, tmp_path):
    for _ in range(2):
        for route, reply in stored.then["replies"].items():
            assert holds(api.send("GET", route, 200), reply), route
        assert api.get("/audit")["ok"]
        rebuild(operator_of(api.installation, api.club))

    api.act(stored.then["live"], {"type": "end"})
    api.post(
        f"/tables/{stored.then['corrected']}/corrections",
        {"reason": "Seats", "changes": [{"swap": stored.then["swap"]}]},
    )
    api.post(f"/nights/{stored.then['night']}/close", {"end_tables": True})
    later = tmp_path / "later.archive"
    later.write_bytes(api.get("/exports/archive"))
    report = verify_archive(later, (stored.folder / "checkpoint.txt").read_bytes())
    assert (report["ok"], report["events"] > stored.then["events"]) == (True, True)


def test_the_database_opens_whole_and_can_be_added_to(stored, tmp_path):
    with Installation(stored.unpacked("database", tmp_path / "data" / DATABASE_FILE).parent) as installation:
        api = Api(installation, stored.then["club"], stored.then["token"])
        assert api.post("/sessions", stored.then["login"])["token"]
        must_be_whole_and_extendable(stored, api, tmp_path)


def test_the_archive_imports_whole_and_can_be_added_to(stored, installation, tmp_path):
    imported = import_archive(installation, stored.unpacked("archive", tmp_path / "archive"), stored.then["club"])
    must_be_whole_and_extendable(stored, Api(installation, stored.then["club"], imported["token"]), tmp_path)


def test_the_backup_restores_whole_and_can_be_added_to(stored, tmp_path, database_url):
    restore(stored.unpacked("backup", tmp_path / "backup"), tmp_path / "data", database_url)
    with Installation(tmp_path / "data", database_url) as installation:
        must_be_whole_and_extendable(stored, Api(installation, stored.then["club"], stored.then["token"]), tmp_path)


def test_the_receipt_still_checks(stored):
    assert check_receipt((stored.folder / "receipt.txt").read_bytes())["statement"] == stored.then["receipt"]


@pytest.mark.parametrize("game", ["bridge", "card-lotto", "members-only", "picket", "shif-shof-shum"])
def test_the_files_hold_every_game_of_the_first_release(stored, game, tmp_path):
    events = public.read_archive(stored.unpacked("archive", tmp_path / "archive"))
    assert game in {event["data"]["game"] for event in events if event["type"] == "table.opened"}
