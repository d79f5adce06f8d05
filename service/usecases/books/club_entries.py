"""The club's own entries: expenses, other income, and money on its way to or from the bank."""

import datetime
from collections.abc import Iterator
from typing import NotRequired, TypedDict

from events.books.accounts import EXPENSE, INCOME, checked_funds
from events.books.entries import LARGEST_AMOUNT, checked_amount, lines_moving
from events.books.events import BookEntry
from events.books.projections import CASH, CASH_BOX, CURRENT_ACCOUNT, OPENING, player_account
from events.nights.projections import Night
from events.refusal import Refusal
from events.roster.players import current_player
from events.texts import clean_name
from events.wording import say
from service.storage.append import Write
from service.storage.ledger import openings_of
from service.storage.read import Read
from service.usecases.books.categories import category_called
from service.usecases.books.dating import Period, entries_in
from service.usecases.books.entry_dates import post_dated
from service.usecases.books.posting import find_entry, is_reversed, standing_entries
from service.usecases.club.settings import club_today
from service.usecases.context import Context
from service.usecases.doubts import Doubt, WarnedAppended, heed
from service.usecases.roster.names import NameIndex
from service.usecases.years.signed import must_not_be_signed

DEPOSIT, WITHDRAWAL, OPENING_FUNDS = "deposit", "withdrawal", "opening_funds"
CLUB_KINDS = (EXPENSE, INCOME, DEPOSIT, WITHDRAWAL, OPENING_FUNDS)
_FIELDS = {
    EXPENSE: {"category", "account", "player", "payee"},
    INCOME: {"category", "account", "player", "payee"},
    OPENING_FUNDS: {"account"},
}


class ClubEntry(TypedDict):
    kind: str
    amount: int
    night: NotRequired[str | None]
    date: NotRequired[datetime.date]
    category: NotRequired[str]
    account: NotRequired[str]
    player: NotRequired[str]  # who paid the bill, or holds the money, for the club
    payee: NotRequired[str]  # or the payer of an income
    voucher: NotRequired[str]
    reason: NotRequired[str]


def post_club_entry(context: Context, log: Write, given: ClubEntry) -> WarnedAppended:
    """Post an entry of the club's own. With neither a night nor a date, it is dated today."""
    must_not_be_signed(log, given.get("date"))
    date = given.get("date") or (None if given.get("night") else club_today(context, log))
    entry, texts = club_entry_data(log, given), club_entry_texts(given)
    repeats = list(_repeated(log, entry, date, texts))
    position, doubts = post_dated(context, log, entry, date, given.get("reason"), texts)
    return WarnedAppended(position=position, **heed(context, [*repeats, *doubts]))


def club_entry_data(log: Write, given: ClubEntry) -> BookEntry:
    """Build an entry, without its date. A new category is added here."""
    must_have_only(given, _FIELDS.get(given["kind"], set()))
    return _categorised(log, given) if given["kind"] in (EXPENSE, INCOME) else _between_accounts(log, given)


def club_entry_texts(given: ClubEntry) -> dict[str, str]:
    typed = {"payee": given.get("payee"), "voucher": given.get("voucher")}
    return {field: clean_name(text, field) for field, text in typed.items() if text}


def must_have_only(given: ClubEntry, fields: set[str]) -> None:
    for field in sorted(_FIELDS[EXPENSE].intersection(given) - fields):
        raise field_not_taken(field)


def field_not_taken(field: str) -> Refusal:
    return Refusal("malformed", "This kind of entry takes no `{field}`.", field=field).adding(field=field)


def _repeated(log: Read, entry: BookEntry, date: datetime.date | None, texts: dict[str, str]) -> Iterator[Doubt]:
    """Doubt an entry that moves the same money as another of its day, unless their vouchers differ."""
    nights = [night.id for night in log.find(Night, date=date.isoformat())] if date else [entry["night"] or ""]
    between = [find_entry(log, position) for position in entries_in(log, Period(date, date))] if date else []
    for other in (*between, *(one for night in nights for one in standing_entries(log, night, entry["kind"]))):
        vouchers = {log.text(other.texts.get("voucher")), texts.get("voucher")} - {None}
        is_same = other.data["kind"] == entry["kind"] and other.data["postings"] == entry["postings"]
        if is_same and len(vouchers) < 2 and not is_reversed(log, other.position):
            sentence = say(
                "Entry {position} has the same date and amount. This is a second one.", position=other.position
            )
            yield Doubt("repeated_entry", sentence)
            return


def _categorised(log: Write, given: ClubEntry) -> BookEntry:
    kind, amount = given["kind"], checked_amount(given["amount"])
    if "category" not in given:
        raise Refusal("missing_field", "Say which category this belongs to.").adding(field="category")
    if "player" in given and "account" in given:
        raise Refusal("malformed", "Give either the `player` who paid, or the `account`.").adding(field="account")
    player = current_player(log, given["player"]).id if "player" in given else None
    other = player_account(player) if player else checked_funds(given.get("account"))
    category = category_called(log, kind, given["category"])
    lines = lines_moving(category.account, other, CASH, amount if kind == EXPENSE else -amount)
    entry = BookEntry(kind=kind, night=given.get("night"), category=category.id, amount=amount, postings=lines)
    if player:
        entry["player"] = player
    if payee := _on_the_roster(log, given.get("payee")):
        entry["payee"] = payee
    return entry


def _on_the_roster(log: Write, payee: str | None) -> str | None:
    """Find a payee who is a member, so that the audit can see a bill that its own payee entered."""
    try:
        return NameIndex(log).find(payee) if payee else None
    except Refusal:  # namesakes
        return None


def _between_accounts(log: Write, given: ClubEntry) -> BookEntry:
    kind = given["kind"]
    if kind == OPENING_FUNDS:
        funds = checked_funds(given.get("account"))
        is_overdrawn = funds == CURRENT_ACCOUNT and given["amount"] < 0
        amount = checked_amount(given["amount"], least=-LARGEST_AMOUNT if is_overdrawn else 1)
        if any(line.kind == kind and not is_reversed(log, line.position) for line in openings_of(log, funds, CASH)):
            raise Refusal("opened_twice", "This account already has an opening balance. Reverse it to give another.")
        lines = lines_moving(funds, OPENING, CASH, amount)
    else:
        amount = checked_amount(given["amount"])
        lines = lines_moving(CURRENT_ACCOUNT, CASH_BOX, CASH, amount if kind == DEPOSIT else -amount)
    return BookEntry(kind=kind, night=given.get("night"), amount=amount, postings=lines)
