"""The club that enters every night right, and in order."""

from tests.decisions.clerk import REASON, traveller_lines
from tests.decisions.duplicate_extras import enter_extras
from tests.decisions.expected_books import chip_cases
from tests.decisions.records import renamed


def enter_rightly(clerk, nights):
    cases = chip_cases(nights)
    for night in nights:
        clerk.open_night(night)
        if night.float:
            clerk.at_night(night, "/float", night.float)
        for player, fee in night.fees.items():
            clerk.check_in(night, player, fee)
        for pair, players in night.pairs.items():
            clerk.at_night(night, "/duplicate/pairs", {"pair": pair, "players": players})
        for entry in night.entries:
            clerk.enter(night, entry)
        for table in night.tables:
            (_write_travellers if table.by_traveller else _play)(clerk, night, table)
        if night.extras:
            enter_extras(clerk, night)
        clerk.award(night, night.prizes)
        if night.lost is not None:
            clerk.book_count(night, clerk.at_night(night, "/counts", {"chip_case": cases[night.date]})["position"])
        clerk.close(night)


def _write_travellers(clerk, night, table):
    for line in traveller_lines(table):
        clerk.at_night(night, "/duplicate/results", line)


def _play(clerk, night, table):
    table_id = clerk.tables[table.name] = clerk.open_table(night, table.record, table.chip_value)
    clerk.api.act(table_id, *renamed(table.record["actions"], clerk.members))
    for ruling in table.rulings:
        terms = renamed(ruling.terms, clerk.members)
        clerk.api.post(f"/tables/{table_id}/rulings", terms | REASON | {"step": ruling.step})
