"""Signing keys: which one may sign, and starting the next."""

import secrets
from contextlib import suppress

from events.log.merkle import Edge
from events.log.signatures import VerifierKey, base64, read_checkpoint, read_key
from events.proofs.events import KEY_ANNOUNCED, KEY_STREAM, KeyAnnounced
from events.proofs.projections import AnnouncedKey
from events.refusal import Refusal
from service.storage.append import Write
from service.storage.key_files import KeyFiles
from service.storage.read import Read
from service.usecases.installation import Installation


def origin_prefix(club_id: str) -> str:
    return f"cardnight/{club_id}/"


def new_key(installation: Installation, club_id: str, reason: str, edge: Edge) -> KeyAnnounced:
    return announcement(installation.keys, club_id, reason, edge)


def announcement(files: KeyFiles, club_id: str, reason: str, edge: Edge, origin: str | None = None) -> KeyAnnounced:
    """Make a key, and return the data that announces it, with the size and root of the log so far."""
    key = files.make(origin or origin_prefix(club_id) + secrets.token_hex(4))
    return KeyAnnounced(key=key.text, origin=key.name, reason=reason, size=edge.size, root=base64(edge.root))


def announce_key(installation: Installation, log: Write, reason: str, origin: str | None = None) -> VerifierKey:
    data = announcement(installation.keys, log.club, reason, log.edge, origin)
    log.append(KEY_STREAM, KEY_ANNOUNCED, data)
    return read_key(data["key"])


def announced_keys(log: Read) -> list[VerifierKey]:
    """List the keys that the log has announced, oldest first."""
    return [read_key(row.key) for row in log.find(AnnouncedKey)]


def usable_key(installation: Installation, log: Read) -> VerifierKey | None:
    """Return the latest key if it may sign, and otherwise None.

    Its private half must be here, and all that it has signed must be part of this log: no key signs two histories.
    """
    keys = announced_keys(log)
    if not keys or log.awaits_key or installation.keys.seed(keys[-1]) is None:
        return None
    with suppress(Refusal):
        signed = read_checkpoint(installation.keys.last_signed(keys[-1]))
        if signed.size > log.size or log.root(signed.size) != signed.root:
            return None
    return keys[-1]


def signing_key(installation: Installation, log: Write) -> VerifierKey:
    """Return the key to sign with. If none is usable, announce one in this command, under a new origin."""
    return usable_key(installation, log) or announce_key(installation, log, "recovered")
