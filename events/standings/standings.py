"""Standings over any set of finished tables."""

from collections import defaultdict
from collections.abc import Iterable, Sequence, Set

from events.games.registry import find_game
from events.log.projection import Facts, existing
from events.nights.projections import Attendance
from events.ranking import places_by
from events.roster.players import current_id
from events.roster.projections import PLACEHOLDER, Player
from events.standings.projections import Result, Total
from events.wording import Json

SUMS = ("tables", "wins", "margin", "chips", "points")


def totals_of(results: Iterable[Result]) -> list[Total]:
    return [Total(result.game, result.player).plus(result) for result in results]


def sums(totals: Sequence[Total]) -> Json:
    return {name: sum(getattr(total, name) for total in totals) for name in SUMS}


def credited(facts: Facts, results: Iterable[Result]) -> list[Result]:
    """Each result under the player whose it now is. A blank seat's is nobody's."""
    return [result._replace(player=player) for result in results if (player := _owner(facts, result.player))]


def guests_among(facts: Facts, night: str) -> frozenset[str]:
    """Those who came to that night as guests, whatever they have become since."""
    visits = facts.find(Attendance, night=night)
    members = {current_id(facts, visit.player) for visit in visits if not visit.guest}
    return frozenset({current_id(facts, visit.player) for visit in visits} - members)


def measure_of(games: Set[str]) -> str:
    """What one game is played for. Several games, whose units differ, have only the margin in common."""
    return find_game(next(iter(games))).plays_for if len(games) == 1 else "margin"


def standings(facts: Facts, totals: Iterable[Total]) -> list[Json]:
    """By the games' measure, and then by margin."""
    by_player = defaultdict(list)
    for total in totals:
        if player := _owner(facts, total.player):
            by_player[player].append(total)
    measure = measure_of({total.game for own in by_player.values() for total in own})
    rows = {player: sums(own) for player, own in by_player.items()}
    places = places_by({player: (row[measure], row["margin"]) for player, row in rows.items()})
    in_order = sorted(rows, key=lambda player: (places[player], player))
    return [{"player": player, "place": places[player], **rows[player]} for player in in_order]


def _owner(facts: Facts, player_id: str) -> str | None:
    player = current_id(facts, player_id)
    return None if existing(facts, Player, player).status == PLACEHOLDER else player
