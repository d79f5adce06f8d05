"""Where each pair of a movement sits, for the wall."""

from events.duplicate.evening import in_play, pairs_of
from events.duplicate.evening_projections import NightMovement
from events.games.bridge.calls import SIDES
from events.nights.projections import Night
from service.storage.read import Read
from service.usecases.duplicate.evening_views import NextSeat, players_by_pair
from service.usecases.duplicate.own_play import evening_of
from service.usecases.roster.names import NamedPlayer


class PairSeat(NextSeat):
    players: list[NamedPlayer]


def pair_seats(log: Read, night: Night) -> list[PairSeat] | None:
    """List where each pair is playing, or plays next. None unless the night is open and has a movement."""
    movement = log.get(NightMovement, night.id)
    if movement is None or not night.is_open:
        return None
    evening, players = evening_of(log, movement), players_by_pair(log, night.id)
    return [
        PairSeat(
            pair=pair,
            players=players.get(pair, []),
            round=sitting.round,
            table=sitting.table,
            direction=SIDES[sitting.pairs.index(pair)],
        )
        for pair in pairs_of(movement)
        if (sitting := in_play(evening.of_pair(pair)))
    ]
