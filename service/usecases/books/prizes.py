"""Awarding prizes by place, and settling them again when the places change."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from events.books.events import BookEntry
from events.books.prizes import RULE, checked_prizes, prize_changes, prize_lines, shares
from events.books.projections import CASH
from events.games.registry import find_game
from events.nights.nights import find_night, find_open_night
from events.refusal import Refusal
from events.roster.players import current_id
from events.wording import say
from service.storage.append import Write
from service.storage.read import Read
from service.usecases.books.posting import post_cash_with, post_entry, standing_entries
from service.usecases.books.replies import NightPrizes, PlayerPrize, PrizeAmounts, PrizesPosted
from service.usecases.callers import AUDITOR, DIRECTOR, TREASURER
from service.usecases.context import Context, command, query
from service.usecases.decisions.changes import Changes
from service.usecases.decisions.kind import DecisionKind, Due, whole_night
from service.usecases.standings.standings import night_standings
from service.usecases.tables.cache import TableCache


class PrizeList(NamedTuple):
    """The prizes by place for one game of a night, or for its overall standings if `game` is None."""

    game: str | None
    amounts: list[int]
    places: dict[str, int]
    awarded: dict[str, int]

    @property
    def due(self) -> dict[str, int]:
        return shares(self.amounts, self.places)

    @property
    def changes(self) -> dict[str, int]:
        return prize_changes(self.awarded, self.due)

    def rows(self) -> list[PlayerPrize]:
        due = self.due
        return [
            PlayerPrize(
                game=self.game,
                player=player,
                place=self.places.get(player),
                awarded=self.awarded.get(player, 0),
                due=due.get(player, 0),
                difference=due.get(player, 0) - self.awarded.get(player, 0),
            )
            for player in {**due, **self.awarded}
        ]


@command(TREASURER)
def award_prizes(
    _context: Context, log: Write, night: str, amounts: Sequence[int], game: str | None = None, paid: bool = False
) -> PrizesPosted:
    """Award prizes by place.

    A second award replaces the first, and posts only the difference. `paid` hands over what is newly won.
    """
    find_open_night(log, night)
    game = None if game is None else find_game(game).name
    earlier = _prize_lists(log, night).get(game)
    prizes = PrizeList(game, checked_prizes(amounts), _places(log, night, game), earlier.awarded if earlier else {})
    if not prizes.places and not earlier:
        raise Refusal("no_results", "No table has finished yet, so there are no places to award prizes by.")
    if prizes.amounts == (earlier.amounts if earlier else []) and not prizes.changes:
        raise Refusal("no_change", "These prizes are already as stated.")
    position = _post(log, night, prizes)
    for player, gain in prizes.changes.items():
        post_cash_with(log, position, "payout", night, player, gain if paid and gain > 0 else 0)
    return PrizesPosted(position=position, prizes=prizes.rows())


@command(TREASURER, DIRECTOR)
def settle_prizes(_context: Context, log: Write, night: str) -> PrizesPosted:
    """Bring prizes that an older release left stale into line with the standings. Newer ones are so already."""
    rows = prizes_due(log, find_night(log, night).id)
    for prizes in _prize_lists(log, night).values():
        if prizes.changes:
            _post(log, night, prizes)
    if not (awards := standing_entries(log, night, "prize")):
        raise Refusal("no_change", "The prizes already agree with the standings.")
    return PrizesPosted(position=awards[-1].position, prizes=rows)


@query(TREASURER, DIRECTOR, AUDITOR)
def show_prizes(_context: Context, log: Read, night: str) -> NightPrizes:
    lists = _prize_lists(log, find_night(log, night).id).values()
    return NightPrizes(
        lists=[
            PrizeAmounts(game=prizes.game, amounts=prizes.amounts, kept=sum(prizes.amounts) - sum(prizes.due.values()))
            for prizes in lists
        ],
        prizes=[row for prizes in lists for row in prizes.rows()],
        settled=not any(prizes.changes for prizes in lists),
    )


def prizes_due(log: Read, night: str) -> list[PlayerPrize]:
    """List each prize as awarded, and as the standings now give it. It sees a `Write`'s uncommitted events."""
    return [row for prizes in _prize_lists(log, night).values() for row in prizes.rows()]


def _prize_lists(log: Read, night: str) -> dict[str | None, PrizeList]:
    latest = {event.data["game"]: event.data for event in standing_entries(log, night, "prize")}
    lists = {}
    for game, award in latest.items():
        awarded = Counter[str]()
        for player, amount in award["awards"].items():
            awarded[current_id(log, player)] += amount
        lists[game] = PrizeList(game, award["amounts"], _places(log, night, game), dict(awarded))
    return lists


def _places(log: Read, night: str, game: str | None) -> dict[str, int]:
    return {row["player"]: row["place"] for row in night_standings(log, night, game)}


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
    for prizes in _prize_lists(log, night).values():
        if prizes.changes:
            position = standing_entries(log, night, "prize")[-1].position
            sentence = say("The prizes no longer agree with the standings.")
            yield Due(position, sentence, partial(_post, night=night, prizes=prizes))


PRIZES_BY_PLACE = DecisionKind("prizes", Changes.nights_with_new_results, whole_night, _prizes_due)
