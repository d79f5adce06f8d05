"""Accounts as a viewer hears them: judged, with the result each would give, and two of them side by side."""

from collections.abc import Sequence

from events.disputes.disputes import find_testimony
from events.disputes.projections import Dispute
from events.disputes.testimony import CANNOT_TELL, Judgement, evidence, judge, parting
from events.games.play import Play, advance
from events.games.verdict import describe_findings, verdict
from events.log.envelope import AnyEvent
from events.refusal import Refusal
from events.tables.changes import ENTERED, EditedStep
from events.tables.events import TABLE_CORRECTED
from events.tables.redaction import secret_fields
from events.tables.table import Table, change_between
from events.wording import Json, say
from service.storage.read import Read
from service.usecases.callers import SCORER, STAFF
from service.usecases.context import Context, query
from service.usecases.disputes.disputing import reach_dispute
from service.usecases.tables.viewing import TableView, as_it_stood

RECORD = "record"
MOST_STEPS_SHOWN = 200


class Hearing:
    """One account, or with None the record itself.

    An account is heard against the record up to its next correction, after which it would describe another table.
    """

    def __init__(self, context: Context, log: Read, table: Table, dispute: Dispute, account: AnyEvent | None) -> None:
        since = account.position if account else log.stream(dispute.id)[0].position
        later = [made.event for made in table.corrections if TABLE_CORRECTED.matches(made.event)]
        until = next((event.command - 1 for event in later if event.position > since), None)
        self.view = TableView(context, log, table, table if until is None else as_it_stood(log, table, until))
        self.account = account
        told = account.data if account else {"changes": [], "hands": {}}
        self.changes, self.hands = told["changes"], told["hands"]
        seen = evidence(self.view.table, self.view.sight, dispute.action, self.changes)
        self._recorded = (seen or table).play.tally
        if self._tells_of_hidden_cards(table, dispute):
            self.changes, self.hands = [], {}
            self.judgement = Judgement(CANNOT_TELL, say("The account tells of cards that are still hidden."))
        else:
            heard = seen and judge(seen, dispute.action, self.changes, self.hands, since)
            hidden = Judgement(CANNOT_TELL, say("The record rests on cards that are still hidden."))
            self.judgement = heard if heard and not self._founders_on_hidden_step(heard) else hidden

    def describe(self) -> Json:
        assert self.account
        view, (kind, sentence, rule, step, trial) = self.view, self.judgement
        return view.note(self.account, "text") | {
            "id": str(self.account.position),
            "by": self.account.data["by"],
            "hands": self.hands,
            "remembered": [self._told(action) for action in _actions_in(self.changes)],
            "contests": sorted(
                found for change in self.changes if (found := view.table.step_of(change.get("action"))) is not None
            ),
            "judgement": kind,
            "message": view.words(sentence),
            "rule": rule,
            "contradicted_by": step,
            "result": self._result(trial.play) | {"leaves_out": [misfit.line.step for misfit in trial.misfits]}
            if trial and self.changes
            else None,
        }

    def lines(self) -> Sequence[EditedStep]:
        if self.judgement.trial is None:
            raise Refusal("cannot_replay", "That cannot be replayed. {why}", why=self.judgement.sentence)
        return self.judgement.trial.fitted

    def replay_from(self, first: int) -> list[Json]:
        """Each step with the table after it. Only cards that this viewer may see went into these."""
        view, shown = self.view, []
        play = view.table.opening(self.changes)
        for number, line in enumerate(self.lines()[: first + MOST_STEPS_SHOWN]):
            play, outcome = advance(play, line.action)
            if number >= first:
                shown.append(
                    self._told(line.action)
                    | {
                        "step": number,
                        "reconstructed": line.origin != ENTERED,
                        "chips": change_between({}, outcome.chips),
                        "points": change_between({}, outcome.points),
                        "findings": describe_findings(outcome.findings, view.names, view.context.translate),
                        "view": play.game.view(play.state, play.tally.chips),
                    }
                )
        return shown

    def table_after(self, count: int) -> Json:
        """The table as this side has it after so many actions, described for drawing."""
        view = self.view
        play = view.table.opening(self.changes)
        for line in self.lines()[:count]:
            play, _ = advance(play, line.action)
        return verdict(play, view.names, None, view.context.translate) | {
            "players": list(play.tally.chips),
            "step": play.steps,
            "view": play.game.view(play.state, play.tally.chips),
            "names": {player: view.names[player] for player in play.tally.chips},
        }

    def _told(self, action: Json) -> Json:
        return {"action": action, "words": self.view.words(self.view.table.play.game.narrate(action))}

    def _result(self, play: Play) -> Json:
        view, recorded = self.view, self._recorded
        return verdict(play, view.names, None, view.context.translate) | {
            "chips_change": change_between(recorded.chips, play.tally.chips),
            "points_change": change_between(recorded.points, play.tally.points),
            "irregularities": view.with_proposals(play, play.tally.findings),
        }

    def _founders_on_hidden_step(self, heard: Judgement) -> bool:
        """Such a step was tried without its cards, and with them it might have fitted."""
        if heard.step is None or not (heard.trial and heard.trial.misfits):
            return False
        return "hidden" in self.view.sight.action(self.view.table.steps()[heard.step].action, heard.step)

    def _tells_of_hidden_cards(self, current: Table, dispute: Dispute) -> bool:
        """Whoever took an account down has heard its cards. Others wait until they may see those hands."""
        context, table, sight = self.view.context, self.view.table, self.view.sight
        if self.account is None or self.account.actor == context.caller.actor:
            return False
        if sight.viewer.absent:
            return bool(self.changes or self.hands)
        now = TableView(context, self.view.log, current, current).sight

        def seen_at(action_id: str | None) -> set[str]:
            step = current.step_of(action_id)
            if step is not None:
                return set(now.hands_at(step))
            step = table.step_of(action_id)
            return set(sight.hands_at(table.play.steps - table.play.finished if step is None else step))

        return not seen_at(dispute.action).issuperset(self.hands) or any(
            secret_fields(table.play.game, action)
            and not seen_at(change.get("action") or change.get("before")).issuperset(table.play.tally.chips)
            for change in self.changes
            for action in _actions_in([change])
        )


