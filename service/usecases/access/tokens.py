"""API tokens and personal links: shown once, and good until they are revoked."""

import hmac
import secrets
from base64 import urlsafe_b64encode
from collections.abc import Iterable, Sequence
from typing import TypedDict

from events.access.events import ACCESS_GRANTED, ACCESS_REVOKED, AccessGranted
from events.access.projections import LINK, TOKEN, Actor
from events.log.event_type import NoData
from events.refusal import NotFound, Refusal, Stale
from events.roster.merging import must_be_on_roster
from events.roster.players import current_id, current_player, find_player
from events.roster.projections import GUEST, MEMBER, Player
from events.texts import clean_name
from events.wording import quoted, say
from service.storage.append import Write
from service.storage.credentials import Credential
from service.storage.read import Read
from service.usecases.access.authentication import TOKEN_PREFIX, digest_of, drop_credentials
from service.usecases.access.users import staff_roles
from service.usecases.callers import ADMIN, PLAYER, TOKEN_ROLES, TREASURER
from service.usecases.context import Context, command, query
from service.usecases.doubts import Doubt, Warned, heed
from service.usecases.paging import PAGE_SIZE, Page, slice_of
from service.usecases.replies import Appended
from service.usecases.roster.names import NamedPlayer, by_name, named

# A link shows a player's money, so it is handed out only by those who may see that.
LINK_KEEPERS = (ADMIN, TREASURER)


class ShownToken(TypedDict):
    token: str


class IssuedToken(ShownToken):
    id: str


class ListedToken(TypedDict):
    id: str
    name: str | None
    roles: list[str]
    player: str | None
    issued: str


class _Grant(TypedDict):
    """The reply that is stored for retries. It holds the seed of the token, and never the token."""

    id: str
    seed: str
    digest: str


class _Grants(TypedDict):
    grants: dict[str, _Grant]  # by player
    warned: Warned


class LinkHolder(NamedPlayer):
    status: str
    issued: str | None


class IssuedLink(NamedPlayer, ShownToken):
    pass


class IssuedLinks(Warned):
    links: list[IssuedLink]


def add_token(context: Context, name: str, roles: Iterable[str], player: str | None = None) -> IssuedToken:
    return _revealed(context, _add_token(context, name, roles, player))


@command(ADMIN)
def _add_token(context: Context, log: Write, name: str, roles: Iterable[str], player: str | None) -> _Grant:
    if player is not None:
        current_player(log, player)
    return _grant(context, log, log.new_id("k"), TOKEN, staff_roles(roles, TOKEN_ROLES), player, clean_name(name))


@query(ADMIN)
def list_tokens(_context: Context, log: Read, after: str | None = None, limit: int = PAGE_SIZE) -> Page[ListedToken]:
    def describe(token: Credential) -> ListedToken:
        actor = log.get(Actor, token.actor)
        name = log.text(actor.name) if actor else None
        return ListedToken(id=token.actor, name=name, roles=token.roles, player=token.player, issued=token.issued or "")

    tokens = sorted(log.find(Credential, purpose=TOKEN), key=lambda token: (token.issued or "", token.actor))
    return slice_of(list(map(describe, tokens)), after, limit)


@command(ADMIN)
def revoke_token(_context: Context, log: Write, token_id: str) -> Appended:
    if not any(found.purpose == TOKEN for found in log.find(Credential, actor=token_id)):
        raise NotFound("unknown_token", "This club has no token {id}.", id=quoted(token_id))
    return _revoke(log, token_id)


def issue_personal_link(context: Context, player_id: str) -> str:
    """Issue a personal link and return its token. The player's earlier link stops working."""
    return _revealed(context, _issue_link(context, player_id))["token"]


@command(*LINK_KEEPERS)
def _issue_link(context: Context, log: Write, player_id: str) -> _Grant:
    player_id = current_id(log, find_player(log, player_id).id)
    drop_credentials(log, _link_actor(player_id))
    return _grant(context, log, _link_actor(player_id), LINK, [PLAYER], player_id)


