"""Saying who an event's actor is."""

from collections.abc import Callable
from typing import TypedDict

from events.access.projections import ACCOUNT, LINK, TABLE, Actor
from events.refusal import NotFound
from events.wording import Sentence, Translate, quoted, say
from service.storage.read import Read
from service.usecases.access.authentication import FIRST_TOKEN_PREFIX
from service.usecases.callers import OPERATOR, PLAYER, RESULTS, SCORER, STAFF
from service.usecases.context import Context, query
from service.usecases.roster.names import NAMELESS, PlayerNames


class NamedActor(TypedDict):
    actor: str
    name: str


class Me(NamedActor):
    roles: list[str]
    player: str | None
    table: str | None


class _LookedUp(dict[str, str]):
    def __init__(self, look_up: Callable[[str], str]) -> None:
        self._look_up = look_up

    def __missing__(self, key: str) -> str:
        return self.setdefault(key, self._look_up(key))


def actor_names(log: Read, translate: Translate = str) -> dict[str, str]:
    """Map actors to their names, looking each up when it is first subscripted. An unknown actor gets its id."""
    players = PlayerNames(log)

    def name(actor_id: str) -> str:
        described = _describe(log, actor_id) or actor_id
        return described if isinstance(described, str) else described.render(players, translate)

    return _LookedUp(name)


@query(*STAFF, SCORER, PLAYER, RESULTS)
def who_am_i(context: Context, log: Read) -> Me:
    caller = context.caller
    return {
        "actor": caller.actor,
        "name": actor_names(log, context.translate)[caller.actor],
        "roles": sorted(caller.roles),
        "player": caller.player,
        "table": caller.table,
    }


@query(*STAFF)
def name_actor(context: Context, log: Read, actor_id: str) -> NamedActor:
    if _describe(log, actor_id) is None:
        raise NotFound("unknown_actor", "This club has no actor {id}.", id=quoted(actor_id))
    return {"actor": actor_id, "name": actor_names(log, context.translate)[actor_id]}


def _describe(log: Read, actor_id: str) -> Sentence | str | None:
    if actor_id == OPERATOR.actor:
        return say("a command on the server")
    actor = log.get(Actor, actor_id)
    if actor is None:
        return say("the club's first token") if actor_id.startswith(FIRST_TOKEN_PREFIX) else None
    if actor.kind == TABLE:
        return say("a phone at the table")
    if actor.kind == LINK:
        return say("{player}, by personal link", player=actor.player)
    name = log.text(actor.name) or NAMELESS
    return name if actor.kind == ACCOUNT else say("the token “{name}”", name=name)
