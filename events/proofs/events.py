"""The events of keys, receipts and erasure."""

from collections.abc import Sequence
from typing import TypedDict, final

from events.log.event_type import EventType
from events.log.readers import BOOKKEEPERS, RESULTS_READERS
from events.wording import say

KEY_STREAM = "keys"


class KeyAnnounced(TypedDict):
    key: str
    origin: str
    reason: str
    size: int
    root: str


@final  # so that the type checker can tell the two statements apart by a key
class ResultStatement(TypedDict):
    player: str
    table: str
    date: str
    game: str
    place: int
    table_size: int
    chips: int
    points: int


@final
class EntryStatement(TypedDict):
    player: str
    entry: int
    kind: str
    recorded: str
    amounts: dict[str, int]
    reversed: bool


Statement = ResultStatement | EntryStatement


class ReceiptIssued(TypedDict):
    key: str
    statement: Statement


class PersonErased(TypedDict):
    digests: Sequence[str]


KEY_ANNOUNCED = EventType(
    "key.announced",
    KeyAnnounced,
    "A new signing key, with the `size` and `root` of the log before it. The `reason` is `rotated`, `restored`, "
    "`imported` or `recovered`, and in `club.founded` it is `founded`.",
    stream="`keys`",
    says=say("The club takes a new signing key."),
    seen_by=RESULTS_READERS.see("key", "origin", "reason", "size", "root"),
)
RECEIPT_ISSUED = EventType(
    "receipt.issued",
    ReceiptIssued,
    "States one player's result at a table, or their part in a book entry, with the key that signs the receipt.",
    stream="`receipt:PLAYER:TABLE` or `receipt:PLAYER:ENTRY`",
    says=say("A receipt is issued."),
    seen_by=BOOKKEEPERS.see("key", "statement"),
)
PERSON_ERASED = EventType(
    "person.erased",
    PersonErased,
    "The digests of erased texts, at most 500 to an event.",
    stream="the player, or a bank statement",
    says=say("Personal details are erased."),
    seen_by=RESULTS_READERS.see(),
)
