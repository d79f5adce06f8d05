"""Faults planted in names, signatures, guards and the head. Those of the books are in tests/books."""

import pytest

from migrations import guards
from service.usecases.audit.auditing import audit, rebuild
from tests.support.databases import on_sqlite
from tests.support.proofs import errors
from tests.support.tampering import forging, sql, tamper


def position_of(installation, kind):
    return sql(installation, "SELECT min(position) FROM events WHERE type = :kind", kind=kind)[0][0]


def found(small):
    return errors(audit(small.club))


def test_altered_and_deleted_names_and_notes_are_all_reported(api):
    ann, bob, _ = api.players("Ann", "Bob", "Cy")
    night = api.night()
    fine = {"night": night, "kind": "fine", "amount": 1}
    notes = [api.post("/ledger/entries", fine | {"player": one, "reason": "Late"})["position"] for one in (ann, bob)]
    sql(api.installation, "UPDATE texts SET text = 'Eve' WHERE position IN (1, :note)", note=notes[0])
    sql(api.installation, "DELETE FROM texts WHERE position IN (2, :note)", note=notes[1])

    assert {one["position"]: one["message"] for one in api.get("/audit")["findings"] if one["check"] == "texts"} == {
        1: "The text `name` was altered.",
        2: "The text `name` is missing, and no event erased it.",
        notes[0]: "The text `reason` was altered.",
        notes[1]: "The text `reason` is missing, and no event erased it.",
    }


def test_an_erased_name_that_is_put_back_is_an_error(api):
    [ann] = api.players("Ann")
    [row] = sql(api.installation, "SELECT club, digest, position, salt, text, search_code FROM texts")
    api.post(f"/players/{ann}/erasure")
    assert errors(api.get("/audit")) == []
    columns = "club, digest, position, salt, text, search_code"
    sql(api.installation, f"INSERT INTO texts ({columns}) VALUES (:{columns.replace(' ', ' :')})", **row._asdict())
    assert errors(api.get("/audit")) == [("texts", 2)]


@pytest.mark.parametrize("line", [1, 2, 4], ids=["size", "root", "signature"])
def test_an_altered_checkpoint_is_an_error(api, line):
    api.players("Ann")
    lines = api.get("/checkpoint").decode().split("\n")
    at = max(len(lines[line]) - 10, 0)
    lines[line] = lines[line][:at] + ("1" if lines[line][at] != "1" else "3") + lines[line][at + 1 :]
    sql(api.installation, "UPDATE checkpoints SET note = :note", note="\n".join(lines))
    assert errors(api.get("/audit")) == [("checkpoints", 0)]


@pytest.mark.parametrize(
    ("statement", "finding"),
    [
        ("UPDATE heads SET size = 1", ("head", 1)),
        ("UPDATE heads SET edge = :zeros", ("head", 1)),
        ("UPDATE heads SET edge = :nothing", ("head", 1)),
        ("UPDATE events SET version = 3 WHERE position = 1", ("versions", 1)),
        ("UPDATE events SET record = :zeros WHERE position = 1", ("readable", 1)),
    ],
)
def test_a_damaged_head_or_event_is_named_by_its_check_and_position(api, statement, finding):
    api.players("Ann")
    tamper(api.installation, statement, zeros=bytes(32), nothing=b"")
    assert finding in errors(api.get("/audit"))


def test_a_guard_that_no_longer_guards_is_named(api):
    if api.installation.database.dialect == "sqlite":
        sql(api.installation, "DROP TRIGGER events_no_update")
        sql(api.installation, guards.SQLITE["events_no_update"].replace(" BEGIN", " WHEN 0 BEGIN"))
    else:
        sql(api.installation, "ALTER TABLE events DISABLE TRIGGER events_no_update")
    [finding] = api.get("/audit")["findings"]
    assert (finding["check"], "events_no_update" in finding["message"]) == ("guards", True)


@on_sqlite
@pytest.mark.parametrize(
    ("table", "column", "check"),
    [("texts", "text", "texts"), ("events", "type", "indexes"), ("proj_players", "status", "projections")],
)
def test_a_byte_that_leaves_a_text_invalid_is_an_error(api, table, column, check):
    api.players("Ann")
    tamper(api.installation, f"UPDATE {table} SET {column} = CAST(x'41ff6e' AS TEXT)")
    assert (check, 1) in errors(api.get("/audit"))


def test_a_receipt_that_states_another_place_is_an_error(installation, small):
    position = position_of(installation, "receipt.issued")
    with forging(installation, position) as data:
        data["statement"]["place"] += 1
    assert {("receipts", position), ("hashes", position)} <= set(found(small))


def test_a_rebuild_mends_every_projection_and_no_name(installation, small):
    sql(installation, "UPDATE proj_balances SET balance = balance + 1")
    sql(installation, "DELETE FROM proj_ranked_tables")
    sql(installation, "UPDATE texts SET text = 'Eve' WHERE text = 'Ann'")
    assert {check for check, _ in found(small)} == {"projections", "texts"}
    rebuild(small.club)
    assert found(small) == [("texts", position_of(installation, "player.added"))]


def test_the_deleted_checkpoint_of_a_closing_or_a_publication_is_an_error(api):
    night = api.night()
    api.act(api.table(night, "picket", api.players("Ann", "Bob")), {"type": "end"})
    signed = [api.post(f"/nights/{night}/{path}")["position"] for path in ("publications", "close")]
    assert errors(api.get("/audit")) == []
    for count, position in enumerate(signed, start=1):
        sql(api.installation, "DELETE FROM checkpoints WHERE size = :size", size=position + 1)
        assert errors(api.get("/audit")) == [("checkpoints", at) for at in signed[:count]]
