"""The ways to come by a token. Whichever is taken, `authenticate` tells who holds it."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from events.access.projections import ACCOUNT
from events.refusal import Forbidden, NotFound, Unauthenticated
from events.texts import name_key
from events.wording import Json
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

SESSION_LIFE = timedelta(days=30)


def sign_in(installation: Installation, club_name: str, login: str, password: str, address: str) -> str:
    """A token for one device. `address` is where the request came from."""
    club_id = installation.find_club(club_name)
    account = _proved_user(installation, club_id, login, password, address) if club_id else None
    if club_id and account:
        with _unlogged(installation, club_id) as log:
            # An admin may have changed the account while its password was being checked.
            if log.get(User, account.id) == account:
                return start_session(log, account)
    raise Unauthenticated("bad_login", "The login or the password is wrong.")


def sign_out(context: Context) -> bool:
    """End this device's session. Other tokens are shared or kept on purpose, so they stay good."""
    if context.caller.is_user and context.caller.token:
        with _unlogged(context.installation, context.club_id) as log:
            log.delete(Credential, digest_of(context.caller.token))
    return context.caller.is_user


def change_password(context: Context, current: str, password: str, address: str) -> Json:
    """Change one's own password. Other devices are signed out."""
    context.caller.must_have(*STAFF)
    with context.installation.database.reading() as transaction:
        account = Read(transaction, context.club_id).get(User, context.caller.actor)
    if account is None:
        raise NotFound("no_account", "This token belongs to no account, so it has no password.")
    password_hash = hash_password(password)
    # A retry finds the new password already in place.
    known = (current, password) if context.idempotency else (current,)
    if not any(_proved_user(context.installation, context.club_id, account.login, typed, address) for typed in known):
        raise Forbidden("wrong_password", "The present password is wrong.").adding(field="current")
    return store_password(hiding_password(context), account.id, password_hash)


def enter_table(installation: Installation, club_name: str, pin: str, address: str) -> str:
    """A scorer's token, for a table's PIN or the secret in its QR code. A secret is too long to guess: no limit."""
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
    """Sessions and counts of attempts are stored, and are no part of the club's history."""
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
    """The attempt counts as a failure while the slow check runs, so that many at once gain nothing."""
    limits = throttling.password_limits(name_key(login), address)
    with _attempt(installation, club_id, limits) as log:
        throttling.count_failure(log, limits)
        account = user_named(log, login)
    if not password_matches(password, account.password_hash if account and not account.disabled else None):
        return None
    with _unlogged(installation, club_id) as log:
        throttling.take_back_failure(log, limits)
    return account


def start_session(log: Write, account: User) -> str:
    for session in log.find(Credential, actor=account.id):
        if session.expires and session.expires <= log.now:
            log.delete(Credential, session.digest)
    token, expires = new_token(), timestamp(datetime.fromisoformat(log.now) + SESSION_LIFE)
    log.put(Credential(digest_of(token), account.id, account.roles, account.player, None, ACCOUNT, log.now, expires))
    return token
