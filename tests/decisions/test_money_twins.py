"""Bills, banking, subscriptions and stakes that are entered wrongly and mended end as if entered right.

Both clubs are held to plain sums of the plan.
"""

from collections import Counter
from random import Random

import pytest

from tests.faults.effort import SEED, times
from tests.support.api import Api
from tests.support.corrections import result
from tests.support.databases import on_sqlite
from tests.support.records import seat
from tests.support.till import Till, left_due

NAMES = ("Ann", "Bob", "Cy", "Di")
BOX, BANK = "cash-box", "current-account"
NIGHTS, DAYS = ("2026-03-07", "2026-03-14"), ("2026-02-27", "2026-03-07", "2026-03-10", "2026-03-14", "2026-04-02")
OPPOSITES = {"expense": "income", "deposit": "withdrawal", "payment": "payout"}
OPPOSITES |= {other: kind for kind, other in OPPOSITES.items()}
FLOAT, FEE, SUBSCRIPTION = 90_000, 300, 2000
WON = 42  # four spades is 120, and 300 for a game in an unfinished rubber, at 10 a hundred


def planned_entry(random, kind):
    entry = {"kind": kind, "amount": random.randint(1, 3000), "date": random.choice(DAYS)}
    if kind in ("expense", "income"):
        payer = random.choice([{"account": BOX}, {"account": BANK}, {"player": random.choice(NAMES)}])
        return entry | payer | {"category": random.choice(("Tea", "Hall"))}
    if kind in ("payment", "payout"):
        return entry | {"account": random.choice((BOX, BANK)), "player": random.choice(NAMES)}
    return entry


def held_after(entries):
    """Sum what the entries add to the box, the bank and each member's credit."""
    held = Counter()
    for entry in entries:
        amount = entry["amount"] * (1 if entry["kind"] in ("income", "deposit", "payment") else -1)
        if entry["kind"] in ("deposit", "withdrawal"):
            held.update({BANK: amount, BOX: -amount})
        elif "account" in entry:
            held.update(dict.fromkeys([entry["account"], *filter(None, [entry.get("player")])], amount))
        else:
            held[entry["player"]] -= amount
    return held


