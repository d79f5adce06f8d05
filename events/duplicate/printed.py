"""The figures that another program printed: which formula gives them, and where they differ from a ranking."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import product
from typing import NamedTuple, TypedDict, TypeVar

from events.duplicate.adjustments import NO_ADJUSTMENTS, Adjustments
from events.duplicate.formula import ROUNDINGS, TIES, VERSIONS, Formula, usual_formula
from events.duplicate.lines import Line
from events.duplicate.methods import CONVENTIONS, MATCHPOINTS
from events.duplicate.ranking import Ranking, figure, rank

MOST_DECIMALS = 4  # any further ones are the noise of another program's arithmetic

Key = TypeVar("Key")


class Printed(NamedTuple):
    awards: Mapping[int, Decimal]  # North-South's, by the index of the line
    percentages: Mapping[str, Decimal] = {}  # by pair, like the rest
    totals: Mapping[str, Decimal] = {}
    places: Mapping[str, int] = {}


class AwardDifference(TypedDict):
    """An award that a file prints, and that is not what its scores give."""

    board: int
    ns: str
    ew: str
    stated_ns: float
    award_ns: float


class PairDifference(TypedDict):
    """A pair whose printed percentage, total or place is not what the scores give."""

    pair: str
    stated: float | None
    figure: float
    stated_place: int | None
    place: int


class Fit(NamedTuple):
    formula: Formula
    ranking: Ranking


def best_fit(
    lines: Sequence[Line], method: str, fields: int, printed: Printed, adjustments: Adjustments = NO_ADJUSTMENTS
) -> Fit:
    """Find the formula of a method that gives the most printed figures. Of those that tie, the usual one is taken."""

    def tried(formula: Formula) -> tuple[tuple[int, ...], Fit]:
        ranking = rank(lines, formula, fields, adjustments)
        return _misses(Fit(formula, ranking), printed), Fit(formula, ranking)

    fewest, best = tried(usual_formula(method))
    for formula in _variations(method):
        if not any(fewest):
            return best
        misses, fit = tried(formula)
        if misses < fewest:
            fewest, best = misses, fit
    return min((tried(best.formula._replace(ties=ties)) for ties in TIES), key=lambda found: found[0])[1]


def _variations(method: str) -> Iterator[Formula]:
    for version, convention, rounding in product(sorted(VERSIONS, reverse=True), CONVENTIONS[method], ROUNDINGS):
        yield Formula(method, version, convention, rounding)


def _misses(fit: Fit, printed: Printed) -> tuple[int, ...]:
    """Count the pairs' figures, the awards, the roundings and the places that a formula misses, in that order.

    Most of a kind must agree for it to count, or a file of handicapped results would pick a formula by chance.
    """
    pairs, awards = _pair_gaps(fit, printed).values(), _award_gaps(fit, printed)[1].values()
    places = [printed.places[one.pair] != one.place for one in fit.ranking.standings if one.pair in printed.places]
    kinds = [gap >= 1 for gap in pairs], [gap >= 1 for gap in awards], [2 * gap > 1 for gap in pairs], places
    return tuple(sum(missed) if 2 * sum(missed) <= len(missed) else len(missed) for missed in kinds)


def _gaps(stated: Mapping[Key, Decimal], exact: Mapping[Key, Fraction]) -> dict[Key, Fraction]:
    """Measure how far off each printed figure is, in units of the last decimal that the file prints.

    A gap under 1 is no difference, since some programs round and others cut.
    """
    decimals = max((-int(value.as_tuple().exponent) for value in stated.values()), default=0)
    scale = 10 ** min(decimals, MOST_DECIMALS)
    return {key: abs(Fraction(value) - exact[key]) * scale for key, value in stated.items() if key in exact}


def _pair_gaps(fit: Fit, printed: Printed) -> dict[str, Fraction]:
    standings = fit.ranking.standings
    shares = _gaps(printed.percentages, {one.pair: one.percentage for one in standings if one.percentage is not None})
    # Some programs print the plain sum of IMPs, and others the factored one.
    plain = _gaps(printed.totals, {one.pair: one.total for one in standings})
    factored = _gaps(printed.totals, {one.pair: one.merit for one in standings})
    return shares or min(factored, plain, key=lambda gaps: sum(gaps.values()))


def _award_gaps(fit: Fit, printed: Printed) -> tuple[int, dict[int, Fraction]]:
    """Measure the gaps of the awards, and give the factor that turns the file's awards into ours.

    North American programs give one matchpoint for a score beaten, not two.
    """
    awards = fit.ranking.awards
    by_factor = [
        (factor, _gaps(printed.awards, {index: awards[index][0] / factor for index in printed.awards}))
        for factor in ((1, 2) if fit.formula.method == MATCHPOINTS else (1,))
    ]
    return min(by_factor, key=lambda found: sum(gap >= 1 for gap in found[1].values()))


def award_differences(lines: Sequence[Line], fit: Fit, printed: Printed) -> list[AwardDifference]:
    factor, gaps = _award_gaps(fit, printed)
    return [
        AwardDifference(
            board=lines[index].board,
            ns=lines[index].ns,
            ew=lines[index].ew,
            stated_ns=figure(Fraction(printed.awards[index]) * factor),
            award_ns=figure(fit.ranking.awards[index][0]),
        )
        for index, gap in gaps.items()
        if gap >= 1
    ]


def pair_differences(fit: Fit, printed: Printed) -> Iterator[PairDifference]:
    gaps = _pair_gaps(fit, printed)
    for one in fit.ranking.standings:
        if gaps.get(one.pair, 0) >= 1 or printed.places.get(one.pair, one.place) != one.place:
            is_share = one.percentage is not None and bool(printed.percentages)
            stated = (printed.percentages if is_share else printed.totals).get(one.pair)
            yield PairDifference(
                pair=one.pair,
                stated=None if stated is None else figure(Fraction(stated)),
                figure=figure(one.merit if is_share or one.percentage is None else one.total),
                stated_place=printed.places.get(one.pair),
                place=one.place,
            )
