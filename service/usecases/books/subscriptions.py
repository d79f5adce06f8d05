"""Subscriptions for a period. The treasurer says who pays what, and the charges in the books follow."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import TypedDict

from events.books.entries import checked_amount, entry_data
from events.books.events import SUBSCRIBERS_SET, SUBSCRIPTION_SET, BookEntry, SubscribersSet, SubscriptionSet
from events.books.subscriptions import Subscriber, Subscription
from events.nights.nights import find_night
from events.refusal import NotFound, Refusal
from events.roster.events import PLAYER_MERGED, PLAYER_UNMERGED
from events.roster.merging import must_be_on_roster
from events.roster.players import current_id, current_player, merged_ids
from events.roster.projections import GUEST, MEMBER, Player
from events.texts import clean_name, name_key
from events.wording import quoted, say
from service.storage.append import Write
from service.storage.cash_lines import standing_cash_lines
from service.storage.nights import latest_nights
from service.storage.read import Read
from service.usecases.books.dating import period_of
from service.usecases.books.debt_reading import DebtReader
from service.usecases.books.posting import find_entry, first_position, post_entry, reverse_alone
from service.usecases.callers import AUDITOR, TREASURER
from service.usecases.club.settings import club_today
from service.usecases.context import Context, command, query
from service.usecases.decisions.changes import Changes
from service.usecases.decisions.kind import DecisionKind, Due
from service.usecases.doubts import Doubt, WarnedAppended, heed
from service.usecases.paging import PAGE_SIZE, Page, slice_of
from service.usecases.roster.names import NAMELESS, NamedPlayer, by_name, named
from service.usecases.tables.cache import TableCache
from service.usecases.years.signed import in_signed_year, must_not_be_signed


class OpenedSubscription(WarnedAppended):
    id: str


class SubscriptionSummary(TypedDict):
    id: str
    name: str
    first: str
    last: str
    amount: int


class SubscriberLine(NamedPlayer):
    charged: int
    owed: int
    has_own_amount: bool
    has_left: bool


class ShownSubscription(SubscriptionSummary):
    charged: int
    owed: int
    members: list[SubscriberLine]
    not_charged: list[NamedPlayer]


@command(TREASURER)
def open_subscription(
    context: Context, log: Write, name: str, first: datetime.date, last: datetime.date, amount: int
) -> OpenedSubscription:
    """Charge a subscription to everyone who is a member."""
    data, subscription_id = _terms(first, last, amount), log.new_id("b")
    must_not_be_signed(log, first, "first")
    doubts = list(_overlaps(log, subscription_id, data))
    log.append(subscription_id, SUBSCRIPTION_SET, data, {"name": clean_name(name)})
    members = _members(log, _day_within(context, log, find_subscription(log, subscription_id)))
    charged = log.append(subscription_id, SUBSCRIBERS_SET, SubscribersSet(players=members, amount=None, since=None))
    return OpenedSubscription(id=subscription_id, position=charged.position, **heed(context, doubts))


@command(TREASURER)
def change_subscription(
    context: Context,
    log: Write,
    subscription_id: str,
    name: str | None = None,
    first: datetime.date | None = None,
    last: datetime.date | None = None,
    amount: int | None = None,
) -> WarnedAppended:
    """Mend a subscription. What was paid stays, and leaves a debt or a credit. An amount of 0 withdraws it."""
    found, day = find_subscription(log, subscription_id), datetime.date.fromisoformat
    data = _terms(first or day(found.first), last or day(found.last), found.amount if amount is None else amount, 0)
    old_name = log.text(found.name) or NAMELESS
    name = old_name if name is None else clean_name(name)
    is_redated = (data["first"], data["last"]) != (found.first, found.last)
    if not is_redated and (name, data["amount"]) == (old_name, found.amount):
        raise Refusal("no_change", "Say what should change.")
    must_not_be_signed(log, first if data["first"] != found.first else None, "first")
    signed = in_signed_year(log, found.first) if is_redated or data["amount"] != found.amount else ()
    warned = heed(context, [*(_overlaps(log, found.id, data) if is_redated else ()), *signed])
    return WarnedAppended(position=log.append(found.id, SUBSCRIPTION_SET, data, {"name": name}).position, **warned)


@command(TREASURER)
def charge_members(
    context: Context, log: Write, subscription_id: str, players: Sequence[str], amount: int | None = None
) -> WarnedAppended:
    """Charge people who joined later, or give some an amount of their own. With 0 they are let off."""
    found = find_subscription(log, subscription_id)
    amount = None if amount in (None, found.amount) else checked_amount(amount, least=0)
    people = dict.fromkeys(must_be_on_roster(current_player(log, player)).id for player in players)
    rows = _rows_by_person(log, found)
    changed = [_deciding(rows[one]).player if one in rows else one for one in people if _differs(rows.get(one), amount)]
    if not changed:
        raise Refusal("no_change", "They are charged that amount already.")
    since = _day_within(context, log, found)
    dates = {_charge_date(found, rows[one]) if one in rows else since for one in people}
    due = found.amount if amount is None else amount
    lowered = (one for one in people if one in rows and due < _amount(found, rows[one]))
    written_off = [doubt for one in lowered for doubt in _written_off(log, one, rows[one])]
    warned = heed(context, [*in_signed_year(log, *sorted(dates)), *written_off])
    data = SubscribersSet(players=changed, amount=amount, since=since)
    return WarnedAppended(position=log.append(found.id, SUBSCRIBERS_SET, data).position, **warned)


@query(TREASURER, AUDITOR)
def list_subscriptions(
    _context: Context, log: Read, after: str | None = None, limit: int = PAGE_SIZE
) -> Page[SubscriptionSummary]:
    """List the subscriptions, the latest period first."""
    found = sorted(log.find(Subscription), key=lambda one: one.first, reverse=True)
    return slice_of([_summary(log, one) for one in found], after, limit)


@query(TREASURER, AUDITOR)
def show_subscription(context: Context, log: Read, subscription_id: str) -> ShownSubscription:
    """Show who has paid a subscription, who owes it, and which members are not charged it."""
    found = find_subscription(log, subscription_id)
    rows, members = _rows_by_person(log, found), set(_members(log, _day_within(context, log, found)))
    debts_of = DebtReader(log).debts_of
    lines = [
        SubscriberLine(
            **person,
            charged=_amount(found, rows[person["id"]]),
            owed=-sum(debt.amount for debt in debts_of(person["id"]) if debt.entry.get("subscription") == found.id),
            has_own_amount=_deciding(rows[person["id"]]).amount is not None,
            has_left=person["id"] not in members,
        )
        for person in named(log, rows)
    ]
    return ShownSubscription(
        **_summary(log, found),
        charged=sum(line["charged"] for line in lines),
        owed=sum(line["owed"] for line in lines),
        members=sorted(lines, key=lambda line: name_key(line["name"])),
        not_charged=by_name(named(log, sorted(members - rows.keys()))) if found.amount else [],
    )


def find_subscription(log: Read, subscription_id: str) -> Subscription:
    if found := log.get(Subscription, subscription_id):
        return found
    raise NotFound("unknown_subscription", "This club has no subscription {id}.", id=quoted(subscription_id))


def _terms(first: datetime.date, last: datetime.date, amount: int, least: int = 1) -> SubscriptionSet:
    try:
        period_of(first, last)
    except Refusal as refusal:
        raise refusal.adding(field="last") from None
    return SubscriptionSet(first=first.isoformat(), last=last.isoformat(), amount=checked_amount(amount, least=least))


def _overlaps(log: Read, subscription_id: str, terms: SubscriptionSet) -> Iterator[Doubt]:
    others = (one for one in log.find(Subscription) if one.amount and one.id != subscription_id)
    if any(one.first <= terms["last"] and terms["first"] <= one.last for one in others):
        yield Doubt("subscriptions_overlap", say("Another subscription covers some of these dates already."))


def _written_off(log: Read, player: str, rows: Iterable[Subscriber]) -> Iterator[Doubt]:
    """Doubt a lower charge for someone whose debt was written off since, as that would forgive it twice."""
    charged_at = min((first_position(find_entry(log, row.charge)) for row in rows if row.charge), default=log.size)
    lines = standing_cash_lines(log, merged_ids(log, player), charged_at)
    if later := [line.position for line in lines if line.kind == "write_off"]:
        sentence = say(
            "Entry {position} wrote off a debt of {player}. If that was this subscription, reverse it, or the club "
            "will owe them money that they never paid.",
            position=max(later),
            player=player,
        )
        yield Doubt("written_off", sentence)


def _summary(log: Read, found: Subscription) -> SubscriptionSummary:
    name = log.text(found.name) or NAMELESS
    return SubscriptionSummary(id=found.id, name=name, first=found.first, last=found.last, amount=found.amount)


def _day_within(context: Context, log: Read, found: Subscription) -> str:
    """Give today's date, or the nearest day of the period."""
    return min(max(club_today(context, log).isoformat(), found.first), found.last)


