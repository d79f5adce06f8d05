"""A backtracking search for choices that do not clash."""

from collections.abc import Sequence


def one_from_each(groups: Sequence[Sequence[int]], most_steps: int) -> list[int] | None:
    """Choose one bit mask from each group, so that no two have a bit in common. Give up after so many steps."""
    chosen, steps = [0] * len(groups), iter(range(most_steps))

    def complete(left: dict[int, Sequence[int]]) -> bool:
        if not left:
            return True
        tightest = min(left, key=lambda group: len(left[group]))
        for mask, _ in zip(left.pop(tightest), steps, strict=False):
            chosen[tightest] = mask
            if complete({group: [each for each in masks if not each & mask] for group, masks in left.items()}):
                return True
        return False

    return chosen if complete(dict(enumerate(groups))) else None
