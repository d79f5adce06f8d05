"""Judging a correction: the table is played again from the start, and the outcome is the difference."""

from collections.abc import Sequence
from typing import NamedTuple

from events.games.play import Play, record
from events.log.envelope import AnyEvent
from events.refusal import Refusal
from events.tables.changes import ENTERED, INSERTED, EditedStep
from events.tables.events import StoredChange, StoredFinding, StoredOutcome, TableCorrected
from events.tables.table import Table, change_between, stored_scores
from events.wording import Sentence

MOST_MISFITS = 50


class Misfit(NamedTuple):
    """An action that the rules refuse once the changes are made."""

    line: EditedStep
    refusal: Refusal

    @property
    def can_stand(self) -> bool:
        return bool(self.refusal.details.get("can_stand"))

    @property
    def cause(self) -> Sentence:
        """Why the action was refused, without the advice to programs on how to let an irregularity stand."""
        sentence = self.refusal.sentence
        cause: Sentence = sentence.facts.get("what", sentence) if self.can_stand else sentence
        return cause


class Trial(NamedTuple):
    """The result of playing a list of actions. One that does not fit is skipped, so later ones are judged too."""

    play: Play
    fitted: list[EditedStep]
    misfits: list[Misfit]


def try_out(play: Play, lines: Sequence[EditedStep]) -> Trial:
    fitted, misfits = [], []
    for line in lines:
        try:
            play, _ = record(play, line.action)
            fitted.append(line)
        except Refusal as refusal:
            misfits.append(Misfit(line, refusal))
            if len(misfits) == MOST_MISFITS:
                break
    return Trial(play, fitted, misfits)


def correction_data(table: Table, changes: Sequence[StoredChange], position: int) -> TableCorrected:
    """Build the data of a correction, or refuse it if any action would no longer fit."""
    if earlier := table.play_if_undone(changes):
        ids = table.ids() if table.play.tally.findings else []
        return TableCorrected(changes=list(changes), outcome=_difference(table.play, ids, earlier, ids))
    trial = try_out(table.opening(changes), table.edited(changes, position))
    if trial.misfits:
        raise _refusal_of(trial.misfits)
    outcome = _difference(table.play, table.ids(), trial.play, [line.id for line in trial.fitted])
    return TableCorrected(changes=list(changes), outcome=outcome)


def taking_back(table: Table) -> list[StoredChange]:
    """Return the change that strikes the latest action."""
    if table.last is None:
        raise Refusal("nothing_to_take_back", "Nothing has been entered at this table.")
    return [{"action": table.last.id, "with": None}]


def must_be_latest_entry_of(table: Table, actor: str) -> None:
    """Refuse unless this actor made the latest entry, and no correction, take-back or ruling has followed it.

    Otherwise a scorer could unwind the whole table, entry by entry, without a director.
    """
    since: list[AnyEvent] = [correction.event for correction in table.corrections[-1:]]
    since += [ruling.withdrawal or ruling.event for ruling in table.rulings]
    if table.last and any(event.position >= table.last.position for event in since):
        raise Refusal("not_latest_entry", "Only the latest entry can be taken back. Ask the director for a correction.")
    if table.last and table.last.actor != actor:
        raise Refusal("not_your_entry", "Someone else made the latest entry. They or the director can take it back.")


def _refusal_of(misfits: Sequence[Misfit]) -> Refusal:
    line, refusal = misfits[0]
    if line.origin == ENTERED:
        refusal.within("Step {step} no longer fits, so change it too. {cause}", step=line.step)
    elif line.origin == INSERTED:
        refusal.within("An action inserted before step {step} does not fit. {cause}", step=line.step)
    else:
        refusal.within("The replacement for step {step} does not fit. {cause}", step=line.step)
    listed = [{"step": line.step, "origin": line.origin, "rule": refused.rule} for line, refused in misfits]
    return refusal.adding(step=line.step, misfits=listed)


def _difference(old: Play, old_ids: Sequence[str], new: Play, new_ids: Sequence[str]) -> StoredOutcome:
    """Compare two plays of a table. The ids are those of their actions, by which findings are stored."""
    before, after = old.tally, new.tally
    had, has = _findings(old, old_ids), _findings(new, new_ids)
    difference = stored_scores(change_between(before.chips, after.chips), change_between(before.points, after.points))
    if found := [finding for finding in has if finding not in had]:
        difference["findings"] = found
    if cleared := [finding for finding in had if finding not in has]:
        difference["cleared"] = cleared
    if list(after.chips) != list(before.chips):
        difference["participants"] = list(after.chips)
    if after.places != before.places:
        difference["places"] = None if after.places is None else dict(after.places)
    return difference


def _findings(play: Play, ids: Sequence[str]) -> list[StoredFinding]:
    return [StoredFinding(action=ids[found.at or 0], rule=found.rule, by=found.by) for found in play.tally.findings]
