"""Reading a night's prizes from the books: what is due by the standings, what is awarded, and what is paid."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from events.books.events import BookEntry
from events.books.prizes import prize_changes, shares
from events.books.projections import owner
from events.log.envelope import Event
from events.roster.players import current_id
from service.storage.read import Read
from service.usecases.books.posting import standing_entries
from service.usecases.books.prize_cash import PrizeCash, prize_cash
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


def cash_for_prizes(log: Read, night: str) -> dict[str, list[PrizeCash]]:
    """Map everyone who has ever had a prize at a night to the cash that changed hands for it."""
    awards = standing_entries(log, night, "prize")
    owners = (owner(account) for award in awards for account, _, _ in award.data["postings"])
    winners = dict.fromkeys(current_id(log, player) for player in owners if player)
    return {
        player: [cash for cash in prize_cash(log, player, awards[0].position) if cash.prizes[0] == night]
        for player in winners
    }


def prizes_paid(log: Read, night: str) -> defaultdict[str | None, Counter[str]]:
    """Total what each player has had in cash from each list, less what they gave back."""
    paid: defaultdict[str | None, Counter[str]] = defaultdict(Counter)
    for player, theirs in cash_for_prizes(log, night).items():
        for (_, game), _, amount in theirs:
            paid[game][player] += amount
    return paid


def _awarded(log: Read, awards: Iterable[Event[BookEntry]]) -> dict[str, int]:
    awarded = Counter[str]()
    for award in awards:
        for account, _, amount in award.data["postings"]:
            if player := owner(account):
                awarded[current_id(log, player)] += amount
    return {player: amount for player, amount in awarded.items() if amount}
