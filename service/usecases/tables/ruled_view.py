"""A table's rulings and its result with them, as replies give them. Only a `TableView` uses this."""

from collections.abc import Callable, Mapping

from events.disputes.ruled_result import ADJUSTED, FINE, VOID, Amounts, RuledTable
from events.games.game import Action
from events.games.play import Play
from events.log.projection import existing
from events.tables.events import FINES_RESTATED, restatements_stream
from events.tables.projections import TableRow, is_booked_as, ruled_result
from events.tables.table import Ruling, Table
from events.wording import Sentence, say
from service.storage.read import Read
from service.usecases.tables.entries import Entries
from service.usecases.tables.replies import DescribedRuling, TableResult


class RuledView:
    def __init__(self, log: Read, table: Table) -> None:
        self._log, self._table, self._ruled = log, table, RuledTable(table)
        # An older release may have left a result stale. It shows as it is booked, until someone settles it.
        row = existing(log, TableRow, table.id)
        could_be_stale = bool(table.rulings) or self._ruled.is_abandoned
        is_stale = could_be_stale and not is_booked_as(row, self._ruled.ruled)
        self._stale = row if is_stale and log.version(table.id) == table.version else None

    def result(self, play: Play) -> TableResult:
        """Give the result after the steps of `play`. A void round goes once it is over, other rulings at the end."""
        tally, is_whole = play.tally, play.steps == self._table.play.steps
        ruled = (self._stale.ruled if self._stale else self._ruled.ruled) if is_whole else None
        remainder = None if self._stale else self._ruled.remainder_at(play)
        so_far = remainder if remainder and not is_whole else tally
        chips, points, places = ruled_result(so_far.chips, so_far.points, tally.places, ruled)
        return TableResult(
            chips={player: chips.get(player, 0) for player in tally.chips},
            points={player: points.get(player, 0) for player in tally.chips},
            places=dict(places),
            winners=[player for player in tally.chips if places.get(player) == 1],
            void=bool(ruled and ruled["void"]),
            abandoned=bool(ruled and ruled.get("abandoned")),
            void_rounds=[number + 1 for number in sorted(self._ruled.void_rounds)],
            void_steps=sorted(self._ruled.void_steps),
            last_round_void=self._is_last_round_void(play),
            sheet=dict(remainder.sheet) if remainder else {},
        )

    def describe(
        self, ruling: Ruling, entries: Entries, narrate: Callable[[Action], str], words: Callable[[Sentence], str]
    ) -> DescribedRuling:
        step, number = self._table.step_of(ruling.action), self._ruled.round_of(ruling.action)
        (chips, points), effect = self._worth(ruling), self._effect(ruling, number)
        told = step
        if ruling.kind == VOID and number in self._ruled.void_rounds and number is not None:
            told = self._table.play.tally.rounds[number].end - 1
        return DescribedRuling(
            **entries.reasoned(ruling.event),
            id=ruling.id,
            kind=ruling.kind,
            chips=dict(chips),
            points=dict(points),
            fine=dict(self._fine(ruling)),
            whole_table=ruling.terms.get("whole_table", False),
            remedy=ruling.terms.get("remedy", False),
            action=ruling.action,
            step=step,
            round=None if number is None else number + 1,
            action_in_words=None if told is None else narrate(self._table.steps()[told].action),
            effect_in_words=words(effect) if effect else None,
            dispute=ruling.event.data["dispute"],
            sat_at_table=ruling.event.data["sat_at_table"],
            withdrawal=entries.reasoned(ruling.withdrawal) if ruling.withdrawal else None,
            lapse=entries.reasoned(ruling.lapse) if ruling.lapse else None,
        )

    def _is_last_round_void(self, play: Play) -> bool:
        if not self._ruled.void_rounds:
            return False
        steps, moves = self._table.steps(), play.game.moves
        ends = (round_.end - 1 for round_ in reversed(play.tally.rounds))
        return (
            next((end for end in ends if not moves[steps[end].action["type"]].scraps), None) in self._ruled.void_steps
        )

    def _fine(self, ruling: Ruling) -> Mapping[str, int]:
        """Give who is fined. In the first release a fine did not follow a correction, so it shows as it is booked."""
        given, now = ruling.event.data["terms"].get("fine", {}), ruling.terms.get("fine", {})
        if given == now or "booked" not in ruling.event.data:
            return now
        return now if FINES_RESTATED.among(self._log.stream(restatements_stream(self._table.id))) else given

    def _worth(self, ruling: Ruling) -> Amounts:
        """Give what a ruling is worth now, or for a withdrawn one what it had decided."""
        booked = ruling.event.data.get("booked", {}).get("difference")
        if booked and (self._stale or ruling.withdrawal):
            return Amounts(booked.get("chips", {}), booked.get("points", {}))
        if ruling.withdrawal:
            return Amounts(ruling.terms.get("chips", {}), ruling.terms.get("points", {}))
        return self._ruled.worth(ruling)

    def _effect(self, ruling: Ruling, number: int | None) -> Sentence | None:
        if ruling.withdrawal or self._stale or ruling.terms.get("whole_table"):
            return None
        if ruling.lapse:
            return say("It has lapsed, since its entry was struck.")
        is_void = number in self._ruled.void_rounds
        if ruling.kind == VOID:
            return self._ruled.remainder.what_stays if is_void else say("Its round is void once it is over.")
        if ruling.kind == ADJUSTED and not any(self._ruled.adjustment(ruling)):
            return say("It goes with its void round.") if is_void else say("The laws now give nothing for this entry.")
        return say("The fine stays, though its round is void.") if ruling.kind == FINE and is_void else None
