"""Book entries that are made inside a command, whether the treasurer's or another's."""

from events.books.entries import LARGEST_AMOUNT, checked_amount, entry_data, lines_moving, reversal_data
from events.books.events import BOOK_ENTRY, books_stream
from events.books.projections import CASH, CHIPS, OPENING, Reversal, player_account
from events.log.envelope import AnyEvent
from events.nights.nights import must_be_open
from events.refusal import NotFound, Refusal
from events.roster.players import current_id, current_player
from events.texts import clean_note
from events.wording import Json, quoted, say
from service.storage.append import Write
from service.storage.ledger import openings_of
from service.storage.read import Read
from service.usecases.context import Context

NOT_REVERSIBLE = {
    "reversal": say("A reversal cannot be reversed. Make the entry again."),
    "prize": say("Prizes are changed by awarding them again, with the right amounts or none."),
    "carried": say("Reverse the entry at position {position} instead."),
}


def post_entry(log: Write, data: Json, reason: str | None = None, entered_by: str | None = None) -> int:
    """`entered_by` is who the caller is on the roster, so that the audit can see an entry made in their own favour."""
    texts = {"reason": None if reason is None else clean_note(reason)}
    return log.append(
        books_stream(data["night"]), BOOK_ENTRY, data | {"maker": entered_by} if entered_by else data, texts
    ).position


def callers_player(context: Context, log: Read) -> str | None:
    return context.caller.player and current_id(log, context.caller.player)


def post_cash_with(log: Write, position: int, kind: str, night: str, player: str, amount: int) -> None:
    """The payment or payout that goes with an entry. It is a fact of its own, and can be reversed on its own."""
    if amount:
        post_entry(log, entry_data(kind, night, player, amount) | {"with": position})


def charge_entry_fee(log: Write, night: str, player: str, amount: int, paid: bool) -> int | None:
    """Gives the fee's position, or None for a fee of 0. Reversing that position takes the payment back too."""
    must_be_open(log, night)
    if not checked_amount(amount, least=0):
        return None
    player = current_player(log, player).id
    position = post_entry(log, entry_data("fee", night, player, amount))
    post_cash_with(log, position, "payment", night, player, amount if paid else 0)
    return position


def open_balance(log: Write, player: str, unit: str, amount: int, entered_by: str | None = None) -> int | None:
    """What a player brings from the club's earlier books, once in each unit. A debt is negative; 0 posts nothing."""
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
    data = {"kind": "opening", "night": None, "player": player, "amount": amount, "postings": lines}
    return post_entry(log, data, entered_by=entered_by)


def opening_balance(log: Read, player: str, unit: str) -> int | None:
    """The opening balance that stands for a player, if there is one."""
    for line in openings_of(log, player_account(player), unit):
        if line.kind == "opening" and not is_reversed(log, line.position):
            return line.amount
    return None


def is_reversed(log: Read, position: int) -> bool:
    return log.get(Reversal, position) is not None


def find_entry(log: Read, position: int) -> AnyEvent:
    event = log.event(position)
    if event is None or not BOOK_ENTRY.matches(event):
        raise NotFound(
            "unknown_entry",
            "There is no book entry at position {position}. Play and rulings are corrected at their table.",
            position=position,
        )
    return event


def reverse_entry(log: Write, position: int, reason: str | None, entered_by: str | None = None) -> int:
    """Post an entry's opposite, once only, and that of the cash that was entered with it."""
    entry = find_entry(log, position).data
    if earlier := log.get(Reversal, position):
        raise Refusal(
            "reversed_twice", "This entry was already reversed, at position {position}.", position=earlier.reversed_at
        )
    if why := NOT_REVERSIBLE.get(entry["kind"]):
        raise Refusal("not_reversible", why.template, position=entry.get("with"))
    following = log.event(position + 1)
    reversal = post_entry(log, reversal_data(position, entry), reason, entered_by)
    if following and following.data.get("with") == position and not is_reversed(log, following.position):
        post_entry(log, reversal_data(following.position, following.data) | {"with": reversal}, reason, entered_by)
    return reversal


def standing_entries(log: Read, night: str, *kinds: str) -> list[AnyEvent]:
    """A night's entries of these kinds that have not been reversed, oldest first."""
    entries = [event for event in log.stream(books_stream(night)) if BOOK_ENTRY.matches(event)]
    undone = {event.data.get("reverses") for event in entries}
    return [event for event in entries if event.data["kind"] in kinds and event.position not in undone]
