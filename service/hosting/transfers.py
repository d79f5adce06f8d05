"""Receiving a request's body and sending a reply, on the event loop and with a deadline."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import suppress
from io import SEEK_END
from tempfile import SpooledTemporaryFile
from wsgiref.types import WSGIApplication, WSGIEnvironment

from werkzeug.exceptions import RequestTimeout
from werkzeug.wsgi import get_content_length

from service.hosting.asgi import Message, Receive, Send
from service.hosting.bodies import FAILURE, CutShort

LONGEST_SILENCE_SECONDS = 60
SMALL_BODY = 256 * 1024
BLOCK = 64 * 1024


class Upload:
    """A request's body, which it puts in the request's environment. A large one waits in a temporary file."""

    def __init__(self, environ: WSGIEnvironment, receive: Receive) -> None:
        self._environ, self._receive, self._declared = environ, receive, get_content_length(environ)
        self._has_more = bool(self._declared) if self._declared is not None else environ["REQUEST_METHOD"] != "GET"
        self._file = environ["wsgi.input"] = SpooledTemporaryFile(SMALL_BODY)  # noqa: SIM115

    async def receive(self, largest: int) -> bool:
        """Receive the body, but stop once it proves to be over `largest` bytes. Return whether that happened."""
        try:
            self._file.seek(0, SEEK_END)
            while self._has_more and (self._declared or self._file.tell()) <= largest:
                await self._receive_some()
            self._file.seek(0)
        except (CutShort, RequestTimeout, OSError) as failure:
            self._environ[FAILURE] = failure
            return False
        return self._has_more

    async def _receive_some(self) -> None:
        try:
            async with asyncio.timeout(LONGEST_SILENCE_SECONDS):
                message = await self._receive()
        except TimeoutError:
            raise RequestTimeout("The rest of the request never came, so nothing was stored. Send it again.") from None
        if message["type"] == "http.disconnect":
            raise CutShort
        self._file.write(message.get("body", b""))
        self._has_more = message.get("more_body", False) and self._file.tell() != self._declared

    def close(self) -> None:
        with suppress(OSError):  # a full disk, which the reply has reported
            self._file.close()


class Reply:
    """The app's reply to a request. Making one runs the app, and reads the first block: for most replies, all."""

    def __init__(self, app: WSGIApplication, environ: WSGIEnvironment) -> None:
        self._head, self._written = Message(type="http.response.start"), bytearray()
        self._body = app(environ, self._start)
        self._parts = iter(self._body)
        self._first_block = self._next_block()

    async def send(self, send: Send, threads: Executor) -> None:
        """Send the reply, and abandon it if the client stops reading. `threads` read the further blocks."""
        try:
            await send(self._head)
            block = self._first_block
            while block["more_body"]:
                await asyncio.wait_for(send(block), LONGEST_SILENCE_SECONDS)
                block = await asyncio.get_running_loop().run_in_executor(threads, self._next_block)
            await send(block)
        except TimeoutError:
            pass
        finally:
            if hasattr(self._body, "close"):
                self._body.close()

    def _start(self, status: str, headers: list[tuple[str, str]], _error: object = None) -> Callable[[bytes], None]:
        self._head["status"] = int(status[:3])
        self._head["headers"] = [(name.encode("latin-1"), value.encode("latin-1")) for name, value in headers]
        return self._written.extend

    def _next_block(self) -> Message:
        while len(self._written) < BLOCK and (part := next(self._parts, None)) is not None:
            self._written += part
        block = bytes(self._written)
        self._written.clear()
        return Message(type="http.response.body", body=block, more_body=len(block) >= BLOCK)
