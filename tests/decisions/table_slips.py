"""The twin's tables: entered with slips, ruled on rightly and wrongly, and mended, all in any order."""

from tests.decisions.clerk import REASON, traveller_lines
from tests.decisions.plan import ADJUSTMENT, FINE, RULINGS, VOID_ROUND, VOID_TABLE, ruling_terms
from tests.decisions.records import END, has_own_pot, renamed, rounds_of
from tests.decisions.sheets import (
    DOUBLED_HAND,
    SHEET_SLIPS,
    SWAPPED,
    WRONG_PLAYER,
    changed_lines,
    draw_slips,
    sheet_with,
)

TRAVELLER_SLIPS = ("wrong score on a traveller", "line on the wrong board")
MISTAKEN_TABLES = ("table opened by mistake and ended", "table entered twice and made void")
KINDS = (
    *SHEET_SLIPS,
    *TRAVELLER_SLIPS,
    *MISTAKEN_TABLES,
    *RULINGS,
    "ruling before a mending",
    "ruling after the mending",
    "ruling during play",
    "ruling on a dispute",
    "wrong ruling withdrawn",
    "ruling on a hand that is struck",
    "mended after closing",
)


class TwinTable:
    def __init__(self, twin, night, table):
        self.twin, self.night, self.table = twin, night, table
        self.slips = draw_slips(twin.chores, table, list(night.fees))
        self.sheet = sheet_with(table, self.slips)
        self.ids, self.entered = {}, 0  # who sits there for each true name, and how many actions are in
        self.void = []  # the rulings in force that void something, as the key of their line or VOID_TABLE

    def chores(self):
        yield self._play()
        yield from map(self._mend, self.slips)
        yield from map(self._rule_rightly, self.table.rulings)
        if self.twin.random.random() < 0.5:
            yield self._rule_wrongly()

    @property
    def is_played(self):
        return self.entered == len(self.sheet.keys)

    @property
    def path(self):
        return f"/tables/{self.twin.clerk.tables[self.table.name]}"

    def _note(self, kind, *details):
        self.twin.diary.note(kind, self.table.name, *details)

    def _play(self):
        clerk, record = self.twin.clerk, self.sheet.record
        known = clerk.ids(self.night)
        self.ids = {name: known[self.sheet.names.get(name, name)] for name in known}
        self._note("table opened", record["players"], record["options"], self.sheet.chip_value, self.slips)
        table_id = clerk.open_table(self.night, renamed(record, self.ids), self.sheet.chip_value)
        clerk.tables[self.table.name] = table_id
        self.twin.in_play[self.night.date] += 1
        for stop in (self.twin.random.randrange(len(record["actions"])), len(record["actions"])):
            yield
            self._note("played up to step", stop)
            for action in record["actions"][self.entered : stop]:
                clerk.api.act(table_id, renamed(action, self.ids))
            self.entered = stop
        self.twin.in_play[self.night.date] -= 1

    def _mend(self, slip):
        yield lambda: self.is_played
        if slip.kind == DOUBLED_HAND and self._can_rule(
            kind := self.twin.chores.deal(ADJUSTMENT, FINE), max(slip.lines)
        ):
            self._rule("ruling on a hand that is struck", max(slip.lines), self._some_terms(kind))
        yield
        self.slips.remove(slip)
        mended, changes = sheet_with(self.table, self.slips), self._other_changes(slip)
        changes += renamed(changed_lines(self.sheet, mended), self.ids)
        self._note(slip.kind, changes)
        if self.night.date in self.twin.clerk.closed:
            self._note("mended after closing")
        self.twin.clerk.api.post(f"{self.path}/corrections", REASON | {"changes": changes})
        self.sheet, self.entered = mended, len(mended.keys)

    def _other_changes(self, slip):
        """Give the changes of a slip that is in no one action, and seat the right players."""
        if slip.kind == SWAPPED:
            one, other = slip.names
            self.ids[one], self.ids[other] = self.ids[other], self.ids[one]
            return [{"swap": [self.ids[one], self.ids[other]]}]
        if slip.kind == WRONG_PLAYER:
            [name] = slip.names
            wrong, self.ids[name] = self.ids[name], self.twin.clerk.ids(self.night)[name]
            return [{"replace_player": [wrong, self.ids[name]]}]
        if slip.options:
            return [{"options": {name: self.table.record["options"].get(name) for name in slip.options}}]
        return [] if slip.chip_value is None else [{"chip_value": self.table.chip_value}]

    def _rule_rightly(self, ruling):
        key = (ruling.step, 0)
        if self.twin.random.random() < 0.25:
            yield lambda: self.is_played and not self.slips
        yield lambda: self._can_rule(ruling.kind, key)
        self._note("ruling before a mending" if self.slips else "ruling after the mending")
        self._rule(ruling.kind, key, ruling.terms)

    def _rule_wrongly(self):
        yield lambda: self.is_played
        # A ruling on a line that is no part of the truth would lapse, and could not then be withdrawn.
        true = sheet_with(self.table, []).keys
        kind, keys = self.twin.random.choice(RULINGS), [key for key in self.sheet.keys if key in true]
        keys = [key for key in keys if self.sheet.lines[key] != END]
        if keys and self._can_rule(kind, key := self.twin.random.choice(keys)):
            void = len(self.void)
            ruling = self._rule("wrong ruling", key, self._some_terms(kind))
            voided = self.void[void:]
            yield
            yield
            self._note("wrong ruling withdrawn", ruling)
            self.twin.clerk.api.post(f"{self.path}/rulings/{ruling}/withdrawal", REASON)
            for what in voided:
                self.void.remove(what)

    def _some_terms(self, kind):
        return ruling_terms(self.twin.random, self.table, kind)

    def _can_rule(self, kind, key):
        """Tell whether the table as it is now written down would take such a ruling on a line."""
        keys = self.sheet.keys[: self.entered]
        if key not in keys or (kind != FINE and VOID_TABLE in self.void):
            return False
        if kind != VOID_ROUND:
            return True
        steps = next((steps for steps in rounds_of(self.sheet.record) if keys.index(key) in steps), None)
        if steps is None or steps[-1] >= self.entered or any(keys[step] in self.void for step in steps):
            return False
        return has_own_pot(self.sheet.record, steps)

    def _rule(self, kind, key, terms):
        """Rule on whoever is written down in the true players' seats, and give the ruling's id."""
        clerk, step = self.twin.clerk, self.sheet.keys.index(key)
        self._note(kind, f"step {step}", terms)
        if not self.is_played:
            self._note("ruling during play")
        if terms["kind"] == "void":
            self.void.append(VOID_TABLE if terms["whole_table"] else key)
        body = renamed(terms, self.ids) | REASON
        if self.twin.random.random() < 0.7:
            return clerk.from_paper(self.night, f"{self.path}/rulings", body | {"step": step})["id"]
        self._note("ruling on a dispute")
        dispute = clerk.api.post(f"{self.path}/disputes", {"step": step, "text": "That is not how it went"})["id"]
        return clerk.from_paper(self.night, f"/disputes/{dispute}/rulings", body)["id"]


