"""Dividing the people present into tables that the games' own rules allow."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from events.games.fields import Player
from events.games.game import Game
from events.games.play import Play, start
from events.games.registry import find_game
from events.nights.events import HouseRules
from events.refusal import Refusal
from events.wording import Code

_SMALLEST_LIVELY = 4
_LEANINGS = (0, -1, 1, 2, 4, 16)  # towards smaller or larger tables, one proposal each
_UNPLAYED = 10**9  # outweighs any cost of awkward sizes


class Size(NamedTuple):
    game: str
    people: int  # with whoever runs the game


def officials(game: Game[Any]) -> list[str]:
    """List the options that must name someone who runs the game without playing it, such as a caller."""
    return [name for name, kind in game.options.required.items() if isinstance(kind, Player)]


def start_with(rules: HouseRules, people: Sequence[str]) -> tuple[Play, list[str]]:
    """Start a game under house rules, and return it with its players. The last of the people are its officials."""
    game = find_game(rules["game"])
    offices = officials(game)
    players = list(people[: max(0, len(people) - len(offices))])
    options = rules["options"] | dict(zip(offices, people[len(players) :], strict=False))
    return start(game, players, options), players


def with_fixed_partners(rules: HouseRules) -> HouseRules:
    """Add the options under which those who are listed opposite one another stay partners."""
    return rules | {"options": rules["options"] | find_game(rules["game"]).with_fixed_partners}


def illegal_size(game: str, people: int, sizes: Sequence[int]) -> Refusal:
    return Refusal(
        "table_size",
        "A table of {game} cannot seat {people}. The sizes that it can have: {sizes}.",
        game=Code(game),
        people=people,
        sizes=sizes,
    )


def legal_sizes(rules: HouseRules) -> list[int]:
    """List how many people a table can seat, by starting the game at each size, since options can narrow that."""
    game, sizes, refusals = find_game(rules["game"]), [], []
    for players in game.table_sizes:
        people = players + len(officials(game))
        try:
            start_with(rules, [str(seat) for seat in range(people)])
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            sizes.append(people)
    if not sizes:
        raise refusals[0]
    return sizes


def propose_sizes(people: int, legal: Mapping[str, Sequence[int]]) -> list[list[Size]]:
    """Propose ways to divide people into tables, best first.

    Each seats as many as can be seated and then plays as many of the games as it can. They differ in how large
    their tables are.
    """
    proposals: list[list[Size]] = []
    for leaning in _LEANINGS:
        tables = _best_division(people, legal, leaning)
        if tables and tables not in proposals:
            proposals.append(tables)
    return proposals


def _best_division(people: int, legal: Mapping[str, Sequence[int]], leaning: int) -> list[Size]:
    """Find the best tables for one leaning, by keeping, game by game, the cheapest way to seat each number."""
    fair_share = people / len(legal)
    best: dict[int, tuple[float, list[Size]]] = {0: (0, [])}
    for game, sizes in legal.items():
        extended = {seated: (cost + _UNPLAYED, tables) for seated, (cost, tables) in best.items()}
        for players, (awkwardness, split) in _splits(people, sizes, usual_size(sizes) + leaning).items():
            more, more_cost = [Size(game, size) for size in split], awkwardness + abs(players - fair_share)
            for seated, (cost, tables) in best.items():
                total = seated + players
                if total <= people and (total not in extended or cost + more_cost < extended[total][0]):
                    extended[total] = cost + more_cost, tables + more
        best = extended
    return best[max(best)][1]


def _splits(people: int, sizes: Sequence[int], wanted: int) -> dict[int, tuple[int, list[int]]]:
    """Map each number that one game can seat to a cost and the table sizes that are nearest to the wanted size."""
    found: dict[int, tuple[int, list[int]]] = {0: (0, [])}
    for count in range(1, people + 1):
        ways = [
            (found[count - size][0] + size * (size - wanted) ** 2, sorted([*found[count - size][1], size])[::-1])
            for size in sizes
            if count - size in found
        ]
        if ways:
            found[count] = min(ways)
    del found[0]
    return found


def usual_size(sizes: Sequence[int]) -> int:
    """Choose the size at which a game plays best: towards the small end of its limits, but four if it can."""
    return min(sizes[-1], max(_SMALLEST_LIVELY, sizes[0] + (sizes[-1] - sizes[0]) // 3))
