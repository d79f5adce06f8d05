"""The rows of a statement that are not lines: totals, and the balances that it opens and closes with."""

import re

from service.formats.sheets.grid import SheetRow, words

_BALANCE = r"(?:balance|solde|kontostand|saldo|остаток|баланс|сальдо)"
_OPENING = (
    r"opening|beginning|starting|start|previous|initial|brought forward|b f|b fwd|ancien|anterieur|precedent|debut"
    r"|d ouverture|alter|входящи\w*|входящее|начал\w*"
)
_CLOSING = (
    r"closing|ending|end|final|new|current|account|statement|ledger|carried forward|c f|c fwd|nouveau|comptable|fin"
    r"|crediteur|debiteur|neuer|исходящи\w*|исходящее|конец|конечны\w*"
)
_FILLER = r"as|at|of|on|the|period|au|en|de|du|compte|periode|euros?|vom|am|на|периода|средств|[a-z]{3}|\d+"
# Every word must be one of these, since "Balance transfer" or "Solde facture 12" is a real line.
_LABEL = re.compile(rf"(?:(?:{_OPENING}|{_CLOSING}) )*{_BALANCE}(?: (?:{_OPENING}|{_CLOSING}|{_FILLER}))*")
_IS_OPENING = re.compile(rf"\b(?:{_OPENING})\b")
_TOTAL = re.compile(r"\b(?:(?:sub)?totals?|totaux|sum|turnover|итого?|всего|оборот\w*)\b")


def balance_label(row: SheetRow) -> int | None:
    """Find the cell, if any, that calls a row a balance."""
    return next((index for index, cell in enumerate(row.cells) if _LABEL.fullmatch(words(cell))), None)


def is_opening(label: str) -> bool:
    return bool(_IS_OPENING.search(words(label)))


def is_total(row: SheetRow) -> bool:
    return any(_TOTAL.search(words(cell)) for cell in row.cells)
