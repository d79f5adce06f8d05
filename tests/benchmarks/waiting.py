"""The longest that a write waits while a command in another process works on a club of 200,000 events."""

import subprocess
import time
from itertools import count

from service.usecases.context import operator_of
from service.usecases.installation import Installation
from service.usecases.roster.roster import add_player
from tests.benchmarks.bench import BIG
from tests.benchmarks.bulk import empty_projections
from tests.benchmarks.measuring import Figure, seconds
from tests.benchmarks.workload import CLUB
from tests.support.needs import ROOT
from tests.support.processes import COMMAND, cardnight, environment

PAUSE_SECONDS = 0.02


def run(bench):
    folder, backup = bench.copy_of_grown(BIG), bench.new_folder() / "club.backup"
    yield from _waits("SQLite", folder, None, backup)
    folder, address = bench.new_folder(), bench.postgres.new_database()
    cardnight("restore", backup, env=environment(folder, address))
    yield from _waits("PostgreSQL", folder, address, folder / "again.backup")


def _waits(database, folder, address, backup):
    with Installation(folder, address) as installation:
        club, settings = operator_of(installation, CLUB), environment(folder, address)
        yield _longest_wait(f"{database}, backup", club, settings, "backup", backup)
        yield _longest_wait(f"{database}, audit", club, settings, "audit", "--club", CLUB)
        yield _longest_wait(f"{database}, rebuild", club, settings, "rebuild", "--club", CLUB)
        empty_projections(installation)
        yield _longest_wait(f"{database}, rebuild of every row", club, settings, "rebuild", "--club", CLUB)


def _longest_wait(name, club, settings, *arguments):
    """The write adds a player, since no table can record while the projections are empty."""
    waits, numbers, started = [], count(), time.perf_counter()
    with subprocess.Popen([*COMMAND, *arguments], env=settings, cwd=ROOT, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            waits.append(seconds(add_player, club, f"Guest {next(numbers)}"))
            time.sleep(PAUSE_SECONDS)
    assert process.returncode == 0, name
    detail = f"of {len(waits)} writes in {time.perf_counter() - started:.1f} s"
    return Figure(f"Longest write: {name}", max(waits), "s", most=1, detail=detail)
