from hashlib import sha256

from events.log.merkle import Edge, leaf_hash, range_roots
from events.log.merkle_proofs import consistency_proof, inclusion_proof


def root_by_definition(records):
    if len(records) < 2:
        return sha256(b"\x00" + records[0] if records else b"").digest()
    split = 1 << (len(records) - 1).bit_length() - 1
    return sha256(b"\x01" + root_by_definition(records[:split]) + root_by_definition(records[split:])).digest()


def test_stored_hashes_give_the_root_of_every_earlier_size():
    records, edge = [b"%d" % number for number in range(70)], Edge()
    stored = [edge.add(leaf_hash(record)) for record in records]
    assert edge.root == root_by_definition(records)
    for size in range(len(records) + 1):
        assert range_roots(lambda _positions: stored, [(0, size)]) == [root_by_definition(records[:size])]


def test_an_edge_goes_on_from_its_packed_form():
    edge = Edge()
    for number in range(11):
        edge = Edge(edge.size, edge.packed)
        edge.add(leaf_hash(b"%d" % number))
    assert edge.root == root_by_definition([b"%d" % number for number in range(11)])


def test_a_proof_reads_a_logarithmic_number_of_rows():
    size, rows_read = 2_000_000, []

    def stored(positions):
        rows_read.extend(positions)
        return dict.fromkeys(positions, bytes(32 * size.bit_length()))

    for position in (0, 1_234_567, size - 1):
        for prove in (inclusion_proof, consistency_proof):
            rows_read.clear()
            prove(stored, position, size)
            assert len(rows_read) <= 2 * size.bit_length()
