"""A request's context, and the two kinds of use case: commands and queries."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import wraps
from hashlib import sha256
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar

import orjson

from events.refusal import Refusal
from events.wording import Translate
from service.storage.append import Write
from service.storage.read import Read
from service.storage.side_tables import Retry
from service.usecases.callers import OPERATOR, PUBLIC, Caller
from service.usecases.installation import Installation
from service.usecases.roster.names import PlayerNames

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")
Reply = TypeVar("Reply", bound=Mapping[str, object])
Progress = Callable[[int, int], object]  # done, and out of how many


class Idempotency(NamedTuple):
    key: str
    request: bytes  # whatever tells this request from another


@dataclass(frozen=True)
class Context:
    """Who is asking, in which club, and how their request is to be run."""

    installation: Installation
    club_id: str
    club_name: str
    caller: Caller
    idempotency: Idempotency | None = None
    dry_run: bool = False  # commands run in full and store nothing
    happened: str | None = None  # for entries keyed in after the event
    translate: Translate = str
    labels_names: bool = False  # for pages and files that show names without ids; see `roster/names.py`
    owns_process: bool = False  # true on the command line, where a large job may use `second_process.py`
    confirmed: frozenset[str] | None = None  # the doubts that a person has answered; None for a program


class TracedRefusal(Refusal):
    """A refusal that is itself recorded. Its command is rolled back as usual, and then `leave_trace` is called."""

    def __init__(self, cause: Refusal, leave_trace: Callable[[], object]) -> None:
        super().__init__(cause.rule, "{cause}", cause=cause.sentence)
        self.leave_trace = leave_trace


def operator_of(installation: Installation, name: str) -> Context:
    return Context(installation, installation.club_id(name), name, OPERATOR)


def no_progress(_done: int, _total: int) -> None:
    pass


def command(
    *roles: str,
) -> Callable[
    [Callable[Concatenate[Context, Write, Arguments], Reply]], Callable[Concatenate[Context, Arguments], Reply]
]:
    """A use case that appends. It is written with a `log` argument and called without.

    Its reply is stored for retries, so it must hold no names, notes or secrets.
    """

    def decorate(
        decide: Callable[Concatenate[Context, Write, Arguments], Reply],
    ) -> Callable[Concatenate[Context, Arguments], Reply]:
        @wraps(decide)
        def run(context: Context, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Reply:
            context.caller.must_have(*roles)
            installation = context.installation
            try:
                with installation.database.writing(dry_run=context.dry_run) as transaction:
                    log = Write(
                        transaction, context.club_id, context.caller.actor, installation.now(), context.happened
                    )
                    with _naming_players(context, log):
                        reply = _once(
                            context, log, lambda: _settled(context, log, decide(context, log, *args, **kwargs))
                        )
                    if context.dry_run:
                        return reply
                    log.flush()
            except TracedRefusal as refusal:
                refusal.leave_trace()
                raise
            for follow_up in log.after_commit:
                follow_up()
            return reply

        return run

    return decorate


def query(
    *roles: str,
) -> Callable[
    [Callable[Concatenate[Context, Read, Arguments], Answer]], Callable[Concatenate[Context, Arguments], Answer]
]:
    """A use case that reads one snapshot. It is written with a `log` argument and called without."""

    def decorate(
        ask: Callable[Concatenate[Context, Read, Arguments], Answer],
    ) -> Callable[Concatenate[Context, Arguments], Answer]:
        @wraps(ask)
        def run(context: Context, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Answer:
            context.caller.must_have(*roles)
            with context.installation.database.reading() as transaction:
                log = Read(transaction, context.club_id)
                log.shows_initials = PUBLIC in roles
                with _naming_players(context, log):
                    return ask(context, log, *args, **kwargs)

        return run

    return decorate


def settle_decisions(context: Context, log: Write) -> None:
    """Make every decision follow the events so far. A command calls this only if it goes on to read the outcome."""
    if log.unsettled:
        # The kinds of decision live beside their use cases, which are built on this module.
        from service.usecases.decisions import settling

        settling.settle(log, context.installation.tables)


def _settled(context: Context, log: Write, reply: Reply) -> Reply:
    """Settle what a command has left due.

    The differences count as a command of their own in the same transaction. Otherwise the position in the reply would
    lie inside a command, and the record as of that position would lack the very entry that was made.
    """
    own, log.command = log.command, log.size
    settle_decisions(context, log)
    log.command = own
    return reply


def _once(context: Context, log: Write, decide: Callable[[], Reply]) -> Reply:
    """A retry gets the first reply. The club's head is already held, so a simultaneous one waits for it."""
    if context.idempotency is None:
        return decide()
    key = sha256(f"{context.caller.actor}\n{context.idempotency.key}".encode()).digest()
    fingerprint = sha256(context.idempotency.request).digest()
    if first := log.get(Retry, key):
        if first.fingerprint not in (fingerprint, None):
            raise Refusal("key_reused", "This idempotency key was used for another request. Send a new key.")
        reply: Reply = orjson.loads(first.reply)
        return reply
    reply = decide()
    log.put(Retry(key, fingerprint, log.command, orjson.dumps(reply)))
    return reply


@contextmanager
def _naming_players(context: Context, log: Read) -> Iterator[None]:
    """Name players as the caller needs. A refusal speaks of them too, so read those before the transaction ends."""
    log.labels_names = context.labels_names
    try:
        yield
    except Refusal as refusal:
        names = PlayerNames(log)
        refusal.sentence.render(names)
        refusal.names = dict(names)
        raise


def rehearsing(context: Context) -> Context:
    """Make the context of a preview: it stores nothing, uses up no idempotency key, and gets no earlier reply."""
    return replace(context, dry_run=True, idempotency=None)
