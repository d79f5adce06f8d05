"""What breaks the routine: wrong entries, a fine, a write-off and a count that is off."""

from events.books.projections import CASH, CASH_BOX
from service.usecases.books import entering
from service.usecases.books.counting import settle_count, take_count
from service.usecases.demo.evening import MEMBERS_ONLY, Evening
from service.usecases.nights.cancelling import cancel_night
from service.usecases.nights.nights import open_night
from service.usecases.standings.publishing import publish
from service.usecases.tables.correcting import correct_table


def count_that_is_off(evening: Evening) -> None:
    """A rebuy was paid for and never entered. Nobody remembers it, so the difference is accepted."""
    treasurer, stacks = evening.hall.treasurer, evening.stacks()
    stacks[min(stacks, key=stacks.__getitem__)] += 100
    evening.hall.wait(180)
    count = take_count(treasurer, evening.night, stacks, cash_box=500 - evening.balances(CASH)[CASH_BOX])
    evening.hall.wait(300)
    settle_count(treasurer, count["position"], "Counted twice. It looks like a rebuy, but nobody is sure.")
    evening.hall.tour["count"] = count["position"]


def doubled_buy_in(evening: Evening) -> None:
    treasurer, player = evening.hall.treasurer, evening.present[-1]
    entering.buy_in(treasurer, evening.night, player)
    again = entering.buy_in(treasurer, evening.night, player)["position"]
    evening.hall.wait(60)
    entering.reverse(treasurer, again, "Entered twice.")


def fine_and_write_off(evening: Evening) -> None:
    hall, stacks, cash = evening.hall, evening.stacks(), evening.balances(CASH)
    richest = max(stacks, key=stacks.__getitem__)
    entering.make_entry(hall.director, evening.night, "fine", richest, 5, reason="A phone rang during play.")
    debtor = min(hall.members[2:], key=lambda member: cash.get(member, 0))
    if (debt := -cash.get(debtor, 0)) > 0:
        entering.make_entry(hall.treasurer, evening.night, "write_off", debtor, debt, reason="For mending the tables.")


def error_reported_next_day(evening: Evening) -> None:
    evening.at(16 * 60)
    table = next(table for table in evening.tables if table.game == MEMBERS_ONLY)
    director, changes = evening.hall.director, [{"swap": table.people[:2]}]
    correct_table(director, table.id, "Two players were entered in each other's seats.", changes)
    publish(director, evening.night, "Two results at Members Only were the wrong way round.")


def night_opened_by_mistake(evening: Evening) -> None:
    evening.at(16 * 60)
    director = evening.hall.director
    cancel_night(director, open_night(director)["id"], "I only meant to look at last night's results.")
