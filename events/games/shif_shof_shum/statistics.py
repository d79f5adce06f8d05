"""What shif-shof-shum counts for each player."""

from collections.abc import Iterator
from itertools import chain

from events.games.game import Counted, PlayedRounds, Statistic
from events.games.shif_shof_shum.chain import SHUM
from events.games.shif_shof_shum.state import Shif
from events.wording import say

STATISTICS = (
    Statistic("matches", say("Cards matched")),
    Statistic("shums", say("Shums called"), "matches"),
    Statistic("knockouts", say("Players put out")),
    Statistic("paid", say("Times caught by a match")),
)


def count(rounds: PlayedRounds[Shif], _last: Shif) -> Iterator[Counted]:
    for action, before, after, _, _ in chain.from_iterable(rounds):
        if action["type"] == "play" and before.deal and (laid := before.deal.chain):
            yield action["by"], "matches"
            yield laid[-1][0], "paid"
            if len(laid) == SHUM:
                yield action["by"], "shums"
            if len(after.out) > len(before.out):
                yield action["by"], "knockouts"
