"""Importing a file of tables: all of it or none, and nothing twice."""

import datetime
from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import islice
from typing import Unpack

from events.batches import in_batches
from events.files.judging import Guess, Ids, JudgedAhead, JudgedTable, judge_ahead, likely_names, read_record
from events.files.projections import Imported
from events.games.play import start
from events.games.registry import find_game
from events.games.verdict import run_record
from events.refusal import Refusal, as_unreadable
from events.roster.players import current_id
from events.roster.projections import PLACEHOLDER
from service.formats.bridge.board_sets import BoardSet, board_sets
from service.formats.file_table import FileTable
from service.formats.reading import holds_tables, must_be_small_enough, read_tables
from service.formats.sheets.grid import Spot
from service.formats.stated_dates import stated_date
from service.formats.usebio.document import is_usebio
from service.storage.append import Write
from service.usecases.callers import ADMIN, DIRECTOR, TREASURER
from service.usecases.club.settings import club_today
from service.usecases.context import Context, Progress, command, no_progress, settle_decisions
from service.usecases.duplicate.importing import add_boards
from service.usecases.duplicate.usebio_import import import_usebio
from service.usecases.files.choices import Choices
from service.usecases.files.finder import Finder
from service.usecases.files.landing import Landing, chosen_night, club_zone
from service.usecases.files.previewing import SHOWN_ROWS, board_rows, encoding_in, importing_into
from service.usecases.files.replies import ImportPlan, ImportReport, PlannedTable, Preview, ShownRow, import_report
from service.usecases.files.spreadsheets import import_spreadsheet
from service.usecases.roster.roster import enrol
from service.usecases.second_process import SecondProcess, second_process
from service.usecases.tables.recording import append_all, seat_table

SPREADSHEET = "spreadsheet"
READING_SHARE = 5  # reading is about one part in so many of the work
LARGE_FILE = 512 * 1024  # from this size on, a second process saves more time than it takes to start
TABLES_A_JOB = 10

Judge = SecondProcess[Sequence[Guess | None], list[JudgedAhead | None]]


def import_file(
    context: Context,
    content: bytes,
    date: datetime.date | None = None,
    progress: Progress = no_progress,
    **choices: Unpack[Choices],
) -> ImportReport:
    """Import a file of tables or boards, or a spreadsheet. `date` serves whatever has none in the file."""
    must_be_able_to_import(context)
    must_be_small_enough(content)
    form, encoding = choices.get("form"), choices.get("encoding")
    with importing_into(context, content) as target:
        if is_usebio(content, form):
            return import_usebio(target, content, date, progress, choices)
        if form == SPREADSHEET or (form is None and not holds_tables(content, encoding)):
            return import_spreadsheet(target, content, date, progress, **choices)
        with second_process(judge_ahead, is_wanted=context.owns_process and len(content) >= LARGE_FILE) as judge:
            return _import_tables(target, content, date, progress, choices, judge)


def must_be_able_to_import(context: Context) -> None:
    """Refuse a caller who may import nothing at all. Each kind of file has its own, stricter check."""
    context.caller.must_have(ADMIN, DIRECTOR, TREASURER)


def _import_tables(
    context: Context,
    content: bytes,
    date: datetime.date | None,
    progress: Progress,
    choices: Choices,
    judge: Judge | None,
) -> ImportReport:
    context.caller.must_have(DIRECTOR)
    # Read before the club's head is taken, so that a bad file never holds up the tables.
    tables = []
    lines = content.count(b"\n") + 1
    for table in read_tables(content, choices.get("form"), choices.get("encoding")):
        tables.append(table)
        progress(min(table.line, lines), READING_SHARE * lines)
    try:
        sets, warnings = board_sets([table.bridge for table in tables if table.bridge])
    except Refusal as refusal:
        raise as_unreadable(refusal) from None
    played = [table for table in tables if table.is_played]
    reply: ImportReport = _store(context, played, sets, date, progress, choices.get("night"), judge)
    if warnings:
        worded = [warning.render(translate=context.translate) for warning in warnings]
        reply["warnings"] = [*reply.get("warnings", []), *worded]
    if "preview" in reply:
        reply["preview"]["encoding"] = encoding_in(content, choices)
    return reply


@command(DIRECTOR)
def _store(
    context: Context,
    log: Write,
    tables: Sequence[FileTable],
    sets: Sequence[BoardSet],
    date: datetime.date | None,
    progress: Progress,
    night: str | None,
    judge: Judge | None,
) -> ImportReport:
    """Store the tables and boards that are not there yet, and report what was added."""
    finder, counts = Finder(log), Counter[str]()
    landing = Landing(chosen_night(log, night), date, club_today(context, log))
    if landing.chosen:
        landing.chosen_first(finder.nights(landing.chosen.date))
    importer = _Importer(log, finder, landing)
    for done, (table, ahead) in enumerate(importer.with_judgments(tables, judge), start=1):
        try:
            importer.add(table, ahead)
        except Refusal as refusal:
            raise _located(refusal, table) from None
        progress(len(tables) + (READING_SHARE - 1) * done, READING_SHARE * len(tables))
    new_tables, counts["with_findings"] = importer.new_tables, importer.with_findings
    rows = _add_sets(context, log, finder, landing, sets, counts, has_tables=bool(tables))
    settle_decisions(context, log)
    warnings = [warning.render(translate=context.translate) for warning in landing.warnings]
    reply = import_report(new_tables, log.size - log.command, len(tables) - len(new_tables), counts, warnings)
    # The reply to a dry run is not stored, so it may hold names.
    if context.dry_run:
        reply["preview"] = Preview(encoding=None, nights=landing.dates(), rows=rows, sheet_names=[], sheets=[])
    if context.dry_run and reply["events"]:
        reply["plan"] = ImportPlan(players=finder.new_players, nights=finder.new_nights, tables=importer.planned)
    return reply


