"""Reading and checking played PBN, against endplay's reading alone.

    python -m tests.benchmarks.reading_pbn [FILE]

Without a file it uses seeded simulated games. The two take turns, and CPU time is compared.
"""

import sys
import tempfile
import time
from pathlib import Path

from endplay.parsers import pbn

from service.formats.decoding import decode
from service.usecases.club.founding import found_club
from service.usecases.context import operator_of
from service.usecases.files.checking import check_file
from service.usecases.installation import Installation
from tests.benchmarks.measuring import against_peer, in_turns
from tests.support.pbn import exported, import_records, simulated_records

TURNS = 9


def simulated_file():
    with tempfile.TemporaryDirectory() as folder, Installation(Path(folder)) as installation:
        found_club(installation, "benchmark")
        club = operator_of(installation, "benchmark")
        import_records(club, simulated_records(seed=1, tables=20, hands=10))
        return exported(club)


def run(_bench, content=None):
    content = content or simulated_file()
    text = decode(content)
    rates = in_turns(
        TURNS,
        ours=lambda _: _games_a_second(lambda: list(check_file(content))),
        peers=lambda _: _games_a_second(lambda: pbn.loads(text)),
    )
    yield against_peer("PBN games read and checked, to endplay's reading", **rates, least=1)


def _games_a_second(read):
    started = time.process_time()
    return len(read()) / (time.process_time() - started)


if __name__ == "__main__":
    [figure] = run(None, Path(sys.argv[1]).read_bytes() if len(sys.argv) > 1 else None)
    print(figure)
    sys.exit(figure.is_missed)
