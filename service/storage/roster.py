"""The roster, a page at a time."""

from collections.abc import Sequence

import sqlalchemy as sa

from events.roster.projections import Player
from service.storage.read import Read
from service.storage.schema import PROJECTIONS

_PLAYERS = PROJECTIONS[Player]


def unmerged_players(log: Read, statuses: Sequence[str], after: str, limit: int) -> list[Player]:
    players = _PLAYERS.table.c
    query = sa.select(*_PLAYERS.fields).where(
        players.club == log.club, players.status.in_(statuses), players.merged_into.is_(None), players.id > after
    )
    return [_PLAYERS.decode(row) for row in log.transaction.core.execute(query.order_by(players.id).limit(limit))]
