"""A season's race: every player's score and place after each night, from running totals."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from fractions import Fraction
from heapq import heappop, heappush
from typing import NamedTuple

from events.standings.events import SeasonRules
from events.standings.scales import Adding
from events.standings.season_table import (
    COUNTED,
    DROPPED,
    TIE_BREAKS,
    Entrant,
    NightResults,
    NightScore,
    ScoredNights,
    placed,
    scored_nights,
    season_adding,
    sort_key,
)
from events.standings.seasons import AVERAGE


class RacePlace(NamedTuple):
    score: Fraction
    place: int | None


class _Runner(Entrant):
    """An entrant whose nights are added one at a time, with the same outcome as `season_table` gives."""

    def __init__(self, rules: SeasonRules, player: str, adding: Adding) -> None:
        super().__init__(player, [], Fraction(0), adding)
        self._rules, self._sum = rules, Fraction(0)
        self._counted: list[tuple[float, Fraction, int]] = []  # a heap, with the next to be dropped on top
        self._best_first: list[Fraction] = []
        self._sort_keys: list[tuple[float, Fraction]] = []  # one for each of those

    @property
    def played(self) -> list[NightScore]:
        return self.nights

    @property
    def best_first(self) -> list[Fraction]:
        return self._best_first

    def add(self, night: NightScore) -> None:
        heappush(self._counted, (*sort_key(night.score), -len(self.nights)))
        key = sort_key(-night.score)
        place = bisect(self._sort_keys, key)
        self._sort_keys.insert(place, key)
        self._best_first.insert(place, night.score)
        self.nights.append(night)
        self._sum += night.score
        if len(self._counted) > (self._rules["best"] or len(self.nights)):
            _, score, back = heappop(self._counted)
            self.nights[-back] = self.nights[-back]._replace(status=DROPPED)
            self._sum -= score
        self.score = self._sum / len(self._counted) if self._rules["total"] == AVERAGE else self._sum


def race(
    rules: SeasonRules, nights: Sequence[NightResults], scored: ScoredNights | None = None
) -> Iterator[dict[str, RacePlace]]:
    """Yield each player's score and place after each night, the leader first.

    The minimum attendance is ignored, as nobody can reach it early on. Each night adds to running totals. Earlier
    nights are looked at again only by some tie-breaks, for the players who are level.
    """
    adding, runners = season_adding(rules, nights), dict[str, _Runner]()
    tie_breaks = {name: TIE_BREAKS[name].merit for name in rules["tie_breaks"]}
    for scores in scored_nights(rules, nights, adding, {} if scored is None else scored):
        for player, night in scores.items():
            if night.status == COUNTED:
                if player not in runners:
                    runners[player] = _Runner(rules, player, adding)
                runners[player].add(night)
        table = placed((runners[player] for player in sorted(runners)), tie_breaks)
        yield {entrant.player: RacePlace(entrant.score, entrant.place) for entrant in table}
