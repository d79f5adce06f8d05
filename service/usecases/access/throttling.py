"""Limits on wrong passwords and PINs.

One address runs out of attempts long before a login or a club does, so one stranger locks out only themselves.
"""

import math
from collections.abc import Mapping
from datetime import datetime, timedelta
from hashlib import sha256
from ipaddress import IPv6Address, IPv6Network

from events.refusal import Refusal
from service.storage.append import Write
from service.storage.credentials import Attempts, forget_old_attempts
from service.storage.read import Read
from service.usecases.installation import timestamp

WINDOW = timedelta(minutes=15)
MOST_FROM_ADDRESS = 10
MOST_FOR_LOGIN = 50
MOST_PINS_IN_CLUB = 100

Limits = Mapping[str, int]  # the most failures in a window, by counter


class Throttled(Refusal):
    """Too many wrong attempts. The same request may succeed later."""


def password_limits(login_key: str, address: str) -> Limits:
    return {_key("password from", _source(address)): MOST_FROM_ADDRESS, login_counter(login_key): MOST_FOR_LOGIN}


def pin_limits(address: str) -> Limits:
    return {_key("pin from", _source(address)): MOST_FROM_ADDRESS, _key("pin", ""): MOST_PINS_IN_CLUB}


def login_counter(login_key: str) -> str:
    return _key("password for", login_key)


def must_have_attempts_left(log: Read, limits: Limits, now: str) -> None:
    for key, most in limits.items():
        attempts = _current(log, key, now)
        if attempts and attempts.failures >= most:
            wait = _left_of(attempts, now)
            raise Throttled(
                "too_many_attempts",
                "There have been too many wrong attempts. Minutes to wait: {minutes}.",
                minutes=math.ceil(wait.total_seconds() / 60),
            ).adding(retry_after=math.ceil(wait.total_seconds()))


def count_failure(log: Write, limits: Limits) -> None:
    forget_old_attempts(log)
    for key in limits:
        attempts = _current(log, key, log.now) or Attempts(key, 0, timestamp(datetime.fromisoformat(log.now) + WINDOW))
        log.put(attempts._replace(failures=attempts.failures + 1))


def take_back_failure(log: Write, limits: Limits) -> None:
    """Uncount one failure. Clearing the whole count would let a user guess at other passwords without end."""
    for key in limits:
        if attempts := log.get(Attempts, key):
            log.put(attempts._replace(failures=max(0, attempts.failures - 1)))


def _current(log: Read, key: str, now: str) -> Attempts | None:
    """Get a count of failures whose window is still running.

    One that ends far ahead was made before the clock was set back, and is ignored so that it locks nobody out.
    """
    attempts = log.get(Attempts, key)
    return attempts if attempts and timedelta() < _left_of(attempts, now) <= 2 * WINDOW else None


def _left_of(attempts: Attempts, now: str) -> timedelta:
    return datetime.fromisoformat(attempts.until) - datetime.fromisoformat(now)


def _source(address: str) -> str:
    """Reduce an address to what attempts are counted by. For IPv6 that is its /64, which one subscriber holds."""
    try:
        parsed = IPv6Address(address)
    except ValueError:
        return address
    if parsed.ipv4_mapped:
        return str(parsed.ipv4_mapped)
    return address if parsed.is_link_local else str(IPv6Network((int(parsed), 64), strict=False))


def _key(counter: str, subject: str) -> str:
    # People type their password in the login's place, so that is not stored as it came.
    return sha256(f"{counter}\n{subject}".encode(errors="replace")).hexdigest()[:32]
