"""Import, rebuild and audit on SQLite, against the peer's bulk save and its replay in memory."""

import json
import resource
import time
from dataclasses import replace
from statistics import median
from typing import NamedTuple

from events.catalogue import LAYOUTS
from service.usecases.audit.auditing import audit, rebuild
from service.usecases.club.founding import found_club
from service.usecases.context import operator_of
from service.usecases.files.importing import import_file
from tests.benchmarks.measuring import against_peer, in_turns
from tests.benchmarks.peer import new_peer
from tests.benchmarks.workload import CLUB, MEMBERS, mixed_records, short_records
from tests.support.tampering import sql

TURNS = 5
TABLES_A_FILE, SHORT_TABLES_A_FILE = 200, 500  # each makes over 20,000 events


class Timed(NamedTuple):
    events: int
    wall_seconds: float
    cpu_seconds: float  # of this process and any second one


def run(bench):
    usual = _measure(bench, mixed_records, TABLES_A_FILE)
    yield _figure("Bulk import, to the peer's rate with no rules", usual["import"], usual["save"], 0.85)
    yield _figure("The same in one process", usual["import_alone"], usual["save"])
    yield _figure("Rebuild of every row, to the peer's replay", usual["emptied"], usual["replay"], 1.25)
    yield _figure("Rebuild with nothing to mend, to the peer's replay", usual["intact"], usual["replay"])
    yield _figure("Full audit, to the peer's replay", usual["audit"], usual["replay"], 0.7)
    yield _figure("The same in one process", usual["audit_alone"], usual["replay"])
    short = _measure(bench, short_records, SHORT_TABLES_A_FILE, with_rebuilds=False)
    yield _figure("Import of short tables, to the peer's rate", short["import"], short["save"])
    yield _figure("The same in one process", short["import_alone"], short["save"])
    yield _figure("Audit of short tables, to the peer's replay", short["audit"], short["replay"])
    yield _figure("The same in one process", short["audit_alone"], short["replay"])


def _measure(bench, make_records, tables, with_rebuilds=True):
    """Time each job in each turn. `club` works as the command line does, and `alone` as a server does."""
    names = [f"Member {number}" for number in range(MEMBERS)]
    files = ["\n".join(map(json.dumps, make_records(names, tables, seed))).encode() for seed in range(TURNS)]
    with bench.new_installation() as first, bench.new_installation() as second, new_peer(bench) as peer:
        found_club(first, CLUB)
        found_club(second, CLUB)
        club, alone = replace(operator_of(first, CLUB), owns_process=True), operator_of(second, CLUB)
        writing = {
            "import": lambda turn: _timed(lambda: import_file(club, files[turn])["events"]),
            "import_alone": lambda turn: _timed(lambda: import_file(alone, files[turn])["events"]),
            "save": lambda turn: _timed(lambda: peer.import_records(files[turn])),
        }
        reading = {
            "audit": lambda _: _timed(lambda: _passed(audit(club))),
            "audit_alone": lambda _: _timed(lambda: _passed(audit(alone))),
            "replay": lambda _: _timed(peer.replay),
        }
        if with_rebuilds:
            reading["emptied"] = lambda _: _rebuild_emptied(club)
            reading["intact"] = lambda _: _timed(lambda: rebuild(club)["events"])
        return in_turns(TURNS, **writing) | in_turns(TURNS, **reading)


def _figure(name, ours, peers, least=None):
    figure = against_peer(name, *([one.events / one.wall_seconds for one in side] for side in (ours, peers)), least)
    wall = median(1e6 * one.wall_seconds / one.events for one in ours)
    cpu, peers_cpu = (median(1e6 * one.cpu_seconds / one.events for one in side) for side in (ours, peers))
    times = f"an event takes {wall:.0f} us, and {cpu:.0f} us of CPU against {peers_cpu:.0f}"
    return figure._replace(detail=f"{figure.detail}; {times}")


def empty_projections(installation):
    for layout in LAYOUTS.values():
        sql(installation, f"DELETE FROM {layout.table}")


def _rebuild_emptied(club):
    empty_projections(club.installation)
    return _timed(lambda: rebuild(club)["events"])


def _passed(report):
    assert report["ok"], report["findings"][:3]
    return report["events"]


def _timed(count_events):
    started, cpu_before = time.perf_counter(), _cpu_seconds()
    events = count_events()
    return Timed(events, time.perf_counter() - started, _cpu_seconds() - cpu_before)


def _cpu_seconds():
    ended = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + ended.ru_utime + ended.ru_stime
