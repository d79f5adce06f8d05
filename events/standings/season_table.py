"""A season's table, in exact arithmetic, with the reason for every place."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import accumulate, groupby
from math import lcm
from operator import itemgetter
from typing import Any, NamedTuple

from events.refusal import Refusal
from events.standings.events import SeasonRules
from events.standings.projections import Result
from events.standings.scales import Adding, adding_among
from events.standings.season_formulas import Formula, find_formula, fraction
from events.standings.seasons import AVERAGE, BEST, METHOD
from events.wording import Sentence, say

COUNTED, DROPPED, AS_GUEST, EXTRA = STATUSES = ("counted", "dropped", "guest", "extra")


class PairPlace(NamedTuple):
    """A result of a duplicate ranking counted in pairs, so that a partner is no opponent."""

    place: int
    tied: int
    table_size: int


def pair_places(places: Iterable[int]) -> dict[int, PairPlace]:
    """Turn the places of all the players of a ranking into those of their pairs."""
    sharing = {place: (players + 1) // 2 for place, players in sorted(Counter(places).items())}
    above, size = accumulate(sharing.values(), initial=0), sum(sharing.values())
    return {place: PairPlace(1 + next(above), tied, size) for place, tied in sharing.items()}


class NightResults(NamedTuple):
    """One night's results, with merged players under one id."""

    night: str
    date: str
    results: Sequence[Result]
    guests: frozenset[str]
    in_pairs: Mapping[str, Mapping[int, PairPlace]] = {}  # for each duplicate ranking, by a player's place


class NightScore(NamedTuple):
    night: str
    date: str
    score: Fraction
    results: Sequence[Result]
    status: str = COUNTED


@dataclass
class Entrant:
    player: str
    nights: list[NightScore]  # in the order played
    score: Fraction
    adding: Adding  # of the whole season
    place: int | None = None  # None while short of the minimum attendance
    level_with: list[str] = field(default_factory=list)  # the others with this score
    tie_break: str | None = None  # the tie-break that finally gave this player a place of their own

    def having(self, *statuses: str) -> list[NightScore]:
        return [night for night in self.nights if night.status in statuses]

    @property
    def played(self) -> list[NightScore]:
        return self.having(COUNTED, DROPPED)

    @property
    def best_first(self) -> list[Fraction]:
        """The scores of the nights played, the highest first."""
        return _best_first(self.played)

    @property
    def results(self) -> list[Result]:
        return [result for night in self.played for result in night.results]


Merit = Callable[[Entrant, Sequence[Entrant]], Any]  # of one among those still level; higher is better


class TieBreak(NamedTuple):
    merit: Merit
    about: Sentence


def _head_to_head(entrant: Entrant, level: Sequence[Entrant]) -> int:
    own = {result.table_id: result.place for result in entrant.results}
    met = [result for other in level if other is not entrant for result in other.results if result.table_id in own]
    return sum((own[result.table_id] < result.place) - (own[result.table_id] > result.place) for result in met)


def _best_first(nights: Iterable[NightScore]) -> list[Fraction]:
    return sorted((night.score for night in nights), key=sort_key, reverse=True)


TIE_BREAKS = {
    "best_night": TieBreak(lambda one, _: one.best_first, say("the best night, then the next best")),
    "best_dropped": TieBreak(lambda one, _: _best_first(one.having(DROPPED)), say("the best dropped night")),
    "last_night": TieBreak(lambda one, _: one.played[-1].score, say("the score of the last night played")),
    "nights": TieBreak(lambda one, _: len(one.played), say("the number of nights played")),
    "wins": TieBreak(lambda one, _: sum(result.place == 1 for result in one.results), say("the number of tables won")),
    "head_to_head": TieBreak(_head_to_head, say("their places at the tables where they met")),
    "points": TieBreak(lambda one, _: sum(map(one.adding.merit, one.results)), say("the points scored at tables")),
}


ScoredNights = dict[tuple[str, Adding], dict[str, NightScore]]


