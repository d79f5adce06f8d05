"""Signing in with a password or a PIN, which gives a token, and signing out."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from events.access.projections import ACCOUNT
from events.refusal import Forbidden, NotFound, Unauthenticated
from events.texts import caseless
from service.storage.append import Write
from service.storage.credentials import Credential, User
from service.storage.read import Read
from service.usecases.access import throttling
from service.usecases.access.authentication import TABLE_NOT_OPEN, TOKEN_PREFIX, authenticate, digest_of, new_token
from service.usecases.access.passwords import hash_password, password_matches
from service.usecases.access.table_passes import pass_with_pin
from service.usecases.access.users import hiding_password, store_password, user_named
from service.usecases.callers import ANYONE, STAFF
from service.usecases.context import Context
from service.usecases.installation import Installation, timestamp
from service.usecases.replies import Appended

SESSION_LIFE = timedelta(days=30)


def sign_in(installation: Installation, club_name: str, login: str, password: str, address: str) -> str:
    """Check a login and password, and return a token for one device. `address` is where the request came from."""
    club_id = installation.find_club(club_name)
    user = _proved_user(installation, club_id, login, password, address) if club_id else None
    if club_id and user:
        with _unlogged(installation, club_id) as log:
            # An admin may have changed the user while their password was being checked.
            if log.get(User, user.id) == user:
                return start_session(log, user)
    raise Unauthenticated("bad_login", "The login or the password is wrong.")


def sign_out(context: Context) -> bool:
    """End this device's session. Other tokens are shared or kept on purpose, so they stay good."""
    if context.caller.is_user and context.caller.token:
        with _unlogged(context.installation, context.club_id) as log:
            log.delete(Credential, digest_of(context.caller.token))
    return context.caller.is_user


def change_password(context: Context, current: str, password: str, address: str) -> Appended:
    """Change one's own password. Other devices are signed out."""
    context.caller.must_have(*STAFF)
    with context.installation.database.reading() as transaction:
        user = Read(transaction, context.club_id).get(User, context.caller.actor)
    if user is None:
        raise NotFound("no_account", "This token belongs to no account, so it has no password.")
    password_hash = hash_password(password)
    # A retry finds the new password already in place.
    known = (current, password) if context.idempotency else (current,)
    if not any(_proved_user(context.installation, context.club_id, user.login, typed, address) for typed in known):
        raise Forbidden("wrong_password", "The present password is wrong.").adding(field="current")
    return store_password(hiding_password(context), user.id, password_hash)


def enter_table(installation: Installation, club_name: str, pin: str, address: str) -> str:
    """Return a scorer's token for a table's PIN, or for the secret in its QR code.

    Only attempts at a PIN are limited, since a secret is too long to guess.
    """
    if pin.startswith(TOKEN_PREFIX):
        try:
            if authenticate(installation, club_name, pin).caller.table:
                return pin
        except Unauthenticated as refusal:
            if refusal.rule == TABLE_NOT_OPEN:
                raise
        raise Unauthenticated("bad_code", "This QR code is no longer good. Ask the director for tonight's card.")
    if club_id := installation.find_club(club_name):
        limits = throttling.pin_limits(address)
        with _attempt(installation, club_id, limits) as log:
            if found := pass_with_pin(log, "".join(pin.split())):
                return found.secret
            throttling.count_failure(log, limits)
    raise Unauthenticated("bad_pin", "No table has this PIN tonight. Look at the table's card, or scan its QR code.")


@contextmanager
def _unlogged(installation: Installation, club_id: str) -> Iterator[Write]:
    """Open a write for sessions and counts of attempts, which are stored but are no part of the club's history."""
    with installation.database.writing() as transaction:
        log = Write(transaction, club_id, ANYONE.actor, installation.now())
        yield log
        log.flush()


@contextmanager
def _attempt(installation: Installation, club_id: str, limits: throttling.Limits) -> Iterator[Write]:
    # Asked first without the lock, so that a flood of refused attempts does not hold up the tables.
    with installation.database.reading() as transaction:
        throttling.must_have_attempts_left(Read(transaction, club_id), limits, installation.now())
    with _unlogged(installation, club_id) as log:
        throttling.must_have_attempts_left(log, limits, log.now)
        yield log


def _proved_user(installation: Installation, club_id: str, login: str, password: str, address: str) -> User | None:
    """Return the user with this login and password, or None.

    The attempt counts as a failure while the slow check runs, so that many attempts at once gain nothing.
    """
    limits = throttling.password_limits(caseless(login), address)
    with _attempt(installation, club_id, limits) as log:
        throttling.count_failure(log, limits)
        user = user_named(log, login)
    if not password_matches(password, user.password_hash if user and not user.disabled else None):
        return None
    with _unlogged(installation, club_id) as log:
        throttling.take_back_failure(log, limits)
    return user


def start_session(log: Write, user: User) -> str:
    for session in log.find(Credential, actor=user.id):
        if session.expires and session.expires <= log.now:
            log.delete(Credential, session.digest)
    token, expires = new_token(), timestamp(datetime.fromisoformat(log.now) + SESSION_LIFE)
    log.put(Credential(digest_of(token), user.id, user.roles, user.player, None, ACCOUNT, log.now, expires))
    return token
