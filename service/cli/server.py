"""Running the app under Granian."""

import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from events.refusal import Refusal
from service.hosting.settings import LOG, STDERR, Settings

# Granian counts idle keep-alive connections against this, so it must exceed the number of phones.
MOST_CONNECTIONS = 2048
LONGEST_STOP_SECONDS = 30  # enough for the last spare copy
LOG_FILE = "server.log"


def run_server(folder: Path, address: str, port: int, announce: Callable[[], object]) -> None:
    """Serve the installation in a folder, until a signal stops the server."""
    os.environ["CARDNIGHT_DATA"] = str(folder)
    # A line for each request would soon push the QR code off the terminal.
    os.environ.setdefault(LOG, str(folder / LOG_FILE))
    if (log := Settings.from_environment().log) != STDERR:
        # Only here, and not in the worker, does a file that cannot be written get a plain message.
        Path(log).open("a").close()
    # A forked worker inherits the loaded code, so the port answers soon after its address is printed.
    import_module("service.cli.worker")
    announce()
    serve_factory("service.cli.worker:worker_app", address, port)
    _close_after_worker(folder)


def serve_factory(factory: str, address: str, port: int) -> None:
    """Serve the ASGI application that a function makes. The function is given as `module:name`."""
    from granian import Granian
    from granian.constants import Interfaces
    from granian.log import LogLevels

    server = Granian(
        factory,
        factory=True,
        address=address,
        port=port,
        interface=Interfaces.ASGI,
        websockets=False,
        backpressure=MOST_CONNECTIONS,
        backlog=MOST_CONNECTIONS,
        workers_kill_timeout=LONGEST_STOP_SECONDS,
        log_level=LogLevels.error,
    )
    if sys.platform != "win32":
        _allow_many_files()
        # Granian would take a closed terminal as an order to reload. Under nohup the signal stays ignored.
        is_ignored = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        on_hangup = signal.SIG_IGN if is_ignored else server.signal_handler_interrupt
        server.on_startup(lambda: signal.signal(signal.SIGHUP, on_hangup))
    server.serve()


def _allow_many_files() -> None:
    """Make room for a socket and a temporary file for every connection. macOS allows only 256 unless asked."""
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 3 * MOST_CONNECTIONS if hard == resource.RLIM_INFINITY else min(3 * MOST_CONNECTIONS, hard)
    if 0 <= soft < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _close_after_worker(folder: Path) -> None:
    """Fold in the write-ahead log if the worker could not, as when it was stopped in the middle of an import."""
    from service.usecases.installation import DATABASE_FILE, Installation

    if (folder / f"{DATABASE_FILE}-wal").exists():
        with suppress(Refusal):
            Installation(folder, create=False, filling=None).close()
