"""A round as its tables now stand, and what each entrant scores in it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from events.competitions.entrants import Entrants
from events.competitions.events import StatedScore, StatedScores
from events.competitions.plans import AS_PLAYED, AVERAGE, HIGHEST, LOWEST, OWN_AVERAGE
from events.competitions.projections import Round
from events.log.projection import Facts
from events.ranking import places_by
from events.roster.players import current_id
from events.standings.events import PinnedFormula
from events.standings.projections import Result
from events.standings.season_formulas import find_formula
from events.tables.projections import TableRow

PLAYED, SUBSTITUTE, BYE, VOID, LATE, ABSENT = HOWS = ("played", "substitute", "bye", "void", "late", "absent")
WAITING = "waiting"  # the round is not over, and this entrant has no result yet


class Side(NamedTuple):
    """One entrant's part in a finished table."""

    result: Result  # under the entrant's id, and placed among the table's sides
    score: Fraction
    own: list[Result]  # of each player who played for the entrant


class PlayedTable(NamedTuple):
    id: str
    go_on: int | None
    entrants: list[str]
    sides: dict[str, Side]  # empty while it is in play, or if it counts for nobody
    in_play: bool


class PlayedRound(NamedTuple):
    number: int
    stage: int
    night: str
    field: list[str]
    present: frozenset[str]
    withdrawn: frozenset[str]
    tables: list[PlayedTable]
    table_of: dict[str, PlayedTable]

    @property
    def is_over(self) -> bool:
        return not any(table.in_play for table in self.tables)

    @property
    def byes(self) -> list[str]:
        return [entrant for entrant in self.field if entrant in self.present and entrant not in self.table_of]

    def side(self, entrant: str) -> Side | None:
        return self.table_of[entrant].sides.get(entrant) if entrant in self.table_of else None


class RoundScore(NamedTuple):
    round: int
    how: str
    score: Fraction
    side: Side | None


def played_round(facts: Facts, round_: Round, entrants: Entrants, formula: PinnedFormula) -> PlayedRound:
    """Read a round from its tables. If a correction changed the players of a table, that overrides the draw."""
    playing_for = entrants.playing_for(round_.number)
    rows = facts.get_many(TableRow, (counted["table"] for counted in round_.tables))
    tables = []
    for counted in round_.tables:
        row = rows.get(counted["table"])
        found = row.results() if row else facts.find(Result, table_id=counted["table"])
        results = [result._replace(player=current_id(facts, result.player)) for result in found]
        people = [current_id(facts, player) for player in row.players] if row else [one.player for one in results]
        seated = list(dict.fromkeys(playing_for[player] for player in people if player in playing_for))
        in_play = bool(row and row.places is None and not row.is_void)
        sides = _sides(results, playing_for, formula)
        tables.append(PlayedTable(counted["table"], counted.get("go_on"), seated, sides, in_play))
    # Where a table was played again, the one that counts comes last.
    table_of = {one: table for table in sorted(tables, key=lambda table: bool(table.sides)) for one in table.entrants}
    return PlayedRound(
        round_.number,
        round_.stage,
        round_.night,
        entrants.among([*round_.field, *table_of]),
        frozenset(entrants.among(round_.present)),
        frozenset(entrants.among(round_.withdrawn)),
        tables,
        table_of,
    )


def _sides(results: Sequence[Result], playing_for: Mapping[str, str], pinned: PinnedFormula) -> dict[str, Side]:
    """Place a table's entrants, and score each as the mean of its players.

    Someone who only makes up the table takes a place, as a side of their own, and counts for nobody.
    """
    by_side = defaultdict(list)
    for result in results:
        by_side[playing_for.get(result.player, result.player)].append(result)
    places = places_by({side: -mean(result.place for result in own) for side, own in by_side.items()})
    formula, shared, sides = find_formula(pinned["name"], pinned["version"]), list(places.values()), {}
    for side, own in by_side.items():
        if own[0].player in playing_for:
            placed = [
                one._replace(player=side, place=places[side], tied=shared.count(places[side]), table_size=len(places))
                for one in own
            ]
            whole = placed[0]._replace(points=sum(one.points for one in own), chips=sum(one.chips for one in own))
            sides[side] = Side(whole, mean(formula.points(one, pinned) for one in placed), own)
    return sides


def round_scores(
    rounds: Sequence[PlayedRound], field: Iterable[str], entrants: Entrants, stated: StatedScores
) -> dict[str, list[RoundScore]]:
    """Score each entrant in each of a stage's rounds. A stated score is given once its round is over."""
    figures = [_figures(round_) for round_ in rounds]
    by_how: dict[str, StatedScore] = {
        SUBSTITUTE: stated["substitute"],
        BYE: stated["bye"],
        VOID: stated["bye"],
        LATE: stated["late"],
        ABSENT: stated["absent"],
    }
    scores = {}
    for entrant in field:
        hows = [_how(round_, entrant, entrants) for round_ in rounds]
        sides = [round_.side(entrant) for round_ in rounds]
        own = [side.score for side, how in zip(sides, hows, strict=True) if side and how == PLAYED]
        scores[entrant] = [
            RoundScore(round_.number, how, _score(by_how.get(how, AS_PLAYED), side, of_round, own), side)
            for round_, how, side, of_round in zip(rounds, hows, sides, figures, strict=True)
        ]
    return scores


def _figures(round_: PlayedRound) -> dict[str, Fraction]:
    """Give a round's highest, average and lowest scores. While it is in play there are none."""
    played = [side.score for table in round_.tables for side in table.sides.values()]
    return {HIGHEST: max(played), AVERAGE: mean(played), LOWEST: min(played)} if played and round_.is_over else {}


def _how(round_: PlayedRound, entrant: str, entrants: Entrants) -> str:
    entry = entrants.by_id[entrant]
    if side := round_.side(entrant):
        return PLAYED if all(result.player in entry.players for result in side.own) else SUBSTITUTE
    if not round_.is_over:
        return WAITING
    if entrant in round_.table_of:
        return VOID
    if entrant in round_.present:
        return BYE
    return LATE if round_.number < entry.first_round else ABSENT


def _score(
    stated: StatedScore, side: Side | None, figures: Mapping[str, Fraction], own: Sequence[Fraction]
) -> Fraction:
    if isinstance(stated, int):
        return Fraction(stated)
    if stated == AS_PLAYED:
        return side.score if side else Fraction()
    if stated == OWN_AVERAGE:
        return mean(own) if own else figures.get(AVERAGE, Fraction())
    return figures.get(stated, Fraction())


def mean(figures: Iterable[Fraction | int]) -> Fraction:
    listed = list(figures)
    return Fraction(sum(listed), len(listed))
