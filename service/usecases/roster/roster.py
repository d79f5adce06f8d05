"""The roster: members and guests, their names, and merging two entries of one person."""

import datetime
from collections.abc import Sequence
from typing import NotRequired, TypedDict

from events.log.envelope import AnyEvent
from events.log.event_type import NoData
from events.nights.nights import nights_attended
from events.refusal import Refusal
from events.roster.events import (
    CONTACT_CHANGED,
    PLAYER_ADDED,
    PLAYER_MERGED,
    PLAYER_RENAMED,
    PLAYER_UNMERGED,
    STATUS_CHANGED,
    PlayerAdded,
    PlayerMerged,
    PlayerUnmerged,
    StatusChanged,
)
from events.roster.merging import must_be_mergeable, must_be_on_roster
from events.roster.players import current_id, find_player, known_player, merged_ids, roster_status
from events.roster.projections import GUEST, MEMBER, Player
from events.texts import clean_name
from service.storage.append import Write
from service.storage.read import Read
from service.storage.roster import unmerged_players
from service.usecases.callers import ADMIN, DIRECTOR, RESULTS, STAFF, TREASURER
from service.usecases.club.settings import club_tonight, event_time
from service.usecases.context import Context, command, query
from service.usecases.doubts import Warned, WarnedAppended, heed
from service.usecases.duplicate.merge_doubts import both_in_pairs
from service.usecases.paging import EVERYTHING, PAGE_SIZE, Page, bad_cursor, page_of
from service.usecases.replies import Appended, Created
from service.usecases.roster.contacts import (
    Contact,
    contact_doubts,
    contact_of,
    merge_doubts,
    others_with_number,
    set_contact,
)
from service.usecases.roster.names import NAMELESS, NamedPlayer, NameIndex, by_name
from service.usecases.roster.namesakes import Namesakes

MOST_MATCHES = 10
NO_CONTACT = Contact()


class AddedPlayer(Created, Warned):
    pass


class RosterEntry(NamedPlayer):
    status: str
    label: NotRequired[str]  # only a namesake has one


class PlayerMatch(RosterEntry):
    matched: str


# One line of a player's history. `from` is a keyword, so the class syntax cannot declare it.
PlayerChange = TypedDict(
    "PlayerChange",
    {
        "position": int,
        "type": str,
        "time": str,
        "name": NotRequired[str],
        "status": NotRequired[str],
        "since": NotRequired[str],
        "into": NotRequired[str],
        "from": NotRequired[str],
        "fields": NotRequired[list[str]],
    },
)


class PlayerDetail(RosterEntry):
    number: str | None
    email: str | None
    phone: str | None
    same_number: list[RosterEntry]
    former_names: list[str]
    counts_as: str
    merged: list[RosterEntry]
    nights: int
    history: list[PlayerChange]


@command(ADMIN, DIRECTOR, TREASURER)
def add_player(
    context: Context, log: Write, name: str, status: str = MEMBER, contact: Contact = NO_CONTACT
) -> AddedPlayer:
    """Add a player. Two people may share a name, so ask `match_players` first to avoid entering someone twice."""
    player_id = enrol(log, name, roster_status(status))
    if not any(contact):
        return {"id": player_id}
    set_contact(log, player_id, contact)
    return {"id": player_id, **heed(context, contact_doubts(log, player_id, NO_CONTACT))}


def enrol(log: Write, name: str | None, status: str = MEMBER) -> str:
    player_id = log.new_id("p")
    log.append(
        player_id, PLAYER_ADDED, PlayerAdded(status=status), {"name": None if name is None else clean_name(name)}
    )
    return player_id


@command(ADMIN, DIRECTOR)
def rename_player(_context: Context, log: Write, player_id: str, name: str) -> Appended:
    player, name = must_be_on_roster(find_player(log, player_id)), clean_name(name)
    if name == log.text(player.name):
        raise Refusal("no_change", "{player} has that name already.", player=player.id)
    return {"position": log.append(player.id, PLAYER_RENAMED, NoData(), {"name": name}).position}


@command(ADMIN, DIRECTOR, TREASURER)
def change_contact(context: Context, log: Write, player_id: str, contact: Contact) -> WarnedAppended:
    """Change a person's details. None leaves one alone, and a blank text clears it."""
    before = contact_of(log, must_be_on_roster(find_player(log, player_id)).id)
    set_contact(log, player_id, contact)
    if contact_of(log, player_id) == before:
        raise Refusal("no_change", "{player} has these details already.", player=player_id)
    return {"position": log.size - 1, **heed(context, contact_doubts(log, player_id, before))}


@command(ADMIN, DIRECTOR, TREASURER)
def change_status(
    context: Context, log: Write, player_id: str, status: str, since: datetime.date | None = None
) -> Appended:
    """Make a player a member or a guest from a date on. Check-ins from that date on follow."""
    player = must_be_on_roster(find_player(log, player_id))
    data = StatusChanged(status=roster_status(status), since=(since or club_tonight(context, log)).isoformat())
    return {"position": log.append(player.id, STATUS_CHANGED, data).position}


