"""Checkpoints and their keys, as C2SP signed-note and tlog-checkpoint write them."""

import re
from base64 import b64decode, b64encode
from hashlib import sha256
from typing import NamedTuple

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from events.log.merkle import HASH_BYTES
from events.refusal import Refusal

SEED_BYTES = 32
LONGEST_NOTE = 64 * 1024
NUMBER = r"0|[1-9][0-9]{0,18}"

_ED25519 = b"\x01"
_KEY = re.compile(r"([^\s+]+)\+[0-9a-f]{8}\+([A-Za-z0-9+/]{44})")
_BODY = re.compile(rf"([^\x00-\x1f]+)\n({NUMBER})\n(\S+)\n(?:[^\x00-\x1f]+\n)*")
_SIGNATURE = re.compile(r"— ([^\s+]+) (\S+)")


class VerifierKey(NamedTuple):
    name: str  # the origin of the log that it signs
    public: bytes

    @property
    def id(self) -> bytes:
        return sha256(self.name.encode() + b"\n" + _ED25519 + self.public).digest()[:4]

    @property
    def text(self) -> str:
        return f"{self.name}+{self.id.hex()}+{base64(_ED25519 + self.public)}"


class Note(NamedTuple):
    body: str
    signatures: list[tuple[str, bytes]]  # a key's name, and its id followed by the signature

    def names(self, key: VerifierKey) -> bool:
        """Tell whether the note claims to be signed by this key."""
        return bool(self._claimed(key))

    def is_signed_by(self, key: VerifierKey) -> bool:
        """Verify this key's signature. Those by other keys, such as witnesses', are ignored."""
        try:
            for signature in self._claimed(key):
                Ed25519PublicKey.from_public_bytes(key.public).verify(signature, self.body.encode())
        except InvalidSignature:
            return False
        return self.names(key)

    def _claimed(self, key: VerifierKey) -> list[bytes]:
        return [signed[4:] for name, signed in self.signatures if name == key.name and signed[:4] == key.id]


class Checkpoint(NamedTuple):
    origin: str
    size: int
    root: bytes
    note: Note


def base64(data: bytes) -> str:
    return b64encode(data).decode()


def from_base64(text: str) -> bytes:
    """Decode base64, and raise ValueError unless it is the canonical spelling of its bytes."""
    data = b64decode(text, validate=True)
    if base64(data) != text:
        raise ValueError("The base64 is not canonical.")
    return data


def verifier_of(origin: str, seed: bytes) -> VerifierKey:
    return VerifierKey(origin, Ed25519PrivateKey.from_private_bytes(seed).public_key().public_bytes_raw())


def sign_checkpoint(origin: str, seed: bytes, size: int, root: bytes) -> str:
    body = f"{origin}\n{size}\n{base64(root)}\n"
    signature = Ed25519PrivateKey.from_private_bytes(seed).sign(body.encode())
    return f"{body}\n— {origin} {base64(verifier_of(origin, seed).id + signature)}\n"


def read_key(text: str) -> VerifierKey:
    found = _KEY.fullmatch(text.strip())
    key = found and VerifierKey(found[1], b64decode(found[2])[1:])
    if not key or key.text != text.strip():
        raise Refusal("bad_verifier_key", "This is not a verifier key. One looks like ORIGIN+1a2b3c4d+AbCd…")
    return key


def read_note(text: str) -> Note:
    """Split a signed note into its body and its signatures. Raises ValueError if the text is not one."""
    body, blank, tail = text.rpartition("\n\n")
    lines = [_SIGNATURE.fullmatch(line) for line in tail.removesuffix("\n").split("\n")]
    if not (blank and tail.endswith("\n") and all(lines)):
        raise ValueError("A note is text, a blank line and signatures.")
    return Note(body + "\n", [(line[1], from_base64(line[2])) for line in lines if line])


def read_checkpoint(text: str) -> Checkpoint:
    """Parse a checkpoint without verifying it. That takes a key, and `Note.is_signed_by`."""
    try:
        note = read_note(text)
        body = _BODY.fullmatch(note.body)
        if body and len(root := from_base64(body[3])) == HASH_BYTES:
            return Checkpoint(body[1], int(body[2]), root, note)
    except ValueError:
        pass
    raise Refusal(
        "bad_checkpoint",
        "This is not a whole checkpoint. One has an origin, a size and a root, then a blank line and a signature.",
    ).on_a_page("This is not a receipt or a checkpoint. Choose the saved file, or paste all of its text.")
