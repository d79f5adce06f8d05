"""Issuing a player's receipts, and checking one against the club's own log."""

from events.catalogue import decode
from events.log.merkle_proofs import inclusion_proof
from events.proofs.events import RECEIPT_ISSUED
from events.proofs.receipts import entry_statement, result_statement
from events.refusal import NotFound, Refusal
from events.roster.players import current_id, find_player, merged_ids
from events.wording import Json, say
from service.formats.proof_files import as_signed, is_receipt, kept_checkpoint, read_receipt, write_receipt
from service.storage.append import Write
from service.storage.read import Read
from service.usecases.audit.checkpoint_checks import kept_checkpoint_findings
from service.usecases.callers import AUDITOR, PLAYER, PUBLIC, STAFF, TREASURER
from service.usecases.context import Context, command, query
from service.usecases.proofs.checkpoints import checkpoint_covering, seal
from service.usecases.proofs.keys import signing_key
from service.usecases.proofs.offline import described, proven_event


@command(*STAFF, PLAYER)
def issue_receipt(
    context: Context, log: Write, player_id: str, table: str | None = None, entry: int | None = None
) -> Json:
    """For the result at a `table`, or the book `entry` at a position. While nothing changes, it is the same receipt."""
    context.caller.must_reach_player(player_id)
    player = current_id(log, find_player(log, player_id).id)
    if (table is None) == (entry is None):
        raise Refusal("one_subject", "Name either a `table` or an `entry`.")
    if entry is not None and context.caller.player != player:
        context.caller.must_have(TREASURER, AUDITOR)
    data = {"statement": _statement(log, player, table, entry), "key": signing_key(context.installation, log).text}
    stream = f"receipt:{player}:{entry if table is None else table}"
    record = next(iter(log.records(stream, log.version(stream))), None)
    if record is None or decode(record).data != data:
        log.append(stream, RECEIPT_ISSUED, data)
        record = log.last_record
    position = decode(record).position
    signed = checkpoint_covering(log, position) or seal(context, log)
    text = signed and write_receipt(record, position, inclusion_proof(log.hashes, position, signed.size), signed.note)
    return {"position": position, "receipt": text}


@query(PUBLIC)
def check_proof(context: Context, log: Read, text: str | bytes) -> Json:
    """Whether a pasted receipt or checkpoint is part of this club's log. It shows nothing that the text lacks."""
    data, statement = text.encode(errors="replace") if isinstance(text, str) else text, None
    checkpoint = kept_checkpoint(data)
    sentence = say("The log still begins with what this checkpoint signed. Events: {size}.", size=checkpoint.size)
    if is_receipt(signed := as_signed(data)):
        statement = proven_event(read_receipt(signed)).data["statement"]
        sentence = described(statement)
    if failure := next(kept_checkpoint_findings(log, checkpoint), None):
        sentence, statement = failure.sentence, None
    message = sentence.render(translate=context.translate)
    return {"ok": failure is None, "size": checkpoint.size, "statement": statement, "message": message}


def _statement(log: Read, player: str, table: str | None, entry: int | None) -> Json:
    event = None if entry is None else log.event(entry)
    for known_as in merged_ids(log, player):
        if found := entry_statement(log, known_as, event) if table is None else result_statement(log, known_as, table):
            return found
    raise NotFound("nothing_to_receipt", "{player} has no such finished table or book entry.", player=player)
