"""Ratings: openskill's Plackett-Luce model, applied one date at a time. docs/members.md explains the formula."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from openskill.models import PlackettLuce

FORMULA_VERSION = 1
# Stated in full, so that a new default of the library moves nobody's rating.
MU, SIGMA, BETA, TAU, KAPPA = 25.0, 25 / 3, 25 / 6, 25 / 300, 0.0001
MOST_TABLES_A_DATE = 5
# Ratings are whole millionths, so their sums do not depend on the order in which they are added.
UNIT = 1_000_000


class Rating(NamedTuple):
    mu: int = round(MU * UNIT)
    sigma: int = round(SIGMA * UNIT)


class Side(NamedTuple):
    """A player, or partners who stayed together for the whole table."""

    players: Sequence[str]
    place: int


def sides_of(places: Mapping[str, int], partners: Sequence[Sequence[str]]) -> list[Side]:
    """Group a table's players into sides. Whoever changed partners, or placed apart from theirs, stands alone."""
    partnerships = Counter(player for together in partners for player in together)
    placed = (together for together in partners if len({places.get(player) for player in together}) == 1)
    fixed = [together for together in placed if all(one in places and partnerships[one] == 1 for one in together)]
    alone = sorted(places.keys() - {player for together in fixed for player in together})
    return [Side(players, places[players[0]]) for players in (*fixed, *([player] for player in alone))]


def after_date(before: Mapping[str, Rating], tables: Iterable[Sequence[Side]]) -> dict[str, Rating]:
    """Rate one date's tables, each from the ratings with which the date began, and add up what they change.

    The order in which a night's slips are keyed in then changes nothing. A player's changes are scaled down to those
    of `MOST_TABLES_A_DATE` tables, or a long file with one date would throw the rating far past the truth.
    """
    changes = defaultdict(list)
    for sides in tables:
        for player, (mu, sigma) in _after_table(before, sides).items():
            changes[player].append((mu - before[player].mu, sigma - before[player].sigma))
    after = {}
    for player, own in changes.items():
        weight = min(1, MOST_TABLES_A_DATE / len(own))
        mu, sigma = (round(sum(parts) * weight) for parts in zip(*own, strict=True))
        after[player] = Rating(before[player].mu + mu, before[player].sigma + sigma)
    return after


def _after_table(before: Mapping[str, Rating], sides: Sequence[Side]) -> dict[str, Rating]:
    """Rate one table. Someone who is not in `before`, such as a blank seat, counts as a newcomer and is not rated."""
    if len(sides) < 2:
        return {}
    model, size = _model(), max(len(side.players) for side in sides)
    # The model adds up a side's ratings, so someone who stands alone among pairs counts as their own partner.
    seated = [(list(side.players) * size)[:size] for side in sides]
    known = [[before.get(player, Rating()) for player in team] for team in seated]
    teams = [[model.rating(mu / UNIT, sigma / UNIT) for mu, sigma in team] for team in known]
    rated = model.rate(teams, ranks=[side.place for side in sides])
    return {
        player: Rating(round(rating.mu * UNIT), round(rating.sigma * UNIT))
        for players, team in zip(seated, rated, strict=True)
        for player, rating in zip(players, team, strict=True)
        if player in before
    }


@cache
def _model() -> "PlackettLuce":
    from openskill.models import PlackettLuce  # slow to load, and most commands never need it

    return PlackettLuce(mu=MU, sigma=SIGMA, beta=BETA, kappa=KAPPA, tau=TAU, limit_sigma=False, balance=False)
