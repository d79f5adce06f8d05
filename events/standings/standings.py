"""Standings over any set of finished tables."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, TypedDict

from events.games.registry import find_game
from events.log.projection import Facts, existing
from events.nights.projections import Attendance
from events.ranking import places_by
from events.roster.players import current_id, merged_ids
from events.roster.projections import PLACEHOLDER, Player
from events.standings.projections import Result, Total
from events.standings.scales import Adding, Scored, adding_among

Measure = Literal["chips", "points", "margin"]


class Sums(TypedDict):
    tables: int
    wins: int
    margin: int
    chips: int
    points: int
    scale: str | None  # what `points` measure; None where they come from several games, and are no one figure
    unlike: bool  # some results are on another scale, so they are left out of `points` and margins decide


class StandingRow(Sums):
    player: str
    place: int


def totals_of(results: Iterable[Result]) -> list[Total]:
    return [Total(result.game, result.player, result.scale).plus(result) for result in results]


def sums(totals: Sequence[Total], adding: Adding) -> Sums:
    """Add up one player's totals. `adding` is that of everyone with whom they are compared."""
    tables = wins = margin = chips = points = 0
    for total in totals:
        tables += total.tables
        wins += total.wins
        margin += total.margin
        chips += total.chips
        points += adding.points(total)
    return Sums(
        tables=tables,
        wins=wins,
        margin=margin,
        chips=chips,
        points=points,
        scale=adding.scale if adding.is_one_figure else None,
        unlike=adding.leaves_out,
    )


def credited(facts: Facts, results: Iterable[Result]) -> list[Result]:
    """Credit each result to its player's current id, following merges. Results of blank seats are left out."""
    return [
        result if player == result.player else result._replace(player=player)
        for result in results
        if (player := _credited_player(facts, result.player))
    ]


def guests_among(facts: Facts, night: str) -> frozenset[str]:
    """Return the players who came to a night as guests, even if they have since become members."""
    guests = {current_id(facts, visit.player) for visit in facts.find(Attendance, night=night, guest=True)}
    return frozenset(guest for guest in guests if came_as_guest(facts, night, guest))


def came_as_guest(facts: Facts, night: str, player: str) -> bool:
    """Tell whether a player came to a night, and was a guest under every id with which they came."""
    visits = [visit for known in merged_ids(facts, player) if (visit := facts.get(Attendance, night, known))]
    return bool(visits) and all(visit.guest for visit in visits)


def measure_of(scope: Sequence[Scored]) -> Measure:
    """Choose the sum to rank by: what a single game is played for, or the margin among several games or scales."""
    games = {scored.game for scored in scope}
    if len(games) != 1 or adding_among(scope).leaves_out:
        return "margin"
    return find_game(games.pop()).plays_for


def standings(facts: Facts, totals: Iterable[Total]) -> list[StandingRow]:
    """Rank the players by the games' measure, and then by margin."""
    by_player = defaultdict(list)
    for total in totals:
        if player := _credited_player(facts, total.player):
            by_player[player].append(total)
    scope = [total for own in by_player.values() for total in own]
    measure, adding = measure_of(scope), adding_among(scope)
    rows = {player: sums(own, adding) for player, own in by_player.items()}
    places = places_by({player: (row[measure], row["margin"]) for player, row in rows.items()})
    in_order = sorted(rows, key=lambda player: (places[player], player))
    return [{"player": player, "place": places[player], **rows[player]} for player in in_order]


def _credited_player(facts: Facts, player_id: str) -> str | None:
    player = existing(facts, Player, player_id)
    if player.merged_into:
        player = existing(facts, Player, current_id(facts, player_id))
    return None if player.status == PLACEHOLDER else player.id
