"""Opening and changing seasons, and following one."""

import datetime
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from types import EllipsisType

from events.games.registry import find_game
from events.nights.projections import Attendance
from events.roster.players import current_id, find_player, merged_ids
from events.standings.events import SEASON_CHANGED, SEASON_OPENED, SeasonRules
from events.standings.projections import Season, Total
from events.standings.season_formulas import FORMULAS
from events.standings.season_race import race
from events.standings.season_table import (
    TIE_BREAKS,
    NightResults,
    ScoredNights,
    in_decimals,
    rests_on_points,
    season_table,
)
from events.standings.seasons import (
    DEFAULT_RULES,
    METHOD,
    ChosenRules,
    all_seasons,
    find_season,
    must_be_among,
    pinned_rules,
    season_data,
    sharing_nights,
)
from events.texts import clean_name, clean_note
from events.wording import say
from service.storage.append import Write
from service.storage.read import Read
from service.storage.seasons import nights_between
from service.usecases.callers import ADMIN, DIRECTOR, PLAYER, RESULTS, STAFF
from service.usecases.club.settings import club_today
from service.usecases.context import Context, command, query
from service.usecases.doubts import Doubt, Warned, heed
from service.usecases.duplicate.running_scores import hidden_results
from service.usecases.paging import PAGE_SIZE, Page, slice_of
from service.usecases.replies import Appended, Created
from service.usecases.roster.names import NAMELESS
from service.usecases.standings.figures import remembered_table
from service.usecases.standings.replies import (
    FormulaChoice,
    PlayerSeason,
    RaceLine,
    SeasonChoices,
    SeasonDetails,
    SeasonRace,
    SeasonRow,
    TieBreakChoice,
)
from service.usecases.standings.standings import season_results, season_row

LEADERS = 6  # the lines in a chart of a race


class OpenedSeason(Created, Warned):
    pass


class ChangedSeason(Appended, Warned):
    pass


@command(ADMIN, DIRECTOR)
def open_season(
    context: Context,
    log: Write,
    name: str,
    starts: datetime.date,
    ends: datetime.date,
    rules: ChosenRules | None = None,
    weekday: int | None = None,
) -> OpenedSeason:
    """Open a season. Rules that are left out are copied from the season before, of the same weekday if there is one."""
    earlier = [season for season in all_seasons(log) if season.ends < starts.isoformat()]
    earlier = [season for season in earlier if season.weekday == weekday] or earlier
    inherited = earlier[-1].rules | {"method": METHOD} if earlier else DEFAULT_RULES
    data = season_data(starts.isoformat(), ends.isoformat(), weekday, _checked_rules(inherited, rules))
    opened = log.append(log.new_id("s"), SEASON_OPENED, data, {"name": clean_name(name)})
    doubts = [*_overlap(sharing_nights(log, find_season(log, opened.stream))), *_unlike_games(log, data["rules"])]
    return {"id": opened.stream, **heed(context, doubts)}


@command(ADMIN, DIRECTOR)
def change_season(
    context: Context,
    log: Write,
    season_id: str,
    reason: str,
    name: str | None = None,
    starts: datetime.date | None = None,
    ends: datetime.date | None = None,
    rules: ChosenRules | None = None,
    weekday: int | EllipsisType | None = ...,
) -> ChangedSeason:
    """Change a season's name, dates, weekday or rules. This rescores that season, and no other."""
    season = find_season(log, season_id)
    first, last = str(starts or season.starts), str(ends or season.ends)
    day = season.weekday if weekday is ... else weekday
    data = season_data(first, last, day, _checked_rules(season.rules, rules))
    texts = {"name": None if name is None else clean_name(name), "reason": clean_note(reason)}
    shared = sharing_nights(log, season)
    position = log.append(season.id, SEASON_CHANGED, data, texts).position
    doubts = list(_overlap(one for one in sharing_nights(log, find_season(log, season.id)) if one not in shared))
    doubts += () if any(_unlike_games(log, season.rules)) else _unlike_games(log, data["rules"])
    return {"position": position, **heed(context, doubts)}


@query(*STAFF, PLAYER, RESULTS)
def list_seasons(_context: Context, log: Read, after: str | None = None, limit: int = PAGE_SIZE) -> Page[SeasonDetails]:
    """List the seasons, the latest first."""
    return slice_of([_described(log, season) for season in reversed(all_seasons(log))], after, limit)


@query(*STAFF, PLAYER, RESULTS)
def show_season(_context: Context, log: Read, season_id: str) -> SeasonDetails:
    return _described(log, find_season(log, season_id))


@query(*STAFF)
def season_choices(context: Context, _log: Read) -> SeasonChoices:
    """List the formulas, tie-breaks and defaults that a form for a season's rules can offer."""
    formulas = [
        FormulaChoice(name=name, version=version, settings=defaults, about=about.render(translate=context.translate))
        for name, version, _, defaults, about, _ in FORMULAS
    ]
    tie_breaks = [
        TieBreakChoice(name=name, about=tie_break.about.render(translate=context.translate))
        for name, tie_break in TIE_BREAKS.items()
    ]
    return {"formulas": formulas, "tie_breaks": tie_breaks, "defaults": pinned_rules(DEFAULT_RULES, {})}


