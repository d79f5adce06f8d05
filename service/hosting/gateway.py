"""Serving the WSGI app from an event loop, which does all the waiting for clients.

A thread gets a request only once all of it has arrived, and is free again before the reply has been read. The stock
adapters from ASGI to WSGI let a thread wait for the client.
"""

import asyncio
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import closing
from weakref import WeakValueDictionary
from wsgiref.types import WSGIApplication, WSGIEnvironment

from service.failures import busy
from service.hosting.asgi import Receive, Scope, Send, wsgi_environment
from service.hosting.bodies import FAILURE, IS_PENDING, BodyWanted
from service.hosting.transfers import SMALL_BODY, Reply, Upload
from service.hosting.turns import Turns

# Together as many as a process has connections to the database.
READING_THREADS, WRITING_THREADS = 8, 12
WRITERS_OF_A_CLUB = 4


class Gateway:
    """An ASGI application. Writers have threads of their own, and one club's writers get only a few of those.

    So while a club is locked, its pages still open and other clubs still write. A writer that finds no thread within
    `wait_seconds` is told that the record is busy.
    """

    def __init__(self, app: WSGIApplication, wait_seconds: float) -> None:
        self._app, self._wait_seconds, self._turns = app, wait_seconds, Turns()
        self._readers, self._writers = ThreadPoolExecutor(READING_THREADS), ThreadPoolExecutor(WRITING_THREADS)
        self._queues: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        environ = wsgi_environment(scope)
        with closing(Upload(environ, receive)) as upload:
            if await upload.receive(SMALL_BODY):
                reply = await self._answer_large(environ, upload)
            else:
                reply = await self._answer(environ)
        await reply.send(send, self._readers)

    async def _answer_large(self, environ: WSGIEnvironment, upload: Upload) -> Reply:
        """Ask the app before receiving the body, so that a stranger or an excess is refused at once."""
        try:
            return await self._run(self._readers, environ | {IS_PENDING: True})
        except BodyWanted as wanted:
            await upload.receive(wanted.largest)
        return await self._answer(environ)

    async def _answer(self, environ: WSGIEnvironment) -> Reply:
        if environ["REQUEST_METHOD"] in ("GET", "HEAD") or FAILURE in environ:
            return await self._run(self._readers, environ)
        club = environ["PATH_INFO"].removeprefix("/api/v1/clubs").lstrip("/").partition("/")[0]
        queue = self._queues.setdefault(club, asyncio.Semaphore(WRITERS_OF_A_CLUB))
        try:
            async with asyncio.timeout(self._wait_seconds):
                await queue.acquire()
        except TimeoutError:
            return await self._run(self._readers, environ | {FAILURE: busy()})
        try:
            return await self._run(self._writers, environ)
        finally:
            queue.release()

    def _run(self, threads: Executor, environ: WSGIEnvironment) -> asyncio.Future[Reply]:
        return asyncio.get_running_loop().run_in_executor(threads, self._run_in_turn, environ, threads is self._writers)

    def _run_in_turn(self, environ: WSGIEnvironment, writes: bool) -> Reply:
        with self._turns.taking(is_urgent=writes):
            return Reply(self._app, environ)
