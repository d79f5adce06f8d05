"""Reading a night's prizes from the books: what is due by the standings, what is awarded, and what is paid."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from events.books.events import BookEntry
from events.books.prizes import prize_changes, shares
from events.books.projections import owner
from events.log.envelope import Event
from events.roster.players import current_id, merged_ids
from service.storage.cash_lines import standing_cash_lines
from service.storage.read import Read
from service.usecases.books.fees import cash_balance, total
from service.usecases.books.posting import find_entry, standing_entries
from service.usecases.books.replies import PlayerPrize
from service.usecases.standings.standings import night_standings


class PrizeList(NamedTuple):
    """The prizes by place for one game of a night, or for its overall standings if `game` is None."""

    game: str | None
    amounts: list[int]
    places: dict[str, int]
    awarded: dict[str, int]
    positions: list[int]  # of its entries so far

    @property
    def due(self) -> dict[str, int]:
        return shares(self.amounts, self.places)

    @property
    def changes(self) -> dict[str, int]:
        return prize_changes(self.awarded, self.due)

    def rows(self, paid: Counter[str]) -> list[PlayerPrize]:
        due = self.due
        return [
            PlayerPrize(
                game=self.game,
                player=player,
                place=self.places.get(player),
                awarded=self.awarded.get(player, 0),
                paid=paid[player],
                due=due.get(player, 0),
                difference=due.get(player, 0) - self.awarded.get(player, 0),
            )
            for player in {**due, **self.awarded, **+paid}
        ]


def prize_lists(log: Read, night: str) -> dict[str | None, PrizeList]:
    """Read each list of a night. What is awarded is the sum of its postings, which a merge or its undoing regroups."""
    entries = defaultdict(list)
    for event in standing_entries(log, night, "prize"):
        entries[event.data["game"]].append(event)
    return {
        game: PrizeList(
            game,
            awards[-1].data["amounts"],
            places_of(log, night, game),
            _awarded(log, awards),
            [award.position for award in awards],
        )
        for game, awards in entries.items()
    }


def places_of(log: Read, night: str, game: str | None) -> dict[str, int]:
    return {row["player"]: row["place"] for row in night_standings(log, night, game)}


def payouts_with(log: Read, night: str, prizes: PrizeList) -> dict[str, list[Event[BookEntry]]]:
    """Group by player the payouts that were entered with a list's awards."""
    payouts = defaultdict(list)
    for event in standing_entries(log, night, "payout"):
        if event.data.get("with") in prizes.positions:
            payouts[current_id(log, event.data["player"])].append(event)
    return dict(payouts)


def prizes_paid(log: Read, night: str, lists: Iterable[PrizeList]) -> defaultdict[str | None, Counter[str]]:
    """Work out what each player has had in cash from each list.

    A prize may also be paid out later at the till, and too much paid back there. Such cash counts as far as the
    player's balance shows that it was for the prize.
    """
    paid: defaultdict[str | None, Counter[str]] = defaultdict(Counter)
    unpaid, counted = Counter[tuple[str, int]](), Counter[tuple[str, int]]()  # over the lists so far
    for prizes in lists:
        payouts = payouts_with(log, night, prizes)
        for player in {**prizes.awarded, **payouts}:
            paid[prizes.game][player] = handed = total(payouts.get(player, ()))
            if gap := prizes.awarded.get(player, 0) - handed:
                sign = 1 if gap > 0 else -1
                unpaid[player, sign] += abs(gap)
                later = _moved_at_till(log, player, prizes.positions[0], sign, unpaid[player, sign])
                later = min(max(later - counted[player, sign], 0), abs(gap))
                counted[player, sign] += later
                paid[prizes.game][player] += sign * later
    return paid


def _moved_at_till(log: Read, player: str, since: int, sign: int, gap: int) -> int:
    """Tell how much of a gap the till has closed: by payouts if `sign` is 1, and by payments if it is -1."""
    closed = gap - max(sign * cash_balance(log, player), 0)
    if closed <= 0:
        return 0
    kind, lines = "payout" if sign > 0 else "payment", standing_cash_lines(log, merged_ids(log, player), since)
    alone = (line for line in lines if line.kind == kind and "with" not in find_entry(log, line.position).data)
    return min(closed, sum(abs(line.amount) for line in alone))


def _awarded(log: Read, awards: Iterable[Event[BookEntry]]) -> dict[str, int]:
    awarded = Counter[str]()
    for award in awards:
        for account, _, amount in award.data["postings"]:
            if player := owner(account):
                awarded[current_id(log, player)] += amount
    return {player: amount for player, amount in awarded.items() if amount}
