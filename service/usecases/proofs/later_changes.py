"""What a restore must not undo: the revocations and erasures that were made after the backup was taken."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TypedDict

from events.access.projections import Actor
from events.roster.projections import Player
from service.storage import erasure
from service.storage.append import Write
from service.storage.backup_files import BackupFolder
from service.storage.credentials import User
from service.storage.read import Read
from service.storage.replaced_files import ReplacedClub, read_replaced
from service.storage.side_tables import Text
from service.usecases.access.authentication import drop_credentials
from service.usecases.access.users import is_admin
from service.usecases.callers import OPERATOR
from service.usecases.installation import Installation
from service.usecases.proofs.erasing import erase_texts, their_texts
from service.usecases.proofs.later_access import Change, end_sessions, later_revocations


class KeptInClub(TypedDict):
    revocations: int
    erasures: int
    has_admin: bool  # whether an account with that role is left


class KeptChanges(TypedDict):
    kept: dict[str, KeptInClub]  # by name, for each club that had any
    is_complete: bool  # false if the replaced database was too damaged to tell them all


def keep_later_changes(copy: Installation, folder: Path, just_replaced: Path | None) -> KeptChanges:
    """Repeat the later revocations and erasures in the copy of a backup, before it goes into a data folder.

    Databases that earlier restores replaced count too, since people try one backup after another.
    """
    earlier = [path for _, why, path in BackupFolder(folder).listing() if why == "replaced" and path != just_replaced]
    latest = read_replaced(just_replaced) if just_replaced else None
    sources = [*filter(None, [latest]), *map(read_replaced, reversed(earlier))]
    kept = {}
    for name, club in copy.club_ids().items():
        if latest and club in latest.clubs:
            with copy.database.writing() as transaction:
                end_sessions(log := Write(transaction, club, actor="", now=""), latest.clubs[club])
                log.flush()
        if found := _keep_in_club(copy, club, [source.clubs[club] for source in sources if club in source.clubs]):
            kept[name] = found
    if any(club["erasures"] for club in kept.values()):
        erasure.scrub(copy.database)
    return KeptChanges(kept=kept, is_complete=latest is None or latest.is_whole)


def _keep_in_club(copy: Installation, club: str, replaced: Sequence[ReplacedClub]) -> KeptInClub | None:
    """Repeat one club's revocations and erasures. If it has none, its log keeps the size and root of the backup."""
    if not replaced:
        return None
    with copy.database.writing() as transaction:
        before = Read(transaction, club)
        revocations, erasures = list(later_revocations(before, replaced)), dict(_later_erasures(before, replaced))
        if not (revocations or erasures):
            return None
        log = Write(transaction, club, OPERATOR.actor, copy.now())
        for change in (*revocations, *erasures.values()):
            change(log)
        log.flush()
        has_admin = any(map(is_admin, log.find(User)))
    return KeptInClub(revocations=len(revocations), erasures=len(erasures), has_admin=has_admin)


def _later_erasures(log: Read, replaced: Sequence[ReplacedClub]) -> Iterator[tuple[str, Change]]:
    """Yield each erased person of whom the backup still holds a text, with the change that erases them."""
    digests: dict[str, set[str]] = {}
    erased_in: dict[str, ReplacedClub] = {}
    for club in replaced:
        for person, erased in club.erasures.items():
            if held := log.get_many(Text, erased):
                digests.setdefault(person, set()).update(held)
                erased_in.setdefault(person, club)
    for person, club in erased_in.items():
        yield person, partial(_erase_again, person, digests[person], club)


def _erase_again(person: str, digests: set[str], replaced: ReplacedClub, log: Write) -> None:
    """Erase the same texts, and whatever else the backup has about the person that the replaced club never saw.

    The backup's merges are not followed, since a mistaken one may have been undone before the erasure.
    """
    ids = [player.id for player in log.every(Player) if digests & {player.name, *player.former_names}]
    tied = [actor.id for known_as in ids for actor in log.find(Actor, player=known_as)]
    unseen = [actor for actor in tied if actor not in replaced.access]
    theirs, _ = their_texts(log, ids, unseen)
    doomed = {digest: command for digest, command in theirs.items() if digest not in replaced.texts}
    for text in log.get_many(Text, digests).values():
        if event := log.event(text.position):
            doomed[text.digest] = event.command
    for actor in unseen:
        drop_credentials(log, actor)
        log.delete(User, actor)
    erase_texts(log, person, doomed)
