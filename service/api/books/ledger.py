"""Routes of book entries, balances and statements."""

import datetime
from http import HTTPStatus
from typing import NotRequired, TypedDict

from marshmallow import Schema, ValidationError, fields, validate, validates_schema

from events.books.entries import LARGEST_AMOUNT
from service.api.routing import Blueprint, current_context
from service.api.schemas import (
    UNITS,
    Appended,
    Flag,
    Paging,
    PagingQuery,
    Reply,
    WarnedAppended,
    about,
    counted,
    figure,
    list_of,
    maybe_figure,
    maybe_text,
    whole,
)
from service.usecases import doubts
from service.usecases import replies as common
from service.usecases.books import correcting, entering, ledger, replies
from service.usecases.books.club_entries import CLUB_KINDS, OPENING_FUNDS
from service.usecases.paging import Page

blueprint = Blueprint("ledger", "The double-entry books.")


class NewEntry(Schema):
    night = fields.String(allow_none=True, metadata=about("Needed for chips, a fine or a fee."))
    kind = fields.String(required=True, validate=validate.OneOf((*entering.KINDS, *CLUB_KINDS)))
    player = fields.String(metadata=about("With an expense or income: a member who paid or took it for the club."))
    amount = whole(
        -LARGEST_AMOUNT, LARGEST_AMOUNT, required=True, metadata=about("Above 0, unless an account opens overdrawn.")
    )
    to = fields.String(metadata=about("Who receives a transfer."))
    unit = fields.String(validate=validate.OneOf(UNITS), metadata=about("Of a transfer; chips by default."))
    date = fields.Date(metadata=about("Of an entry of no night; today by default."))
    account = fields.String(
        metadata=about("Where money is paid in or out: `cash-box` by default, or `current-account`.")
    )
    category = fields.String(metadata=about("Of an expense or income. A new name adds a category."))
    payee = fields.String()
    voucher = fields.String(metadata=about("The reference of a bill or receipt."))
    subscription = fields.String(metadata=about("The subscription that a payment is for."))
    reason = fields.String()

    @validates_schema
    def _must_be_positive(self, body: entering.AnyEntry, **_options: object) -> None:
        if body["amount"] < 1 and body["kind"] != OPENING_FUNDS:
            raise ValidationError(f"Must be from 1 to {LARGEST_AMOUNT}.", "amount")


class EntryCorrection(Schema):
    kind = fields.String(metadata=about("For an entry that was made the wrong way round."))
    amount = whole(-LARGEST_AMOUNT, LARGEST_AMOUNT)
    date = fields.Date()
    category = fields.String()
    account = fields.String()
    player = fields.String()
    payee = fields.String(allow_none=True)
    voucher = fields.String(allow_none=True)
    reason = fields.String(allow_none=True)


class NewCashOut(Schema):
    night = fields.String(required=True)
    player = fields.String(required=True)
    chips = whole(1, LARGEST_AMOUNT)
    price = whole(0, LARGEST_AMOUNT, metadata=about("By default, what the chips are worth at the night's rate."))
    paid = Flag(metadata=about("Whether cash changes hands now. It does by default."))
    account = fields.String(metadata=about("`cash-box` by default, or `current-account`."))


class NewCashOutBody(TypedDict):
    night: str
    player: str
    chips: NotRequired[int]
    price: NotRequired[int]
    paid: NotRequired[bool]
    account: NotRequired[str]


class NewBuyIn(NewCashOut):
    table = fields.String(metadata=about("A table at which the player's stack is topped up by the same command."))


class NewBuyInBody(NewCashOutBody):
    table: NotRequired[str]


class NewReversal(Schema):
    reason = fields.String(required=True)


class NewReversalBody(TypedDict):
    reason: str


class NewOpeningBalance(Schema):
    player = fields.String(required=True)
    unit = fields.String(required=True, validate=validate.OneOf(UNITS))
    amount = whole(-LARGEST_AMOUNT, LARGEST_AMOUNT, required=True, metadata=about("A debt is negative."))


class NewOpeningBalanceBody(TypedDict):
    player: str
    unit: str
    amount: int


class BalanceFilter(Paging):
    as_of = counted()
    date = fields.Date(metadata=about("Instead of `as_of`: cash at the end of this date, whenever it was entered."))


class BalanceFilterQuery(PagingQuery, total=False):
    as_of: int
    date: datetime.date


class EntryFilter(Paging):
    player = fields.String()
    night = fields.String()


class EntryFilterQuery(PagingQuery, total=False):
    player: str
    night: str


class DeskReceipt(WarnedAppended):
    chips = figure()
    price = figure()
    cash = figure("What changes hands.")
    cash_balance = figure("The player's, afterwards; negative for a debt.")


class AccountLine(Reply):
    account = fields.String(required=True)
    player = maybe_text()
    unit = fields.String(required=True, metadata={"enum": UNITS})


class Balance(AccountLine):
    balance = figure()


