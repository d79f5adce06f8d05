"""Which of an event's audiences a caller is in, and whether a duplicate board holds its contents back from them."""

from events.duplicate.projections import DuplicateNight
from events.history.projections import Place
from events.log.envelope import AnyEvent
from events.log.readers import Audience
from events.nights.nights import find_night
from events.roster.players import merged_ids
from events.standings.events import RESULTS_ENTERED
from events.tables.projections import TableRow
from service.storage.read import Read
from service.usecases.callers import ADMIN, AUDITOR, PLAYER, RESULTS, SCORER, STAFF, TREASURER
from service.usecases.context import Context
from service.usecases.duplicate.embargo import is_released, running_ranking
from service.usecases.duplicate.own_play import is_playing
from service.usecases.history.play import PlayedTables

# The roles that each audience needs. For the last two, the event must also be about the caller's table or player.
ROLES = {
    Audience.RESULTS_READERS: (*STAFF, RESULTS),
    Audience.STAFF: STAFF,
    Audience.BOOKKEEPERS: (TREASURER, AUDITOR),
    Audience.ADMINS: (ADMIN, AUDITOR),
    Audience.AT_TABLE: (SCORER, PLAYER),
    Audience.OWNER: (PLAYER,),
}
# The only fields that are shown of an event that could give away an unreleased board.
SHOWN_UNDER_EMBARGO = {
    *("night", "table", "game", "players", "participants", "round", "physical_number"),
    *("board", "ns", "ew", "mark", "groups", "kind", "call"),
}


class CallerAudiences:
    """Tells, for one caller, which audiences of an event they are in and whether it is under embargo for them."""

    def __init__(self, context: Context, log: Read, tables: PlayedTables) -> None:
        self._context, self._log, self._tables, caller = context, log, tables, context.caller
        self._own_ids = set(merged_ids(log, caller.player)) if caller.player else set()
        self._hides_boards: dict[str, bool] = {}
        self.possible = {audience for audience, roles in ROLES.items() if caller.has(*roles)}

    def is_in(self, audience: Audience, event: AnyEvent, place: Place) -> bool:
        if audience not in self.possible:
            return False
        if audience is Audience.OWNER:
            return event.data.get("player", event.stream) in self._own_ids
        if audience is Audience.AT_TABLE:
            table = place.table
            # Whoever issues a personal link can open it, so it must not show a hand that is still being played.
            return table is not None and (
                self._context.caller.scores(table.id) or (self._sits_at(table) and not table.is_in_play)
            )
        return True

    def is_under_embargo(self, event: AnyEvent, place: Place) -> bool:
        """Tell whether an event concerns a board that is not released, and the caller may not know how it went."""
        log, (night, table) = self._log, place
        if night is None or not self._hides_boards_of(night):
            return False
        if table:
            caller = self._context.caller
            is_own = caller.table == table.id or (self._sits_at(table) and not caller.has(PLAYER))
            return not is_own and self._tables.of(table.id).has_unreleased_board
        if isinstance(board := event.data.get("board"), int):
            return not is_released(log, night, board)
        return RESULTS_ENTERED.matches(event) and event.stream in running_ranking(log, night)

    def _hides_boards_of(self, night: str) -> bool:
        """Tell whether a night hides its unreleased boards from the caller. Only staff who are not playing see them."""
        if night not in self._hides_boards:
            context, log = self._context, self._log
            is_live = log.get(DuplicateNight, night) is not None and find_night(log, night).closed_at is None
            self._hides_boards[night] = is_live and (not context.caller.has(*STAFF) or is_playing(context, log, night))
        return self._hides_boards[night]

    def _sits_at(self, table: TableRow) -> bool:
        return not self._own_ids.isdisjoint(table.players)
