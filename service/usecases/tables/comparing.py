"""The difference between two versions of a table."""

from collections.abc import Iterator

from events.tables.table import Step, change_between
from events.wording import Json
from service.usecases.tables.viewing import TableView


def difference(before: TableView, after: TableView) -> Json:
    was, now = before.table.play.tally, after.table.play.tally
    return {
        "before": _summary(before),
        "after": _summary(after),
        "chips": change_between(was.chips, now.chips),
        "points": change_between(was.points, now.points),
        "steps": list(_changed_steps(before, after)),
        "names": {player: after.names[player] for player in (*was.chips, *now.chips)},
    }


def _summary(view: TableView) -> Json:
    play = view.table.play
    # Even a hand that lies face up in one version, such as dummy's, may be hidden in the true one.
    shown = {name: value for name, value in play.game.view(view.on_show(play).state, ()).items() if name != "hands"}
    return view.verdict(play) | {
        "version": view.table.version,
        "step": play.steps,
        "players": list(play.tally.chips),
        "view": shown,
        "rulings": view.rulings_in_force(),
    }


def _changed_steps(before: TableView, after: TableView) -> Iterator[Json]:
    was, now = ({step.id: (number, step) for number, step in enumerate(view.table.steps())} for view in (before, after))
    either = was | now
    for action_id in sorted(either, key=lambda action_id: (either[action_id][0], action_id in now)):
        old, new = was.get(action_id), now.get(action_id)
        change = "struck" if new is None else "added" if old is None else _change(before, old[1], after, new[1])
        if change:
            yield {
                "id": action_id,
                "change": change,
                "before": old and before.step_and_action(*old),
                "after": new and after.step_and_action(*new),
            }


def _change(before: TableView, old: Step, after: TableView, new: Step) -> str | None:
    if old.position != new.position:
        return "replaced"
    return "rescored" if _effect(before, old) != _effect(after, new) else None


def _effect(view: TableView, step: Step) -> object:
    outcome = step.outcome
    findings = [(found.rule, found.by) for found in outcome.findings if view.sight.shows(found)]
    return change_between({}, outcome.chips), change_between({}, outcome.points), findings
