"""When a night takes entries, who is at it, and what it plays."""

from collections.abc import Iterable

from events.games.registry import find_game
from events.log.projection import Facts
from events.nights.projections import Attendance, Night
from events.refusal import NotFound, Refusal
from events.roster.players import current_id, current_player, merged_ids
from events.roster.projections import GUEST, Player
from events.standings.projections import Result
from events.tables.projections import TableRow
from events.wording import Json, quoted


def find_night(facts: Facts, night_id: str) -> Night:
    night = facts.get(Night, night_id)
    if night is None:
        raise NotFound("unknown_night", "This club has no night {id}.", id=quoted(night_id))
    return night


def must_be_open(facts: Facts, night_id: str) -> Night:
    night = facts.get(Night, night_id)
    if night is None:
        raise Refusal("unknown_night", "This club has no night {id}.", id=quoted(night_id)).adding(field="night")
    if night.closed_at is not None:
        raise Refusal("night_closed", "The night of {date} is closed. A director can reopen it.", date=night.date)
    return night


def find_open_night(facts: Facts, night_id: str) -> Night:
    """The night that a path names, if it takes entries."""
    return must_be_open(facts, find_night(facts, night_id).id)


def visit_of(facts: Facts, night_id: str, player_id: str) -> Attendance | None:
    """A player's attendance, under their own id or one that has been merged into it. A recorded fee counts first."""
    visits = (facts.get(Attendance, night_id, known) for known in merged_ids(facts, current_id(facts, player_id)))
    return min(filter(None, visits), key=lambda visit: (visit.left_at is not None, not visit.fee), default=None)


def visits(facts: Facts, night_id: str) -> dict[str, Attendance]:
    """Everyone who came, in order of arrival, by the id that they now count as."""
    found = sorted(facts.find(Attendance, night=night_id), key=lambda visit: visit.arrived_at)
    facts.get_many(Player, (visit.player for visit in found))  # at once, since each is looked up below
    return {current_id(facts, visit.player): visit_of(facts, night_id, visit.player) or visit for visit in found}


def still_here(facts: Facts, night_id: str) -> list[str]:
    """Those who have come and not left, in order of arrival."""
    return [player for player, visit in visits(facts, night_id).items() if visit.left_at is None]


def arrival_data(facts: Facts, night: Night, players: Iterable[str]) -> Json | None:
    """The check-in of those who have not come yet or have left; None if all are here."""
    arriving = []
    for player in players:
        visit = visit_of(facts, night.id, player)
        if visit is None or visit.left_at is not None:
            arriving.append(visit.player if visit else current_id(facts, player))
    guests = [player for player in arriving if current_player(facts, player).status_on(night.date) == GUEST]
    return {"players": arriving, "guests": guests} if arriving else None


def companies(facts: Facts, night_id: str) -> dict[str, set[str]]:
    """Who sat together, table by table, whether the table was recorded or only its results were entered."""
    seated = {table.id: set(table.players) for table in facts.find(TableRow, night=night_id)}
    for result in facts.find(Result, night=night_id):
        seated.setdefault(result.table_id, set()).add(result.player)
    return seated


def tables_in_play(facts: Facts, night_id: str) -> list[TableRow]:
    return [table for table in facts.find(TableRow, night=night_id) if table.places is None and not table.is_void]


def house_rules(night: Night, game: str) -> Json:
    """The options and chip value at which a night plays a game."""
    return rules_among(night.settings["games"], game)


def rules_among(games: Iterable[Json], game: str) -> Json:
    """A game that is not among them is played with its own defaults."""
    usual = {"game": game, "options": {**find_game(game).options.defaults}, "chip_value": 1}
    return next((rules for rules in games if rules["game"] == game), usual)
