"""The sample club's money: two years copied from its paper books, the takings of its nights, and a signed year."""

import csv
import datetime
import io
from collections.abc import Iterator
from decimal import Decimal

from events.bank.events import Matched
from events.books.entries import entry_data
from events.books.projections import CASH, CASH_BOX, CURRENT_ACCOUNT, Balance
from events.log.projection import existing
from service.storage.append import Write
from service.usecases.bank.importing import import_statement
from service.usecases.bank.matches import accept_matches
from service.usecases.bank.reconciliation import list_unmatched, show_reconciliation
from service.usecases.books.club_entries import ClubEntry, club_entry_data, club_entry_texts, post_club_entry
from service.usecases.books.correcting import correct_entry
from service.usecases.books.posting import post_entry
from service.usecases.books.subscriptions import open_subscription
from service.usecases.callers import TREASURER
from service.usecases.context import Context, command
from service.usecases.demo.hall import Hall
from service.usecases.years.closing import close_year
from service.usecases.years.dated_books import years_on

DAY = datetime.timedelta(days=1)
FLOAT, OPENING, SUBSCRIPTION, RENT = 10_000, 64_000, 2500, 6000
LATE_PAYERS = 5
# By the month of the club's year, from 0.
BILLS = {
    0: ("Insurance", "Mutual Assurance", 9500),
    3: ("Cards and stationery", "The Games Shop", 4280),
    6: ("Federation dues", "The Federation", 14_000),
    8: ("Refreshments", "Corner Grocer", 3865),
}