@query(*STAFF, SCORER)
def side_by_side(context: Context, log: Read, dispute_id: str, left: str, right: str = RECORD) -> Json:
    """Two accounts, or one and the record, replayed from where they part."""
    dispute, table = reach_dispute(context, log, dispute_id)
    return _compared(_hear_both(context, log, table, dispute, left, right))


@query(*STAFF, SCORER)
def step_testimonies(context: Context, log: Read, dispute_id: str, left: str, right: str, step: int = 1) -> Json:
    """Two sides, each with its `table` so many steps past where they part."""
    dispute, table = reach_dispute(context, log, dispute_id)
    sides = _hear_both(context, log, table, dispute, left, right)
    shown = _compared(sides)
    last = max(len(shown[side]["steps"]) for side in sides)
    step = max(0, min(step, last))
    for side, heard in sides.items():
        shown[side]["table"] = last and heard.table_after(shown["parts_at"] + step)
    return shown | {"step": step, "last_step": last, "table": table.id}


def _hear_both(
    context: Context, log: Read, table: Table, dispute: Dispute, left: str, right: str
) -> dict[str, Hearing]:
    history = log.stream(dispute.id)
    return {
        side: Hearing(context, log, table, dispute, None if named == RECORD else find_testimony(history, named))
        for side, named in (("left", left), ("right", right))
    }


def _compared(sides: dict[str, Hearing]) -> Json:
    step, view = parting(sides["left"].lines(), sides["right"].lines()), sides["left"].view
    return {"parts_at": step, "names": {player: view.names[player] for player in view.table.play.tally.chips}} | {
        side: {
            "account": heard.describe() if heard.account else None,
            "steps": [] if step is None else heard.replay_from(step),
        }
        for side, heard in sides.items()
    }


def _actions_in(changes: Sequence[Json]) -> list[Json]:
    return [action for change in changes for action in change.get("insert", [change.get("with")]) if action]
