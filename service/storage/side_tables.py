"""Rows that an append stores beside the log."""

from typing import NamedTuple

from service.storage.schema import primary


@primary("texts", indexes=[("search_code",)])
class Text(NamedTuple):
    """A name or a note. Its event holds only the digest, so the text can be erased."""

    digest: str
    position: int
    salt: bytes
    text: str
    search_code: int | None  # finds equal texts; it is kept here, so that it is erased with the text


@primary("retries")
class Retry(NamedTuple):
    """The first reply to a request with an idempotency key. It holds ids and figures, never text."""

    key: bytes
    fingerprint: bytes | None  # cleared when the request's text is erased, since it could confirm a guess
    command: int
    reply: bytes


@primary("checkpoints")
class IssuedCheckpoint(NamedTuple):
    size: int
    note: str  # signed, in the C2SP format
    issued: str


@primary("projection_versions")
class ProjectionVersion(NamedTuple):
    """The version at which one of a club's projections was filled."""

    projection: str  # the name of its table
    version: int
