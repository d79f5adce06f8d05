"""Seeded flips of one bit in a real database file. SQLite's own check, and the file as it was, are the judges."""

import json
import shutil
import sqlite3
from contextlib import closing, suppress

import pytest
from click.testing import CliRunner

from events.refusal import Refusal
from service.cli.main import cardnight
from service.storage.backup_files import write_backup
from service.storage.database import Database
from service.storage.schema import PROJECTIONS, metadata
from service.usecases.installation import DATABASE_FILE, Installation
from service.usecases.proofs.backups import back_up
from service.usecases.proofs.restoring import restore
from tests.faults.effort import times
from tests.support.damage import flip_bit, is_intact, rows_in
from tests.support.every_event import every_event

DERIVED = {rows.table.name for rows in PROJECTIONS.values()}
RECORD = DERIVED | {"events", "texts"}  # the log does not vouch for the rest, such as passwords and PINs


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """A closed data folder whose club has every type of event, with the club's name and a backup."""
    folder = tmp_path_factory.mktemp("sound")
    with Installation(folder / "data") as installation:
        name = every_event(installation).club.club_name
        back_up(installation, folder / "good.backup")
    return folder / "data" / DATABASE_FILE, name, folder / "good.backup"


def contents(path, tables):
    found = {table: rows_in(path, f"SELECT * FROM {table} NOT INDEXED") for table in tables}
    return {table: rows and set(rows) for table, rows in found.items()}


def run(command, path, name):
    """What the command prints, or None if it refuses."""
    done = CliRunner().invoke(cardnight, [command, "--club", name, "--json", "--data", str(path.parent)])
    if done.exception and not isinstance(done.exception, Refusal | SystemExit):
        raise done.exception
    return json.loads(done.stdout) if done.stdout else None


@pytest.mark.parametrize("wrong_id", ["!", "z"])
def test_a_row_whose_club_was_garbled_is_dropped(sound, wrong_id, tmp_path):
    original, name, _ = sound
    path = shutil.copytree(original.parent, tmp_path / "garbled") / DATABASE_FILE
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE proj_entrants SET club = ?", [wrong_id])
    with closing(Database(path)) as database, database.reading() as transaction:
        write_backup(transaction, tmp_path / "faithful.backup")

    run("rebuild", path, name)
    restore(tmp_path / "faithful.backup", tmp_path / "elsewhere")

    assert (
        contents(path, RECORD) == contents(tmp_path / "elsewhere" / DATABASE_FILE, RECORD) == contents(original, RECORD)
    )


@pytest.mark.parametrize("number", range(times(4, 150)))
def test_a_flipped_bit_is_found_and_mended(sound, number, random, report, tmp_path):
    original, name, good_backup = sound
    path = shutil.copytree(original.parent, tmp_path / "flipped") / DATABASE_FILE
    # Most of a small file is unused, and zero.
    at = random.choice([at for at, byte in enumerate(path.read_bytes()) if byte])
    flip_bit(path, at, random.randrange(8))
    print(f"byte {at}")
    was_intact, record = is_intact(path), contents(original, RECORD)
    primary = metadata.tables.keys() - DERIVED
    has_only_lost_what_derives = contents(path, primary) == contents(original, primary)

    audited = run("audit", path, name)

    if audited and audited["ok"]:
        assert was_intact
        assert contents(path, RECORD) == record
        return report("outcome: intact by SQLite, passed")
    assert audited or was_intact, "the audit gave no report on a damaged file"

    def must_be_mended(mended):
        assert is_intact(mended)
        assert contents(mended, RECORD) == record
        assert run("audit", mended, name)["ok"]

    with suppress(Refusal):
        with closing(Database(path)) as database, database.reading() as transaction:
            write_backup(transaction, tmp_path / "faithful.backup")
        restore(tmp_path / "faithful.backup", tmp_path / "elsewhere")
        must_be_mended(tmp_path / "elsewhere" / DATABASE_FILE)
    run("rebuild", path, name)
    is_rebuilt = (run("audit", path, name) or {}).get("ok")
    if not is_rebuilt:
        # A rebuild leaves the triggers of a sound file alone.
        assert not has_only_lost_what_derives or {found["check"] for found in audited["findings"]} >= {"guards"}
        restore(good_backup, path.parent)
    must_be_mended(path)
    return report(
        f"outcome: {'intact' if was_intact else 'damaged'} by SQLite, {'rebuilt' if is_rebuilt else 'restored'}"
    )
