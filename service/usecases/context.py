"""A club as one caller uses it, and the two kinds of use case: commands and queries."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import wraps
from hashlib import sha256
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar

import orjson

from events.refusal import Refusal
from events.wording import Json, Translate
from service.storage.append import Write
from service.storage.read import Read
from service.storage.side_tables import Retry
from service.usecases.callers import OPERATOR, Caller
from service.usecases.installation import Installation
from service.usecases.roster.names import PlayerNames

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")
Progress = Callable[[int, int], object]  # done, and out of how many


class Idempotency(NamedTuple):
    key: str
    request: bytes  # whatever tells this request from another


@dataclass(frozen=True)
class Club:
    installation: Installation
    id: str
    name: str
    caller: Caller
    idempotency: Idempotency | None = None
    dry_run: bool = False  # commands run in full and store nothing
    happened: str | None = None  # for entries keyed in after the event
    translate: Translate = str


def operator_of(installation: Installation, name: str) -> Club:
    return Club(installation, installation.club_id(name), name, OPERATOR)


def no_progress(_done: int, _total: int) -> None:
    pass


def command(
    *roles: str,
) -> Callable[[Callable[Concatenate[Club, Write, Arguments], Json]], Callable[Concatenate[Club, Arguments], Json]]:
    """A use case that appends. It is written with a `log` argument and called without.

    Its reply is stored for retries, so it must hold no names, notes or secrets.
    """

    def decorate(
        decide: Callable[Concatenate[Club, Write, Arguments], Json],
    ) -> Callable[Concatenate[Club, Arguments], Json]:
        @wraps(decide)
        def run(club: Club, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Json:
            club.caller.must_have(*roles)
            installation = club.installation
            with installation.database.writing(dry_run=club.dry_run) as transaction:
                log = Write(transaction, club.id, club.caller.actor, installation.now(), club.happened)
                with _naming_players(log):
                    reply = _once(club, log, lambda: decide(club, log, *args, **kwargs))
                if club.dry_run:
                    return reply
                log.flush()
            for follow_up in log.after_commit:
                follow_up()
            return reply

        return run

    return decorate


def query(
    *roles: str,
) -> Callable[[Callable[Concatenate[Club, Read, Arguments], Answer]], Callable[Concatenate[Club, Arguments], Answer]]:
    """A use case that reads one snapshot. It is written with a `log` argument and called without."""

    def decorate(
        ask: Callable[Concatenate[Club, Read, Arguments], Answer],
    ) -> Callable[Concatenate[Club, Arguments], Answer]:
        @wraps(ask)
        def run(club: Club, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Answer:
            club.caller.must_have(*roles)
            with club.installation.database.reading() as transaction:
                log = Read(transaction, club.id)
                with _naming_players(log):
                    return ask(club, log, *args, **kwargs)

        return run

    return decorate


def _once(club: Club, log: Write, decide: Callable[[], Json]) -> Json:
    """A retry gets the first reply. The club's head is already held, so a simultaneous one waits for it."""
    if club.idempotency is None:
        return decide()
    key = sha256(f"{club.caller.actor}\n{club.idempotency.key}".encode()).digest()
    fingerprint = sha256(club.idempotency.request).digest()
    if first := log.get(Retry, key):
        if first.fingerprint not in (fingerprint, None):
            raise Refusal("key_reused", "This idempotency key was used for another request. Send a new key.")
        reply: Json = orjson.loads(first.reply)
        return reply
    reply = decide()
    log.put(Retry(key, fingerprint, log.command, orjson.dumps(reply)))
    return reply


@contextmanager
def _naming_players(log: Read) -> Iterator[None]:
    """A refusal speaks of players by name, which must be read before the transaction ends."""
    try:
        yield
    except Refusal as refusal:
        names = PlayerNames(log)
        refusal.sentence.render(names)
        refusal.names = dict(names)
        raise
