"""One line of JSON for each request.

It is made only of what is known to be safe: the route's pattern and never the address, which may hold a token, and
an exception's type and frames and never its message, which may hold a card or a name.
"""

import logging
import secrets
import sys
import time
import traceback
from datetime import UTC, datetime
from logging.handlers import RotatingFileHandler
from typing import TypedDict

import orjson
from flask import Flask, Response, g, request

from events.refusal import Unavailable
from service.hosting.settings import STDERR
from service.usecases.installation import timestamp

LARGEST_FILE = 20 * 2**20
OLD_FILES = 4

logger = logging.getLogger("cardnight.requests")


class _Failure(TypedDict, total=False):
    """What a line says of a failed request: `error` and `frames` for our own bug, or `rule` for a refusal."""

    error: str
    frames: list[str]
    rule: str | None
    cause: str


class _LogFile(RotatingFileHandler):
    def shouldRollover(self, record: logging.LogRecord) -> bool:  # noqa: N802
        """Run the base class's test only once the file is full, since it makes three system calls for every line."""
        is_roomy = self.stream and self.stream.seekable() and self.stream.tell() < LARGEST_FILE
        return not is_roomy and bool(super().shouldRollover(record))


def send_logs_to(destination: str) -> None:
    """Write the requests' log to stderr or to a file. With a file, the server's own failures still show on stderr."""
    console = logging.StreamHandler(sys.stderr)
    logger.handlers, logger.propagate = [console], False
    logger.setLevel(logging.INFO)
    if destination != STDERR:
        console.setLevel(logging.ERROR)
        logger.addHandler(_LogFile(destination, "a", LARGEST_FILE, OLD_FILES, "utf-8"))
    # A full disk loses lines of the log, and must not bury the terminal in complaints about that.
    logging.raiseExceptions = False


def log_requests(app: Flask) -> None:
    app.before_request(_begin)
    app.after_request(_finish)


def _begin() -> None:
    g.began = time.perf_counter()


def _finish(response: Response) -> Response:
    request_id = response.headers["X-Request-Id"] = secrets.token_hex(8)
    context, now = g.get("context"), time.perf_counter()
    level = logging.ERROR if response.status_code == 500 else logging.INFO
    line = {
        "time": timestamp(datetime.now(UTC)),
        "level": logging.getLevelName(level).lower(),
        "request_id": request_id,
        "method": request.method,
        "route": request.url_rule and request.url_rule.rule,
        "status": response.status_code,
        "ms": round((now - g.get("began", now)) * 1000, 1),
        "club": context and context.club_name,
        "actor": context and context.caller.actor,
    }
    logger.log(level, orjson.dumps({**line, **_about_failure(g.get("failure"), level)}).decode())
    return response


def _about_failure(error: BaseException | None, level: int) -> _Failure:
    if error is None:
        return {}
    if level == logging.ERROR:
        frames = traceback.extract_tb(error.__traceback__)
        return {"error": type(error).__name__, "frames": [f"{at.filename}:{at.lineno} {at.name}" for at in frames]}
    about = _Failure(rule=getattr(error, "rule", None))
    # That refusal speaks of the database or the disk, and of nothing that a user sent.
    return about | {"cause": str(error)} if isinstance(error, Unavailable) else about
