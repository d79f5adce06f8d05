"""The pack. Its cards repeat, so a set of them is a count for each name."""

from collections.abc import Iterable, Mapping

Cards = Mapping[str, int]

CATEGORIES = ("hat", "newspaper", "umbrella", "big-ben", "tea")
NEGATIVE = {category: f"no-{category}" for category in CATEGORIES}
COPIES: Cards = {card: copies for name in CATEGORIES for card, copies in ((name, 11), (NEGATIVE[name], 2))}
NO_CARDS: Cards = dict.fromkeys(COPIES, 0)
HAND_SIZES = {3: 11, 4: 9, 5: 7}


def plus(cards: Cards, more: Iterable[str], each: int = 1) -> Cards:
    counts = dict(cards)
    for card in more:
        counts[card] += each
    return counts


def minus(cards: Cards, fewer: Iterable[str]) -> Cards:
    return plus(cards, fewer, -1)


def listed(cards: Cards) -> list[str]:
    return [card for card, copies in cards.items() for _ in range(copies)]


def count_of(category: str, laid: Cards) -> int:
    """Count a category's laid cards. Each negative card cancels a plain one, down to zero."""
    return max(0, laid[category] - laid[NEGATIVE[category]])
