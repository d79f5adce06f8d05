"""Looking at a table: now, or at any step as it stood at any position."""

from typing import TypedDict

from events.refusal import Refusal
from events.tables.projections import TableRow
from service.storage.read import Read
from service.usecases.callers import PLAYER, SCORER, STAFF
from service.usecases.context import Context, query
from service.usecases.paging import PAGE_SIZE, Page, page_of
from service.usecases.tables.comparing import difference
from service.usecases.tables.loading import as_it_stood, load_table
from service.usecases.tables.replies import Jump, Replay, ReplayAsOf, TableDescription, TableDifference
from service.usecases.tables.viewing import TableView, view_table

Positions = TypedDict("Positions", {"from": int, "to": int})


class VersionsCompared(TableDifference, Positions):
    pass


class TableSummary(TypedDict):
    id: str
    night: str
    game: str
    players: list[str]
    status: str


@query(*STAFF, SCORER, PLAYER)
def show_table(context: Context, log: Read, table_id: str, seat: str | None = None) -> TableDescription:
    return view_table(context, log, load_table(context, log, table_id), seat=seat).describe()


@query(*STAFF, SCORER, PLAYER)
def replay(
    context: Context,
    log: Read,
    table_id: str,
    step: int | None = None,
    as_of: int | None = None,
    seat: str | None = None,
) -> ReplayAsOf:
    current, position = load_table(context, log, table_id), log.settled(as_of)
    table = current if as_of is None else as_it_stood(log, current, position)
    return ReplayAsOf(**replay_of(view_table(context, log, current, table, seat), step), as_of=position)


@query(*STAFF, SCORER)
def compare_versions(
    context: Context, log: Read, table_id: str, earlier: int, later: int | None = None, seat: str | None = None
) -> VersionsCompared:
    """Compare a table as it stood at two log positions."""
    current, positions = load_table(context, log, table_id), (log.settled(earlier), log.settled(later))
    before, after = (view_table(context, log, current, as_it_stood(log, current, at), seat) for at in positions)
    return {**difference(before, after), "from": positions[0], "to": positions[1]}


@query(*STAFF)
def list_tables(
    _context: Context, log: Read, night: str | None = None, after: str | None = None, limit: int = PAGE_SIZE
) -> Page[TableSummary]:
    def describe(row: TableRow) -> TableSummary:
        status = "in_progress" if row.places is None else "finished"
        return {"id": row.id, "night": row.night, "game": row.game, "players": row.players, "status": status}

    return page_of(log.page(TableRow, after, limit + 1, night=night), limit, lambda row: row.id, describe)


def replay_of(view: TableView, step: int | None = None) -> Replay:
    step = view.last_step if step is None else step
    if not 0 <= step <= view.last_step:
        raise Refusal("out_of_range", "`step` must be from 0 to {last}.", last=view.last_step).adding(field="step")
    marks = view.marks()
    return Replay(
        **view.describe(step),
        last_step=view.last_step,
        actions=[view.action(number) for number in range(step)],
        steps=[view.step(number) for number in range(step)],
        deduced=view.deduced_hands(step),
        marks=marks,
        jumps={kind: _neighbours(found, step) for kind, found in marks.items()},
        corrections=view.corrections(),
    )


def _neighbours(marks: list[int], step: int) -> Jump:
    return {
        "previous": max((mark for mark in marks if mark < step), default=None),
        "next": min((mark for mark in marks if mark > step), default=None),
    }
