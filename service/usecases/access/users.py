"""Staff accounts: a login, a password, roles, and perhaps a place on the roster."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from events.access.events import ACCESS_CHANGED, ACCESS_GRANTED, PASSWORD_SET
from events.access.projections import ACCOUNT
from events.refusal import NotFound, Refusal
from events.roster.players import current_player
from events.texts import clean_name, name_key
from events.wording import Code, Json, quoted
from service.storage.append import Write
from service.storage.credentials import Attempts, Credential, User
from service.storage.read import Read
from service.usecases.access.authentication import digest_of, drop_credentials
from service.usecases.access.passwords import hash_password, stretch
from service.usecases.access.throttling import login_counter
from service.usecases.callers import ADMIN, STAFF
from service.usecases.context import Context, command, query
from service.usecases.paging import PAGE_SIZE, page_of


def add_user(context: Context, login: str, password: str, roles: Iterable[str], player: str | None = None) -> Json:
    context.caller.must_have(ADMIN)
    # Hashing is slow on purpose, so it is done before the club's log is locked.
    return _add_user(hiding_password(context), login, hash_password(password), roles, player)


@command(ADMIN)
def _add_user(
    _context: Context, log: Write, login: str, password_hash: str, roles: Iterable[str], player: str | None
) -> Json:
    return {"id": enrol_user(log, login, password_hash, roles, player).id}


def enrol_user(log: Write, login: str, password_hash: str, roles: Iterable[str], player: str | None = None) -> User:
    login = _free_login(log, login)
    player = player and current_player(log, player).id
    account = User(log.new_id("a"), login, name_key(login), password_hash, staff_roles(roles), player or None, False)
    grant = {"kind": ACCOUNT, "roles": account.roles, "player": account.player}
    log.append(account.id, ACCESS_GRANTED, grant, {"name": login})
    log.put(account)
    return account


@command(ADMIN)
def change_user(_context: Context, log: Write, /, account_id: str, **changes: Any) -> Json:
    """Change any of `login`, `roles`, `player` and `disabled`. Devices that are signed in follow at once."""
    before = _find_user(log, account_id)
    if "login" in changes:
        changes["login"] = _free_login(log, changes["login"], account_id)
        changes["login_key"] = name_key(changes["login"])
    if "roles" in changes:
        changes["roles"] = staff_roles(changes["roles"])
    if changes.get("player", before.player) not in (None, before.player):
        current_player(log, changes["player"])
    return {"position": _store_change(log, before, before._replace(**changes))}


def set_password(context: Context, account_id: str, password: str) -> Json:
    """An admin gives an account a new password, which signs it out on every other device."""
    context.caller.must_have(ADMIN)
    return store_password(hiding_password(context), account_id, hash_password(password))


@command(*STAFF)
def store_password(context: Context, log: Write, account_id: str, password_hash: str) -> Json:
    if account_id != context.caller.actor:
        context.caller.must_have(ADMIN)
    return {"position": _replace_password(context, log, _find_user(log, account_id), password_hash)}


def reset_admin(context: Context, login: str, password: str, *, create: bool = False) -> Json:
    """The way back in, for whoever runs commands on the server. It also enables an account that was disabled."""
    return _reset_admin(context, login, hash_password(password), create)


@command(ADMIN)
def _reset_admin(context: Context, log: Write, login: str, password_hash: str, create: bool) -> Json:
    if create:
        return {"id": enrol_user(log, login, password_hash, STAFF).id}
    account = user_named(log, login)
    if account is None:
        raise NotFound(
            "unknown_account",
            "This club has no login {login}. Its logins: {logins}. Add --create to make a new admin.",
            login=quoted(login),
            logins=[other.login for other in log.find(User)] or "-",
        )
    if account.disabled:
        _store_change(log, account, account := account._replace(disabled=False))
    _replace_password(context, log, account, password_hash)
    return {"id": account.id}


@query(ADMIN)
def list_users(_context: Context, log: Read, after: str | None = None, limit: int = PAGE_SIZE) -> Json:
    def describe(account: User) -> Json:
        return {field: getattr(account, field) for field in ("id", "login", "roles", "player", "disabled")}

    return page_of(log.page(User, after, limit + 1), limit, lambda account: account.id, describe)


def user_named(log: Read, login: str) -> User | None:
    return next(iter(log.find(User, login_key=name_key(login))), None)


def staff_roles(roles: Iterable[str]) -> list[str]:
    asked = set(roles)
    if not asked or not asked <= set(STAFF):
        offered = [*map(Code, STAFF)]
        raise Refusal("bad_roles", "Choose one or more of these roles: {roles}.", roles=offered).adding(field="roles")
    return [role for role in STAFF if role in asked]


def hiding_password(context: Context) -> Context:
    """A request's fingerprint is stored for retries. With a password in it, it must be as slow to guess at."""
    if context.idempotency is None:
        return context
    key, request = context.idempotency
    stretched = stretch(request, f"{context.club_id}\n{key}".encode(errors="replace"))
    return replace(context, idempotency=context.idempotency._replace(request=stretched))


def _find_user(log: Read, account_id: str) -> User:
    account = log.get(User, account_id)
    if account is None:
        raise NotFound("unknown_account", "This club has no account {id}.", id=quoted(account_id))
    return account


def _free_login(log: Read, typed: str, own_id: str | None = None) -> str:
    login = clean_name(typed, "login")
    if (holder := user_named(log, login)) and holder.id != own_id:
        raise Refusal("login_taken", "There is already an account {login}.", login=quoted(login)).adding(field="login")
    return login


def last_admin() -> Refusal:
    return Refusal("last_admin", "This is the club's last admin. Make another admin first.")


def is_admin(account: User) -> bool:
    return ADMIN in account.roles and not account.disabled


def _store_change(log: Write, before: User, after: User) -> int:
    if is_admin(before) and not is_admin(after) and sum(map(is_admin, log.find(User))) == 1:
        raise last_admin()
    log.put(after)
    for session in drop_credentials(log, after.id):
        if not after.disabled:
            log.put(session._replace(roles=after.roles, player=after.player))
    change = {"roles": after.roles, "player": after.player, "disabled": after.disabled}
    renamed = after.login if after.login != before.login else None
    return log.append(after.id, ACCESS_CHANGED, change, {"name": renamed}).position


def _replace_password(context: Context, log: Write, account: User, password_hash: str) -> int:
    log.put(account._replace(password_hash=password_hash))
    log.delete(Attempts, login_counter(account.login_key))
    for session in log.find(Credential, actor=account.id):
        if session.digest != digest_of(context.caller.token or ""):
            log.delete(Credential, session.digest)
    return log.append(account.id, PASSWORD_SET, {}).position
