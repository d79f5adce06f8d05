"""The books that a plan must come to, kept with counters. Signs are those of the accounts in docs/books.md."""

from collections import Counter
from typing import NamedTuple

from tests.decisions.expected_results import night_results, standings, table_result
from tests.decisions.plan import CHIP_PRICE, FEE, FINE


def prize_shares(amounts, places):
    """Let those who tie share the prizes of the places that they cover."""
    tied = Counter(places.values())
    shares = {player: sum(amounts[place - 1 :][: tied[place]]) // tied[place] for player, place in places.items()}
    return {player: share for player, share in shares.items() if share}


def prizes_due(night):
    rows = standings(night_results(night), night.prizes.game)
    return prize_shares(night.prizes.amounts, {player: row["place"] for player, row in rows.items()})


class HandedOver(NamedTuple):
    """The cash that really left the box, by date. Where a date is missing, it is what was due."""

    prizes: dict[str, dict[str, int]]
    cash_outs: dict[str, int]


AS_DUE = HandedOver({}, {})


class Books:
    def __init__(self, nights, handed_over):
        self.cash, self.chips, self.reports, self.prizes_paid = Counter(), Counter(), {}, {}
        for night in nights:
            self._open(night)
            cash, chips = self.cash.copy(), self.chips.copy()
            self._take_fees(night)
            self._make_entries(night, handed_over)
            self._play(night)
            _move(self.chips, "bank", "over-short", night.lost or 0)
            due = prizes_due(night)
            for player, amount in due.items():
                _move(self.cash, "prizes", player, amount)
            self.prizes_paid[night.date] = handed_over.prizes.get(night.date, due if night.prizes.paid else {})
            for player, amount in self.prizes_paid[night.date].items():
                _move(self.cash, player, "cash-box", amount)
            self.reports[night.date] = self._report(night, cash, chips)

    def fee_state(self, night, player):
        """Give what the door says of a fee. Credit clears its own night's debt, then the oldest, and chips last."""
        if night.fees[player] != "owes":
            return night.fees[player]
        on_credit = [
            entry for entry in night.entries if (entry.kind, entry.player, entry.paid) == ("buy-in", player, False)
        ]
        later = [report["players"].get(player, (0, 0)) for date, report in self.reports.items() if date > night.date]
        _, tonight = self.reports[night.date]["players"].get(player, (0, 0))
        left = min(-tonight, -self.cash[player] - sum(max(-cash, 0) for _, cash in later))
        return "owes" if left > sum(entry.amount * CHIP_PRICE for entry in on_credit) else "paid"

    def _open(self, night):
        if night.float:
            _move(self.cash, "cash-box", "float", night.float["cash"] + self.cash["cash-box"])
            _move(self.chips, "float", "bank", night.float["chips"] - self.chips["bank"] - self.chips["fines"])

    def _take_fees(self, night):
        for player, fee in night.fees.items():
            _move(self.cash, player, "fees", FEE * (fee != "exempt"))
            _move(self.cash, "cash-box", player, FEE * (fee == "paid"))

    def _make_entries(self, night, handed_over):
        for kind, player, amount, paid in night.entries:
            if kind == "fine":
                _move(self.chips, player, "fines", amount)
                continue
            bought, price = amount if kind == "buy-in" else -amount, amount * CHIP_PRICE
            _move(self.chips, "bank", player, bought)
            _move(self.cash, player, "bank", bought * CHIP_PRICE)
            if kind == "buy-in":
                _move(self.cash, "cash-box", player, price * paid)
            else:
                less_debts = min(price, max(self.cash[player], 0))
                _move(self.cash, player, "cash-box", handed_over.cash_outs.get(night.date, less_debts))

    def _play(self, night):
        for table in night.tables:
            self.chips.update({player: own * table.chip_value for player, own in table_result(table).chips.items()})
            for ruling in table.rulings:
                if ruling.kind == FINE:
                    _move(self.chips, ruling.terms["player"], "fines", ruling.terms["amount"])

    def _report(self, night, cash, chips):
        """Report a night, given the balances with which it opened."""
        people = {*night.fees, *self.prizes_paid[night.date]}
        stacks = {name: self.chips[name] - chips[name] for name in people}
        # Whoever cashed out more than tonight's stack made it up from chips that they had kept, if they had any.
        for name in (entry.player for entry in night.entries if entry.kind == "cash-out"):
            stacks[name] += max(min(-stacks[name], chips[name]), 0)
        players = {name: (stacks[name], self.cash[name] - cash[name]) for name in people}
        return {
            "fees": self.cash["fees"] - cash["fees"],
            "fines": self.chips["fines"] - chips["fines"],
            "prizes": cash["prizes"] - self.cash["prizes"],
            "buy_ins": _till_total(night, "buy-in"),
            "cash_outs": _till_total(night, "cash-out"),
            "cash_box": {"opening": -cash["cash-box"], "closing": -self.cash["cash-box"]},
            "chip_case": {
                "opening": chips["bank"] + chips["fines"],
                "closing": self.chips["bank"] + self.chips["fines"],
            },
            "chips_out": sum(stacks.values()),
            "over_short": {"chips": -(night.lost or 0), "cash": 0},
            "prizes_settled": True,
            "unsettled_counts": [],
            "players": {name: list(moved) for name, moved in players.items() if any(moved)},
            "debts": sum(max(-self.cash[name], 0) for name in people),
        }


def chip_cases(nights):
    """Give, by date, what the chip case really held when the night ended."""
    return {date: report["chip_case"]["closing"] for date, report in Books(nights, AS_DUE).reports.items()}


def _move(balances, source, target, amount):
    balances.update({source: -amount, target: amount})


def _till_total(night, kind):
    chips = [entry.amount for entry in night.entries if entry.kind == kind]
    return {"count": len(chips), "chips": sum(chips), "cash": sum(chips) * CHIP_PRICE}
