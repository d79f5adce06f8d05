"""Checkpoints, keys and receipts as people keep them: saved by any editor, mailed, or pasted into a page."""

import codecs
import re
from typing import NamedTuple

from events.log.signatures import LONGEST_NOTE, NUMBER, Checkpoint, base64, from_base64, read_checkpoint
from events.refusal import Refusal, TooLarge

RECEIPT_HEADER = "c2sp.org/tlog-proof@v1\n"
_PROOF = re.compile(rf"extra (\S+)\nindex ({NUMBER})((?:\n\S+)*)")


class Receipt(NamedTuple):
    """A C2SP tlog-proof whose extra data is the event itself."""

    record: bytes
    position: int
    hashes: list[bytes]
    checkpoint: Checkpoint


def as_signed(data: bytes) -> str:
    """Undo what saving and pasting do to text, since a signature covers its exact bytes."""
    if len(data) > LONGEST_NOTE:
        raise TooLarge("proof_too_large", "A checkpoint, key or receipt has at most {most} bytes.", most=LONGEST_NOTE)
    try:
        text = data.decode("utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    return "".join(line.strip() + "\n" for line in text.strip().splitlines())


def write_receipt(record: bytes, position: int, hashes: list[bytes], note: str) -> str:
    lines = [f"extra {base64(record)}", f"index {position}", *map(base64, hashes)]
    return RECEIPT_HEADER + "\n".join(lines) + "\n\n" + note


def is_receipt(text: str) -> bool:
    return text.startswith(RECEIPT_HEADER)


def read_receipt(text: str) -> Receipt:
    head, _, note = text.removeprefix(RECEIPT_HEADER).partition("\n\n")
    try:
        if is_receipt(text) and (proof := _PROOF.fullmatch(head)):
            hashes = list(map(from_base64, proof[3].split()))
            return Receipt(from_base64(proof[1]), int(proof[2]), hashes, read_checkpoint(note))
    except (ValueError, Refusal):
        pass
    raise Refusal(
        "bad_receipt",
        "This is not a whole receipt. One runs from the line {header} to a signature.",
        header=RECEIPT_HEADER.strip(),
    )


def kept_checkpoint(data: bytes) -> Checkpoint:
    """Read a saved checkpoint, or the checkpoint at the end of a receipt."""
    text = as_signed(data)
    return read_receipt(text).checkpoint if is_receipt(text) else read_checkpoint(text)
