"""What card lotto counts for each player."""

from collections.abc import Iterator

from events.games.game import Counted, PlayedRounds, Statistic
from events.games.lotto.state import Closed, Lotto
from events.wording import say

STATISTICS = (
    Statistic("rounds", say("Rounds of play")),
    Statistic("prizes", say("Rounds with winnings"), "rounds"),
    Statistic("covered_first", say("Covered every card first"), "rounds"),
    Statistic("fined", say("Rounds with a fine"), "rounds"),
    Statistic("called", say("Rounds as the caller"), "rounds"),
)


def count(rounds: PlayedRounds[Lotto], _last: Lotto) -> Iterator[Counted]:
    for *_, closing in rounds:
        caller, closed = closing.before.rules.caller, closing.after.last or Closed()
        yield from ((player, "rounds") for player in closing.before.live_round().sizes)
        yield from ((player, "prizes") for player in closed.won)
        yield from ((player, "fined") for player in closed.fined)
        yield caller, "called"
        if closed.claimant:
            yield closed.claimant, "covered_first"
