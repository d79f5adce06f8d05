"""A player's statistics and ratings, game by game."""

from typing import TypedDict

from events.games.registry import find_game
from events.members.projections import member_terms
from events.members.ratings import FORMULA_VERSION, UNIT
from service.storage.careers import CareerDate, CareerTotal, commonest_meetings, latest_dates
from service.storage.read import Read
from service.usecases.callers import PLAYER, STAFF
from service.usecases.context import Context, query
from service.usecases.members.careers import bring_up_to_date
from service.usecases.members.results import reach_person
from service.usecases.paging import PAGE_SIZE
from service.usecases.roster.names import NamedPlayer, PlayerNames, named

DATES_OF_FORM = 20


class GameFigure(TypedDict):
    name: str
    title: str
    count: int
    out_of: int | None


class ShownRating(TypedDict):
    rating: float
    uncertainty: float  # one standard deviation


class FormDate(TypedDict):
    date: str
    beaten: int | None  # the percentage of that date's opponents, with a tie as a half; None if there were none
    rating: ShownRating | None


class Partner(NamedPlayer):
    tables: int
    wins: int


class Opponent(NamedPlayer):
    tables: int
    ahead: int
    level: int
    behind: int


class GameStatistics(TypedDict):
    game: str
    tables: int
    wins: int
    figures: list[GameFigure]
    rating: ShownRating | None
    form: list[FormDate]
    partners: list[Partner]
    opponents: list[Opponent]


class RatingTerms(TypedDict):
    formula: int
    rated_after: int


class PlayerStatistics(TypedDict):
    player: str
    name: str
    tables: int
    wins: int
    ratings: RatingTerms | None  # None if the club has turned them off
    games: list[GameStatistics]


def player_statistics(context: Context, player_id: str, limit: int = PAGE_SIZE) -> PlayerStatistics:
    """Give a player's figures, the most played game first. Each game lists up to `limit` partners and opponents."""
    _must_reach(context, player_id)
    bring_up_to_date(context.installation.database, context.club_id)
    return _statistics(context, player_id, limit)


@query(*STAFF, PLAYER)
def _must_reach(context: Context, log: Read, player_id: str) -> None:
    reach_person(context, log, player_id)


@query(*STAFF, PLAYER)
def _statistics(context: Context, log: Read, player_id: str, limit: int) -> PlayerStatistics:
    person, terms = reach_person(context, log, player_id), member_terms(log)
    totals = sorted(log.find(CareerTotal, player=person), key=lambda total: -total.tables)
    return PlayerStatistics(
        player=person,
        name=PlayerNames(log)[person],
        tables=sum(total.tables for total in totals),
        wins=sum(total.wins for total in totals),
        ratings=RatingTerms(formula=FORMULA_VERSION, rated_after=terms.rated_after) if terms.ratings else None,
        games=[_of_game(context, log, total, limit) for total in totals],
    )


def _of_game(context: Context, log: Read, total: CareerTotal, limit: int) -> GameStatistics:
    person, game, tables, wins, counts = total
    form = [_form_date(log, row) for row in reversed(latest_dates(log, person, game, DATES_OF_FORM))]
    partners, opponents = (commonest_meetings(log, person, game, field, limit) for field in ("together", "against"))
    names = {one["id"]: one["name"] for one in named(log, {met.other for met in (*partners, *opponents)})}
    return GameStatistics(
        game=game,
        tables=tables,
        wins=wins,
        figures=[
            GameFigure(
                name=name,
                title=title.render(translate=context.translate),
                count=counts.get(name, 0),
                out_of=counts.get(out_of, 0) if out_of else None,
            )
            for name, title, out_of in find_game(game).statistics
        ],
        rating=form[-1]["rating"] if form else None,
        form=form,
        partners=[
            Partner(id=met.other, name=names[met.other], tables=met.together, wins=met.won_together) for met in partners
        ],
        opponents=[
            Opponent(
                id=met.other,
                name=names[met.other],
                tables=met.against,
                ahead=met.ahead,
                level=met.against - met.ahead - met.behind,
                behind=met.behind,
            )
            for met in opponents
        ],
    )


def _form_date(log: Read, row: CareerDate) -> FormDate:
    terms = member_terms(log)
    rating = ShownRating(rating=round(row.mu / UNIT, 2), uncertainty=round(row.sigma / UNIT, 2))
    return FormDate(
        date=row.date,
        beaten=round(50 * (row.opponents + row.margin) / row.opponents) if row.opponents else None,
        rating=rating if terms.ratings and row.tables >= terms.rated_after else None,
    )
