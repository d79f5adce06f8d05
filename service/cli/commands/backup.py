"""`backup`, `restore` and `erase`."""

import os
import sys
from dataclasses import replace
from pathlib import Path

import click

from service.cli.options import club_option, data_option, given_folder, json_option, open_club, open_installation
from service.cli.output import REFUSED, print_json, print_line, progress_bar

_file_argument = click.argument("file", type=click.Path(dir_okay=False, path_type=Path))


@click.command(epilog="Example: cardnight backup march.backup")
@_file_argument
@json_option
@data_option
def backup(file: Path, as_json: bool) -> None:
    """Copy every club to one file. Safe while serving."""
    from service.usecases.proofs.backups import back_up

    with open_installation() as installation:
        done = back_up(installation, file)
    print_json(done) if as_json else print_line(f"Wrote {file}. It shows every hand and name, so keep it private.")


@click.command(epilog="Example: cardnight restore march.backup")
@_file_argument
@json_option
@data_option
def restore(file: Path, as_json: bool) -> None:
    """Verify a backup, and replace every club with it. What was there is kept."""
    from service.usecases.installation import data_folder
    from service.usecases.proofs import restoring

    with progress_bar("Verifying") as progress:
        done = restoring.restore(file, data_folder(given_folder()), os.environ.get("CARDNIGHT_DATABASE_URL"), progress)
    if as_json:
        print_json(done)
        return
    for name, size in done["clubs"].items():
        print_line(f"Restored {name}. Events: {size}. It goes on under a new key.")
    if done["replaced"]:
        print_line(f"What was there before is kept as {done['replaced']}")


@click.command(epilog="Example: cardnight erase PLAYER --club riverside --dry-run")
@click.argument("player")
@club_option
@click.option("--dry-run", is_flag=True, help="Count, and erase nothing.")
@json_option
@data_option
def erase(player: str, club_name: str, dry_run: bool, as_json: bool) -> None:
    """Erase the names and free text of the player with the id PLAYER, for good."""
    from service.usecases.proofs.erasing import erase_person

    with open_club(club_name) as context:
        done = erase_person(replace(context, dry_run=dry_run), player)
    if as_json:
        print_json(done)
    else:
        print_line(f"Names and notes {'to erase' if dry_run else 'erased'}: {done['erased']}.")
        if done["namesakes"]:
            print_line(f"Other people whose name or login contains this one, and stays: {done['namesakes']}.")
        print_line("Backups and exports made before an erasure still hold them.")
    if not (dry_run or done["scrubbed"]):
        click.echo("cardnight: The database was busy or full, so traces remain in its files. Erase again.", err=True)
        sys.exit(REFUSED)
