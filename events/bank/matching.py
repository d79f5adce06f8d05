"""Proposing which entries the bank's lines are, and naming the slips behind what is left. Nothing here is stored."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from events.bank.items import AS_CASH, DOUBLED, MISSING, MISTYPED, OUTSTANDING, PROPOSED, Group, Item, in_order, total
from events.books.discrepancies import is_mistyped

NEAREST = 12  # how many entries on each side of a date are looked at, which bounds the work for one line
MOST_IN_A_SUM = 10
DOUBLED_DAYS = 6  # a weekly bill is not a double


class Window(NamedTuple):
    """How many days an entry may lie before and after its line. Money mostly reaches the bank after the books."""

    before: int
    after: int


SAME_DAY, CLOSE, NEAR, FAR, BY_NAME_ONLY = Window(0, 0), Window(5, 1), Window(14, 7), Window(45, 14), Window(183, 45)
Fits = Callable[[Item, Item], bool]


class _Index:
    """Entries in order of date, listed under each key that `keys` gives for them."""

    def __init__(self, entries: Iterable[Item], keys: Callable[[Item], Iterable[Hashable]]) -> None:
        self._keys = keys
        self._by_key: defaultdict[Hashable, list[tuple[int, int, Item]]] = defaultdict(list)
        for entry in in_order(entries):
            for key in keys(entry):
                self._by_key[key].append((entry.day, entry.position, entry))

    def near(self, item: Item, window: Window) -> list[Item]:
        """List the entries that share a key with an item and lie within a window of it, the likeliest first."""
        day, found = item.day, {}
        for key in self._keys(item):
            listed = self._by_key.get(key, [])
            place = bisect_left(listed, (day,))
            for other, position, entry in listed[max(place - NEAREST, 0) : place + NEAREST]:
                if -window.after <= day - other <= window.before:
                    # An entry that is later than its line is three times less likely.
                    found[day - other if other <= day else 3 * (other - day), position] = entry
        return [found[order] for order in sorted(found)]

    def remove(self, entry: Item) -> None:
        for key in self._keys(entry):
            listed = self._by_key[key]
            del listed[bisect_left(listed, (entry.day, entry.position))]


def explain(
    lines: Sequence[Item], entries: Sequence[Item], matched: Sequence[Item], in_cash: Sequence[Item], reach: str
) -> list[Group]:
    """Put every unmatched line and entry into one group. The surest explanations are tried first.

    `matched` are the entries that have their line, `in_cash` those of the cash box, and `reach` is the last date of
    the statements.
    """
    left = _Unexplained(lines, entries)
    for window in (SAME_DAY, CLOSE, NEAR):
        left.pair(PROPOSED, _amount_and_clues, window)
    left.add_up(lambda item: item.clues | item.words, NEAR)
    for window in (SAME_DAY, CLOSE, NEAR):
        left.pair(PROPOSED, _amount, window, _may_be_theirs)
    left.find_doubles(matched, reach)
    left.pair(MISTYPED, _clues, NEAR, _is_slip)
    left.pair(MISTYPED, _digits, NEAR, lambda line, entry: _is_slip(line, entry) and _may_be_theirs(line, entry))
    left.add_up(lambda _: [None], CLOSE)
    left.pair(PROPOSED, _amount_and_clues, BY_NAME_ONLY)
    left.pair(PROPOSED, _amount, FAR, lambda line, entry: _may_be_theirs(line, entry) or bool(line.words & entry.words))
    left.find_in_cash(in_cash)
    left.pair(MISTYPED, _clues, NEAR, lambda line, entry: line.amount * entry.amount > 0)
    left.pair(MISTYPED, _all_but_a_digit, CLOSE, lambda line, entry: not entry.players and not line.players)
    return [
        *left.groups,
        *(Group(MISSING, [line]) for line in left.lines.values()),
        *(Group(OUTSTANDING, (), [entry]) for entry in left.entries.values()),
    ]


class _Unexplained:
    """The lines and entries that are in no group yet. Each method moves some of them into `groups`."""

    def __init__(self, lines: Iterable[Item], entries: Iterable[Item]) -> None:
        self.lines = {line.position: line for line in in_order(lines)}
        self._by_date = in_order(entries)
        self.entries = {entry.position: entry for entry in self._by_date}
        self.groups: list[Group] = []

    def pair(
        self, kind: str, keys: Callable[[Item], Iterable[Hashable]], window: Window, fits: Fits = lambda *_: True
    ) -> None:
        """Give each line the likeliest entry that shares a key with it, and that fits."""
        index = _Index(self._in_reach(window), keys)
        for line in list(self.lines.values()):
            if entry := next((entry for entry in index.near(line, window) if fits(line, entry)), None):
                index.remove(entry)
                self._take(Group(kind, [line], [entry], by_name=bool(line.clues & entry.clues)))

    def add_up(self, keys: Callable[[Item], Iterable[Hashable]], window: Window) -> None:
        """Find the lines that are several entries, as when one person pays for two, or cheques are banked together."""
        index = _Index(self._in_reach(window), keys)
        for line in list(self.lines.values()):
            near = [entry for entry in index.near(line, window) if 0 < entry.amount / line.amount < 1]
            is_named = any(line.clues & entry.clues or line.words & entry.words for entry in near)
            if parts := _parts_of(line.amount, near if is_named else [e for e in near if _may_be_theirs(line, e)]):
                for entry in parts:
                    index.remove(entry)
                self._take(Group(PROPOSED, [line], in_order(parts), by_name=is_named))

    def find_doubles(self, matched: Iterable[Item], reach: str) -> None:
        """Find the entries that repeat one that the bank has, unless their vouchers differ."""
        on_bank = [*matched, *(entry for group in self.groups for entry in group.entries)]
        index = _Index(on_bank, lambda entry: [(entry.amount, entry.purpose)])
        for entry in list(self.entries.values()):
            for twin in index.near(entry, Window(DOUBLED_DAYS, DOUBLED_DAYS)) if entry.date <= reach else ():
                if len({entry.voucher, twin.voucher} - {None}) < 2:
                    self._take(Group(DOUBLED, (), [entry], other=twin))
                    break

    def find_in_cash(self, in_cash: Iterable[Item]) -> None:
        """Find the lines whose entry was made in the cash box."""
        index = _Index(in_cash, _amount_and_clues)
        for line in list(self.lines.values()):
            for entry in index.near(line, CLOSE)[:1]:
                index.remove(entry)
                self._take(Group(AS_CASH, [line], other=entry))

    def _in_reach(self, window: Window) -> list[Item]:
        """List the entries that are neither too early for the first line nor too late for the last."""
        if not (days := [line.day for line in self.lines.values()]):
            return []
        start = bisect_left(self._by_date, days[0] - window.before, key=attrgetter("day"))
        stop = bisect_right(self._by_date, days[-1] + window.after, key=attrgetter("day"))
        return [entry for entry in self._by_date[start:stop] if entry.position in self.entries]

    def _take(self, group: Group) -> None:
        self.groups.append(group)
        for line in group.lines:
            del self.lines[line.position]
        for entry in group.entries:
            del self.entries[entry.position]


def _parts_of(amount: int, entries: Sequence[Item]) -> Sequence[Item]:
    """Find some entries with a total: all of them, all those of one date, or a choice of the likeliest."""
    for whole in (
        entries,
        *([one for one in entries if one.date == date] for date in sorted({e.date for e in entries})),
    ):
        if total(whole) == amount:
            return whole
    sums: dict[int, tuple[Item, ...]] = {0: ()}
    for entry in entries[:MOST_IN_A_SUM]:
        sums = {reached + entry.amount: (*parts, entry) for reached, parts in sums.items()} | sums
        if amount in sums:
            return sums[amount]
    return ()


def _may_be_theirs(line: Item, entry: Item) -> bool:
    """Tell whether a line and an entry name the same player, or one of them names nobody."""
    return not (line.players and entry.players) or bool(line.players & entry.players)


def _is_slip(line: Item, entry: Item) -> bool:
    """Tell whether an entry is the wrong way round, has its digits out of order, or is out by a nought or two."""
    meant, entered = abs(line.amount), abs(entry.amount)
    if line.amount * entry.amount < 0:
        return meant == entered
    return meant != entered and (is_mistyped(entered, meant) or 100 * min(meant, entered) == max(meant, entered))


def _amount(item: Item) -> list[Hashable]:
    return [item.amount]


def _clues(item: Item) -> Iterable[Hashable]:
    return item.clues


def _amount_and_clues(item: Item) -> list[Hashable]:
    return [(item.amount, clue) for clue in item.clues]


def _digits(item: Item) -> list[Hashable]:
    """Give a key that amounts share if they differ only in sign, in noughts or in the order of their digits."""
    return ["".join(sorted(str(abs(item.amount)).replace("0", "")))]


def _all_but_a_digit(item: Item) -> Iterator[Hashable]:
    """Give keys of which two amounts share one if they differ in a single digit."""
    figure = str(item.amount)
    return (f"{figure[:place]}_{figure[place + 1 :]}" for place in range(len(figure)) if figure[place] != "-")
