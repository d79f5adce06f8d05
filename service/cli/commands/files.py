"""`check`, `rank` and `import`."""

import datetime
import sys
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

import click

from events.refusal import Refusal, Unreadable
from service.cli.options import club_option, data_option, files_argument, json_option, open_installation
from service.cli.output import REFUSED, complain, print_json, print_line, progress_bar, signed

if TYPE_CHECKING:
    from service.usecases.files.checking import FileVerdict
    from service.usecases.files.choices import Choices

format_option = click.option(
    "--format", "form", metavar="NAME", help="records, pbn, lin, links, usebio or, to import, spreadsheet."
)
encoding_option = click.option("--encoding", metavar="NAME", help="Such as cp1251; else it is told from the content.")


@click.command(epilog="Example: cardnight check match.pbn")
@files_argument
@format_option
@encoding_option
@json_option
@data_option
def check(files: tuple[Path, ...], form: str | None, encoding: str | None, as_json: bool) -> None:
    """Judge files by the rules, one verdict a line. Needs no database."""
    from service.usecases.files.checking import check_file

    status = 0
    for path in files:
        try:
            for verdict in check_file(read_file(path), form, encoding):
                print_json(verdict) if as_json else _print_verdict(path, verdict)
                status = max(status, REFUSED if verdict["refused"] else 0)
        except Refusal as refusal:
            status = max(status, complain(refusal, path))
    sys.exit(status)


@click.command(epilog="Example: cardnight rank tuesday.pbn --method matchpoints")
@click.argument("path", metavar="FILE", type=click.Path(path_type=Path))
@click.option(
    "--method",
    type=click.Choice(["matchpoints", "butler", "cross-imps", "team-imps"]),
    help="Needed only if the file states none.",
)
@click.option("--fields", type=click.IntRange(1, 2), help="2 ranks North-South and East-West apart.")
@format_option
@encoding_option
@json_option
@data_option
def rank(
    path: Path, method: str | None, fields: int | None, form: str | None, encoding: str | None, as_json: bool
) -> None:
    """Rank a duplicate session, or score a team match, from a file's scores. Needs no database."""
    from service.cli.rankings import print_ranking
    from service.usecases.duplicate.file_ranking import rank_file

    try:
        ranking = rank_file(read_file(path), method, fields, form, encoding)
    except Refusal as refusal:
        sys.exit(complain(refusal, path))
    print_json(ranking) if as_json else print_ranking(ranking)


@click.command("import", epilog="Example: cardnight import match.pbn --club riverside")
@files_argument
@club_option
@click.option(
    "--date",
    type=click.DateTime(["%Y-%m-%d"]),
    help="The night of a hand record, and of tables that state none; else today.",
)
@click.option("--night", metavar="ID|DATE", help="The night that everything goes on, whatever the file says.")
@click.option("--dry-run", is_flag=True, help="Say what would be added, and store nothing.")
@format_option
@encoding_option
@click.option("--sheet", metavar="NAME", help="The only sheet of a workbook to read.")
@click.option("--columns", metavar="LIST", help="A spreadsheet's columns, counted from 1, as in name=1,balance=3.")
@click.option("--header-line", type=click.IntRange(0), help="The line of a spreadsheet's header; 0 if it has none.")
@click.option("--date-order", type=click.Choice(["dmy", "mdy"]), help="How a spreadsheet writes day and month.")
@click.option("--game", metavar="GAME", help="The game of a spreadsheet's results that name none.")
@click.option(
    "--replace", "replace_figures", is_flag=True, help="Let a spreadsheet's figures replace those imported before."
)
@json_option
@data_option
def import_(
    files: tuple[Path, ...],
    club_name: str,
    date: datetime.datetime | None,
    dry_run: bool,
    replace_figures: bool,
    as_json: bool,
    **choices: "Unpack[Choices]",
) -> None:
    """Add table records, bridge files, spreadsheets or an archive. Each file goes in whole or not at all."""
    from service.cli.imports import add_up, print_import, print_preview
    from service.usecases.context import operator_of
    from service.usecases.files.importing import import_file
    from service.usecases.proofs.archives import import_archive, is_archive

    status, choices["replace"] = 0, replace_figures
    total: dict[str, object] = {"tables": [], "events": 0, "skipped": 0}
    with open_installation(create=is_archive(files[0]), writes=not dry_run) as installation:
        for path in files:
            club = None if is_archive(path) else operator_of(installation, club_name)
            context = club and replace(club, dry_run=dry_run, owns_process=True)
            try:
                with progress_bar(path.name) as progress:
                    if context:
                        added = import_file(context, read_file(path), date and date.date(), progress, **choices)
                    else:
                        added = import_archive(installation, path, club_name, dry_run=dry_run, progress=progress)
            except Refusal as refusal:
                status = max(status, complain(refusal, path))
                if "preview" in refusal.details and not as_json:
                    print_preview(refusal.details["preview"])
                continue
            total = add_up(total, added)
            if not as_json:
                print_import(path, added, dry_run=dry_run)
    if as_json:
        print_json(total)
    sys.exit(status)


def read_file(path: Path) -> bytes:
    from service.usecases.files.checking import LARGEST_FILE

    try:
        with path.open("rb") as file:
            return file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Unreadable("unreadable_file", "{cause}.", cause=error.strerror) from None


def _print_verdict(path: Path, verdict: "FileVerdict") -> None:
    if refused := verdict["refused"]:
        where = "" if refused["at"] is None else f" at action {refused['at']}"
        summary = f"refused{where}: {refused['message']}"
    elif "score_ns" in verdict:
        summary = _bridge_summary(verdict)
    else:
        totals = signed(verdict["points"], {}) or signed(verdict["chips"], {}) or "all level"
        summary = f"{verdict['game']}, {verdict['status'].replace('_', ' ')}: {totals}"
    print_line(f"{path} #{verdict['index']}: {summary}")
    for finding in verdict.get("findings", []):
        print_line(f"  action {finding['at']}, {finding['rule']}: {finding['message']}")
    if isinstance(notes := verdict.get("notes"), list):  # which only a bridge file adds
        for note in notes:
            print_line(f"  {note}")


def _bridge_summary(verdict: Mapping[str, object]) -> str:
    shown = {name: "?" if value is None else value for name, value in verdict.items()}
    if not verdict["hands"]:
        return "board {board}: not played".format_map(shown)
    if verdict["contract"] == "Pass":
        return "board {board}: passed out".format_map(shown)
    return "board {board}: {contract} by {declarer}, tricks {tricks}, N-S {score_ns}".format_map(shown)
