"""A person's federation number, email address and phone number. They are erasable texts, and only staff see them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from events.roster.events import CONTACT_CHANGED, ContactChanged
from events.roster.players import current_id, find_player, merged_ids
from events.roster.projections import PLACEHOLDER, PlayerContact
from events.texts import clean_name, number_key
from events.wording import say
from service.storage.append import Write
from service.storage.read import Read
from service.storage.search_codes import equal_texts
from service.usecases.doubts import Doubt

_EMAIL = re.compile(r"[^@\s]+@[^@\s.]+(\.[^@\s.]+)+")


class Contact(NamedTuple):
    number: str | None = None
    email: str | None = None
    phone: str | None = None


def contact_of(log: Read, player_id: str) -> Contact:
    """Give a person's details, following merges. What the entry that stays lacks is taken from those merged into it."""
    entries = [own_contact(log, entry) for entry in merged_ids(log, current_id(log, player_id))]
    return Contact._make(next(filter(None, values), None) for values in zip(*entries, strict=True))


def all_contacts(log: Read) -> dict[str, Contact]:
    """Give the details of everyone who has had any, by their current id."""
    rows = log.find(PlayerContact)
    log.texts(digest for row in rows for digest in row[1:])  # read in batches, and remembered
    return {person: contact_of(log, person) for person in {current_id(log, row.player) for row in rows}}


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


def others_with_number(log: Read, player_id: str) -> list[str]:
    """List the other people on the roster who have this person's federation number."""
    number = contact_of(log, player_id).number
    if not (number and number_key(number)):
        return []
    rows = log.find_among(PlayerContact, "number", equal_texts(log, [number], number_key))
    return [
        other
        for other in sorted({current_id(log, row.player) for row in rows} - {current_id(log, player_id)})
        if find_player(log, other).status != PLACEHOLDER
        and number_key(contact_of(log, other).number) == number_key(number)
    ]


def contact_doubts(log: Read, player_id: str, before: Contact) -> Iterator[Doubt]:
    """Warn of changed details that look wrong. No warning quotes a detail, since replies are stored."""
    number, email, phone = contact_of(log, player_id)
    if number_key(number) != number_key(before.number) and (others := others_with_number(log, player_id)):
        sentence = say(
            "This federation number is also that of {others}. If they are one person, merge the two entries.",
            others=others,
        )
        yield Doubt("number_taken", sentence)
    if email and email != before.email and not _EMAIL.fullmatch(email):
        yield Doubt("odd_email", say("This does not look like an email address."))
    if phone and phone != before.phone and not any(map(str.isdigit, phone)):
        yield Doubt("odd_phone", say("This does not look like a phone number."))


def merge_doubts(log: Read, player_id: str, into: str) -> Iterator[Doubt]:
    numbers = {number_key(contact_of(log, one).number) for one in (player_id, into)}
    if len(numbers - {""}) > 1:
        sentence = say(
            "The two entries have different federation numbers, so they may be two people. The number of {kept} stays.",
            kept=into,
        )
        yield Doubt("different_numbers", sentence)
