"""Reading a night's prizes from the books: what is due by the standings, what is awarded, and what is paid."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from events.books.events import BookEntry
from events.books.prizes import prize_changes, shares
from events.books.projections import owner
from events.log.envelope import Event
from events.roster.players import current_id
from events.wording import NOTHING
from service.storage.read import Read
from service.usecases.books.posting import standing_entries
from service.usecases.books.prize_cash import ListKey, PrizeCash, prize_cash
from service.usecases.books.replies import PlayerPrize
from service.usecases.standings.standings import night_standings


class PrizeList(NamedTuple):
    """The prizes by place for one game of a night, or for a night or a competition as a whole."""

    game: str | None
    amounts: list[int]
    places: dict[str, int]  # by player, or by entrant if there is a `players_of`
    awarded: dict[str, int]
    positions: list[int]  # of its entries so far
    players_of: Mapping[str, Sequence[str]] = NOTHING

    @property
    def due(self) -> dict[str, int]:
        """Give each player's prize. Partners take equal whole shares of their partnership's."""
        due = Counter[str]()
        for winner, amount in shares(self.amounts, self.places).items():
            players = self.players_of.get(winner, [winner])
            due.update(dict.fromkeys(players, amount // len(players)))
        return dict(+due)

    @property
    def changes(self) -> dict[str, int]:
        return prize_changes(self.awarded, self.due)

    def rows(self, paid: Counter[str]) -> list[PlayerPrize]:
        due, best_last = self.due, reversed(self.places.items())
        places = {player: place for winner, place in best_last for player in self.players_of.get(winner, [winner])}
        return [
            PlayerPrize(
                game=self.game,
                player=player,
                place=places.get(player),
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
    for event in night_awards(log, night):
        entries[event.data["game"]].append(event)
    return {
        game: PrizeList(
            game,
            awards[-1].data["amounts"],
            places_of(log, night, game),
            awarded_by(log, awards),
            [award.position for award in awards],
        )
        for game, awards in entries.items()
    }


def night_awards(log: Read, night: str) -> list[Event[BookEntry]]:
    """List the entries of a night's own prizes. Its books may hold those of a competition too."""
    return [event for event in standing_entries(log, night, "prize") if "competition" not in event.data]


def places_of(log: Read, night: str, game: str | None) -> dict[str, int]:
    return {row["player"]: row["place"] for row in night_standings(log, night, game)}


def cash_for_prizes(log: Read, awards: Sequence[Event[BookEntry]]) -> dict[str, list[PrizeCash]]:
    """Map everyone who has had a prize by these entries to the cash that changed hands for prizes since."""
    owners = (owner(account) for award in awards for account, _, _ in award.data["postings"])
    winners = dict.fromkeys(current_id(log, player) for player in owners if player)
    return {player: list(prize_cash(log, player, awards[0].position)) for player in winners}


def prizes_paid(log: Read, awards: Sequence[Event[BookEntry]]) -> defaultdict[ListKey, Counter[str]]:
    """Total what each player has had in cash from each list of these entries, less what they gave back."""
    paid: defaultdict[ListKey, Counter[str]] = defaultdict(Counter)
    for player, theirs in cash_for_prizes(log, awards).items():
        for key, _, amount in theirs:
            paid[key][player] += amount
    return paid


def awarded_by(log: Read, awards: Iterable[Event[BookEntry]]) -> dict[str, int]:
    awarded = Counter[str]()
    for award in awards:
        for account, _, amount in award.data["postings"]:
            if player := owner(account):
                awarded[current_id(log, player)] += amount
    return {player: amount for player, amount in awarded.items() if amount}
