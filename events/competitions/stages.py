"""The table of one stage, and who goes on from a round of a knockout."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from events.competitions.entrants import Entrants
from events.competitions.events import KNOCKOUT, Plan, Stage
from events.competitions.projections import Competition
from events.competitions.rounds import PlayedRound, RoundScore, round_scores
from events.competitions.tie_breaks import merits
from events.ranking import places_by
from events.standings.scales import Adding
from events.standings.season_table import Entrant, NightScore, placed


class Line(NamedTuple):
    """One entrant's line in a stage's table."""

    entrant: str
    place: int
    score: Fraction
    carried: Fraction
    rounds: list[RoundScore]
    level_with: list[str]
    tie_break: str | None


class Tie(NamedTuple):
    """Entrants whom the tie-breaks leave level, when only some of them can go on."""

    level: list[str]
    places: int  # how many of them go on


class Cut(NamedTuple):
    """Who goes on, best first. Those in a tie are not among them yet."""

    going_on: list[str]
    ties: list[Tie]


def cut(lines: Sequence[Line], top: int) -> Cut:
    """Take the top of a table. Entrants who share a place across the line make a tie."""
    if len(lines) <= top or lines[top].place != lines[top - 1].place:
        return Cut([line.entrant for line in lines[:top]], [])
    clear = [line.entrant for line in lines if line.place < lines[top].place]
    return Cut(clear, [Tie([line.entrant for line in lines if line.place == lines[top].place], top - len(clear))])


@dataclass
class PlayedStage:
    """A stage that has begun, or the first stage before its first round."""

    competition: Competition
    plan: Plan
    entrants: Entrants
    number: int  # from 0
    rounds: list[PlayedRound]
    earlier: Mapping[str, Line]  # the table of the stage before

    def __post_init__(self) -> None:
        entered = self.entrants.by_id if self.number == 0 else ()
        self.field = list(dict.fromkeys([*entered, *(entrant for round_ in self.rounds for entrant in round_.field)]))
        self._scores = round_scores(self.rounds, self.field, self.entrants, self.plan["scores"])
        self._tie_breaks = self.competition.rules["tie_breaks"]
        played = len(self.rounds)
        self.lines = self._knockout_table() if self.is_knockout else self._table(self.field, played, self._tie_breaks)

    @property
    def stage(self) -> Stage:
        return self.plan["stages"][self.number]

    @property
    def is_knockout(self) -> bool:
        return self.stage["kind"] == KNOCKOUT

    def survivors(self, count: int, withdrawn: Iterable[str]) -> Cut:
        """Find who goes on from a knockout's first `count` rounds.

        A withdrawal lets the next at that table through. A table that counts for nobody leaves a tie to be settled.
        """
        round_, out = self.rounds[count - 1], set(withdrawn)
        found = Cut([entrant for entrant in round_.byes if entrant not in out], [])
        for table in round_.tables:
            seated = [one for one in table.entrants if round_.table_of[one] is table and one not in out]
            at_table = {one: Fraction(-table.sides[one].result.place if one in table.sides else 0) for one in seated}
            if seated:
                lines = self._table(seated, count, self._tie_breaks if table.sides else (), at_table)
                from_table = cut(lines, table.go_on or self.stage["go_on"])
                found.going_on.extend(from_table.going_on)
                found.ties.extend(from_table.ties)
        return found

    def _knockout_table(self) -> list[Line]:
        """Place entrants by how far they got, by their place at the table where they went out, and then as settled."""
        last = self.rounds[-1] if self.rounds else None
        through = set(self.survivors(len(self.rounds), ()).going_on) if last and last.is_over else set()
        reached = {entrant: round_ for round_ in self.rounds for entrant in round_.field}

        def how_far(entrant: str) -> tuple[int, int]:
            round_ = reached.get(entrant)
            if round_ is None or entrant in through:
                return (last.number + 1 if last and round_ else 0), 0
            if side := round_.side(entrant):
                return round_.number, -side.result.place
            if (table := round_.table_of.get(entrant)) and not table.in_play:  # it counts for nobody
                return round_.number, -len(table.entrants)
            return round_.number, 0 if entrant in round_.present else -len(self.field)

        places = places_by({entrant: how_far(entrant) for entrant in self.field})
        merit = {entrant: Fraction(-place) for entrant, place in places.items()}
        return self._table(self.field, len(self.rounds), (), merit)

    def _table(
        self, field: Sequence[str], count: int, chosen: Sequence[str], merit: Mapping[str, Fraction] | None = None
    ) -> list[Line]:
        """Rank some entrants after `count` rounds, by their totals or else by `merit`, then by `chosen` tie-breaks."""
        entrants = [self._entrant(entrant, count) for entrant in field]
        if merit is not None:
            entrants = [replace(one, score=merit[one.player]) for one in entrants]
        after = self.rounds[count - 1].number + 1 if count else 0
        settled = [self.entrants.among(tie["order"]) for tie in self.competition.settled_ties if tie["round"] == after]
        opponents = {entrant: self._opponents_scores(entrant, count) for entrant in field}
        earlier_places = {entrant: line.place for entrant, line in self.earlier.items()}
        tie_breaks = merits(chosen if count else (), opponents, earlier_places, settled)
        return [self._line(one, one.place or 0) for one in placed(entrants, tie_breaks)]

    def _entrant(self, entrant: str, count: int) -> Entrant:
        """Describe an entrant as a season's scoring code takes one, with rounds for nights."""
        rounds = [
            NightScore(str(one.round), "", one.score, [one.side.result] if one.side else [])
            for one in self._scores[entrant][:count]
        ]
        return Entrant(entrant, rounds, self._total(entrant, count), Adding())

    def _line(self, one: Entrant, place: int) -> Line:
        entrant = one.player
        total, carried = self._total(entrant, len(self.rounds)), self._carried(entrant)
        return Line(entrant, place, total, carried, self._scores[entrant], one.level_with, one.tie_break)

    def _total(self, entrant: str, count: int) -> Fraction:
        return sum((one.score for one in self._scores[entrant][:count]), self._carried(entrant))

    def _carried(self, entrant: str) -> Fraction:
        before = self.earlier.get(entrant)
        return before.score * self.stage["carry"] / 100 if before else Fraction()

    def _opponents_scores(self, entrant: str, count: int) -> Fraction:
        if "opponents" not in self._tie_breaks:
            return Fraction()
        tables = (round_.table_of[entrant] for round_ in self.rounds[:count] if round_.side(entrant))
        return sum(
            (self._total(other, count) for table in tables for other in table.sides if other != entrant), Fraction()
        )