def _members(log: Read, date: str) -> list[str]:
    """List who is a member on a date. Someone whose name is erased has left."""
    players = [player for status in (MEMBER, GUEST) for player in log.find(Player, status=status, merged_into=None)]
    names = log.texts(player.name for player in players)
    return [player.id for player in players if player.status_on(date) == MEMBER and names.get(player.name)]


def _rows_by_person(log: Read, found: Subscription) -> dict[str, list[Subscriber]]:
    rows = defaultdict(list)
    for row in log.find(Subscriber, subscription=found.id):
        rows[current_id(log, row.player)].append(row)
    return dict(rows)


def _deciding(rows: Iterable[Subscriber]) -> Subscriber:
    """Pick the row that says what a merged person pays: the latest with an amount of its own, or else any."""
    return max(rows, key=lambda row: (row.amount is not None, row.set_at))


def _differs(rows: Iterable[Subscriber] | None, amount: int | None) -> bool:
    return rows is None or _deciding(rows).amount != amount


def _amount(found: Subscription, rows: Iterable[Subscriber]) -> int:
    own = _deciding(rows).amount
    return found.amount if own is None or not found.amount else own


def _charge_date(found: Subscription, rows: Iterable[Subscriber]) -> str:
    since = min(row.since or found.first for row in rows)
    return since if found.first <= since <= found.last else found.first


