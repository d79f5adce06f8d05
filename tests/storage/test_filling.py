"""Opening a database fills the projections that a release has added or changed."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from threading import Barrier

import pytest

from events.catalogue import FOLDS
from events.refusal import Refusal
from service.storage import projection_versions, rebuilding
from service.storage.database import Transaction
from service.storage.projection_versions import outdated_clubs
from service.usecases.installation import Installation
from service.usecases.proofs.backups import back_up
from service.usecases.proofs.restoring import restore
from tests.support import shif
from tests.support.api import Api
from tests.support.databases import on_sqlite
from tests.support.processes import COMMAND, cardnight, environment
from tests.support.tampering import sql, tamper


@pytest.fixture
def balances(api):
    """The balances of a club that has played one game."""
    shif.played(api)
    return api.balances()


@pytest.fixture
def reopen(api, database_url):
    """Opens the installation again and gives the labels of the work that it showed. `at_progress` runs meanwhile."""

    def run(at_progress=lambda: None):
        labels = []

        def show(label):
            labels.append(label)
            return nullcontext(lambda _done, _total: at_progress())

        Installation(api.installation.folder, database_url, filling=show).close()
        return labels

    return run


def as_if_just_added(installation):
    """Leave the books' projections as a migration that had just made their tables would."""
    for table in ("proj_balances", "proj_ledger"):
        sql(installation, f"DELETE FROM {table}")
        sql(installation, "DELETE FROM projection_versions WHERE projection = :table", table=table)


def test_a_new_projection_is_filled_once_for_every_club(api, balances, reopen):
    other = Api.for_new_club(api.installation, "hilltop")
    shif.played(other)
    theirs = other.balances()
    as_if_just_added(api.installation)

    assert reopen() == [f"Updating {name} for this release" for name in sorted([api.club, "hilltop"])]

    assert (api.balances(), other.balances()) == (balances, theirs)
    assert api.get("/audit")["ok"]
    assert reopen() == []


def test_a_projection_whose_version_is_raised_is_filled_again(api, balances, reopen, monkeypatch):
    sql(api.installation, "UPDATE proj_balances SET balance = 1000")
    assert reopen() == []

    monkeypatch.setitem(projection_versions.CURRENT, "proj_balances", projection_versions.CURRENT["proj_balances"] + 1)

    assert len(reopen()) == 1
    assert api.balances() == balances
    assert reopen() == []


def test_a_newer_projection_is_refused(api, reopen):
    sql(api.installation, "UPDATE projection_versions SET version = version + 1 WHERE projection = 'proj_balances'")
    with pytest.raises(Refusal, match="newer Cardnight") as refused:
        reopen()
    assert refused.value.rule == "newer_database"


def test_an_up_to_date_database_is_asked_once(api, reopen, monkeypatch):
    Api.for_new_club(api.installation, "hilltop")
    asked, rows = [], Transaction.rows
    monkeypatch.setattr(Transaction, "rows", lambda *arguments: asked.append(arguments) or rows(*arguments))
    assert (reopen(), len(asked)) == ([], 1)


@pytest.mark.parametrize("step", ["decode", "write_rows"])
def test_an_interrupted_filling_is_done_at_the_next_opening(api, balances, reopen, monkeypatch, step):
    def interrupt(*_arguments):
        raise KeyboardInterrupt

    as_if_just_added(api.installation)
    with monkeypatch.context() as interrupted:
        interrupted.setattr(rebuilding, step, interrupt)
        with pytest.raises(KeyboardInterrupt):
            reopen()

    assert len(reopen()) == 1
    assert api.balances() == balances


def test_two_openings_at_once_both_succeed(api, balances, reopen):
    as_if_just_added(api.installation)
    both_filling = Barrier(2, timeout=30)

    with ThreadPoolExecutor(2) as pool:
        assert all(pool.map(reopen, [both_filling.wait] * 2))

    assert api.balances() == balances
    assert api.get("/audit")["ok"]


def test_a_slower_filling_keeps_what_was_recorded_after_a_quicker_one(api, reopen):
    table = shif.seated(api)
    api.act(table.id, table.actions[0])
    as_if_just_added(api.installation)

    reopen(lambda: (reopen(), api.act(table.id, *table.actions[1:])))

    assert api.balances() == dict(zip(table.players, (-3, -3, -3, 12, -3), strict=True))
    assert api.get("/audit")["ok"]


def test_an_older_backup_is_filled_before_it_replaces_anything(api, balances, database_url, tmp_path):
    as_if_just_added(api.installation)
    back_up(api.installation, tmp_path / "older.backup")

    restore(tmp_path / "older.backup", api.installation.folder, database_url)

    assert api.balances() == balances
    assert outdated_clubs(api.installation.database) == {}


def test_a_damaged_club_can_be_audited_and_the_others_are_filled(api, balances, database_url):
    damaged = Api.for_new_club(api.installation, "a-damaged-club")
    shif.played(damaged)
    club = api.installation.club_id(damaged.club)
    tamper(api.installation, "DELETE FROM events WHERE club = :club AND position = 11", club=club)
    as_if_just_added(api.installation)

    audit = cardnight("audit", "--club", damaged.club, env=environment(api.installation.folder, database_url), status=1)

    assert "error at position 11" in audit.stdout
    assert "a-damaged-club was not updated for this release" in audit.stderr
    assert api.balances() == balances
    assert outdated_clubs(api.installation.database) == {damaged.club: club}


def test_a_fold_that_fails_is_logged_without_blaming_the_log(api, balances, reopen, monkeypatch, caplog):
    as_if_just_added(api.installation)
    monkeypatch.setitem(FOLDS, "player.added", (lambda _rows, event: event.data["misspelt"],))
    reopen()
    assert "raised KeyError" in caplog.text
    assert "damaged" not in caplog.text
    assert list(outdated_clubs(api.installation.database)) == [api.club]


def test_a_server_logs_a_line(api, balances, database_url, caplog):
    as_if_just_added(api.installation)
    Installation(api.installation.folder, database_url).close()
    assert f"Updating {api.club} for this release" in caplog.text


@on_sqlite
def test_a_command_shows_a_progress_bar_on_a_terminal(api, balances):
    pty = pytest.importorskip("pty")
    as_if_just_added(api.installation)
    screen, terminal = pty.openpty()
    command = [*COMMAND, "checkpoint"]
    try:
        settings = environment(api.installation.folder) | {"TERM": "xterm"}
        subprocess.run(command, env=settings, stdout=subprocess.DEVNULL, stderr=terminal, check=True)
        os.write(terminal, b"\n")  # so that the read returns even if the command showed nothing
        assert f"Updating {api.club}".encode() in os.read(screen, 4096)
    finally:
        os.close(screen)
        os.close(terminal)
    assert api.balances() == balances
