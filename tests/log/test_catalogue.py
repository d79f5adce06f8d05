from importlib import import_module

from events.catalogue import CATALOGUE, EVENT_TYPES, decode
from events.log.event_type import EventType
from tests.docs.event_reference import PAGE, reference
from tests.log.test_pinned_bytes import PINNED
from tests.support.needs import ROOT
from tests.support.shapes import has_type
from tests.support.tampering import sql


def misshapen(records):
    events = [decode(bytes(record)) for record in records]
    assert events
    return [event for event in events if not has_type(event.data, EVENT_TYPES[event.type].shape)]


def test_the_catalogue_lists_every_declared_type_once_under_its_subject():
    declared = [
        (path.parent.name, value.name)
        for path in ROOT.glob("events/*/events.py")
        for value in vars(import_module(f"events.{path.parent.name}.events")).values()
        if isinstance(value, EventType)
    ]
    listed = [(subject, event_type.name) for subject, listing in CATALOGUE.items() for event_type, _ in listing]

    assert sorted(listed) == sorted(declared)
    assert len(listed) == len(EVENT_TYPES)


def test_every_pinned_event_has_its_declared_shape():
    assert misshapen(PINNED.read_bytes().splitlines()) == []


def test_every_event_of_the_demo_has_its_declared_shape(demo):
    assert misshapen(record for (record,) in sql(demo.installation, "SELECT record FROM events")) == []


def test_the_reference_page_is_what_the_catalogue_gives():
    assert PAGE.read_text(encoding="utf-8") == reference(), "Run `make docs`."
