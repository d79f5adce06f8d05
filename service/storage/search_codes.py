"""Finding equal texts by their search codes, and mending codes that are missing or wrong."""

from collections.abc import Callable, Iterable, Sequence

import sqlalchemy as sa

from events.texts import search_code
from service.storage.database import Transaction
from service.storage.read import Read
from service.storage.schema import ROW_TABLES
from service.storage.side_tables import Text
from service.storage.statements import Statement, given

_TEXTS = ROW_TABLES[Text].table
_SET_CODE = Statement(
    sa.update(_TEXTS).values(search_code=sa.bindparam("code")).where(given(_TEXTS.c.club), given(_TEXTS.c.digest))
)

Repair = tuple[int | None, str, str]  # the right code, the club and the text's digest


def equal_texts(log: Read, texts: Iterable[str], key: Callable[[str], str]) -> dict[str, str]:
    """Find the texts that equal any of these by `key`, which is `name_key` or `number_key`. Map digest to key."""
    codes = {key(text): search_code(text) for text in texts}
    found = log.find_among(Text, "search_code", {code for code in codes.values() if code is not None})
    return {row.digest: its_key for row in found if (its_key := key(row.text)) in codes}


def code_repairs(log: Read) -> list[Repair]:
    return [
        (code, log.club, row.digest) for row in log.every(Text) if (code := search_code(row.text)) != row.search_code
    ]


def repair_codes(transaction: Transaction, repairs: Sequence[Repair]) -> None:
    if repairs:
        transaction.run_many(_SET_CODE, repairs)
