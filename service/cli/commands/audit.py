"""`audit` and `rebuild`."""

import sys
from typing import TYPE_CHECKING, NoReturn

import click

from service.cli.options import club_option, data_option, json_option, open_club
from service.cli.output import REFUSED, print_json, print_line, progress_bar

if TYPE_CHECKING:
    from service.usecases.audit.auditing import AuditReport


@click.command(epilog="Example: cardnight audit --club riverside")
@club_option
@click.option("--night", metavar="ID", help="Only this night's warnings. Errors are never left out.")
@click.option("--season", metavar="ID", help="Only this season's warnings.")
@json_option
@data_option
def audit(club_name: str, night: str | None, season: str | None, as_json: bool) -> None:
    """Check the log, the rules and the books. Repairs nothing."""
    from service.usecases.audit import auditing

    with open_club(club_name) as context, progress_bar("Auditing") as progress:
        report = auditing.audit(context, progress, night, season)
    exit_with_report(report, as_json)


@click.command(epilog="Example: cardnight rebuild --club riverside")
@club_option
@json_option
@data_option
def rebuild(club_name: str, as_json: bool) -> None:
    """Remake tables, standings and books from the log alone."""
    from service.usecases.audit import auditing

    with open_club(club_name) as context, progress_bar("Rebuilding") as progress:
        done = auditing.rebuild(context, progress)
    print_json(done) if as_json else print_line(f"Rebuilt from {done['events']} events.")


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
    sys.exit(0 if report["ok"] else REFUSED)
