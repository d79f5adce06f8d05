"""Repeating, in a backup that is being restored, the revocations that were made after it was taken.

Nobody gains a role by this. A new password, table card or personal link takes the place of the one that it voided.
Choosing initials, or taking a replay off the site, counts as revoking what the public may see.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from events.access.events import (
    ACCESS_CHANGED,
    ACCESS_GRANTED,
    ACCESS_REVOKED,
    PASSWORD_SET,
    AccessChanged,
    AccessGranted,
)
from events.access.projections import ACCOUNT, TABLE
from events.log.event_type import EventType, NoData
from events.roster.projections import Player
from events.site.events import INITIALS_SET, REPLAY_SET, InitialsSet, ReplaySet, replay_stream
from events.site.projections import ByInitials, ChosenReplay
from service.storage.append import Write
from service.storage.credentials import Credential, TablePass, User
from service.storage.read import Read
from service.storage.replaced_files import ReplacedClub
from service.usecases.access.authentication import drop_credentials, is_live
from service.usecases.access.table_passes import pass_with_pin

Change = Callable[[Write], object]


def later_revocations(log: Read, replaced: Sequence[ReplacedClub]) -> Iterator[Change]:
    """Yield a change for each revocation that the backup lacks. `replaced` must list the latest database first."""
    for user in log.find(User):
        yield from _of_account(log, replaced, user)
    for credential in log.find(Credential):
        if credential.purpose != ACCOUNT:
            yield from _of_credential(log, replaced, credential)
    for player in log.get_many(Player, sorted({stream for club in replaced for stream in club.access})):
        if _later_data(log, replaced, player, INITIALS_SET) == {"initials": True} and not log.get(ByInitials, player):
            yield partial(_show_by_initials, player)
    for replay in log.find(ChosenReplay):
        if _later_data(log, replaced, replay_stream(replay.table_id), REPLAY_SET) == {"published": False}:
            yield partial(_take_replay_off, replay.table_id)


def end_sessions(log: Write, replaced: ReplacedClub) -> None:
    """Sign out the devices that are no longer signed in. Signing out leaves no event, so the rows alone tell."""
    for session in log.find(Credential, purpose=ACCOUNT):
        if all(kept.digest != session.digest for kept in replaced.credentials.get(session.actor, [])):
            log.delete(Credential, session.digest)


def _with_later_event(
    log: Read, replaced: Sequence[ReplacedClub], stream: str, *types: EventType[Any]
) -> ReplacedClub | None:
    """Find a replaced club with an event of these types in a stream that is later than the backup's, or None.

    An event is known by its salt, since after a restore two histories use the same positions.
    """
    names = {kind.name for kind in types}
    ours = {event.salt: event.recorded for event in log.stream(stream) if event.type in names}
    for club in replaced:
        theirs = {event.salt: event.recorded for event in club.access.get(stream, []) if event.type in names}
        if later := [theirs[salt] for salt in theirs.keys() - ours.keys()]:
            return club if all(ours[salt] <= max(later) for salt in ours.keys() - theirs.keys()) else None
    return None


def _later_data(log: Read, replaced: Sequence[ReplacedClub], stream: str, kind: EventType[Any]) -> object:
    """Give the data of a stream's latest event of this type, if that is later than the backup's, or else None."""
    club = _with_later_event(log, replaced, stream, kind)
    return kind.among(club.access[stream])[0].data if club else None


def _of_account(log: Read, replaced: Sequence[ReplacedClub], user: User) -> Iterator[Change]:
    if _with_later_event(log, replaced, user.id, ACCESS_REVOKED):
        yield partial(_revoke, user.id)
        return
    club = _with_later_event(log, replaced, user.id, ACCESS_CHANGED)
    if now := club and club.users.get(user.id):
        roles = [role for role in user.roles if role in now.roles]
        # An account must have a role, so one that has lost them all is disabled.
        is_disabled = user.disabled or now.disabled or not roles
        if (roles, is_disabled) != (user.roles, user.disabled):
            user = user._replace(roles=roles or now.roles, disabled=is_disabled)
            yield partial(_narrow, user)
    club = _with_later_event(log, replaced, user.id, PASSWORD_SET)
    if (now := club and club.users.get(user.id)) and now.password_hash != user.password_hash:
        yield partial(_set_password, user._replace(password_hash=now.password_hash))


def _of_credential(log: Read, replaced: Sequence[ReplacedClub], credential: Credential) -> Iterator[Change]:
    card = log.get(TablePass, credential.table_id) if credential.purpose == TABLE else None
    if card and not is_live(log, card):
        return
    if card and not credential.roles:
        if _was_voided_at_its_table(replaced, card):
            yield partial(_void_card_ahead, card)
    elif club := _with_later_event(log, replaced, credential.actor, ACCESS_GRANTED, ACCESS_REVOKED):
        successor = next(iter(club.credentials.get(credential.actor, [])), None)
        if successor is None:
            yield partial(_revoke, credential.actor)
        elif successor.digest != credential.digest:
            yield partial(_reissue, successor, card and club.passes.get(card.table_id))


def _was_voided_at_its_table(replaced: Sequence[ReplacedClub], card: TablePass) -> bool:
    """Tell whether a card that was printed ahead went to a table, which then got another."""
    for club in replaced:
        if table := club.tables.get(card.table_id):
            return table in club.passes and club.passes[table].secret != card.secret
    return False


def _revoke(actor: str, log: Write) -> None:
    drop_credentials(log, actor)
    log.delete(User, actor)
    log.append(actor, ACCESS_REVOKED, NoData())


def _narrow(user: User, log: Write) -> None:
    """Store an account that has lost roles or been disabled, and make its sessions follow."""
    log.put(user)
    for session in drop_credentials(log, user.id):
        if not user.disabled:
            log.put(session._replace(roles=user.roles))
    log.append(user.id, ACCESS_CHANGED, AccessChanged(roles=user.roles, player=user.player, disabled=user.disabled))


def _set_password(user: User, log: Write) -> None:
    log.put(user)
    drop_credentials(log, user.id)
    log.append(user.id, PASSWORD_SET, NoData())


def _reissue(successor: Credential, card: TablePass | None, log: Write) -> None:
    drop_credentials(log, successor.actor)
    log.put(successor)
    grant = AccessGranted(kind=successor.purpose, roles=successor.roles)
    if card is None:
        log.append(successor.actor, ACCESS_GRANTED, grant | {"player": successor.player})
        return
    position = log.append(successor.actor, ACCESS_GRANTED, grant | {"table": card.table_id}).position
    log.delete(TablePass, card.table_id)
    if pass_with_pin(log, card.pin) is None:
        log.put(card._replace(issued_at=position))


def _void_card_ahead(card: TablePass, log: Write) -> None:
    drop_credentials(log, card.table_id)
    log.delete(TablePass, card.table_id)


def _show_by_initials(player_id: str, log: Write) -> None:
    log.append(player_id, INITIALS_SET, InitialsSet(initials=True))


def _take_replay_off(table_id: str, log: Write) -> None:
    log.append(replay_stream(table_id), REPLAY_SET, ReplaySet(published=False))
