"""The quick check of the rules, which is enough for a table that has had nothing but regular actions.

It reads nothing but the events that it is given, so a second process can do it.
"""

from collections.abc import Sequence

from events.audit.rules import CHECKED, MOST_TABLES_KEPT
from events.catalogue import decode
from events.games.play import Play, read_action, record
from events.log.envelope import AnyEvent, Event
from events.refusal import DAMAGE
from events.tables.events import ACTION_RECORDED, TABLE_OPENED, ActionRecorded
from events.tables.table import Table, action_data, opened


class RegularTables:
    """Follows the game at each table until anything unusual happens there. Give it every event in order."""

    def __init__(self) -> None:
        self._tables: dict[str, tuple[Table, Play]] = {}  # as it was opened, and its game now

    def passes(self, event: AnyEvent) -> bool:
        """Check an event. False means that it needs the full check, not that it is wrong."""
        try:
            if ACTION_RECORDED.matches(event):
                return self._follow(event)
            if TABLE_OPENED.matches(event):
                self._open(opened(event))
                return True
            if event.type in CHECKED:
                self._tables.pop(event.stream, None)
        except DAMAGE:
            pass
        return False

    def not_passing(self, records: Sequence[bytes]) -> list[int]:
        """Check stored events, and list the indexes of those that need the full check."""
        left = []
        for index, stored in enumerate(records):
            try:
                if self.passes(decode(stored)):
                    continue
            except DAMAGE:
                pass  # the first process reports an event that cannot be read
            left.append(index)
        return left

    def _follow(self, event: Event[ActionRecorded]) -> bool:
        known = self._tables.pop(event.stream, None)
        if known is None:
            return False
        opening, play = known
        action = read_action(play.game, event.data["action"])
        play, outcome = record(play, action)
        if outcome.findings or action_data(opening, action, outcome, event.position) != event.data:
            return False
        if not outcome.finish:
            self._tables[event.stream] = opening, play
        return True

    def _open(self, table: Table) -> None:
        self._tables[table.id] = table, table.play
        if len(self._tables) > MOST_TABLES_KEPT:
            del self._tables[next(iter(self._tables))]
