"""What a duplicate ranking adds to its players' statistics."""

from collections.abc import Iterator, Mapping

from events.duplicate.lines import Line
from events.games.bridge.calls import SIDES
from events.games.bridge.statistics import side_counts
from events.games.game import Counted
from events.members.counting import TableCounts, added_up, partnerships
from events.roster.players import current_id
from service.storage.read import Read
from service.usecases.duplicate.pair_ranking import RankedNight


def count_ranking(log: Read, night: RankedNight, places: Mapping[str, int]) -> TableCounts:
    """Count the travellers' lines of the players in one field. A line from a table is counted with that table.

    A traveller does not say who sat where, so nobody is counted as the declarer.
    """
    ids = {current_id(log, player): player for player in places}
    pairs = {pair: [ids[one] for one in two if one in ids] for pair, two in night.players.items()}

    def counted(line: Line) -> Iterator[Counted]:
        for side, pair in zip(SIDES, (line.ns, line.ew), strict=True):
            for name in side_counts(line.contract, line.tricks, line.declarer in side if line.declarer else None):
                yield from ((player, name) for player in pairs.get(pair, ()))

    played = (line for line, table in night.lines if table is None and line.counts and line.score_ns is not None)
    ranked = (pairs.get(standing.pair, []) for standing in night.ranking.standings)
    # Whoever played in two pairs has the place of only one of them.
    partners = (two for two in ranked if len(two) > 1 and len({places[player] for player in two}) == 1)
    return TableCounts(added_up(one for line in played for one in counted(line)), partnerships(partners))
