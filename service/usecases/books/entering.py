"""What the treasurer enters at the till."""

import datetime
from collections.abc import Iterator
from typing import NamedTuple, NotRequired

from events.books.accounts import checked_funds
from events.books.entries import (
    ISSUES,
    RETURNS,
    Cash,
    balance_of,
    checked_amount,
    entry_data,
    made_with,
    net_of,
    prices_of,
    transfer_data,
)
from events.books.events import BookEntry
from events.books.projections import CASH, CASH_BOX, CHIPS
from events.games.play import read_action
from events.nights.nights import must_be_open
from events.refusal import Refusal
from events.roster.players import current_player, merged_ids
from events.wording import quoted, say
from service.storage.append import Write
from service.storage.ledger import night_postings, postings_at
from service.storage.read import Read
from service.usecases.books import doubts, posting
from service.usecases.books.club_entries import CLUB_KINDS, ClubEntry, field_not_taken, post_club_entry
from service.usecases.books.dating import book_date
from service.usecases.books.entry_dates import post_dated
from service.usecases.books.fees import NightFees
from service.usecases.books.kept_chips import carry_in_kept_chips
from service.usecases.books.ledger import accounts_of, cash_balance
from service.usecases.books.posting import callers_player, post_cash_with, post_entry, standing_entries
from service.usecases.books.replies import TillReceipt
from service.usecases.books.subscriptions import find_subscription
from service.usecases.callers import DIRECTOR, TREASURER
from service.usecases.context import Context, command
from service.usecases.doubts import Doubt, WarnedAppended, heed
from service.usecases.replies import Appended
from service.usecases.tables.recording import append_action
from service.usecases.years.signed import in_signed_year, must_not_be_signed

KINDS = ("issue", "return", "payment", "payout", "fine", "fee", "write_off", "transfer", "carry")
BETWEEN_NIGHTS = ("payment", "payout", "write_off", "transfer")  # a debt need not wait for the next night
TOP_UP = "top_up"  # the action by which a game that limits stacks takes more chips


class AnyEntry(ClubEntry):
    to: NotRequired[str]
    unit: NotRequired[str]
    subscription: NotRequired[str]


class Holding(NamedTuple):
    tonight: int  # the stack in front of them
    in_all: int  # with what they kept or lost on other nights


@command(TREASURER, DIRECTOR)
def make_entry(
    context: Context,
    log: Write,
    night: str | None,
    kind: str,
    player: str,
    amount: int,
    to: str | None = None,
    unit: str | None = None,
    reason: str | None = None,
    date: datetime.date | None = None,
    account: str | None = None,
    subscription: str | None = None,
) -> WarnedAppended:
    """Make one plain entry for a player. A director may make only a fine.

    `to` and `unit` belong to a transfer. `account` is where a payment goes, or a payout comes from. A payment
    may name the `subscription` that it is for.
    """
    if kind != "fine":
        context.caller.must_have(TREASURER)
    if kind not in KINDS:
        raise Refusal("unknown_kind", "{kind} is not one of: {kinds}.", kind=quoted(kind), kinds=KINDS)
    if night is not None:
        must_be_open(log, night)
    elif kind not in BETWEEN_NIGHTS:
        raise Refusal("night_needed", "This kind of entry belongs to a night.").adding(field="night")
    player = current_player(log, player).id
    _must_suit_the_kind(kind, to, unit, account, subscription)
    must_not_be_signed(log, date)
    funds = checked_funds(account)
    if to is None:
        data = entry_data(kind, night, player, amount, funds=funds)
    else:
        data = transfer_data(night, player, current_player(log, to).id, unit or CHIPS, amount)
    if check := _CHECKS.get(kind):
        check(log, night or "", player, amount)
    if kind == "fee" and NightFees(log, night or "").account(player).charges:
        data["extra"] = True
    if subscription is not None:
        data["subscription"] = find_subscription(log, subscription).id
    doubted = list(_doubts_about(log, data))
    position, about_date = post_dated(context, log, data, date, reason)
    if kind == "carry":
        post_entry(log, made_with(position, entry_data("carried", None, player, amount)))
    return WarnedAppended(position=position, **heed(context, [*doubted, *about_date]))


@command(TREASURER)
def make_club_entry(context: Context, log: Write, entry: ClubEntry) -> WarnedAppended:
    return post_club_entry(context, log, entry)


