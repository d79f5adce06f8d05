"""What each side of each line earns: first on its own board, then in the light of the pair's other boards."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from events.duplicate.formula import ROUNDINGS, VERSIONS, Formula
from events.duplicate.lines import AVERAGE, AVERAGE_MINUS, AVERAGE_PLUS, NO_PAIR, Line, is_known
from events.duplicate.methods import AVERAGE_PLUS_IMPS, CONVENTIONS, MATCHPOINTS, in_small_group

LARGEST_SMALL_GROUP = 3
_NEUBERG = CONVENTIONS[MATCHPOINTS]["neuberg"]
_SMALL_GROUP = _NEUBERG._replace(awards=in_small_group)


class Earned(NamedTuple):
    """One pair's result on one board."""

    pair: str
    side: int
    award: Fraction
    weight: int  # of the board in the pair's average: its top at matchpoints, and 1 at IMPs
    artificial: int | None  # the percentage that the director gave in place of a score


_NOTHING = [Earned(NO_PAIR, side, Fraction(), 0, None) for side in (0, 1)]


def earnings(lines: Sequence[Line], formula: Formula) -> list[Earned]:
    """List what North-South and then East-West earn on each line.

    The board that was played most sets how many lines a full board has.
    """
    groups: defaultdict[tuple[int, int, int], list[Line]] = defaultdict(list)
    for line in lines:
        if line.counts:
            groups[line.session, line.board, line.group].append(line)
    plays = Counter((line.session, line.board) for line in lines if line.counts)
    full, version = max(plays.values(), default=0), VERSIONS[formula.version]
    by_group = {
        key: [_earn(group, side, plays[key[:2]], full, formula) for side in (0, 1)] for key, group in groups.items()
    }
    earned: list[Earned] = []
    for line in lines:
        earned += map(next, by_group[line.session, line.board, line.group]) if line.counts else _NOTHING
    if version.counts_board_once:
        earned = list(_first_on_each_board(lines, earned))
    return _with_own_averages(earned, formula) if version.follows_own_average else earned


def _earn(group: Sequence[Line], side: int, plays: int, full: int, formula: Formula) -> Iterator[Earned]:
    """Yield what one side earns on lines that are compared with each other. Their board has `plays` lines in all."""
    rounding, has_top = ROUNDINGS[formula.rounding].apply, formula.method == MATCHPOINTS
    scores: defaultdict[int, Fraction | int] = defaultdict(int)
    for line in group:
        for score, share in line.outcomes(side):
            scores[score] += share
    compared, is_fouled = int(sum(scores.values())), len(group) < plays
    convention = CONVENTIONS[formula.method][formula.convention]
    if is_fouled and has_top:
        convention = _SMALL_GROUP if compared <= LARGEST_SMALL_GROUP and 3 * compared <= plays else _NEUBERG
    # A score that is alone in its group of a fouled board cannot be compared, and so gets average-plus.
    awards = convention.awards(scores, full) if compared > (1 if is_fouled else 0) else {}
    weight = 2 * max(0, (compared if convention.lowers_top else full) - 1) if has_top else 1
    for line in group:
        pair, outcomes = (line.ns, line.ew)[side], line.outcomes(side)
        if outcomes and awards:
            award = sum((awards[score] * share for score, share in outcomes), Fraction())
            yield Earned(pair, side, rounding(award), weight, None)
        else:
            percentage = line.percentages[side] if line.percentages else AVERAGE_PLUS if outcomes else AVERAGE
            award = Fraction(percentage * weight, 100) if has_top else _in_imps(percentage)
            yield Earned(pair, side, rounding(award), weight, percentage)


def _first_on_each_board(lines: Sequence[Line], earned: Sequence[Earned]) -> Iterator[Earned]:
    """Credit a pair with only its first result on each board. A second one can come only from a file."""
    seen = set[tuple[int, int, str]]()
    for index, one in enumerate(earned):
        key = lines[index // 2].session, lines[index // 2].board, one.pair
        yield one._replace(pair=NO_PAIR) if key in seen else one
        seen.add(key)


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
        own = averages.get((one.pair, one.artificial or AVERAGE))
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
