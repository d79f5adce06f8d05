"""What a change at one table does beyond it: to the night's and the season's standings, and to prizes."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple, TypedDict

from service.storage.read import Read
from service.usecases.books.prizes import prizes_due
from service.usecases.standings.standings import night_standings, season_standings_of_night

PlayerFigures = Mapping[str, int | float | None]  # such as one player's `place`, `chips` and `points`


class NightFigures(NamedTuple):
    """Each player's figures. They hold no words, so they are the same in every language."""

    night_standings: dict[str, PlayerFigures]
    season_standings: dict[str, PlayerFigures]
    prizes: dict[str, PlayerFigures]


class ChangedFigures(TypedDict):
    player: str
    before: PlayerFigures | None
    after: PlayerFigures | None


class Consequences(TypedDict):
    night_standings: list[ChangedFigures]
    season_standings: list[ChangedFigures]
    prizes: list[ChangedFigures]


def figures_of(log: Read, night: str, *, with_season: bool = True) -> NightFigures:
    prizes = Counter[str]()
    for prize in prizes_due(log, night):
        prizes[prize["player"]] += prize["awarded"]
    tonight, season = night_standings(log, night), season_standings_of_night(log, night) if with_season else None
    return NightFigures(
        {row["player"]: {"place": row["place"], "chips": row["chips"], "points": row["points"]} for row in tonight},
        {row["player"]: {"place": row["place"], "score": row["score"]} for row in season or ()},
        {player: {"cash": cash} for player, cash in prizes.items() if cash},
    )


def consequences(before: NightFigures, after: NightFigures) -> Consequences:
    """List the players whose figures differ, each with their `before` and `after`."""
    return Consequences(
        night_standings=_changed(before.night_standings, after.night_standings),
        season_standings=_changed(before.season_standings, after.season_standings),
        prizes=_changed(before.prizes, after.prizes),
    )


def _changed(before: dict[str, PlayerFigures], after: dict[str, PlayerFigures]) -> list[ChangedFigures]:
    return [
        ChangedFigures(player=player, before=before.get(player), after=after.get(player))
        for player in after | before
        if before.get(player) != after.get(player)
    ]
