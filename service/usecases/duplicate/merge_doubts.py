"""The doubt about merging two people who played in the same duplicate night."""

from collections.abc import Iterator

from events.duplicate.projections import Pair
from events.nights.nights import find_night
from events.roster.players import current_id, merged_ids
from events.wording import say
from service.storage.read import Read
from service.usecases.doubts import Doubt


def both_in_pairs(log: Read, player_id: str, into: str) -> Iterator[Doubt]:
    pairs = log.find(Pair)

    def nights_of(player: str) -> set[str]:
        ids = set(merged_ids(log, current_id(log, player)))
        return {pair.night for pair in pairs if ids.intersection(pair.players)}

    if dates := [find_night(log, night).date for night in nights_of(player_id) & nights_of(into)]:
        words = say("Both played in the pairs of {date}, so they may be two people.", date=max(dates))
        yield Doubt("both_in_pairs", words)
