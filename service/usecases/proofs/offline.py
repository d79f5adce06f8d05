"""Checking a receipt with no database and no network."""

from events.books.projections import CASH, CHIPS
from events.catalogue import decode
from events.log.envelope import Event
from events.log.merkle import leaf_hash
from events.log.merkle_proofs import proves_inclusion
from events.log.signatures import base64, read_key
from events.proofs.events import RECEIPT_ISSUED, ReceiptIssued, Statement
from events.refusal import Refusal
from events.wording import Sentence, Translate, say
from service.formats.proof_files import Receipt, as_signed, read_receipt
from service.usecases.proofs.replies import CheckedReceipt


def check_receipt(data: bytes, trusted_key: bytes | None = None, translate: Translate = str) -> CheckedReceipt:
    """Check a receipt's proof and signature, and say what it states.

    Anyone can sign with a key of their own. So without `trusted_key`, compare the reply's `key` with the club's.
    """
    receipt = read_receipt(as_signed(data))
    event = proven_event(receipt)
    key = read_key(event.data["key"] if trusted_key is None else as_signed(trusted_key))
    if not receipt.checkpoint.note.is_signed_by(key):
        raise Refusal(
            "bad_signature",
            "The receipt for position {position} is not signed by the key {key}.",
            position=receipt.position,
            key=key.text,
        )
    return {
        "ok": True,
        "position": receipt.position,
        "issued": event.recorded,
        "statement": event.data["statement"],
        "message": described(event.data["statement"]).render(translate=translate),
        "key": key.text,
        "key_trusted": trusted_key is not None,
        "size": receipt.checkpoint.size,
        "root": base64(receipt.checkpoint.root),
    }


def proven_event(receipt: Receipt) -> Event[ReceiptIssued]:
    """Return a receipt's event, and refuse unless its proof leads to its checkpoint's root."""
    record, position, hashes, checkpoint = receipt
    if not proves_inclusion(hashes, leaf_hash(record), position, checkpoint.size, checkpoint.root):
        raise Refusal("altered_receipt", "The receipt for position {position} has been altered.", position=position)
    try:
        event = decode(record)
        if RECEIPT_ISSUED.matches(event) and event.position == position:
            read_key(event.data["key"])
            described(event.data["statement"]).render()
            return event
    except (Refusal, LookupError, TypeError, AttributeError):
        pass
    raise Refusal("bad_receipt", "The event at position {position} is not a receipt.", position=position)


def described(statement: Statement) -> Sentence:
    if "table" in statement:
        return say(
            "Player {player} took place {place} of {table_size} at {game} on {date}. Chips: {chips}. Points: {points}.",
            **statement,
        )
    amounts = statement["amounts"]
    entry = say(
        "Entry {entry} ({kind}, {recorded}) changed the balances of player {player}."
        " Chips: {chips}. Cash, in minor units: {cash}.",
        chips=amounts.get(CHIPS, 0),
        cash=amounts.get(CASH, 0),
        **statement,
    )
    return say("{entry} It has been reversed.", entry=entry) if statement["reversed"] else entry