class Club:
    def __init__(self, api, plan, random=None):
        """With `random`, everything is first entered wrongly, and mended once the nights are counted."""
        self.api, self.plan, self.random, self.mends = api, plan, random, []
        self.ids = dict(zip(NAMES, api.players(*NAMES), strict=True))
        self._subscribe()
        for day in DAYS:
            till = self._open(day) if day in NIGHTS else None
            for entry in (entry for entry in plan if entry["date"] == day):
                self._enter(entry)
            if till:
                count = till.count(cash_box=in_box(plan, day, with_night=True))
                if not count["matches"]:
                    till.settle(count)
        for path, body in random.sample(self.mends, len(self.mends)) if random else ():
            if path.endswith("/corrections"):
                body["basis"] = api.post(path, body, 200, preview="true")["basis"]
            api.post(path, body)

    def _subscribe(self):
        year = {"name": "2026", "first": "2026-01-01", "last": "2026-12-31", "amount": SUBSCRIPTION}
        if self.random:
            [double] = self.api.players("Anne")
            self.mends.append((f"/players/{double}/merge", {"into": self.ids["Ann"]}))
        wrong = {"first": "2025-01-01", "amount": 200} if self.random else {}
        path = f"/subscriptions/{self.api.post('/subscriptions', year | wrong)['id']}"
        self.mends.append((f"{path}/changes", year))

    def _open(self, day):
        players = list(self.ids.values())
        till = Till(self.api, date=day, players=players, entry_fee=FEE)
        till.float(cash=in_box(self.plan, day, with_night=False))
        self.api.post(
            f"{till.path}/check-ins", {"player": players[0], "fee": "paid", "account": BOX if self.random else BANK}
        )
        self.mends.append((f"{till.path}/check-ins/{players[0]}/changes", {"fee": "paid", "account": BANK}))
        table, made = (
            self.api.table(till.night, "bridge", players, money_stake={"cash": 10, "per_points": 100}),
            result("4S", players[0], 10),
        )
        self.api.act(table, seat(players), made | ({"tricks": 8} if self.random else {}), {"type": "end"})
        self.api.post(f"/tables/{table}/stakes/settlement", {"way": "on_account"})
        self.mends.append(
            (f"/tables/{table}/corrections", {"reason": "It made", "changes": [{"step": 1, "with": made}]})
        )
        return till

    def _enter(self, entry):
        wrong = entry
        if self.random:
            wrong = planned_entry(self.random, self.random.choice((entry["kind"], OPPOSITES[entry["kind"]])))
            wrong |= {"amount": entry["amount"] * 10, "date": self.random.choice((entry["date"], "2026-05-01"))}
        position = self.api.post("/ledger/entries", self._with_ids(wrong))["position"]
        self.mends.append((f"/ledger/entries/{position}/correction", self._with_ids(entry)))

    def _with_ids(self, entry):
        return entry | ({"player": self.ids[entry["player"]]} if "player" in entry else {})

    def figures(self):
        names = {player: name for name, player in self.ids.items()}
        months = (("2026-01-01", "2026-02-28"), ("2026-03-01", "2026-03-31"), ("2026-04-01", "2026-12-31"))
        reports = [self.api.get("/ledger/report", **{"from": first, "to": last}) for first, last in months]
        accounts = self.api.get("/ledger/accounts", **{"from": "2026-03-01", "to": "2026-03-31"})
        return {
            "balances": {
                names.get(key, key): amount for key, amount in self.api.balances("cash").items() if ":" not in key
            },
            "reports": [
                [(row["category"], row["amount"]) for row in (*one["income"], *one["expenditure"])] for one in reports
            ],
            "debts": {
                one["name"]: [(debt["kind"], debt["date"], debt["amount"]) for debt in one["debts"]]
                for one in self.api.items("/ledger/debtors")
            },
            "accounts": [
                [(line["title"], line["amount"], line["before"]) for line in accounts[part]["lines"]]
                for part in ("income", "expenditure", "holds", "owes")
            ],
            "months": accounts["months"],
            "due": left_due(self.api),
        }


def in_box(plan, day, with_night):
    return FLOAT + held_after(one for one in plan if one["date"] < day or (with_night and one["date"] == day))[BOX]


@on_sqlite
@pytest.mark.parametrize("number", range(times(3, 40)))
def test_mended_books_are_those_of_a_club_that_made_no_slip(api, number):
    random = Random(f"{SEED}-{number}")
    plan = [planned_entry(random, kind) for kind in [*OPPOSITES] * 2]
    held = held_after(plan)
    held.update({BOX: FLOAT, BANK: FEE * len(NIGHTS)})
    held.update(
        {name: side * WON * len(NIGHTS) - SUBSCRIPTION for name, side in zip(NAMES, (1, -1, 1, -1), strict=True)}
    )

    right = Club(api, plan).figures()
    twin = Club(Api.for_new_club(api.installation, "twin", api.app), plan, random).figures()

    assert twin == right
    assert {key: right["balances"].get(key, 0) * (-1 if key in (BOX, BANK) else 1) for key in held} == dict(held)
    assert (right["balances"]["float"], right["balances"].get("over-short"), right["due"]) == (FLOAT, None, [])


@on_sqlite
def test_a_bill_that_was_not_paid_from_the_box_after_all_leaves_its_night(api):
    till = Till(api, date=NIGHTS[0])
    till.float(cash=FLOAT)
    bill = {"kind": "expense", "category": "Tea", "amount": 500, "date": NIGHTS[0], "account": BOX}

    def positions_of_the_night():
        return [entry["position"] for entry in api.items("/ledger/entries", night=till.night)]

    first = api.post("/ledger/entries", bill)["position"]
    second = api.post(f"/ledger/entries/{first}/correction", {"amount": 600})["position"]
    third = api.post(f"/ledger/entries/{second}/correction", {"account": BANK})["position"]

    assert {first, second, third}.intersection(positions_of_the_night()) == {first, second}
