"""Ranking the pairs of a session, in exact fractions."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple, TypedDict

from events.duplicate.lines import Line, is_known
from events.duplicate.methods import Method
from events.games.bridge.calls import SIDES
from events.ranking import places_by


class Standing(NamedTuple):
    pair: str
    field: str | None  # a side, where there are two fields
    total: Fraction
    boards: int
    percentage: Fraction | None
    place: int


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
    place: int


def rank(lines: Sequence[Line], method: Method, fields: int = 1) -> Ranking:
    """Award each line and rank the pairs. The board that was played most sets how many lines a full board has."""
    boards: defaultdict[tuple[int, int], list[Line]] = defaultdict(list)
    for line in lines:
        boards[line.session, line.board].append(line)
    expected = max(map(len, boards.values()), default=0)
    by_score = {
        (key, side): method.awards(scores, expected)
        for key, traveller in boards.items()
        for side in (0, 1)
        if (scores := [score for line in traveller if (score := line.score(side)) is not None])
    }

    def award(line: Line, side: int) -> Fraction:
        score = line.score(side)
        if score is None:
            return method.artificial((line.percentages or (50, 50))[side], expected)
        return by_score[(line.session, line.board), side][score]

    awards = [(award(line, 0), award(line, 1)) for line in lines]
    return Ranking(awards, _standings(lines, awards, method.top(expected) if method.top else 0, fields))


def _standings(lines: Sequence[Line], awards: Sequence[Sequence[Fraction]], top: int, fields: int) -> list[Standing]:
    """Total each pair's awards, and place the pairs within their fields.

    Matchpoints rank by percentage, so that sitting out costs nothing. In IMPs it costs nothing anyway.
    """
    earned: defaultdict[str, list[Fraction]] = defaultdict(list)
    sides: defaultdict[str, list[int]] = defaultdict(list)
    for line, both in zip(lines, awards, strict=True):
        for side, pair in enumerate((line.ns, line.ew)):
            if is_known(pair):
                earned[pair].append(both[side])
                sides[pair].append(side)
    totals = {pair: sum(shares, Fraction()) for pair, shares in earned.items()}
    merits = {pair: 100 * total / (top * len(earned[pair])) if top else total for pair, total in totals.items()}
    # A pair that changed direction for a round stays in the field where it mostly sat.
    field_of = {pair: SIDES[2 * sum(sat) > len(sat)] if fields == 2 else None for pair, sat in sides.items()}
    standings = []
    for field in SIDES if fields == 2 else (None,):
        places = places_by({pair: merit for pair, merit in merits.items() if field_of[pair] == field})
        standings += [
            Standing(pair, field, totals[pair], len(earned[pair]), merits[pair] if top else None, places[pair])
            for pair in sorted(places, key=lambda pair: (places[pair], len(pair), pair))
        ]
    return standings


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
        place=standing.place,
    )
