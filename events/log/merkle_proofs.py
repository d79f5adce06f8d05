"""Inclusion and consistency proofs, as RFC 9162 defines them. Each reads O(log n) stored hashes."""

from collections.abc import Sequence

from events.log.merkle import HASH_BYTES, Range, StoredHashes, node_hash, range_roots


def inclusion_proof(stored: StoredHashes, position: int, size: int) -> list[bytes]:
    return range_roots(stored, _descend(position, size, to_leaf=True)[1])


def consistency_proof(stored: StoredHashes, old_size: int, size: int) -> list[bytes]:
    if old_size in (0, size):
        return []
    shared, siblings = _descend(old_size - 1, size, to_leaf=False)
    # A shared subtree that starts at 0 is the old tree, whose root the verifier already has.
    return range_roots(stored, ([shared] if shared[0] else []) + siblings)


def proves_inclusion(proof: Sequence[bytes], leaf: bytes, position: int, size: int, root: bytes) -> bool:
    if not (0 <= position < size and _are_hashes(leaf, root, *proof)):
        return False
    siblings = _descend(position, size, to_leaf=True)[1]
    if len(proof) != len(siblings):
        return False
    for (start, _), sibling in zip(siblings, proof, strict=True):
        leaf = node_hash(leaf, sibling) if start > position else node_hash(sibling, leaf)
    return leaf == root


def proves_consistency(proof: Sequence[bytes], old_size: int, old_root: bytes, size: int, root: bytes) -> bool:
    if not (0 < old_size <= size and _are_hashes(old_root, root, *proof)):
        return False
    shared, siblings = _descend(old_size - 1, size, to_leaf=False)
    hashes = list(proof) if shared[0] else [old_root, *proof]
    if len(hashes) != len(siblings) + 1:
        return False
    old = new = hashes[0]
    for (start, _), sibling in zip(siblings, hashes[1:], strict=True):
        if start >= old_size:
            new = node_hash(new, sibling)
        else:
            old, new = node_hash(sibling, old), node_hash(sibling, new)
    return (old, new) == (old_root, root)


def _descend(position: int, size: int, *, to_leaf: bool) -> tuple[Range, list[Range]]:
    """Go down to a leaf, or only to the largest subtree that ends with it. Gives that, and its siblings upwards."""
    start, stop = 0, size
    siblings = []
    while stop != position + 1 or (to_leaf and start != position):
        split = start + (1 << (stop - start - 1).bit_length() - 1)
        if position < split:
            siblings.append((split, stop))
            stop = split
        else:
            siblings.append((start, split))
            start = split
    return (start, stop), siblings[::-1]


def _are_hashes(*hashes: bytes) -> bool:
    return all(len(found) == HASH_BYTES for found in hashes)
