"""Measure Cardnight against its targets. The exit status is 1 if one is missed."""

import argparse
import os
import platform
import sqlite3
import sys
from importlib import import_module, metadata
from pathlib import Path

from tests.benchmarks.bench import Bench

SUBJECTS = (
    "checking",
    "reading_pbn",
    "actions",
    "bulk",
    "clubs",
    "drawing",
    "serving",
    "phones",
    "waiting",
    "site",
    "growth",
    "members",
    "pages",
)


def main():
    parser = argparse.ArgumentParser("python -m tests.benchmarks", description=__doc__)
    parser.add_argument("--only", action="append", choices=SUBJECTS, help="one subject; may be repeated")
    parser.add_argument("--long", action="store_true", help="grow to 2,000,000 events, which takes 6 GB of disk")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the grown clubs here for the next run")
    options, missed = parser.parse_args(), False
    print(
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()},",
        f"SQLite {sqlite3.sqlite_version}, eventsourcing {metadata.version('eventsourcing')}",
    )
    with Bench(options.long, options.keep) as bench:
        for subject in options.only or SUBJECTS:
            print(f"\n{subject} (load {os.getloadavg()[0]:.1f})")
            for figure in import_module(f"{__package__}.{subject}").run(bench):
                print(f"  {figure}", flush=True)
                missed |= figure.is_missed
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
