"""A request's body is read whole or not at all, under any WSGI server."""

from io import BytesIO
from typing import IO

from flask import Request, request
from werkzeug.exceptions import ClientDisconnected, RequestEntityTooLarge
from werkzeug.utils import cached_property
from werkzeug.wsgi import LimitedStream

from events.refusal import Unavailable
from service.failures import full_disk
from service.hosting.statuses import TurnedAway

# Keys that the gateway may put in a WSGI environment.
IS_PENDING = "cardnight.is_pending"  # the body is large, and has not been received yet
FAILURE = "cardnight.failure"  # an exception to answer with, in place of running the route


class BodyWanted(BaseException):
    """Tells the gateway to receive a pending body, up to `largest` bytes. Flask would catch an `Exception`."""

    def __init__(self, largest: int) -> None:
        self.largest = largest


class CutShort(ClientDisconnected):
    description = "The request was cut short, so nothing was stored. Send it again."


class _Body(LimitedStream):
    def on_disconnect(self, error: Exception | None = None) -> None:
        try:
            super().on_disconnect(error)
        except ClientDisconnected:
            raise CutShort from None


class WholeRequest(Request):
    """A request that refuses a body that is cut short or too long. Werkzeug's own would take part of it for all."""

    @cached_property
    def stream(self) -> IO[bytes]:
        """The body. Reading it fails if it is shorter than declared, or longer than `max_content_length`."""
        declared, largest, sent = self.content_length, self.max_content_length or 0, self.environ["wsgi.input"]
        if declared is not None and declared > largest:
            raise RequestEntityTooLarge
        if self.environ.get(IS_PENDING):
            raise BodyWanted(largest)
        if declared is not None:
            return _Body(sent, declared)  # type: ignore[return-value]
        # Only a server that says so ends its stream where the last chunk ends.
        body = _Body(sent, largest + 1, is_max=True).readall() if self.environ.get("wsgi.input_terminated") else b""
        if len(body) > largest:
            raise RequestEntityTooLarge
        return BytesIO(body)


def must_have_arrived() -> None:
    """Raise the failure that the gateway met while it held this request, if there was one."""
    if failure := request.environ.get(FAILURE):
        failure = full_disk(failure) or failure
        if isinstance(failure, Unavailable):
            raise TurnedAway(failure.rule, "{cause}", cause=failure.sentence)
        raise failure
