"""Which seasons and rules a club may choose."""

import datetime
from collections.abc import Iterable, Sequence
from typing import NotRequired, TypedDict

from events.games.registry import find_game
from events.log.projection import Facts
from events.refusal import NotFound, Refusal
from events.standings.events import FormulaSettings, PinnedFormula, SeasonRules, SeasonSet
from events.standings.projections import Season
from events.standings.season_formulas import find_formula
from events.weekdays import WEEKDAYS, checked_weekday
from events.wording import quoted

SUM, AVERAGE, BEST = "sum", "average", "best"
# The version of how nights are combined and ties broken, which a season pins as it does its formula.
METHOD = 1
MOST_NIGHTS, MOST_POINTS, LONGEST_LADDER = 1000, 1_000_000, 200
PER_NIGHT, TOTALS = (SUM, AVERAGE, BEST), (SUM, AVERAGE)


class ChosenFormula(FormulaSettings):
    name: str
    version: NotRequired[int]


class ChosenRules(TypedDict, total=False):
    """The rules that a director states for a season. The others are inherited."""

    formula: ChosenFormula
    games: list[str] | None
    per_night: str
    best: int | None
    of: int | None
    total: str
    minimum_nights: int
    guests: bool
    tie_breaks: list[str]


def _pinned_formula(chosen: ChosenFormula) -> PinnedFormula:
    """Fill in a formula's version and its default settings."""
    formula = find_formula(chosen["name"], chosen.get("version"))
    for setting in sorted(chosen.keys() - {"name", "version", *formula.defaults}):
        raise Refusal("unknown_setting", "The formula {name} takes no `{field}`.", name=formula.name, field=setting)
    return {**formula.defaults, **chosen, "version": formula.version}


DEFAULT_RULES = SeasonRules(
    method=METHOD,
    formula=_pinned_formula({"name": "share"}),
    games=None,
    per_night=AVERAGE,
    best=None,
    of=None,
    total=SUM,
    minimum_nights=0,
    guests=False,
    tie_breaks=["best_night", "wins"],
)


def find_season(facts: Facts, season_id: str) -> Season:
    season = facts.get(Season, season_id)
    if season is None:
        raise NotFound("unknown_season", "This club has no season {id}.", id=quoted(season_id))
    return season


def all_seasons(facts: Facts) -> list[Season]:
    return sorted(facts.find(Season), key=lambda season: (season.starts, season.id))


def seasons_on(facts: Facts, date: str) -> list[Season]:
    """List the seasons that take the nights of a date: those of its weekday first, and then the first opened."""
    found = (season for season in facts.find(Season) if season.takes(date))
    return sorted(found, key=lambda season: (season.weekday is None, season.id))


def main_season(facts: Facts, date: str) -> Season | None:
    return next(iter(seasons_on(facts, date)), None)


def sharing_nights(facts: Facts, season: Season) -> list[Season]:
    """List the other seasons that would take some of the same nights."""
    return [other for other in facts.find(Season) if other.id != season.id and _share_a_date(season, other)]


def _share_a_date(one: Season, other: Season) -> bool:
    first = datetime.date.fromisoformat(max(one.starts, other.starts))
    days = (datetime.date.fromisoformat(min(one.ends, other.ends)) - first).days + 1
    week = (str(first + datetime.timedelta(day)) for day in range(min(days, len(WEEKDAYS))))
    return any(one.takes(date) and other.takes(date) for date in week)


def season_data(starts: str, ends: str, weekday: int | None, rules: SeasonRules) -> SeasonSet:
    if ends < starts:
        raise Refusal("ends_before_start", "A season cannot end before it starts.").adding(field="ends")
    data = SeasonSet(starts=starts, ends=ends, rules=rules)
    if day := checked_weekday(weekday):
        data["weekday"] = day
    return data


def pinned_rules(inherited: SeasonRules, chosen: ChosenRules) -> SeasonRules:
    """Lay the chosen rules over the inherited ones, and check them.

    Every rule is spelt out, so that no later default can rescore the season.
    """
    formula = chosen.get("formula") or ChosenFormula(name=inherited["formula"]["name"])
    if formula["name"] == inherited["formula"]["name"]:
        formula = {**inherited["formula"], **formula}
    rules: SeasonRules = {**inherited, **chosen, "formula": _pinned_formula(formula)}
    if rules["games"] is not None:
        rules["games"] = sorted({find_game(game).name for game in rules["games"]})
    rules["tie_breaks"] = list(dict.fromkeys(rules["tie_breaks"]))
    _must_be_in_range(rules)
    if rules["games"] == []:
        raise Refusal("no_games", "Choose at least one game that counts.").adding(field="games")
    must_be_among("per_night", [rules["per_night"]], PER_NIGHT)
    must_be_among("total", [rules["total"]], TOTALS)
    return rules


def must_be_among(field: str, chosen: Iterable[str], known: Sequence[str]) -> None:
    for value in chosen:
        if value not in known:
            raise Refusal(
                "unknown_choice", "{value} is not one of: {choices}.", value=quoted(value), choices=known
            ).adding(field=field)


def _must_be_in_range(rules: SeasonRules) -> None:
    formula, of = rules["formula"], rules["of"]
    ladder = formula.get("ladder", [0])
    if not 0 < len(ladder) <= LONGEST_LADDER:
        raise Refusal("out_of_range", "Give points for 1 to {most} places.", most=LONGEST_LADDER).adding(field="ladder")
    must_be_between("best", 1, MOST_NIGHTS, rules["best"])
    must_be_between("of", 1, MOST_NIGHTS, of)
    must_be_between("minimum_nights", 0, MOST_NIGHTS, rules["minimum_nights"])
    must_be_between("top", 1, MOST_POINTS, formula.get("top"))
    must_be_between("base", 0, MOST_POINTS, formula.get("base"))
    must_be_between("ladder", 0, MOST_POINTS, *ladder)
    for field, count in (("best", rules["best"]), ("minimum_nights", rules["minimum_nights"])):
        if of and (count or 0) > of:
            raise Refusal(
                "out_of_range", "{count} is more nights than the season has: {of}.", count=count, of=of
            ).adding(field=field)


def must_be_between(field: str, least: int, most: int, *figures: int | None) -> None:
    if any(not least <= figure <= most for figure in figures if figure is not None):
        raise Refusal("out_of_range", "Give a number from {least} to {most}.", least=least, most=most).adding(
            field=field
        )
