"""The Merkle tree of RFC 9162, grown one leaf at a time.

Each leaf is stored with the hashes of the complete subtrees that end at it, lowest first. They never change, and
they are enough for the root of any earlier size.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from hashlib import sha256

HASH_BYTES = 32
EMPTY_ROOT = sha256().digest()
_LEAF, _NODE = sha256(b"\x00"), sha256(b"\x01")  # copying a hash that has begun is quicker than beginning one

Range = tuple[int, int]  # of leaves, from the first up to but not including the second
StoredHashes = Callable[[Collection[int]], Mapping[int, bytes]]  # what is stored with the leaves at some positions


def leaf_hash(record: bytes) -> bytes:
    hashing = _LEAF.copy()
    hashing.update(record)
    return hashing.digest()


def node_hash(left: bytes, right: bytes) -> bytes:
    hashing = _NODE.copy()
    hashing.update(left + right)
    return hashing.digest()


class Edge:
    """The right edge of a tree: the roots of its complete subtrees, largest first."""

    def __init__(self, size: int = 0, packed: bytes = b"") -> None:
        self.size = size
        self._roots = [packed[start : start + HASH_BYTES] for start in range(0, len(packed), HASH_BYTES)]

    @property
    def packed(self) -> bytes:
        return b"".join(self._roots)

    @property
    def root(self) -> bytes:
        return _joined(self._roots)

    def add(self, leaf: bytes) -> bytes:
        """Add a leaf's hash, and return the hashes to store with it."""
        stored = top = leaf
        size = self.size
        while size & 1:
            top = node_hash(self._roots.pop(), top)
            stored += top
            size >>= 1
        self._roots.append(top)
        self.size += 1
        return stored


def range_roots(stored: StoredHashes, ranges: Sequence[Range]) -> list[bytes]:
    """Compute the root over each range, which must be a subtree of some tree. The store is asked once."""
    parts = [_complete_subtrees(*leaves) for leaves in ranges]
    found = stored({last for subtrees in parts for last, _ in subtrees})
    return [_joined([found[last][at : at + HASH_BYTES] for last, at in subtrees]) for subtrees in parts]


def _complete_subtrees(start: int, stop: int) -> list[tuple[int, int]]:
    """Split a range into complete subtrees. Each is its last leaf, and its root's offset among that leaf's hashes."""
    subtrees = []
    while start < stop:
        level = (stop - start).bit_length() - 1
        start += 1 << level
        subtrees.append((start - 1, level * HASH_BYTES))
    return subtrees


def _joined(roots: Sequence[bytes]) -> bytes:
    if not roots:
        return EMPTY_ROOT
    root = roots[-1]
    for left in reversed(roots[:-1]):
        root = node_hash(left, root)
    return root
