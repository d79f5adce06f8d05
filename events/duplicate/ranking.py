"""Ranking the pairs of a session, in exact fractions."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple, TypedDict

from events.duplicate.awards import Earned, by_pair, earnings
from events.duplicate.formula import TIES, VERSIONS, Formula
from events.duplicate.lines import AVERAGE, Line
from events.duplicate.methods import MATCHPOINTS
from events.games.bridge.calls import SIDES
from events.ranking import places_by


class Standing(NamedTuple):
    pair: str
    field: str | None  # a side, where there are two fields
    total: Fraction  # the plain sum of its awards
    boards: int
    percentage: Fraction | None
    factored: Fraction | None  # its IMPs, scaled to the most boards that any pair played
    place: int = 0

    @property
    def merit(self) -> Fraction:
        """The figure that decides the pair's place."""
        return next(figure for figure in (self.percentage, self.factored, self.total) if figure is not None)


class Ranking(NamedTuple):
    awards: list[tuple[Fraction, Fraction]]  # North-South's and East-West's, line by line
    standings: list[Standing]


class AwardedLine(TypedDict):
    """A traveller's line as it is shown, with what each side earned."""

    board: int
    ns: str
    ew: str
    score_ns: int | None
    contract: str | None
    declarer: str | None
    tricks: int | None
    percentages: list[int] | None
    award_ns: float
    award_ew: float


class PairStanding(TypedDict):
    """A `Standing` as it is shown, with its fractions rounded."""

    pair: str
    field: str | None
    total: float
    boards: int
    percentage: float | None
    factored: float | None
    place: int


def rank(lines: Sequence[Line], formula: Formula, fields: int = 1) -> Ranking:
    """Award each line and rank the pairs, in one field or in two."""
    earned = earnings(lines, formula)
    awards = [(ns.award, ew.award) for ns, ew in zip(earned[::2], earned[1::2], strict=True)]
    return Ranking(awards, _placed(list(_totals(earned, formula, fields)), formula))


def _totals(earned: Sequence[Earned], formula: Formula, fields: int) -> Iterator[Standing]:
    """Add up each pair's awards. A percentage, or factoring, makes up for the boards that a pair sat out."""
    pairs = by_pair(earned)
    most = max(map(len, pairs.values()), default=0)
    has_percentages = formula.method == MATCHPOINTS and any(one.weight for one in earned)
    is_factored = formula.method != MATCHPOINTS and VERSIONS[formula.version].factors_imps
    for pair, own in pairs.items():
        total, tops = sum((one.award for one in own), Fraction()), sum(one.weight for one in own)
        percentage = (100 * total / tops if tops else Fraction(AVERAGE)) if has_percentages else None
        # A pair that changed direction for a round stays in the field where it mostly sat.
        field = SIDES[2 * sum(one.side for one in own) > len(own)] if fields == 2 else None
        yield Standing(pair, field, total, len(own), percentage, total * most / len(own) if is_factored else None)


def _placed(standings: Sequence[Standing], formula: Formula) -> list[Standing]:
    """Give each pair its place within its field, and sort them by it."""
    placed: list[Standing] = []
    for field in (None, *SIDES):
        rivals = [one for one in standings if one.field == field]
        places = places_by({one.pair: TIES[formula.ties].apply(one.merit) for one in rivals})
        rivals.sort(key=lambda one: (places[one.pair], len(one.pair), one.pair))
        placed += [one._replace(place=places[one.pair]) for one in rivals]
    return placed


def figure(exact: Fraction) -> float | int:
    """Round to four decimals for display. Places come from the exact values."""
    return int(exact) if exact.denominator == 1 else round(float(exact), 4)


def describe_line(line: Line, awards: tuple[Fraction, Fraction]) -> AwardedLine:
    return AwardedLine(
        board=line.board,
        ns=line.ns,
        ew=line.ew,
        score_ns=line.score_ns,
        contract=line.contract,
        declarer=line.declarer,
        tricks=line.tricks,
        percentages=list(line.percentages) if line.percentages else None,
        award_ns=figure(awards[0]),
        award_ew=figure(awards[1]),
    )


def describe_standing(standing: Standing) -> PairStanding:
    return PairStanding(
        pair=standing.pair,
        field=standing.field,
        total=figure(standing.total),
        boards=standing.boards,
        percentage=None if standing.percentage is None else figure(standing.percentage),
        factored=None if standing.factored is None else figure(standing.factored),
        place=standing.place,
    )