def write_travellers(twin, night, table):
    def write(line):
        twin.clerk.at_night(night, "/duplicate/results", line)

    *lines, last = twin.random.sample(traveller_lines(table), k=len(rounds_of(table.record)))
    for line in lines:
        write(line)
    kind = twin.chores.deal(*TRAVELLER_SLIPS)
    wrong = last | ({"score_ns": 50 - last["score_ns"]} if kind == TRAVELLER_SLIPS[0] else {"board": 9})
    twin.diary.note("travellers written", table.name, lines, wrong)
    write(wrong)
    yield
    twin.diary.note(kind, table.name, last)
    if wrong["board"] != last["board"]:
        write({name: wrong[name] for name in ("board", "ns", "ew")} | REASON)
        yield
    write(last | REASON)


def open_table_by_mistake(twin, night):
    clerk, kind, record = twin.clerk, twin.chores.deal(*MISTAKEN_TABLES), night.tables[0].record
    twin.diary.note("mistaken table opened", night.date, kind)
    table_id = clerk.open_table(night, record)
    if kind == MISTAKEN_TABLES[0]:
        twin.diary.note(kind, night.date)
        clerk.api.act(table_id, END)
        return
    clerk.api.act(table_id, *renamed(record["actions"], clerk.ids(night)))
    yield
    twin.diary.note(kind, night.date)
    clerk.api.post(f"/tables/{table_id}/rulings", {"kind": "void", "whole_table": True, "step": 0} | REASON)
