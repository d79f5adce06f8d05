"""What the rulings in force are worth at a table as it now stands."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from events.books.projections import FINES, player_account, pot_account
from events.games.game import Action, Remainder
from events.games.play import Play, stake_chips, summed
from events.games.voiding import round_numbers, without_rounds
from events.tables.events import Ruled
from events.tables.table import Ruling, Table, change_between
from events.wording import NOTHING

STANDS, CORRECTED, ADJUSTED, FINE, VOID = KINDS = ("stands", "corrected", "adjusted", "fine", "void")


class Amounts(NamedTuple):
    chips: Mapping[str, int]  # the table's own
    points: Mapping[str, int]


def is_void(table: Table) -> bool:
    return any(ruling.terms.get("whole_table") for ruling in table.rulings_in_force())


class RuledTable:
    """A table under its rulings in force, or under only some of them."""

    def __init__(self, table: Table, rulings: Sequence[Ruling] | None = None) -> None:
        self.table = table
        self.rulings = table.rulings_in_force() if rulings is None else rulings

    def round_of(self, action_id: str | None) -> int | None:
        """Give the round of an action, counted from 0, or None if it has been struck."""
        step = self.table.step_of(action_id)
        return None if step is None else self._rounds[step]

    def steps_of(self, rounds: Container[int]) -> set[int]:
        return {step for step, number in enumerate(self._rounds) if number in rounds}

    @cached_property
    def void_rounds(self) -> set[int]:
        """Give the numbers of the void rounds. A round that a correction has reopened is left out until it ends."""
        voiding = (ruling for ruling in self.rulings if ruling.kind == VOID and not ruling.terms.get("whole_table"))
        rounds = (self.round_of(ruling.action) for ruling in voiding)
        return {number for number in rounds if number is not None and number < len(self.table.play.tally.rounds)}

    @cached_property
    def void_steps(self) -> set[int]:
        return self.steps_of(self.void_rounds) if self.void_rounds else set()

    @cached_property
    def remainder(self) -> Remainder:
        """Add up the table without its void rounds, and before any adjustment or stake."""
        return without_rounds(self.table.opening(), self._actions, self.void_steps)

    def remainder_at(self, play: Play) -> Remainder | None:
        """Add up the steps of `play` without the void rounds that are over by then. None if there are none."""
        over = {number for number in self.void_rounds if number < len(play.tally.rounds)}
        if over and play.steps < self.table.play.steps:
            return without_rounds(self.table.opening(), self._actions[: play.steps], self.steps_of(over))
        return self.remainder if over else None

    def adjustment(self, ruling: Ruling) -> Amounts:
        """Give what a ruling adds to the score. An adjustment goes when its round is void."""
        if ruling.kind != ADJUSTED or (self.void_rounds and self.round_of(ruling.action) in self.void_rounds):
            return Amounts(NOTHING, NOTHING)
        if not ruling.terms.get("remedy"):
            return Amounts(ruling.terms.get("chips", NOTHING), ruling.terms.get("points", NOTHING))
        play, step = self.table.play, self.table.step_of(ruling.action)
        remedy = None if step is None else play.game.remedy(play.state, step)
        return Amounts(NOTHING, remedy.points if remedy else NOTHING)

    @cached_property
    def totals(self) -> Amounts:
        """Add up chips and points: the rounds that count, the adjustments, and at the finish the stake on it all."""
        play = self.table.play
        chips, points = play.tally.chips, play.tally.points
        stake = play.options.get("stake") if play.finished else None
        if self.void_rounds:
            # Every player is listed in the table's own order, which decides who gets a stake's odd chip.
            nothing = dict.fromkeys(chips, 0)
            chips, points = summed(nothing, self.remainder.chips), summed(nothing, self.remainder.points)
        elif stake:
            chips = change_between(stake_chips(points, stake), chips)
        for added in map(self.adjustment, self.rulings):
            chips, points = summed(chips, added.chips), summed(points, added.points)
        return Amounts(summed(chips, stake_chips(points, stake)) if stake else chips, points)

    @property
    def is_abandoned(self) -> bool:
        """Tell whether the table has finished with no winner or with nothing played, and has no adjusted score."""
        play = self.table.play
        if not play.finished or (play.tally.winners and self.table.was_played(self.void_steps)):
            return False
        return not any(any(self.adjustment(ruling)) for ruling in self.rulings)

    @property
    def ruled(self) -> Ruled:
        """Give what the rulings add to the table's play, in the form in which it is stored."""
        tally = self.table.play.tally
        ruled = Ruled(
            chips=change_between(tally.chips, self.totals.chips),
            points=change_between(tally.points, self.totals.points),
            void=any(ruling.terms.get("whole_table") for ruling in self.rulings),
            ranks_by=self.table.play.game.plays_for,
        )
        if self.is_abandoned:
            ruled["abandoned"] = True
        return ruled

    def worth(self, ruling: Ruling) -> Amounts:
        """Give what one ruling adds to those before it, so that the rulings' worths add up to the whole difference."""
        if ruling not in self.rulings:
            return Amounts(NOTHING, NOTHING)
        earlier = self.rulings.index(ruling)
        before, after = (RuledTable(self.table, self.rulings[:count]).totals for count in (earlier, earlier + 1))
        return Amounts(change_between(before.chips, after.chips), change_between(before.points, after.points))

    def ledger(self) -> dict[str, int]:
        """Give the club's chips that the table should have moved, by account."""
        table, chips = self.table, NOTHING if self.ruled["void"] else self.totals.chips
        moved = {player_account(player): own for player, own in chips.items()}
        moved[pot_account(table.id)] = -sum(chips.values())
        return {account: own * table.chip_value for account, own in moved.items()}

    def fines(self) -> dict[str, int]:
        """Give the club's chips that the fines in force should have moved, by account."""
        moved = Counter[str]()
        for ruling in self.rulings:
            for player, chips in ruling.terms.get("fine", {}).items():
                moved.update({player_account(player): -chips, FINES: chips})
        return moved

    @cached_property
    def _actions(self) -> list[Action]:
        return [step.action for step in self.table.steps()]

    @cached_property
    def _rounds(self) -> list[int]:
        return round_numbers(self.table.play, self._actions)
