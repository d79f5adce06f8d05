"""Which of a night's transactions belong before a moment, whenever they were entered."""

from collections.abc import Container, Mapping, Sequence
from types import MappingProxyType

from events.books.counts import CHIP_CASE, LedgerTransaction, effects


def belonging_before(
    position: int,
    transactions: Sequence[LedgerTransaction],
    backdated: Container[int] = (),
    said: Mapping[int, bool] = MappingProxyType({}),
) -> set[int]:
    """Find the transactions that came before a position, and the later ones that mend them.

    `backdated` are those stated to have happened earlier. Where the treasurer has `said` which it is, that decides.
    """
    before = {found.position for found in transactions if found.position < position}
    for found in transactions[len(before) :]:
        if found.reverses is not None:
            belongs = found.reverses in before
        elif found.replaces is not None:
            belongs = found.replaces < position or found.replaces in before
        elif found.of_count is not None:
            belongs = found.of_count < position
        else:
            belongs = found.position in backdated or _mends_play(found, transactions, before, position)
        if said.get(found.position, belongs and said.get(found.goes_with or found.position, True)):
            before.add(found.position)
    return before


def _mends_play(
    mending: LedgerTransaction, transactions: Sequence[LedgerTransaction], before: Container[int], position: int
) -> bool:
    """Tell whether a transaction corrects, or rules on, play from before a position."""
    if mending.table is None or mending.kind == "play":
        return False
    at_table = [found for found in transactions if found.table == mending.table and found.position < mending.position]
    if mending.kind == "fine":
        # A new fine takes chips when it is given. Only one that is moved or withdrawn mends the past.
        is_new = effects(mending.lines).get(CHIP_CASE, 0) > 0
        return not is_new and any(found.kind == "fine" and found.position in before for found in at_table)
    if mending.action and mending.action.isdecimal():
        return int(mending.action) < position or int(mending.action) in before
    # An inserted action, a change of seats or a ruling on the whole table has no position of its own.
    return any(found.position in before for found in at_table)
