"""Erasing a person. The log holds only ids and digests, so results, books and proofs are untouched."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import NotRequired

from events.access.events import ACCESS_REVOKED
from events.access.projections import ACCOUNT, Actor
from events.bank.events import LINE_ADDED
from events.batches import in_batches
from events.books.events import BOOK_ENTRY
from events.log.envelope import AnyEvent, Event
from events.log.event_type import NoData
from events.proofs.events import PERSON_ERASED, PersonErased
from events.refusal import Unavailable
from events.roster.events import CONTACT_CHANGED, ContactChanged
from events.roster.players import current_id, find_player, merged_ids
from events.roster.projections import Player
from events.texts import name_key
from events.wording import say
from service.storage import erasure
from service.storage.append import Write
from service.storage.credentials import Attempts, User
from service.storage.read import Read
from service.storage.side_tables import Text
from service.usecases.access.authentication import drop_credentials
from service.usecases.access.throttling import login_counter
from service.usecases.access.users import is_admin, last_admin
from service.usecases.bank.personal_data import lines_about
from service.usecases.callers import ADMIN
from service.usecases.context import Context, command, query
from service.usecases.doubts import Doubt, Warned, heed
from service.usecases.proofs.replies import Erased, Erasure
from service.usecases.proofs.spare_copying import catch_up
from service.usecases.roster.names import NamedPlayer, named

DIGESTS_IN_AN_EVENT = 500
# A detail is looked for in notes only if it could mean nothing else: not the number 12, nor "unknown" for a phone.
_DISTINCTIVE = re.compile(r".@.|(?:[0-9].*?){6}")


class _WarnedErased(Erased, Warned):
    pass


class ErasureReport(Erasure, Warned):
    players: NotRequired[list[NamedPlayer]]  # in a preview: every roster entry that goes, the survivor first
    spare_copy_erased: NotRequired[bool]  # if there is a spare copy


def erase_person(context: Context, player_id: str) -> ErasureReport:
    """Delete a person's names, details and free text, end their access, and scrub what that leaves in the database.

    If the reply's `scrubbed` is false, erasing again finishes the job. A spare copy whose stick is out follows by
    itself, once the stick is back.
    """
    done = _erase(context, player_id)
    report = ErasureReport(erased=done["erased"], namesakes=done["namesakes"], scrubbed=False)
    if "warnings" in done:
        report["warnings"] = done["warnings"]
    if context.dry_run:
        report["players"] = _entries_of(context, player_id)
        return report
    with suppress(Unavailable):
        report["scrubbed"] = erasure.scrub(context.installation.database)
    if (is_copied := catch_up(context.installation)) is not None:
        report["spare_copy_erased"] = is_copied
    return report


@command(ADMIN)
def _erase(context: Context, log: Write, player_id: str) -> _WarnedErased:
    ids = _known_as(log, player_id)
    survivor = say(
        "{duplicate} was merged into {kept}, so {kept} is erased too. If they are two people, undo the merge first.",
        duplicate=player_id,
        kept=ids[0],
    )
    warned = heed(context, [Doubt("erases_survivor", survivor)] if player_id != ids[0] else [])
    actors = [actor.id for known_as in ids for actor in log.find(Actor, player=known_as)]
    doomed, namesakes = their_texts(log, ids, actors)
    _end_access(log, actors)
    erase_texts(log, ids[0], doomed)
    return _WarnedErased(erased=len(doomed), namesakes=len(namesakes), **warned)


@query(ADMIN)
def _entries_of(_context: Context, log: Read, player_id: str) -> list[NamedPlayer]:
    return named(log, _known_as(log, player_id))


def _known_as(log: Read, player_id: str) -> list[str]:
    return merged_ids(log, current_id(log, find_player(log, player_id).id))


def erase_texts(log: Write, player_id: str, doomed: Mapping[str, int]) -> None:
    """Record an erasure, and delete its texts. `doomed` maps each digest to the command that wrote it."""
    for batch in in_batches(sorted(doomed), DIGESTS_IN_AN_EVENT):
        log.append(player_id, PERSON_ERASED, PersonErased(digests=batch))
    for digest in doomed:
        log.delete(Text, digest)
    # A request that only cleared one detail wrote no text, but may have repeated the others.
    theirs = {event.command for known_as in merged_ids(log, player_id) for event in _contact_changes(log, known_as)}
    erasure.forget_fingerprints(log, theirs.union(doomed.values()))


def their_texts(log: Read, ids: list[str], actors: list[str]) -> tuple[dict[str, int], set[str]]:
    """Find the texts to erase, and the other people whose own names contain this person's and so must stay.

    The texts come as a map from each digest to the command that wrote it.
    """
    players = [find_player(log, known_as) for known_as in ids]
    names = [log.text(digest) for player in players for digest in (player.name, *player.former_names)]
    details = log.texts(
        digest for one in ids for event in _contact_changes(log, one) for digest in event.texts.values()
    )
    keys = {name_key(text) for text in (*names, *filter(_DISTINCTIVE.search, details.values())) if text}
    mention = re.compile("|".join(_as_whole_words(key) for key in keys if key) or "(?!)")
    doomed, namesakes, them = {}, set(), {*ids, *actors}
    bank_lines = lines_about(log, ids)
    for digest, text, event in erasure.texts_with_events(log):
        if CONTACT_CHANGED.matches(event) and event.stream not in them:
            continue  # someone else's details stay, whoever entered them, and even if a household shares them
        # A statement's texts are the bank's words, and not those of whoever imported it.
        if event.position in bank_lines if LINE_ADDED.matches(event) else _is_theirs(event, digest, them):
            doomed[digest] = event.command
        elif mention.search(name_key(text)):
            if event.texts.get("name") == digest and _is_person(log, event.stream):
                namesakes.add(event.stream)
            else:
                doomed[digest] = event.command
    return doomed, namesakes


def _contact_changes(log: Read, player_id: str) -> list[Event[ContactChanged]]:
    return CONTACT_CHANGED.among(log.stream(player_id))


def _is_theirs(event: AnyEvent, digest: str, them: Collection[str]) -> bool:
    """Tell whether a text is about a person or was written by them.

    Names that they gave to other things are the club's records, and so are the payees and vouchers of its bills.
    """
    if BOOK_ENTRY.matches(event) and digest != event.texts.get("reason"):
        return digest == event.texts.get("payee") and event.data.get("payee") in them
    is_name = event.texts.get("name") == digest
    people = (event.actor, event.data.get("player"), event.data.get("by"))
    return event.stream in them or (not is_name and any(isinstance(who, str) and who in them for who in people))


def _is_person(log: Read, stream: str) -> bool:
    actor = log.get(Actor, stream)
    return actor.kind == ACCOUNT if actor else log.get(Player, stream) is not None


def _as_whole_words(name: str) -> str:
    """Make a pattern that matches a name only as whole words, so that "Ann" is not found in "planned".

    Scripts without letter case often have no spaces, so a name in one of those matches anywhere.
    """
    before = r"(?<![^\W_])" if name[0].islower() or name[0].isdigit() else ""
    after = r"(?![^\W_])" if name[-1].islower() or name[-1].isdigit() else ""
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
