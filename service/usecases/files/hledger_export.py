"""The ledger as an hledger journal, so that a program we did not write can redo the sums."""

from functools import cache
from typing import IO

from events.books.entries import entry_title
from events.books.projections import CASH, CHIPS, POT_PREFIX, owner
from events.wording import say
from service.formats import hledger
from service.storage.read import Read
from service.usecases.books.dating import current_account
from service.usecases.books.ledger import all_entries, entry_date, merged_balances
from service.usecases.callers import AUDITOR, TREASURER
from service.usecases.club.settings import club_settings
from service.usecases.context import Context, Progress, query
from service.usecases.files.export import Selection
from service.usecases.roster.names import PlayerNames

EARLIEST = "1970-01-01"


@query(TREASURER, AUDITOR)
def write_journal(context: Context, log: Read, out: IO[bytes], _selection: Selection, progress: Progress) -> None:
    """Write every transaction, and then assert every balance.

    The assertions come last, because hledger takes transactions by date and nights can be backdated.
    """
    units, names = _commodities(log), PlayerNames(log)
    name_of = cache(lambda account: _account_name(current_account(log, account), names))
    out.write("".join(unit.directive() for unit in units.values()).encode())
    balances: dict[tuple[str, str], int] = {}
    last_date = EARLIEST
    for lines in all_entries(log):
        first = lines[0]
        date, tags = (
            entry_date(log, first) or EARLIEST,
            {"night": first.night, "table": first.table_id, "action": first.action},
        )
        postings = [(name_of(line.account), units[line.unit].amount(line.amount)) for line in lines]
        description = entry_title(first.kind).render(translate=context.translate)
        out.write(hledger.transaction(date, first.position, description, tags, postings).encode())
        balances.update(dict.fromkeys(((name_of(line.account), line.unit) for line in lines), 0))
        last_date = max(last_date, date)
        progress(first.position + 1, log.size)
    balances |= {(name_of(account), unit): balance for account, unit, balance in merged_balances(log)}
    asserted = [(name, hledger.assertion(units[unit], balance)) for (name, unit), balance in sorted(balances.items())]
    description = say("Balances as Cardnight has them").render(translate=context.translate)
    out.write(hledger.transaction(last_date, log.size - 1, description, {}, asserted).encode() + b"\n")
    out.write("".join(map(hledger.account_directive, dict(asserted))).encode())
    progress(log.size, log.size)


def _commodities(log: Read) -> dict[str, hledger.Commodity]:
    settings = club_settings(log)
    cash = hledger.Commodity(settings.currency, settings.minor_digits) if settings.currency else hledger.Commodity(CASH)
    return {CHIPS: hledger.Commodity(CHIPS), CASH: cash}


def _account_name(account: str, names: PlayerNames) -> str:
    """Name an account for hledger. A player's includes their id, which keeps namesakes apart."""
    if player := owner(account):
        return f"player:{hledger.plain(f'{names[player]} {player}')}"
    return account if account.startswith(POT_PREFIX) else f"club:{account}"
