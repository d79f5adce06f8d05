"""Nights in the order of their dates."""

import sqlalchemy as sa

from events.duplicate.evening_projections import NightMovement
from events.nights.projections import Night
from events.standings.projections import Publication
from service.storage.read import Read
from service.storage.schema import PROJECTIONS

_NIGHTS = PROJECTIONS[Night]


def latest_nights(
    log: Read,
    limit: int,
    *,
    until: str | None = None,
    before: Night | None = None,
    is_open: bool | None = None,
    published: bool = False,
    cancelled: bool = False,
) -> list[Night]:
    """List nights, latest first: those that were held, or with `cancelled` the others.

    `until` is the last date that counts. `published` keeps those with a version that has not been withdrawn.
    """
    nights = _NIGHTS.table.c
    query = sa.select(*_NIGHTS.fields).where(nights.club == log.club).order_by(nights.date.desc(), nights.id.desc())
    query = query.where(nights.cancelled_at.is_not(None) if cancelled else nights.cancelled_at.is_(None))
    if until:
        query = query.where(nights.date <= until)
    if before:
        query = query.where(sa.tuple_(nights.date, nights.id) < (before.date, before.id))
    if is_open is not None:
        query = query.where(nights.closed_at.is_(None) if is_open else nights.closed_at.is_not(None))
    if published:
        versions = PROJECTIONS[Publication].table.c
        stands = (versions.club == nights.club, versions.night == nights.id, versions.withdrawn_at.is_(None))
        query = query.where(sa.exists().where(*stands))
    return [_NIGHTS.decode(row) for row in log.transaction.core.execute(query.limit(limit))]


def latest_movement(log: Read) -> NightMovement | None:
    """Find the movement of the latest night that has one."""
    nights, movements = _NIGHTS.table.c, PROJECTIONS[NightMovement].table.c
    query = sa.select(nights.id).where(
        nights.club == log.club, movements.club == log.club, movements.night == nights.id
    )
    night = log.transaction.core.scalar(query.order_by(nights.date.desc(), nights.id).limit(1))
    return log.get(NightMovement, night) if night else None


def nights_after(log: Read, night: Night) -> list[Night]:
    """List the nights that follow one in the order of their dates, cancelled ones too."""
    nights = _NIGHTS.table.c
    query = sa.select(*_NIGHTS.fields).where(
        nights.club == log.club, sa.tuple_(nights.date, nights.id) > (night.date, night.id)
    )
    return [_NIGHTS.decode(row) for row in log.transaction.core.execute(query)]
