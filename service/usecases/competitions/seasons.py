"""Seasons among the competitions: a season is the kind that has no plan and takes its nights by date."""

from events.competitions.events import CompetitionRules
from events.competitions.progress import find_competition
from events.competitions.projections import Competition, CompetitionNight
from events.nights.projections import Night
from events.standings.projections import Season
from events.standings.seasons import seasons_on
from service.storage.read import Read
from service.storage.seasons import nights_of_season


def as_competition(log: Read, season: Season) -> Competition:
    """Show a season as a competition of the nights that it has now. Its further rules stay with the season."""
    own, nights = season.rules, [night.id for night in nights_of_season(log, season)]
    rules = CompetitionRules(
        method=own["method"], formula=own["formula"], games=own["games"], best=own["best"], tie_breaks=own["tie_breaks"]
    )
    return Competition(season.id, season.name, nights, rules, plan=None, cancelled=False, settled_ties=[])


def competition_or_season(log: Read, competition_id: str) -> Competition:
    season = log.get(Season, competition_id)
    return as_competition(log, season) if season else find_competition(log, competition_id)


def counting_for(log: Read, night: Night) -> list[str]:
    """List the seasons and competitions to which a night belongs."""
    competitions = (one.competition for one in log.find(CompetitionNight, night=night.id))
    return [*(season.id for season in seasons_on(log, night.date)), *competitions]
