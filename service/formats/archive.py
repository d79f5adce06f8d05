"""A club's archive: JSON Lines, written and read a line at a time. docs/format.md describes it."""

from binascii import b2a_base64
from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import IO, NamedTuple, TypeVar, get_type_hints

import orjson

from events.log.envelope import LONGEST_RECORD
from events.log.merkle import leaf_hash
from events.refusal import Refusal, Unreadable
from events.wording import Json

VERSION = 1
LONGEST_LINE = 4 * LONGEST_RECORD

_MAGIC = b'{"cardnight_archive":'
_BOM = b"\xef\xbb\xbf"
_EVENT = b'{"leaf":"%s","event":%s}'
_EVENT_START = _EVENT.partition(b"%s")[0]
_RECORD_START = len(_EVENT % (bytes(44), b"")) - 1


class Header(NamedTuple):
    cardnight_archive: int
    club: str
    name: str
    size: int


class TextLine(NamedTuple):
    text: str
    salt: str  # in hex
    position: int


class CheckpointLine(NamedTuple):
    checkpoint: str
    issued: str


Line = TypeVar("Line", Header, TextLine, CheckpointLine)


class Damaged(Refusal):
    """The file is an archive, but not as it was written. `position` is the first event that cannot be trusted."""

    @property
    def position(self) -> int | None:
        found: int | None = self.sentence.facts.get("position")
        return found


def looks_like_archive(file: IO[bytes]) -> bool:
    return file.read(len(_BOM + _MAGIC) + 8).removeprefix(_BOM).lstrip().startswith(_MAGIC)


def write_archive(
    out: IO[bytes], header: Header, events: Iterable[tuple[bytes, bytes]], rest: Iterable[TextLine | CheckpointLine]
) -> None:
    """Write an archive, from events given as leaf hash and record.

    A record is copied byte for byte, since those bytes are what is hashed.
    """
    digest = sha256()

    def write(line: bytes) -> None:
        line += b"\n"
        digest.update(line)
        out.write(line)

    write(orjson.dumps(header._asdict()))
    for leaf, record in events:
        write(_event_line(leaf, record))
    for row in rest:
        write(orjson.dumps(row._asdict()))
    out.write(_last_line(digest.hexdigest()) + b"\n")


class ArchiveReader:
    """Read `header`, then `records`, then `rest`. Nothing is known to be whole until `rest` has ended."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._digest, self._number = file, sha256(), 0
        first = self._next_line()
        if not first.startswith(_MAGIC):
            raise Unreadable("not_an_archive", "This is not an archive. `cardnight export archive` makes one.")
        fields = self._parsed(first)
        version = fields["cardnight_archive"]
        if isinstance(version, int) and version > VERSION:
            raise Unreadable("newer_archive", "This archive was made by a newer Cardnight. Upgrade to read it.")
        if version != VERSION:
            raise self.bad_line()
        self.header = self._shaped(Header, fields)

    def records(self) -> Iterator[bytes]:
        for position in range(self.header.size):
            line = self._next_line()
            record = line[_RECORD_START:-1]
            if line != _event_line(leaf_hash(record), record):
                raise self._bad_event(line, position)
            yield record

    def rest(self) -> Iterator[TextLine | CheckpointLine]:
        while True:
            due = _last_line(self._digest.hexdigest())
            line = self._next_line()
            if line == due:
                break
            if not line:
                raise self._cut_after_events()
            fields = self._parsed(line)
            if "end" in fields:
                raise Damaged("damaged_archive", "The archive does not match the digest on its last line.")
            yield self._shaped(TextLine, fields) if "text" in fields else self._shaped(CheckpointLine, fields)
        if self._next_line():
            raise Damaged("damaged_archive", "The archive goes on past its end, at line {line}.", line=self._number)

    def bad_line(self) -> Damaged:
        return Damaged("damaged_archive", "Line {line} of the archive is damaged.", line=self._number)

    def _next_line(self) -> bytes:
        """Read the next line, or nothing at the end. Blank lines, spaces and a BOM, which editors add, are ignored."""
        while raw := self._file.readline(LONGEST_LINE):
            self._number += 1
            if line := (raw.removeprefix(_BOM) if self._number == 1 else raw).strip():
                self._digest.update(line + b"\n")
                return line
        return b""

    def _parsed(self, line: bytes) -> Json:
        try:
            fields = orjson.loads(line)
        except ValueError:
            fields = None
        if not isinstance(fields, dict):
            raise self._cut_after_events() if self._number > 1 and not self._file.read(1) else self.bad_line()
        return fields

    def _shaped(self, kind: type[Line], fields: Json) -> Line:
        if {name: type(value) for name, value in fields.items()} != _SHAPES[kind]:
            raise self.bad_line()
        return kind(**fields)

    def _bad_event(self, line: bytes, position: int) -> Damaged:
        if not self._file.read(1):
            return Damaged("damaged_archive", "The archive is cut short at position {position}.", position=position)
        if not line.startswith(_EVENT_START):
            return Damaged("damaged_archive", "The event at position {position} is missing.", position=position)
        return Damaged("damaged_archive", "The event at position {position} has been altered.", position=position)

    def _cut_after_events(self) -> Damaged:
        return Damaged(
            "damaged_archive",
            "The archive is cut short at position {position}, after its last event.",
            position=self.header.size,
        )


_SHAPES = {kind: get_type_hints(kind) for kind in (Header, TextLine, CheckpointLine)}


def _event_line(leaf: bytes, record: bytes) -> bytes:
    return _EVENT % (b2a_base64(leaf, newline=False), record)


def _last_line(digest: str) -> bytes:
    return orjson.dumps({"end": digest})
