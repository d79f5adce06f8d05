"""A table as its events make it: the game in progress, and the steps that led there."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from events.books.projections import POT
from events.games.game import QUIET, Action, Outcome
from events.games.play import Play, advance, start
from events.games.registry import find_game
from events.log.envelope import AnyEvent, Event
from events.refusal import NotFound
from events.tables.changes import (
    ENTERED,
    RECONSTRUCTED,
    EditedStep,
    chip_value_after,
    edited,
    named_ids,
    options_after,
    read_changes,
    renaming,
    rules_after,
)
from events.tables.events import (
    ACTION_RECORDED,
    RULING_WITHDRAWN,
    TABLE_CORRECTED,
    TABLE_OPENED,
    TABLE_RULED,
    TAKEN_BACK,
    ActionRecorded,
    RulingTerms,
    RulingWithdrawn,
    StoredChange,
    StoredFinding,
    StoredOutcome,
    TableCorrected,
    TableOpened,
    TableOrigin,
    TableRuled,
)
from events.wording import quoted


class Step(NamedTuple):
    """One action. Steps link backwards, so that adding one costs the same however long the table is."""

    id: str  # permanent, unlike its place in the list
    action: Action
    outcome: Outcome
    position: int  # of the event that last wrote it
    actor: str
    recorded: str
    happened: str | None
    previous: "Step | None"
    origin: str = ENTERED


class Correction(NamedTuple):
    event: Event[TableCorrected]
    marks: frozenset[str]  # the actions that it wrote, and the one next to each gap that it left


class Ruling(NamedTuple):
    event: Event[TableRuled]
    terms: RulingTerms  # with the players as corrections have since renamed them
    withdrawal: Event[RulingWithdrawn] | None = None
    lapse: Event[TableCorrected] | None = None  # the correction that struck its action

    @property
    def id(self) -> str:
        return str(self.event.position)

    @property
    def kind(self) -> str:
        return self.event.data["ruling"]

    @property
    def action(self) -> str | None:
        return self.event.data["action"]

    def players(self) -> list[str]:
        """List everyone whom it names. A difference that the first release booked keeps the ids of its time."""
        terms, booked = self.terms, self.event.data.get("booked", {}).get("difference")
        named = [*terms.get("chips", ()), *terms.get("points", ()), *terms.get("fine", ())]
        named += self.event.data["terms"].get("fine", ()) if "booked" in self.event.data else ()
        return [*named, *booked.get("chips", ()), *booked.get("points", ())] if booked else named

    def after(self, correction: Event[TableCorrected], struck: Container[str]) -> "Ruling":
        """Follow a correction. A void table does not rest on any one action, so that ruling never lapses."""
        rename, terms = renaming(correction.data["changes"]), self.terms.copy()
        for amounts in ("chips", "points", "fine"):
            if amounts in terms:
                terms[amounts] = {rename(player): amount for player, amount in terms[amounts].items()}
        lapses = self.action in struck and not terms.get("whole_table")
        return self._replace(terms=terms, lapse=correction if lapses else self.lapse)


class Table(NamedTuple):
    id: str
    night: str
    players: tuple[str, ...]  # as seated at the opening
    chip_value: int
    version: int
    play: Play
    last: Step | None = None
    corrections: tuple[Correction, ...] = ()
    rulings: tuple[Ruling, ...] = ()
    before_last: Play | None = None  # kept from an action until the next change, so that an Undo replays nothing

    def steps(self) -> list[Step]:
        return list(self._latest_first())[::-1]

    def ids(self) -> list[str]:
        return [step.id for step in self.steps()]

    def action_id(self, step: int) -> str:
        """Return the permanent id of the action at a step."""
        for number, found in zip(range(self.play.steps - 1, -1, -1), self._latest_first(), strict=False):
            if number == step:
                return found.id
        raise LookupError(step)

    def step_of(self, action_id: str | None) -> int | None:
        """Return the step at which an action now stands, or None if it has been struck."""
        for back, found in enumerate(self._latest_first() if action_id else (), start=1):
            if found.id == action_id:
                return self.play.steps - back
        return None

    def rulings_in_force(self) -> list[Ruling]:
        return [ruling for ruling in self.rulings if not (ruling.withdrawal or ruling.lapse)]

    def opening(self, changes: Sequence[StoredChange] = ()) -> Play:
        """Return the play before its first action, with the seats, rules and options that any changes give it."""
        game, rename = rules_after(self.play.game, changes), renaming(changes)
        options = options_after(self.play.options, changes)
        return start(game, list(map(rename, self.players)), game.options.renamed(options, rename))

    def play_after(self, step: int) -> Play:
        if step == self.play.steps:
            return self.play
        play = self.opening()
        for taken in self.steps()[:step]:
            play, _ = advance(play, taken.action)
        return play

    def read_changes(self, given: object) -> list[StoredChange]:
        return read_changes(self.play.game, self.ids(), self.play.tally.chips, given)

    def edited(self, changes: Sequence[StoredChange], position: int) -> list[EditedStep]:
        return edited(self.play.game, [(step.id, step.action) for step in self.steps()], changes, position)

    def after(self, event: Event[ActionRecorded], play: Play, outcome: Outcome) -> "Table":
        """Add an action's event to the table. `play` and `outcome` are what the rules made of that action."""
        table_id, night, players, chip_value, _, before, last, corrections, rulings, _ = self
        position = event.position
        step = Step(
            str(position), event.data["action"], outcome, position, event.actor, event.recorded, event.happened, last
        )
        return Table(table_id, night, players, chip_value, event.version, play, step, corrections, rulings, before)

    def with_steps(self, play: Play, last: Step | None) -> "Table":
        """Give the table other steps, and keep nothing of the play that its own steps made."""
        return self._replace(play=play, last=last, before_last=None)

    def play_if_undone(self, changes: Sequence[StoredChange]) -> Play | None:
        """Return the play before the latest action, if it is at hand and the changes only strike that action."""
        return self.before_last if self.last and list(changes) == [{"action": self.last.id, "with": None}] else None

    def was_played(self, void: Container[int] = ()) -> bool:
        """Tell whether any round was played out, apart from those that end at void steps."""
        moves, numbers = self.play.game.moves, range(self.play.steps - 1, -1, -1)
        return any(
            step.outcome.ends_round and not moves[step.action["type"]].scraps and number not in void
            for number, step in zip(numbers, self._latest_first(), strict=False)
        )

    def _latest_first(self) -> Iterator[Step]:
        step = self.last
        while step:
            yield step
            step = step.previous


