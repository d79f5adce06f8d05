"""A club's whole year, held to hledger and to a bank that keeps its own list of what really happened."""

import datetime
from collections import Counter
from random import Random

from service.usecases.bank.matches import enter_lines
from service.usecases.books import entering, subscriptions
from service.usecases.books.correcting import correct_entry
from service.usecases.books.counting import settle_count, take_count
from service.usecases.books.prizes import award_prizes
from service.usecases.nights.closing import close_night
from service.usecases.nights.door import check_in
from service.usecases.nights.nights import open_night
from service.usecases.tables.recording import open_table, record_action
from tests.faults.effort import SEED
from tests.support.bank import Bank
from tests.support.databases import on_sqlite
from tests.support.years import YEAR, amounts, by_hledger, set_clock

NAMES = ("Ann Archer", "Bob Baker", "Cy Cooper", "Di Draper", "Ed Ellis", "Flo Fisher")
OPENING, FEE, PRIZE, SUBSCRIPTION, PRICE = 90_000, 300, 450, 2500, 500
SETTINGS = {"entry_fee": FEE, "buy_in_chips": 100, "buy_in_price": PRICE}
FIRST, LAST, DAY = datetime.date(2025, 1, 1), datetime.date(2025, 12, 31), datetime.timedelta(days=1)


class Year:
    """Keeps the books, and beside them the bank's lines, the cash in the box and the true totals."""

    def __init__(self, api, random):
        self.bank, self.random, self.names = Bank(api), random, dict(zip(api.players(*NAMES), NAMES, strict=True))
        self.club, self.lines, self.in_box, self.totals = self.bank.club, [], 0, Counter()
        self.bank.book("opening_funds", OPENING, "2024-12-31")

    def at_the_bank(self, date, text, amount):
        self.lines.append((str(date + self.random.randint(0, 2) * DAY), text.upper(), amount))

    def subscribe(self):
        year = subscriptions.open_subscription(self.club, "2025", FIRST, LAST, SUBSCRIPTION)["id"]
        self.totals["Subscriptions"] = SUBSCRIPTION * len(NAMES)
        for player, name in list(self.names.items())[1:]:
            date = FIRST + self.random.randint(2, 70) * DAY
            self.bank.book("payment", SUBSCRIPTION, str(date), player=player, subscription=year)
            self.at_the_bank(date, f"{name} subs", SUBSCRIPTION)

    def bill(self, date, category, payee, amount, entered=None):
        """Pay a bill, and enter it as each of the amounts `entered`."""
        self.totals[category] += amount
        self.at_the_bank(date, payee, -amount)
        details = {"category": category, "payee": payee, "voucher": f"V{date:%m%d}"}
        return [self.bank.book("expense", one, str(date), **details) for one in entered or [amount] if one]

    def night(self, number, date):
        club, people = self.club, self.random.sample(list(self.names), 4)
        night, won = open_night(club, date, None, SETTINGS)["id"], self.random.randint(1, 60)
        for player in people:
            check_in(club, night, player, fee="owes" if player == people[3] and number % 7 == 0 else "paid")
        self.in_box += FEE * (4 - (number % 7 == 0))
        table = open_table(club, night, "picket", people[:2], {})["id"]
        if number % 4 == 0:
            for player in people[:2]:
                entering.buy_in(club, night, player)
        record_action(club, table, {"type": "result", "chips": {people[0]: won, people[1]: -won}})
        record_action(club, table, {"type": "end"})
        if number % 4 == 0:
            self.in_box += 2 * PRICE - sum(entering.cash_out(club, night, player)["cash"] for player in people[:2])
        award_prizes(club, night, [PRIZE], paid=number % 9 != 0)
        self.in_box -= PRIZE * (number % 9 != 0)
        if number == 13:
            self.in_box -= 20
            settle_count(club, take_count(club, night, cash_box=self.in_box)["position"], "A coin is lost")
        close_night(club, night)
        self.totals.update({"Entry fees": 4 * FEE, "Prizes": PRIZE, "Count differences": 20 * (number == 13)})
        if number % 5 == 0:
            banked, self.in_box = self.in_box - 1000, 1000
            self.bank.book("deposit", banked, str(date + DAY))
            self.at_the_bank(date + DAY, "Counter credit", banked)

    def load_statements(self):
        """Import a file for each month. Each begins ten days before its month, so it overlaps the one before."""
        lines, known = sorted(self.lines), 0
        for month in range(1, 13):
            since, until = str(FIRST.replace(month=month) - 10 * DAY), f"2025-{month:02}-31"
            opening = OPENING + sum(amount for date, _, amount in lines if date < since)
            known += self.bank.load(opening, *(line for line in lines if since <= line[0] <= until))["known"]
        return known


