"""What an entry says about itself: its date, the other player, and all the cash that went with it."""

import csv
import io
from datetime import UTC, datetime

from tests.support.databases import on_sqlite
from tests.support.pages import Reader
from tests.support.till import Till


def exported(api, kind):
    return list(csv.DictReader(io.StringIO(api.get(f"/exports/{kind}-csv").decode("utf-8-sig"))))


@on_sqlite
def test_an_entry_between_nights_has_the_day_of_the_club_s_zone(api):
    [ann] = api.players("Ann")
    api.post("/settings", {"time_zone": "Pacific/Auckland"})
    api.installation.clock = lambda: datetime(2026, 3, 14, 20, tzinfo=UTC)  # 9 in the morning of the 15th there
    body = {"kind": "payment", "player": ann, "amount": 500}
    api.post("/ledger/entries", body)
    api.send("POST", "/ledger/entries", 201, {"Happened-At": "2026-02-28T23:30:00Z"}, json=body)

    days = ["2026-03-15", "2026-03-01"]
    assert [entry["date"] for entry in api.items("/ledger/entries")] == days
    assert [row["Date"] for row in exported(api, "statements") if row["Position"]] == days
    assert [row["Date"] for row in exported(api, "ledger") if row["Position"]][::2] == days
    assert [line[:10] for line in api.get("/exports/hledger").decode().splitlines() if "Paid in" in line] == days
    assert "15 Mar 2026" in Reader(api).read(f"/statements/{ann}")


@on_sqlite
def test_a_transfer_names_the_other_player(api):
    till = Till(api, "Ann", "Bob")
    ann, bob = till.players
    till.reverse(till.enter("transfer", ann, 30, to=bob))

    titles = [[line["title"] for line in api.items(f"/players/{player}/statement")] for player in (ann, bob)]

    assert titles == [
        ["Transfer to Bob", "Reversal of a transfer with Bob"],
        ["Transfer from Ann", "Reversal of a transfer with Ann"],
    ]


@on_sqlite
def test_a_prize_entry_shows_every_payout(api):
    till = Till(api, "Ann", "Bob", "Cy")
    ann, bob, cy = till.players
    api.act(till.picket(), {"type": "result", "chips": {ann: 30, bob: 10, cy: -40}}, {"type": "end"})
    position = api.post(f"{till.path}/prizes", {"amounts": [1000, 400], "paid": True})["position"]

    assert "Ann · Paid out: 10.00 Bob · Paid out: 4.00" in Reader(api).read(f"/books/entries/{position}")