@command(ADMIN, DIRECTOR)
def merge_players(context: Context, log: Write, player_id: str, into: str) -> WarnedAppended:
    """Count one player's results and debts as another's from now on. No earlier event changes."""
    doubts = list(merge_doubts(log, player_id, into))
    doubts += both_in_pairs(log, player_id, into)
    return {"position": append_merge(log, player_id, into), **heed(context, doubts)}


def append_merge(log: Write, player_id: str, into: str) -> int:
    must_be_mergeable(log, find_player(log, player_id), known_player(log, into))
    return log.append(player_id, PLAYER_MERGED, PlayerMerged(into=into)).position


@command(ADMIN, DIRECTOR)
def undo_merge(_context: Context, log: Write, player_id: str) -> Appended:
    """Separate a merged player again. Each of the two gets back what was entered under their own id."""
    player = find_player(log, player_id)
    if player.merged_into is None:
        raise Refusal("not_merged", "{player} has not been merged into anyone.", player=player.id)
    return {"position": log.append(player.id, PLAYER_UNMERGED, PlayerUnmerged({"from": player.merged_into})).position}


@query(*STAFF, RESULTS)
def list_players(
    _context: Context, log: Read, after: str | None = None, limit: int = PAGE_SIZE, status: str | None = None
) -> Page[RosterEntry]:
    if after and not after.isprintable():
        raise bad_cursor()
    players = unmerged_players(log, [roster_status(status)] if status else [MEMBER, GUEST], after or "", limit + 1)
    entries = dict(zip((player.id for player in players), describe(log, players), strict=True))
    return page_of(players, limit, lambda player: player.id, lambda player: entries[player.id])


def players_by_name(context: Context) -> list[RosterEntry]:
    """List the roster alphabetically, leaving out those whose names have been erased."""
    return by_name(player for player in list_players(context, limit=EVERYTHING)["items"] if player["name"] != NAMELESS)


@query(*STAFF)
def match_players(_context: Context, log: Read, name: str) -> Page[PlayerMatch]:
    """Suggest the players who might be meant by a name, by the start of one, or by a federation number."""
    index, name = NameIndex(log), clean_name(name)
    holders = [find_player(log, current_id(log, player)) for player in index.numbered(name, name)]
    found = {player.id: log.text(player.name) or NAMELESS for player in holders} | index.near(name)
    entries = _describe_ids(log, list(found)[:MOST_MATCHES])
    return {"items": [{**entry, "matched": found[entry["id"]]} for entry in entries], "next": None}


@query(*STAFF)
def show_player(_context: Context, log: Read, player_id: str) -> PlayerDetail:
    player = find_player(log, player_id)
    ids, contact = merged_ids(log, player.id), contact_of(log, player.id)
    return {
        **describe(log, [player])[0],
        "number": contact.number,
        "email": contact.email,
        "phone": contact.phone,
        "same_number": _describe_ids(log, others_with_number(log, player.id)),
        "former_names": list(filter(None, map(log.text, player.former_names))),
        "counts_as": current_id(log, player.id),
        "merged": _describe_ids(log, ids[1:]),
        "nights": len(nights_attended(log, ids)),
        "history": [_change(log, event) for event in log.stream(player.id) if event.type.startswith("player.")],
    }


def describe(log: Read, players: Sequence[Player]) -> list[RosterEntry]:
    """Describe entries under their own names, merged or not."""
    texts = log.texts(player.name for player in players)
    names = {player.id: texts[player.name] for player in players if player.name in texts}
    labels = Namesakes(log).labels(names)
    shown = names | labels if log.labels_names else names
    entries = [RosterEntry(id=one.id, name=shown.get(one.id, NAMELESS), status=one.status) for one in players]
    return [{**entry, "label": labels[entry["id"]]} if entry["id"] in labels else entry for entry in entries]


def _describe_ids(log: Read, ids: Sequence[str]) -> list[RosterEntry]:
    return describe(log, [find_player(log, player_id) for player_id in ids])


def _change(log: Read, event: AnyEvent) -> PlayerChange:
    change: PlayerChange = {"position": event.position, "type": event.type, "time": event_time(log, event)}
    if "name" in event.texts:
        change["name"] = log.text(event.texts["name"]) or NAMELESS
    if PLAYER_ADDED.matches(event):
        change["status"] = event.data["status"]
    elif STATUS_CHANGED.matches(event):
        change["status"], change["since"] = event.data["status"], event.data["since"]
    elif PLAYER_MERGED.matches(event):
        change["into"] = event.data["into"]
    elif PLAYER_UNMERGED.matches(event):
        change["from"] = event.data["from"]
    elif CONTACT_CHANGED.matches(event):
        change["fields"] = sorted([*event.texts, *event.data["cleared"]])
    return change
