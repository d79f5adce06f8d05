"""Checks that the log is whole: positions, hashes, the tree, and the columns beside the bytes."""

from collections.abc import Iterable, Iterator

from events.audit.findings import AuditFinding, error
from events.log.envelope import AnyEvent, Stored
from events.log.merkle import HASH_BYTES, Edge, leaf_hash

INDEX_COLUMNS = ("position", "stream", "version", "type", "command")


class LogChecks:
    """Checks the stored rows of the log. Give it every event in order, a batch at a time, and then the head."""

    def __init__(self, club: str) -> None:
        self._club = club
        self._next_position = 0
        self._edge = Edge()
        self._versions: dict[str, int] = {}

    def positions(self, batch: Iterable[Stored]) -> Iterator[AuditFinding]:
        for stored in batch:
            if stored.position != self._next_position:
                yield _missing(self._next_position, stored.position)
            self._next_position = stored.position + 1

    def hashes(self, batch: Iterable[Stored]) -> Iterator[AuditFinding]:
        for position, _, _, _, _, record, hashes in batch:
            leaf = hashes[:HASH_BYTES]
            if leaf != leaf_hash(record):
                yield error("hashes", position, "The event's bytes do not match its hash: one of them was changed.")
            # The tree is checked over the stored leaves, and not past a gap, so that one fault is reported once.
            if self._edge.size == position and self._edge.add(leaf) != hashes:
                yield error("tree", position, "The tree nodes stored here do not follow from the events up to here.")

    def indexes(self, stored: Stored, event: AnyEvent) -> Iterator[AuditFinding]:
        if stored[:5] != event[1:6]:
            for column in INDEX_COLUMNS:
                if getattr(stored, column) != getattr(event, column):
                    yield error(
                        "indexes",
                        stored.position,
                        "The column `{column}` disagrees with the event's bytes.",
                        column=column,
                    )
        if event.club != self._club:
            yield error("indexes", stored.position, "The event belongs to another club.")

    def versions(self, batch: Iterable[Stored]) -> Iterator[AuditFinding]:
        for position, stream, version, _, _, _, _ in batch:
            due = self._versions.get(stream, 0) + 1
            self._versions[stream] = version
            if version != due:
                yield error(
                    "versions",
                    position,
                    "This is version {found} of its stream, where {due} was due.",
                    found=version,
                    due=due,
                )

    def head(self, size: int, packed_edge: bytes) -> Iterator[AuditFinding]:
        if size > self._next_position:
            yield _missing(self._next_position, size)
        elif size < self._next_position:
            yield error("head", size, "The log goes on past its recorded size of {size}.", size=size)
        elif self._edge.size == size and self._edge.packed != packed_edge:
            yield error("head", size - 1, "The log's recorded root does not follow from its events.")


def _missing(start: int, stop: int) -> AuditFinding:
    return error(
        "positions", start, "The events at positions {first} to {last} are missing.", first=start, last=stop - 1
    )
