"""`init`."""

import click

from service.cli.options import data_option, json_option, open_installation
from service.cli.output import print_json, print_line, print_token


@click.command(epilog="Example: cardnight init riverside")
@click.argument("club")
@json_option
@data_option
def init(club: str, as_json: bool) -> None:
    """Start a club, and print a token that has every role in it."""
    from service.usecases.club.founding import found_club

    with open_installation(create=True) as installation:
        founded = found_club(installation, club)
    if as_json:
        print_json(founded)
    else:
        print_line(f"Started the club {club} in {installation.folder}.")
        print_token(founded["token"])
        print_line(f"\nTo use the pages, make an account: cardnight reset-password NAME --create --club {club}")
