"""Places with ties shared, and whole shares of an amount."""

from collections.abc import Mapping
from fractions import Fraction
from math import floor
from typing import Any


def places_by(scores: Mapping[str, Any]) -> dict[str, int]:
    """Rank names by score, highest first. Equal scores share the better place, so places run 1, 1, 3."""
    first_with: dict[Any, int] = {}
    for place, score in enumerate(sorted(scores.values(), reverse=True), start=1):
        first_with.setdefault(score, place)
    return {name: first_with[score] for name, score in scores.items()}


def whole_shares(exact: Mapping[str, Fraction]) -> dict[str, int]:
    """Round shares of a whole total down, then give the rest to the largest remainders, ties in listed order."""
    shares = {name: floor(share) for name, share in exact.items()}
    left_over = int(sum(exact.values()) - sum(shares.values()))
    for name in sorted(exact, key=lambda name: shares[name] - exact[name])[:left_over]:
        shares[name] += 1
    return shares
