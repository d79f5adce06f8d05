"""A bank's line that is matched with a wrong entry ends, once that is mended, as if the entry had been right."""

import datetime

from service.usecases.books.correcting import correct_entry
from tests.support.api import Api
from tests.support.bank import Bank
from tests.support.databases import on_sqlite

LINES = ("2026-03-05", "PARISH", -4500), ("2026-03-10", "LEE A", 2000), ("2026-03-31", "FEE", -300)


def opened(api):
    bank = Bank(api)
    bank.ann, bank.bob = api.players("Ann Lee", "Bob Ray")
    bank.book("opening_funds", 10000, "2026-03-01")
    bank.statement = bank.load(10000, *LINES)["id"]
    return bank


def match(bank, *entries):
    lines = bank.api.get("/bank/unmatched")["lines"]
    pairs = [{"lines": [line["position"]], "entries": [entry]} for line, entry in zip(lines, entries, strict=False)]
    bank.api.post("/bank/matches", {"matches": pairs})


def figures(bank):
    shown = bank.api.get(f"/bank/statements/{bank.statement}")
    entries = [entry for one in shown["matches"] for entry in one["entries"]]
    return {
        "matched": [(entry["date"], entry["amount"], entry["name"], entry["category"]) for entry in entries],
        "unmatched": [one["unmatched"] for one in (shown, *bank.api.items("/bank/statements"))],
        "differences": [bank.differences(date) for date in ("2026-03-09", "2026-03-31")],
    }


@on_sqlite
def test_matches_follow_mended_entries(api):
    right, mended = opened(api), opened(Api.for_new_club(api.installation, "twin", api.app))
    rent = right.book("expense", 4500, "2026-03-04", category="Hall")
    match(right, rent, right.book("payment", 2000, "2026-03-09", player=right.ann))

    rent = mended.book("expense", 4500, "2026-03-14", category="Tea")
    paid = mended.book("payment", 2000, "2026-03-09", player=mended.bob)
    match(mended, rent, paid)
    # Each is first made worse, so that its match lapses for a while.
    for change in ({"amount": 5400}, {"amount": 4500, "category": "Hall", "date": datetime.date(2026, 3, 4)}):
        rent = correct_entry(mended.club, rent, change)["position"]
    paid = correct_entry(mended.club, paid, {"account": "cash-box"})["position"]
    assert figures(mended)["unmatched"] == [2, 2]
    correct_entry(mended.club, paid, {"account": "current-account", "player": mended.ann})

    expected = {
        "matched": [("2026-03-04", -4500, None, "Hall"), ("2026-03-09", 2000, "Ann Lee", None)],
        "unmatched": [1, 1],
        "differences": [[("timing", -2000)], [("missing", -300)]],
    }
    assert figures(right) == figures(mended) == expected
    assert mended.api.get("/audit")["ok"]
