"""The kinds of export, and what they have in common."""

import pkgutil
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import IO, NamedTuple

from events.refusal import NotFound, Refusal
from events.wording import quoted
from service.usecases.club import Club, Progress, no_progress
from service.usecases.exports import kinds


class Selection(NamedTuple):
    """Which part of the club to export; all of it by default."""

    night: str | None = None
    season: str | None = None
    player: str | None = None


class Export(NamedTuple):
    write: Callable[[Club, IO[bytes], Selection, Progress], object]  # a `@query`, which checks the caller's roles
    media_type: str
    suffix: str
    selects: tuple[str, ...] = ()  # the fields of a selection that it understands


@cache
def all_exports() -> dict[str, Export]:
    modules = pkgutil.iter_modules(kinds.__path__, f"{kinds.__name__}.")
    return {kind: export for module in modules for kind, export in import_module(module.name).EXPORTS.items()}


def export(club: Club, kind: str, out: IO[bytes], selection: Selection, progress: Progress = no_progress) -> Export:
    found = all_exports().get(kind)
    if found is None:
        raise NotFound(
            "unknown_export", "{kind} is not one of: {kinds}.", kind=quoted(kind), kinds=sorted(all_exports())
        )
    for name, value in selection._asdict().items():
        if value is not None and name not in found.selects:
            raise Refusal(
                "not_selectable", "An export of {kind} cannot be limited by `{field}`.", kind=kind, field=name
            )
    found.write(club, out, selection, progress)
    return found
