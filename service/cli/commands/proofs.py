"""`checkpoint`, `rotate-key`, `receipt`, `check-receipt` and `verify`."""

import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from service.cli.commands.audit import exit_with_report
from service.cli.options import club_option, data_option, from_option, json_option, open_club, read_proof, to_option
from service.cli.output import print_json, print_line, progress_bar

if TYPE_CHECKING:
    from service.usecases.context import Progress
    from service.usecases.proofs.archives import VerifiedArchive

_FILE = click.Path(dir_okay=False, path_type=Path)
_output_option = click.option("-o", "--output", "path", type=_FILE, help="Write it to this file.")


@click.command(epilog="Example: cardnight checkpoint --club riverside -o march.checkpoint")
@club_option
@click.option("--key", "wants_key", is_flag=True, help="Give the key that verifies it instead.")
@_output_option
@json_option
@data_option
def checkpoint(club_name: str, wants_key: bool, path: Path | None, as_json: bool) -> None:
    """Sign a checkpoint of the whole log, for someone else to keep."""
    from service.usecases.proofs.checkpoints import current_checkpoint

    with open_club(club_name, writes=True) as context:
        signed = current_checkpoint(context)
    _hand_over(signed["key"] + "\n" if wants_key else signed["note"], signed, path, as_json)


@click.command("rotate-key", epilog="Example: cardnight rotate-key --club riverside")
@club_option
@json_option
@data_option
def rotate_key(club_name: str, as_json: bool) -> None:
    """Replace the club's signing key. Earlier checkpoints stay valid."""
    from service.usecases.proofs import checkpoints

    with open_club(club_name, writes=True) as context:
        rotated = checkpoints.rotate_key(context)
    print_json(rotated) if as_json else print_line(f"The verifier key is now {rotated['key']}")


@click.command(epilog="Example: cardnight receipt PLAYER --entry 412 --club riverside -o paid.receipt")
@click.argument("player")
@club_option
@click.option("--table", metavar="ID", help="For the player's result at this table.")
@click.option("--entry", type=click.IntRange(0), metavar="POSITION", help="For this book entry.")
@_output_option
@json_option
@data_option
def receipt(
    player: str, club_name: str, table: str | None, entry: int | None, path: Path | None, as_json: bool
) -> None:
    """Issue a receipt to the player with the id PLAYER."""
    from service.usecases.proofs.receipts import issue_receipt

    if (table is None) == (entry is None):
        raise click.UsageError("Give either --table or --entry.")
    with open_club(club_name, writes=True) as context:
        issued = issue_receipt(context, player, table, entry)
    _hand_over(issued["receipt"], issued, path, as_json)


@click.command("check-receipt", epilog="Example: cardnight check-receipt paid.receipt --key riverside.key")
@click.argument("file", type=_FILE)
@click.option("--key", type=_FILE, help="A file with the club's verifier key.")
@json_option
@data_option
def check_receipt(file: Path, key: Path | None, as_json: bool) -> None:
    """Check a receipt. Needs no database and no network."""
    from service.usecases.proofs import offline

    checked = offline.check_receipt(read_proof(file), read_proof(key) if key else None)
    if as_json:
        print_json(checked)
        return
    print_line(f"{checked['message']}\nIssued {checked['issued']}, and signed by the key\n  {checked['key']}")
    if not checked["key_trusted"]:
        print_line("That key comes from the receipt itself. Compare it with the club's, or give that with --key.")


@click.command(epilog="Example: cardnight verify riverside.cardnight --checkpoint march.checkpoint")
@click.argument("archive", type=_FILE)
@click.option("--checkpoint", "kept", type=_FILE, help="An earlier checkpoint or receipt that the log must extend.")
@click.option(
    "--report",
    "page",
    type=_FILE,
    is_flag=False,
    flag_value="examination.html",
    metavar="[FILE]",
    help="Work out a year's accounts, and write a page on what was checked. By default it is examination.html.",
)
@from_option
@to_option
@click.option("--language", type=click.Choice(["en", "ru", "fr"]), help="The language of the report.")
@json_option
@data_option
def verify(
    archive: Path,
    kept: Path | None,
    page: Path | None,
    first: datetime.date | None,
    last: datetime.date | None,
    language: str | None,
    as_json: bool,
) -> None:
    """Audit an archive, and work out its standings and balances. Needs no database."""
    from service.usecases.proofs.archives import verify_archive

    if page is None and (first or last or language):
        raise click.UsageError("--from, --to and --language go with --report.")
    if page and page.resolve() in (archive.resolve(), kept and kept.resolve()):
        raise click.UsageError("The report would replace a file that it checks. Give it another name.")
    checkpoint = read_proof(kept) if kept else None
    with progress_bar("Verifying") as progress:
        if page:
            report = _examine(archive, checkpoint, page, (first, last), language or "en", progress)
        else:
            report = verify_archive(archive, checkpoint, progress)
    if report["ok"] and not as_json:
        if not page:
            _print_figures(report)
        print_line(f"Root: {report['root']}")
        if kept:
            print_line("History has only been added to since the checkpoint.")
        else:
            print_line("To see that history was not rewritten, give an earlier checkpoint with --checkpoint.")
    if page and not as_json:
        print_line(f"Wrote {page}.")
    exit_with_report(report, as_json)


def _examine(
    archive: Path,
    checkpoint: bytes | None,
    page: Path,
    dates: tuple[datetime.date | None, datetime.date | None],
    language: str,
    progress: "Progress",
) -> "VerifiedArchive":
    """Verify an archive and write the examiner's page, which also says so if the archive fails."""
    from service.pages.years.printing import Printer
    from service.usecases.years.examining import examine_archive
    from service.usecases.years.replies import Wanted

    printer = Printer(language)
    examination = examine_archive(archive, checkpoint, Wanted(*dates), printer, progress)
    page.write_text(printer.examination_page(examination, archive.name), encoding="utf-8")
    return examination.verified


def _print_figures(report: "VerifiedArchive") -> None:
    if report["standings"]:
        print_line("Standings")
    for row in report["standings"]:
        print_line(f"{row['place']:>8}  {row['name']}: chips {row['chips']}, points {row['points']}")
    if report["balances"]:
        print_line("Balances, with cash in minor units")
    for held in report["balances"]:
        print_line(f"{held['balance']:>8}  {held['unit']:<5}  {held['name'] or held['account']}")


def _hand_over(text: str, reply: object, path: Path | None, as_json: bool) -> None:
    if path:
        path.write_bytes(text.encode())
    if as_json:
        print_json(reply)
    else:
        print_line(f"Wrote {path}." if path else text.removesuffix("\n"))
