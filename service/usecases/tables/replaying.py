"""Looking at a table: now, or at any step as it stood at any position."""

from events.refusal import Refusal
from events.tables.projections import TableRow
from events.tables.redaction import deduced_hands
from events.wording import Json
from service.storage.read import Read
from service.usecases.callers import SCORER, STAFF
from service.usecases.context import Context, query
from service.usecases.paging import PAGE_SIZE, page_of
from service.usecases.tables.comparing import difference
from service.usecases.tables.viewing import TableView, as_it_stood, load_table


@query(*STAFF, SCORER)
def show_table(context: Context, log: Read, table_id: str, seat: str | None = None) -> Json:
    table = load_table(context, log, table_id)
    return TableView(context, log, table, table, seat).describe(table.play)


@query(*STAFF, SCORER)
def replay(
    context: Context,
    log: Read,
    table_id: str,
    step: int | None = None,
    as_of: int | None = None,
    seat: str | None = None,
) -> Json:
    current, position = load_table(context, log, table_id), log.settled(as_of)
    table = current if as_of is None else as_it_stood(log, current, position)
    return replay_of(TableView(context, log, current, table, seat), step) | {"as_of": position}


@query(*STAFF, SCORER)
def compare_versions(
    context: Context, log: Read, table_id: str, earlier: int, later: int | None = None, seat: str | None = None
) -> Json:
    """The difference between a table as it stood at two log positions."""
    current, positions = load_table(context, log, table_id), (log.settled(earlier), log.settled(later))
    before, after = (TableView(context, log, current, as_it_stood(log, current, at), seat) for at in positions)
    return difference(before, after) | {"from": positions[0], "to": positions[1]}


@query(*STAFF)
def list_tables(
    _context: Context, log: Read, night: str | None = None, after: str | None = None, limit: int = PAGE_SIZE
) -> Json:
    def describe(row: TableRow) -> Json:
        status = "in_progress" if row.places is None else "finished"
        return {"id": row.id, "night": row.night, "game": row.game, "players": row.players, "status": status}

    return page_of(log.page(TableRow, after, limit + 1, night=night), limit, lambda row: row.id, describe)


def replay_of(view: TableView, step: int | None = None) -> Json:
    table, steps = view.table, view.table.steps()
    step = len(steps) if step is None else step
    if not 0 <= step <= len(steps):
        raise Refusal("out_of_range", "`step` must be from 0 to {last}.", last=len(steps)).adding(field="step")
    actions = [taken.action for taken in steps]
    seen = [view.sight.action(action, number) for number, action in enumerate(actions)]
    deduced, marks = deduced_hands(table.play, actions, seen, step), _marks(view)
    return view.describe(table.play_after(step)) | {
        "last_step": len(steps),
        "actions": seen[:step],
        "steps": [view.step(number, taken) for number, taken in enumerate(steps[:step])],
        "deduced": {player: cards for player, cards in deduced.items() if view.sight.viewer.only in (None, player)},
        "marks": marks,
        "jumps": {kind: _neighbours(found, step) for kind, found in marks.items()},
        "corrections": [view.correction(correction) for correction in table.corrections],
    }


def _marks(view: TableView) -> dict[str, list[int]]:
    """The values of `step` that show a round's start, or an offending or corrected action just made."""
    table, tally = view.table, view.table.play.tally
    corrected = {action_id for correction in table.corrections for action_id in correction.marks}
    return {
        "round": sorted({0, *(round_.end for round_ in tally.rounds)}),
        "finding": sorted({(found.at or 0) + 1 for found in tally.findings if view.sight.shows(found)}),
        "correction": [number for number, action_id in enumerate(table.ids(), start=1) if action_id in corrected],
    }


def _neighbours(marks: list[int], step: int) -> Json:
    return {
        "previous": max((mark for mark in marks if mark < step), default=None),
        "next": min((mark for mark in marks if mark > step), default=None),
    }
