"""An event, and the one byte string that is stored and hashed for it."""

from collections.abc import Callable, Mapping, Sequence
from hashlib import sha256
from operator import itemgetter
from typing import Generic, NamedTuple, TypeVar

import orjson

from events.log.canonical import canonical_bytes
from events.refusal import TooLarge, Unreadable
from events.wording import NOTHING, Json, quoted

FORMAT = 1
LONGEST_RECORD = 65_535
SALT_BYTES = 16
NEWER_FORMAT = "newer_format"


Data_co = TypeVar("Data_co", bound=Mapping[str, object], covariant=True)
Upgrades = Mapping[str, Sequence[Callable[[Json], Json]]]  # for every known type, the steps from its first version


class Event(NamedTuple, Generic[Data_co]):
    club: str
    position: int
    stream: str
    version: int  # in its stream, from 1
    type: str
    command: int  # the position of its command's first event
    recorded: str
    actor: str
    salt: str
    data: Data_co
    texts: Mapping[str, str] = NOTHING  # field name to the digest of a text kept outside the log
    happened: str | None = None  # when it was not entered as it happened


AnyEvent = Event[Mapping[str, object]]  # its data can be read once `EventType.matches` has told its type

_DATA = Event._fields.index("data")
_REQUIRED = itemgetter(*(name for name in Event._fields if name not in Event._field_defaults))


def encode(event: Event[Data_co], type_version: int) -> tuple[bytes, Event[Data_co]]:
    """Return the bytes to store, and the event as it will be read back: with lists for tuples, and its keys sorted."""
    data = canonical_bytes(event.data)
    read_back = tuple.__new__(Event, (*event[:_DATA], orjson.loads(data), event.texts, event.happened))
    return record_of(event, data, type_version), read_back


def record_of(event: AnyEvent, data: bytes, type_version: int) -> bytes:
    """Build the bytes to store, around data that is already canonical JSON."""
    club, position, stream, version, event_type, command, recorded, actor, salt, _, texts, happened = event
    envelope = {
        "actor": actor,
        "club": club,
        "command": command,
        "data": orjson.Fragment(data),
        "format": FORMAT,
        "position": position,
        "recorded": recorded,
        "salt": salt,
        "stream": stream,
        "type": event_type,
        "type_version": type_version,
        "version": version,
    }
    if texts:
        envelope["texts"] = texts
    if happened:
        envelope["happened"] = happened
    # The usual fields are already in canonical order.
    record = orjson.dumps(envelope, option=orjson.OPT_SORT_KEYS if texts or happened else None)
    if len(record) > LONGEST_RECORD:
        raise TooLarge(
            "event_too_large", "One entry takes at most {most} bytes. Send it in parts.", most=LONGEST_RECORD
        )
    return record


def decode_with(upgrades: Upgrades, record: bytes) -> AnyEvent:
    """Read a stored event, and bring its data to today's version. `catalogue.decode` supplies the upgrades."""
    try:
        found = orjson.loads(record)
        if found["format"] != FORMAT or found["type_version"] != 1 or upgrades.get(found["type"], True):
            _upgrade(found, upgrades)
        # This is the hottest line of a replay, and calling the class would take three times as long.
        return tuple.__new__(Event, (*_REQUIRED(found), found.get("texts", NOTHING), found.get("happened")))
    except (ValueError, KeyError, TypeError) as error:
        raise damaged_event() from error


def damaged_event() -> Unreadable:
    return Unreadable("damaged_event", "A stored event is damaged. Run `cardnight audit` to find it.")


def _upgrade(envelope: Json, upgrades: Upgrades) -> None:
    steps, version = upgrades.get(envelope["type"]), envelope["type_version"]
    if envelope["format"] != FORMAT or steps is None or not 1 <= version <= len(steps) + 1:
        raise newer_event(envelope["type"])
    for upgrade in steps[version - 1 :]:
        envelope["data"] = upgrade(envelope["data"])


def newer_event(event_type: str) -> Unreadable:
    return Unreadable(
        NEWER_FORMAT,
        "An event of the type {type} was written by a newer Cardnight. Upgrade to read it.",
        type=quoted(event_type),
    )


def text_digest(salt: bytes, text: str) -> str:
    """Hash a text for its event. The salt is kept only with the text, so after erasure no guess can be tested."""
    return sha256(salt + text.encode()).hexdigest()


class Stored(NamedTuple):
    """An event as the database holds it. All but `record` can be derived again."""

    position: int
    stream: str
    version: int
    type: str
    command: int
    record: bytes
    hashes: bytes
