"""The process that answers requests for `serve`, from its start to its end."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable
from functools import partial
from types import FrameType
from wsgiref.types import WSGIApplication

from service.app import app_from_environment
from service.hosting.asgi import ASGIApplication, Receive, Scope, Send
from service.hosting.gateway import Gateway
from service.hosting.settings import Settings
from service.usecases.second_process import end_with_parent

GRACE_SECONDS = 2  # for the requests in hand, once the server is told to stop


def worker_app() -> ASGIApplication:
    _follow_the_command()
    app = app_from_environment()
    return served(app, app.extensions["cardnight"].close)


def _follow_the_command() -> None:
    """Leave the terminal's signals to the command, which answers them with SIGTERM, and end if it is killed."""
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    end_with_parent()  # to free the port


def served(app: WSGIApplication, close: Callable[[], object]) -> ASGIApplication:
    """Put the gateway in front of an app. When the server stops, `close` is called and the process ends."""
    gateway = Gateway(app, Settings.from_environment().lock_wait_seconds)

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            return await gateway(scope, receive, send)
        await _until_stopped(receive, send)
        try:
            close()
        finally:
            # An ordinary exit would wait for a long request. Whatever was acknowledged is already stored.
            os._exit(0)

    return serve


async def _until_stopped(receive: Receive, send: Send) -> None:
    """Follow ASGI's lifespan. Granian ends it only when every client is done, which a stalled one never is."""
    loop = asyncio.get_running_loop()
    stopped = asyncio.Event()

    def begin_grace(granians: object, number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(loop.call_later, GRACE_SECONDS, stopped.set)
        if callable(granians):
            granians(number, frame)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, partial(begin_grace, signal.getsignal(number)))
    await receive()
    await send({"type": "lifespan.startup.complete"})
    shutdown = asyncio.ensure_future(receive())
    shutdown.add_done_callback(lambda _: stopped.set())
    await stopped.wait()
