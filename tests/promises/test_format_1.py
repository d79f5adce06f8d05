"""What the first release stored opens, whole, and can be added to. The files in format-1/ are never made again."""

import gzip
import json
from pathlib import Path

import pytest

from service import public
from service.usecases.audit.auditing import rebuild
from service.usecases.context import operator_of
from service.usecases.installation import DATABASE_FILE, Installation
from service.usecases.proofs.archives import import_archive, verify_archive
from service.usecases.proofs.offline import check_receipt
from service.usecases.proofs.restoring import restore
from tests.support.api import Api

STORED = Path(__file__).with_name("format-1")
THEN = json.loads((STORED / "club.json").read_bytes())


def unpacked(name, target):
    target.parent.mkdir(exist_ok=True)
    target.write_bytes(gzip.decompress((STORED / f"{name}.gz").read_bytes()))
    return target


def holds(found, then):
    """Equal, apart from fields that later releases add."""
    if isinstance(then, dict):
        return isinstance(found, dict) and all(key in found and holds(found[key], then[key]) for key in then)
    if isinstance(then, list):
        return isinstance(found, list) and len(found) == len(then) and all(map(holds, found, then))
    return found == then


def must_be_whole_and_extendable(api, tmp_path):
    for _ in range(2):
        for route, reply in THEN["replies"].items():
            assert holds(api.get(route), reply), route
        assert api.get("/audit")["ok"]
        rebuild(operator_of(api.installation, api.club))

    api.act(THEN["live"], {"type": "end"})
    api.post(f"/tables/{THEN['corrected']}/corrections", {"reason": "Seats", "changes": [{"swap": THEN["swap"]}]})
    api.post(f"/nights/{THEN['night']}/close", {"end_tables": True})
    later = tmp_path / "later.archive"
    later.write_bytes(api.get("/exports/archive"))
    report = verify_archive(later, (STORED / "checkpoint.txt").read_bytes())
    assert (report["ok"], report["events"] > THEN["events"]) == (True, True)


def test_the_database_opens_whole_and_can_be_added_to(tmp_path):
    with Installation(unpacked("database", tmp_path / "data" / DATABASE_FILE).parent) as installation:
        api = Api(installation, THEN["club"], THEN["token"])
        assert api.post("/sessions", THEN["login"])["token"]
        must_be_whole_and_extendable(api, tmp_path)


def test_the_archive_imports_whole_and_can_be_added_to(installation, tmp_path):
    imported = import_archive(installation, unpacked("archive", tmp_path / "archive"), THEN["club"])
    must_be_whole_and_extendable(Api(installation, THEN["club"], imported["token"]), tmp_path)


def test_the_backup_restores_whole_and_can_be_added_to(tmp_path, database_url):
    restore(unpacked("backup", tmp_path / "backup"), tmp_path / "data", database_url)
    with Installation(tmp_path / "data", database_url) as installation:
        must_be_whole_and_extendable(Api(installation, THEN["club"], THEN["token"]), tmp_path)


def test_the_receipt_still_checks():
    assert check_receipt((STORED / "receipt.txt").read_bytes())["statement"] == THEN["receipt"]


@pytest.mark.parametrize("game", ["bridge", "card-lotto", "members-only", "picket", "shif-shof-shum"])
def test_the_files_hold_every_game_of_the_first_release(game, tmp_path):
    events = public.read_archive(unpacked("archive", tmp_path / "archive"))
    assert game in {event["data"]["game"] for event in events if event["type"] == "table.opened"}
