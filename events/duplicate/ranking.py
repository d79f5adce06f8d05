"""Ranking the pairs of a session, in exact fractions."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple, TypedDict

from events.duplicate.adjustments import NO_ADJUSTMENTS, Adjustments, Penalty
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
    penalty: Fraction = Fraction()  # in matchpoints or IMPs; it is taken off the percentage or the factored IMPs
    place: int = 0
    is_ranked: bool = True  # those with too few boards are not, and share the place after the last

    @property
    def merit(self) -> Fraction:
        """The figure that decides the pair's place."""
        return next(
            figure for figure in (self.percentage, self.factored, self.total - self.penalty) if figure is not None
        )


class Ranking(NamedTuple):
    awards: list[tuple[Fraction, Fraction]]  # North-South's and East-West's, line by line
    standings: list[Standing]
    tops: list[int]  # at matchpoints, line by line


class WeightedOutcome(TypedDict):
    weight: int  # in per cent
    score_ns: int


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
    score_ew: int | None
    lead: str | None
    weighted: list[WeightedOutcome] | None
    not_played: bool
    repeated: bool
    group: int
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
    penalty: float
    score: float  # whichever figure decides the place
    place: int
    is_ranked: bool


def rank(
    lines: Sequence[Line], formula: Formula, fields: int = 1, adjustments: Adjustments = NO_ADJUSTMENTS
) -> Ranking:
    """Award each line and rank the pairs, in one field or in two."""
    earned = earnings(list(adjustments.grouped(lines)), formula)
    awards = [(ns.award, ew.award) for ns, ew in zip(earned[::2], earned[1::2], strict=True)]
    standings = list(_totals(earned, formula, fields, adjustments.penalties_in_force()))
    placed = _placed(standings, formula, adjustments.minimum_share)
    return Ranking(awards, placed, [one.weight for one in earned[::2]])


def _totals(
    earned: Sequence[Earned], formula: Formula, fields: int, penalties: Sequence[Penalty]
) -> Iterator[Standing]:
    """Add up each pair's awards. A percentage, or factoring, makes up for the boards that a pair sat out."""
    pairs = by_pair(earned)
    most = max(map(len, pairs.values()), default=0)
    top = max((one.weight for one in earned), default=0) if formula.method == MATCHPOINTS else None
    is_factored = formula.method != MATCHPOINTS and VERSIONS[formula.version].factors_imps
    lost = defaultdict[str, Fraction](Fraction)
    for penalty in penalties:
        lost[penalty.pair] += penalty.points(top)
    for pair, own in pairs.items():
        total, tops = sum((one.award for one in own), Fraction()), sum(one.weight for one in own)
        percentage = (100 * (total - lost[pair]) / tops if tops else Fraction(AVERAGE)) if top else None
        factored = total * most / len(own) - lost[pair] if is_factored else None
        # A pair that changed direction for a round stays in the field where it mostly sat.
        field = SIDES[2 * sum(one.side for one in own) > len(own)] if fields == 2 else None
        yield Standing(pair, field, total, len(own), percentage, factored, lost[pair])


def _placed(standings: Sequence[Standing], formula: Formula, minimum_share: int) -> list[Standing]:
    """Give each pair its place within its field, and sort them by it. Those with too few boards come last."""
    needed = minimum_share * max((one.boards for one in standings), default=0)
    placed: list[Standing] = []
    for field in (None, *SIDES):
        entered = [one for one in standings if one.field == field]
        rivals = [one for one in entered if 100 * one.boards >= needed]
        places = places_by({one.pair: TIES[formula.ties].apply(one.merit) for one in rivals})
        entered = [
            one._replace(place=places.get(one.pair, len(rivals) + 1), is_ranked=one.pair in places) for one in entered
        ]
        placed += sorted(entered, key=lambda one: (one.place, len(one.pair), one.pair))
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
        score_ew=line.score_ew,
        lead=line.lead,
        weighted=[WeightedOutcome(weight=weight, score_ns=score) for weight, score in line.weighted or ()] or None,
        not_played=line.not_played,
        repeated=line.repeated,
        group=line.group,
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
        penalty=figure(standing.penalty),
        score=figure(standing.merit),
        place=standing.place,
        is_ranked=standing.is_ranked,
    )
