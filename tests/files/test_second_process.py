"""A large import or audit shares its work with a second process, and nothing but the time shows it."""

import json
import multiprocessing
import shutil
from dataclasses import replace
from datetime import UTC, datetime
from random import Random
from types import SimpleNamespace

import pytest

from events.refusal import Refusal, Unavailable
from service.storage import append, read
from service.usecases import second_process
from service.usecases.audit import checks
from service.usecases.audit.auditing import audit
from service.usecases.club.founding import found_club
from service.usecases.context import operator_of
from service.usecases.files import importing
from service.usecases.files.importing import import_file
from service.usecases.installation import Installation
from service.usecases.roster.roster import add_player, merge_players
from tests.benchmarks.workload import short_records
from tests.support.tampering import replace_record, sql, stored_record

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Fay", "Gus", "Hal"]
RECORDS = short_records(NAMES, 20)


def lines(records):
    return "\n".join(map(json.dumps, records)).encode()


@pytest.fixture(autouse=True)
def _every_job_is_large(monkeypatch):
    monkeypatch.setattr(importing, "LARGE_FILE", 0)
    monkeypatch.setattr(importing, "TABLES_A_JOB", 1)
    monkeypatch.setattr(checks, "LARGE_LOG", 0)
    monkeypatch.setattr(read, "BATCH", 50)
    monkeypatch.setattr(second_process, "cores", lambda: 2)


@pytest.fixture
def twins(tmp_path):
    """Two copies of a club, of which the second may start a process. Ann has been merged, and Hal is not known yet."""
    with Installation(tmp_path / "alone") as installation:
        found_club(installation, "club")
        club = operator_of(installation, "club")
        ann, *_, annie = [add_player(club, name)["id"] for name in [*NAMES[:-1], "Annie"]]
        merge_players(club, ann, annie)
    shutil.copytree(tmp_path / "alone", tmp_path / "shared")
    with Installation(tmp_path / "alone") as alone, Installation(tmp_path / "shared") as shared:
        alone.clock = shared.clock = lambda: datetime(2040, 3, 14, 20, tzinfo=UTC)
        yield operator_of(alone, "club"), replace(operator_of(shared, "club"), owns_process=True)


@pytest.fixture
def observed(monkeypatch):
    """Run a job with the same random numbers each time, and give its answer, its progress and the log after it."""

    def run(job, club):
        random, steps, processes = Random(1), [], set()
        tokens = SimpleNamespace(token_bytes=random.randbytes, token_hex=lambda size: random.randbytes(size).hex())
        monkeypatch.setattr(append, "os", SimpleNamespace(urandom=random.randbytes))
        monkeypatch.setattr(append, "secrets", tokens)

        def progress(*step):
            steps.append(step)
            processes.update(multiprocessing.active_children())

        try:
            answer = job(club, progress=progress)
        except Refusal as refusal:
            answer = refusal.rule, str(refusal), refusal.details
        assert len(processes) == club.owns_process
        assert not multiprocessing.active_children()
        return answer, steps, sql(club.installation, "SELECT record, hashes FROM events ORDER BY position")

    return run


def importer(records):
    return lambda club, progress: import_file(club, lines(records), progress=progress)


def test_an_import_stores_the_same_bytes_either_way(twins, observed, monkeypatch):
    alone, shared = twins
    job, read_here, read_record = importer([*RECORDS, RECORDS[0]]), [], importing.read_record
    due, due_again = observed(job, alone), observed(job, alone)
    monkeypatch.setattr(importing, "read_record", lambda record: read_here.append(record) or read_record(record))

    assert observed(job, shared) == due
    assert 0 < len(read_here) < 8  # only those that were sent ahead before Hal joined the roster
    assert observed(job, shared) == due_again
    assert (len(due[0]["tables"]), due_again[0]["skipped"]) == (21, 21)
    assert due[0]["with_findings"]


@pytest.mark.parametrize("fault", [{"actions": [{"type": "end"}] * 2}, {"actions": [7]}, {"players": ["Ann"]}])
def test_an_import_is_refused_in_the_same_words_either_way(twins, observed, fault):
    alone, shared = twins
    job = importer([*RECORDS[:9], RECORDS[9] | fault, *RECORDS[10:]])
    due = observed(job, alone)

    assert due[0][1].startswith("Line 10")
    assert observed(job, shared) == due


def test_an_audit_finds_the_same_either_way(twins, observed):
    alone, _ = twins
    import_file(alone, lines(RECORDS))
    query = "SELECT position FROM events WHERE type = 'table.action' ORDER BY position"
    actions = {at: stored_record(alone.installation, at) for (at,) in sql(alone.installation, query)}
    scoring = next(at for at, record in actions.items() if b'"points":{' in record)
    replace_record(alone.installation, scoring, actions[scoring].replace(b'"points":{', b'"points":{"x":1,'))
    replace_record(alone.installation, max(actions) - 3, b"{")
    due = observed(audit, alone)

    assert {"hashes", "outcomes", "readable", "unruled"} <= {found["check"] for found in due[0]["findings"]}
    assert observed(audit, replace(alone, owns_process=True)) == due


@pytest.mark.parametrize("job", [importer(RECORDS[::-1]), audit], ids=["import", "audit"])
def test_a_second_process_that_dies_gives_an_error_and_stores_nothing(twins, job):
    _, club = twins
    import_file(replace(club, owns_process=False), lines(RECORDS[:10]))
    before = sql(club.installation, "SELECT count(*) FROM events")

    def kill_it_half_way(done, total):
        for process in multiprocessing.active_children() if 2 * done > total or job is audit else ():
            process.kill()
            process.join()

    with pytest.raises(Unavailable, match="second process ended unexpectedly"):
        job(club, progress=kill_it_half_way)
    assert sql(club.installation, "SELECT count(*) FROM events") == before
