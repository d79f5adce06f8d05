"""The HTTP status of each kind of refusal, for the API and the pages alike."""

from http import HTTPStatus

from events.refusal import Forbidden, NotFound, Refusal, Stale, TooLarge, Unauthenticated, Unavailable
from service.usecases.access.throttling import Throttled


class TurnedAway(Refusal):
    """The gateway had no room for a request. Unlike a failure of the database, the cause may be told to anyone."""


STATUSES = {
    Unauthenticated: HTTPStatus.UNAUTHORIZED,
    Forbidden: HTTPStatus.FORBIDDEN,
    NotFound: HTTPStatus.NOT_FOUND,
    Stale: HTTPStatus.CONFLICT,
    TooLarge: HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    Throttled: HTTPStatus.TOO_MANY_REQUESTS,
    Unavailable: HTTPStatus.SERVICE_UNAVAILABLE,
    TurnedAway: HTTPStatus.SERVICE_UNAVAILABLE,
}


def status_of(refusal: Refusal) -> HTTPStatus:
    return next((STATUSES[kind] for kind in type(refusal).__mro__ if kind in STATUSES), HTTPStatus.UNPROCESSABLE_ENTITY)
