"""Following a seat from one version of a table to another, across corrections of who sat there."""

from collections.abc import Callable

from events.tables.changes import renaming
from events.tables.table import Table


def renaming_between(start: Table, end: Table) -> Callable[[str], str]:
    """Return a function that maps a player in one version to whoever has that seat in an earlier or a later one."""
    undone, made = start.corrections[len(end.corrections) :], end.corrections[len(start.corrections) :]
    changes = [change for correction in undone or made for change in correction.event.data["changes"]]
    return renaming(changes[::-1] if undone else changes)


def seat_now(table: Table, player: str) -> str:
    """Give who has a player's seat now: they themselves, unless a correction has put someone in their place."""
    if player in table.play.tally.chips:
        return player
    changes = [change for correction in table.corrections for change in correction.event.data["changes"]]
    replaced = [number for number, change in enumerate(changes) if change.get("replace_player", [])[:1] == [player]]
    return renaming(changes[replaced[-1] :])(player) if replaced else player
