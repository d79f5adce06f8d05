"""Table records: one JSON object, or many, one after another or in a list."""

import datetime
import re
from collections.abc import Iterator
from typing import Any

from events.refusal import Refusal
from events.wording import quoted
from service import strict_json
from service.formats.file_table import FileTable
from service.formats.hand_typed import as_strict_json, tidied
from service.formats.stated_dates import stated_date

LONGEST_RECORD = 4 * 1024 * 1024
_BETWEEN = re.compile(r"(?:[\s,]++|(?://|#).*+)*+")


def read_records(text: str) -> Iterator[FileTable]:
    start = _skip(text, 0)
    is_list = text.startswith("[", start)
    start = _skip(text, start + is_list)
    number, line, counted = 0, 1, 0
    while start < len(text):
        line, counted = line + text.count("\n", counted, start), start
        if is_list and text[start] == "]":
            is_list, start = False, _skip(text, start + 1)
            continue
        if text[start] != "{":
            raise Refusal("not_a_record", "Line {line}: a table record is a JSON object.", line=line)
        parsed, length = _parse(text, start, line)
        record = tidied(parsed)
        yield FileTable(number, line, record, _date(record.get("date"), line))
        number, start = number + 1, _skip(text, start + length)
    if is_list:
        raise Refusal("bad_json", "Line {line}: the list of records is not closed. Is the file cut short?", line=line)


def _skip(text: str, start: int) -> int:
    between = _BETWEEN.match(text, start)
    return between.end() if between else start


def _parse(text: str, start: int, line: int) -> tuple[Any, int]:
    """Parse one record, and return it with its length. The parser sees no more than the limit, which bounds memory."""
    line_end = text.find("\n", start, start + 65_536)
    try:
        return strict_json.parse_from(text[start : line_end if line_end > 0 else start + 65_536], 0)
    except Refusal:
        strict = as_strict_json(text, start, LONGEST_RECORD)
    if len(strict) > LONGEST_RECORD:
        raise Refusal(
            "record_too_long",
            "Line {line}: a record may have at most {most} characters.",
            line=line,
            most=LONGEST_RECORD,
        )
    try:
        return strict_json.parse_from(strict, 0)
    except Refusal as refusal:
        facts = refusal.sentence.facts
        if "line" not in facts:
            raise refusal.within("Line {line}: {cause}", line=line) from None
        refusal.sentence = refusal.sentence._replace(facts={**facts, "line": facts["line"] + line - 1})
        raise


def _date(stated: object, line: int) -> datetime.date | None:
    try:
        return None if stated is None else stated_date(str(stated))
    except ValueError:
        raise Refusal(
            "bad_date",
            "Line {line}: {date} is not a clear date. Write year, month and day, as in 2026-03-14.",
            line=line,
            date=quoted(stated),
        ) from None
