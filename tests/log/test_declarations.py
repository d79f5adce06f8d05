"""What follows from an event type's declaration: whether it may be written, and how its old versions are read."""

import json
from dataclasses import replace

import pytest

from events import catalogue
from events.access.projections import PassExpiry
from events.log.event_type import EventType
from events.log.projection import existing
from events.refusal import Refusal, Unreadable
from service.storage.append import Write
from service.usecases.audit.auditing import rebuild
from service.usecases.installation import Installation
from service.usecases.proofs.archives import import_archive, verify_archive
from tests.support.databases import on_sqlite, reading
from tests.support.proofs import saved
from tests.support.tampering import sql, stored_record

FIRST = EventType("trial.noted", dict, "Has an `evening`.", stream="`trial`")
SECOND = replace(FIRST, about="Has a `night`.", upgrades=(lambda data: {"night": data["evening"]},))


def declare(monkeypatch, event_type, *folds):
    monkeypatch.setitem(catalogue.EVENT_TYPES, event_type.name, event_type)
    monkeypatch.setitem(catalogue.FOLDS, event_type.name, folds)
    monkeypatch.setitem(catalogue.UPGRADES, event_type.name, event_type.upgrades)


def append(club, event_type, data):
    with club.installation.database.writing() as transaction:
        log = Write(transaction, club.club_id, club.caller.actor, club.installation.now())
        position = log.append("trial", event_type, data).position
        log.flush()
    return position


def noting(key):
    return lambda rows, event: rows.put(PassExpiry(event.data[key], event.position))


def test_an_unknown_type_is_not_written(api, club):
    with pytest.raises(AssertionError, match="not in the catalogue"):
        append(club, FIRST, {"evening": "n1"})
    assert api.size() == 1


@on_sqlite
@pytest.mark.parametrize("known", [None, FIRST], ids=["type", "version"])
def test_an_archive_with_an_unknown_event_asks_for_a_newer_cardnight(api, club, tmp_path, monkeypatch, known):
    with monkeypatch.context() as newer_release:
        declare(newer_release, SECOND if known else FIRST)
        append(club, SECOND if known else FIRST, {})
        archive = saved(api, tmp_path / "club.cardnight", "/exports/archive")
    if known:
        declare(monkeypatch, known)

    with pytest.raises(Unreadable, match="written by a newer Cardnight"):
        verify_archive(archive)
    with Installation(tmp_path / "elsewhere") as elsewhere:
        with pytest.raises(Unreadable, match="written by a newer Cardnight"):
            import_archive(elsewhere, archive, "moved")
        assert elsewhere.club_ids() == {}
    assert not api.get("/audit")["ok"]


def test_an_old_version_is_upgraded_as_it_is_read_and_its_bytes_stay(api, club, tmp_path, monkeypatch):
    declare(monkeypatch, FIRST, noting("evening"))
    old = append(club, FIRST, {"evening": "n1"})
    old_bytes = stored_record(api.installation, old)

    declare(monkeypatch, SECOND, noting("night"))
    new = append(club, SECOND, {"night": "n2"})

    with reading(api) as log:
        assert [event.data for event in log.stream("trial")] == [{"night": "n1"}, {"night": "n2"}]
    assert api.get("/audit")["findings"] == []
    sql(api.installation, "DELETE FROM proj_pass_expiries")
    rebuild(club)
    with reading(api) as log:
        assert log.find(PassExpiry) == [("n1", old), ("n2", new)]
    stored = [stored_record(api.installation, position) for position in (old, new)]
    assert stored[0] == old_bytes
    assert [json.loads(record)["type_version"] for record in stored] == [1, 2]
    assert verify_archive(saved(api, tmp_path / "club.cardnight", "/exports/archive"))["ok"]


@on_sqlite
def test_a_bug_in_a_fold_is_not_called_a_damaged_projection(api, club, monkeypatch):
    declare(monkeypatch, FIRST, noting("misspelt"))
    with pytest.raises(KeyError, match="misspelt"):
        append(club, FIRST, {"evening": "n1"})
    assert api.size() == 1


@on_sqlite
def test_a_missing_row_is_a_damaged_projection(club, monkeypatch):
    declare(monkeypatch, FIRST, lambda rows, event: existing(rows, PassExpiry, event.data["evening"]))
    with pytest.raises(Refusal, match="A projection is damaged"):
        append(club, FIRST, {"evening": "n1"})
