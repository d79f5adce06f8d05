"""Importing a file of tables: all of it or none, and nothing twice."""

import datetime
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from typing import Final

from events.files.projections import Imported
from events.games.fields import NEWCOMER
from events.games.game import Action, Game
from events.games.play import not_at_table, read_action, start
from events.games.registry import find_game
from events.games.verdict import run_record
from events.log.canonical import canonical_bytes
from events.refusal import Refusal, as_unreadable
from events.roster.players import current_id
from events.roster.projections import PLACEHOLDER
from events.tables.table import Table
from events.wording import Json
from service.formats.bridge.board_sets import BoardSet, board_sets
from service.formats.file_table import FileTable
from service.formats.reading import holds_tables, must_be_small_enough, read_tables
from service.formats.sheets.reading import is_spreadsheet
from service.storage.append import Write
from service.usecases.callers import ADMIN, DIRECTOR, TREASURER
from service.usecases.club.settings import club_today
from service.usecases.context import Context, Progress, command, no_progress, settle_decisions
from service.usecases.duplicate.importing import add_boards
from service.usecases.files.finder import Finder
from service.usecases.files.previewing import importing_into
from service.usecases.files.replies import ImportPlan, ImportReport, PlannedTable
from service.usecases.files.spreadsheets import import_spreadsheet
from service.usecases.roster.roster import enrol
from service.usecases.tables.recording import append_action, seat_table

SPREADSHEET = "spreadsheet"
OPTIONAL_COUNTS: Final = ("with_findings", "boards", "results")
READING_SHARE = 5  # reading is about one part in so many of the work


def import_file(
    context: Context,
    content: bytes,
    date: datetime.date | None = None,
    progress: Progress = no_progress,
    *,
    form: str | None = None,
    encoding: str | None = None,
    date_order: str | None = None,
    game: str | None = None,
    replace: bool = False,
) -> ImportReport:
    """Import a file of tables, or a spreadsheet, which alone takes `date_order`, `game` and `replace`."""
    must_be_able_to_import(context)
    must_be_small_enough(content)
    with importing_into(context, content) as target:
        if form == SPREADSHEET or (form is None and not holds_tables(content) and is_spreadsheet(content)):
            return import_spreadsheet(
                target,
                content,
                date=date,
                date_order=date_order,
                game=game,
                encoding=encoding,
                replace=replace,
                progress=progress,
            )
        return _import_tables(target, content, date, progress, form, encoding)


def must_be_able_to_import(context: Context) -> None:
    """Refuse a caller who may import nothing at all. Each kind of file has its own, stricter check."""
    context.caller.must_have(ADMIN, DIRECTOR, TREASURER)


def _import_tables(
    context: Context,
    content: bytes,
    date: datetime.date | None,
    progress: Progress,
    form: str | None,
    encoding: str | None,
) -> ImportReport:
    context.caller.must_have(DIRECTOR)
    # Read before the club's head is taken, so that a bad file never holds up the tables.
    tables = []
    lines = content.count(b"\n") + 1
    for table in read_tables(content, form, encoding):
        tables.append(table)
        progress(min(table.line, lines), READING_SHARE * lines)
    try:
        sets, warnings = board_sets([table.bridge for table in tables if table.bridge])
    except Refusal as refusal:
        raise as_unreadable(refusal) from None
    played = [table for table in tables if table.is_played]
    reply = _store(context, played, sets, date, progress)
    if warnings:
        reply["warnings"] = [warning.render(translate=context.translate) for warning in warnings]
    return reply


