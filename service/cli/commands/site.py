"""`site-folder` and `check-site`, and the work of `export site`."""

import sys
from pathlib import Path

import click

from service.cli.kept_sites import update_kept_sites
from service.cli.options import club_option, data_option, json_option, language_option, open_club, read_proof
from service.cli.output import REFUSED, print_json, print_line, progress_bar

_STATES = {
    "off": "No folder is set for the site.",
    "updating": "The site in {folder} is being updated.",
    "kept": "The site in {folder} is up to date.",
    "failed": "The site in {folder} could not be updated: {cause}",
}


def export_site(club_name: str, folder: Path, language: str | None, as_json: bool) -> None:
    from service.pages.site.building import draw_site
    from service.usecases.site import writing

    if folder.is_file():
        raise click.UsageError(f"A site is a folder, and {folder} is a file.")
    with open_club(club_name) as context, progress_bar("Writing the site") as progress:
        done = writing.export_site(context, folder, draw_site, language, progress)
        if writing.holds_private_folder(context.installation, folder):
            print_line("cardnight: The data folder or the spare copy is in this one. Do not put it online.", err=True)
    if as_json:
        print_json({"folder": str(folder), **done})
    else:
        print_line(f"Files written: {done['written']}. Removed: {done['removed']}. Open {folder / 'index.html'}.")


@click.command("site-folder", epilog="Example: cardnight site-folder ~/Sites/riverside --club riverside")
@click.argument("folder", required=False, type=click.Path(path_type=Path))
@club_option
@language_option
@click.option("--stop", is_flag=True, help="Stop updating it. What is in the folder stays there.")
@json_option
@data_option
def site_folder(folder: Path | None, club_name: str, language: str | None, stop: bool, as_json: bool) -> None:
    """Keep the results site in FOLDER up to date. With no folder, update it and report on it."""
    from service.usecases.site import keeping

    if stop and (folder or language):
        raise click.UsageError("Give a folder or --stop, not both.")
    with open_club(club_name) as context:
        before = keeping.show_site(context)
        if stop:
            keeping.stop_keeping(context)
        elif folder or language:
            if not (typed := str(folder.absolute()) if folder else before["folder"]):
                raise click.UsageError("Give a folder.")
            keeping.choose_folder(context, typed, language or before["language"] or "en", at_the_machine=True)
        update_kept_sites(context.installation)
        status = keeping.show_site(context)
    print_json(status) if as_json else print_line(_STATES[status["state"]].format_map(status))
    if status["state"] == keeping.FAILED:
        sys.exit(REFUSED)


@click.command("check-site", epilog="Example: cardnight check-site riverside-site --checkpoint march.checkpoint")
@click.argument("copy", type=click.Path(path_type=Path))
@click.option(
    "--checkpoint",
    "kept",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="An earlier checkpoint or receipt that the log must extend.",
)
@json_option
@data_option
def check_site(copy: Path, kept: Path, as_json: bool) -> None:
    """Check a COPY of a results site, a folder or a zip file, against a kept checkpoint. Needs no database."""
    from service.usecases.site import checking

    checked = checking.check_site(copy, read_proof(kept))
    if as_json:
        print_json(checked)
    else:
        print_line(f"{'Passed' if checked['ok'] else 'FAILED'}: {checked['message']}")
        if checked["new_key"]:
            print_line("The club signs with a new key, as it does after a restore or a change of key.")
    sys.exit(0 if checked["ok"] else REFUSED)
