"""What a change at one table does beyond it: to the night, the season, competitions and prizes."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping
from typing import NamedTuple, TypedDict

from events.nights.nights import find_night
from events.standings.events import POINTS
from events.standings.season_table import NightResults, ScoredNights, in_decimals, season_table
from events.standings.seasons import main_season
from events.standings.standings import StandingRow
from service.storage.read import Read
from service.usecases.books.competition_prizes import awarded_in
from service.usecases.books.prize_lists import prize_lists
from service.usecases.competitions.consequences import ChangedCut, CompetitionFigures, changed_cuts, competition_figures
from service.usecases.competitions.seasons import counting_for
from service.usecases.standings.standings import night_standings, season_results

PlayerFigures = Mapping[str, int | float | str | None]  # such as one player's `place`, `chips` and `points`


class NightFigures(NamedTuple):
    """Each player's figures. They hold no words, so they are the same in every language."""

    night_standings: dict[str, PlayerFigures]
    season_standings: dict[str, PlayerFigures]
    prizes: dict[str, PlayerFigures]
    competitions: dict[str, CompetitionFigures]
    season_nights: list[NightResults]
    scored: ScoredNights  # of those nights


class ChangedFigures(TypedDict):
    player: str
    before: PlayerFigures | None
    after: PlayerFigures | None


class ChangedCompetition(TypedDict):
    competition: str
    name: str
    standings: list[ChangedFigures]
    cuts: list[ChangedCut]


class Consequences(TypedDict):
    night_standings: list[ChangedFigures]
    season_standings: list[ChangedFigures]
    prizes: list[ChangedFigures]
    competitions: list[ChangedCompetition]


def figures_of(
    log: Read, night: str, *, only: Container[str] | None = None, earlier: NightFigures | None = None
) -> NightFigures:
    """Read a night's figures, with those of its seasons and competitions, or `only` of some of these.

    `season_standings` are its main season's. Any other season is among the competitions. Given the night's
    `earlier` figures, under the same rules, it scores again only those nights of the season that have changed.
    """
    found = find_night(log, night)
    wanted = [one for one in counting_for(log, found) if only is None or one in only]
    prizes = Counter[str]()
    for listed in prize_lists(log, night).values():
        prizes.update(dict.fromkeys(listed.due, 0) | listed.awarded)  # in the order of their places
    for competition in wanted:
        prizes.update(awarded_in(log, competition))
    tonight, main = night_standings(log, night), main_season(log, found.date)
    nights = season_results(log, main) if main and main.id in wanted else []
    scored = _still_scored(earlier, nights) if earlier else {}
    season = season_table(main.rules, nights, scored) if main and main.id in wanted else []
    return NightFigures(
        {row["player"]: _night_figures(row) for row in tonight},
        {one.player: {"place": one.place, "score": float(in_decimals(one.score))} for one in season},
        {player: {"cash": cash} for player, cash in prizes.items() if cash},
        competition_figures(log, (one for one in wanted if not main or one != main.id)),
        nights,
        scored,
    )


def _still_scored(earlier: NightFigures, nights: list[NightResults]) -> ScoredNights:
    """Keep the scores of the nights that have the same results, and the same number in the season."""
    same = {now.night for was, now in zip(earlier.season_nights, nights, strict=False) if was == now}
    return {(night, adding): scores for (night, adding), scores in earlier.scored.items() if night in same}


def _night_figures(row: StandingRow) -> PlayerFigures:
    """Pick a player's figures of the night. The `scale` is given where their points are percentages or the like."""
    figures = {"place": row["place"], "chips": row["chips"], "points": row["points"]}
    return figures if row["scale"] in (None, POINTS) else {**figures, "scale": row["scale"]}


def consequences(before: NightFigures, after: NightFigures) -> Consequences:
    """List the players whose figures differ, each with their `before` and `after`."""
    return Consequences(
        night_standings=_changed(before.night_standings, after.night_standings),
        season_standings=_changed(before.season_standings, after.season_standings),
        prizes=_changed(before.prizes, after.prizes),
        competitions=list(_changed_competitions(before, after)),
    )


def players_in(followed: Consequences) -> Iterator[str]:
    """List everyone whom these consequences name."""
    yield from (
        row["player"] for row in (*followed["night_standings"], *followed["season_standings"], *followed["prizes"])
    )
    for competition in followed["competitions"]:
        yield from (row["player"] for row in competition["standings"])
        for cut in competition["cuts"]:
            yield from (player for entrant in (*cut["should_have"], *cut["should_not_have"]) for player in entrant)


def _changed_competitions(before: NightFigures, after: NightFigures) -> Iterator[ChangedCompetition]:
    for competition, now in after.competitions.items():
        was = before.competitions[competition]
        standings, cuts = _changed(was.standings, now.standings), list(changed_cuts(was, now))
        if standings or cuts:
            yield ChangedCompetition(competition=competition, name=now.name, standings=standings, cuts=cuts)


def _changed(before: Mapping[str, PlayerFigures], after: Mapping[str, PlayerFigures]) -> list[ChangedFigures]:
    return [
        ChangedFigures(player=player, before=before.get(player), after=after.get(player))
        for player in {**after, **before}
        if before.get(player) != after.get(player)
    ]
