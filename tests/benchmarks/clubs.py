"""Clubs on one PostgreSQL: one records while another's command holds that club's head."""

from statistics import median
from threading import Event, Thread

from service.usecases.callers import DIRECTOR
from service.usecases.context import command
from service.usecases.roster.roster import enrol
from tests.benchmarks.actions import club_recorder
from tests.benchmarks.measuring import Figure, in_turns, median_ratio
from tests.benchmarks.workload import mixed_records, new_club, open_tables, side_by_side

TABLES, TURNS = 5, 9
LONGEST_HOLD_SECONDS = 5


def run(bench):
    with bench.new_installation("PostgreSQL") as installation:
        (club, members), (neighbour, _) = new_club(installation), new_club(installation, "neighbour")
        records = mixed_records(members, TABLES)
        alone, beside = (club_recorder(club, side_by_side(open_tables(club, records)), TURNS) for _ in range(2))
        rates = in_turns(TURNS, beside=lambda turn: _while_held(neighbour, lambda: beside(turn)), alone=alone)
    detail = f"{median(rates['beside']):,.0f}/s against {median(rates['alone']):,.0f}/s"
    ratio = median_ratio(rates["beside"], rates["alone"])
    yield Figure("Actions while another club is locked, to alone", ratio, "x", least=0.8, detail=detail)


def _while_held(club, work):
    held, done = Event(), Event()
    holder = Thread(target=_slow_command, args=(club, held, done))
    holder.start()
    held.wait()
    try:
        return work()
    finally:
        done.set()
        holder.join()


@command(DIRECTOR)
def _slow_command(_club, log, held, done):
    enrol(log, "Slow Joiner")
    log.flush()
    held.set()
    done.wait(LONGEST_HOLD_SECONDS)
    return {}
