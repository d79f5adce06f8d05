"""Testimony as one viewer may see it: judged, with the result that it would give, and two sides compared."""

from collections.abc import Callable, Sequence

from events.disputes.disputes import actions_since, find_testimony
from events.disputes.events import DISPUTE_MOVED, TestimonyGiven
from events.disputes.projections import Dispute
from events.disputes.testimony import CANNOT_TELL, Judgement, judge, parting
from events.games.game import Action
from events.games.play import Play, advance
from events.games.verdict import describe_findings, verdict
from events.log.envelope import Event
from events.refusal import Refusal
from events.tables.changes import ENTERED, EditedStep, new_actions
from events.tables.corrections import Trial
from events.tables.events import TABLE_CORRECTED
from events.tables.rounds import secret_fields
from events.tables.seats import renaming_between
from events.tables.table import Table, change_between
from events.wording import say
from service.storage.read import Read
from service.usecases.callers import SCORER, STAFF
from service.usecases.context import Context, query
from service.usecases.disputes.disputing import reach_dispute
from service.usecases.disputes.replies import (
    JudgedTestimony,
    RememberedAction,
    Side,
    SideBySide,
    SideWithTable,
    SteppedSides,
    SupposedResult,
    SupposedStep,
    SupposedTable,
)
from service.usecases.roster.names import NAMELESS
from service.usecases.tables.loading import as_it_stood
from service.usecases.tables.viewing import TableView, view_table

RECORD = "record"
MOST_STEPS_SHOWN = 200


class Hearing:
    """One testimony as the caller may see it. With no testimony, it stands for the record itself.

    A testimony is judged against the record up to its next correction, after which it would describe another table.
    """

    def __init__(
        self, context: Context, log: Read, table: Table, dispute: Dispute, testimony: Event[TestimonyGiven] | None
    ) -> None:
        history = log.stream(dispute.id)
        since = (testimony or [history[0], *DISPUTE_MOVED.among(history)][-1]).position
        corrections = TABLE_CORRECTED.among(made.event for made in table.corrections)
        until = next((event.command - 1 for event in corrections if event.position > since), None)
        version = table if until is None else as_it_stood(log, table, until)
        self.view = view_table(context, log, table, version)
        self._translate, self._testimony = context.translate, testimony
        told = testimony.data if testimony else TestimonyGiven(by=None, changes=[], hands={})
        self._changes, self._hands = told["changes"], told["hands"]
        seen = self.view.evidence(dispute.action, self._changes)
        self._seen, self._recorded = seen, (seen or table).play.tally
        # Whoever entered a testimony already knows its cards, so they are hidden only from others.
        is_hearsay = testimony is not None and testimony.actor != context.caller.actor
        now, as_then = view_table(context, log, table), renaming_between(table, version)
        if is_hearsay and self._tells_of_hidden_cards(
            now, as_then, actions_since(history, since), version.play.finished
        ):
            self._changes, self._hands = [], {}
            self._judgement = Judgement(CANNOT_TELL, say("The account tells of cards that are still hidden."))
        else:
            heard = judge(seen, dispute.action, self._changes, self._hands, since) if seen else None
            hidden = Judgement(CANNOT_TELL, say("The record rests on cards that are still hidden."))
            self._judgement = heard if heard and not self._fails_at_hidden_step(heard) else hidden

    def describe(self) -> JudgedTestimony:
        assert self._testimony
        view, (kind, sentence, rule, step, trial) = self.view, self._judgement
        return JudgedTestimony(
            **view.entries.noted(self._testimony),
            id=str(self._testimony.position),
            by=self._testimony.data["by"],
            hands=self._hands,
            remembered=[self._told(action) for action in new_actions(self._changes)],
            contests=sorted(
                found for change in self._changes if (found := view.step_of(change.get("action"))) is not None
            ),
            judgement=kind,
            message=view.words(sentence),
            rule=rule,
            contradicted_by=step,
            result=self._result(trial) if trial and self._changes else None,
        )

    def names(self) -> dict[str, str]:
        """Name the players of the table as it then stood, and anyone else whom the testimony seats at it."""
        trial, by = self._judgement.trial, self._testimony.data["by"] if self._testimony else None
        players = (*self.view.players, *(trial.play.tally.chips if trial else ()), *self._hands, *filter(None, [by]))
        return {player: self.view.names.get(player, NAMELESS) for player in players}

    def lines(self) -> Sequence[EditedStep]:
        """Return the table's actions as this side has them, less any that do not fit."""
        if self._judgement.trial is None:
            raise Refusal("cannot_replay", "That cannot be replayed. {why}", why=self._judgement.sentence)
        return self._judgement.trial.fitted

    def side(self, first: int | None) -> Side:
        """Describe this side, with its steps from the `first` at which it differs from the other."""
        return Side(
            account=self.describe() if self._testimony else None, steps=[] if first is None else self._steps_from(first)
        )

    def table_after(self, count: int) -> SupposedTable:
        """Describe the table as this side has it after so many actions."""
        view, play = self.view, self._opening()
        for line in self.lines()[:count]:
            play, _ = advance(play, line.action)
        return SupposedTable(
            **verdict(play, view.names, None, self._translate),
            players=list(play.tally.chips),
            step=play.steps,
            view=view.supposed_view(play),
            names=self.names(),
            options=play.options,
        )

    def _opening(self) -> Play:
        assert self._seen
        return self._seen.opening(self._changes)

    def _steps_from(self, first: int) -> list[SupposedStep]:
        view, play, shown = self.view, self._opening(), []
        for number, line in enumerate(self.lines()[: first + MOST_STEPS_SHOWN]):
            play, outcome = advance(play, line.action)
            if number >= first:
                shown.append(
                    SupposedStep(
                        **self._told(line.action),
                        step=number,
                        reconstructed=line.origin != ENTERED,
                        chips=change_between({}, outcome.chips),
                        points=change_between({}, outcome.points),
                        findings=describe_findings(outcome.findings, view.names, self._translate),
                        view=view.supposed_view(play),
                    )
                )
        return shown

    def _told(self, action: Action) -> RememberedAction:
        return RememberedAction(action=action, words=self.view.words(self.view.game.narrate(action)))

    def _result(self, trial: Trial) -> SupposedResult:
        view, play = self.view, trial.play
        return SupposedResult(
            **verdict(play, view.names, None, self._translate),
            chips_change=change_between(self._recorded.chips, play.tally.chips),
            points_change=change_between(self._recorded.points, play.tally.points),
            irregularities=view.with_proposals(play, play.tally.findings),
            leaves_out=[misfit.line.step for misfit in trial.misfits],
        )

    def _fails_at_hidden_step(self, heard: Judgement) -> bool:
        """Tell whether the contradicting step was tried without its hidden cards. With them it might have fitted."""
        if heard.step is None or not (heard.trial and heard.trial.misfits):
            return False
        return self.view.hides_cards_at(heard.step)

    def _tells_of_hidden_cards(
        self, now: TableView, as_then: Callable[[str], str], disputed: Sequence[str | None], was_finished: bool
    ) -> bool:
        """Tell whether the testimony names cards of a hand that the caller may not see yet.

        Every round that has been `disputed` since it was given is checked, so moving a case cannot reveal a hand.
        """
        then = self.view
        if then.is_absent:
            return bool(self._changes or self._hands)

        def seen_at(action_id: str | None) -> set[str]:
            step = now.step_of(action_id)
            if step is not None:
                return set(map(as_then, now.hands_at(step)))
            step = then.step_of(action_id)
            return set(then.hands_at(then.last_step - was_finished if step is None else step))

        return any(not seen_at(action_id).issuperset(self._hands) for action_id in disputed) or any(
            secret_fields(then.game, action)
            and not seen_at(change.get("action") or change.get("before")).issuperset(then.players)
            for change in self._changes
            for action in new_actions([change])
        )