def _affected(changes: Changes) -> list[str]:
    if changes.streams(PLAYER_MERGED, PLAYER_UNMERGED):
        return [one.id for one in changes.log.find(Subscription)]
    return changes.streams(SUBSCRIPTION_SET, SUBSCRIBERS_SET)


def _due(log: Read, _tables: TableCache, subscription_id: str) -> Iterator[Due]:
    """Leave each person with one charge of the right amount and date, under however many ids they were charged."""
    found = find_subscription(log, subscription_id)
    for person, rows in _rows_by_person(log, found).items():
        kept = next((row for row in rows if row.player == person), rows[0])
        date = _charge_date(found, rows)
        for row in rows:
            due = (amount, date) if row is kept and (amount := _amount(found, rows)) else None
            booked = None if row.charge is None else find_entry(log, row.charge).data
            if due != (booked and (booked["amount"], booked["date"])):
                sentence = say("The subscription of {player} is not charged as it was set.", player=row.player)
                yield Due(row.set_at, sentence, partial(_charge_again, row=row, due=due))


def _charge_again(log: Write, row: Subscriber, due: tuple[int, str] | None) -> None:
    earlier = [] if row.charge is None else [find_entry(log, row.charge)]
    reverse_alone(log, earlier)
    if due:
        amount, date = due
        entry: BookEntry = {**entry_data("subscription", None, row.player, amount), "date": date}
        entry["subscription"] = row.subscription
        if earlier:
            entry["replaces"] = first_position(earlier[0])
        post_entry(log, entry)


def _of_night(log: Read, night: str) -> list[str]:
    """List the subscriptions in whose period this is the latest night, so that an audit checks each of them once."""
    date = find_night(log, night).date
    running = (one for one in log.find(Subscription) if one.first <= date <= one.last)
    return [one.id for one in running if [last.id for last in latest_nights(log, 1, until=one.last)] == [night]]


SUBSCRIPTIONS_CHARGED = DecisionKind("subscriptions", _affected, _of_night, _due, is_private=True)
