"""The bytes that every event type is stored as, with a fixed clock and fixed randomness.

A deliberate change of what is stored needs a new version of the event. Then write the file again:
`python -m tests.log.test_pinned_bytes`.
"""

import json
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from service.usecases.installation import Installation
from tests.support.every_event import every_event
from tests.support.tampering import sql

PINNED = Path(__file__).with_name("pinned_events.jsonl")


def records_written(installation):
    random = Random(14)
    installation.clock = lambda: datetime(2026, 3, 14, 19, tzinfo=UTC)
    with (
        patch("os.urandom", random.randbytes),
        patch("secrets.token_bytes", random.randbytes),
        patch("secrets.randbelow", random.randrange),
    ):
        every_event(installation)
    return [bytes(record) for (record,) in sql(installation, "SELECT record FROM events ORDER BY position")]


def test_every_event_is_stored_as_its_pinned_bytes(installation):
    written, pinned = records_written(installation), PINNED.read_bytes().splitlines()

    assert list(map(json.loads, written)) == list(map(json.loads, pinned))
    assert written == pinned


if __name__ == "__main__":
    with TemporaryDirectory() as folder, Installation(Path(folder)) as scratch:
        PINNED.write_bytes(b"".join(record + b"\n" for record in records_written(scratch)))
