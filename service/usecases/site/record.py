"""The checkpoints that a site carries, each with the proof that it extends the one before.

They are JSON inside a call, since a page that is opened from a disk may load a script but may not fetch a file.
"""

import json
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple, TypedDict

from events.batches import in_batches
from events.log.merkle_proofs import consistency_proof
from events.log.signatures import base64
from events.standings.projections import Publication
from service.storage.read import Read
from service.storage.side_tables import IssuedCheckpoint
from service.usecases.callers import STAFF
from service.usecases.context import Context, query
from service.usecases.proofs.keys import announced_keys

HEAD_FILE = "record/head.js"
BEFORE_JSON, AFTER_JSON = "cardnightRecord(", ");\n"
LINKS_A_FILE = 50


class Head(TypedDict):
    club: str
    keys: list[str]
    published: str | None  # the checkpoint of the latest publication, which a browser remembers
    files: list[int]  # the size of the first checkpoint in each file of links


class Link(TypedDict):
    checkpoint: str
    proof: list[str]  # of consistency with the link before


class Stretch(NamedTuple):
    """The checkpoints of one file."""

    previous_size: int
    notes: dict[int, str]  # by size
    of_publications: list[int]


def links_file(first_size: int) -> str:
    return f"record/links-{first_size}.js"


def checkpoint_file(size: int | str) -> str:
    return f"record/checkpoint-{size}.txt"


def as_script(content: Head | Sequence[Link]) -> str:
    # Only ASCII, so that it does not matter which encoding a host claims for scripts.
    return BEFORE_JSON + json.dumps(content, separators=(",", ":")) + AFTER_JSON


@query(*STAFF)
def outline_record(context: Context, log: Read) -> tuple[Head, list[Stretch]]:
    """List every checkpoint that the club has signed, so that whichever a member kept can be checked."""
    issued = {one.size: one.note for one in log.every(IssuedCheckpoint)}
    sizes = list(issued)
    covering = {bisect_right(sizes, version.position) for version in log.find(Publication)}
    published = {sizes[place] for place in covering if place < len(sizes)}
    stretches, previous = [], 0
    for batch in in_batches(sizes, LINKS_A_FILE):
        stretches.append(
            Stretch(previous, {size: issued[size] for size in batch}, sorted(published.intersection(batch)))
        )
        previous = batch[-1]
    head = Head(
        club=context.club_id,
        keys=[key.text for key in announced_keys(log)],
        published=issued[max(published)] if published else None,
        files=[min(stretch.notes) for stretch in stretches],
    )
    return head, stretches


@query(*STAFF)
def prove_links(_context: Context, log: Read, previous_size: int, notes: Mapping[int, str]) -> list[Link]:
    return [
        Link(checkpoint=notes[size], proof=list(map(base64, consistency_proof(log.hashes, before, size))))
        for before, size in pairwise([previous_size, *notes])
    ]
