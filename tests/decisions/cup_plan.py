"""Two evenings of a cup as they really went, and the figures that follow, worked out without Cardnight.

The same two Mondays also make a league with no plan, and a weekly season.
"""

from collections import Counter
from typing import NamedTuple

PLAYERS, DATES = "ABCDEFGHI", ("2020-03-02", "2020-03-09")
FEE, FINALISTS = 333, 3
NIGHT_OF_ROUND = (0, 1, 1)  # two rounds and the final


class CupPlan(NamedTuple):
    fees: list[dict[str, str]]  # each night's terms
    rounds: list[list[dict[str, int]]]  # each table's chips
    prizes: dict[str, dict[str, list[int]]]  # as they are stated for the cup, the league and the season


def plan_cup(random):
    fees = [{name: random.choice(("paid", "paid", "owes", "exempt")) for name in PLAYERS} for _ in DATES]
    prizes = {
        "cup": {"percentages": [40, 25, 15, 10, random.randint(1, 10)]},
        "league": {"percentages": [random.randint(30, 60), 20]},
        "season": {"amounts": [random.randint(900, 999), 501, 250]},
    }
    while True:
        orders = [random.sample(PLAYERS, len(PLAYERS)) for _ in range(2)]
        rounds = [[some_chips(random, order[at : at + 3]) for at in (0, 3, 6)] for order in orders]
        finalists = [name for name, place in _places(_totals(rounds)).items() if place <= FINALISTS]
        if len(finalists) == FINALISTS:  # or else there is a tie at the cut
            return CupPlan(fees, [*rounds, [some_chips(random, finalists)]], prizes)


def some_chips(random, names):
    """Small figures, so that ties are common."""
    won = [random.randint(-3, 3) for _ in names[1:]]
    return dict(zip(names, [-sum(won), *won], strict=True)) if any(won) else some_chips(random, names)


def expected_figures(plan):
    """Give the places, the prizes, and the books, in which the prizes are still owed."""
    charged = [FEE * sum(term != "exempt" for term in terms.values()) for terms in plan.fees]
    whole = _places(_totals(plan.rounds))
    places = {"cup": _places(_totals(plan.rounds[:2])) | _places(plan.rounds[2][0]), "league": whole, "season": whole}
    prizes = {name: _won(_amounts(plan.prizes[name], sum(charged)), places[name]) for name in places}
    given = sum(sum(won.values()) for won in prizes.values())
    terms = Counter(pair for night in plan.fees for pair in night.items())
    taken = FEE * sum(terms[name, "paid"] for name in PLAYERS)
    cash = {name: sum(won.get(name, 0) for won in prizes.values()) - FEE * terms[name, "owes"] for name in PLAYERS}
    cash |= {"fees": sum(charged), "prizes": -given, "cash-box": -taken}
    return {
        "places": places,
        "prizes": prizes,
        "reports": [[charged[0], 0], [charged[1], given]],
        "cash": {account: amount for account, amount in cash.items() if amount},
    }


def _totals(rounds):
    return {name: sum(table.get(name, 0) for tables in rounds for table in tables) for name in PLAYERS}


def _places(scores):
    return {name: 1 + sum(other > own for other in scores.values()) for name, own in scores.items()}


def _amounts(stated, fees):
    """Deal out the fees a penny at a time, each to the place that is furthest short of its share."""
    if "amounts" in stated:
        return stated["amounts"]
    shares, amounts = stated["percentages"], [0] * len(stated["percentages"])
    for _ in range(fees * sum(shares) // 100):
        short = [fees * share - 100 * amount for share, amount in zip(shares, amounts, strict=True)]
        amounts[short.index(max(short))] += 1
    return amounts


def _won(amounts, places):
    in_order, won = sorted(places, key=places.get), {}
    by_seat = dict(zip(in_order, amounts, strict=False))
    for name, place in places.items():
        level = [other for other in in_order if places[other] == place]
        won[name] = sum(by_seat.get(other, 0) for other in level) // len(level)
    return {name: amount for name, amount in won.items() if amount}
