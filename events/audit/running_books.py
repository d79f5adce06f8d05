"""The audit's own sums, kept apart from the projections that it is checking."""

from collections import defaultdict
from collections.abc import Iterable

from events.books.counts import CHIP_CASE
from events.books.projections import BANK, CASH, CASH_BOX, CHIPS, FINES, POT_PREFIX, player_account
from events.log.envelope import AnyEvent
from events.log.event_type import BookLine
from events.nights.events import NIGHT_CHANGED, NIGHT_CLOSED, NIGHT_OPENED
from events.roster.events import PLAYER_MERGED, PLAYER_UNMERGED

Figures = dict[tuple[str, str], int]  # by account and unit


class RunningBooks:
    def __init__(self) -> None:
        self.balances: Figures = {}
        self.by_night: defaultdict[str | None, Figures] = defaultdict(dict)
        self.dates: dict[str, str] = {}
        self.closed_at: dict[str | None, int] = {}  # a night's first closing, even if it was reopened
        self.debt_began: dict[str, tuple[int, str]] = {}  # where, and on what date, each debt began
        self._merged_into: dict[str, str] = {}
        self._absorbed: defaultdict[str, list[str]] = defaultdict(list)

    def note(self, event: AnyEvent) -> None:
        if (NIGHT_OPENED.matches(event) or NIGHT_CHANGED.matches(event)) and "date" in event.data:
            self.dates[event.stream] = str(event.data["date"])
        elif NIGHT_CLOSED.matches(event):
            self.closed_at.setdefault(event.stream, event.position)
        elif PLAYER_MERGED.matches(event):
            account, kept = player_account(event.stream), player_account(event.data["into"])
            if account in self._merged_into or self.current_id(kept) == account:
                raise ValueError("A merge does not follow from those before it.")
            self._merged_into[account] = kept
            self._absorbed[kept].append(account)
        elif PLAYER_UNMERGED.matches(event):
            account = player_account(event.stream)
            self._absorbed[self._merged_into.pop(account)].remove(account)

    def post(self, event: AnyEvent, night: str | None, lines: Iterable[BookLine]) -> None:
        balances, tonight = self.balances, self.by_night[night]
        for account, unit, amount in lines:
            if account.startswith(POT_PREFIX):
                continue
            key = account, unit
            if unit == CASH and balances.get(key, 0) >= 0:
                date = self.dates.get(night or "") or str(event.data.get("date", event.recorded[:10]))
                self.debt_began[account] = event.position, date
            balances[key] = balances.get(key, 0) + amount
            if net := tonight.pop(key, 0) + amount:
                tonight[key] = net

    def current_id(self, account: str) -> str:
        while account in self._merged_into:
            account = self._merged_into[account]
        return account

    def family(self, account: str) -> list[str]:
        """List an account and every other that merges have joined to it."""
        found = [self.current_id(account)]
        for member in found:
            found += self._absorbed.get(member, ())
        return found

    def total(self, figures: Figures, account: str, unit: str) -> int:
        if account in self._merged_into or account in self._absorbed:
            return sum(figures.get((member, unit), 0) for member in self.family(account))
        return figures.get((account, unit), 0)

    def brought_forward(self, night: str | None) -> dict[str, int]:
        def before(account: str, unit: str) -> int:
            return self.balances.get((account, unit), 0) - self.by_night[night].get((account, unit), 0)

        return {CASH_BOX: -before(CASH_BOX, CASH), CHIP_CASE: before(BANK, CHIPS) + before(FINES, CHIPS)}
