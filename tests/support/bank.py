"""A club's current account, and the files that its bank writes."""

import datetime
from decimal import Decimal

from service.usecases.bank import importing, matches, reconciliation
from service.usecases.books.entering import make_any_entry
from service.usecases.context import operator_of


def statement_file(opening, *lines):
    """Write lines of a date, a text and an amount in minor units, newest first. With no `opening`, no balance."""
    rows, balance = [], opening
    for date, text, amount in lines:
        balance = None if opening is None else balance + amount
        figures = ("" if figure is None else f"{Decimal(figure).scaleb(-2)}" for figure in (amount, balance))
        rows.append(",".join([date, text, *figures]))
    return "\n".join(["Date,Description,Amount,Balance", *reversed(rows)]).encode()


class Bank:
    def __init__(self, api):
        self.api, self.club = api, operator_of(api.installation, api.club)

    def book(self, kind, amount, date, **more):
        """Make an entry of the current account."""
        account = {} if kind in ("deposit", "withdrawal") else {"account": "current-account"}
        entry = {"kind": kind, "amount": amount, "date": datetime.date.fromisoformat(date), **account, **more}
        return make_any_entry(self.club, entry)["position"]

    def load(self, opening, *lines):
        return importing.import_statement(self.club, statement_file(opening, *lines))

    def reconcile(self, date=None):
        """Give the reconciliation, having checked that its differences are all that parts the two balances."""
        found = reconciliation.show_reconciliation(self.club, date and datetime.date.fromisoformat(date))
        assert found["books"] + sum(one["amount"] for one in found["differences"]) == found["bank"]
        return found

    def differences(self, date=None):
        return [(one["kind"], one["amount"]) for one in self.reconcile(date)["differences"]]

    def of_kind(self, kind):
        return [one for one in self.reconcile()["differences"] if one["kind"] == kind]

    def accept_proposals(self):
        sides = ("lines", "entries")
        chosen = [
            {side: [item["position"] for item in one[side]] for side in sides} for one in self.of_kind("proposed")
        ]
        return matches.accept_matches(self.club, chosen)["matches"]
