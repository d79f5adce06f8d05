"""Running the app under Granian."""

import os
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from service.hosting.settings import LOG, STDERR, Settings

if TYPE_CHECKING:
    from wsgiref.types import WSGIApplication

THREADS = 8
# Granian counts idle keep-alive connections against this, so it must exceed the number of phones.
MOST_CONNECTIONS = 2048
LOG_FILE = "server.log"


def run_server(folder: Path, address: str, port: int, announce: Callable[[], object]) -> None:
    os.environ["CARDNIGHT_DATA"] = str(folder)
    # A line for each request would soon push the QR code off the terminal.
    os.environ.setdefault(LOG, str(folder / LOG_FILE))
    if (log := Settings.from_environment().log) != STDERR:
        # Only here, and not in the worker, does a file that cannot be written get a plain message.
        Path(log).open("a").close()
    # A forked worker inherits the loaded code, so the port answers soon after its address is printed.
    import_module("service.app")
    announce()
    serve_factory(f"{__name__}:worker_app", address, port)


def serve_factory(factory: str, address: str, port: int) -> None:
    from granian import Granian
    from granian.constants import Interfaces
    from granian.log import LogLevels

    Granian(
        factory,
        factory=True,
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        blocking_threads=THREADS,
        backpressure=MOST_CONNECTIONS,
        backlog=MOST_CONNECTIONS,
        workers_kill_timeout=3,
        log_level=LogLevels.error,
    ).serve()


def worker_app() -> "WSGIApplication":
    from threading import Thread

    from service.app import app_from_environment
    from service.hosting.turns import taking_turns

    Thread(target=_end_with_parent, daemon=True).start()
    return taking_turns(app_from_environment())


def _end_with_parent() -> None:
    """Exit when the command is killed, to free the port. Whatever was acknowledged is already stored."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
