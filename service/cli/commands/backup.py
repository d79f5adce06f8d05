"""`backup`, `spare-copy`, `restore` and `erase`."""

import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from service.cli.kept_sites import update_kept_sites
from service.cli.options import club_option, data_option, given_folder, json_option, open_club, open_installation
from service.cli.output import REFUSED, print_json, print_line, progress_bar

if TYPE_CHECKING:
    from service.usecases.proofs.restoring import RestoreReport

_SPARE_STATES = {
    "off": "There is no spare copy.",
    "kept": "The spare copy in {folder} is up to date. It shows every hand and name, so keep it private.",
    "behind": "The spare copy in {folder} is behind.",
    "gone": "The spare copy is not in {folder}. Is the stick in?",
    "full": "There is no room for the spare copy in {folder}.",
    "newer": "The spare copy in {folder} has entries that this database lacks. Restore it, or name the folder again.",
    "damaged": "The database is damaged, so it is not copied over the spare copy. Run `cardnight audit`.",
    "failed": "The spare copy in {folder} could not be written: {cause}.",
}


@click.command(epilog="Example: cardnight backup march.backup")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@json_option
@data_option
def backup(file: Path, as_json: bool) -> None:
    """Copy every club to one file. Safe while serving."""
    from service.usecases.proofs.backups import back_up

    with open_installation() as installation:
        done = back_up(installation, file)
    print_json(done) if as_json else print_line(f"Wrote {file}. It shows every hand and name, so keep it private.")


@click.command(epilog="Example: cardnight spare-copy /media/ann/STICK")
@click.argument("folder", required=False, type=click.Path(path_type=Path))
@click.option("--stop", is_flag=True, help="Stop copying. What is in the folder stays there.")
@json_option
@data_option
def spare_copy(folder: Path | None, stop: bool, as_json: bool) -> None:
    """Have the server keep a spare copy of every club in FOLDER. With no folder, update the copy and report on it."""
    from service.usecases.proofs.spare_copy import KEPT, OFF, doubts_about, name_folder, usable_folder, whole_status
    from service.usecases.proofs.spare_copying import catch_up

    if folder and stop:
        raise click.UsageError("Give a folder or --stop, not both.")
    with open_installation() as installation:
        if folder:
            folder = usable_folder(installation, str(folder.absolute()))
            for doubt in doubts_about(installation, folder):
                print_line(f"cardnight: {doubt.sentence.render()}", err=True)
        name_folder(installation, folder) if folder or stop else catch_up(installation)
        status = whole_status(installation)
    print_json(status) if as_json else print_line(_SPARE_STATES[status["state"]].format_map(status))
    if status["state"] not in (KEPT, OFF):
        sys.exit(REFUSED)


@click.command(epilog="Example: cardnight restore march.backup")
@click.argument("file", type=click.Path(path_type=Path))
@json_option
@data_option
def restore(file: Path, as_json: bool) -> None:
    """Verify a backup or a spare copy's folder, and replace every club with it. What was there is kept."""
    from service.usecases.installation import data_folder
    from service.usecases.proofs import restoring, spare_restoring

    folder, database_url = data_folder(given_folder()), os.environ.get("CARDNIGHT_DATABASE_URL")
    with progress_bar("Verifying") as progress:
        done, fell_back = spare_restoring.restore_latest(
            file, lambda backup: restoring.restore(backup, folder, database_url, progress)
        )
    if fell_back:
        click.echo("cardnight: The latest copy was damaged, so the one before it was used.", err=True)
    if not done["is_complete"]:
        click.echo("cardnight: What was there was damaged. Check that later revocations and erasures hold.", err=True)
    print_json(done) if as_json else _print_restored(done)
    with open_installation() as installation:
        update_kept_sites(installation)


def _print_restored(done: "RestoreReport") -> None:
    for name, size in done["clubs"].items():
        print_line(f"Restored {name}. Events: {size}. It goes on under a new key.")
        if kept := done["kept"].get(name):
            print_line(f"Later revocations that still hold: {kept['revocations']}. Erasures: {kept['erasures']}.")
            if not kept["has_admin"]:
                print_line(f"It has no admin's account. Make one: cardnight reset-password NAME --create --club {name}")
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

    with open_club(club_name, writes=not dry_run) as context:
        done = erase_person(replace(context, dry_run=dry_run), player)
    if as_json:
        print_json(done)
    else:
        print_line(f"Names and notes {'to erase' if dry_run else 'erased'}: {done['erased']}.")
        if len(players := done.get("players", [])) > 1:
            print_line(f"These were merged, and all of them go: {', '.join(entry['name'] for entry in players)}.")
        elif "warnings" in done:
            print_line("This was a merged duplicate, so the player whom it was merged into is erased too.")
        if done.get("spare_copy_erased") is False:
            print_line("The spare copy still holds them. Plug in its stick, and run `cardnight spare-copy`.")
        if done["namesakes"]:
            print_line(f"Other people whose name or login contains this one, and stays: {done['namesakes']}.")
        print_line("Backups and exports made before an erasure still hold them.")
    if not (dry_run or done["scrubbed"]):
        click.echo("cardnight: The database was busy or full, so traces remain in its files. Erase again.", err=True)
        sys.exit(REFUSED)
