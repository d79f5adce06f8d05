"""A person's federation number, email address and phone number. They are erasable texts, and only staff see them."""

from collections import defaultdict
from typing import NamedTuple

from events.roster.events import CONTACT_CHANGED, ContactChanged
from events.roster.players import current_id, find_player, merged_ids
from events.roster.projections import PlayerContact
from events.texts import clean_name
from service.storage.append import Write
from service.storage.read import Read


class Contact(NamedTuple):
    number: str | None = None
    email: str | None = None
    phone: str | None = None


def contact_of(log: Read, player_id: str) -> Contact:
    """Give a person's details, following merges. What the entry that stays lacks is taken from those merged into it."""
    entries = [own_contact(log, entry) for entry in merged_ids(log, current_id(log, player_id))]
    return Contact._make(next(filter(None, values), None) for values in zip(*entries, strict=True))


def own_contact(log: Read, player_id: str) -> Contact:
    """Give the details that were entered under this very id."""
    row = log.get(PlayerContact, player_id)
    return Contact._make(map(log.text, row[1:])) if row else Contact()


def set_contact(log: Write, player_id: str, contact: Contact) -> None:
    """Change a person's details. None leaves a field alone, and a blank text clears it.

    It appends nothing if nothing changes, and refuses only a text that cannot be stored.
    """
    entries = merged_ids(log, current_id(log, find_player(log, player_id).id))
    changes: defaultdict[str, dict[str, str | None]] = defaultdict(dict)
    for field, typed, known in zip(Contact._fields, contact, contact_of(log, player_id), strict=True):
        if typed is None or (value := clean_name(typed, field) if typed.strip() else None) == known:
            continue
        holders = [entry for entry in entries if getattr(own_contact(log, entry), field)]
        # A new value goes where it outranks the others. A cleared one must not show through from a merged entry.
        for entry in [min([player_id, *holders], key=entries.index)] if value else holders:
            changes[entry][field] = value
    for entry, texts in changes.items():
        cleared = [field for field, value in texts.items() if value is None]
        log.append(entry, CONTACT_CHANGED, ContactChanged(cleared=cleared), texts)
