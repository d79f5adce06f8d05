"""Showing a table's entries as they were first made. Each goes through a `TableView`, which hides its cards."""

from bisect import bisect
from functools import cached_property
from typing import NamedTuple

from events.games.game import Action
from events.log.envelope import Event
from events.tables.events import ActionRecorded, TableCorrected
from events.tables.table import Step, Table, evolve, fold_table
from service.storage.read import Read
from service.usecases.context import Context
from service.usecases.duplicate.embargo import hides_played_cards
from service.usecases.tables.viewing import TableView, view_table


class SeenAction(NamedTuple):
    action: Action  # without its hidden cards
    words: str
    is_superseded: bool


class _Version(NamedTuple):
    view: TableView
    steps: list[Step]
    written_at: dict[int, list[int]]  # the steps that the event at each position wrote


class PlayedTable:
    def __init__(self, context: Context, log: Read, table_id: str) -> None:
        self._context, self._log = context, log
        self._current = context.installation.tables.load(log, table_id)
        self._corrections = [made.event.position for made in self._current.corrections]
        self._viewed: dict[int, _Version] = {}

    @cached_property
    def _versions(self) -> list[Table]:
        """The table just before each of its corrections, and then as it stands."""
        if not self._corrections:
            return [self._current]
        opening, *later = self._log.stream(self._current.id, self._corrections[-1])
        table, versions, corrections = fold_table([opening]), [], set(self._corrections)
        for event in later:
            if event.position in corrections:
                versions.append(table)
            table = evolve(table, event)
        return [*versions, self._current]

    @cached_property
    def has_unreleased_board(self) -> bool:
        """Tell whether the table ever played a board that is not released. A struck one counts, as the log keeps it."""
        return any(hides_played_cards(self._log, version) for version in self._versions)

    def action(self, event: Event[ActionRecorded]) -> SeenAction:
        """Show an action in the table as it stands, or if it has been corrected, as the table stood then."""
        view, steps, written_at = self._version(len(self._corrections))
        stands = any(steps[step].action == event.data["action"] for step in written_at.get(event.position, ()))
        if not stands:
            view, _, written_at = self._version(bisect(self._corrections, event.position))
        [step] = written_at[event.position]
        return SeenAction(view.action(step), view.narrate(event.data["action"]), not stands)

    def corrected_words(self, event: Event[TableCorrected]) -> list[str]:
        """Put into words the actions that a correction wrote."""
        view, steps, written_at = self._version(bisect(self._corrections, event.position))
        return [view.narrate(steps[step].action) for step in written_at.get(event.position, ())]

    def _version(self, corrections: int) -> _Version:
        """View the table as it last stood with this many corrections."""
        if corrections not in self._viewed:
            table = self._current if corrections == len(self._corrections) else self._versions[corrections]
            version = _Version(view_table(self._context, self._log, self._current, table), table.steps(), {})
            for number, step in enumerate(version.steps):
                version.written_at.setdefault(step.position, []).append(number)
            self._viewed[corrections] = version
        return self._viewed[corrections]


class PlayedTables:
    """The tables that one page of events touches, each loaded once."""

    def __init__(self, context: Context, log: Read) -> None:
        self._context, self._log = context, log
        self._loaded: dict[str, PlayedTable] = {}

    def of(self, table_id: str) -> PlayedTable:
        if table_id not in self._loaded:
            self._loaded[table_id] = PlayedTable(self._context, self._log, table_id)
        return self._loaded[table_id]
