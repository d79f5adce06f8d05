"""Putting a wrong entry right in one step: its reversal, and the entry as it should have been."""

import datetime
from typing import TypedDict, cast

from events.books.accounts import EXPENSE, INCOME, checked_funds, funds_of
from events.books.counts import effects
from events.books.dating import DatedEntry
from events.books.entries import entry_data
from events.books.events import BookEntry
from events.books.projections import CASH_BOX, Category
from events.log.envelope import Event
from events.log.projection import existing
from events.nights.projections import Night
from events.refusal import Refusal
from events.roster.players import current_id, current_player
from service.storage.append import Write
from service.storage.read import Read
from service.usecases.books.club_entries import (
    CLUB_KINDS,
    DEPOSIT,
    OPENING_FUNDS,
    WITHDRAWAL,
    ClubEntry,
    club_entry_data,
    club_entry_texts,
    must_have_only,
)
from service.usecases.books.dating import date_of_entry
from service.usecases.books.entry_dates import box_below_zero, post_dated
from service.usecases.books.posting import callers_player, find_entry, first_position, post_entry, reverse_entry
from service.usecases.callers import AUDITOR, TREASURER
from service.usecases.context import Context, command, query
from service.usecases.doubts import WarnedAppended, heed
from service.usecases.roster.names import NAMELESS
from service.usecases.years.signed import in_signed_year, must_not_be_signed

# An entry that was made the wrong way round may become the other of its pair.
_PAIRS = ((EXPENSE, INCOME), (DEPOSIT, WITHDRAWAL), ("payment", "payout"), (OPENING_FUNDS,))
CORRECTABLE = {kind: pair for pair in _PAIRS for kind in pair}


class EntryChanges(TypedDict, total=False):
    """None clears a text."""

    kind: str
    amount: int
    date: datetime.date
    category: str
    account: str
    player: str
    payee: str | None
    voucher: str | None
    reason: str | None


@query(TREASURER, AUDITOR)
def entry_as_given(_context: Context, log: Read, position: int) -> ClubEntry:
    return _as_given(log, _find_correctable(log, position))


@command(TREASURER)
def correct_entry(context: Context, log: Write, position: int, changes: EntryChanges) -> WarnedAppended:
    """Replace an entry of money. Unless its date changes, it keeps its place among counts, on a closed night too."""
    event = _find_correctable(log, position)
    before = _as_given(log, event)
    given = _changed(before, changes)
    if given == before:
        raise Refusal("no_change", "Say what should change.")
    reverse_entry(log, position, None, callers_player(context, log))
    wrong, is_redated = event.data, given["date"] != before["date"]
    must_not_be_signed(log, given["date"] if is_redated else None)
    entry = club_entry_data(log, given) if given["kind"] in CLUB_KINDS else _payment_data(log, given, wrong, is_redated)
    entry["replaces"], texts = first_position(event), club_entry_texts(given)
    was_in_box, in_box = (effects(one["postings"]).get(CASH_BOX, 0) for one in (wrong, entry))
    leaves_night = "by_date" in wrong and not in_box
    if is_redated or leaves_night or not (wrong["night"] or was_in_box):
        made, doubts = post_dated(context, log, entry, given["date"], given.get("reason"), texts)
        doubts = [doubt for doubt in doubts if is_redated or doubt.rule != "distant_date"]
    else:
        entry = {**entry, "night": wrong["night"]} if wrong["night"] else {**entry, "date": given["date"].isoformat()}
        if "by_date" in wrong:
            entry["by_date"] = True
        made = post_entry(log, entry, given.get("reason"), callers_player(context, log), texts)
        doubts = box_below_zero(context, log, -in_box if in_box < min(was_in_box, 0) else 0)
    signed = [doubt for doubt in in_signed_year(log, before["date"].isoformat()) if doubt not in doubts]
    return WarnedAppended(position=made, **heed(context, [*signed, *doubts]))


def _find_correctable(log: Read, position: int) -> Event[BookEntry]:
    event = find_entry(log, position)
    if event.data["kind"] not in CORRECTABLE:
        raise Refusal("not_correctable", "This kind of entry is put right by reversing it and making it again.")
    return event


def _as_given(log: Read, event: Event[BookEntry]) -> ClubEntry:
    """Describe an entry in the terms in which one is made."""
    data = event.data
    night = log.get(Night, data["night"] or "")
    date = night.date if night else date_of_entry(log, existing(log, DatedEntry, event.position))
    found = {
        "kind": data["kind"],
        "amount": data["amount"],
        "date": datetime.date.fromisoformat(date),
        "account": funds_of(data),
        "player": current_id(log, data["player"]) if "player" in data else None,
        **{field: log.text(digest) for field, digest in event.texts.items()},
    }
    if "category" in data:
        found["category"] = log.text(existing(log, Category, data["category"]).name) or NAMELESS
    return cast(ClubEntry, {field: value for field, value in found.items() if value is not None})


def _changed(before: ClubEntry, changes: EntryChanges) -> ClubEntry:
    if changes.get("kind", before["kind"]) not in CORRECTABLE[before["kind"]]:
        raise Refusal("other_kind", "Reverse this entry to make one of another kind.").adding(field="kind")
    # A bill is paid either by a member or from an account.
    is_repaid = before["kind"] in (EXPENSE, INCOME) and changes.keys() & {"player", "account"}
    merged = {**before, **({"player": None, "account": None} if is_repaid else {}), **changes}
    return cast(ClubEntry, {field: value for field, value in merged.items() if value not in (None, "")})


def _payment_data(log: Read, given: ClubEntry, wrong: BookEntry, is_redated: bool) -> BookEntry:
    """Build a payment or payout. It stays tied to what it was for, as long as it is still that person's."""
    must_have_only(given, {"account", "player"})
    player = current_player(log, given["player"]).id
    is_theirs = player == current_id(log, wrong["player"])
    funds = checked_funds(given.get("account"))
    entry = entry_data(given["kind"], None, wrong["player"] if is_theirs else player, given["amount"], funds=funds)
    if given["kind"] == wrong["kind"]:
        if "subscription" in wrong:
            entry["subscription"] = wrong["subscription"]
        if "with" in wrong and is_theirs and not is_redated:
            entry["with"] = wrong["with"]
    return entry