def make_any_entry(context: Context, entry: AnyEntry) -> WarnedAppended:
    """Make a plain entry of any kind: a player's, or the club's own."""
    is_clubs = entry["kind"] in CLUB_KINDS
    for field in sorted(
        entry.keys() & ({"to", "unit", "subscription"} if is_clubs else {"category", "payee", "voucher"})
    ):
        raise field_not_taken(field)
    if is_clubs:
        return make_club_entry(context, entry)
    if "player" not in entry:
        raise Refusal("malformed", "`{field}` is missing.", field="player").adding(field="player")
    return make_entry(
        context,
        entry.get("night"),
        entry["kind"],
        entry["player"],
        entry["amount"],
        entry.get("to"),
        entry.get("unit"),
        entry.get("reason"),
        entry.get("date"),
        entry.get("account"),
        entry.get("subscription"),
    )


@command(TREASURER)
def buy_in(
    context: Context,
    log: Write,
    night: str,
    player: str,
    chips: int | None = None,
    price: int | None = None,
    paid: bool = True,
    table: str | None = None,
    account: str | None = None,
) -> TillReceipt:
    """Sell chips to a player, by default the night's usual buy-in. With `table`, also top up their stack there."""
    prices, player = prices_of(must_be_open(log, night)), current_player(log, player).id
    if chips is None and not prices.chips:
        raise Refusal("no_usual_buy_in", "This night has no usual buy-in. Say how many `chips`.").adding(field="chips")
    chips = checked_amount(prices.chips if chips is None else chips, "chips")
    price = prices.to_buy(chips) if price is None else price
    data = entry_data("buy_in", night, player, chips, price)
    if table is not None:
        data["table"], data["action"] = table, _top_up(context, log, night, table, player, chips)
    position = post_entry(log, data, entered_by=callers_player(context, log))
    post_cash_with(log, position, "payment", night, player, price if paid else 0, checked_funds(account))
    return _receipt(log, position, player, chips, price, price if paid else 0)


@command(TREASURER)
def cash_out(
    context: Context,
    log: Write,
    night: str,
    player: str,
    chips: int | None = None,
    price: int | None = None,
    paid: bool = True,
    account: str | None = None,
) -> TillReceipt:
    """Take back chips, by default the whole stack. What the player owes comes off the cash that is handed over."""
    found, player = must_be_open(log, night), current_player(log, player).id
    if chips is None:
        chips = holding(log, night, player).tonight
        if chips <= 0:
            _must_not_cash_out_twice(log, night, player, None)
            raise Refusal("no_chips", "The books show no chips in front of {player} tonight.", player=player)
    _must_not_cash_out_twice(log, night, player, checked_amount(chips, "chips"))
    price = prices_of(found).to_sell(chips) if price is None else price
    doubted = [*_above_the_stack(log, night, player, chips), *doubts.no_price(log, found, player, price)]
    carry_in_kept_chips(log, night, player, chips)
    position = post_entry(
        log, entry_data("cash_out", night, player, chips, price), entered_by=callers_player(context, log)
    )
    handed_over = min(price, max(cash_balance(log, player), 0)) if paid else 0
    post_cash_with(log, position, "payout", night, player, handed_over, checked_funds(account))
    doubted += doubts.emptied_cash_box(log, handed_over if checked_funds(account) == CASH_BOX else 0)
    return {**_receipt(log, position, player, chips, price, handed_over), **heed(context, doubted)}


@command(TREASURER)
def reverse(context: Context, log: Write, position: int, reason: str) -> WarnedAppended:
    """Reverse an entry. The reversal counts under the entry's own date, which may lie in a signed year."""
    reversal = posting.reverse_entry(log, position, reason, callers_player(context, log))
    dates = [book_date(log, line) for line in postings_at(log, [reversal]) if line.unit == CASH]
    return WarnedAppended(position=reversal, **heed(context, in_signed_year(log, *dates[:1])))


@command(TREASURER)
def give_opening_balance(context: Context, log: Write, player: str, unit: str, amount: int) -> Appended:
    position = posting.open_balance(log, player, unit, amount, callers_player(context, log))
    if position is None:
        raise Refusal("bad_amount", "An opening balance of 0 needs no entry.").adding(field="amount")
    return Appended(position=position)


def holding(log: Read, night: str, player: str) -> Holding:
    accounts = accounts_of(log, player)
    return Holding(net_of(night_postings(log, night), accounts, CHIPS), balance_of(log, accounts, CHIPS))


