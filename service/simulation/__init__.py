"""Seeded players for the demo, the tests and the benchmarks. Each game's module is named like its rules' package."""

from collections.abc import Collection
from importlib import import_module
from random import Random
from typing import Protocol, cast

from events.games.game import TableRecord
from events.games.registry import PACKAGES


class Simulator(Protocol):
    PARTICIPANTS: range  # how many people a table takes, anyone who runs it included

    def simulate(self, random: Random, people: list[str], rounds: int, *, results_only: bool = False) -> TableRecord:
        """Play about this many rounds with random options, and return a finished record with no irregularities.

        It holds every hand and action, unless `results_only` is set.
        """

    def hide_hands(self, record: TableRecord, keep: Collection[str] = ()) -> TableRecord:
        """Rewrite a record as if the scorer had known only the hands of the players in `keep`."""


def simulator(game: str) -> Simulator:
    return cast(Simulator, import_module(f"{__name__}.{PACKAGES[game].rpartition('.')[2]}"))
