"""Awarding prizes by place, paying them, and keeping them in line with the standings."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import partial

from events.books.entries import Cash, entry_data
from events.books.events import BookEntry
from events.books.prizes import RULE, checked_prizes, prize_lines
from events.books.projections import CASH
from events.games.registry import find_game
from events.nights.nights import find_night, find_open_night
from events.refusal import Refusal
from events.tables.projections import TableRow
from events.wording import say
from service.storage.append import Write
from service.storage.read import Read
from service.usecases.books.doubts import emptied_cash_box
from service.usecases.books.fees import total
from service.usecases.books.posting import post_cash_with, post_entry, reverse_alone, standing_entries
from service.usecases.books.prize_lists import PrizeList, cash_for_prizes, places_of, prize_lists, prizes_paid
from service.usecases.books.replies import NightPrizes, PlayerPrize, PrizeAmounts, PrizesPosted
from service.usecases.callers import AUDITOR, DIRECTOR, TREASURER
from service.usecases.context import Context, command, query
from service.usecases.decisions.changes import Changes
from service.usecases.decisions.kind import DecisionKind, Due, whole_night
from service.usecases.doubts import Doubt, heed
from service.usecases.tables.cache import TableCache

OVERPAID = "prize_overpaid"


@command(TREASURER)
def award_prizes(
    context: Context,
    log: Write,
    night: str,
    amounts: Sequence[int],
    game: str | None = None,
    paid: bool = False,
    cash_left_box: bool | None = None,
) -> PrizesPosted:
    """Award prizes by place. A second award replaces the first, and posts only the difference.

    `paid` hands over whatever is still unpaid. Someone who is booked as paid more than their new prize owes the rest,
    unless `cash_left_box` is false, which corrects their payout.
    """
    find_open_night(log, night)
    game = None if game is None else find_game(game).name
    lists = prize_lists(log, night)
    earlier = lists.get(game) or PrizeList(game, [], places_of(log, night, game), {}, [])
    prizes = earlier._replace(amounts=checked_prizes(amounts))
    if not (prizes.places or prizes.positions or _has_finished_table(log, night, game)):
        raise Refusal("no_results", "No table has finished yet, so there are no places to award prizes by.")
    had = prizes_paid(log, night)[game]
    to_pay, overpaid = Counter(prizes.due) - had if paid else Counter(), _overpaid(prizes, had)
    mistyped = overpaid if cash_left_box is False else {}
    if prizes.amounts == earlier.amounts and not (prizes.changes or to_pay or mistyped):
        raise Refusal("no_change", "These prizes are already as stated.")
    position = _post(log, night, prizes)
    for player, amount in to_pay.items():
        post_cash_with(log, position, "payout", night, player, amount)
    _correct_payouts(log, night, game, position, mistyped)
    doubts = [_overpayment_doubt(overpaid)] if overpaid and prizes.changes and cash_left_box is None else []
    doubts += emptied_cash_box(log, to_pay.total())
    return PrizesPosted(position=position, prizes=prizes.rows(had), **heed(context, doubts))


@command(TREASURER, DIRECTOR)
def settle_prizes(_context: Context, log: Write, night: str) -> PrizesPosted:
    """Bring prizes that an older release left stale into line with the standings. Newer ones are so already."""
    rows = prizes_due(log, find_night(log, night).id)
    for prizes in prize_lists(log, night).values():
        if prizes.changes:
            _post(log, night, prizes)
    if not (awards := standing_entries(log, night, "prize")):
        raise Refusal("no_change", "The prizes already agree with the standings.")
    return PrizesPosted(position=awards[-1].position, prizes=rows)


@query(TREASURER, DIRECTOR, AUDITOR)
def show_prizes(_context: Context, log: Read, night: str) -> NightPrizes:
    lists = prize_lists(log, find_night(log, night).id).values()
    return NightPrizes(
        lists=[
            PrizeAmounts(game=prizes.game, amounts=prizes.amounts, kept=sum(prizes.amounts) - sum(prizes.due.values()))
            for prizes in lists
        ],
        prizes=_rows(log, night, lists),
        settled=not any(prizes.changes for prizes in lists),
    )


def prizes_due(log: Read, night: str) -> list[PlayerPrize]:
    """List each prize as awarded, and as the standings now give it. It sees a `Write`'s uncommitted events."""
    return _rows(log, night, prize_lists(log, night).values())


def _rows(log: Read, night: str, lists: Collection[PrizeList]) -> list[PlayerPrize]:
    paid = prizes_paid(log, night)
    return [row for prizes in lists for row in prizes.rows(paid[prizes.game])]


def _has_finished_table(log: Read, night: str, game: str | None) -> bool:
    """An abandoned table has finished too, though it gives no places."""
    return any(table.places and game in (None, table.game) for table in log.find(TableRow, night=night))


def _overpaid(prizes: PrizeList, had: Counter[str]) -> dict[str, int]:
    """Find who was paid more than their prize. If a prize changes, only those whose prize it lowers are meant."""
    due, changes = prizes.due, prizes.changes
    excess = had - Counter(due)
    return {player: amount for player, amount in excess.items() if not changes or changes.get(player, 0) < 0}


def _correct_payouts(log: Write, night: str, game: str | None, position: int, overpaid: dict[str, int]) -> None:
    """Replace payouts that were booked too high with what was really handed over.

    Those entered with the awards are lowered first. One that was entered at the till stays in its own night's books.
    """
    booked = cash_for_prizes(log, night) if overpaid else {}
    for player, excess in overpaid.items():
        payouts = [cash for cash in booked[player] if cash.prizes == (night, game) and cash.amount > 0]
        with_awards = [cash.entry for cash in payouts if "with" in cash.entry.data]
        reverse_alone(log, with_awards)
        post_cash_with(log, position, "payout", night, player, max(total(with_awards) - excess, 0))
        left = excess - total(with_awards)
        for _, entry, amount in reversed(payouts):
            if left > 0 and "with" not in entry.data:
                reverse_alone(log, [entry])
                if rest := entry.data["amount"] - min(left, amount):
                    post_entry(log, entry_data("payout", entry.data["night"], entry.data["player"], rest))
                left -= amount


def _overpayment_doubt(overpaid: dict[str, int]) -> Doubt:
    sentence = say(
        "The books show {amount} more paid to {players} than these prizes. If that cash left the box, it is a debt.",
        amount=Cash(sum(overpaid.values())),
        players=list(overpaid),
    )
    return Doubt(OVERPAID, sentence)


def _post(log: Write, night: str, prizes: PrizeList) -> int:
    entry = BookEntry(
        kind="prize",
        night=night,
        game=prizes.game,
        rule=RULE,
        amounts=prizes.amounts,
        awards=prizes.due,
        postings=prize_lines(prizes.changes, CASH),
    )
    return post_entry(log, entry)


def _prizes_due(log: Read, _tables: TableCache, night: str) -> Iterator[Due]:
    for prizes in prize_lists(log, night).values():
        if prizes.changes:
            sentence = say("The prizes no longer agree with the standings.")
            yield Due(prizes.positions[-1], sentence, partial(_post, night=night, prizes=prizes))


PRIZES_BY_PLACE = DecisionKind("prizes", Changes.nights_with_new_results, whole_night, _prizes_due)
