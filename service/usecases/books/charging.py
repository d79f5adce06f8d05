"""Charging entry fees and taking them back. One person owes one fee a night, under however many ids they came."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial

from events.books.entries import entry_data, made_with, reversal_data
from events.books.projections import CASH_BOX
from events.nights.nights import find_night, find_open_night
from events.nights.projections import EXEMPT, OWES, PAID, Attendance, Night
from events.refusal import Refusal
from events.roster.events import PLAYER_MERGED, PLAYER_UNMERGED
from events.roster.players import current_id, merged_ids
from events.wording import say
from service.storage.append import Write
from service.storage.cash_lines import cash_lines
from service.storage.read import Read
from service.usecases.books.fees import Entry, NightFees, total
from service.usecases.books.ledger import cash_balance
from service.usecases.books.posting import (
    find_entry,
    first_position,
    post_cash_with,
    post_entry,
    reverse_alone,
)
from service.usecases.callers import DIRECTOR, STAFF, TREASURER
from service.usecases.context import Context, command, query
from service.usecases.decisions.changes import Changes
from service.usecases.decisions.kind import DecisionKind, Due
from service.usecases.replies import Appended
from service.usecases.tables.cache import TableCache


def book_fee(
    log: Write, night: Night, player: str, term: str, funds: str | None = None, *, use_credit: bool = False
) -> int | None:
    """Book whatever is missing for a fee to be paid, owed or waived. Return the fee's position, if one stands.

    `funds` is where the money goes. If the fee is paid already, what the door took is moved there.
    """
    fees = NightFees(log, night.id)
    account = fees.account(player)
    if term == EXEMPT:
        reverse_alone(log, [*account.charges, *account.door_payments])
        return None
    if account.charges:
        fee = account.charges[0]
        if term == OWES:
            reverse_alone(log, account.door_payments)
        elif owed := fees.state(player).owed:
            post_cash_with(log, first_position(fee), "payment", night.id, fee.data["player"], owed, funds or CASH_BOX)
        elif funds and account.funds not in (None, funds):
            _move_payment(log, account.door_payments[-1], funds)
        return first_position(fee)
    if not (amount := night.settings["entry_fee"]):
        return None
    credit = max(cash_balance(log, player), 0)
    paid_ahead = credit if use_credit else min(total([*account.till_payments, *account.door_payments]), credit)
    position = post_entry(log, entry_data("fee", night.id, player, amount))
    if term == PAID:
        post_cash_with(log, position, "payment", night.id, player, max(amount - paid_ahead, 0), funds or CASH_BOX)
    return position


def _move_payment(log: Write, payment: Entry, funds: str) -> None:
    data = payment.data
    reverse_alone(log, [payment])
    moved = made_with(data["with"], entry_data("payment", data["night"], data["player"], data["amount"], funds=funds))
    post_entry(log, {**moved, "replaces": first_position(payment)})


def take_back_fee(log: Write, visit: Attendance, ids: Iterable[str]) -> None:
    """Reverse what these ids were charged since a check-in, and what they paid at the door."""
    # If the person keeps another check-in, its fee is the one that is due.
    for waiver in NightFees(log, visit.night).waivers(visit.player):
        _restore(log, waiver)
    account, theirs = NightFees(log, visit.night).account(visit.player), set(ids)
    entries = (event for event in (*account.charges, *account.door_payments) if event.data["player"] in theirs)
    reverse_alone(log, [event for event in entries if first_position(event) > visit.arrived_at])
    _keep_one_fee(log, visit.night, visit.player)


@query(*STAFF)
def count_other_fees(_context: Context, log: Read, night: str) -> int:
    """Count the people who were charged another amount than the night's entry fee as it now is."""
    return len(_other_fees(log, find_night(log, night)))


@command(DIRECTOR, TREASURER)
def recharge_fees(_context: Context, log: Write, night_id: str, correct_payments: bool = False) -> Appended:
    """Charge the night's entry fee to everyone who was charged another amount.

    What they paid stays, and leaves a debt or a refund. With `correct_payments`, the door took the right amount.
    """
    night = find_open_night(log, night_id)
    amount, fees, others = night.settings["entry_fee"], NightFees(log, night.id), _other_fees(log, night)
    if not others:
        raise Refusal("no_change", "Nobody was charged another amount than the entry fee.")
    for fee in others:
        player = fee.data["player"]
        mistyped = fees.account(player).door_payments if correct_payments else []
        reverse_alone(log, [fee, *mistyped])
        if amount:
            _charge_again(log, fee, amount)
        if mistyped:
            paid = max(total(mistyped) + amount - fee.data["amount"], 0)
            post_cash_with(
                log, first_position(fee), "payment", night.id, player, paid, fees.account(player).funds or CASH_BOX
            )
    return Appended(position=log.size - 1)


