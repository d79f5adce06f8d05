"""Saying in plain words how a file's session is scored, and where the file's own figures differ."""

from collections.abc import Iterator, Sequence

from events.duplicate.formula import Formula
from events.duplicate.printed import AwardDifference, PairDifference, Printed
from events.wording import Sentence, say

MISSING = "–"


def explain_formula(formula: Formula, printed: Printed, *, differs: bool) -> list[Sentence]:
    if not any(printed):
        verdict = say("The file prints no figures to compare, so the usual convention is used.")
    elif differs:
        verdict = say("No convention gives all of the file’s figures. The nearest is used.")
    else:
        verdict = say("This convention gives the file’s own figures from its scores.")
    return [verdict, *formula.in_words()]


def explain_differences(pairs: Sequence[PairDifference], awards: Sequence[AwardDifference]) -> Iterator[Sentence]:
    for pair in pairs:
        yield say(
            "Pair {pair}: the file gives {stated} and place {stated_place}; "
            "the scores give {figure} and place {place}.",
            **{name: MISSING if value is None else value for name, value in pair.items()},
        )
    for award in awards:
        yield say("Board {board}, {ns} v {ew}: the file gives N-S {stated_ns}, the scores {award_ns}.", **award)
