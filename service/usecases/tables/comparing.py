"""The difference between two versions of a table."""

from collections.abc import Iterator

from events.tables.table import change_between
from service.usecases.tables.replies import ChangedStep, TableDifference
from service.usecases.tables.viewing import StepEffect, TableView


def difference(before: TableView, after: TableView) -> TableDifference:
    was, now = before.summary(), after.summary()
    return TableDifference(
        before=was,
        after=now,
        chips=change_between(was["chips"], now["chips"]),
        points=change_between(was["points"], now["points"]),
        result_chips=change_between(was["result"]["chips"], now["result"]["chips"]),
        result_points=change_between(was["result"]["points"], now["result"]["points"]),
        steps=list(_changed_steps(before, after)),
        names=before.names_at_table() | after.names_at_table(),
    )


def _changed_steps(before: TableView, after: TableView) -> Iterator[ChangedStep]:
    was, now = ({step.id: (number, step) for number, step in enumerate(view.effects())} for view in (before, after))
    either = was | now
    for action_id in sorted(either, key=lambda action_id: (either[action_id][0], action_id in now)):
        old, new = was.get(action_id), now.get(action_id)
        change = "struck" if new is None else "added" if old is None else _change(old[1], new[1])
        if change:
            yield ChangedStep(
                id=action_id,
                change=change,
                before=before.step_with_action(old[0]) if old else None,
                after=after.step_with_action(new[0]) if new else None,
            )


def _change(old: StepEffect, new: StepEffect) -> str | None:
    if old.position != new.position:
        return "replaced"
    return "rescored" if old != new else None
