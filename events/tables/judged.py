"""A new table's actions, judged all at once before any of them is stored."""

from collections.abc import Iterable

from events.games.game import QUIET, Action, Outcome
from events.games.play import Play, record
from events.log.canonical import canonical_bytes
from events.tables.events import ActionRecorded
from events.tables.quiet import is_quiet
from events.tables.table import outcome_data

# An event's data, whether it is routine, and everyone at the table if somebody joins. A finding names its action by
# the step, since there are no positions yet. It is a plain tuple because a named one takes far longer to unpickle.
JudgedAction = tuple[ActionRecorded, bool, list[str] | None]
QuietRun = list[bytes]  # the encoded data of quiet actions that follow one another
Judged = list[JudgedAction | QuietRun]


def judge_actions(play: Play, actions: Iterable[Action]) -> Judged:
    judged: Judged = []
    opening = play  # asked about boards, since a later step would list all that it has finished
    for action in actions:
        play, outcome = record(play, action)
        if outcome is QUIET and is_quiet(encoded := canonical_bytes({"action": action})):
            if judged and isinstance(judged[-1], list):
                judged[-1].append(encoded)
            else:
                judged.append([encoded])
            continue
        stored = outcome_data(outcome, str)
        data = ActionRecorded(action=action, outcome=stored) if stored else ActionRecorded(action=action)
        judged.append(
            (data, not settles_a_result(opening, outcome), list(play.tally.chips) if outcome.joined else None)
        )
    return judged


def settles_a_result(play: Play, outcome: Outcome) -> bool:
    """Tell whether an action finishes its table, or a board that others play too. Decisions rest on both."""
    return bool(outcome.finish or (outcome.ends_round and play.boards))
