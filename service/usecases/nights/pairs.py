"""The numbered pairs at a night of duplicate."""

from typing import TypedDict

from events.duplicate.projections import Pair
from events.nights.nights import find_night
from service.storage.read import Read
from service.usecases.callers import STAFF
from service.usecases.context import Context, query
from service.usecases.roster.names import NamedPlayer, named


class NumberedPair(TypedDict):
    pair: str
    players: list[NamedPlayer]


@query(*STAFF)
def list_pairs(_context: Context, log: Read, night_id: str) -> list[NumberedPair]:
    """List a duplicate night's numbered pairs, with or without a score."""
    pairs = sorted(log.find(Pair, night=find_night(log, night_id).id), key=lambda pair: (len(pair.pair), pair.pair))
    return [{"pair": pair.pair, "players": named(log, pair.players)} for pair in pairs if pair.players]
