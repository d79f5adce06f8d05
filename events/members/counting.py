"""Counting a finished table in its game's own terms."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from events.disputes.ruled_result import RuledTable
from events.games.game import Counted, Taken
from events.games.voiding import round_numbers, taken_steps
from events.tables.table import Table

Counts = dict[str, dict[str, int]]  # by player, and then by statistic


class TableCounts(NamedTuple):
    counts: Counts
    partners: list[list[str]]  # every partnership that played a round


def count_table(table: Table) -> TableCounts:
    """Count the rounds that were played out. A misdeal, a round cut short and a void round count for nothing."""
    game, actions = table.play.game, [step.action for step in table.steps()]
    steps = taken_steps(table.opening(), actions, RuledTable(table).void_steps)
    by_number: defaultdict[int, list[Taken[Any]]] = defaultdict(list)
    for number, step in zip(round_numbers(table.play, actions), steps, strict=True):
        by_number[number].append(step)

    def plays_out(step: Taken[Any]) -> bool:
        ends = step.outcome.ends_round or step.outcome.finish is not None
        return ends and not step.is_void and not game.moves[step.action["type"]].scraps

    rounds = [own for own in by_number.values() if any(map(plays_out, own))]
    partners = game.partners(rounds) if game.partners else ()
    return TableCounts(added_up(game.count(rounds, table.play.state)), partnerships(partners))


def added_up(counted: Iterable[Counted]) -> Counts:
    counts: Counts = {}
    for (player, name), times in Counter(counted).items():
        counts.setdefault(player, {})[name] = times
    return counts


def partnerships(found: Iterable[Sequence[str]]) -> list[list[str]]:
    """List each partnership once, in a fixed order."""
    return sorted(map(list, {tuple(sorted(partners)) for partners in found}))


def partners_of(player: str, partners: Iterable[Sequence[str]]) -> list[str]:
    return [other for together in partners if player in together for other in together if other != player]
