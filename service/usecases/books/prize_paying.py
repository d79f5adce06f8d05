"""Handing prizes over in cash, and putting right a payout that was mistyped."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from events.books.accounts import funds_of
from events.books.entries import Cash, entry_data
from events.books.events import BookEntry
from events.books.projections import CASH_BOX
from events.log.envelope import Event
from events.refusal import Refusal
from events.wording import say
from service.storage.append import Write
from service.usecases.books.doubts import emptied_cash_box
from service.usecases.books.fees import total
from service.usecases.books.posting import first_position, post_cash_with, post_entry, reverse_alone
from service.usecases.books.prize_cash import ListKey, PrizeCash
from service.usecases.books.prize_lists import PrizeList, cash_for_prizes, prizes_paid
from service.usecases.books.replies import PrizesPosted
from service.usecases.context import Context
from service.usecases.doubts import Doubt, heed

OVERPAID = "prize_overpaid"


class Award(NamedTuple):
    """A list of prizes as the treasurer now states it."""

    key: ListKey
    prizes: PrizeList
    earlier: Sequence[Event[BookEntry]]  # the prize entries so far of its night or competition
    is_restated: bool  # its amounts or shares differ from those before
    post: Callable[[], int]  # books it, and gives the position
    doubts: Sequence[Doubt]


def award_and_pay(
    context: Context, log: Write, award: Award, night: str | None, paid: bool, cash_left_box: bool | None
) -> PrizesPosted:
    """Book an award. `paid` hands over whatever is still unpaid, from the cash box on that `night`.

    Someone who is booked as paid more than their new prize owes the rest, unless `cash_left_box` is false, which
    corrects their payout.
    """
    prizes, had = award.prizes, prizes_paid(log, award.earlier)[award.key]
    to_pay, overpaid = Counter(prizes.due) - had if paid else Counter(), _overpaid(prizes, had)
    mistyped = overpaid if cash_left_box is False else {}
    if not (award.is_restated or prizes.changes or to_pay or mistyped):
        raise Refusal("no_change", "These prizes are already as stated.")
    position = award.post()
    for player, amount in to_pay.items():
        post_cash_with(log, position, "payout", night, player, amount)
    booked = cash_for_prizes(log, award.earlier) if mistyped else {}
    for player, excess in mistyped.items():
        payouts = [cash for cash in booked[player] if cash.prizes == award.key and cash.amount > 0]
        _correct_payouts(log, position, player, payouts, excess)
    doubts = [*award.doubts, *_overpayment(overpaid if prizes.changes and cash_left_box is None else {})]
    doubts += emptied_cash_box(log, to_pay.total())
    return PrizesPosted(position=position, prizes=prizes.rows(had), **heed(context, doubts))


def _overpaid(prizes: PrizeList, had: Counter[str]) -> dict[str, int]:
    """Find who was paid more than their prize. If the prizes are changing, list only those who now get less."""
    due, changes = prizes.due, prizes.changes
    excess = had - Counter(due)
    return {player: amount for player, amount in excess.items() if not changes or changes.get(player, 0) < 0}


def _correct_payouts(log: Write, position: int, player: str, payouts: Sequence[PrizeCash], excess: int) -> None:
    """Replace payouts that were booked too high with what was really handed over, each in its own night's books.

    Those entered with the awards are lowered first, and then those entered at the till.
    """
    with_awards = [cash.entry for cash in payouts if "with" in cash.entry.data]
    reverse_alone(log, with_awards)
    by_night, kept = Counter[str | None](), total(with_awards) - excess
    for entry in with_awards:
        by_night[entry.data["night"]] += max(min(entry.data["amount"], kept - by_night.total()), 0)
    for night, amount in by_night.items():
        post_cash_with(log, position, "payout", night, player, amount)
    left = -kept
    for _, entry, amount in reversed(payouts):
        if left > 0 and "with" not in entry.data:
            reverse_alone(log, [entry])
            if rest := entry.data["amount"] - min(left, amount):
                wrong = entry.data
                data = entry_data("payout", wrong["night"], wrong["player"], rest, funds=funds_of(wrong) or CASH_BOX)
                data["replaces"] = first_position(entry)
                post_entry(log, {**data, "date": wrong["date"]} if "date" in wrong else data)
            left -= amount


def _overpayment(overpaid: Mapping[str, int]) -> Iterator[Doubt]:
    if overpaid:
        sentence = say(
            "The books show {amount} more paid to {players} than these prizes. "
            "If that cash left the box, it is a debt.",
            amount=Cash(sum(overpaid.values())),
            players=list(overpaid),
        )
        yield Doubt(OVERPAID, sentence)
