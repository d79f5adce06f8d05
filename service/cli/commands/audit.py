"""`audit` and `rebuild`."""

import sys
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn, TypeVar

import click

from events.refusal import DAMAGE
from service.cli.options import club_option, data_option, given_folder, json_option, open_club
from service.cli.output import REFUSED, UNREADABLE, print_json, print_line, progress_bar

if TYPE_CHECKING:
    from service.usecases.audit.auditing import AuditReport
    from service.usecases.context import Context, Progress

Answer = TypeVar("Answer")


@click.command(epilog="Example: cardnight audit --club riverside")
@club_option
@click.option("--night", metavar="ID", help="Only this night's warnings. Errors are never left out.")
@click.option("--season", metavar="ID", help="Only this season's warnings.")
@json_option
@data_option
def audit(club_name: str, night: str | None, season: str | None, as_json: bool) -> None:
    """Check the log, the rules and the books. Repairs nothing."""
    from service.usecases.audit import auditing, unopened

    report = _run(
        "Auditing", club_name, lambda club, progress: auditing.audit(club, progress, night, season), unopened.audit
    )
    exit_with_report(report, as_json)


@click.command(epilog="Example: cardnight rebuild --club riverside")
@club_option
@json_option
@data_option
def rebuild(club_name: str, as_json: bool) -> None:
    """Remake tables, standings, books and damaged indexes from the log alone."""
    from service.usecases.audit import auditing, unopened

    done = _run("Rebuilding", club_name, auditing.rebuild, unopened.rebuild)
    print_json(done) if as_json else print_line(f"Rebuilt from {done['events']} events.")


def _run(
    label: str,
    club_name: str,
    on_club: "Callable[[Context, Progress], Answer]",
    on_damaged_file: "Callable[[Path | None, str, Progress], Answer | None]",
) -> Answer:
    """Do the work on the open club, or on its database file if that is too damaged for the club to open."""
    with ExitStack() as stack:
        try:
            club = stack.enter_context(open_club(club_name))
        except DAMAGE:
            with progress_bar(label) as progress:
                if answer := on_damaged_file(given_folder(), club_name, progress):
                    return answer
            raise
        with progress_bar(label) as progress:
            return on_club(club, progress)


def exit_with_report(report: "AuditReport", as_json: bool) -> NoReturn:
    if as_json:
        print_json(report)
    else:
        for finding in report["findings"]:
            where = "" if finding["position"] is None else f" at position {finding['position']}"
            print_line(f"{finding['severity']}{where} ({finding['check']}): {finding['message']}")
        print_line(
            f"{'Passed' if report['ok'] else 'FAILED'}: {report['events']} events, {len(report['findings'])} findings."
        )
    if not report["events"] and any(finding["check"] == "file" for finding in report["findings"]):
        sys.exit(UNREADABLE)
    sys.exit(0 if report["ok"] else REFUSED)
