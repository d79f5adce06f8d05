"""A command exits as it did in the first release."""

from tests.support.processes import cardnight_json


def test_an_audit_of_a_file_that_cannot_be_read_exits_with_2(tmp_path):
    (tmp_path / "cardnight.db").write_text("not a database, but long enough to be looked at")

    report = cardnight_json("audit", "--club", "riverside", "--data", tmp_path, status=2)

    assert [finding["check"] for finding in report["findings"]] == ["file", "readable"]
