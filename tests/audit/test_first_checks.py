from tests.support import shif
from tests.support.corrections import audit_errors
from tests.support.tampering import drop_guards, replace_record, sql, stored_record, tamper

DEAL = 9  # after the founding, five players, the night, its check-in and the table


def errors(api):
    report = api.get("/audit")
    found = {
        (finding["check"], finding["position"]) for finding in report["findings"] if finding["severity"] == "error"
    }
    assert report["ok"] == (not found)
    return found


def edit_record(api, position, old, new):
    record = stored_record(api.installation, position)
    assert old in record
    replace_record(api.installation, position, record.replace(old, new, 1))


def test_an_untouched_club_passes(api):
    shif.played(api)
    assert errors(api) == set()


def test_one_changed_byte_is_found_at_its_position(api):
    shif.played(api)
    edit_record(api, 3, b'"recorded":"2', b'"recorded":"1')
    assert errors(api) == {("hashes", 3)}


def test_a_changed_outcome_fails_the_rules_and_the_books(api):
    shif.played(api)
    edit_record(api, DEAL, b'"pot":5', b'"pot":6')
    assert {("outcomes", DEAL), ("zero_sum", DEAL), ("projections", DEAL)} <= errors(api)


def test_an_edited_balance_is_named(api):
    table = shif.played(api)
    sql(api.installation, "UPDATE proj_balances SET balance = 13 WHERE balance = 12")
    [finding] = audit_errors(api)
    assert (
        finding["message"]
        == f"proj_balances has balance 13 for player:{table.players[3]}, chips, but the log gives 12."
    )
    assert finding["position"] == api.size() - 1


def test_a_missing_event_and_a_cut_tail_are_found(api):
    shif.played(api)
    last = api.size() - 1
    tamper(api.installation, "DELETE FROM events WHERE position IN (2, :last)", last=last)
    assert {("positions", 2), ("positions", last)} <= errors(api)


def test_a_missing_event_is_named_before_the_rows_that_it_leaves_unexplained(api):
    shif.played(api)
    position = api.items("/ledger/entries")[0]["position"]
    tamper(api.installation, "DELETE FROM events WHERE position = :position", position=position)
    first = api.get("/audit")["findings"][0]
    assert (first["check"], first["position"]) == ("positions", position)


def test_an_index_column_must_agree_with_the_bytes(api):
    shif.played(api)
    tamper(api.installation, "UPDATE events SET type = 'other' WHERE position = 4")
    assert errors(api) == {("indexes", 4)}


def test_a_changed_tree_node_is_found(api):
    shif.played(api)
    [(hashes,)] = sql(api.installation, "SELECT hashes FROM events WHERE position = 7")
    tamper(api.installation, "UPDATE events SET hashes = :new WHERE position = 7", new=hashes[:-32] + bytes(32))
    assert errors(api) == {("tree", 7)}


def test_missing_guards_are_reported_and_not_repaired(api):
    drop_guards(api.installation)
    assert errors(api) == errors(api) == {("guards", None)}
