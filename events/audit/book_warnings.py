"""What a treasurer should look at, though the record may be perfectly true."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from datetime import date, datetime
from typing import NamedTuple

from events.audit.findings import AuditFinding, warning
from events.audit.running_books import RunningBooks
from events.books.entries import ENTRY_KINDS, ISSUES, Cash, entry_title, in_unit
from events.books.events import BOOK_ENTRY, BookEntry
from events.books.projections import CASH, CHIPS, PLAYER_PREFIX, owner, player_account
from events.log.envelope import AnyEvent, Event
from events.log.event_type import BookLine, Postings
from events.tables.events import ACTION_RECORDED

DUPLICATE_SECONDS = 120
OLD_DEBT_DAYS = 30
ADJUSTMENTS = ("write_off", "reversal", "transfer", "opening", "over_short")


class Overdrafts:
    """Warns of a player whose loss neither tonight's chips nor those from other nights cover."""

    def __init__(self, books: RunningBooks) -> None:
        self._books = books
        self._issuing: set[str] = set()
        # Each player's first overdraft of a night. It is reported only if the night issues chips, now or later.
        self._first: defaultdict[str, dict[str, tuple[int, int]]] = defaultdict(dict)

    def transaction(self, position: int, night: str | None, kind: str, lines: Sequence[BookLine]) -> list[AuditFinding]:
        if night is None:
            return []
        books, first, found = self._books, self._first[night], []
        if kind in ISSUES and night not in self._issuing:
            self._issuing.add(night)
            found += [_overdrawn(account, *overdraft) for account, overdraft in first.items()]
        for account, unit, amount in lines:
            if amount < 0 and account not in first and unit == CHIPS and account.startswith(PLAYER_PREFIX):
                held = max(
                    books.total(books.by_night[night], account, unit), books.total(books.balances, account, unit)
                )
                if held < 0:
                    first[account] = position, -held
                    if night in self._issuing:
                        found.append(_overdrawn(account, position, -held))
        return found


def _overdrawn(account: str, position: int, chips: int) -> AuditFinding:
    return warning(
        "overdrawn",
        position,
        "{player} gave up more chips than the books show them holding. Overdrawn by: {chips}.",
        player=owner(account),
        chips=chips,
    )


class _Entry(NamedTuple):
    event: Event[BookEntry]
    postings: Postings


class _Fee(NamedTuple):
    night: str | None
    position: int
    payments: list[int]  # the positions of those made at the till since


class TillWarnings:
    def __init__(self, books: RunningBooks) -> None:
        self._books = books
        self._latest: dict[str, _Entry] = {}  # by player
        self._twins: list[tuple[int, AuditFinding]] = []
        self._played_late: set[str] = set()
        self._fees: dict[str, _Fee] = {}  # each player's latest

    def entry(self, event: Event[BookEntry], postings: Postings) -> Iterator[AuditFinding]:
        data = event.data
        if data["kind"] in ("fee", "payment"):
            self._follow_fee(event)
        if data["kind"] in ADJUSTMENTS and "maker" in data and "with" not in data:
            theirs = self._books.family(player_account(data["maker"]))
            if any(account in theirs and amount > 0 for account, _, amount in postings.lines):
                yield warning(
                    "own_favour",
                    event.position,
                    "{player} made this entry ({what}) in their own favour. Someone else should look it over.",
                    player=data["maker"],
                    what=entry_title(data["kind"]),
                )
        if (data["kind"] in ENTRY_KINDS or data["kind"] == "transfer") and "with" not in data:
            earlier, entry = self._latest.get(data["player"]), _Entry(event, postings)
            self._latest[data["player"]] = entry
            if earlier and _is_twin(earlier, entry):
                self._twins.append((earlier.event.position, _duplicate(earlier, entry)))

    def _follow_fee(self, event: Event[BookEntry]) -> None:
        """Note a payment at the door that leaves a player in credit, after they paid at the till."""
        data, player = event.data, event.data["player"]
        fee = self._fees.get(player)
        if data["kind"] == "fee":
            payments = fee.payments if fee and fee.night == data["night"] else []
            self._fees[player] = _Fee(data["night"], event.position, payments)
        elif fee and "with" not in data and data["night"] in (fee.night, None):
            fee.payments.append(event.position)
        elif fee and fee.payments and data.get("with") == fee.position:
            balance = self._books.total(self._books.balances, player_account(player), CASH)
            if balance + data["amount"] > 0:  # this entry is not in the running books yet
                finding = warning(
                    "likely_duplicate",
                    event.position,
                    "{player} paid the entry fee at the door, though they had paid at the till in entry {first}.",
                    player=player,
                    first=fee.payments[-1],
                )
                self._twins.append((fee.payments[-1], finding))

    def after_closing(self, event: AnyEvent, lines: Sequence[BookLine], closed_at: int) -> list[AuditFinding]:
        """Warn of a transaction on a night that was closed. Play after a reopening is reported once for each table."""
        if ACTION_RECORDED.matches(event):
            if event.stream in self._played_late:
                return []
            self._played_late.add(event.stream)
        elif not lines and not BOOK_ENTRY.matches(event):
            return []
        return [
            warning(
                "after_closing",
                event.position,
                "This changes the books of a night that entry {closed_at} had closed.",
                closed_at=closed_at,
            )
        ]

    def duplicates(self, reversed_entries: Container[int]) -> Iterator[AuditFinding]:
        """Report the likely duplicates. This waits for the end, since reversing either entry settles the matter."""
        for first, finding in self._twins:
            if first not in reversed_entries and finding.position not in reversed_entries:
                yield finding

    def old_debts(self) -> Iterator[AuditFinding]:
        """Report the debts that have stood for too long.

        Age is measured to the club's latest night, so that an audit gives the same answer on any day.
        """
        books = self._books
        latest = max(books.dates.values(), default=None)
        for account in dict.fromkeys(map(books.current_id, books.debt_began)):
            debt = -books.total(books.balances, account, CASH)
            if latest and debt > 0 and owner(account):
                owing = [member for member in books.family(account) if books.balances.get((member, CASH), 0) < 0]
                position, since = min(books.debt_began[member] for member in owing)
                if _days(since, latest) > OLD_DEBT_DAYS:
                    yield warning(
                        "old_debt",
                        position,
                        "{player} has been in debt since {date}, and owes {debt}.",
                        player=owner(account),
                        date=since,
                        debt=Cash(debt),
                    )


def _days(first: str, last: str) -> int:
    try:
        return (date.fromisoformat(last) - date.fromisoformat(first)).days
    except ValueError:  # a damaged date, which the checks of the log report
        return 0


def _is_twin(earlier: _Entry, entry: _Entry) -> bool:
    one, other = earlier.postings, entry.postings
    if (one.kind, one.night, one.lines) != (other.kind, other.night, other.lines):
        return False
    if any(earlier.event.data.get(field) != entry.event.data.get(field) for field in ("date", "subscription")):
        return False
    first, second = (datetime.fromisoformat(event.happened or event.recorded) for event, _ in (earlier, entry))
    return abs((second - first).total_seconds()) <= DUPLICATE_SECONDS


def _duplicate(earlier: _Entry, entry: _Entry) -> AuditFinding:
    event, postings = entry
    return warning(
        "likely_duplicate",
        event.position,
        "This entry for {player} ({what}, {amount}) repeats entry {first}, made moments before.",
        player=event.data["player"],
        what=entry_title(event.data["kind"]),
        amount=in_unit(event.data["amount"], postings.lines[0][1]),
        first=earlier.event.position,
    )