def _add_sets(
    context: Context,
    log: Write,
    finder: Finder,
    landing: Landing,
    sets: Sequence[BoardSet],
    counts: Counter[str],
    *,
    has_tables: bool,
) -> list[ShownRow]:
    """Add sets of boards and count them in `counts`. Give the first rows of those that are new."""
    given = landing.chosen.date if landing.chosen else landing.given
    # A hand record bears the date on which it was dealt or last used, so even a given date outranks it.
    dealt_for = None if has_tables or any(boards.travellers for boards in sets) else given
    rows: list[ShownRow] = []
    for boards in sets:
        size, lands = log.size, dealt_for or landing.date_for(boards.date)
        try:
            counts += add_boards(context, log, finder, boards._replace(date=dealt_for or boards.date), given, lands)
        except Refusal as refusal:
            raise refusal.within("Line {line}: {cause}", line=boards.line) from None
        if log.size > size:
            landing.note(Spot(None, boards.line), boards.date, lands)
            rows += islice(board_rows(boards, lands), SHOWN_ROWS - len(rows))
    return rows


def _located(refusal: Refusal, table: FileTable) -> Refusal:
    """Say where in the file a table was refused.

    The checker's refusal is preferred, as it has the file's own names and the action's number.
    """
    play, found = run_record(table.record)
    if play and found:
        return found.within("Line {line}, action {at}: {cause}", line=table.line, at=play.steps)
    return (found or refusal).within("Line {line}: {cause}", line=table.line)


class _Importer:
    def __init__(self, log: Write, finder: Finder, landing: Landing) -> None:
        self._log, self._finder, self._landing, self._zone = log, finder, landing, club_zone(log)
        self.planned: list[PlannedTable] = []
        self.new_tables: list[str] = []
        self.with_findings = 0
        self._repeats: Counter[bytes] = Counter()

    def with_judgments(
        self, tables: Sequence[FileTable], judge: Judge | None
    ) -> Iterator[tuple[FileTable, JudgedAhead | None]]:
        """Yield each table with what the second process made of it, if there is one."""
        if judge is None:
            yield from ((table, None) for table in tables)
            return
        for batch, judged in judge.answers(in_batches(tables, TABLES_A_JOB), lambda some: list(map(self._guess, some))):
            yield from zip(batch, judged, strict=True)

    def add(self, table: FileTable, ahead: JudgedAhead | None) -> None:
        """Store a table, unless it was imported before. `ahead` is used only if it has the right players."""
        log, read = self._log, None
        if ahead:
            names = ahead.names
        else:
            read, names = read_record(table.record)
        # The fingerprint names whoever first bore each name, so that it outlasts merges and holds no text.
        ids = {
            name: f"?{names.index(name)}" if name in table.blanks else self._finder.player(name, names)
            for name in names
        }
        if ahead and ahead.first_bearers == ids and ahead.seated == self._now(ids):
            if fingerprint := self._fingerprint_if_new(ahead.digest):
                self._store(table, ahead.table, fingerprint)
            return
        read = read or read_record(table.record)[0]
        renamed = read.renamed(ids)
        # The first release borrowed no dates, so it knew such a table as one with none.
        if _has_borrowed_date(table) and not self._fingerprint_if_new(renamed.digest(None)):
            return
        if fingerprint := self._fingerprint_if_new(renamed.digest(_stated_day(table))):
            seated = {
                name: enrol(log, None, PLACEHOLDER) if name in table.blanks else current_id(log, ids[name])
                for name in ids
            }
            self._store(table, (renamed if seated == ids else read.renamed(seated)).judged(), fingerprint)

    def _guess(self, table: FileTable) -> Guess | None:
        """Guess who a table's players are. One who is not on the roster yet has no id to be judged with."""
        if _has_borrowed_date(table):  # it needs a second digest
            return None
        ids = {}
        for name in likely_names(table.record):
            if name in table.blanks or not (player := self._finder.likely_player(name)):
                return None
            ids[name] = player
        return Guess(table.record, _stated_day(table), ids, self._now(ids))

    def _now(self, ids: Ids) -> Ids:
        return {name: current_id(self._log, player) for name, player in ids.items()}

    def _store(self, table: FileTable, judged: JudgedTable, fingerprint: str) -> None:
        play = start(find_game(table.record["game"]), judged.players, judged.options)
        night, texts = self._night(table), {"notes": table.notes or None}
        stored = seat_table(self._log, night, play, judged.players, extra={"fingerprint": fingerprint}, texts=texts)
        self.with_findings += append_all(self._log, stored, judged.actions)
        self.new_tables.append(stored.id)

    def _night(self, table: FileTable) -> str:
        """Find a new table's night, and add the table to the plan."""
        record, stated = table.record, table.date
        if stated and "date" in record:  # it may be a time stamp
            stated = stated_date(str(record["date"]), zone=self._zone)
        date = self._landing.date_for(stated)
        self._landing.note(Spot(None, table.line), stated, date)
        self.planned.append(
            PlannedTable(line=table.line, game=record["game"], players=record["players"], date=str(date))
        )
        return self._finder.night(date)

    def _fingerprint_if_new(self, digest: bytes) -> str | None:
        """Hash a table together with how often this file has had it, so that two equal tables are both stored."""
        self._repeats[digest] += 1
        fingerprint = sha256(b"%b%d" % (digest, self._repeats[digest])).hexdigest()
        return None if self._log.get(Imported, fingerprint) else fingerprint


def _has_borrowed_date(table: FileTable) -> bool:
    return table.bridge is not None and table.bridge.is_date_borrowed


def _stated_day(table: FileTable) -> str | None:
    return table.date.isoformat() if table.date else None
