"""An import and a rebuild pass quickly over quiet actions, and must lose nothing by it."""

import json

from events.catalogue import decode, fold
from events.games.registry import PACKAGES, find_game
from events.log.envelope import Event, encode
from events.tables.events import ACTION_RECORDED
from events.tables.quiet import is_quiet_action
from service.usecases.club.founding import found_club
from service.usecases.context import operator_of
from service.usecases.files.importing import import_file
from tests.benchmarks.workload import mixed_records
from tests.log.test_pinned_bytes import PINNED
from tests.support.tampering import sql

NO_ROWS = None  # a fold that reads or writes any row fails on this


def stored(event_type, data):
    return encode(Event("club", 9, "t1", 2, event_type, 9, "2026-03-14T20:00:00.000Z", "ann", "00", data), 1)[0]


def test_no_fold_does_anything_with_an_action_that_is_called_quiet():
    kinds = {kind for name in PACKAGES for kind in find_game(name).moves}
    records = [stored(ACTION_RECORDED.name, {"action": {"type": kind}}) for kind in kinds]
    quiet = [decode(record) for record in [*records, *PINNED.read_bytes().splitlines()] if is_quiet_action(record)]

    for event in quiet:
        fold(NO_ROWS, event)
    assert {"play", "call", "cover"} <= {event.data["action"]["type"] for event in quiet}


def test_another_event_is_not_taken_for_an_action_because_of_its_data():
    assert not is_quiet_action(stored("table.opened", {"type": ACTION_RECORDED.name, "type_version": 1, "x": 1}))


def test_imported_actions_are_canonical_and_each_has_its_own_salt(installation):
    found_club(installation, "club")
    [table] = mixed_records(["Ann", "Bob", "Cy", "Di"], 1)
    import_file(operator_of(installation, "club"), json.dumps(table).encode())

    query = "SELECT record FROM events WHERE type = 'table.action' ORDER BY position"
    records = [bytes(record) for (record,) in sql(installation, query)]
    events = list(map(decode, records))
    assert [encode(event, 1)[0] for event in events] == records
    assert [event.version for event in events] == list(range(2, len(table["actions"]) + 2))
    assert len({event.salt for event in events if len(event.salt) == 32}) == len(events)
