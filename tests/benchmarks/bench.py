"""What the benchmarks of one run share: folders, a PostgreSQL server and the grown clubs."""

import os
import shutil
import sys
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from service.usecases.installation import Installation
from tests.benchmarks.workload import grow_club
from tests.support.postgres import Postgres

BIG, HUGE = 200_000, 2_000_000
DATABASES = ("SQLite", "PostgreSQL")


class Bench(ExitStack):
    def __init__(self, is_long=False, kept=None):
        super().__init__()
        self.is_long = is_long
        self._scratch = Path(self.enter_context(TemporaryDirectory(prefix="cardnight-bench-")))
        # An installed package has its bytecode, so the commands that are timed get theirs whatever the shell says.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ.setdefault("PYTHONPYCACHEPREFIX", str(self._scratch / "bytecode"))
        self._kept = kept or self._scratch

    @cached_property
    def postgres(self):
        return self.enter_context(Postgres(durable=True))

    def new_folder(self):
        return Path(mkdtemp(dir=self._scratch))

    def new_installation(self, database="SQLite"):
        return Installation(self.new_folder(), self.postgres.new_database() if database == "PostgreSQL" else None)

    def grown(self, events):
        """The data folder of a club with at least so many events. Only appending to it is allowed."""
        return self.kept(f"club-{events}", lambda installation: grow_club(installation, events))

    def kept(self, name, grow, start=None):
        """The data folder that `grow` fills, from nothing or from a copy of `start`. It is made only once."""
        folder = self._kept / name
        if not folder.exists():
            print(f"Growing {name}.", file=sys.stderr)
            partial = self._kept / "growing"
            shutil.rmtree(partial, ignore_errors=True)
            if start:
                shutil.copytree(start, partial)
            with Installation(partial) as installation:
                grow(installation)
            partial.rename(folder)
        return folder

    def copy_of_grown(self, events):
        return shutil.copytree(self.grown(events), self.new_folder(), dirs_exist_ok=True)
