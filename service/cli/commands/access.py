"""`reset-password` and `token`: the ways back in, for whoever can run commands on the server."""

import sys

import click

from service.cli.options import club_option, data_option, json_option, open_club
from service.cli.output import print_json, print_line, print_token
from service.usecases.callers import STAFF, TOKEN_ROLES


@click.command("reset-password", epilog="Example: cardnight reset-password ann --club riverside")
@click.argument("login")
@click.option("--create", is_flag=True, help="Make a new account with every role.")
@club_option
@data_option
def reset_password(login: str, create: bool, club_name: str) -> None:
    """Give a staff account a new password, typed at a prompt or piped in."""
    from service.usecases.access.users import reset_admin

    with open_club(club_name, writes=True) as context:
        reset_admin(context, login, _read_password(), create=create)
    print_line(f"{login} can now sign in to {club_name} with that password.")


@click.command(epilog="Example: cardnight token 'wall display' --club riverside --role director")
@click.argument("name")
@click.option(
    "--role", "roles", type=click.Choice(TOKEN_ROLES), multiple=True, help="Repeat for more. Default: every role."
)
@club_option
@json_option
@data_option
def token(name: str, roles: tuple[str, ...], club_name: str, as_json: bool) -> None:
    """Issue an API token. NAME says what it is for."""
    from service.usecases.access.tokens import add_token

    with open_club(club_name, writes=True) as context:
        issued = add_token(context, name, roles or STAFF)
    if as_json:
        print_json(issued)
    else:
        print_token(issued["token"])


def _read_password() -> str:
    if not sys.stdin.isatty():
        return sys.stdin.buffer.readline().decode("utf-8-sig", errors="replace").rstrip("\r\n")
    typed: str = click.prompt("New password", hide_input=True, confirmation_prompt=True, err=True)
    return typed