def unknown_table(table_id: str) -> NotFound:
    return NotFound("unknown_table", "This club has no table {id}.", id=quoted(table_id))


def opening_data(play: Play, players: Iterable[str], night: str, chip_value: int, origin: TableOrigin) -> TableOpened:
    """Build the data of a table's opening. It pins the rules and options, so later releases replay it as played."""
    return TableOpened(
        night=night,
        game=play.game.name,
        rules=play.game.version,
        options=play.options,
        players=list(players),
        participants=list(play.tally.chips),
        chip_value=chip_value,
        **origin,
    )


def opened(event: Event[TableOpened]) -> Table:
    data = event.data
    play = start(find_game(data["game"], data["rules"]), data["players"], data["options"])
    return Table(event.stream, data["night"], tuple(data["players"]), data["chip_value"], event.version, play)


def evolve(table: Table, event: AnyEvent) -> Table:
    if ACTION_RECORDED.matches(event):
        return table.after(event, *advance(table.play, event.data["action"]))
    table = table._replace(version=event.version)
    if TABLE_CORRECTED.matches(event) or TAKEN_BACK.matches(event):
        return _corrected(table, event)
    if TABLE_RULED.matches(event):
        return table._replace(rulings=(*table.rulings, Ruling(event, event.data["terms"])))
    if RULING_WITHDRAWN.matches(event):
        named = event.data["withdraws"]
        rulings = (ruling._replace(withdrawal=event) if ruling.id == named else ruling for ruling in table.rulings)
        return table._replace(rulings=tuple(rulings))
    return table