@query(*STAFF, SCORER)
def side_by_side(context: Context, log: Read, dispute_id: str, left: str, right: str = RECORD) -> SideBySide:
    """Replay two testimonies, or one and the record, from where they part."""
    dispute, table = reach_dispute(context, log, dispute_id)
    return _compared(*_hear_both(context, log, table, dispute, left, right))


@query(*STAFF, SCORER)
def step_testimonies(
    context: Context, log: Read, dispute_id: str, left: str, right: str, step: int = 1
) -> SteppedSides:
    """Compare two sides, and show each one's `table` so many steps past where they part."""
    dispute, table = reach_dispute(context, log, dispute_id)
    one, other = _hear_both(context, log, table, dispute, left, right)
    shown = _compared(one, other)
    last = max(len(shown["left"]["steps"]), len(shown["right"]["steps"]))
    step = max(0, min(step, last))
    count = (shown["parts_at"] or 0) + step
    return SteppedSides(
        parts_at=shown["parts_at"],
        names=shown["names"],
        left=SideWithTable(**shown["left"], table=one.table_after(count) if last else None),
        right=SideWithTable(**shown["right"], table=other.table_after(count) if last else None),
        step=step,
        last_step=last,
        table=table.id,
    )


def _hear_both(
    context: Context, log: Read, table: Table, dispute: Dispute, left: str, right: str
) -> tuple[Hearing, Hearing]:
    history = log.stream(dispute.id)

    def hear(named: str) -> Hearing:
        return Hearing(context, log, table, dispute, None if named == RECORD else find_testimony(history, named))

    return hear(left), hear(right)


def _compared(left: Hearing, right: Hearing) -> SideBySide:
    step, names = parting(left.lines(), right.lines()), left.names() | right.names()
    return SideBySide(parts_at=step, names=names, left=left.side(step), right=right.side(step))
