"""Comparing checkpoints with a log: those stored beside it, and one that somebody kept."""

from collections.abc import Iterator

from events.audit.findings import AuditFinding, error
from events.competitions.events import COMPETITION_PUBLISHED
from events.log.envelope import AnyEvent
from events.log.signatures import Checkpoint, read_checkpoint, read_key
from events.nights.events import NIGHT_CLOSED
from events.proofs.projections import AnnouncedKey
from events.refusal import Refusal
from events.standings.events import PUBLICATION_MADE
from events.years.events import YEAR_CLOSED
from service.storage.read import Read
from service.storage.side_tables import IssuedCheckpoint
from service.usecases.proofs.checkpoints import checkpoint_covering
from service.usecases.proofs.keys import announced_keys, origin_prefix

SEALED = frozenset({NIGHT_CLOSED.name, PUBLICATION_MADE.name, COMPETITION_PUBLISHED.name, YEAR_CLOSED.name})


def signature_findings(log: Read) -> Iterator[AuditFinding]:
    """Check the stored checkpoints against the log.

    Only the first that fails is reported, since one changed event fails all later ones.
    """
    keys, verified_size = log.find(AnnouncedKey), 0
    for issued in log.every(IssuedCheckpoint):
        if not _matches_log(log, issued, keys):
            yield error(
                "checkpoints",
                min(verified_size, log.size),
                "The checkpoint of size {size} does not match: it, or an event from {first} on, was changed.",
                size=issued.size,
                first=verified_size,
            )
            return
        verified_size = issued.size


def seal_findings(log: Read, event: AnyEvent) -> Iterator[AuditFinding]:
    """Check that the checkpoint signed with a closing or a publication is still stored.

    Other checkpoints leave no trace in the log, so their loss cannot be seen.
    """
    if NIGHT_CLOSED.matches(event) and event.data.get("by_import"):
        return
    issued = checkpoint_covering(log, event.position)
    last = issued and log.event(issued.size - 1)
    if not last or last.command != event.command:
        yield error("checkpoints", event.position, "The checkpoint that was signed with this event is missing.")


def kept_checkpoint_findings(log: Read, kept: Checkpoint) -> Iterator[AuditFinding]:
    """Check that the log has only been added to since a checkpoint that somebody kept.

    Roots are compared, so a later change of key is no obstacle.
    """
    keys = [key for key in announced_keys(log) if key.name == kept.origin and kept.note.names(key)]
    if not keys and not kept.origin.startswith(origin_prefix(log.club)):
        yield error("checkpoint", None, "The checkpoint is of another club's record: {origin}.", origin=kept.origin)
    elif keys and not any(map(kept.note.is_signed_by, keys)):
        yield error("checkpoint", None, "The checkpoint has been altered: its signature does not match.")
    elif kept.size > log.size:
        yield error(
            "checkpoint",
            log.size,
            "The record has been cut short, or is older than the checkpoint: entries {first} to {last} are missing.",
            first=log.size,
            last=kept.size - 1,
        )
    elif log.root(kept.size) != kept.root:
        yield error(
            "checkpoint",
            max(0, kept.size - 1),
            "History has been rewritten: the entries up to number {last} are not those that the checkpoint signed.",
            last=max(0, kept.size - 1),
        )
    elif not keys:
        yield error("checkpoint", None, "The checkpoint is signed by a key that this club has never announced.")


def _matches_log(log: Read, issued: IssuedCheckpoint, keys: list[AnnouncedKey]) -> bool:
    try:
        signed = read_checkpoint(issued.note)
        key = read_key(next((key.key for key in reversed(keys) if key.position < issued.size), ""))
        return (
            signed.size == issued.size <= log.size
            and (signed.origin, signed.root) == (key.name, log.root(signed.size))
            and signed.note.is_signed_by(key)
        )
    except Refusal:
        return False
