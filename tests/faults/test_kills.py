"""kill -9 in the middle of each kind of work.

A kill counts only if the frozen process was seen at work and, for a command, its work then proves to be undone.
Runs that end first, or are killed just after their commit, are checked all the same.
"""

import sqlite3
from contextlib import closing
from itertools import count

import psycopg
import pytest

from service.storage.schema import PROJECTIONS
from service.usecases.audit.auditing import rebuild
from service.usecases.club.founding import found_club
from service.usecases.context import no_progress, operator_of
from service.usecases.files.importing import import_file
from service.usecases.installation import DATABASE_FILE
from service.usecases.proofs.restoring import restore
from tests.faults.effort import times
from tests.faults.hall import CLUB, write_records
from tests.faults.sites import Site, kill_at_work, seconds_at_work, wait_for
from tests.support.tampering import sql

KILLS = times(1, 20)  # for each of five kinds of work, on each of two databases
TABLES = 30


@pytest.fixture
def kill_during(random, report):
    """Takes a class. Each object readies one run of a command; `was_done` checks that it did all or nothing."""

    def kill(job_for):
        job = job_for(0)
        with job.site.running(*job.arguments) as process:
            span = seconds_at_work(process, job.is_at_work)
        assert job.was_done()
        landed = 0
        for run in count(1):
            assert run < 5 * KILLS + 20, "the kills keep missing the work"
            job = job_for(run)
            with job.site.running(*job.arguments) as process:
                killed = kill_at_work(process, job.is_at_work, random.uniform(0, span))
            wait_for(lambda job=job: not job.site.is_writing())
            done = job.was_done()
            assert killed or done
            landed, span = (landed, span * 0.8) if done else (landed + 1, span * 1.02)
            if landed == KILLS:
                break
        report(f"{landed} kills left the work undone, in {run} runs")

    return kill


def counts(installation, club, tables):
    asked = "SELECT count(*) FROM {} WHERE club = :club"
    return [sql(installation, asked.format(table), club=club.club_id)[0][0] for table in tables]


def filled_club(site, random, path):
    write_records(path, random, TABLES)
    with site.opened() as installation:
        found_club(installation, CLUB)
        import_file(operator_of(installation, CLUB), path.read_bytes())


def test_a_killed_server_keeps_all_that_it_acknowledged(site, hall, random, report):
    unanswered = 0
    for _ in range(KILLS):
        with site.serving() as server, hall.playing(server, until_killed=True):
            hall.wait_for_more(random.randint(10, 100))
            assert kill_at_work(server.process, site.is_writing, random.uniform(0, 0.05))
        wait_for(lambda: not site.is_writing())
        unanswered += hall.must_be_stored(settled=False)
    with site.serving() as server:
        hall.settle(server)

    hall.must_be_stored()
    assert not hall.failures
    report(f"{KILLS} kills in a transaction; {len(hall.acknowledged)} acknowledged, {unanswered} stored but unanswered")


def test_a_killed_import_stores_all_or_nothing(site, random, kill_during, tmp_path):
    path = tmp_path / "tables.jsonl"
    actions = write_records(path, random, TABLES)

    class Import:
        def __init__(self, run):
            self.site, self.is_at_work, self.club = site, site.is_writing, f"club-{run}"
            self.arguments = "import", path, "--club", self.club
            with site.opened() as installation:
                found_club(installation, self.club)

        def was_done(self):
            site.must_pass_audit(self.club)
            with site.opened() as installation:
                club = operator_of(installation, self.club)
                left = counts(installation, club, ["events", "texts"])
                again = import_file(club, path.read_bytes())
                stored = "SELECT count(*) FROM events WHERE club = :club AND type = 'table.action'"
                assert sql(installation, stored, club=club.club_id) == [(actions,)]
            assert again["events"] == 0 or (left == [1, 0] and len(again["tables"]) == TABLES)
            return again["events"] == 0

    kill_during(Import)


def test_a_killed_rebuild_mends_all_or_nothing(site, random, kill_during, tmp_path):
    filled_club(site, random, tmp_path / "tables.jsonl")
    tables = [rows.table.name for rows in PROJECTIONS.values()]

    class Rebuild:
        def __init__(self, _run):
            self.site, self.is_at_work, self.arguments = site, site.is_writing, ("rebuild", "--club", CLUB)
            with site.opened() as installation:
                self.whole = counts(installation, operator_of(installation, CLUB), tables)
                for table in tables:
                    sql(installation, f"DELETE FROM {table}")

        def was_done(self):
            with site.opened() as installation:
                club = operator_of(installation, CLUB)
                left = counts(installation, club, tables)
                assert left == self.whole or not any(left)
                if not any(left):
                    rebuild(club)
            site.must_pass_audit(CLUB)
            return any(left)

    kill_during(Rebuild)


def test_a_killed_migration_makes_every_table_or_none(site, kill_during, tmp_path, request):
    def tables_of(one):
        if one.url:
            with psycopg.connect(one.url) as connection:
                return set(connection.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'"))
        with closing(sqlite3.connect(one.folder / DATABASE_FILE)) as connection:
            return set(connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'"))

    class Init:
        def __init__(self, run):
            url = site.url and request.getfixturevalue("postgres").new_database(migrated=False)
            self.site = Site(tmp_path / f"new-{run}", url)
            self.is_at_work, self.arguments = self.site.is_writing, ("init", CLUB)

        def was_done(self):
            left = tables_of(self.site)
            assert left in (set(), tables_of(site))
            with closing(self.site), self.site.opened() as installation:
                if CLUB not in installation.club_ids():
                    found_club(installation, CLUB)
            self.site.must_pass_audit(CLUB)
            return bool(left)

    kill_during(Init)


def test_a_killed_backup_leaves_the_older_one_or_a_whole_new_one(site, random, kill_during, tmp_path):
    filled_club(site, random, tmp_path / "tables.jsonl")
    (folder := tmp_path / "backups").mkdir()
    target = folder / "club.backup"

    class Backup:
        """Each takes the place of an older one, which must outlive a kill."""

        def __init__(self, run):
            self.site, self.arguments, self.run = site, ("backup", target), run
            self.older, self.litter = target.exists() and target.read_bytes(), set(folder.glob("*.partial"))
            with site.opened() as installation:
                found_club(installation, f"club-{run}")

        def is_at_work(self):
            return bool(set(folder.glob("*.partial")) - self.litter)

        def was_done(self):
            site.must_pass_audit(CLUB)
            if target.read_bytes() == self.older:
                return False
            assert f"club-{self.run}" in restore(target, tmp_path / f"restored-{self.run}", None, no_progress)["clubs"]
            return True

    kill_during(Backup)
