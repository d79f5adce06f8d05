"""Previewing an import. A large one runs on a copy of its club, so that the tables do not wait for it."""

import datetime
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from tempfile import TemporaryDirectory

from events.nights.projections import Night
from service.formats.bridge.board_sets import BoardSet
from service.formats.decoding import OFFICE_FILES, encoding_of
from service.formats.sheets.grid import Spot
from service.storage.club_copy import copy_club
from service.storage.read import Read
from service.storage.snapshots import give_up_durability
from service.usecases.callers import STAFF
from service.usecases.context import Context, query
from service.usecases.files.choices import Choices
from service.usecases.files.replies import ShownRow
from service.usecases.installation import DATABASE_FILE, Installation
from service.usecases.nights.nights import NightSummary, describe_night

SHOWN_ROWS = 10
SMALL_FILE = 16 * 1024  # previewed in a moment, and so not worth a copy


@contextmanager
def importing_into(context: Context, content: bytes) -> Iterator[Context]:
    """Give the context in which to import a file: that of a throwaway copy, if this is a large file's preview."""
    if not context.dry_run or len(content) <= SMALL_FILE:
        yield context
        return
    with TemporaryDirectory(prefix="cardnight-preview-") as folder:
        copy_club(context.installation.database, context.club_id, Path(folder, DATABASE_FILE))
        with Installation(Path(folder), filling=None) as copy:
            give_up_durability(copy.database)
            copy.clock = context.installation.clock
            yield replace(context, installation=copy)


def encoding_in(content: bytes, choices: Choices) -> str | None:
    """Name the encoding in which a file is read. A workbook has none."""
    return None if content.startswith(OFFICE_FILES) else choices.get("encoding") or encoding_of(content)


def board_rows(boards: BoardSet, date: datetime.date) -> Iterator[ShownRow]:
    """Show a set's scores, or else its boards. The cards stay hidden, since whoever imports them may play them."""
    names = {pair: " & ".join(players) for pair, players in boards.pairs.items()}
    shown = [
        {
            "board": number,
            "ns": names.get(line.ns, line.ns),
            "ew": names.get(line.ew, line.ew),
            "score_ns": line.score_ns,
        }
        for number, lines in boards.travellers.items()
        for line in lines
    ] or [{"board": number} for number in boards.deals]
    return (shown_row(Spot(None, boards.line), {"date": date, **values}) for values in shown)


def shown_row(spot: Spot, values: Mapping[str, object]) -> ShownRow:
    filled = {field: value for field, value in values.items() if value not in (None, "")}
    texts = {field: f"{value:f}" if isinstance(value, Decimal) else str(value) for field, value in filled.items()}
    return ShownRow(sheet=spot.sheet, line=spot.line, values=texts)


@query(*STAFF)
def nights_on(_context: Context, log: Read, dates: Iterable[str]) -> list[NightSummary]:
    """List the nights of the dates that an import went on."""
    nights = (night for date in dates for night in log.find(Night, date=date))
    return [describe_night(log, night) for night in nights if night.cancelled_at is None]