@query(*STAFF)
def season_race(context: Context, log: Read, season_id: str, game: str | None = None) -> SeasonRace:
    """Give each player's score and place after every night, the leader first. Both are null until they play."""
    season = find_season(log, season_id)
    return _race_of(season.rules, _seen_results(context, log, season, game), {})


@query(*STAFF)
def follow_season(
    context: Context, log: Read, season_id: str, game: str | None = None
) -> tuple[list[SeasonRow], SeasonRace]:
    """Give a season's table and the race of its leaders, from one reading. The explanations do not list the nights."""
    season = find_season(log, season_id)
    nights, scored = _seen_results(context, log, season, game), ScoredNights()
    table = season_table(season.rules, nights, scored)
    rows = [season_row(log, season.rules, entrant, context.translate, lists_nights=False) for entrant in table]
    return rows, _race_of(season.rules, nights, scored, LEADERS)


def _race_of(
    rules: SeasonRules, nights: Sequence[NightResults], scored: ScoredNights, most: int | None = None
) -> SeasonRace:
    tables = list(race(rules, nights, scored))
    lines: list[RaceLine] = [
        {
            "player": player,
            "scores": [float(in_decimals(table[player].score)) if player in table else None for table in tables],
            "places": [table[player].place if player in table else None for table in tables],
        }
        for player in islice(tables[-1] if tables else (), most)
    ]
    return {"nights": [{"night": night.night, "date": night.date} for night in nights], "players": lines}


@query(*STAFF, PLAYER)
def player_season(context: Context, log: Read, player_id: str, season_id: str | None = None) -> PlayerSeason:
    """Show one player's row in a season, which by default is the latest that has begun.

    Of several that run side by side, it is the one in which they last played.
    """
    context.caller.must_reach_player(player_id)
    player = current_id(log, find_player(log, player_id).id)
    season = _current_season(context, log, player) if season_id is None else find_season(log, season_id)
    if season is None:
        return {"season": None, "standing": None, "ranked": 0}
    table = remembered_table(season, _seen_results(context, log, season))
    own = next(
        (season_row(log, season.rules, entrant, context.translate) for entrant in table if entrant.player == player),
        None,
    )
    return {"season": _described(log, season), "standing": own, "ranked": sum(bool(one.place) for one in table)}


def _seen_results(context: Context, log: Read, season: Season, game: str | None = None) -> list[NightResults]:
    """Collect a season's results, without any duplicate ranking that the caller may not see yet."""
    nights = season_results(log, season, None if game is None else find_game(game).name)
    hidden = hidden_results(context, log, (night.night for night in nights))
    seen = (night._replace(results=[one for one in night.results if one.table_id not in hidden]) for night in nights)
    return [night for night in seen if night.results]


def _checked_rules(inherited: SeasonRules, chosen: ChosenRules | None) -> SeasonRules:
    rules = pinned_rules(inherited, chosen or {})
    must_be_among("tie_breaks", rules["tie_breaks"], list(TIE_BREAKS))
    return rules


def _unlike_games(log: Read, rules: SeasonRules) -> Iterator[Doubt]:
    """Doubt rules that would add one game's points to another's, among the games that the club plays."""
    scored = {total.game for total in log.find(Total) if total.points}
    if rests_on_points(rules) and len(scored.intersection(rules["games"] or scored)) > 1:
        sentence = say(
            "These rules add up the points of different games, which are not alike. "
            "Count only one game that is played for points, or go by places."
        )
        yield Doubt("unlike_points", sentence)


def _overlap(others: Iterable[Season]) -> Iterator[Doubt]:
    if other := next(iter(others), None):
        sentence = say(
            "Another season runs from {starts} to {ends}. Some nights will count in both.",
            starts=other.starts,
            ends=other.ends,
        )
        yield Doubt("seasons_overlap", sentence)


def _current_season(context: Context, log: Read, player: str) -> Season | None:
    today = club_today(context, log).isoformat()
    begun = [season for season in all_seasons(log) if season.starts <= today]
    begun = [season for season in begun if today <= season.ends] or begun
    side_by_side = [season for season in begun if season.ends >= begun[-1].starts]
    if len(side_by_side) > 1:
        side_by_side.sort(key=lambda season: season.weekday is None)
        first, last = min(one.starts for one in side_by_side), max(one.ends for one in side_by_side)
        ids = merged_ids(log, player)
        for night in reversed(nights_between(log, first, last)):
            own = next((season for season in side_by_side if season.takes(night.date)), None)
            if own and any(log.get(Attendance, night.id, known) for known in ids):
                return own
    return begun[-1] if begun else None


def _described(log: Read, season: Season) -> SeasonDetails:
    return SeasonDetails(
        id=season.id,
        name=log.text(season.name) or NAMELESS,
        starts=season.starts,
        ends=season.ends,
        rules=season.rules,
        version=season.version,
        weekday=season.weekday,
    )
