"""What the use cases of proofs and safekeeping reply."""

from typing import TypedDict

from events.proofs.events import Statement
from service.usecases.replies import Appended


class SignedCheckpoint(TypedDict):
    size: int
    note: str
    issued: str


class CurrentCheckpoint(SignedCheckpoint):
    key: str  # that verifies it


class PublicKey(TypedDict):
    position: int
    key: str
    reason: str
    recorded: str


class RotatedKey(Appended):
    key: str


class MerkleProof(TypedDict):
    hashes: list[str]


class IssuedReceipt(Appended):
    receipt: str


class CheckedProof(TypedDict):
    ok: bool
    size: int
    statement: Statement | None  # only for a genuine receipt
    message: str


class CheckedReceipt(TypedDict):
    ok: bool
    position: int
    issued: str
    statement: Statement
    message: str
    key: str
    key_trusted: bool  # false if the key came from the receipt itself
    size: int
    root: str


class WrittenBackup(TypedDict):
    file: str


class BackupFailure(TypedDict):
    time: str
    reason: str
    club: str | None
    is_retried: bool  # a later backup waits for its check


class LastBackup(TypedDict):
    taken: str | None
    occasion: str | None
    kept: int
    failure: BackupFailure | None


class Restored(TypedDict):
    clubs: dict[str, int]  # how many events each has, by its name
    replaced: str | None  # the file that keeps what was there before


class Erased(TypedDict):
    erased: int  # how many texts
    namesakes: int  # how many other people keep a name or a login that contains the erased one


class Erasure(Erased):
    scrubbed: bool  # no trace is left in the database's files
