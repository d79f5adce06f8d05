"""Book entries that are made inside a command, whether the treasurer's or another's."""

from collections.abc import Iterable, Mapping

from events.books.entries import LARGEST_AMOUNT, checked_amount, entry_data, lines_moving, made_with, reversal_data
from events.books.events import BOOK_ENTRY, BookEntry, books_stream
from events.books.projections import CASH, CASH_BOX, CHIPS, OPENING, Reversal, player_account
from events.log.envelope import Event
from events.refusal import NotFound, Refusal
from events.roster.players import current_id, current_player
from events.texts import clean_note
from events.wording import NOTHING, quoted, say
from service.storage.append import Write
from service.storage.ledger import openings_of
from service.storage.read import Read
from service.usecases.context import Context

NOT_REVERSIBLE = {
    "float_restated": say("This entry follows the night’s float. Reverse the float instead."),
    "over_short_restated": say("This entry follows a count. Change what explains the count, or reverse its booking."),
    "reversal": say("A reversal cannot be reversed. Make the entry again."),
    "prize": say("Prizes are changed by awarding them again, with the right amounts or none."),
    "subscription": say("A subscription is changed on its own page, where a member can also be let off."),
    "stake": say("Stakes follow their table. Correct the score there, or take back the settling up."),
    "carried": say("Reverse entry {position} instead."),
}


def post_entry(
    log: Write,
    data: BookEntry,
    reason: str | None = None,
    entered_by: str | None = None,
    texts: Mapping[str, str | None] = NOTHING,
) -> int:
    """Append a book entry, and return its position.

    `entered_by` is who the caller is on the roster, so that the audit can see an entry made in their own favour.
    """
    texts = {**texts, "reason": None if reason is None else clean_note(reason)}
    if entered_by:
        data = {**data, "maker": entered_by}
    return log.append(books_stream(data["night"]), BOOK_ENTRY, data, texts).position


def callers_player(context: Context, log: Read) -> str | None:
    return context.caller.player and current_id(log, context.caller.player)


def post_cash_with(
    log: Write, position: int, kind: str, night: str | None, player: str, amount: int, funds: str = CASH_BOX
) -> None:
    """Post the payment or payout that goes with an entry, as an entry of its own that can be reversed alone."""
    if amount:
        post_entry(log, made_with(position, entry_data(kind, night, player, amount, funds=funds)))


def open_balance(log: Write, player: str, unit: str, amount: int, entered_by: str | None = None) -> int | None:
    """Post the balance that a player brings from the club's earlier books, once in each unit.

    A debt is negative. An amount of 0 posts nothing, and returns None.
    """
    player = current_player(log, player).id
    if unit not in (CASH, CHIPS):
        raise Refusal("bad_unit", "{unit} is neither chips nor cash.", unit=quoted(unit)).adding(field="unit")
    if not checked_amount(amount, least=-LARGEST_AMOUNT):
        return None
    if opening_balance(log, player, unit) is not None:
        raise Refusal(
            "opened_twice", "{player} already has an opening balance. Reverse it to give another.", player=player
        )
    lines = lines_moving(OPENING, player_account(player), unit, amount)
    data = BookEntry(kind="opening", night=None, player=player, amount=amount, postings=lines)
    return post_entry(log, data, entered_by=entered_by)


def opening_balance(log: Read, player: str, unit: str) -> int | None:
    """Return a player's opening balance, unless there is none or it was reversed."""
    for line in openings_of(log, player_account(player), unit):
        if line.kind == "opening" and not is_reversed(log, line.position):
            return line.amount
    return None


def is_reversed(log: Read, position: int) -> bool:
    return log.get(Reversal, position) is not None


def find_entry(log: Read, position: int) -> Event[BookEntry]:
    event = log.event(position)
    if not BOOK_ENTRY.matches(event):
        raise NotFound(
            "unknown_entry",
            "The books have no entry {position}. Play and rulings are corrected at their table.",
            position=position,
        )
    return event


def entry_made_with(log: Read, position: int) -> Event[BookEntry] | None:
    """Find the entry that was made together with the one at a position, such as a buy-in's payment."""
    following = log.event(position + 1)
    return following if BOOK_ENTRY.matches(following) and following.data.get("with") == position else None


def reverse_entry(log: Write, position: int, reason: str | None, entered_by: str | None = None) -> int:
    """Reverse an entry, and the cash that was entered with it. An entry can be reversed only once."""
    event = find_entry(log, position)
    entry = event.data
    if earlier := log.get(Reversal, position):
        raise Refusal(
            "reversed_twice", "This entry was already reversed, by entry {position}.", position=earlier.reversed_at
        )
    if why := NOT_REVERSIBLE.get(entry["kind"]):
        raise Refusal("not_reversible", why.template, position=entry.get("with"))
    partners: Iterable[Event[BookEntry] | None]
    partners = [entry_made_with(log, position)] if entry["kind"] == "carry" else _cash_for(log, event)
    reversal = post_entry(log, reversal_data(position, entry), reason, entered_by)
    for partner in partners:
        if partner and not is_reversed(log, partner.position):
            post_entry(log, made_with(reversal, reversal_data(partner.position, partner.data)), reason, entered_by)
    return reversal


def reverse_alone(log: Write, entries: Iterable[Event[BookEntry]]) -> None:
    """Reverse these entries, and nothing that was entered with them."""
    for event in entries:
        post_entry(log, reversal_data(event.position, event.data))


def first_position(entry: Event[BookEntry]) -> int:
    """Tell where an entry was first made. One that is made again keeps its payments, and its turn, by that position."""
    return entry.data.get("replaces", entry.position)


def _cash_for(log: Read, entry: Event[BookEntry]) -> list[Event[BookEntry]]:
    """List the cash that goes with an entry. The door may take a fee much later, and a payment may be corrected."""
    night = entry.data["night"]
    cash = standing_entries(log, night, "payment", "payout") if night else []
    return [one for one in cash if one.data.get("with") == first_position(entry)]


def standing_entries(log: Read, night: str, *kinds: str) -> list[Event[BookEntry]]:
    """List a night's entries of these kinds that have not been reversed, oldest first."""
    entries = BOOK_ENTRY.among(log.mentioning(books_stream(night), (*kinds, "reverses")))
    undone = {event.data.get("reverses") for event in entries}
    return [event for event in entries if event.data["kind"] in kinds and event.position not in undone]
