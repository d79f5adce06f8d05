"""Opening a spreadsheet, whether it is CSV or xlsx."""

from events.refusal import Refusal
from service.formats.decoding import OFFICE_FILES, decode
from service.formats.sheets.columns import Headings
from service.formats.sheets.delimited import read_delimited
from service.formats.sheets.grid import LARGEST_FILE, Sheet
from service.formats.sheets.workbook import read_workbook


def read_sheets(data: bytes, headings: Headings, encoding: str | None = None) -> list[Sheet]:
    if len(data) > LARGEST_FILE:
        raise Refusal("file_too_large", "A spreadsheet may be at most {most} MB.", most=LARGEST_FILE >> 20)
    if not data.startswith(OFFICE_FILES):
        return [read_delimited(decode(data, encoding), headings)]
    if b"xl/workbook" not in data:
        raise Refusal("other_spreadsheet", "Save this spreadsheet as xlsx or CSV, with no password.")
    return read_workbook(data)
