"""Options that many commands take, and what they open."""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from events.refusal import NotFound
from service.cli.kept_sites import update_kept_sites
from service.cli.output import progress_bar

if TYPE_CHECKING:
    from service.usecases.context import Context
    from service.usecases.installation import Installation


def _remember_folder(context: click.Context, _option: click.Parameter, folder: Path | None) -> None:
    if folder:
        context.meta["data"] = folder


def _or_only_club(context: click.Context, option: click.Parameter, name: str | None) -> str:
    if name is not None:
        return name
    with suppress(NotFound), open_installation(fill=False) as installation:
        if len(names := list(installation.club_ids())) == 1:
            return names[0]
    raise click.MissingParameter(ctx=context, param=option)


data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    expose_value=False,
    is_eager=True,
    callback=_remember_folder,
    help="The data folder; else CARDNIGHT_DATA, else your user data directory.",
)
club_option = click.option(
    "--club", "club_name", metavar="CLUB", callback=_or_only_club, help="The club's short name, if there are several."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
language_option = click.option("--language", type=click.Choice(["en", "ru", "fr"]), help="The language of the pages.")
files_argument = click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))


def given_folder() -> Path | None:
    folder: Path | None = click.get_current_context().meta.get("data")
    return folder


@contextmanager
def open_installation(*, create: bool = False, fill: bool = True, writes: bool = False) -> Iterator["Installation"]:
    """Open the installation for a command. One that `writes` to a log then updates the kept results sites."""
    from service.usecases.installation import Installation

    filling = progress_bar if fill else None
    with Installation.from_environment(given_folder(), create=create, filling=filling) as installation:
        yield installation
        if writes:
            update_kept_sites(installation)


@contextmanager
def open_club(name: str, *, writes: bool = False) -> Iterator["Context"]:
    from service.usecases.context import operator_of

    with open_installation(writes=writes) as installation:
        try:
            context = operator_of(installation, name)
        except NotFound as refusal:
            if names := list(installation.club_ids()):
                refusal.within("{cause} The clubs here: {names}.", names=names)
            raise
        yield replace(context, owns_process=True)


def read_proof(path: Path) -> bytes:
    """Read a checkpoint, a receipt or a key. Of a file that is too long, it reads only enough to refuse it."""
    from events.log.signatures import LONGEST_NOTE

    with path.open("rb") as file:
        return file.read(LONGEST_NOTE + 1)


def _day(_context: click.Context, _option: click.Parameter, given: datetime.datetime | None) -> datetime.date | None:
    return given.date() if given else None


_DATE = click.DateTime(["%Y-%m-%d"])
from_option = click.option("--from", "first", type=_DATE, callback=_day, help="The first day of the accounts.")
to_option = click.option("--to", "last", type=_DATE, callback=_day, help="The last day of the accounts.")
