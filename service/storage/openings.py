"""Queries of the cash box and the chip case in the order of the nights' dates."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import sqlalchemy as sa

from events.books.openings import TillDecision, TillMove
from service.storage.read import Read
from service.storage.schema import PROJECTIONS
from service.storage.statements import Statement, given


class Place(NamedTuple):
    """Where a night stands among the others."""

    date: str
    opened_at: int


_DECISIONS, _MOVES = PROJECTIONS[TillDecision], PROJECTIONS[TillMove]
_DECISION, _MOVE = _DECISIONS.table.c, _MOVES.table.c
_PLACE = sa.tuple_(_DECISION.date, _DECISION.opened_at)
_MOVES_OF_DAY = Statement(
    sa.select(*_MOVES.fields).where(
        given(_MOVE.club), given(_MOVE.is_night), given(_MOVE.date), _MOVE.position >= sa.bindparam("first")
    )
)


def decision_before(log: Read, subject: str, place: Place) -> TillDecision | None:
    return _first(log, subject, tuple(place) > _PLACE, _DECISION.date.desc(), _DECISION.opened_at.desc())


def decisions_after(log: Read, subject: str, place: Place) -> Iterator[TillDecision]:
    """Yield the later nights' decisions on a subject, reading each only when it is reached."""
    while found := _first(log, subject, tuple(place) < _PLACE, _DECISION.date, _DECISION.opened_at):
        yield found
        place = Place(found.date, found.opened_at)


def moves_of_day(log: Read, date: str, is_night: bool, first: int = 0) -> list[TillMove]:
    """List the moves of one date's nights, or of its entries between nights, from a position on."""
    return list(map(_MOVES.decode, log.transaction.rows(_MOVES_OF_DAY, log.club, int(is_night), date, first)))


def _first(
    log: Read, subject: str, where: sa.ColumnElement[bool], *order: sa.ColumnElement[Any]
) -> TillDecision | None:
    query = sa.select(*_DECISIONS.fields).filter_by(club=log.club, subject=subject).where(where)
    found = log.transaction.core.execute(query.order_by(*order).limit(1)).first()
    return TillDecision._make(found) if found else None
