"""One durable action through the use case: against the peer, and against the length of its table."""

from random import Random
from statistics import median

from service.usecases.tables.recording import record_action
from tests.benchmarks.bench import DATABASES
from tests.benchmarks.measuring import Figure, against_peer, in_turns, median_ratio, seconds
from tests.benchmarks.peer import new_peer
from tests.benchmarks.workload import Entry, mixed_records, new_club, open_tables, side_by_side, simulated

TABLES, TURNS = 30, 15
# In rounds. The other two games end by their own rules within a few hundred actions.
LONG_TABLES = {"bridge": 100, "card-lotto": 100, "picket": 400}


def run(bench):
    for database in DATABASES:
        with bench.new_installation(database) as installation, new_peer(bench, database) as peer:
            yield _against_peer(database, installation, peer)
    with bench.new_installation() as installation:
        club, members = new_club(installation)
        for game in LONG_TABLES:
            yield _against_length(club, members, game)


def recorder(record, entries, turns):
    """A contender that records its next share of the entries in each turn, and returns its rate."""
    share = len(entries) // turns

    def record_share(turn):
        for table, action in entries[turn * share : (turn + 1) * share]:
            record(table, action)

    return lambda turn: share / seconds(record_share, turn)


def club_recorder(club, entries, turns):
    return recorder(lambda table, action: record_action(club, table, action), entries, turns)


def _against_peer(database, installation, peer):
    club, members = new_club(installation)
    records = mixed_records(members, TABLES)
    ids = map(peer.open_table, records)
    theirs = [[Entry(table, action) for action in one["actions"]] for table, one in zip(ids, records, strict=True)]
    rates = in_turns(
        TURNS,
        ours=club_recorder(club, side_by_side(open_tables(club, records)), TURNS),
        peers=recorder(peer.record_action, side_by_side(theirs), TURNS),
    )
    return against_peer(f"Durable action on {database}, to the peer's rate", **rates, least=1.35)


def _against_length(club, members, game):
    """The first and the last tenth of the longest of a few simulated tables."""
    tried = (simulated(Random(seed), game, members, LONG_TABLES[game]) for seed in range(3))
    record = max(tried, key=lambda one: len(one["actions"]))
    young, old = open_tables(club, [record, record])
    part = max(len(old) // 10, TURNS)
    for table, action in old[:-part]:
        record_action(club, table, action)
    rates = in_turns(
        TURNS, early=club_recorder(club, young[:part], TURNS), late=club_recorder(club, old[-part:], TURNS)
    )
    detail = f"{1e6 / median(rates['late']):.0f} us near action {len(old):,}"
    return Figure(
        f"Late action's cost to an early one's, {game}",
        median_ratio(rates["early"], rates["late"]),
        "x",
        most=1.25,
        detail=detail,
    )