def _must_suit_the_kind(
    kind: str, to: str | None, unit: str | None, account: str | None, subscription: str | None
) -> None:
    if (kind == "transfer") != (to is not None) or (unit is not None and to is None):
        raise Refusal("malformed", "A transfer needs `to` and may have `unit`. Other entries take neither.")
    if account is not None and kind not in ("payment", "payout"):
        raise field_not_taken("account")
    if subscription is not None and kind != "payment":
        raise field_not_taken("subscription")


def _receipt(log: Read, position: int, player: str, chips: int, price: int, cash: int) -> TillReceipt:
    balance = cash_balance(log, player)
    return TillReceipt(position=position, chips=chips, price=price, cash=cash, cash_balance=balance)


def _doubts_about(log: Read, entry: BookEntry) -> Iterator[Doubt]:
    """Doubt a plain entry that is about to be made."""
    kind, night, player, amount = entry["kind"], entry["night"] or "", entry["player"], entry["amount"]
    if kind == "fine":
        yield from doubts.huge_fine(log, night, player, amount)
        yield from doubts.repeated_fine(log, night, player, amount)
    elif kind == "transfer":
        yield from doubts.huge_transfer(log, night, entry["postings"][0][1], amount)
    elif kind == "return":
        yield from _above_the_stack(log, night, player, amount)
    elif entry.get("extra"):
        sentence = say("{player} has been charged an entry fee on this night. This is a second one.", player=player)
        yield Doubt("second_fee", sentence)


def _above_the_stack(log: Read, night: str, player: str, chips: int) -> Iterator[Doubt]:
    """Chips kept from other nights count as part of the stack."""
    return doubts.above_the_stack(player, chips, max(*holding(log, night, player), 0))


def _top_up(context: Context, log: Write, night: str, table_id: str, player: str, chips: int) -> str:
    """Add chips to a player's stack at a table, and return the id of that action."""
    table = context.installation.tables.load(log, table_id)
    if table.night != night or TOP_UP not in table.play.game.moves:
        raise (
            Refusal("no_top_up", "That table takes no top-ups tonight. Leave `table` out.")
            .on_a_page("That table takes no top-ups tonight.")
            .adding(field="table")
        )
    if not table.chip_value or chips % table.chip_value:
        raise Refusal(
            "uneven_top_up",
            "One chip at that table is worth {value} of the club's, so {chips} cannot go on it.",
            value=table.chip_value,
            chips=chips,
        ).adding(field="chips")
    seated = next((known for known in merged_ids(log, player) if known in table.play.tally.chips), player)
    action = read_action(table.play.game, {"type": TOP_UP, "by": seated, "chips": chips // table.chip_value})
    context.installation.tables.keep(log, append_action(log, table, action))
    return str(log.size - 1)


def _must_not_cash_out_twice(log: Read, night: str, player: str, chips: int | None) -> None:
    """Refuse to take more chips than the books show from a player who has already cashed out.

    A first return may exceed the books, since it records what happened and some play may not be entered yet.
    """
    ids = merged_ids(log, player)
    theirs = [event for event in standing_entries(log, night, *ISSUES, *RETURNS) if event.data["player"] in ids]
    if not theirs or theirs[-1].data["kind"] not in RETURNS:
        return
    held = max(holding(log, night, player).tonight, 0)
    if chips is None or chips > held:
        raise Refusal(
            "cashed_out_twice",
            "{player} has already cashed out, in entry {position}. Chips still held tonight: {held}.",
            player=player,
            position=theirs[-1].position,
            held=held,
        )


def _must_owe(log: Read, _night: str, player: str, amount: int) -> None:
    debt = max(-cash_balance(log, player), 0)
    if amount > debt:
        raise Refusal(
            "not_owed", "{player} owes {debt}, and no more can be written off.", player=player, debt=Cash(debt)
        ).adding(field="amount")


def _must_have_kept(log: Read, night: str, player: str, chips: int) -> None:
    tonight, in_all = holding(log, night, player)
    if chips > (kept := max(in_all - tonight, 0)):
        raise Refusal("not_kept", "Chips that {player} has from other nights: {kept}.", player=player, kept=kept)


_CHECKS = {"return": _must_not_cash_out_twice, "write_off": _must_owe, "carry": _must_have_kept}
