"""When a night takes entries, who is at it, and what it plays."""

from collections.abc import Iterable

from events.duplicate.projections import counted_of
from events.games.registry import find_game
from events.log.projection import Facts
from events.nights.events import HouseRules, PlayersCheckedIn
from events.nights.projections import Attendance, Night
from events.refusal import NotFound, Refusal
from events.roster.players import current_id, current_player, merged_ids
from events.roster.projections import GUEST, Player
from events.standings.projections import Result
from events.tables.projections import TableRow
from events.wording import quoted


def find_night(facts: Facts, night_id: str) -> Night:
    night = facts.get(Night, night_id)
    if night is None:
        raise NotFound("unknown_night", "This club has no night {id}.", id=quoted(night_id))
    return night


def must_be_open(facts: Facts, night_id: str) -> Night:
    night = facts.get(Night, night_id)
    if night is None:
        raise Refusal("unknown_night", "This club has no night {id}.", id=quoted(night_id)).adding(field="night")
    if must_not_be_cancelled(night).closed_at is not None:
        raise Refusal("night_closed", "The night of {date} is closed. A director can reopen it.", date=night.date)
    return night


def must_not_be_cancelled(night: Night) -> Night:
    if night.cancelled_at is not None:
        raise Refusal(
            "night_cancelled", "The night of {date} was cancelled. A director can restore it.", date=night.date
        )
    return night


def find_open_night(facts: Facts, night_id: str) -> Night:
    """Get a night whose id came in a request's path, and refuse it if it is closed."""
    return must_be_open(facts, find_night(facts, night_id).id)


def visit_of(facts: Facts, night_id: str, player_id: str) -> Attendance | None:
    """Find a player's attendance at a night, following merges.

    Of several, prefer one who has not left, and then one with a recorded fee.
    """
    visits = (facts.get(Attendance, night_id, known) for known in merged_ids(facts, current_id(facts, player_id)))
    return min(filter(None, visits), key=lambda visit: (visit.left_at is not None, not visit.fee), default=None)


def visits(facts: Facts, night_id: str) -> dict[str, Attendance]:
    """Map the current id of everyone who came to their attendance, in order of arrival."""
    found = sorted(facts.find(Attendance, night=night_id), key=lambda visit: visit.arrived_at)
    facts.get_many(Player, (visit.player for visit in found))  # at once, since each is looked up below
    return {current_id(facts, visit.player): visit_of(facts, night_id, visit.player) or visit for visit in found}


def nights_attended(facts: Facts, ids: Iterable[str]) -> list[Night]:
    """List the nights to which any of these ids came, oldest first. Cancelled nights are left out."""
    nights = facts.get_many(Night, {visit.night for known in ids for visit in facts.find(Attendance, player=known)})
    held = [night for night in nights.values() if night.cancelled_at is None]
    return sorted(held, key=lambda night: (night.date, night.id))


def still_here(facts: Facts, night_id: str) -> list[str]:
    """List those who have come and not left, in order of arrival."""
    return [player for player, visit in visits(facts, night_id).items() if visit.left_at is None]


def arrival_data(facts: Facts, night: Night, players: Iterable[str]) -> PlayersCheckedIn | None:
    """Build the check-in of those players who have not come yet or have left. Return None if all are here."""
    arriving = []
    for player in players:
        visit = visit_of(facts, night.id, player)
        if visit is None or visit.left_at is not None:
            arriving.append(visit.player if visit else current_id(facts, player))
    guests = [player for player in arriving if current_player(facts, player).status_on(night.date) == GUEST]
    return PlayersCheckedIn(players=arriving, guests=guests) if arriving else None


def companies(facts: Facts, night_id: str, *, with_ranking: bool = False) -> dict[str, set[str]]:
    """Map each table of a night to those who sat at it, including tables of which only results were entered.

    A duplicate ranking is no table, since its players need not have met.
    """
    left_out = () if with_ranking else counted_of(facts, night_id).results.values()
    seated = {table.id: set(table.players) for table in facts.find(TableRow, night=night_id)}
    for result in facts.find(Result, night=night_id):
        if result.table_id not in left_out:
            seated.setdefault(result.table_id, set()).add(result.player)
    return seated


def tables_in_play(facts: Facts, night_id: str) -> list[TableRow]:
    return [table for table in facts.find(TableRow, night=night_id) if table.is_in_play]


def house_rules(night: Night, game: str) -> HouseRules:
    """Return the options and chip value at which a night plays a game."""
    return rules_among(night.settings["games"], game)


def rules_among(games: Iterable[HouseRules], game: str) -> HouseRules:
    """Pick one game's house rules from a list. A game that is not listed gets its own defaults."""
    usual = HouseRules(game=game, options={**find_game(game).options.defaults}, chip_value=1)
    return next((rules for rules in games if rules["game"] == game), usual)