@command(DIRECTOR)
def _store(
    context: Context,
    log: Write,
    tables: Sequence[FileTable],
    sets: Sequence[BoardSet],
    date: datetime.date | None,
    progress: Progress,
) -> ImportReport:
    """Store the tables and boards that are not there yet, and report what was added."""
    finder, counts = Finder(log), Counter[str]()
    importer, new_tables = _Importer(log, finder, date or club_today(context, log)), {}
    for done, table in enumerate(tables, start=1):
        try:
            if stored := importer.add(table):
                new_tables[stored.id] = table
                counts["with_findings"] += bool(stored.play.tally.findings)
        except Refusal as refusal:
            raise _located(refusal, table) from None
        progress(len(tables) + (READING_SHARE - 1) * done, READING_SHARE * len(tables))
    for boards in sets:
        try:
            counts += add_boards(context, log, finder, boards, date)
        except Refusal as refusal:
            raise refusal.within("Line {line}: {cause}", line=boards.line) from None
    settle_decisions(context, log)
    reply = ImportReport(tables=list(new_tables), events=log.size - log.command, skipped=len(tables) - len(new_tables))
    for name in OPTIONAL_COUNTS:
        if counts[name]:
            reply[name] = counts[name]
    # The reply to a dry run is not stored, so it may hold names.
    if context.dry_run and reply["events"]:
        reply["plan"] = _plan(finder, new_tables.values())
    return reply


def _plan(finder: Finder, tables: Iterable[FileTable]) -> ImportPlan:
    listed = [
        PlannedTable(line=table.line, game=table.record["game"], players=table.record["players"]) for table in tables
    ]
    return {"players": finder.new_players, "nights": finder.new_nights, "tables": listed}


def _located(refusal: Refusal, table: FileTable) -> Refusal:
    """Say where in the file a table was refused.

    The checker's refusal is preferred, as it has the file's own names and the action's number.
    """
    play, found = run_record(table.record)
    if play and found:
        return found.within("Line {line}, action {at}: {cause}", line=table.line, at=play.steps)
    return (found or refusal).within("Line {line}: {cause}", line=table.line)


class _Importer:
    def __init__(self, log: Write, finder: Finder, date: datetime.date) -> None:
        self._log, self._finder, self._date = log, finder, date
        self._repeats: Counter[bytes] = Counter()

    def add(self, table: FileTable) -> Table | None:
        """Store a table and return it, or return None if it was imported before."""
        record, log = table.record, self._log
        game = find_game(record.get("game"))
        named = start(game, record.get("players"), record.get("options"))
        if type(record.get("actions", [])) is not list:
            raise Refusal("malformed", "`actions` is not a list.")
        actions = [read_action(game, action) for action in record.get("actions", [])]
        names = [*named.tally.chips, *_newcomers(game, actions)]
        # The fingerprint names whoever first bore each name, so that it outlasts merges and holds no text.
        ids = {
            name: f"?{names.index(name)}" if name in table.blanks else self._finder.player(name, names)
            for name in names
        }
        players, options, played = _renamed(game, record["players"], named.options, actions, ids)
        fingerprint = self._fingerprint([game.name, options, table.date and table.date.isoformat(), players, played])
        if log.get(Imported, fingerprint):
            return None
        seated = {
            name: enrol(log, None, PLACEHOLDER) if name in table.blanks else current_id(log, ids[name]) for name in ids
        }
        if seated != ids:
            players, options, played = _renamed(game, record["players"], named.options, actions, seated)
        night = self._finder.night(table.date or self._date)
        texts = {"notes": table.notes or None}
        stored = seat_table(
            log, night, start(game, players, options), players, extra={"fingerprint": fingerprint}, texts=texts
        )
        for action in played:
            stored = append_action(log, stored, action)
        return stored

    def _fingerprint(self, identity: list[object]) -> str:
        """Hash a table together with how often this file has had it, so that two equal tables are both stored."""
        digest = sha256(canonical_bytes(identity)).digest()
        self._repeats[digest] += 1
        return sha256(b"%b%d" % (digest, self._repeats[digest])).hexdigest()


def _newcomers(game: Game[object], actions: Sequence[Action]) -> list[str]:
    fields = {
        move: [name for name, kind in shape.fields.items() if kind is NEWCOMER] for move, shape in game.shapes.items()
    }
    return [action[name] for action in actions for name in fields[action["type"]] if name in action]


def _renamed(
    game: Game[object], players: Sequence[str], options: Json, actions: Sequence[Action], ids: Mapping[str, str]
) -> tuple[list[str], Json, list[Action]]:
    def rename(name: str) -> str:
        if name not in ids:
            raise not_at_table(name)
        return ids[name]

    renamed = [game.shapes[action["type"]].renamed(action, rename) for action in actions]
    return list(map(rename, players)), game.options.renamed(options, rename), renamed
