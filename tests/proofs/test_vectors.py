"""Published vectors: transparency-dev's Merkle cases, Tessera's checkpoints and the C2SP signed-note example."""

import json
from base64 import b64decode

from events.log.merkle import Edge, leaf_hash, range_roots
from events.log.merkle_proofs import consistency_proof, inclusion_proof, proves_consistency, proves_inclusion
from events.log.signatures import read_checkpoint, read_key, read_note
from tests.support.needs import shared

# Its roots have 12 bytes, and no SHA-256 tree has such a root.
SHORT_ROOTS = "sizes-are-equal-one-and-proof-is-empty"


def text(path):
    return shared(f"vectors/{path}").read_text(encoding="utf-8")


def cases(name):
    for case in map(json.loads, text(f"merkle/{name}.jsonl").splitlines()):
        yield case, [b64decode(found) for found in case["proof"] or ()]


def stored_hashes(path):
    edge = Edge()
    hashes = [edge.add(leaf_hash(bytes.fromhex(leaf))) for leaf in json.loads(text(path))["leaves_hex"]]
    return lambda positions: {position: hashes[position] for position in positions}


def test_inclusion_proofs_are_made_and_judged_as_published():
    stored, made = stored_hashes("merkle/tree8.json"), 0
    for case, proof in cases("inclusion"):
        position, size, root = case["leafIdx"], case["treeSize"], b64decode(case["root"])
        assert proves_inclusion(proof, b64decode(case["leafHash"]), position, size, root) != case["wantErr"], case
        if case["desc"] == "happy path":
            assert inclusion_proof(stored, position, size) == proof
            made += 1
    assert made


def test_consistency_proofs_are_made_and_judged_as_published():
    stored, made = stored_hashes("merkle/tree8.json"), 0
    for case, proof in cases("consistency"):
        old, new = ((case[f"size{n}"], b64decode(case[f"root{n}"])) for n in (1, 2))
        assert proves_consistency(proof, *old, *new) != (case["wantErr"] or SHORT_ROOTS in case["file"]), case
        if case["desc"] == "happy path":
            assert consistency_proof(stored, old[0], new[0]) == proof
            made += 1
    assert made


def test_another_logs_checkpoints_verify_and_have_our_roots():
    stored, key = stored_hashes("tessera/entries.json"), read_key(text("tessera/log.vkey"))
    for size in range(16):
        checkpoint = read_checkpoint(text(f"tessera/checkpoint.{size}"))
        assert checkpoint.note.is_signed_by(key)
        assert (checkpoint.size, checkpoint.root) == (size, *range_roots(stored, [(0, size)]))


def test_the_signed_note_example_verifies_only_unaltered_and_under_its_own_key():
    note, key = text("signed-note/example.note"), read_key(text("signed-note/example.vkey"))
    assert read_note(note).is_signed_by(key)
    assert not read_note(note.replace("example message", "altered message")).is_signed_by(key)
    assert not read_note(note).is_signed_by(read_key(text("tessera/log.vkey")))
