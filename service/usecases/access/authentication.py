"""Tokens of every kind, and telling who holds one."""

import secrets
from collections.abc import Iterable
from hashlib import sha256

from events.access.projections import ACCOUNT, LINK, TABLE, PassExpiry
from events.refusal import Unauthenticated
from events.roster.players import current_id
from service.storage.append import Write
from service.storage.credentials import Credential, Presented, TablePass, presented
from service.storage.read import Read
from service.usecases.callers import ANYONE, Caller
from service.usecases.context import Context
from service.usecases.installation import Installation

TOKEN_PREFIX = "cn_"
TABLE_NOT_OPEN = "table_not_open"
FIRST_TOKEN_PREFIX = "o"  # begins the actor id of a token that came with its club


def new_token() -> str:
    return TOKEN_PREFIX + secrets.token_urlsafe(32)


def digest_of(token: str) -> str:
    # A token has at least 128 random bits, so a fast hash is enough.
    return sha256(token.encode(errors="replace")).hexdigest()


def issue_token(log: Write, roles: Iterable[str], player: str | None = None, table_id: str | None = None) -> str:
    """Issue the token that comes with a club. No event is appended, so an imported log keeps its size and root."""
    token, actor = new_token(), FIRST_TOKEN_PREFIX + secrets.token_hex(7)
    log.put(Credential(digest_of(token), actor, list(roles), player, table_id, issued=log.now))
    return token


def drop_credentials(log: Write, actor: str) -> list[Credential]:
    dropped = log.find(Credential, actor=actor)
    for credential in dropped:
        log.delete(Credential, credential.digest)
    return dropped


def authenticate(installation: Installation, club_name: str, token: str | None) -> Context:
    """Build the context of whoever holds a token.

    An unknown club and a wrong token get the same refusal, so that clubs learn nothing of each other.
    """
    with installation.database.reading() as transaction:
        if token and (found := presented(transaction, club_name, digest_of(token))):
            caller = _caller(installation, Read(transaction, found.club), found, token)
            return Context(installation, found.club, club_name, caller)
    raise Unauthenticated("bad_token", "Send a token of this club as `Authorization: Bearer TOKEN`.")


def public_context(installation: Installation, club_name: str) -> Context:
    return Context(installation, installation.club_id(club_name), club_name, ANYONE)


def is_live(log: Read, table_pass: TablePass) -> bool:
    expiry = log.get(PassExpiry, table_pass.night)
    return _is_unexpired(table_pass.issued_at, expiry.position if expiry else None)


def _is_unexpired(issued_at: int | None, closed_at: int | None) -> bool:
    return issued_at is not None and (closed_at is None or closed_at < issued_at)


def _caller(installation: Installation, log: Read, found: Presented, token: str) -> Caller:
    credential = found.credential
    if credential.expires and credential.expires <= installation.now():
        raise Unauthenticated("session_expired", "This sign-in has expired. Sign in again.")
    if credential.purpose == TABLE and not _is_unexpired(found.pass_issued_at, found.night_closed_at):
        raise Unauthenticated("night_over", "This table's night has closed, and its PIN and QR code with it.")
    if credential.purpose == TABLE and not credential.roles:
        raise Unauthenticated(TABLE_NOT_OPEN, "This table has not opened yet. Try again when play begins.")
    player = credential.player and current_id(log, credential.player)
    if credential.purpose == LINK and player != credential.player:
        # A mistaken merge must not show one player another's money.
        raise Unauthenticated("link_merged", "This link's player has been merged with another. Ask for a new link.")
    games = found.games if credential.purpose == TABLE else []
    return Caller(
        credential.actor,
        frozenset(credential.roles),
        player,
        games[-1] if games else credential.table_id,
        is_user=credential.purpose == ACCOUNT,
        token=token,
        earlier_tables=tuple(games[:-1]),
    )
