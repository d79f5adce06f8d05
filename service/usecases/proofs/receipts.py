"""Issuing a player's receipts, and checking one against the club's own log."""

from events.catalogue import decode, postings_of
from events.log.merkle_proofs import inclusion_proof
from events.proofs.events import RECEIPT_ISSUED, ReceiptIssued, Statement
from events.proofs.receipts import entry_statement, result_statement
from events.refusal import NotFound, Refusal
from events.roster.players import current_id, find_player, merged_ids
from events.wording import say
from service.formats.proof_files import as_signed, is_receipt, kept_checkpoint, read_receipt, write_receipt
from service.storage.append import Write
from service.storage.read import Read
from service.usecases.audit.checkpoint_checks import kept_checkpoint_findings
from service.usecases.callers import AUDITOR, PLAYER, PUBLIC, STAFF, TREASURER
from service.usecases.context import Context, command, query
from service.usecases.proofs.checkpoints import checkpoint_covering, seal
from service.usecases.proofs.keys import signing_key
from service.usecases.proofs.offline import described, proven_event
from service.usecases.proofs.replies import CheckedProof, IssuedReceipt


@command(*STAFF, PLAYER)
def issue_receipt(
    context: Context, log: Write, player_id: str, table: str | None = None, entry: int | None = None
) -> IssuedReceipt:
    """Issue a player a receipt for their result at a `table`, or for the book `entry` at a position.

    Asking again gives the same receipt, as long as its figures and the signing key are unchanged.
    """
    context.caller.must_reach_player(player_id)
    player = current_id(log, find_player(log, player_id).id)
    if (table is None) == (entry is None):
        raise Refusal("one_subject", "Name either a `table` or an `entry`.")
    if entry is not None and context.caller.player != player:
        context.caller.must_have(TREASURER, AUDITOR)
    data = ReceiptIssued(
        statement=_statement(log, player, table, entry), key=signing_key(context.installation, log).text
    )
    stream = f"receipt:{player}:{entry if table is None else table}"
    record = next(iter(log.records(stream, log.version(stream))), None)
    if record is None or decode(record).data != data:
        log.append(stream, RECEIPT_ISSUED, data)
        record = log.last_record
    position = decode(record).position
    signed = checkpoint_covering(log, position) or seal(context, log)
    assert signed is not None, "A dry run signs nothing."
    proof = inclusion_proof(log.hashes, position, signed.size)
    return IssuedReceipt(position=position, receipt=write_receipt(record, position, proof, signed.note))


@query(PUBLIC)
def check_proof(context: Context, log: Read, text: str | bytes) -> CheckedProof:
    """Check whether a pasted receipt or checkpoint is part of this club's log. It shows nothing that the text lacks."""
    data, statement = text.encode(errors="replace") if isinstance(text, str) else text, None
    checkpoint = kept_checkpoint(data)
    sentence = say("The log still begins with what this checkpoint signed. Events: {size}.", size=checkpoint.size)
    if is_receipt(signed := as_signed(data)):
        statement = proven_event(read_receipt(signed)).data["statement"]
        sentence = described(statement)
    if failure := next(kept_checkpoint_findings(log, checkpoint), None):
        sentence, statement = failure.sentence, None
    message = sentence.render(translate=context.translate)
    return CheckedProof(ok=failure is None, size=checkpoint.size, statement=statement, message=message)


def judge_proof(context: Context, text: str | bytes) -> CheckedProof:
    """Check a proof for a page. Unlike `check_proof`, it gives an altered receipt a failed verdict, not a refusal."""
    try:
        return check_proof(context, text)
    except Refusal as refusal:
        if refusal.rule != "altered_receipt":
            raise
    sentence = say("This receipt has been altered. What it says is not what the club signed.")
    return CheckedProof(ok=False, size=0, statement=None, message=sentence.render(translate=context.translate))


def _statement(log: Read, player: str, table: str | None, entry: int | None) -> Statement:
    event = None if entry is None else log.event(entry)
    for known_as in merged_ids(log, player):
        found = (
            entry_statement(log, known_as, event, postings_of(event) if event else None)
            if table is None
            else result_statement(log, known_as, table)
        )
        if found:
            return found
    raise NotFound("nothing_to_receipt", "{player} has no such finished table or book entry.", player=player)
