"""The cash lines of one player. There are a few for each night that they came to."""

from collections.abc import Iterable

import sqlalchemy as sa

from events.books.projections import CASH, Posting, Reversal, player_account
from service.storage.read import Read
from service.storage.schema import PROJECTIONS
from service.storage.statements import Statement, given

_ROWS = PROJECTIONS[Posting]
_LEDGER = _ROWS.table.c
_SINCE = Statement(
    sa.select(*_ROWS.fields).where(
        given(_LEDGER.club), given(_LEDGER.account), given(_LEDGER.unit), _LEDGER.position >= sa.bindparam("first")
    )
)


def cash_lines(log: Read, ids: Iterable[str], first: int = 0) -> list[Posting]:
    """List the cash lines of a player's ids from a position on, oldest first."""
    rows = (row for known in ids for row in log.transaction.rows(_SINCE, log.club, player_account(known), CASH, first))
    return sorted(map(Posting._make, rows))


def standing_cash_lines(log: Read, ids: Iterable[str], first: int = 0) -> list[Posting]:
    """Like `cash_lines`, but without reversals and what they reversed."""
    lines = cash_lines(log, ids, first)
    last_reversal = max((line.position for line in lines if line.kind == "reversal"), default=0)
    undone = log.get_many(Reversal, (line.position for line in lines if line.position < last_reversal))
    return [line for line in lines if line.kind != "reversal" and line.position not in undone]