def issue_personal_links(context: Context, players: Sequence[str] | None = None) -> IssuedLinks:
    """Issue links for some players, or else for every member who has none. Their earlier links stop working."""
    granted = _issue_links(context, players)
    tokens = {player: _revealed(context, grant)["token"] for player, grant in granted["grants"].items()}
    links = [IssuedLink(**one, token=tokens[one["id"]]) for one in _named(context, tokens)]
    return {"links": links, **granted["warned"]}


@command(*LINK_KEEPERS)
def _issue_links(context: Context, log: Write, players: Sequence[str] | None) -> _Grants:
    if players is None:
        players = [one["id"] for one in _link_holders(log) if one["status"] == MEMBER and not one["issued"]]
    people = dict.fromkeys(must_be_on_roster(current_player(log, player)).id for player in players)
    if not people:
        raise Refusal("nobody_chosen", "Nobody is chosen to get a link.")
    replaced = [person for person in people if drop_credentials(log, _link_actor(person))]
    sentence = say(
        "Links that are in use will stop working: {count}. Each must be replaced by its new slip.", count=len(replaced)
    )
    warned = heed(context, [Doubt("links_replaced", sentence)] if replaced else [])
    grants = {person: _grant(context, log, _link_actor(person), LINK, [PLAYER], person) for person in people}
    return _Grants(grants=grants, warned=warned)


@query(*LINK_KEEPERS)
def _named(_context: Context, log: Read, players: Iterable[str]) -> list[NamedPlayer]:
    return by_name(named(log, players))


@query(*LINK_KEEPERS)
def link_holders(_context: Context, log: Read) -> list[LinkHolder]:
    """List everyone who can have a personal link, by name, with when their present one was made."""
    return _link_holders(log)


def _link_holders(log: Read) -> list[LinkHolder]:
    issued = {link.player: link.issued for link in log.find(Credential, purpose=LINK)}
    players = [one for status in (MEMBER, GUEST) for one in log.find(Player, status=status) if not one.merged_into]
    texts = log.texts(one.name for one in players)
    statuses = {one.id: one.status for one in players if one.name in texts}  # an erased person has no name
    people = by_name(named(log, statuses))
    return [LinkHolder(**one, status=statuses[one["id"]], issued=issued.get(one["id"])) for one in people]


@query(*LINK_KEEPERS)
def personal_link_issued(_context: Context, log: Read, player_id: str) -> str | None:
    """Tell when the player's present link was made, if they have one."""
    return next((link.issued for link in log.find(Credential, actor=_link_actor(player_id))), None)


@command(*LINK_KEEPERS)
def revoke_personal_link(_context: Context, log: Write, player_id: str) -> Appended:
    if not log.find(Credential, actor=_link_actor(find_player(log, player_id).id)):
        raise NotFound("no_link", "{player} has no personal link.", player=player_id)
    return _revoke(log, _link_actor(player_id))


def _link_actor(player_id: str) -> str:
    return f"l{player_id}"


def _grant(
    context: Context, log: Write, actor: str, kind: str, roles: list[str], player: str | None, name: str | None = None
) -> _Grant:
    seed = secrets.token_hex(32)
    digest = digest_of(_token_from(context, seed))
    log.append(actor, ACCESS_GRANTED, AccessGranted(kind=kind, roles=roles, player=player), {"name": name})
    log.put(Credential(digest, actor, roles, player, None, kind, log.now))
    return {"id": actor, "seed": seed, "digest": digest}


def _revoke(log: Write, actor: str) -> Appended:
    drop_credentials(log, actor)
    return {"position": log.append(actor, ACCESS_REVOKED, NoData()).position}


def _token_from(context: Context, seed: str) -> str:
    """Derive a token from a seed and the caller's own token.

    A retry can then be given the same token, while the stored reply is of no use to a thief.
    """
    keyed = hmac.digest((context.caller.token or "").encode(), seed.encode(), "sha256")
    return TOKEN_PREFIX + urlsafe_b64encode(keyed).decode().rstrip("=")


def _revealed(context: Context, grant: _Grant) -> IssuedToken:
    token = _token_from(context, grant["seed"])
    if digest_of(token) != grant["digest"]:
        raise Stale("shown_once", "This was already issued under an earlier sign-in. Issue a new one.")
    return {"id": grant["id"], "token": token}
