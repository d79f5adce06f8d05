"""A small year of books, whose figures are easy to add up by hand."""

import csv
import datetime
from decimal import Decimal

from tests.support.hledger import hledger
from tests.support.till import Till

YEAR = {"from": "2025-01-01", "to": "2025-12-31"}
NEXT_YEAR = {"from": "2026-01-01", "to": "2026-12-31"}
BANK = "current-account"
PARTS = ("income", "expenditure", "holds", "owes")


def book(api, kind, amount, date, status=201, **more):
    reply = api.post("/ledger/entries", {"kind": kind, "amount": amount, "date": date, **more}, status)
    return reply["position"] if status == 201 else reply


def set_clock(api, moment):
    api.installation.clock = lambda: datetime.datetime.fromisoformat(moment)


def small_year(api):
    """In 2025 the club earns 18.00 and spends 52.00. It ends with 3.00 owed by Bob, and 7.00 owed to Ann."""
    api.post("/settings", {"currency": "GBP", "time_zone": "Europe/London"})
    till = Till(api, "Ann", "Bob", date="2025-03-14", entry_fee=300)
    ann, bob = till.players
    book(api, "opening_funds", 20000, "2024-01-01", account=BANK)
    book(api, "expense", 4000, "2024-06-01", category="Hall rent", account=BANK, voucher="1")
    till.float(cash=5000)
    for player, fee in ((ann, "paid"), (bob, "owes")):
        api.post(f"{till.path}/check-ins", {"player": player, "fee": fee})
    till.rent = book(
        api, "expense", 4500, "2025-06-01", category="Hall rent", account=BANK, voucher="2", payee="Parish"
    )
    book(api, "expense", 700, "2025-06-16", category="Tea <b>", player=ann, voucher="3")
    book(api, "income", 1200, "2025-12-31", category="Raffle")
    book(api, "expense", 900, "2026-01-01", category="Hall rent", account=BANK, voucher="4")
    till.close()
    return till


def amounts(accounts, column="amount"):
    return {part: {line["title"]: line[column] for line in accounts[part]["lines"] if line[column]} for part in PARTS}


def by_hledger(journal, first, day_after):
    """Give `hledger is` and `hledger bs` in the shape of `amounts`, and the net figure of each."""
    parts, nets = {}, []
    sections = dict(zip(("Revenues", "Expenses", "Assets", "Liabilities"), PARTS, strict=True))
    for command in (("is", "-b", first), ("bs",)):
        done = hledger(journal, *command, "-e", day_after, "--depth", "2", "-O", "csv", "--strict")
        assert done.stderr == ""
        for name, figure in list(csv.reader(done.stdout.splitlines()))[2:]:
            amount = int(Decimal((figure or "0").split()[0]) * 100)
            if name in sections:
                part = parts[sections[name]] = {}
            elif name == "Net:":
                nets.append(amount)
            elif name != "total":
                part[name.partition(":")[2]] = amount
    return parts, *nets
