"""The Python names that later releases keep. Everything else in `service` and `events` is internal."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import orjson

from events.games import verdict
from events.refusal import Refusal
from service.formats.archive import ArchiveReader

if TYPE_CHECKING:
    from flask import Flask

__all__ = ["Refusal", "check_record", "create_app", "read_archive"]


def check_record(record: dict[str, Any]) -> dict[str, Any]:
    """The verdict on one table record, as `cardnight check --json` prints it. A faulty record is a verdict too."""
    return dict(verdict.check_record(record))


def read_archive(path: str | os.PathLike[str]) -> Iterator[dict[str, Any]]:
    """An archive's events in order, each as the JSON object that was stored.

    A damaged file raises a Refusal, at the latest after its last event. Only `cardnight verify` checks signatures.
    """
    with Path(path).open("rb") as file:
        archive = ArchiveReader(file)
        yield from map(orjson.loads, archive.records())
        for _ in archive.rest():
            pass


def create_app(data: str | os.PathLike[str] | None = None, database_url: str | None = None) -> "Flask":
    """The WSGI application. What is left out comes from the environment, as it does for the commands."""
    from service import app
    from service.usecases.installation import Installation, data_folder

    folder = None if data is None else Path(data)
    if database_url is None:
        return app.create_app(Installation.from_environment(folder))
    return app.create_app(Installation(data_folder(folder), database_url))
