"""Import, rebuild and audit on SQLite, against the peer's bulk save and its replay in memory."""

import json
import time

from events.catalogue import LAYOUTS
from service.usecases.audit.auditing import audit, rebuild
from service.usecases.club.founding import found_club
from service.usecases.context import operator_of
from service.usecases.files.importing import import_file
from tests.benchmarks.measuring import against_peer, in_turns
from tests.benchmarks.peer import new_peer
from tests.benchmarks.workload import CLUB, MEMBERS, mixed_records
from tests.support.tampering import sql

TABLES_A_FILE, TURNS = 75, 7


def run(bench):
    names = [f"Member {number}" for number in range(MEMBERS)]
    files = ["\n".join(map(json.dumps, mixed_records(names, TABLES_A_FILE, seed))).encode() for seed in range(TURNS)]
    with bench.new_installation() as installation, new_peer(bench) as peer:
        found_club(installation, CLUB)
        club = operator_of(installation, CLUB)
        rates = in_turns(
            TURNS,
            ours=lambda turn: _rate(lambda: import_file(club, files[turn])["events"]),
            peers=lambda turn: _rate(lambda: peer.import_records(files[turn])),
        )
        yield against_peer("Bulk import, to the peer's rate with no rules", **rates, least=0.75)
        rates = in_turns(
            TURNS,
            emptied=lambda _: _rebuild_emptied(club),
            intact=lambda _: _rate(lambda: rebuild(club)["events"]),
            audit=lambda _: _rate(lambda: _passed(audit(club))),
            peers=lambda _: _rate(peer.replay),
        )
    yield against_peer("Rebuild of every row, to the peer's replay", rates["emptied"], rates["peers"], least=1)
    yield against_peer("Rebuild with nothing to mend, to the peer's replay", rates["intact"], rates["peers"], None)
    yield against_peer("Full audit, to the peer's replay", rates["audit"], rates["peers"], least=0.35)


def empty_projections(installation):
    for layout in LAYOUTS.values():
        sql(installation, f"DELETE FROM {layout.table}")


def _rebuild_emptied(club):
    empty_projections(club.installation)
    return _rate(lambda: rebuild(club)["events"])


def _passed(report):
    assert report["ok"], report["findings"][:3]
    return report["events"]


def _rate(count_events):
    started = time.perf_counter()
    return count_events() / (time.perf_counter() - started)
