"""What a change at one table does beyond it: to the night's and the season's standings, and to prizes."""

from collections import Counter
from collections.abc import Iterable

from events.wording import Json
from service.storage.read import Read
from service.usecases.books.prizes import prizes_due
from service.usecases.standings.standings import night_standings, season_standings_of_night


def figures_of(log: Read, night: str) -> Json:
    """Each player's figures. They hold no words, so they are the same in every language."""
    prizes = Counter[str]()
    for row in prizes_due(log, night):
        prizes[row["player"]] += row["awarded"]
    return {
        "night_standings": _by_player(night_standings(log, night), "place", "chips", "points"),
        "season_standings": _by_player(season_standings_of_night(log, night) or (), "place", "score"),
        "prizes": {player: {"cash": cash} for player, cash in prizes.items() if cash},
    }


def consequences(before: Json, after: Json) -> Json:
    """The rows that differ, each with its `before` and `after`."""
    return {
        subject: [
            {"player": player, "before": before[subject].get(player), "after": after[subject].get(player)}
            for player in after[subject] | before[subject]
            if before[subject].get(player) != after[subject].get(player)
        ]
        for subject in after
    }


def _by_player(rows: Iterable[Json], *fields: str) -> Json:
    return {row["player"]: {field: row[field] for field in fields} for row in rows}
