"""Subscriptions, and who is charged each. Whether one is paid is read from the books."""

from typing import NamedTuple

from events.books.events import BookEntry, SubscribersSet, SubscriptionSet
from events.log.envelope import Event
from events.log.projection import Rows, existing, projection


@projection("proj_subscriptions")
class Subscription(NamedTuple):
    id: str
    name: str
    first: str
    last: str
    amount: int


@projection("proj_subscribers", key_size=2)
class Subscriber(NamedTuple):
    subscription: str
    player: str
    amount: int | None  # their own, in place of the usual one
    since: str | None  # the date of the charge, if it is not the period's first day
    set_at: int
    charge: int | None = None  # the position of the entry that stands


def set_subscription(rows: Rows, event: Event[SubscriptionSet]) -> None:
    data = event.data
    rows.put(Subscription(event.stream, event.texts["name"], data["first"], data["last"], data["amount"]))


def set_subscribers(rows: Rows, event: Event[SubscribersSet]) -> None:
    for player in event.data["players"]:
        row = rows.get(Subscriber, event.stream, player) or Subscriber(
            event.stream, player, None, event.data["since"], event.position
        )
        rows.put(row._replace(amount=event.data["amount"], set_at=event.position))


def note_charge(rows: Rows, event: Event[BookEntry]) -> None:
    data = event.data
    if "subscription" in (data["kind"], data.get("of")):
        row = existing(rows, Subscriber, data["subscription"], data["player"])
        rows.put(row._replace(charge=None if "reverses" in data else event.position))
