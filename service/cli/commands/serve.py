"""`serve` and `demo`."""

import os
import sys
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

import click

from events.refusal import Refusal
from service.cli.browser import open_when_ready
from service.cli.network import free_address, hall_addresses
from service.cli.options import data_option, open_installation
from service.cli.output import print_line, progress_bar
from service.cli.server import run_server
from service.hosting.settings import PUBLIC_URL, TRUSTED_HOSTS, Settings

if TYPE_CHECKING:
    from service.usecases.demo.season import Demo
    from service.usecases.installation import Installation

LOOPBACK, EVERY_ADDRESS = "127.0.0.1", "0.0.0.0"
OWN_ADDRESSES = {EVERY_ADDRESS: LOOPBACK, "::": "::1"}  # where to call a server that listens everywhere

port_option = click.option("--port", type=click.IntRange(1, 65535), default=8052, show_default=True)
open_option = click.option("--open", "opens", is_flag=True, help="Open the pages in this computer's browser.")


@click.command(epilog="Example: cardnight serve --lan")
@click.option("--lan", is_flag=True, help="Serve the hall's network too, and show the address as a QR code.")
@click.option("--host", help=f"The address to listen on.  [default: {LOOPBACK}; with --lan, all]")
@port_option
@open_option
@data_option
def serve(lan: bool, host: str | None, port: int, opens: bool) -> None:
    """Serve every club of this installation. The first time, it prints a link that sets up the club."""
    host = host or (EVERY_ADDRESS if lan else LOOPBACK)
    address = free_address(host, port)
    listens_everywhere = address in OWN_ADDRESSES
    if host != address and ":" not in host:
        os.environ[TRUSTED_HOSTS] = f"{os.environ.get(TRUSTED_HOSTS, '')},{host}"
    public_url = Settings.from_environment().public_url
    own_url = _url(LOOPBACK if listens_everywhere else host, port)
    hall_urls = [public_url] if public_url else [own_url]
    if lan and listens_everywhere and not public_url:
        hall_urls = _hall_urls(port)
    with open_installation(create=True) as installation:
        setup_path = _setup_path(installation)
        way_in = _way_in(installation, setup_path and f"{public_url or own_url}{setup_path}")
    if lan:
        os.environ[PUBLIC_URL] = hall_urls[0]

    def announce() -> None:
        print_line(f"Serving {installation.folder} at {own_url}/")
        if lan:
            _show_hall_address(*hall_urls)
        if way_in:
            print_line(way_in)
        if opens:
            open_when_ready(f"{own_url}{setup_path or '/'}", OWN_ADDRESSES.get(address, address), port)

    run_server(installation.folder, address, port, announce)


@click.command(epilog="Example: cardnight demo")
@click.option("--lan", is_flag=True, help="Serve this machine's network too, so that a phone can join a table.")
@port_option
@open_option
@data_option
def demo(lan: bool, port: int, opens: bool) -> None:
    """Make a sample club in a folder of its own, and serve it. The folder is deleted at the end."""
    from service.usecases.demo.season import make_demo
    from service.usecases.installation import Installation

    address, own_url = free_address(EVERY_ADDRESS if lan else LOOPBACK, port), _url(LOOPBACK, port)
    os.environ[PUBLIC_URL] = hall_url = _hall_urls(port)[0] if lan else own_url
    os.environ.pop("CARDNIGHT_DATABASE_URL", None)
    with tempfile.TemporaryDirectory(prefix="cardnight-demo-", ignore_cleanup_errors=True) as folder:
        with Installation(Path(folder)) as installation, progress_bar("Playing a season") as progress:
            made = make_demo(installation, progress)
        if opens:
            open_when_ready(_welcome_url(made, own_url), LOOPBACK, port)
        run_server(Path(folder), address, port, lambda: _show_demo(made, own_url, hall_url))


def _welcome_url(made: "Demo", own_url: str) -> str:
    return f"{own_url}/{made['club']}/welcome/{made['password']}"


def _show_demo(made: "Demo", own_url: str, hall_url: str) -> None:
    club, table = made["club"], made["tables"][0]
    print_line(f"Open this address, which signs you in:\n\n  {_welcome_url(made, own_url)}\n")
    print_line(f"Logins: {', '.join(made['logins'])}. Each has the password {made['password']}")
    print_line(f"The API is under /api/v1/clubs/{club}, and its token is {made['token']}\n")
    print_line(f"To keep score at a table, sign out and give the PIN {table['pin']}.")
    if hall_url == own_url:
        print_line("To try that on a phone, start again with `cardnight demo --lan`.")
    else:
        _show_hall_address(f"{hall_url}/{club}")
    print_line("Ctrl+C stops the demo, and nothing is kept.")


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _hall_urls(port: int) -> list[str]:
    if addresses := hall_addresses():
        return [_url(address, port) for address in addresses]
    raise Refusal("no_network", "This machine is on no network. Join the hall's Wi-Fi, or leave out --lan.")


def _show_hall_address(url: str, *others: str) -> None:
    import segno

    print_line(f"\nPhones on the same network open {url}/\n")
    segno.make_qr(f"{url}/").terminal(sys.stdout, compact=True)
    sys.stdout.flush()
    if others:
        print_line(f"If they cannot, set {PUBLIC_URL} to another of this machine's addresses: {', '.join(others)}")


def _setup_path(installation: "Installation") -> str | None:
    """Return the path of the page that makes the first club, if there is none yet."""
    from service.usecases.access.first_run import first_run_secret

    secret = first_run_secret(installation)
    return f"/_/setup/{secret}" if secret else None


def _way_in(installation: "Installation", setup_url: str | None) -> str | None:
    from service.usecases.access.first_run import lacks_users

    if setup_url:
        return f"\nOpen this link to set up your club. It works once:\n\n  {setup_url}\n"
    if club := lacks_users(installation):
        return f"To sign in to the pages, make an account: cardnight reset-password NAME --create --club {club}"
    return None
