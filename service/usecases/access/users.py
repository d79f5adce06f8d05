"""Users, who are the staff that sign in. Each has a login, a password, roles, and perhaps a place on the roster."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypedDict, Unpack

from events.access.events import ACCESS_CHANGED, ACCESS_GRANTED, PASSWORD_SET, AccessChanged, AccessGranted
from events.access.projections import ACCOUNT
from events.log.event_type import NoData
from events.refusal import NotFound, Refusal
from events.roster.players import current_player
from events.texts import caseless, clean_name
from events.wording import Code, quoted
from service.storage.append import Write
from service.storage.credentials import Attempts, Credential, User
from service.storage.read import Read
from service.usecases.access.authentication import digest_of, drop_credentials
from service.usecases.access.passwords import hash_password, stretch
from service.usecases.access.throttling import login_counter
from service.usecases.callers import ADMIN, STAFF
from service.usecases.context import Context, command, query
from service.usecases.paging import PAGE_SIZE, Page, page_of
from service.usecases.replies import Appended, Created


class UserChanges(TypedDict, total=False):
    login: str
    roles: list[str]
    player: str | None  # None unties the user from the roster
    disabled: bool


class ListedUser(TypedDict):
    id: str
    login: str
    roles: list[str]
    player: str | None
    disabled: bool


def add_user(context: Context, login: str, password: str, roles: Iterable[str], player: str | None = None) -> Created:
    context.caller.must_have(ADMIN)
    # Hashing is slow on purpose, so it is done before the club's log is locked.
    return _add_user(hiding_password(context), login, hash_password(password), roles, player)


@command(ADMIN)
def _add_user(
    _context: Context, log: Write, login: str, password_hash: str, roles: Iterable[str], player: str | None
) -> Created:
    return {"id": enrol_user(log, login, password_hash, roles, player).id}


def enrol_user(log: Write, login: str, password_hash: str, roles: Iterable[str], player: str | None = None) -> User:
    login = _free_login(log, login)
    player = player and current_player(log, player).id
    user = User(log.new_id("a"), login, caseless(login), password_hash, staff_roles(roles), player or None, False)
    grant = AccessGranted(kind=ACCOUNT, roles=user.roles, player=user.player)
    log.append(user.id, ACCESS_GRANTED, grant, {"name": login})
    log.put(user)
    return user


@command(ADMIN)
def change_user(_context: Context, log: Write, /, user_id: str, **changes: Unpack[UserChanges]) -> Appended:
    """Change a user's login, roles or player, or disable them. Devices that are signed in follow at once."""
    user = before = _find_user(log, user_id)
    if "login" in changes:
        login = _free_login(log, changes["login"], before.id)
        user = user._replace(login=login, login_key=caseless(login))
    if "roles" in changes:
        user = user._replace(roles=staff_roles(changes["roles"]))
    player = changes.get("player", before.player)
    if player is not None and player != before.player:
        current_player(log, player)
    user = user._replace(player=player, disabled=changes.get("disabled", before.disabled))
    return {"position": _store_change(log, before, user)}


def set_password(context: Context, user_id: str, password: str) -> Appended:
    """Give a user a new password, as an admin, and sign them out on every other device."""
    context.caller.must_have(ADMIN)
    return store_password(hiding_password(context), user_id, hash_password(password))


@command(*STAFF)
def store_password(context: Context, log: Write, user_id: str, password_hash: str) -> Appended:
    if user_id != context.caller.actor:
        context.caller.must_have(ADMIN)
    return {"position": _replace_password(context, log, _find_user(log, user_id), password_hash)}


def reset_admin(context: Context, login: str, password: str, *, create: bool = False) -> Created:
    """Set a user's password and enable them, or with `create` add a user who has every role.

    This is the way back in for whoever runs commands on the server.
    """
    return _reset_admin(context, login, hash_password(password), create)


@command(ADMIN)
def _reset_admin(context: Context, log: Write, login: str, password_hash: str, create: bool) -> Created:
    if create:
        return {"id": enrol_user(log, login, password_hash, STAFF).id}
    user = user_named(log, login)
    if user is None:
        raise NotFound(
            "unknown_account",
            "This club has no login {login}. Its logins: {logins}. Add --create to make a new admin.",
            login=quoted(login),
            logins=[other.login for other in log.find(User)] or "-",
        )
    if user.disabled:
        _store_change(log, user, user := user._replace(disabled=False))
    _replace_password(context, log, user, password_hash)
    return {"id": user.id}


@query(ADMIN)
def list_users(_context: Context, log: Read, after: str | None = None, limit: int = PAGE_SIZE) -> Page[ListedUser]:
    def describe(user: User) -> ListedUser:
        return ListedUser(id=user.id, login=user.login, roles=user.roles, player=user.player, disabled=user.disabled)

    return page_of(log.page(User, after, limit + 1), limit, lambda user: user.id, describe)


def user_named(log: Read, login: str) -> User | None:
    return next(iter(log.find(User, login_key=caseless(login))), None)


def staff_roles(roles: Iterable[str], among: tuple[str, ...] = STAFF) -> list[str]:
    asked = set(roles)
    if not asked or not asked <= set(among):
        offered = [*map(Code, among)]
        raise Refusal("bad_roles", "Choose one or more of these roles: {roles}.", roles=offered).adding(field="roles")
    return [role for role in among if role in asked]


def hiding_password(context: Context) -> Context:
    """Return a context whose request is hashed as slowly as a password.

    A request's fingerprint is stored for retries, and must not be a quick way to guess a password in it.
    """
    if context.idempotency is None:
        return context
    key, request = context.idempotency
    stretched = stretch(request, f"{context.club_id}\n{key}".encode(errors="replace"))
    return replace(context, idempotency=context.idempotency._replace(request=stretched))


def _find_user(log: Read, user_id: str) -> User:
    user = log.get(User, user_id)
    if user is None:
        raise NotFound("unknown_account", "This club has no account {id}.", id=quoted(user_id))
    return user


def _free_login(log: Read, typed: str, own_id: str | None = None) -> str:
    login = clean_name(typed, "login")
    if (holder := user_named(log, login)) and holder.id != own_id:
        raise Refusal("login_taken", "There is already an account {login}.", login=quoted(login)).adding(field="login")
    return login


def last_admin() -> Refusal:
    return Refusal("last_admin", "This is the club's last admin. Make another admin first.")


def is_admin(user: User) -> bool:
    return ADMIN in user.roles and not user.disabled


def _store_change(log: Write, before: User, after: User) -> int:
    if is_admin(before) and not is_admin(after) and sum(map(is_admin, log.find(User))) == 1:
        raise last_admin()
    log.put(after)
    for session in drop_credentials(log, after.id):
        if not after.disabled:
            log.put(session._replace(roles=after.roles, player=after.player))
    change = AccessChanged(roles=after.roles, player=after.player, disabled=after.disabled)
    renamed = after.login if after.login != before.login else None
    return log.append(after.id, ACCESS_CHANGED, change, {"name": renamed}).position


def _replace_password(context: Context, log: Write, user: User, password_hash: str) -> int:
    log.put(user._replace(password_hash=password_hash))
    log.delete(Attempts, login_counter(user.login_key))
    for session in log.find(Credential, actor=user.id):
        if session.digest != digest_of(context.caller.token or ""):
            log.delete(Credential, session.digest)
    return log.append(user.id, PASSWORD_SET, NoData()).position
