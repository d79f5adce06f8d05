"""Prizes by place."""

from collections import Counter
from collections.abc import Mapping, Sequence

from events.books.entries import checked_amount
from events.books.projections import PRIZES, player_account
from events.log.event_type import BookLine
from events.refusal import Refusal

MOST_PRIZES = 50
RULE = 1  # pinned with each award, so that another way of sharing would not move old money


def checked_prizes(amounts: Sequence[int]) -> list[int]:
    if len(amounts) > MOST_PRIZES:
        raise Refusal("many_prizes", "A list has at most {most} prizes.", most=MOST_PRIZES).adding(field="amounts")
    return [checked_amount(amount, "amounts", 0) for amount in amounts]


def shares(amounts: Sequence[int], places: Mapping[str, int]) -> dict[str, int]:
    """Work out each player's prize from their place.

    Players who tie pool the prizes of the places that they cover, and take equal whole shares. What does not divide
    stays with the club, so that equals are never paid differently.
    """
    tied = Counter(places.values())
    won = {player: sum(amounts[place - 1 : place - 1 + tied[place]]) // tied[place] for player, place in places.items()}
    return {player: amount for player, amount in won.items() if amount}


def checked_percentages(percentages: Sequence[int]) -> list[int]:
    if len(percentages) > MOST_PRIZES:
        many = Refusal("many_prizes", "A list has at most {most} prizes.", most=MOST_PRIZES)
        raise many.adding(field="percentages")
    if any(percentage < 0 for percentage in percentages):
        raise Refusal("bad_share", "A share cannot be negative.").adding(field="percentages")
    if (total := sum(percentages)) > 100:
        too_much = Refusal("bad_share", "The shares add up to {total}%, which is more than the fees.", total=total)
        raise too_much.adding(field="percentages")
    return list(percentages)


def amounts_from_fees(percentages: Sequence[int], fees: int) -> list[int]:
    """Turn percentages of the fees into amounts. Shares that add up to 100 give away all the fees.

    Each is rounded down. The pennies left go to those that lost most by it, and among equals to the higher place.
    """
    amounts = [fees * percentage // 100 for percentage in percentages]
    by_loss = sorted(range(len(amounts)), key=lambda place: -(fees * percentages[place] % 100))
    for place in by_loss[: fees * sum(percentages) // 100 - sum(amounts)]:
        amounts[place] += 1
    return amounts


def prize_changes(awarded: Mapping[str, int], due: Mapping[str, int]) -> dict[str, int]:
    differences = {player: due.get(player, 0) - awarded.get(player, 0) for player in {**due, **awarded}}
    return {player: difference for player, difference in differences.items() if difference}


def prize_lines(differences: Mapping[str, int], unit: str) -> list[BookLine]:
    lines: list[BookLine] = [[player_account(player), unit, amount] for player, amount in differences.items()]
    total = sum(differences.values())
    return [*lines, [PRIZES, unit, -total]] if total else lines
