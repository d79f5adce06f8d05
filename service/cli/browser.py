"""Opening this computer's browser once the server answers."""

import socket
import threading
import time
import webbrowser

import click

PAUSE_SECONDS = 0.1


def open_when_ready(url: str, address: str, port: int) -> None:
    """Open a page as soon as something listens at the address. The caller goes on to serve it."""
    # The thread also keeps the server from waiting for a browser that does not return until it is closed.
    threading.Thread(target=_wait_and_open, args=(url, address, port), daemon=True).start()


def _wait_and_open(url: str, address: str, port: int) -> None:
    while not _is_listening(address, port):
        time.sleep(PAUSE_SECONDS)
    if not webbrowser.open(url):
        click.echo(f"No browser could be opened. Open {url} yourself.", err=True)


def _is_listening(address: str, port: int) -> bool:
    with socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET) as probe:
        return probe.connect_ex((address, port)) == 0
