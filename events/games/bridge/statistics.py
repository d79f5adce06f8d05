"""What bridge counts for each player, and who were partners."""

from collections.abc import Iterator, Sequence

from events.games.bridge.calls import PASSED_OUT, parts
from events.games.bridge.state import Bridge
from events.games.game import Counted, PlayedRounds, Statistic
from events.wording import say

BOOK, SMALL_SLAM = 6, 6

STATISTICS = (
    Statistic("hands", say("Hands played")),
    Statistic("contracts", say("Contracts of the partnership"), "hands"),
    Statistic("contracts_made", say("Contracts made"), "contracts"),
    Statistic("declared", say("Hands as declarer")),
    Statistic("declared_made", say("Made as declarer"), "declared"),
    Statistic("slams", say("Slams bid")),
    Statistic("slams_made", say("Slams made"), "slams"),
    Statistic("defended", say("Hands in defence"), "hands"),
    Statistic("defeated", say("Contracts defeated"), "defended"),
)


def count(rounds: PlayedRounds[Bridge], last: Bridge) -> Iterator[Counted]:
    for seats, number in _scored_hands(rounds):
        # A file's stated result comes after its play, so the hand is read from the last state.
        _, contract, declarer, tricks, _, _ = last.scored[number]
        for seat, player in enumerate(seats):
            names = list(side_counts(contract, tricks, None if declarer is None else seat % 2 == declarer % 2))
            if seat == declarer and "contracts" in names:
                names += ["declared", "declared_made"] if "contracts_made" in names else ["declared"]
            yield from ((player, name) for name in names)


def side_counts(contract: str | None, tricks: int | None, is_declaring: bool | None) -> Iterator[str]:
    """Name the statistics to which one hand adds for both players of a side."""
    yield "hands"
    if contract is None or contract == PASSED_OUT or tricks is None or is_declaring is None:
        return
    level = parts(contract).level
    is_made, is_slam = tricks >= BOOK + level, level >= SMALL_SLAM
    if is_declaring:
        met = {"contracts": True, "contracts_made": is_made, "slams": is_slam, "slams_made": is_slam and is_made}
    else:
        met = {"defended": True, "defeated": not is_made}
    yield from filter(met.get, met)


def partners(rounds: PlayedRounds[Bridge]) -> Iterator[Sequence[str]]:
    for seats, _ in _scored_hands(rounds):
        yield from (seats[::2], seats[1::2])


def _scored_hands(rounds: PlayedRounds[Bridge]) -> Iterator[tuple[tuple[str, ...], int]]:
    """Give the seats of each hand, and its place among the table's scored hands."""
    for steps in rounds:
        for _, before, after, _, _ in steps:
            if len(after.scored) > len(before.scored):
                yield before.seats, len(before.scored)
