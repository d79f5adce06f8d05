"""A table as one caller may see it. Everything that shows a table takes a `TableView`, which only `view_table` makes.

A `Table` holds every card that was written down. A `TableView` keeps its table to itself, and hides cards thus:

1. `view_table` works out the caller's `Sight`, which says whose hands they may see at each step. A player sees their
   own. An auditor who is not at the table sees all. Anyone sees a finished round's, except hands that were folded, and
   except while a board that the table played is under embargo, because other tables may still play it.
2. An older or previewed version hides whatever the current one hides, so looking back or ahead shows nothing new.
3. The game's own view, and its offers, are asked for with those hands alone. Actions lose their secret fields, and a
   finding that rests on a hidden card is left out.
4. During an embargo, a caller who was not at the table is `absent`. They see no played card and no finding. A
   personal link is absent too, and has no seat, because whoever issued it can open it.
5. Previews, drafts and testimony are tried on a copy in which the hidden cards were never written down, since whether
   an action fits would give them away.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from events.disputes.ruled_result import is_void
from events.games.game import Action, Finding, GameView
from events.games.offers import next_actions
from events.games.play import Play, advance, not_at_table
from events.games.sight import Sight, Viewer
from events.games.verdict import DescribedFinding, describe_findings, verdict
from events.tables import redaction
from events.tables.changes import reseats
from events.tables.events import StoredChange
from events.tables.redaction import RedactedTable
from events.tables.table import Ruling, Step, Table, change_between
from events.wording import Sentence, say
from service.storage.read import Read
from service.usecases.callers import AUDITOR, PLAYER
from service.usecases.context import Context
from service.usecases.duplicate.embargo import hides_played_cards, is_embargoed, prepared_hands
from service.usecases.roster.names import PlayerNames
from service.usecases.tables.entries import Entries
from service.usecases.tables.loading import own_seat
from service.usecases.tables.replies import (
    DescribedCorrection,
    DescribedRuling,
    DescribedStep,
    Irregularity,
    Proposal,
    RuledIrregularity,
    StepWithAction,
    TableDescription,
    TableVersion,
)
from service.usecases.tables.ruled_view import RuledView

NO_SEAT = "nobody"  # in place of a seat that cannot be followed to a version; it is shown no hand


def view_table(
    context: Context, log: Read, current: Table, version: Table | None = None, seat: str | None = None
) -> "TableView":
    """Give a table as the caller may see it.

    `current` is the table as it stands, which settles what is still hidden. `version` is an older or previewed version
    to show in its place. With `seat`, no more is shown than that player could see.
    """
    shown = version or current
    return TableView(context, log, shown, _sight_of(context, log, current, shown, seat))


def _sight_of(context: Context, log: Read, current: Table, version: Table, seat: str | None) -> Sight:
    """Work out what the caller may see. Whoever sits at a table gets their seat's view of it, whatever their roles."""
    if seat is not None and seat not in (NO_SEAT, *version.play.tally.chips):
        raise not_at_table(seat).adding(field="seat")
    both = (current,) if version is current else (current, version)
    is_held_back = context.caller.has(PLAYER) and any(hides_played_cards(log, table) for table in both)
    own = None if is_held_back else own_seat(context, log, current)
    # Across a change of seats, the hand under the caller's name is someone else's.
    between = version.corrections[len(current.corrections) :] or current.corrections[len(version.corrections) :]
    has_moved = any(reseats(correction.event.data["changes"]) for correction in between)
    all_hands = context.caller.has(AUDITOR) and own is None
    absent = own is None and not all_hands and any(_missed_cards(context, log, table) for table in both)
    embargo = absent or any(is_embargoed(log, table) for table in both)  # an older one may hold a struck board
    viewer = Viewer(None if has_moved else own, all_hands, seat, embargo, absent)
    return Sight(viewer, redaction.as_hidden_as(current, version))


def _missed_cards(context: Context, log: Read, table: Table) -> bool:
    """Tell whether cards of an embargoed board were played out of the caller's sight.

    The table's own phone has seen them, and so has anyone who entered one. Once the next game has opened there,
    other people hold that phone.
    """
    if context.caller.table == table.id or not hides_played_cards(log, table):
        return False
    laid = [step for step in table.steps() if table.play.game.moves[step.action["type"]].lays]
    has_moved_on = table.id in context.caller.earlier_tables
    return bool(laid) and (has_moved_on or all(step.actor != context.caller.actor for step in laid))


class StepEffect(NamedTuple):
    """What a step did, as far as the viewer may know. It is enough to tell two versions of a step apart."""

    id: str
    position: int  # of the event that last wrote it
    chips: dict[str, int]
    points: dict[str, int]
    findings: list[tuple[str, str | None]]  # the rule, and who broke it


