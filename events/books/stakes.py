"""What a table's points are worth in money, and the fewest payments that settle it."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from events.games.game import MoneyStake
from events.ranking import whole_shares

MOST_SEARCHED = 12  # the search doubles with each player


class Payment(NamedTuple):
    payer: str
    payee: str
    amount: int


def stake_money(points: Mapping[str, int], stake: MoneyStake) -> dict[str, int]:
    """Turn points into money, in minor units that sum to zero. Each player wins for points above the average.

    Amounts go to the nearest unit, and a half away from zero, so partners get the same. Only if that does not sum to
    zero do the odd units go to the largest remainders.
    """
    average = Fraction(sum(points.values()), len(points))
    rate = Fraction(stake["cash"], stake["per_points"])
    exact = {player: (score - average) * rate for player, score in points.items()}
    nearest = {player: int(own + Fraction(1 if own > 0 else -1, 2)) for player, own in exact.items()}
    return whole_shares(exact) if sum(nearest.values()) else nearest


def fewest_payments(winnings: Mapping[str, int]) -> list[Payment]:
    """List the fewest payments that settle amounts which sum to zero.

    A group that sums to zero takes one payment fewer than it has players, so it looks for the most such groups.
    """
    owing = {player: amount for player, amount in winnings.items() if amount}
    groups = _most_groups(owing) if len(owing) <= MOST_SEARCHED else [list(owing)]
    return [payment for group in groups for payment in _settled({player: owing[player] for player in group})]


def _most_groups(amounts: Mapping[str, int]) -> list[list[str]]:
    players = list(amounts)
    # For each set of players, as bits: how often their running sum can be made to reach zero, and the order that does.
    best: list[tuple[int, list[str]]] = [(0, [])]
    for chosen in range(1, 1 << len(players)):
        last = max(
            (seat for seat in reversed(range(len(players))) if chosen >> seat & 1),
            key=lambda seat: best[chosen ^ 1 << seat][0],
        )
        zeros, order = best[chosen ^ 1 << last]
        order = [*order, players[last]]
        best.append((zeros + (sum(amounts[player] for player in order) == 0), order))
    groups, running = list[list[str]](), 0
    for player in best[-1][1]:
        if not running:
            groups.append([])
        groups[-1].append(player)
        running += amounts[player]
    return groups


def _settled(amounts: dict[str, int]) -> Iterator[Payment]:
    while any(amounts.values()):
        payer, payee = min(amounts, key=amounts.__getitem__), max(amounts, key=amounts.__getitem__)
        amount = min(-amounts[payer], amounts[payee])
        amounts[payer] += amount
        amounts[payee] -= amount
        yield Payment(payer, payee, amount)