def _undone(table: Table, event: Event[TableCorrected], play: Play, struck: Step) -> Table:
    """Do what `_corrected` would for the latest action, without playing the table again."""
    marks = frozenset([struck.previous.id] if struck.previous else [])
    return table.with_steps(play, struck.previous)._replace(
        corrections=(*table.corrections, Correction(event, marks)),
        rulings=tuple(ruling.after(event, {struck.id}) for ruling in table.rulings),
    )


def _corrected(table: Table, event: Event[TableCorrected]) -> Table:
    if table.last and (earlier := table.play_if_undone(event.data["changes"])):
        return _undone(table, event, earlier, table.last)
    changes, before = event.data["changes"], table.steps()
    lines, rename = table.edited(changes, event.position), renaming(changes)
    play, last = table.opening(changes), None
    for line in lines:
        play, outcome = advance(play, line.action)
        writer = before[line.step] if line.origin == ENTERED else event
        origin = (
            writer.origin if isinstance(writer, Step) else RECONSTRUCTED if "account" in event.data else line.origin
        )
        last = Step(
            line.id, line.action, outcome, writer.position, writer.actor, writer.recorded, writer.happened, last, origin
        )
    corrections = (*table.corrections, Correction(event, _marks(before, lines, changes)))
    struck = set(named_ids(changes)).difference(line.id for line in lines)
    return table.with_steps(play, last)._replace(
        players=tuple(map(rename, table.players)),
        chip_value=chip_value_after(table.chip_value, changes),
        corrections=corrections,
        rulings=tuple(ruling.after(event, struck) for ruling in table.rulings),
    )


def _marks(before: Sequence[Step], lines: Sequence[EditedStep], changes: Sequence[StoredChange]) -> frozenset[str]:
    marks = {line.id for line in lines if line.origin != ENTERED}
    struck = set(named_ids(changes)).difference(line.id for line in lines)
    for number, step in enumerate(before):
        if step.id in struck and lines:
            marks.add(next((line for line in lines if line.step > number), lines[-1]).id)
    # A change of seats or options bears on the whole table.
    return frozenset(marks or (line.id for line in lines[:1]))


def fold_table(events: Iterable[AnyEvent]) -> Table:
    stream = iter(events)
    table = opened(TABLE_OPENED.expect(next(stream)))
    for event in stream:
        table = evolve(table, event)
    return table


def action_data(table: Table, action: Action, outcome: Outcome, position: int) -> ActionRecorded:
    """Build the data of the table's next action. It holds the outcome, so that new code can never move old chips."""
    if outcome is QUIET:
        return {"action": action}
    stored = outcome_data(outcome, lambda at: str(position) if at == table.play.steps else table.action_id(at))
    return ActionRecorded(action=action, outcome=stored) if stored else ActionRecorded(action=action)


def outcome_data(outcome: Outcome, id_of_step: Callable[[int], str]) -> StoredOutcome:
    """Give an outcome its stored form, in which a finding names its action by an id."""
    stored = stored_scores(outcome.chips, outcome.points)
    if outcome.findings:
        stored["findings"] = [
            StoredFinding(action=id_of_step(at or 0), rule=rule, by=by) for rule, by, _, at, _ in outcome.findings
        ]
    if outcome.joined:
        stored["joined"] = list(outcome.joined)
    if outcome.finish and outcome.finish.places:
        stored["places"] = dict(outcome.finish.places)
    return stored


def stored_scores(chips: Mapping[str, int], points: Mapping[str, int]) -> StoredOutcome:
    """Begin an outcome with its changes of chips and points, leaving out zeros. The pot balances the chips."""
    stored = StoredOutcome()
    if moved := {holder: change for holder, change in {**chips, POT: -sum(chips.values())}.items() if change}:
        stored["chips"] = moved
    if scored := {player: change for player, change in points.items() if change}:
        stored["points"] = scored
    return stored


def change_between(before: Mapping[str, int], after: Mapping[str, int]) -> dict[str, int]:
    """Subtract `before` from `after`, holder by holder, and leave out the zeros."""
    changes = {holder: after.get(holder, 0) - before.get(holder, 0) for holder in {**before, **after}}
    return {holder: change for holder, change in changes.items() if change}
