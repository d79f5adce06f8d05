"""The twin club, which enters the same nights with slips, out of order, and mends them as it goes."""

from collections import Counter

from tests.decisions import book_slips, door_slips, duplicate_extras, table_slips
from tests.decisions.careers import look_at_statistics
from tests.decisions.chores import Chores
from tests.decisions.clerk import REASON
from tests.decisions.expected_books import chip_cases
from tests.decisions.plan import GUEST, SETTINGS
from tests.decisions.records import people_of, renamed

KINDS = (
    *table_slips.KINDS,
    *door_slips.KINDS,
    *book_slips.KINDS,
    *duplicate_extras.KINDS,
    "backdated night",
    "night cancelled",
    "wrong date",
    "wrong pair",
    "wrong method",
)


class Twin:
    def __init__(self, clerk, random, diary):
        self.clerk, self.random, self.diary, self.chores = clerk, random, diary, Chores(random)
        self.in_play = Counter()  # tables, by date
        # Cash leaves the box by the books as they stand at that moment, and stays handed over.
        self.paid_by = {}  # by date, the places by which prizes were paid
        self.cashed_out = {}  # by date, what the night's cash-out came to once debts were taken off

    def enter(self, nights, *, with_mistaken_night=True):
        cases = chip_cases(nights)
        chores = [self.chores.add(self._night(night, cases[night.date])) for night in nights]
        if with_mistaken_night:
            chores.append(self.chores.add(self._open_by_mistake(self.random.choice(nights))))
        self.chores.add(door_slips.merge_wrongly(self, chores))
        self.chores.run()

    def _night(self, night, chip_case):
        clerk, chores = self.clerk, self.chores
        # Some nights are entered only when another is over.
        if clerk.nights and self.random.random() < 0.4:
            yield lambda: self.diary.reached["closed"]
        kind = chores.deal("wrong date", "night opened")
        self.diary.note(kind, night.date)
        if any(date > night.date for date in clerk.nights):
            self.diary.note("backdated night", night.date)
        wrong_date = self.random.choice(("2025-03-10", "2026-03-10", "2026-04-10"))
        clerk.open_night(night, wrong_date if kind == "wrong date" else None)
        own = [chores.add(chore) for chore in self._chores_of(night)]
        if kind == "wrong date":
            own.append(chores.add(self._mend_date(night)))
        own.append(chores.add(door_slips.undo_absentee(self, night, list(own))))
        if night.lost is not None:
            own.append(chores.add(book_slips.count_chip_case(self, night, chip_case, list(own))))
        for _ in range(3):
            yield lambda: not self.in_play[night.date]
            self._close(night)
        yield lambda: chores.are_done(own)
        self._close(night)

    def _chores_of(self, night):
        play = [table_slips.TwinTable(self, night, table) for table in night.tables if not table.by_traveller]
        mistaken = self.random.choice([player for player in night.fees if player != GUEST])
        door_slips.let_in_as_guest(self, night, mistaken)
        yield door_slips.merge_guest(self, night, mistaken, play)
        yield from (door_slips.take_fee(self, night, player) for player in night.fees if player != mistaken)
        yield from (chore for table in play for chore in table.chores())
        yield from (table_slips.write_travellers(self, night, table) for table in night.tables if table.by_traveller)
        yield from (book_slips.make_entry(self, night, entry) for entry in night.entries)
        yield book_slips.award_prizes(self, night, play)
        if self.random.random() < 0.6:
            yield table_slips.open_table_by_mistake(self, night)
        if night.float:
            yield book_slips.record_float(self, night)
        if night.pairs:
            yield self._name_pairs(night)
            yield self._choose_method(night)
            yield duplicate_extras.enter_extras_with_slips(self, night)

    def _open_by_mistake(self, night):
        """Open a second night on one date, and use it a little before cancelling it."""
        api, ids, record = self.clerk.api, self.clerk.members, night.tables[0].record
        yield lambda: night.date in self.clerk.nights
        self.diary.note("second night opened", night.date)
        second = api.night(night.date, settings=SETTINGS)
        api.post(f"/nights/{second}/check-ins", {"player": ids[people_of(record)[0]], "fee": "owes"})
        table = api.table(second, record["game"], renamed(record["players"], ids), **renamed(record["options"], ids))
        api.act(table, *renamed(record["actions"], ids))
        for _ in range(5):
            yield
        self.diary.note("night cancelled", night.date)
        api.post(f"/tables/{table}/rulings", {"kind": "void", "whole_table": True, "step": 0} | REASON)
        api.post(f"/nights/{second}/cancel", REASON)

    def _close(self, night):
        """Close a night and publish it, though there may be more to enter."""
        clerk = self.clerk
        if night.date not in clerk.closed:
            self.diary.note("closed", night.date)
            clerk.close(night)
            look_at_statistics(clerk)
            if clerk.api.items("/standings", night=clerk.nights[night.date]):
                clerk.api.post(f"{clerk.path(night)}/publications", {"note": "As it stands"})

    def _mend_date(self, night):
        yield
        yield
        self.diary.note("date mended", night.date)
        self.clerk.at_night(night, "/changes", {"date": night.date})

    def _name_pairs(self, night):
        def name(pair, players):
            self.diary.note("pair named", night.date, pair, players)
            self.clerk.at_night(night, "/duplicate/pairs", {"pair": pair, "players": players})

        one, other, *rest = self.random.sample(list(night.pairs), len(night.pairs))
        self.diary.note("wrong pair", night.date)
        name(one, night.pairs[other])
        for pair in rest:
            name(pair, night.pairs[pair])
        yield
        name(one, night.pairs[one])
        yield
        name(other, night.pairs[other])

    def _choose_method(self, night):
        self.diary.note("wrong method", night.date)
        self.clerk.at_night(night, "/duplicate", {"method": "butler", "fields": self.random.randint(1, 2)})
        yield
        self.diary.note("method mended", night.date)
        self.clerk.at_night(night, "/duplicate", {"method": "matchpoints", "fields": 1})
