"""A club ten times as old: everyday requests cost the same, and whole-log commands stay linear and small."""

from contextlib import ExitStack
from itertools import cycle
from random import Random
from statistics import median

from events.nights.projections import Night
from events.roster.projections import Player
from events.standings.projections import Season
from events.tables.projections import TableRow
from service.usecases.books.ledger import show_statement
from service.usecases.callers import AUDITOR
from service.usecases.context import operator_of, query
from service.usecases.installation import DATABASE_FILE, Installation
from service.usecases.proofs.checkpoints import prove_inclusion
from service.usecases.standings.standings import list_standings
from service.usecases.tables.cache import TableCache
from service.usecases.tables.replaying import replay
from tests.benchmarks.actions import club_recorder
from tests.benchmarks.bench import BIG, HUGE
from tests.benchmarks.measuring import Figure, in_turns, median_ratio, run_command, seconds
from tests.benchmarks.workload import CLUB, mixed_records, open_tables, side_by_side

TURNS, REQUESTS = 15, 15
MOST_MEGABYTES = 250


def run(bench):
    sizes = (BIG, HUGE) if bench.is_long else (BIG // 10, BIG)
    folders = [bench.grown(size) for size in sizes]
    for folder in folders:
        _read_through(folder / DATABASE_FILE)
    with ExitStack() as stack:
        clubs = [operator_of(stack.enter_context(Installation(folder)), CLUB) for folder in folders]
        (young, young_size), (old, old_size) = map(_requests, clubs)
        for name in young:
            rates = in_turns(TURNS, young=young[name], old=old[name])
            detail = f"{1000 / median(rates['young']):.2f} ms, then {1000 / median(rates['old']):.2f} ms"
            ratio = median_ratio(rates["young"], rates["old"])
            yield Figure(f"{name}, {sizes[1]:,} to {sizes[0]:,}", ratio, "x", most=1.25, detail=detail)
    small, large = (dict(_commands(folder, bench.new_folder() / "club.archive")) for folder in folders)
    for name, (taken, megabytes) in large.items():
        ratio = (taken / old_size) / (small[name][0] / young_size)
        detail = f"{small[name][0]:.1f} s, then {taken:.1f} s"
        yield Figure(f"{name}: time for each event, old to young", ratio, "x", most=1.25, detail=detail)
        detail = f"from {small[name][1]:.0f} MB"
        yield Figure(f"{name}: peak memory at {sizes[1]:,}", megabytes, "MB", most=MOST_MEGABYTES, detail=detail)


def _read_through(file):
    """Otherwise only the small club would be in the system's cache, and the disk would be what is compared."""
    with file.open("rb") as opened:
        while opened.read(2**20):
            pass


def _commands(folder, archive):
    yield "rebuild", run_command(folder, "rebuild", "--club", CLUB)
    yield "audit", run_command(folder, "audit", "--club", CLUB)
    yield "export", run_command(folder, "export", "archive", "--club", CLUB, "-o", archive)
    yield "verify", run_command(folder, "verify", archive)


def _requests(club):
    """Contenders by name, and the size of the log. Both clubs are asked about their first nights, which are alike."""
    size, players, nights, tables, season = _contents(club)
    positions = Random(1).sample(range(size), TURNS * REQUESTS)
    entries = side_by_side(open_tables(club, mixed_records(players, tables=10)))
    return {
        "An action": club_recorder(club, entries, TURNS),
        "A replay": _asking(lambda table: _uncached_replay(club, table), tables),
        "A proof": _asking(lambda position: prove_inclusion(club, position, size), positions),
        "All-time standings": _asking(lambda _: list_standings(club), [None]),
        "A night's standings": _asking(lambda night: list_standings(club, night=night), nights),
        "Season standings": _asking(lambda night: list_standings(club, night=night, season=season), nights),
        "A statement's page": _asking(lambda player: show_statement(club, player, limit=20), players),
    }, size


@query(AUDITOR)
def _contents(_club, log):
    nights = [night.id for night in log.page(Night, None, 5)]
    tables = [table.id for night in nights for table in log.find(TableRow, night=night)]
    return log.size, [player.id for player in log.every(Player)], nights, tables, next(log.every(Season)).id


def _uncached_replay(club, table):
    club.installation.tables = TableCache()
    return replay(club, table)


def _asking(ask, subjects):
    following = cycle(subjects)
    return lambda _turn: REQUESTS / seconds(lambda: [ask(next(following)) for _ in range(REQUESTS)])