class LedgerPosting(AccountLine):
    amount = figure()


class EntryFacts(Appended):
    kind = fields.String(required=True)
    title = fields.String(required=True)
    night = maybe_text()
    date = maybe_text()
    table = maybe_text()
    action = maybe_text("The permanent id of the action at `table` that is behind it.")
    player = maybe_text()
    to = maybe_text()
    amount = maybe_figure()
    price = maybe_figure()
    reverses = maybe_figure()
    reversed_by = maybe_figure()
    goes_with = maybe_figure("The entry that this cash was entered with.")
    reason = maybe_text()
    replaces = maybe_figure("Where it was first entered, if it has been corrected or made again.")
    paid_by = maybe_text("`cash-box` or `current-account`.")
    category = maybe_text()
    payee = maybe_text()
    voucher = maybe_text()
    actor = maybe_text()
    recorded = maybe_text()
    happened = maybe_text()


class LedgerEntry(EntryFacts):
    postings = fields.List(fields.Nested(LedgerPosting), required=True)


class StatementLine(EntryFacts):
    chips = figure()
    cash = figure()
    chips_balance = figure()
    cash_balance = figure()


class PlayerStatement(Reply):
    player = fields.String(required=True)
    chips = figure("Held now.")
    cash = figure("Positive when the club owes the player.")
    items = fields.List(fields.Nested(StatementLine), required=True)
    next = maybe_text("Send it as `after` for the next page.")


@blueprint.get("/ledger/balances")
@blueprint.arguments(BalanceFilter, location="query")
@blueprint.response(HTTPStatus.OK, list_of(Balance))
def list_balances(query: BalanceFilterQuery) -> Page[replies.BalanceRow]:
    """List every balance that is not zero."""
    return ledger.list_balances(current_context(), **query)


@blueprint.get("/ledger/entries")
@blueprint.arguments(EntryFilter, location="query")
@blueprint.response(HTTPStatus.OK, list_of(LedgerEntry))
def list_entries(query: EntryFilterQuery) -> Page[replies.LedgerEntry]:
    """List transactions, oldest first."""
    return ledger.list_entries(current_context(), **query)


@blueprint.post("/ledger/entries")
@blueprint.arguments(NewEntry)
@blueprint.response(HTTPStatus.CREATED, WarnedAppended)
def make_entry(body: entering.AnyEntry) -> doubts.WarnedAppended:
    """Make one book entry.

    In chips: an `issue` to the player, their `return` to the bank, and a `fine`. In cash: a `payment` by the player,
    and a `payout` to them. Handing out chips and paying for them are two entries, which a buy-in makes together.
    The club's own are an `expense`, other `income`, a `deposit`, a `withdrawal`, and `opening_funds`.
    """
    return entering.make_any_entry(current_context(), body)


@blueprint.post("/ledger/entries/<int:position>/reversal")
@blueprint.arguments(NewReversal)
@blueprint.response(HTTPStatus.CREATED, WarnedAppended)
def reverse_entry(body: NewReversalBody, position: int) -> doubts.WarnedAppended:
    """Reverse an entry, and the cash that was entered with it."""
    return entering.reverse(current_context(), position, **body)


@blueprint.post("/ledger/entries/<int:position>/correction")
@blueprint.arguments(EntryCorrection)
@blueprint.response(HTTPStatus.CREATED, WarnedAppended)
def correct_entry(body: correcting.EntryChanges, position: int) -> doubts.WarnedAppended:
    """Reverse a payment, a payout or one of the club's own entries, and make it again with these changes."""
    return correcting.correct_entry(current_context(), position, body)


@blueprint.post("/ledger/buy-ins")
@blueprint.arguments(NewBuyIn)
@blueprint.response(HTTPStatus.CREATED, DeskReceipt)
def buy_in(body: NewBuyInBody) -> replies.TillReceipt:
    """Sell chips, for cash or on credit."""
    return entering.buy_in(current_context(), **body)


@blueprint.post("/ledger/cash-outs")
@blueprint.arguments(NewCashOut)
@blueprint.response(HTTPStatus.CREATED, DeskReceipt)
def cash_out(body: NewCashOutBody) -> replies.TillReceipt:
    """Buy chips back."""
    return entering.cash_out(current_context(), **body)


@blueprint.post("/ledger/opening-balances")
@blueprint.arguments(NewOpeningBalance)
@blueprint.response(HTTPStatus.CREATED, Appended)
def give_opening_balance(body: NewOpeningBalanceBody) -> common.Appended:
    """Bring a player's balance over from the club's earlier books."""
    return entering.give_opening_balance(current_context(), **body)


@blueprint.get("/players/<player_id>/statement")
@blueprint.arguments(Paging, location="query")
@blueprint.response(HTTPStatus.OK, PlayerStatement)
def show_statement(query: PagingQuery, player_id: str) -> replies.PlayerStatement:
    """Show one player's statement."""
    return ledger.show_statement(current_context(), player_id, **query)
