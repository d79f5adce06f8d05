"""What Members Only counts for each player."""

from collections.abc import Iterator

from events.games.game import Counted, PlayedRounds, Statistic
from events.games.members_only.state import Members
from events.wording import say

STATISTICS = (
    Statistic("rounds", say("Rounds of play")),
    Statistic("bets", say("Bets placed")),
    Statistic("bets_won", say("Bets won"), "bets"),
    Statistic("double_bets", say("Bets with the double token"), "bets"),
    Statistic("double_bets_won", say("Won with the double token"), "double_bets"),
)


def count(rounds: PlayedRounds[Members], last: Members) -> Iterator[Counted]:
    for *_, closing in rounds:
        yield from ((player, "rounds") for player in last.players)
        # A round that was closed by its result alone does not say how its bets came out.
        if scored := closing.after.scored:
            for bet in scored.bets:
                is_won, is_double = bet.holds(scored.laid), bet.token == "double"
                met = {"bets": True, "bets_won": is_won, "double_bets": is_double}
                met["double_bets_won"] = is_won and is_double
                yield from ((bet.by, name) for name in met if met[name])
