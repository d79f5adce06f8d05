"""Every event type says how it reads, and who may see which part."""

from typing import get_type_hints

from events.catalogue import EVENT_TYPES
from events.log.readers import STAFF, only, wordings

FURTHER_FACTS = {"subject", "play", "cash", "chips", "entry", "traveller"}
CARDS_AND_CONTACTS = {
    "table.action": {"outcome", "outcome.findings"},
    "table.corrected": {"changes", "outcome", "outcome.findings", "outcome.cleared"},
    "table.taken_back": {"changes", "outcome"},
    "table.card_refused": {"action"},
    "dispute.account_given": {"changes", "hands"},
    "duplicate.board_prepared": {"hands"},
    "duplicate.board_annotated": {"notes"},
    "duplicate.line_marked": {"rival"},
    "publication.travellers": {"lines"},
    "player.contact_changed": {"number", "email", "phone"},
}


def shown(event_type):
    return {field for fields in event_type.seen_by.values() for field in fields}


def has_field(shape, path):
    name, _, inner = path.partition(".")
    hints = get_type_hints(shape)
    return name in hints and (not inner or has_field(hints[name], inner))


def test_every_type_has_a_sentence_and_readers():
    lacking = [name for name, one in EVENT_TYPES.items() if not (wordings(one.says) and one.seen_by)]
    assert lacking == [], "Give these types `says` and `seen_by`."


def test_a_declaration_names_only_what_its_type_has():
    unknown = [
        (name, field)
        for name, one in EVENT_TYPES.items()
        for field in shown(one)
        if not (field in one.texts or has_field(one.shape, field))
    ]
    unfillable = [
        (name, fact)
        for name, one in EVENT_TYPES.items()
        for wording in wordings(one.says)
        for fact in {*wording.gaps, *wording.values} - shown(one) - FURTHER_FACTS
    ]
    assert (unknown, unfillable) == ([], [])


def test_fields_with_cards_or_contact_details_are_shown_to_nobody():
    assert [name for name, fields in CARDS_AND_CONTACTS.items() if fields & shown(EVENT_TYPES[name])] == []


def test_a_field_that_nobody_declared_is_left_out():
    data = {"player": "p1", "added_later": 1, "outcome": {"chips": {"p1": 5}, "findings": ["revoke"]}}
    assert only(STAFF.see("player", "outcome.chips")[STAFF], data) == {"player": "p1", "outcome": {"chips": {"p1": 5}}}