def season_table(
    rules: SeasonRules, nights: Sequence[NightResults], scored: ScoredNights | None = None
) -> list[Entrant]:
    """Rank the players, with the unranked last. `nights` are those with results, in the order played.

    To rank one season as it stood after each of several nights, pass the same `scored`, and no night is scored twice.
    """
    adding, scores = season_adding(rules, nights), defaultdict(list)
    for night in scored_nights(rules, nights, adding, {} if scored is None else scored):
        for player, score in night.items():
            scores[player].append(score)
    return _table(rules, scores, adding)


def sort_key(score: Fraction) -> tuple[float, Fraction]:
    """Give a key that sorts exactly as the score does. Fractions are slow to compare, and the float mostly decides."""
    return score.numerator / score.denominator, score


def season_adding(rules: SeasonRules, nights: Sequence[NightResults]) -> Adding:
    return adding_among(result for night in nights[: rules["of"]] for result in night.results)


def rests_on_points(rules: SeasonRules) -> bool:
    return "points" in (rules["formula"]["name"], *rules["tie_breaks"])


def scored_nights(
    rules: SeasonRules, nights: Sequence[NightResults], adding: Adding, scored: ScoredNights
) -> Iterator[dict[str, NightScore]]:
    """Yield each night's scores, by player."""
    if rules["method"] != METHOD:
        raise Refusal("unknown_formula", "The rules of this season need a newer Cardnight.")
    formula = find_formula(rules["formula"]["name"], rules["formula"]["version"])
    for number, night in enumerate(nights, start=1):
        if (night.night, adding) not in scored:
            status = EXTRA if number > (rules["of"] or number) else COUNTED
            scored[night.night, adding] = _one_night(rules, formula, night, adding, status)
        yield scored[night.night, adding]


def _one_night(
    rules: SeasonRules, formula: Formula, night: NightResults, adding: Adding, status: str
) -> dict[str, NightScore]:
    by_player, scores = defaultdict(list), {}
    for result in night.results:
        by_player[result.player].append(result)
    for player, results in by_player.items():
        alike = (_among_opponents(night, result) for result in results)
        if adding.leaves_out:
            alike = (result._replace(points=adding.merit(result)) for result in alike)
        score = _combined([formula.points(result, rules["formula"]) for result in alike], rules["per_night"])
        is_left_out = player in night.guests and not rules["guests"]
        scores[player] = NightScore(night.night, night.date, score, results, AS_GUEST if is_left_out else status)
    return scores


def _among_opponents(night: NightResults, result: Result) -> Result:
    places = night.in_pairs.get(result.table_id)
    return result._replace(**places[result.place]._asdict()) if places else result


