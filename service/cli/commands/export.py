"""`export`."""

import datetime
from pathlib import Path

import click

from service.cli.commands.site import export_site
from service.cli.options import (
    club_option,
    data_option,
    from_option,
    json_option,
    language_option,
    open_club,
    to_option,
)
from service.cli.output import print_json, print_line, progress_bar

PACK = "examiners-pack"


@click.command(epilog="Example: cardnight export records --club riverside -o tables.jsonl")
@click.argument("kind")
@club_option
@click.option("-o", "--output", "path", required=True, type=click.Path(path_type=Path))
@click.option("--night", metavar="ID", help="Only this night. A deals or usebio file needs one.")
@click.option("--season", metavar="ID", help="Only this season.")
@click.option("--player", metavar="ID", help="Only this player.")
@from_option
@to_option
@click.option("--year", type=click.IntRange(0), metavar="POSITION", help="As signed by the closing at this position.")
@language_option
@json_option
@data_option
def export(
    kind: str,
    club_name: str,
    path: Path,
    night: str | None,
    season: str | None,
    player: str | None,
    first: datetime.date | None,
    last: datetime.date | None,
    year: int | None,
    language: str | None,
    as_json: bool,
) -> None:
    """Write a file of one KIND, or with `site` a folder. An unknown kind lists them all."""
    from service.usecases.files import exporting
    from service.usecases.files.export import Selection
    from service.usecases.years.examining import write_pack
    from service.usecases.years.replies import Wanted

    if kind not in (kinds := sorted([*exporting.EXPORTS, PACK, "site"])):
        raise click.UsageError(f"KIND is one of: {', '.join(kinds)}.")
    selection = Selection(night=night, season=season, player=player, first=first, last=last, year=year)
    if kind == "site":
        if selection != Selection():
            raise click.UsageError("A site holds everything that is published, and cannot be limited.")
        export_site(club_name, path, language, as_json)
        return
    if language and kind != PACK:
        raise click.UsageError(f"--language goes with site and {PACK}.")
    if kind == PACK and (night or season or player):
        raise click.UsageError("The examiner's pack is limited only by --from and --to, or by --year.")
    if path.is_dir():
        raise click.BadParameter(f"{path} is a directory.", param_hint="'-o' / '--output'")
    # An export that fails half way must not replace a good file.
    partial = path.with_name(path.name + ".partial")
    try:
        with open_club(club_name) as context, partial.open("wb") as out, progress_bar("Exporting") as progress:
            if kind == PACK:
                from service.pages.years.printing import Printer

                write_pack(context, out, Wanted(first, last, year), Printer(language or "en"))
            else:
                exporting.export(context, kind, out, selection, progress)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    print_json({"file": str(path)}) if as_json else print_line(f"Wrote {path}.")
