"""Erasing a person. The log holds only ids and digests, so results, books and proofs are untouched."""

import re
from collections.abc import Collection

from events.access.events import ACCESS_REVOKED
from events.access.projections import ACCOUNT, Actor
from events.batches import in_batches
from events.log.envelope import AnyEvent
from events.log.event_type import NoData
from events.proofs.events import PERSON_ERASED, PersonErased
from events.refusal import Unavailable
from events.roster.players import current_id, find_player, merged_ids
from events.roster.projections import Player
from events.texts import name_key
from service.storage import erasure
from service.storage.append import Write
from service.storage.credentials import Attempts, User
from service.storage.read import Read
from service.storage.side_tables import Text
from service.usecases.access.authentication import drop_credentials
from service.usecases.access.throttling import login_counter
from service.usecases.access.users import is_admin, last_admin
from service.usecases.callers import ADMIN
from service.usecases.context import Context, command
from service.usecases.proofs.replies import Erased, Erasure

DIGESTS_IN_AN_EVENT = 500


def erase_person(context: Context, player_id: str) -> Erasure:
    """Delete a person's names and free text, end their access, and scrub what that leaves in the database's files.

    If the reply's `scrubbed` is false, erasing again finishes the job.
    """
    erased = _erase(context, player_id)
    try:
        scrubbed = not context.dry_run and erasure.scrub(context.installation.database)
    except Unavailable:
        scrubbed = False
    return Erasure(**erased, scrubbed=scrubbed)


@command(ADMIN)
def _erase(_context: Context, log: Write, player_id: str) -> Erased:
    ids = merged_ids(log, current_id(log, find_player(log, player_id).id))
    actors = [actor.id for known_as in ids for actor in log.find(Actor, player=known_as)]
    doomed, namesakes = _their_texts(log, ids, actors)
    _end_access(log, actors)
    digests = sorted(doomed)
    for batch in in_batches(digests, DIGESTS_IN_AN_EVENT):
        log.append(ids[0], PERSON_ERASED, PersonErased(digests=batch))
    for digest in digests:
        log.delete(Text, digest)
    erasure.forget_fingerprints(log, set(doomed.values()))
    return Erased(erased=len(digests), namesakes=len(namesakes))


def _their_texts(log: Read, ids: list[str], actors: list[str]) -> tuple[dict[str, int], set[str]]:
    """Find the texts to erase, and the other people whose own names contain this person's and so must stay.

    The texts come as a map from each digest to the command that wrote it.
    """
    players = [find_player(log, known_as) for known_as in ids]
    names = [log.text(digest) for player in players for digest in (player.name, *player.former_names)]
    mention = re.compile("|".join(_as_whole_words(name_key(name)) for name in names if name) or "(?!)")
    doomed, namesakes, them = {}, set(), {*ids, *actors}
    for digest, text, event in erasure.texts_with_events(log):
        is_name = event.texts.get("name") == digest
        if _is_theirs(event, is_name, them):
            doomed[digest] = event.command
        elif mention.search(name_key(text)):
            if is_name and _is_person(log, event.stream):
                namesakes.add(event.stream)
            else:
                doomed[digest] = event.command
    return doomed, namesakes


def _is_theirs(event: AnyEvent, is_name: bool, them: Collection[str]) -> bool:
    """Tell whether a text is about a person or was written by them. Names that they gave to other things are not."""
    people = (event.actor, event.data.get("player"), event.data.get("by"))
    return event.stream in them or (not is_name and any(isinstance(who, str) and who in them for who in people))


def _is_person(log: Read, stream: str) -> bool:
    actor = log.get(Actor, stream)
    return actor.kind == ACCOUNT if actor else log.get(Player, stream) is not None


def _as_whole_words(name: str) -> str:
    """Make a pattern that matches a name only as whole words, so that "Ann" is not found in "planned".

    Scripts without letter case often have no spaces, so a name in one of those matches anywhere.
    """
    before = r"(?<![^\W_])" if name[0].islower() else ""
    after = r"(?![^\W_])" if name[-1].islower() else ""
    return before + re.escape(name) + after


def _end_access(log: Write, actors: list[str]) -> None:
    admins = {user.id for user in log.find(User) if is_admin(user)}
    if admins and admins <= set(actors):
        raise last_admin()
    for actor in actors:
        if user := log.get(User, actor):
            log.delete(User, actor)
            log.delete(Attempts, login_counter(user.login_key))
        if drop_credentials(log, actor) or user:
            log.append(actor, ACCESS_REVOKED, NoData())