def _combined(scores: Sequence[Fraction], how: str) -> Fraction:
    if how == BEST or len(scores) == 1:
        return max(scores)
    # Adding fractions one by one reduces each partial sum, which is several times slower.
    common = lcm(*(score.denominator for score in scores))
    total = sum(score.numerator * (common // score.denominator) for score in scores)
    return fraction(total, common * (len(scores) if how == AVERAGE else 1))


def _table(rules: SeasonRules, scores: Mapping[str, Sequence[NightScore]], adding: Adding) -> list[Entrant]:
    entrants = [
        _entrant(rules, player, nights, adding)
        for player, nights in sorted(scores.items())
        if any(night.status == COUNTED for night in nights)
    ]
    entrants.sort(key=lambda entrant: sort_key(entrant.score), reverse=True)
    qualified = [entrant for entrant in entrants if len(entrant.played) >= rules["minimum_nights"]]
    ranked = placed(qualified, {name: TIE_BREAKS[name].merit for name in rules["tie_breaks"]})
    return ranked + [entrant for entrant in entrants if entrant.place is None]


def placed(entrants: Iterable[Entrant], tie_breaks: Mapping[str, Merit]) -> list[Entrant]:
    """Give entrants their places, by score and then by each tie-break in turn, and return them best first."""
    ranked: list[Entrant] = []
    keyed = sorted(((sort_key(one.score), one) for one in entrants), key=itemgetter(0), reverse=True)
    for _, same_score in groupby(keyed, itemgetter(0)):
        level = [entrant for _, entrant in same_score]
        for entrant in level:
            entrant.level_with = [other.player for other in level if other is not entrant]
        for sharing in _break_ties(level, list(tie_breaks.items())):
            for entrant in sharing:
                entrant.place = len(ranked) + 1
            ranked += sharing
    return ranked


def _entrant(rules: SeasonRules, player: str, nights: Sequence[NightScore], adding: Adding) -> Entrant:
    """Total a player's best nights, and mark the rest as dropped. Of two equal nights, the later is dropped."""
    eligible = [night for night in nights if night.status == COUNTED]
    if len(eligible) > (rules["best"] or len(eligible)):
        eligible.sort(key=lambda night: sort_key(night.score), reverse=True)
    counted = eligible[: rules["best"]]
    dropped = {night.night for night in eligible[len(counted) :]}
    marked = [night._replace(status=DROPPED) if night.night in dropped else night for night in nights]
    return Entrant(player, marked, _combined([night.score for night in counted], rules["total"]), adding)


def _break_ties(level: list[Entrant], tie_breaks: Sequence[tuple[str, Merit]]) -> Iterator[list[Entrant]]:
    """Split players with equal scores into groups that share a place, best first.

    Each tie-break looks only at those whom the earlier ones left level.
    """
    if len(level) == 1 or not tie_breaks:
        yield level
        return
    name, merit = tie_breaks[0]
    merits = {entrant.player: merit(entrant, level) for entrant in level}
    ordered = sorted(level, key=lambda entrant: merits[entrant.player], reverse=True)
    for _, same_merit in groupby(ordered, lambda entrant: merits[entrant.player]):
        group = list(same_merit)
        if len(group) == 1:
            group[0].tie_break = name
        yield from _break_ties(group, tie_breaks[1:])


def explanation(rules: SeasonRules, entrant: Entrant, *, lists_nights: bool = True) -> Iterator[Sentence]:
    if entrant.adding.leaves_out and rests_on_points(rules):
        yield say(
            "Points, percentages and IMPs cannot be added together, "
            "so each table counts the opponents beaten, less the opponents lost to."
        )
    wording = {
        COUNTED: say("Counted: {nights}."),
        DROPPED: say("Dropped, as outside the best {best}: {nights}."),
        AS_GUEST: say("Not counted, as played by a guest: {nights}."),
        EXTRA: say("Not counted, as later than night {of} of the season: {nights}."),
    }
    for status, sentence in wording.items():
        if lists_nights and (nights := entrant.having(status)):
            listed = [say("{score} on {date}", score=in_decimals(night.score), date=night.date) for night in nights]
            yield sentence._replace(facts={"nights": listed, "best": rules["best"], "of": rules["of"]})
    if entrant.place is None:
        yield say(
            "Not ranked. Nights played: {played}. Nights needed: {needed}.",
            played=len(entrant.played),
            needed=rules["minimum_nights"],
        )
    elif entrant.tie_break:
        yield say(
            "Level with {players}. The tie was broken by {tie_break}.",
            players=entrant.level_with,
            tie_break=TIE_BREAKS[entrant.tie_break].about,
        )
    elif entrant.level_with:
        yield say("Level with {players}. The tie-breaks leave this place shared.", players=entrant.level_with)


def in_decimals(score: Fraction) -> str:
    """Format a score to at most two decimals, rounding halves away from zero. Ranking uses the exact score."""
    whole, hundredths = divmod((200 * abs(score.numerator) + score.denominator) // (2 * score.denominator), 100)
    sign = "-" if score.numerator < 0 and (whole or hundredths) else ""
    return f"{sign}{whole}.{hundredths:02}".rstrip("0").rstrip(".")
