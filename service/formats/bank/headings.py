"""The headings of banks' statements, in English, French or Russian. No two banks agree, so each is known by a word."""

import re
from collections.abc import Sequence
from functools import lru_cache

from service.formats.sheets.columns import Columns, Headings
from service.formats.sheets.grid import Cell, words

TEXTS = ("payee", "text", "reference")  # in the order in which they make up a line's text
MONEY = ("amount", "in", "out")
FIELDS = ("date", *MONEY, "balance", *TEXTS, "currency", "status")
_LONGEST = 8  # words in a heading

_OUT = (
    r"debits?|dr|out|outflows?|outgoings?|withdrawals?|withdrawn|spent|depenses?|sorties?|retraits?"
    r"|расход\w*|списан\w*|дебет\w*"
)
_IN = (
    r"credits?|cr|amount in$|(?:paid|money) in|^in|inflows?|incomings?|deposits?|received|receipts|lodge\w*"
    r"|recettes?|entrees?|depots?|приход\w*|поступлен\w*|зачислен\w*|пополнен\w*|кредит\w*"
)
_AMOUNT = r"amount|amt|montant|somme|сумма"
# The first pattern that a heading has decides its field. Of several columns for one field, the lowest rank wins.
_PATTERNS = [
    (re.compile(rf"\b(?:{pattern})\b"), field, rank)
    for pattern, field, rank in (
        (r"(?:date|dt|дата)\b.*\b(?:val(?:ue|eur)?|валютирования)|(?:value|interest|started) (?:date|dt)", "date", 1),
        (r"date (?:started|de debut)|дата начала", "date", 1),
        (r"date|dt|datetime|timestamp|дата|^(?:posted|posting|booked|day|jour)(?: on| at)?$", "date", 0),
        (r"local|orig(?:inal|ine)?|foreign|fees?|frais|комисси\w*|кэшб\w*|бонус\w*|округлени\w*|rate|tax|vat", None, 0),
        (r"opening|входящи\w*|(?:balance|solde) (?:currency|impact)", None, 0),
        (r"available (?:balance|bal)|solde disponible", "balance", 1),
        (r"balance|bal|accountbalance|running total|solde|остаток|баланс|сальдо", "balance", 0),
        (r"^(?:account currency|валюта (?:счета|платежа))", "currency", 0),
        (
            r"^(?:currency|ccy|devise|monnaie|валюта)(?: code)?$|^(?:transaction currency|валюта операции)",
            "currency",
            1,
        ),
        (r"^(?:(?:transaction |payment )?status|state|statut|etat|статус|состояние)", "status", 0),
        (r"reference|ref|(?:check|cheque|chq)(?! amount)|референс|номер документа", "reference", 0),
        (r"(?:account|card|sort) (?:number|no|code|name|label|num)|^(?:счет|номер|инн|бик|кпп)", None, 0),
        (rf"(?:{_OUT})\b.*\b(?:{_IN}|in)|(?:{_IN})\b.*\b(?:{_OUT})", "amount", 4),
        (r"type|indicator|тип|вид", "text", 2),
        (rf"{_OUT}|^(?:payments?|checks|cheques)$", "out", 0),
        (_IN, "in", 0),
        (rf"(?:{_AMOUNT})\b.*\b(?:account|compte|счета|платежа)|^net", "amount", 0),
        (rf"(?:{_AMOUNT})\b.*\bвалюте операции", "amount", 2),
        (_AMOUNT, "amount", 1),
        (
            r"^(?:transaction )?(?:value|sum|gross|total|brut|valeur|mouvement)|^(?:eur|euros|gbp|usd|cad|chf)$",
            "amount",
            3,
        ),
        (r"simplifie|payee|payer|name|counter ?party|beneficia\w+|merchant|tiers|nom|контрагент\w*", "payee", 0),
        (r"получател\w*|плательщик\w*|корреспондент\w*", "payee", 0),
        (r"descriptions?|narrati\w+|particulars|libelles?|label|intitule|описание|назначение|основание", "text", 0),
        (
            r"details?|memo|notes?|remarks?|text|transactions?|operations?|nature|motif|objet|коммент\w*|операция",
            "text",
            1,
        ),
    )
]


def is_figure(cell: Cell) -> bool:
    """Tell whether a cell is a number or a date, as no heading is."""
    return not isinstance(cell, str) or bool(re.fullmatch(r"\W*\d[\d\W]*", cell))


@lru_cache(maxsize=4096)
def _field_of(heading: str) -> tuple[str | None, int]:
    said = words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading))
    found = ((field, rank) for pattern, field, rank in _PATTERNS if pattern.search(said))
    return next(found, (None, 0)) if said.count(" ") < _LONGEST else (None, 0)


def _read(cells: Sequence[Cell]) -> Columns:
    """Find the fields that a row names, if it could be the header."""
    if any(map(is_figure, cells)):
        return {}
    ranked = sorted(
        (rank, index, field) for index, cell in enumerate(cells) for field, rank in [_field_of(cell)] if field
    )
    columns = {field: index for _, index, field in reversed(ranked)}
    if columns.keys() >= {"in", "out"}:
        columns.pop("amount", None)
    elif "amount" in columns:
        columns = {field: index for field, index in columns.items() if field not in ("in", "out")}
    ranks = {field: _field_of(cells[columns[field]])[1] for field in columns.keys() & {"amount", "currency"}}
    if ranks == {"amount": 0, "currency": 1} and re.search("transaction|операции", words(cells[columns["currency"]])):
        del columns["currency"]  # it is the currency of a purchase abroad, and not of the amount
    return columns if len(columns) > 1 else {}


HEADINGS = Headings(FIELDS, ("date",), _read)
