"""A night with players, seen from the treasurer's till."""

from contextlib import contextmanager


class Till:
    """By default 100 chips cost 1000 in cash."""

    def __init__(self, api, *names, date="2026-03-14", players=None, **settings):
        self.api = api
        self.players = players or api.players(*names)
        self.night = api.night(date, settings={"buy_in_chips": 100, "buy_in_price": 1000} | settings)
        self.path = f"/nights/{self.night}"

    def next_night(self, date):
        return Till(self.api, date=date, players=self.players)

    def enter(self, kind, player, amount, status=201, **more):
        body = {"night": self.night, "kind": kind, "player": player, "amount": amount, **more}
        reply = self.api.post("/ledger/entries", body, status)
        return reply["position"] if status == 201 else reply.get("rule")

    def buy_in(self, player, status=201, **more):
        return self.api.post("/ledger/buy-ins", {"night": self.night, "player": player, **more}, status)

    def cash_out(self, player, status=201, **more):
        return self.api.post("/ledger/cash-outs", {"night": self.night, "player": player, **more}, status)

    def reverse(self, position, status=201):
        return self.api.post(f"/ledger/entries/{position}/reversal", {"reason": "A slip"}, status)

    def float(self, status=201, **body):
        return self.api.post(f"{self.path}/float", body, status)

    def count(self, status=201, **body):
        return self.api.post(f"{self.path}/counts", body, status)

    def settle(self, count, status=201):
        return self.api.post(f"/counts/{count['position']}/settlement", {}, status)

    def picket(self, players=None, **chips):
        return self.api.table(self.night, "picket", players or self.players, **chips)

    def close(self):
        return self.api.post(f"{self.path}/close", {"end_tables": True})

    def report(self):
        return self.api.get(f"{self.path}/report")


def left_due(api):
    """Lists what the audit finds left due, having checked that it finds no error."""
    audit = api.get("/audit")
    assert audit["ok"], audit
    return [finding["message"] for finding in audit["findings"] if finding["check"] == "left_due"]


def settle_due(till):
    preview = till.api.post(f"{till.path}/settlements", {}, 200, preview="true")
    till.api.post(f"{till.path}/settlements", {"basis": preview["basis"]})


@contextmanager
def without_following(monkeypatch):
    """Leaves figures stale, as the first release did."""
    with monkeypatch.context() as patch:
        patch.setattr("service.usecases.decisions.settling.settle", lambda *_: None)
        yield
