"""What a change at one table does to the competitions of its night."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, TypedDict

from events.competitions.progress import Progress
from events.competitions.projections import Competition
from events.standings.season_table import in_decimals
from service.storage.read import Read
from service.usecases.competitions.seasons import competition_or_season
from service.usecases.roster.names import NAMELESS
from service.usecases.standings.standings import competition_standings


class ChangedCut(TypedDict):
    """A round that the results would have given to others. With both lists empty, it is right again."""

    round: int
    should_have: list[list[str]]  # each entrant's players
    should_not_have: list[list[str]]


class CompetitionFigures(NamedTuple):
    name: str
    standings: dict[str, Mapping[str, int | float | None]]  # each player's `place` and `score`
    wrong_cuts: dict[int, ChangedCut]


def competition_figures(log: Read, competitions: Iterable[str]) -> dict[str, CompetitionFigures]:
    found = (competition_or_season(log, competition) for competition in competitions)
    return {one.id: _figures(log, one) for one in found if not one.cancelled}


def changed_cuts(before: CompetitionFigures, after: CompetitionFigures) -> Iterator[ChangedCut]:
    for round_ in sorted({*before.wrong_cuts, *after.wrong_cuts}):
        if before.wrong_cuts.get(round_) != after.wrong_cuts.get(round_):
            yield after.wrong_cuts.get(round_) or ChangedCut(round=round_, should_have=[], should_not_have=[])


def _figures(log: Read, competition: Competition) -> CompetitionFigures:
    figures = CompetitionFigures(log.text(competition.name) or NAMELESS, {}, {})
    if competition.plan is None:
        for row in competition_standings(log, competition.id):
            figures.standings[row["player"]] = {"place": row["place"], "score": row["score"]}
        return figures
    progress = Progress(log, competition)
    entries = progress.entrants.by_id
    for place, _, line in progress.standings:
        for player in entries[line.entrant].players:
            figures.standings[player] = {"place": place, "score": float(in_decimals(line.score))}
    for wrong in progress.wrong_cuts():
        figures.wrong_cuts[wrong.round] = ChangedCut(
            round=wrong.round,
            should_have=[entries[one].players for one in wrong.should_have],
            should_not_have=[entries[one].players for one in wrong.should_not_have],
        )
    return figures
