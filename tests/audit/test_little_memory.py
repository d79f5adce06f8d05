from events.audit import regular, rules
from service.usecases.audit.auditing import audit


def test_tables_that_are_let_go_and_read_again_give_the_same_findings(small, monkeypatch):
    kept = audit(small.club)
    monkeypatch.setattr(rules, "MOST_TABLES_KEPT", 0)
    monkeypatch.setattr(regular, "MOST_TABLES_KEPT", 0)
    assert kept["ok"]
    assert audit(small.club) == kept
