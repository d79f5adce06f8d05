"""Entries that the books take, though they are more likely to be slips."""

from collections import Counter
from collections.abc import Iterator

from events.books.entries import ISSUES, Cash, balance_of, in_unit
from events.books.projections import CASH, CASH_BOX, CHIPS
from events.nights.projections import Night
from events.roster.players import merged_ids
from events.wording import say
from service.storage.ledger import night_postings
from service.storage.nights import latest_nights
from service.storage.read import Read
from service.usecases.books.ledger import accounts_of
from service.usecases.books.posting import standing_entries
from service.usecases.club.settings import club_settings
from service.usecases.doubts import Doubt

BUY_INS_IN_A_TRANSFER = 5
# What stands for a buy-in on a night that has no usual one.
PLAIN_CHIPS, PLAIN_WHOLE_CASH = 100, 10


def huge_fine(log: Read, night: str, player: str, chips: int) -> Iterator[Doubt]:
    """Doubt a fine of more than a buy-in. The question shows no balance, because a director may be the one asked."""
    if chips > _buy_in(log, night, CHIPS):
        sentence = say("This fine for {player} is unusually large. Chips: {chips}.", player=player, chips=chips)
        yield Doubt("huge_fine", sentence)


def repeated_fine(log: Read, night: str, player: str, chips: int, table: str | None = None) -> Iterator[Doubt]:
    """Doubt a fine that the player has had at the till, or by a table's rulings. A ruling's own `table` is left out."""
    ids, accounts, by_table = merged_ids(log, player), accounts_of(log, player), Counter[str]()
    for line in night_postings(log, night):
        if line.kind == "fine" and line.account in accounts and line.table_id and line.table_id != table:
            by_table[line.table_id] -= line.amount
    at_till = (fine.data["amount"] for fine in standing_entries(log, night, "fine") if fine.data["player"] in ids)
    if chips in (*at_till, *by_table.values()):
        yield same_fine(player)


def same_fine(player: str) -> Doubt:
    sentence = say("{player} has had the same fine on this night already. This is a second one.", player=player)
    return Doubt("repeated_fine", sentence)


def huge_transfer(log: Read, night: str | None, unit: str, amount: int) -> Iterator[Doubt]:
    if amount > BUY_INS_IN_A_TRANSFER * _buy_in(log, night, unit):
        yield Doubt("huge_transfer", say("A transfer of {amount} is unusually large.", amount=in_unit(amount, unit)))


def above_the_stack(player: str, chips: int, held: int) -> Iterator[Doubt]:
    if chips > held:
        yield Doubt(
            "above_stack",
            say(
                "{player} hands back more chips than the books show. Handed back: {chips}. In the books: {held}.",
                player=player,
                chips=chips,
                held=held,
            ),
        )


def no_price(log: Read, night: Night, player: str, price: int) -> Iterator[Doubt]:
    """Doubt a cash-out for nothing. Where no chips have had a price, only the night's first is doubted."""
    if price:
        return
    entries = [event.data for event in standing_entries(log, night.id, *ISSUES, "cash_out")]
    if night.settings["buy_in_price"] or any("price" in entry for entry in entries):
        yield Doubt("no_price", say("{player} gets no cash for these chips, though chips have a price.", player=player))
    elif not any(entry["kind"] == "cash_out" for entry in entries):
        yield Doubt("no_price", say("This night has no price for chips, so {player} gets no cash.", player=player))


def emptied_cash_box(log: Read, paid_out: int) -> Iterator[Doubt]:
    """Doubt cash that has just been booked as paid out, if the box did not hold that much."""
    if paid_out and (lacking := balance_of(log, [CASH_BOX], CASH)) > 0:
        yield Doubt(
            "cash_box_negative",
            say(
                "This pays out {amount}, and leaves the cash box {lacking} below zero. Is a float or payment missing?",
                amount=Cash(paid_out),
                lacking=Cash(lacking),
            ),
        )


def _buy_in(log: Read, night: str | None, unit: str) -> int:
    """Give the size of a night's usual buy-in. Between nights, give that of the latest night."""
    found = log.get(Night, night) if night else next(iter(latest_nights(log, 1)), None)
    if unit == CHIPS:
        return (found and found.settings["buy_in_chips"]) or PLAIN_CHIPS
    usual = found and max(found.settings["buy_in_price"], found.settings["entry_fee"])
    return usual or int(PLAIN_WHOLE_CASH * 10 ** club_settings(log).minor_digits)
