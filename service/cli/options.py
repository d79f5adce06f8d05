"""Options that many commands take, and what they open."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from events.refusal import NotFound

if TYPE_CHECKING:
    from service.usecases.club import Club
    from service.usecases.installation import Installation


def _remember_folder(context: click.Context, _option: click.Parameter, folder: Path | None) -> None:
    if folder:
        context.meta["data"] = folder


data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    expose_value=False,
    callback=_remember_folder,
    help="The data folder; else CARDNIGHT_DATA, else your user data directory.",
)
club_option = click.option("--club", "club_name", required=True, metavar="CLUB", help="The club's short name.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
files_argument = click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))


def given_folder() -> Path | None:
    folder: Path | None = click.get_current_context().meta.get("data")
    return folder


def open_installation(*, create: bool = False) -> "Installation":
    from service.usecases.installation import Installation

    return Installation.from_environment(given_folder(), create=create)


@contextmanager
def open_club(name: str) -> Iterator["Club"]:
    from service.usecases.club import operator_of

    with open_installation() as installation:
        try:
            club = operator_of(installation, name)
        except NotFound as refusal:
            if names := list(installation.club_ids()):
                refusal.within("{cause} The clubs here: {names}.", names=names)
            raise
        yield club
