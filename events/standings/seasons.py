"""Which seasons and rules a club may choose."""

from collections.abc import Iterable, Sequence

from events.games.registry import find_game
from events.log.projection import Facts
from events.refusal import NotFound, Refusal
from events.standings.projections import Season
from events.standings.season_formulas import find_formula
from events.wording import Json, quoted

SUM, AVERAGE, BEST = "sum", "average", "best"
# The version of how nights are combined and ties broken, which a season pins as it does its formula.
METHOD = 1
MOST_NIGHTS, MOST_POINTS, LONGEST_LADDER = 1000, 1_000_000, 200
PER_NIGHT, TOTALS = (SUM, AVERAGE, BEST), (SUM, AVERAGE)
_RANGES = {
    "best": (1, MOST_NIGHTS),
    "of": (1, MOST_NIGHTS),
    "minimum_nights": (0, MOST_NIGHTS),
    "top": (1, MOST_POINTS),
    "base": (0, MOST_POINTS),
    "ladder": (0, MOST_POINTS),
}
DEFAULT_RULES: Json = {
    "method": METHOD,
    "formula": {"name": "share"},
    "games": None,
    "per_night": AVERAGE,
    "best": None,
    "of": None,
    "total": SUM,
    "minimum_nights": 0,
    "guests": False,
    "tie_breaks": ["best_night", "wins"],
}


def find_season(facts: Facts, season_id: str) -> Season:
    season = facts.get(Season, season_id)
    if season is None:
        raise NotFound("unknown_season", "This club has no season {id}.", id=quoted(season_id))
    return season


def all_seasons(facts: Facts) -> list[Season]:
    return sorted(facts.find(Season), key=lambda season: season.starts)


def season_on(facts: Facts, date: str) -> Season | None:
    return next((season for season in facts.find(Season) if season.starts <= date <= season.ends), None)


def must_be_free(facts: Facts, starts: str, ends: str, own_id: str | None = None) -> None:
    """A night belongs to the one season in which its date falls."""
    if ends < starts:
        raise Refusal("ends_before_start", "A season cannot end before it starts.").adding(field="ends")
    for other in facts.find(Season):
        if other.id != own_id and other.starts <= ends and starts <= other.ends:
            raise Refusal(
                "seasons_overlap",
                "Another season runs from {starts} to {ends}. Choose dates outside it, or change its dates first.",
                starts=other.starts,
                ends=other.ends,
            )


def pinned_rules(inherited: Json, chosen: Json) -> Json:
    """Every rule spelt out, so that no later default can rescore the season."""
    rules = inherited | chosen
    rules["formula"] = _pinned_formula(inherited["formula"], chosen.get("formula", {}))
    if rules["games"] is not None:
        rules["games"] = sorted({find_game(game).name for game in rules["games"]})
    rules["tie_breaks"] = list(dict.fromkeys(rules["tie_breaks"]))
    _must_be_in_range(rules | rules["formula"])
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


def _must_be_in_range(figures: Json) -> None:
    if not 0 < len(figures.get("ladder", [0])) <= LONGEST_LADDER:
        raise Refusal("out_of_range", "Give points for 1 to {most} places.", most=LONGEST_LADDER).adding(field="ladder")
    for field, (least, most) in _RANGES.items():
        given = figures.get(field)
        if any(not least <= one <= most for one in (given if isinstance(given, list) else [given]) if one is not None):
            raise Refusal("out_of_range", "Give a number from {least} to {most}.", least=least, most=most).adding(
                field=field
            )
    for field in ("best", "minimum_nights"):
        if figures["of"] and (figures[field] or 0) > figures["of"]:
            raise Refusal(
                "out_of_range",
                "{count} is more nights than the season has: {of}.",
                count=figures[field],
                of=figures["of"],
            ).adding(field=field)


def _pinned_formula(inherited: Json, chosen: Json) -> Json:
    given = inherited | chosen if chosen.get("name") in (None, inherited["name"]) else chosen
    formula = find_formula(given["name"], given.get("version"))
    for setting in sorted(given.keys() - {"name", "version", *formula.defaults}):
        raise Refusal("unknown_setting", "The formula {name} takes no `{field}`.", name=formula.name, field=setting)
    return formula.defaults | given | {"version": formula.version}
