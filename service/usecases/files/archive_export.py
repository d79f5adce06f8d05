"""The archive: a club's whole log, its names and notes, and its checkpoints. It holds no credential or private key."""

from collections.abc import Iterator
from typing import IO

from events.log.merkle import HASH_BYTES
from events.proofs.events import PERSON_ERASED
from service.formats.archive import VERSION, CheckpointLine, Header, TextLine, write_archive
from service.storage.read import Read
from service.storage.side_tables import IssuedCheckpoint, Text
from service.usecases.callers import AUDITOR
from service.usecases.context import Context, Progress, query
from service.usecases.files.export import Selection
from service.usecases.proofs.checkpoints import checkpoint_covering, current_checkpoint


def export_archive(context: Context, out: IO[bytes], _selection: Selection, progress: Progress) -> None:
    """Write the archive up to a checkpoint, signing one if need be, so that every event in it is signed for."""
    size = _signed_size(context)
    while size is None or not _write_up_to(context, size, out, progress):
        size = current_checkpoint(context)["size"]


@query(AUDITOR)
def _signed_size(_context: Context, log: Read) -> int | None:
    """Return the log's size if a checkpoint already covers all of it.

    That lets an archive which has just been imported go out again as it came, with no new key.
    """
    return log.size if checkpoint_covering(log, log.size - 1) else None


@query(AUDITOR)
def _write_up_to(context: Context, log: Read, size: int, out: IO[bytes], progress: Progress) -> bool:
    """Write an archive of the first `size` events, and tell whether that was done.

    Nothing is written if a person was erased since: their texts would be gone with no event to say why.
    """
    if any(stored.type == PERSON_ERASED.name for batch in log.batches(size) for stored in batch):
        return False
    write_archive(
        out, Header(VERSION, context.club_id, context.club_name, size), _events(log, size, progress), _rest(log, size)
    )
    return True


def _events(log: Read, size: int, progress: Progress) -> Iterator[tuple[bytes, bytes]]:
    for batch in log.batches():
        yield from ((stored.hashes[:HASH_BYTES], stored.record) for stored in batch if stored.position < size)
        progress(min(size, batch[-1].position + 1), size)


def _rest(log: Read, size: int) -> Iterator[TextLine | CheckpointLine]:
    yield from (TextLine(row.text, row.salt.hex(), row.position) for row in log.every(Text) if row.position < size)
    yield from (CheckpointLine(row.note, row.issued) for row in log.every(IssuedCheckpoint) if row.size <= size)