class TableView:
    """One version of a table, described for one caller. Get one from `view_table`."""

    def __init__(self, context: Context, log: Read, table: Table, sight: Sight) -> None:
        self._log, self._translate, self._table, self._sight = log, context.translate, table, sight
        self.names, self.entries = PlayerNames(log), Entries(context, log)
        self.game, self.players, self.last_step = table.play.game, list(table.play.tally.chips), table.play.steps
        self.is_absent = sight.viewer.absent

    @cached_property
    def _steps(self) -> list[Step]:
        return self._table.steps()

    @cached_property
    def _ruled(self) -> RuledView:
        return RuledView(self._log, self._table)

    def words(self, sentence: Sentence) -> str:
        return sentence.render(self.names, self._translate)

    def narrate(self, action: Action) -> str:
        """Put one of the table's actions into words that name no hidden card."""
        if self.is_absent and self.game.moves[action["type"]].lays:
            return self.words(
                say("{by} plays a card that is hidden until the director shows the board.", by=action["by"])
            )
        return self.words(self.game.narrate(action))

    def describe(self, step: int | None = None) -> TableDescription:
        """Describe the table after so many actions, or after all of them."""
        return self._describe(self._table.play if step is None else self._table.play_after(step))

    def describe_every_step(self) -> Iterator[TableDescription]:
        """Describe the table before its first action and after each, in one pass."""
        play = self._table.opening()
        for step in self._steps:
            yield self._describe(play)
            play = advance(play, step.action)[0]
        yield self.describe()

    def _describe(self, play: Play) -> TableDescription:
        table = self._table
        sees, shown = self._sight.hands_at(play.steps), self._on_show(play)
        return TableDescription(
            **verdict(play, self.names, self._sight.shows, self._translate),
            id=table.id,
            night=table.night,
            players=list(play.tally.chips),
            names=self.names_at_table(),
            rules=play.game.version,
            options=play.options,
            chip_value=table.chip_value,
            version=table.version,
            step=play.steps,
            view=play.game.view(shown.state, sees),
            next=next_actions(shown, sees),
            rulings=self.rulings(),
            result=self._ruled.result(play),
            void=is_void(table),
            **prepared_hands(self._log, table, play, self._sight),
        )

    def names_at_table(self) -> dict[str, str]:
        """Name the participants, and whoever else a ruling concerns, such as someone whose joining has been struck."""
        ruled = (player for ruling in self._table.rulings for player in ruling.players())
        return {player: self.names[player] for player in (*self.players, *ruled)}

    def summary(self) -> TableVersion:
        """Describe the table for comparing with another version, with no hands at all.

        Even a hand that lies face up in one version, such as dummy's, may be hidden in the true one.
        """
        play = self._table.play
        shown = self.game.view(self._on_show(play).state, ())
        return TableVersion(
            **verdict(play, self.names, self._sight.shows, self._translate),
            version=self._table.version,
            step=play.steps,
            players=self.players,
            options=play.options,
            chip_value=self._table.chip_value,
            view={name: value for name, value in shown.items() if name != "hands"},
            rulings=self.rulings(),
            result=self._ruled.result(play),
        )

    def step(self, number: int) -> DescribedStep:
        step = self._steps[number]
        return DescribedStep(
            **self.entries.entered(step),
            step=number,
            id=step.id,
            origin=step.origin,
            words=self.narrate(step.action),
            chips=change_between({}, step.outcome.chips),
            points=change_between({}, step.outcome.points),
            findings=describe_findings(self._visible(step.outcome.findings), self.names, self._translate),
        )

    def boards(self) -> list[int | None]:
        """List the board that each step belongs to, at a table that plays numbered boards."""
        play = self._table.opening()
        if not (before := play.boards):
            return [None] * self.last_step
        found = []
        for step in self._steps:
            play = advance(play, step.action)[0]
            now = play.boards or before
            just_finished = now.finished[len(before.finished) :]
            found.append(now.current or next(iter(just_finished), None))
            before = now
        return found

    def step_with_action(self, number: int) -> StepWithAction:
        return StepWithAction(**self.step(number), action=self.action(number))

    def latest_steps(self, count: int) -> list[DescribedStep]:
        """Describe the last few steps, latest first."""
        return [self.step(number) for number in range(self.last_step)[: -count - 1 : -1]]

    def step_of(self, action_id: str | None) -> int | None:
        return self._table.step_of(action_id)

    def action(self, number: int) -> Action:
        """Return a step's action without its hidden cards. Its `hidden` then names the fields that lack some."""
        return self._sight.action(self._steps[number].action, number)

    def actions(self) -> list[Action]:
        return [self.action(number) for number in range(self.last_step)]

    def hides_cards_at(self, number: int) -> bool:
        return "hidden" in self.action(number)

    def hands_at(self, step: int) -> Collection[str]:
        """Return the players whose hands the caller may see in the round that holds this step."""
        return self._sight.hands_at(step)

    def deduced_hands(self, step: int) -> dict[str, list[str]]:
        """Give the cards held after `step` actions that are known only from later play which the caller may see."""
        recorded = [taken.action for taken in self._steps]
        deduced = redaction.deduced_hands(self._table.play, recorded, self.actions(), step)
        return {player: cards for player, cards in deduced.items() if self._sight.viewer.only in (None, player)}

    def effects(self) -> list[StepEffect]:
        return [
            StepEffect(
                step.id,
                step.position,
                change_between({}, step.outcome.chips),
                change_between({}, step.outcome.points),
                [(found.rule, found.by) for found in self._visible(step.outcome.findings)],
            )
            for step in self._steps
        ]

    def marks(self) -> dict[str, list[int]]:
        """List the steps at which a replay shows a round's start, an offending action, or a corrected one."""
        table, tally = self._table, self._table.play.tally
        corrected = {action_id for correction in table.corrections for action_id in correction.marks}
        return {
            "round": sorted({0, *(round_.end for round_ in tally.rounds)}),
            "finding": sorted({(found.at or 0) + 1 for found in self._visible(tally.findings)}),
            "correction": [number for number, step in enumerate(self._steps, start=1) if step.id in corrected],
        }

    def has_finding_at(self, step: int) -> bool:
        return any(found.at == step for found in self._visible(self._table.play.tally.findings))

    def irregularities(self) -> list[RuledIrregularity]:
        """Describe the findings that the caller may see, each with what the laws propose and what has been ruled."""
        play = self._table.play
        findings = self.with_proposals(play, self._visible(play.tally.findings))
        rulings = self.rulings() if findings else []
        return [
            RuledIrregularity(**found, rulings=[ruling for ruling in rulings if ruling["step"] == found["at"]])
            for found in findings
        ]

    def with_proposals(self, play: Play, findings: Sequence[Finding]) -> list[Irregularity]:
        irregularities = []
        for found, described in zip(findings, describe_findings(findings, self.names, self._translate), strict=True):
            remedy = play.game.remedy(play.state, found.at or 0)
            proposal = Proposal(message=self.words(remedy.sentence), points=dict(remedy.points)) if remedy else None
            irregularities.append(Irregularity(**described, proposal=proposal))
        return irregularities

    def unruled_findings(self) -> list[DescribedFinding]:
        """Describe the findings that the caller may see and that no ruling in force deals with."""
        ruled = {self.step_of(ruling.event.data["action"]) for ruling in self._table.rulings_in_force()}
        unruled = [found for found in self._visible(self._table.play.tally.findings) if found.at not in ruled]
        return describe_findings(unruled, self.names, self._translate)

    def corrections(self) -> list[DescribedCorrection]:
        return [self.entries.correction(correction) for correction in self._table.corrections]

    def rulings(self) -> list[DescribedRuling]:
        """Describe the rulings that have not been withdrawn. One that has lapsed says so."""
        return [self.ruling(ruling) for ruling in self._table.rulings if not ruling.withdrawal]

    def ruling(self, ruling: Ruling) -> DescribedRuling:
        return self._ruled.describe(ruling, self.entries, self.narrate, self.words)

    def redacted(self) -> RedactedTable | None:
        """Give the table as if its hidden cards had never been written down, or None if it then makes no sense."""
        return redaction.as_seen(self._table, self._sight)

    def evidence(self, disputed: str | None, changes: Sequence[StoredChange]) -> RedactedTable | None:
        """Give the redacted record against which to judge a testimony, or None if there is none."""
        return redaction.evidence(self._table, self._sight, disputed, changes)

    def for_preview(self, changes: Sequence[StoredChange]) -> Table:
        """Give a table on which to try changes, or refuse if trying them would give hidden cards away."""
        return redaction.for_preview(self._table, self._sight, changes, self._log.size)

    def supposed_view(self, play: Play) -> GameView:
        """Lay open every hand of a play that was built on `evidence`, and so holds only cards the caller may see."""
        return play.game.view(play.state, play.tally.chips)

    def _visible(self, findings: Iterable[Finding]) -> list[Finding]:
        return list(filter(self._sight.shows, findings))

    def _on_show(self, play: Play) -> Play:
        return redaction.before_cards_were_laid(self._table, play) if self.is_absent else play
