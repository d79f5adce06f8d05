"""How much of a count's difference the entries made after it explain."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import NamedTuple

from events.books.counts import IN_PLAY, Count, LedgerTransaction, effects, holdings, is_on_table
from events.books.entries import RETURNS
from events.books.timing import belonging_before


class Evidence(NamedTuple):
    """What is known of a night besides its transactions, for one count."""

    opening: Mapping[str, int]
    backdated: Container[int]  # the later transactions that are stated to have happened before the count
    said: Mapping[int, bool]  # whether a transaction explains the count, where that is settled already
    closed_at: int  # where the count was booked or taken again; later entries are taken to be new business


class Explained(NamedTuple):
    stored: Count
    now: Count  # with what it should have expected, so its differences are those still unexplained
    explaining: list[int]  # the later transactions that change what it should have expected
    others: list[int]  # the later ones that would, if the treasurer said that they were missing


def explain(count: Count, transactions: Sequence[LedgerTransaction], evidence: Evidence) -> Explained:
    """Work out what a count should have expected, from the record as it now stands."""

    def with_only(positions: Container[int]) -> Count:
        held = holdings(evidence.opening, (found for found in transactions if found.position in positions))
        return count._replace(expected={holder: held[holder] for holder in count.counted})

    undone = {found.reverses for found in transactions}
    later = [
        found
        for found in transactions
        if found.position > count.position and found.position not in undone and not found.is_float
    ]
    before = belonging_before(count.position, transactions, evidence.backdated, evidence.said)
    kinds = {found.position: found.kind for found in transactions if found.position in before}
    before |= _missing_entries(with_only(before), later, kinds, evidence)
    shown = [found for found in later if effects(found.lines).keys() & count.counted.keys()]
    return Explained(
        count,
        with_only(before),
        [found.position for found in shown if found.position in before and (found.reverses or 0) < count.position],
        [found.position for found in shown if found.position not in before and is_arguable(found)],
    )


def is_arguable(transaction: LedgerTransaction) -> bool:
    """Tell whether a person may say if a transaction came before a count. The others follow what they belong to."""
    return transaction.reverses is None and transaction.of_count is None and not transaction.is_float


def _missing_entries(
    count: Count, later: Sequence[LedgerTransaction], before: Mapping[int, str], evidence: Evidence
) -> set[int]:
    """Guess which later entries were made to mend a count. `before` has the kinds of those known to precede it."""
    off, missing, to_replace = Counter(count.differences), set[int](), Counter[str]()
    cash_with = {found.goes_with: _moved(count, found) for found in later if found.goes_with}
    seen = {found.position for found in later if _moved(count, found)}
    for found in later:
        if found.reverses is not None and found.reverses in before:
            to_replace[before[found.reverses]] += 1
        elif found.replaces is not None and found.replaces in before:
            to_replace[before[found.replaces]] -= 1
        moved = _moved(count, found)
        if not moved or found.position in before or found.position in evidence.said or not is_arguable(found):
            continue
        if found.goes_with in seen or found.goes_with in evidence.said:
            is_missing = (found.goes_with in missing or found.goes_with in before) and _brings_closer(moved, off)
        elif to_replace[found.kind] > 0 and _brings_closer(moved, off):
            # An entry that was reversed is being made again, rightly this time.
            to_replace[found.kind] -= 1
            is_missing = True
        else:
            is_open = (found.replaces or found.position) < evidence.closed_at and found.table is None
            is_missing = is_open and _fits(found, moved, cash_with.get(found.position, {}), count, off)
        if is_missing:
            missing.add(found.position)
            off.subtract(moved)
    return missing


def _moved(count: Count, transaction: LedgerTransaction) -> dict[str, int]:
    """Return what a transaction adds to each holder that was counted. If stacks were, their total is left out."""
    holders: Iterable[str] = count.counted.keys() - ({IN_PLAY} if any(map(is_on_table, count.counted)) else set())
    return {holder: amount for holder, amount in effects(transaction.lines).items() if holder in holders}


def _brings_closer(moved: Mapping[str, int], off: Mapping[str, int]) -> bool:
    return all(abs(off[holder] - amount) < abs(off[holder]) for holder, amount in moved.items())


def _fits(
    entry: LedgerTransaction, moved: Mapping[str, int], cash: Mapping[str, int], count: Count, off: Mapping[str, int]
) -> bool:
    """Tell whether an entry accounts for some of a difference, and no more than all of it."""
    if entry.kind not in (*RETURNS, "payout"):
        return all(0 < amount * off[holder] <= off[holder] ** 2 for holder, amount in moved.items())
    # A cash-out after a count is usual, so it is taken as missing only if it equals the difference exactly.
    takes_what_was_counted = any(is_on_table(holder) and count.counted[holder] == -moved[holder] for holder in moved)
    is_exact = all(amount == off[holder] for holder, amount in moved.items())
    return is_exact and _brings_closer(cash, off) and not takes_what_was_counted