@on_sqlite
def test_a_year_reconciles_with_the_bank_and_agrees_with_hledger(api, monkeypatch):
    monkeypatch.setenv("CARDNIGHT_BACKUPS_KEPT", "0")  # or each night's closing would audit a backup
    set_clock(api, "2026-01-10T12:00:00Z")
    api.post("/settings", {"currency": "GBP"})
    year = Year(api, Random(SEED))
    club, bank = year.club, year.bank
    year.subscribe()
    for number in range(1, 41):
        year.night(number, FIRST + (2 + 8 * number) * DAY)
    for month in range(1, 13):
        [rent] = year.bill(
            datetime.date(2025, month, 25), "Hall rent", "Parish Hall", 6000, [600 if month == 2 else 6000]
        )
        if month == 2:
            correct_entry(club, rent, {"amount": 6000})
    year.bill(datetime.date(2025, 4, 8), "Insurance", "Mutual Assurance", 9510, entered=[0])
    doubled = year.bill(datetime.date(2025, 6, 11), "Cards", "Games Shop", 4280, entered=[4280, 4280])
    [mistyped] = year.bill(datetime.date(2025, 9, 3), "Dues", "Federation", 13_700, entered=[17_300])
    year.lines.append((str(LAST), "INTEREST", 37))
    bank.book("income", 37, str(LAST), category="Interest")

    assert year.load_statements() >= 11
    bank.accept_proposals()
    assert sorted(bank.differences()) == [("doubled", 4280), ("missing", -9510), ("mistyped", 3600)]
    [[lacking], [extra], [wrong]] = (bank.of_kind(kind) for kind in ("missing", "doubled", "mistyped"))
    assert lacking["lines"][0]["text"] == "MUTUAL ASSURANCE"
    assert {extra["entries"][0]["position"], extra["other"]["position"]} == set(doubled)
    assert wrong["entries"][0]["position"] == mistyped

    insurance = {"kind": "expense", "category": "Insurance", "voucher": "V0408"}
    enter_lines(club, [{"line": lacking["lines"][0]["position"], "entries": [insurance]}])
    entering.reverse(club, extra["entries"][0]["position"], "Entered twice")
    correct_entry(club, mistyped, {"amount": 13_700})
    bank.accept_proposals()
    assert (bank.differences(), bank.reconcile()["reconciled"]) == ([], True)

    closed = api.post("/years", YEAR)
    accounts, journal = api.get(f"/years/{closed['position']}"), api.get("/exports/hledger-accounts").decode()
    ours, report = amounts(accounts), api.get("/ledger/report", **YEAR)
    assert "warnings" not in closed
    assert by_hledger(journal, "2025-01-01", "2026-01-01") == (ours, accounts["surplus"], accounts["funds"])
    assert ours["income"] | ours["expenditure"] == dict(year.totals) | {"Interest": 37}
    assert all(
        {row["category"]: row["amount"] for row in report[side]} == ours[side] for side in ("income", "expenditure")
    )
    assert ours["holds"]["Cash box"] == year.in_box
    assert ours["holds"]["Current account"] == OPENING + sum(amount for _, _, amount in year.lines)
    spring = api.get("/ledger/accounts", **{"from": "2025-02-10", "to": "2025-05-20"})
    assert by_hledger(journal, "2025-02-10", "2025-05-21") == (amounts(spring), spring["surplus"], spring["funds"])
    assert api.get("/audit")["ok"]
