"""How a result at a table of any game and size becomes season points.

A season pins a formula's name and version. A published version never changes: a new way of counting is a new entry.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from events.refusal import Refusal
from events.standings.events import FormulaSettings
from events.standings.projections import Result
from events.wording import Sentence, quoted, say

# Making a fraction is slow, and a season's scores take few different values.
fraction = lru_cache(maxsize=4096)(Fraction)


class Formula(NamedTuple):
    name: str
    version: int
    points: Callable[[Result, FormulaSettings], Fraction]
    defaults: FormulaSettings  # every setting that it takes
    about: Sentence
    reveals_chips: bool = False  # such figures stay out of publications


def _opponents_beaten(result: Result) -> Fraction:
    return Fraction(result.margin + result.table_size - 1, 2)


def _share(result: Result, settings: FormulaSettings) -> Fraction:
    opponents, top = result.table_size - 1, int(settings["top"])
    return fraction((result.margin + opponents) * top, 2 * opponents) if opponents else Fraction(top, 2)


def _beaten(result: Result, settings: FormulaSettings) -> Fraction:
    return _opponents_beaten(result) + int(settings["base"])


def _ladder(result: Result, settings: FormulaSettings) -> Fraction:
    covered = settings["ladder"][result.place - 1 : result.place - 1 + result.tied]
    return Fraction(sum(covered), result.tied) + int(settings["base"])


FORMULAS: tuple[Formula, ...] = (
    Formula(
        "share",
        1,
        _share,
        {"top": 100},
        say("The share of opponents beaten, a tie counting half. Tables of every size weigh the same."),
    ),
    Formula("beaten", 1, _beaten, {"base": 1}, say("A point for each opponent beaten, and half for each tied with.")),
    Formula(
        "ladder",
        1,
        _ladder,
        {"ladder": [10, 6, 4, 3, 2, 1], "base": 0},
        say("Fixed points for each place. Players who tie share the points of the places that they cover."),
    ),
    Formula("points", 1, lambda result, _: Fraction(result.points), {}, say("The points scored at the table.")),
    Formula("chips", 1, lambda result, _: Fraction(result.chips), {}, say("The chips won at the table."), True),
)


def find_formula(name: str, version: int | None = None) -> Formula:
    """Find the given version of a formula, or else its newest."""
    versions = [formula for formula in FORMULAS if formula.name == name]
    if not versions:
        names = sorted({formula.name for formula in FORMULAS})
        raise Refusal("unknown_formula", "{name} is not one of the formulas: {names}.", name=quoted(name), names=names)
    for formula in versions[::-1]:
        if version in (None, formula.version):
            return formula
    raise Refusal(
        "unknown_formula",
        "Version {version} of the formula {name} needs a newer Cardnight.",
        version=version,
        name=name,
    )
