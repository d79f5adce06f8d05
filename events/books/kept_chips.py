"""When a stack is too small for its cash-out, so that chips kept from another night must make up the rest."""

from collections.abc import Container, Iterable, Sequence

from events.books.counts import LedgerTransaction, effects, not_reversed
from events.books.entries import ISSUES, RETURNS
from events.books.projections import Posting
from events.books.timing import belonging_before


def may_need_kept_chips(lines: Sequence[Posting]) -> bool:
    """Tell from one player's chip lines of one night whether they may have handed back more than their stack."""
    if any(line.kind == "carry" for line in lines):
        return True
    returns = [line.position for line in lines if line.kind in RETURNS]
    if not returns:
        return False
    # Chips that were bought after the cash-out can hide a stack that was below zero.
    is_refilled = any(line.kind in ISSUES and line.position > returns[0] for line in lines)
    return is_refilled or sum(line.amount for line in lines) < 0


def chips_added(account: str, transactions: Iterable[LedgerTransaction]) -> int:
    """Total what some transactions add to one player's stack."""
    return effects(line for found in transactions for line in found.lines).get(account, 0)


def shortfall(account: str, cash_out: int, own: Sequence[LedgerTransaction], backdated: Container[int]) -> int:
    """Work out how far below zero the cash-out at a position leaves a stack. If chips are left, this is negative.

    `own` are the player's transactions of the night, with the reversed ones and their reversals. Whatever is entered
    before their next rebuy must have happened before they cashed out, so it counts. So does a carry, at any time.
    """
    standing, rebuy = not_reversed(own), _next_rebuy(cash_out, own, backdated)
    before = belonging_before(own[-1].position + 1 if rebuy is None else rebuy, standing, backdated)
    return -chips_added(account, (found for found in standing if found.position in before or found.kind == "carry"))


def _next_rebuy(cash_out: int, own: Sequence[LedgerTransaction], backdated: Container[int]) -> int | None:
    """Find the position at which a player first bought chips again after a cash-out.

    A buy-in that is stated to have happened earlier is no rebuy. Nor is one that replaces an earlier buy-in which was
    reversed after the cash-out.
    """
    earlier = {found.position for found in own if found.kind in ISSUES and found.position < cash_out}
    replacements = sum(found.reverses in earlier and found.position > cash_out for found in own)
    later = (found.position for found in not_reversed(own) if found.kind in ISSUES and found.position > cash_out)
    rebuys = [position for position in later if position not in backdated][replacements:]
    return rebuys[0] if rebuys else None
