"""The races of seasons and competitions, from published figures alone."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import isclose
from typing import NamedTuple

from service.pages.templating import _
from service.pages.visitor import visitor
from service.usecases.competitions.replies import PublishedCompetition, SheetRow, SheetStage
from service.usecases.standings.seasons import LEADERS

ROUNDING = 0.01  # the most by which a published figure may be off


class Race(NamedTuple):
    title: str
    labels: list[str]
    series: list[tuple[str, list[float | None]]]


def race_by_night(
    leaders: Sequence[tuple[str, str]], scores: Sequence[tuple[str, Mapping[str, str | None]]]
) -> list[Race]:
    """Follow the leaders, each a key and a name, through the scores of each date. Chips are never published."""
    series = [(name, [_figure(then.get(key)) for _date, then in scores]) for key, name in leaders[:LEADERS]]
    if len(scores) < 2 or all(value is None for _name, values in series for value in values):
        return []
    labels = [visitor().language.date(date, "d MMM") for date, _then in scores]
    return [Race(_("The leaders' race, night by night"), labels, series)]


def competition_races(versions: Sequence[PublishedCompetition]) -> list[Race]:
    """Give the races of the last of these versions: by round if it has rounds, or else from version to version."""
    shown = versions[-1]
    if shown["stages"]:
        return [_by_round(stage) for stage in shown["stages"] if len(stage["rounds"]) > 1 and _adds_up(stage)]
    by_date = {
        one["dates"][-1]: {row["players"][0]: row["score"] for row in one["standings"]}
        for one in versions
        if one["dates"] and one["dates"][-1] in shown["dates"]
    }
    return race_by_night([(row["players"][0], row["name"]) for row in shown["standings"]], sorted(by_date.items()))


def _by_round(stage: SheetStage) -> Race:
    series = [(row["name"], list[float | None](_running(row))) for row in stage["rows"][:LEADERS]]
    return Race(_("The leaders' race, round by round"), list(map(str, stage["rounds"])), series)


def _adds_up(stage: SheetStage) -> bool:
    """Tell whether the totals are the sums of the rounds, since otherwise running sums would mislead."""
    return bool(stage["rows"]) and all(
        row["score"] is not None
        and len(row["rounds"]) == len(stage["rounds"])
        and isclose(_running(row)[-1], float(row["score"]), abs_tol=ROUNDING * (len(row["rounds"]) + 1))
        for row in stage["rows"][:LEADERS]
    )


def _running(row: SheetRow) -> list[float]:
    return list(accumulate((float(score or 0) for score in row["rounds"]), initial=float(row["carried"] or 0)))[1:]


def _figure(score: str | None) -> float | None:
    return None if score is None else float(score)
