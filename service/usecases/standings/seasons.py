"""Opening and changing seasons, and following one."""

import datetime

from events.games.registry import find_game
from events.log.projection import existing
from events.nights.projections import Night
from events.roster.players import current_id, find_player, merged_ids
from events.standings.events import SEASON_CHANGED, SEASON_OPENED, SeasonRules, SeasonSet
from events.standings.projections import Season
from events.standings.season_formulas import FORMULAS
from events.standings.season_table import TIE_BREAKS, in_decimals, race, season_table
from events.standings.seasons import (
    DEFAULT_RULES,
    METHOD,
    ChosenRules,
    all_seasons,
    find_season,
    must_be_among,
    must_be_free,
    pinned_rules,
)
from events.texts import clean_name, clean_note
from service.storage.append import Write
from service.storage.read import Read
from service.storage.seasons import results_of
from service.usecases.callers import ADMIN, DIRECTOR, PLAYER, STAFF
from service.usecases.club.settings import club_today
from service.usecases.context import Context, command, query
from service.usecases.paging import PAGE_SIZE, Page, slice_of
from service.usecases.replies import Appended, Created
from service.usecases.roster.names import NAMELESS
from service.usecases.standings.replies import (
    FormulaChoice,
    PlayerResult,
    PlayerSeason,
    RaceLine,
    SeasonChoices,
    SeasonDetails,
    SeasonRace,
    TieBreakChoice,
)
from service.usecases.standings.standings import season_results, season_row


@command(ADMIN, DIRECTOR)
def open_season(
    _context: Context,
    log: Write,
    name: str,
    starts: datetime.date,
    ends: datetime.date,
    rules: ChosenRules | None = None,
) -> Created:
    """Open a season. Rules that are left out are copied from the season before."""
    first, last = starts.isoformat(), ends.isoformat()
    must_be_free(log, first, last)
    earlier = [season for season in all_seasons(log) if season.ends < first]
    inherited = earlier[-1].rules | {"method": METHOD} if earlier else DEFAULT_RULES
    data = SeasonSet(starts=first, ends=last, rules=_checked_rules(inherited, rules))
    return {"id": log.append(log.new_id("s"), SEASON_OPENED, data, {"name": clean_name(name)}).stream}


@command(ADMIN, DIRECTOR)
def change_season(
    _context: Context,
    log: Write,
    season_id: str,
    reason: str,
    name: str | None = None,
    starts: datetime.date | None = None,
    ends: datetime.date | None = None,
    rules: ChosenRules | None = None,
) -> Appended:
    """Change a season's name, dates or rules. This rescores that season, and no other."""
    season = find_season(log, season_id)
    first, last = str(starts or season.starts), str(ends or season.ends)
    must_be_free(log, first, last, season.id)
    data = SeasonSet(starts=first, ends=last, rules=_checked_rules(season.rules, rules))
    texts = {"name": None if name is None else clean_name(name), "reason": clean_note(reason)}
    return {"position": log.append(season.id, SEASON_CHANGED, data, texts).position}


@query(*STAFF, PLAYER)
def list_seasons(_context: Context, log: Read, after: str | None = None, limit: int = PAGE_SIZE) -> Page[SeasonDetails]:
    """List the seasons, the latest first."""
    return slice_of([_described(log, season) for season in reversed(all_seasons(log))], after, limit)


@query(*STAFF, PLAYER)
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
def season_race(_context: Context, log: Read, season_id: str, game: str | None = None) -> SeasonRace:
    """Give each player's score and place after every night, the leader first. Both are null until they play."""
    season = find_season(log, season_id)
    nights = season_results(log, season, None if game is None else find_game(game).name)
    tables = [{entrant.player: entrant for entrant in table} for table in race(season.rules, nights)]
    lines: list[RaceLine] = [
        {
            "player": player,
            "scores": [float(in_decimals(table[player].score)) if player in table else None for table in tables],
            "places": [table[player].place if player in table else None for table in tables],
        }
        for player in (tables[-1] if tables else ())
    ]
    return {"nights": [{"night": night.night, "date": night.date} for night in nights], "players": lines}


@query(*STAFF, PLAYER)
def player_season(context: Context, log: Read, player_id: str, season_id: str | None = None) -> PlayerSeason:
    """Show one player's row in a season, which by default is the latest that has begun."""
    context.caller.must_reach_player(player_id)
    player = current_id(log, find_player(log, player_id).id)
    season = _latest_begun(context, log) if season_id is None else find_season(log, season_id)
    if season is None:
        return {"season": None, "standing": None, "ranked": 0}
    table = season_table(season.rules, season_results(log, season))
    own = next(
        (season_row(log, season, entrant, context.translate) for entrant in table if entrant.player == player), None
    )
    return {"season": _described(log, season), "standing": own, "ranked": sum(bool(one.place) for one in table)}


@query(*STAFF, PLAYER)
def player_results(
    context: Context, log: Read, player_id: str, after: str | None = None, limit: int = PAGE_SIZE
) -> Page[PlayerResult]:
    """List one player's results, the latest first."""
    context.caller.must_reach_player(player_id)
    ids = merged_ids(log, current_id(log, find_player(log, player_id).id))
    rows = [
        PlayerResult(
            table=result.table_id,
            date=existing(log, Night, result.night).date,
            night=result.night,
            game=result.game,
            place=result.place,
            table_size=result.table_size,
            points=result.points,
            chips=result.chips,
        )
        for player in ids
        for result in results_of(log, player)
    ]
    # An id's first letter tells its kind, and the rest its age.
    return slice_of(sorted(rows, key=lambda row: (row["date"], row["table"][1:]), reverse=True), after, limit)


def _checked_rules(inherited: SeasonRules, chosen: ChosenRules | None) -> SeasonRules:
    rules = pinned_rules(inherited, chosen or {})
    must_be_among("tie_breaks", rules["tie_breaks"], list(TIE_BREAKS))
    return rules


def _latest_begun(context: Context, log: Read) -> Season | None:
    today = club_today(context, log).isoformat()
    return next((season for season in reversed(all_seasons(log)) if season.starts <= today), None)


def _described(log: Read, season: Season) -> SeasonDetails:
    return SeasonDetails(
        id=season.id,
        name=log.text(season.name) or NAMELESS,
        starts=season.starts,
        ends=season.ends,
        rules=season.rules,
        version=season.version,
    )
