"""A preview's basis. It is sent back with the change, to make sure that the effect is still the one that was shown."""

from hashlib import sha256

import orjson


def basis_of(previewed: object) -> str:
    """Make a digest of all that a preview rests on."""
    return sha256(orjson.dumps(previewed, option=orjson.OPT_SORT_KEYS)).hexdigest()[:32]
