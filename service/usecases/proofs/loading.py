"""Storing an archive's contents as a club, through the one append."""

import re

from events.catalogue import decode
from events.log.envelope import NEWER_FORMAT, AnyEvent, text_digest
from events.log.signatures import read_checkpoint
from events.refusal import DAMAGE, Refusal, Unavailable
from events.texts import search_code
from service.formats.archive import ArchiveReader, CheckpointLine, Damaged, TextLine
from service.storage import clubs
from service.storage.append import Write
from service.storage.database import Transaction
from service.storage.read import BATCH
from service.storage.side_tables import IssuedCheckpoint, Text
from service.usecases.callers import OPERATOR
from service.usecases.club.founding import register_club
from service.usecases.context import Progress


def load_archive(transaction: Transaction, archive: ArchiveReader, name: str, now: str, progress: Progress) -> Write:
    """Store an archive's events, texts and checkpoints as a new club.

    Raises `Damaged` at the first fault in the file. What the events mean is for the audit to judge.
    """
    club_id = archive.header.club
    if not re.fullmatch("[0-9a-f]{24}", club_id) or archive.header.size < 1:
        raise archive.bad_line()
    for other, other_id in clubs.all_clubs(transaction).items():
        if other_id == club_id:
            raise Refusal("club_exists", "This archive's club is already here, as {name}.", name=other)
    register_club(transaction, club_id, name)
    log = Write(transaction, club_id, OPERATOR.actor, now)
    _load_events(log, archive, progress)
    for count, line in enumerate(archive.rest(), start=1):
        log.put(_text(log, line, archive) if isinstance(line, TextLine) else _checkpoint(log, line, archive))
        if count % BATCH == 0:
            log.flush()
    log.flush()
    if log.get(IssuedCheckpoint, log.size) is None:
        raise Damaged("damaged_archive", "No checkpoint signs the archive up to {position}.", position=log.size - 1)
    return log


def _load_events(log: Write, archive: ArchiveReader, progress: Progress) -> None:
    for position, record in enumerate(archive.records()):
        try:
            if is_next := _is_next(decode(record), log):
                log.append_record(record)
        except Unavailable:
            raise
        except DAMAGE as error:
            if isinstance(error, Refusal) and error.rule == NEWER_FORMAT:
                raise
            is_next = False
        if not is_next:
            raise Damaged(
                "damaged_archive",
                "The event at position {position} is missing, out of place or unreadable.",
                position=position,
            )
        if position % BATCH == 0:
            progress(position, archive.header.size)


def _is_next(event: AnyEvent, log: Write) -> bool:
    return (
        (event.stream + event.type).isprintable()
        and (event.club, event.position, event.version) == (log.club, log.size, log.version(event.stream) + 1)
        and 0 <= event.command <= event.position
    )


def _text(log: Write, line: TextLine, archive: ArchiveReader) -> Text:
    event = log.event(line.position)
    if event is None or not re.fullmatch("[0-9a-f]{32}", line.salt):
        raise archive.bad_line()
    salt = bytes.fromhex(line.salt)
    digest = text_digest(salt, line.text)
    if not isinstance(event.texts, dict) or digest not in event.texts.values():
        raise Damaged(
            "damaged_archive", "A name or note of position {position} has been altered.", position=line.position
        )
    return Text(digest, line.position, salt, line.text, search_code(line.text))


def _checkpoint(log: Write, line: CheckpointLine, archive: ArchiveReader) -> IssuedCheckpoint:
    try:
        size = read_checkpoint(line.checkpoint).size
    except Refusal:
        raise archive.bad_line() from None
    if size > log.size:
        raise Damaged("damaged_archive", "The archive is cut short at position {position}.", position=log.size)
    return IssuedCheckpoint(size, line.checkpoint, line.issued)