def _other_fees(log: Read, night: Night) -> list[Entry]:
    fees, amount = NightFees(log, night.id), night.settings["entry_fee"]
    charged = (fees.account(player).charges for player in fees.players())
    return [charges[0] for charges in charged if charges and amount not in (charges[0].data["amount"], total(charges))]


def _charge_again(log: Write, fee: Entry, amount: int) -> None:
    data = entry_data("fee", fee.data["night"], fee.data["player"], amount)
    post_entry(log, {**data, "replaces": first_position(fee)})


def _restore(log: Write, waiver: Entry) -> None:
    fee = find_entry(log, waiver.data["reverses"])
    _charge_again(log, fee, fee.data["amount"])


def _lapsed_waivers(log: Read, fees: NightFees, player: str) -> list[Entry]:
    """List the fees that were taken back for a merge which has been undone since."""
    person = current_id(log, player)
    return [waiver for waiver in fees.waivers(player) if current_id(log, waiver.data["same_fee_as"]) != person]


def _second_fees(log: Read, night: str, charges: list[Entry]) -> list[Entry]:
    """Pick the fees that repeat a person's first.

    A fee from the till repeats it only if it has the same amount, and was not knowingly added.
    """
    usual = [fee for fee in charges if not fee.data.get("extra")]

    def repeats(fee: Entry) -> bool:
        visit = log.get(Attendance, night, fee.data["player"])
        is_the_doors = visit is not None and visit.fee_entry == first_position(fee)
        return is_the_doors or fee.data["amount"] == usual[0].data["amount"]

    return list(filter(repeats, usual[1:]))


def _keep_one_fee(log: Write, night: str, player: str) -> None:
    """Leave a person with one fee. Payments stay, so one that was really made twice is owed back."""
    for waiver in _lapsed_waivers(log, NightFees(log, night), player):
        _restore(log, waiver)
    charges = NightFees(log, night).account(player).charges
    for fee in _second_fees(log, night, charges):
        post_entry(log, {**reversal_data(fee.position, fee.data), "same_fee_as": charges[0].data["player"]})


# A scope is a night and a player, so that a merge leaves other people's old fees as they are.


def _merged_scopes(changes: Changes) -> Iterator[str]:
    log = changes.log
    for player in changes.streams(PLAYER_MERGED):
        lines = cash_lines(log, merged_ids(log, current_id(log, player)))
        charged = Counter(line.night for line in lines if line.kind == "fee" and line.night)
        own = {line.night for line in cash_lines(log, merged_ids(log, player)) if line.kind == "fee"}
        yield from (f"{night} {player}" for night, times in charged.items() if times > 1 and night in own)
    for player in changes.streams(PLAYER_UNMERGED):
        lines = cash_lines(log, merged_ids(log, player))
        for night in dict.fromkeys(line.night for line in lines if line.kind == "fee" and line.night):
            fees = NightFees(log, night)
            # After an undone merge, the fee to charge again may be that of the player who was merged into.
            ids = merged_ids(log, player)
            partners = [one for one in fees.players() if any(w.data["same_fee_as"] in ids for w in fees.waivers(one))]
            yield from (f"{night} {one}" for one in (player, *partners))


def _scopes_of_night(log: Read, night: str) -> list[str]:
    fees = NightFees(log, night)
    return [f"{night} {one}" for one in fees.players() if len(fees.account(one).charges) > 1 or fees.waivers(one)]


def _fees_due(log: Read, _tables: TableCache, scope: str) -> Iterator[Due]:
    night, player = scope.split()
    if find_night(log, night).cancelled_at is not None:
        return
    fees, mend = NightFees(log, night), partial(_keep_one_fee, night=night, player=player)
    if lapsed := _lapsed_waivers(log, fees, player):
        sentence = say("{player} is no longer merged, and owes an entry fee of their own.", player=player)
        yield Due(lapsed[0].position, sentence, mend)
    elif second := _second_fees(log, night, fees.account(player).charges):
        yield Due(second[0].position, say("{player} was charged the entry fee twice.", player=player), mend)


ONE_FEE_EACH = DecisionKind("fees", _merged_scopes, _scopes_of_night, _fees_due, is_private=True)
