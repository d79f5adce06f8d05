"""What each side of each line earns: first on its own board, then in the light of the pair's other boards."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from events.duplicate.formula import ROUNDINGS, VERSIONS, Formula
from events.duplicate.lines import AVERAGE, AVERAGE_MINUS, AVERAGE_PLUS, Line, is_known
from events.duplicate.methods import AVERAGE_PLUS_IMPS, CONVENTIONS, MATCHPOINTS


class Earned(NamedTuple):
    """One pair's result on one board."""

    pair: str
    side: int
    award: Fraction
    weight: int  # of the board in the pair's average: its top at matchpoints, and 1 at IMPs
    artificial: int | None  # the percentage that the director gave in place of a score


def earnings(lines: Sequence[Line], formula: Formula) -> list[Earned]:
    """List what North-South and then East-West earn on each line.

    The board that was played most sets how many lines a full board has.
    """
    boards: defaultdict[tuple[int, int], list[Line]] = defaultdict(list)
    for line in lines:
        boards[line.session, line.board].append(line)
    full = max(map(len, boards.values()), default=0)
    by_board = {key: [_earn(traveller, side, full, formula) for side in (0, 1)] for key, traveller in boards.items()}
    earned = [next(side) for line in lines for side in by_board[line.session, line.board]]
    return _with_own_averages(earned, formula) if VERSIONS[formula.version].follows_own_average else earned


def _earn(traveller: Sequence[Line], side: int, full: int, formula: Formula) -> Iterator[Earned]:
    """Yield what one side earns on each line of a traveller."""
    convention, rounding = CONVENTIONS[formula.method][formula.convention], ROUNDINGS[formula.rounding].apply
    scores = Counter(score for line in traveller if (score := line.score(side)) is not None)
    awards = {score: rounding(award) for score, award in convention.awards(scores, full).items()} if scores else {}
    has_top = formula.method == MATCHPOINTS
    weight = 2 * max(0, (scores.total() if convention.lowers_top else full) - 1) if has_top else 1
    for line in traveller:
        pair, score = (line.ns, line.ew)[side], line.score(side)
        if score is None:
            percentage = line.percentages[side] if line.percentages else AVERAGE
            award = Fraction(percentage * weight, 100) if has_top else _in_imps(percentage)
            yield Earned(pair, side, rounding(award), weight, percentage)
        else:
            yield Earned(pair, side, awards[score], weight, None)


def _in_imps(percentage: int) -> Fraction:
    return Fraction(AVERAGE_PLUS_IMPS * ((percentage > AVERAGE) - (percentage < AVERAGE)))


def _with_own_averages(earned: list[Earned], formula: Formula) -> list[Earned]:
    """Raise average-plus, and lower average-minus, to the pair's average on its other boards (Law 12C2c)."""
    owed = {(one.pair, one.artificial) for one in earned if one.artificial in (AVERAGE_PLUS, AVERAGE_MINUS)}
    pairs = by_pair(earned) if owed else {}
    averages = {
        (pair, given): average(one for one in pairs.get(pair, ()) if one.artificial != given) for pair, given in owed
    }

    def followed(one: Earned) -> Earned:
        own = averages.get((one.pair, one.artificial))
        if own is None:
            return one
        award = ROUNDINGS[formula.rounding].apply(own * one.weight)
        return one._replace(award=max(one.award, award) if one.artificial == AVERAGE_PLUS else min(one.award, award))

    return list(map(followed, earned))


def by_pair(earned: Iterable[Earned]) -> dict[str, list[Earned]]:
    """Group results by pair, leaving out those of unknown pairs."""
    pairs: defaultdict[str, list[Earned]] = defaultdict(list)
    for one in earned:
        pairs[one.pair].append(one)
    return {pair: own for pair, own in pairs.items() if is_known(pair)}


def average(earned: Iterable[Earned]) -> Fraction | None:
    """Give the share of the matchpoints that were to be had, or the IMPs a board. None if nothing was at stake."""
    results = list(earned)
    weight = sum(one.weight for one in results)
    return sum((one.award for one in results), Fraction()) / weight if weight else None