class Treasury:
    """Keeps the sample club's books. Its signed year ends with the month before that of the latest past night."""

    def __init__(self, hall: Hall, first_night: datetime.date, last_night: datetime.date) -> None:
        self._hall, self._first_night = hall, first_night
        self._first = years_on(last_night.replace(day=1), -1)
        self._last = last_night.replace(day=1) - DAY

    def copy_paper_books(self) -> None:
        """Enter the year before, and the months of this year that came before the first night."""
        hall, first = self._hall, self._first
        self._collect_subscription(first, hall.members, within_days=56)
        begun = years_on(first, -1)
        opening = ClubEntry(kind="opening_funds", amount=OPENING + FLOAT, date=begun, account=CURRENT_ACCOUNT)
        dues = _banked("income", "Subscriptions", 25 * SUBSCRIPTION, begun + 9 * DAY, "Members")
        till = ClubEntry(kind="withdrawal", amount=FLOAT, date=begun + DAY)
        _enter(hall.treasurer, [opening, till, dues, *self._months(begun, self._first_night - 2 * DAY)])

    def bank_takings(self) -> None:
        """Bring the cash box back to its float on the day after a night."""
        hall = self._hall
        hall.wait_until(hall.now + DAY)
        _level_the_box(hall.treasurer)

    def end_the_year(self) -> None:
        """Enter the last bills, reconcile and sign. One bill then turns out to be mistyped, which is an adjustment."""
        treasurer = self._hall.treasurer
        tea = ClubEntry(kind="expense", category="Refreshments", amount=1240, date=self._last, voucher="T1")
        tea |= {"payee": "Corner Grocer", "player": self._hall.members[4]}
        bills = self._months(self._first_night - 2 * DAY, self._last + DAY)
        *_, mistyped = _enter(treasurer, [*bills, tea])["positions"]
        import_statement(treasurer, self._statement())
        groups = [group for group in show_reconciliation(treasurer)["differences"] if group["kind"] == "proposed"]
        matches = [
            Matched(
                lines=[one["position"] for one in group["lines"]], entries=[one["position"] for one in group["entries"]]
            )
            for group in groups
        ]
        accept_matches(treasurer, matches)
        self._hall.tour["year"] = close_year(treasurer, self._first, self._last)["position"]
        correct_entry(treasurer, mistyped, {"amount": 1420})

    def begin_the_next_year(self) -> None:
        """Charge the new year's subscription, which all but a few members have paid by now."""
        first, payers = self._last + DAY, self._hall.members[:-LATE_PAYERS]
        self._collect_subscription(first, payers, within_days=(self._hall.now.date() - first).days)

    def _collect_subscription(self, first: datetime.date, payers: list[str], within_days: int) -> None:
        treasurer, last = self._hall.treasurer, years_on(first, 1) - DAY
        name = f"Membership {first.year}" + (f"–{last:%y}" if last.year > first.year else "")
        subscription = open_subscription(treasurer, name, first, last, SUBSCRIPTION)["id"]
        dates = {payer: first + place * within_days // len(payers) * DAY for place, payer in enumerate(payers)}
        _pay_subscriptions(treasurer, subscription, dates)

    def _months(self, since: datetime.date, until: datetime.date) -> Iterator[ClubEntry]:
        """Yield the regular entries from one date up to another. Before the first night, takings are monthly sums."""
        for number in range(-12, 12):
            years, month = divmod(self._first.month - 1 + number, 12)
            day = datetime.date(self._first.year + years, month + 1, 5)
            entries = [_banked("expense", "Hall rent", RENT - 500 * (number < 0), day, "Parish Hall")]
            if bill := BILLS.get(number % 12):
                category, payee, amount = bill
                entries.append(_banked("expense", category, amount + 20 * number, day + 9 * DAY, payee))
            if day + 20 * DAY < self._first_night - 2 * DAY:
                takings = 4200 + 300 * (number * 7 % 11)
                entries.append(_banked("income", "Takings less prizes", takings, day + 20 * DAY, "Club nights"))
            yield from (entry for entry in entries if since <= entry["date"] < until)

    def _statement(self) -> bytes:
        """Write the file that the bank would give for all that has gone through the account."""
        out, balance = io.StringIO(), 0
        rows = csv.writer(out)
        rows.writerow(["Date", "Description", "Amount", "Balance"])
        for entry in sorted(list_unmatched(self._hall.treasurer)["entries"], key=lambda entry: entry["date"]):
            balance += entry["amount"]
            figures = (Decimal(amount).scaleb(-2) for amount in (entry["amount"], balance))
            if entry["kind"] != "opening_funds":
                rows.writerow([entry["date"], (entry["name"] or "Branch counter").upper(), *figures])
        return out.getvalue().encode()


def _banked(kind: str, category: str, amount: int, date: datetime.date, payee: str) -> ClubEntry:
    entry = ClubEntry(kind=kind, category=category, amount=amount, date=date, account=CURRENT_ACCOUNT, payee=payee)
    return entry | {"voucher": f"{date:%y%m%d}"} if kind == "expense" else entry


@command(TREASURER)
def _enter(_context: Context, log: Write, entries: list[ClubEntry]) -> dict[str, list[int]]:
    """Make many entries in one command, which keeps the demo quick to start."""
    positions = []
    for given in entries:
        entry = club_entry_data(log, given)
        entry["date"] = given["date"].isoformat()
        positions.append(post_entry(log, entry, texts=club_entry_texts(given)))
    return {"positions": positions}


@command(TREASURER)
def _pay_subscriptions(
    _context: Context, log: Write, subscription: str, dates: dict[str, datetime.date]
) -> dict[str, int]:
    for member, date in dates.items():
        payment = entry_data("payment", None, member, SUBSCRIPTION, funds=CURRENT_ACCOUNT)
        post_entry(log, {**payment, "subscription": subscription, "date": date.isoformat()})
    return {"paid": len(dates)}


@command(TREASURER)
def _level_the_box(context: Context, log: Write) -> dict[str, int]:
    spare = -existing(log, Balance, CASH_BOX, CASH).balance - FLOAT
    if spare:
        post_club_entry(context, log, ClubEntry(kind="deposit" if spare > 0 else "withdrawal", amount=abs(spare)))
    return {"banked": spare}
