"""Awarding prizes by place, paying them, and keeping them in line with the standings."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial

from events.books.events import BookEntry
from events.books.prizes import RULE, checked_prizes, prize_lines
from events.books.projections import CASH
from events.competitions.projections import Competition, CompetitionNight
from events.games.registry import find_game
from events.nights.nights import find_night, find_open_night
from events.refusal import Refusal
from events.tables.projections import TableRow
from events.wording import say
from service.storage.append import Write
from service.storage.read import Read
from service.usecases.books.posting import post_entry
from service.usecases.books.prize_lists import PrizeList, night_awards, places_of, prize_lists, prizes_paid
from service.usecases.books.prize_paying import Award, award_and_pay
from service.usecases.books.replies import NamedCompetition, NightPrizes, PlayerPrize, PrizeAmounts, PrizesPosted
from service.usecases.callers import AUDITOR, DIRECTOR, TREASURER
from service.usecases.context import Context, command, query
from service.usecases.decisions.changes import Changes
from service.usecases.decisions.kind import DecisionKind, Due, whole_night
from service.usecases.doubts import Doubt
from service.usecases.roster.names import NAMELESS
from service.usecases.tables.cache import TableCache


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
    """Award prizes by place. A second award replaces the first, and posts only the difference."""
    find_open_night(log, night)
    game = None if game is None else find_game(game).name
    lists = prize_lists(log, night)
    earlier = lists.get(game) or PrizeList(game, [], places_of(log, night, game), {}, [])
    prizes = earlier._replace(amounts=checked_prizes(amounts))
    if not (prizes.places or prizes.positions or _has_finished_table(log, night, game)):
        raise Refusal("no_results", "No table has finished yet, so there are no places to award prizes by.")
    is_restated = prizes.amounts != earlier.amounts
    doubts = list(_ignoring_a_plan(log, night, game)) if is_restated and any(amounts) else []
    post = partial(_post, log, night, prizes)
    award = Award((night, game), prizes, night_awards(log, night), is_restated, post, doubts)
    return award_and_pay(context, log, award, night, paid, cash_left_box)


@command(TREASURER, DIRECTOR)
def settle_prizes(_context: Context, log: Write, night: str) -> PrizesPosted:
    """Bring prizes that the first release left out of date into line with the standings."""
    rows = prizes_due(log, find_night(log, night).id)
    for prizes in prize_lists(log, night).values():
        if prizes.changes:
            _post(log, night, prizes)
    if not (awards := night_awards(log, night)):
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
        competitions=[NamedCompetition(id=one.id, name=log.text(one.name) or NAMELESS) for one in _planned(log, night)],
    )


def prizes_due(log: Read, night: str) -> list[PlayerPrize]:
    """List each prize as awarded, and as the standings now give it. It sees a `Write`'s uncommitted events."""
    return _rows(log, night, prize_lists(log, night).values())


def _rows(log: Read, night: str, lists: Collection[PrizeList]) -> list[PlayerPrize]:
    paid = prizes_paid(log, night_awards(log, night))
    return [row for prizes in lists for row in prizes.rows(paid[night, prizes.game])]


def _has_finished_table(log: Read, night: str, game: str | None) -> bool:
    """Tell whether a table of this game has finished. An abandoned one has, though it counts for nobody."""
    return any(table.places and game in (None, table.game) for table in log.find(TableRow, night=night))


def _planned(log: Read, night: str) -> list[Competition]:
    found = log.get_many(Competition, (one.competition for one in log.find(CompetitionNight, night=night)))
    return [one for one in found.values() if one.plan and not one.cancelled]


def _ignoring_a_plan(log: Read, night: str, game: str | None) -> Iterator[Doubt]:
    if any(one.plan and game in (None, one.plan["game"]) for one in _planned(log, night)):
        sentence = say(
            "This night is part of a competition, which has prizes of its own. These prizes go by this night alone, "
            "so they can go to people who missed the final."
        )
        yield Doubt("competition_night", sentence)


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
