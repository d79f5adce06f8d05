"""Signed checkpoints, and the proofs that lead to them."""

from contextlib import suppress

from events.log.merkle_proofs import consistency_proof, inclusion_proof
from events.log.signatures import base64, sign_checkpoint
from events.proofs.projections import AnnouncedKey
from events.refusal import Refusal, Unavailable
from service.storage.append import Write
from service.storage.read import Read
from service.storage.side_tables import IssuedCheckpoint
from service.usecases.callers import ADMIN, PLAYER, PUBLIC, SCORER, STAFF
from service.usecases.context import Context, command, query
from service.usecases.paging import PAGE_SIZE, Page, number_in, page_of
from service.usecases.proofs.keys import announce_key, signing_key, usable_key
from service.usecases.proofs.replies import CurrentCheckpoint, MerkleProof, PublicKey, RotatedKey, SignedCheckpoint

MEMBERS = (*STAFF, SCORER, PLAYER)


def seal(context: Context, log: Write) -> IssuedCheckpoint | None:
    """Sign and store a checkpoint of the log with this command's events so far. A dry run signs nothing.

    The signature is stored in the command's own transaction, so it exists only if those events do.
    """
    if context.dry_run:
        return None
    files, key = context.installation.keys, signing_key(context.installation, log)
    if issued := log.get(IssuedCheckpoint, log.size):
        return issued
    seed = files.seed(key)
    assert seed is not None
    signed = IssuedCheckpoint(log.size, sign_checkpoint(key.name, seed, log.size, log.edge.root), log.now)
    log.put(signed)

    def remember() -> None:
        with suppress(Unavailable):
            files.note_signed(key, signed.note)

    log.after_commit.append(remember)
    return signed


def checkpoint_covering(log: Read, position: int) -> IssuedCheckpoint | None:
    """Find the earliest stored checkpoint whose log includes this position."""
    found = log.page(IssuedCheckpoint, position, 1)
    return found[0] if found else None


def current_checkpoint(context: Context) -> CurrentCheckpoint:
    """Return a signed checkpoint of the whole log and the key that verifies it. Asking again writes nothing."""
    return _already_signed(context) or _sign(context)


@command(ADMIN)
def rotate_key(context: Context, log: Write) -> RotatedKey:
    """Replace the signing key. The old one signs the log so far, and is destroyed once the new one is announced."""
    seal(context, log)
    old = signing_key(context.installation, log)
    new = announce_key(context.installation, log, "rotated", old.name)
    seal(context, log)
    log.after_commit.append(lambda: context.installation.keys.destroy(old))
    return RotatedKey(position=log.size - 1, key=new.text)


@query(PUBLIC)
def list_keys(_context: Context, log: Read, after: str | None = None, limit: int = PAGE_SIZE) -> Page[PublicKey]:
    keys = log.page(AnnouncedKey, number_in(after), limit + 1)
    return page_of(keys, limit, lambda key: key.position, _public_key)


@query(*MEMBERS)
def list_checkpoints(
    _context: Context, log: Read, after: str | None = None, limit: int = PAGE_SIZE
) -> Page[SignedCheckpoint]:
    issued = log.page(IssuedCheckpoint, number_in(after), limit + 1)
    return page_of(issued, limit, lambda checkpoint: checkpoint.size, _signed_checkpoint)


@query(*MEMBERS)
def prove_inclusion(_context: Context, log: Read, position: int, size: int) -> MerkleProof:
    _must_be_within("size", size, 1, log.size)
    _must_be_within("position", position, 0, size - 1)
    return MerkleProof(hashes=list(map(base64, inclusion_proof(log.hashes, position, size))))


@query(*MEMBERS)
def prove_consistency(_context: Context, log: Read, old_size: int, size: int) -> MerkleProof:
    _must_be_within("to", size, 1, log.size)
    _must_be_within("from", old_size, 1, size)
    return MerkleProof(hashes=list(map(base64, consistency_proof(log.hashes, old_size, size))))


@query(*MEMBERS)
def _already_signed(context: Context, log: Read) -> CurrentCheckpoint | None:
    issued = log.get(IssuedCheckpoint, log.size)
    key = issued and usable_key(context.installation, log)
    return CurrentCheckpoint(**_signed_checkpoint(issued), key=key.text) if issued and key else None


@command(*MEMBERS)
def _sign(context: Context, log: Write) -> CurrentCheckpoint:
    issued = seal(context, log)
    assert issued is not None, "A dry run signs nothing."
    return CurrentCheckpoint(**_signed_checkpoint(issued), key=signing_key(context.installation, log).text)


def _signed_checkpoint(issued: IssuedCheckpoint) -> SignedCheckpoint:
    return SignedCheckpoint(size=issued.size, note=issued.note, issued=issued.issued)


def _public_key(announced: AnnouncedKey) -> PublicKey:
    return PublicKey(
        position=announced.position, key=announced.key, reason=announced.reason, recorded=announced.recorded
    )


def _must_be_within(field: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        raise Refusal(
            "out_of_range", "`{field}` must be from {least} to {most}.", field=field, least=least, most=most
        ).adding(field=field)
