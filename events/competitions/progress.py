"""How far a competition with a plan has got: its standings, its one next step, and any cut that is now in doubt.

Only the seats of a round are stored. Everything else is worked out from the tables as they stand, so it follows every
correction.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from events.competitions.entrants import Entrants
from events.competitions.events import FINAL, KNOCKOUT, Plan, Stage
from events.competitions.plans import METHOD
from events.competitions.projections import Competition, Round
from events.competitions.rounds import PlayedRound, played_round
from events.competitions.stages import Cut, Line, PlayedStage, Tie, cut
from events.games.registry import find_game
from events.log.projection import Facts
from events.refusal import NotFound, Refusal
from events.standings.events import PinnedFormula
from events.wording import quoted

ENTER, DRAW, PLAY, REPLAY, SETTLE_TIE, MEND_PLAN, FINISHED = STEPS = (
    "enter",
    "draw",
    "play",
    "replay",
    "settle_tie",
    "mend_plan",
    "finished",
)


class Step(NamedTuple):
    """What the director does next."""

    kind: str
    round: int  # the one in play, to be played again, or to come
    stage: int
    field: list[str]  # who plays in that round, as far as is settled
    ties: list[Tie]

    @property
    def is_opened(self) -> bool:
        """Tell whether the step's round already has its tables."""
        return self.kind in (PLAY, REPLAY)


class Standing(NamedTuple):
    place: int
    stage: int  # the last that the entrant reached
    line: Line


class WrongCut(NamedTuple):
    """A round whose players are not those who would qualify for it by the results as they now stand."""

    round: int
    should_have: list[str]
    should_not_have: list[str]


def find_competition(facts: Facts, competition_id: str) -> Competition:
    competition = facts.get(Competition, competition_id)
    if competition is None:
        raise NotFound("unknown_competition", "This club has no competition {id}.", id=quoted(competition_id))
    if competition.rules["method"] != METHOD:
        raise Refusal("unknown_formula", "The rules of this competition need a newer Cardnight.")
    return competition


def formula_of(competition: Competition, game: str) -> PinnedFormula:
    return competition.rules["formula"] or PinnedFormula(name=find_game(game).plays_for, version=1)


class Progress:
    def __init__(self, facts: Facts, competition: Competition) -> None:
        if competition.plan is None:
            raise Refusal("no_plan", "This competition has no plan of rounds, so every table of its nights counts.")
        self.competition = competition
        self.plan: Plan = competition.plan
        self.entrants = Entrants(facts, competition.id)
        self.formula = formula_of(competition, self.plan["game"])
        stored = facts.find(Round, competition=competition.id)
        self.rounds = [played_round(facts, round_, self.entrants, self.formula) for round_ in stored]
        self.withdrawn = frozenset(entry.id for entry in self.entrants.by_id.values() if entry.withdrawn)

    @cached_property
    def stages(self) -> list[PlayedStage]:
        stages: list[PlayedStage] = []
        for number in range(self.rounds[-1].stage + 1 if self.rounds else 1):
            earlier = {line.entrant: line for line in stages[-1].lines} if stages else {}
            rounds = [round_ for round_ in self.rounds if round_.stage == number]
            stages.append(PlayedStage(self.competition, self.plan, self.entrants, number, rounds, earlier))
        return stages

    @cached_property
    def standings(self) -> list[Standing]:
        """Rank every entrant. Whoever reached a later stage is above whoever did not."""
        ranked: dict[str, Standing] = {}
        for stage in reversed(self.stages):
            places: dict[int, int] = {}
            for line in stage.lines:
                if line.entrant not in ranked:
                    ranked[line.entrant] = Standing(places.setdefault(line.place, len(ranked) + 1), stage.number, line)
        return list(ranked.values())

    @cached_property
    def next_step(self) -> Step:
        for round_ in self.rounds:
            if not round_.is_over:
                return Step(PLAY, round_.number, round_.stage, round_.field, [])
        if self.rounds and self._is_void_final(last := self.rounds[-1]):
            return Step(REPLAY, last.number, last.stage, last.field, [])
        stage, field = self._field_after(len(self.rounds), self.withdrawn)
        step = Step(DRAW, len(self.rounds) + 1, stage, field.going_on, field.ties)
        if field.ties:
            return step._replace(kind=SETTLE_TIE)
        if stage == len(self.plan["stages"]):
            return step._replace(kind=FINISHED, stage=stage - 1, field=[])
        if not self.rounds and len(field.going_on) < 2:
            return step._replace(kind=ENTER)
        is_cut = self.rounds and stage != self.rounds[-1].stage
        is_short = is_cut and len(field.going_on) < (self.plan["stages"][stage]["top"] or 0)
        return step._replace(kind=MEND_PLAN) if is_short else step

    @property
    def is_finished(self) -> bool:
        return self.next_step.kind == FINISHED

    def stage_of(self, step: Step) -> Stage:
        return self.plan["stages"][step.stage]

    def byes_so_far(self) -> Counter[str]:
        return Counter(entrant for round_ in self.rounds for entrant in round_.byes)

    def left_by_knockout(self, stage: int) -> int:
        """Tell how many entrants a knockout stage plays down to."""
        following = self.plan["stages"][stage + 1 :]
        return (following[0]["top"] or 1) if following else 1

    def wrong_cuts(self) -> Iterator[WrongCut]:
        """Yield each played cut that the results now contradict. A tie at the line does not contradict a cut."""
        for count, (before, round_) in enumerate(zip(self.rounds, self.rounds[1:], strict=False), start=1):
            if before.is_over and (round_.stage != before.stage or self.stages[before.stage].is_knockout):
                due = self._cut_after(count, round_.withdrawn)
                clear, played = set(due.going_on), set(round_.field)
                could_have = clear.union(*(tie.level for tie in due.ties))
                should_have = [entrant for entrant in due.going_on if entrant not in played]
                should_not_have = [entrant for entrant in round_.field if entrant not in could_have]
                if should_have or should_not_have:
                    yield WrongCut(round_.number, should_have, should_not_have)

    def _is_void_final(self, round_: PlayedRound) -> bool:
        """Tell whether a round has no result, though it is a final or the last table of a knockout that ends a plan."""
        kind, is_last_stage = self.plan["stages"][round_.stage]["kind"], round_.stage == len(self.plan["stages"]) - 1
        is_final = kind == FINAL or (kind == KNOCKOUT and is_last_stage and not round_.byes)
        at_one_table = len({table.id for table in round_.table_of.values()}) == 1
        return is_final and at_one_table and not any(table.sides for table in round_.tables)

    def _field_after(self, count: int, withdrawn: frozenset[str]) -> tuple[int, Cut]:
        """Find the stage and the field of round `count + 1`. A stage past the last means that the plan is over."""
        current = self.stages[self.rounds[count - 1].stage if count else 0]
        played = self._rounds_of(current, count)
        if not played or (not current.is_knockout and len(played) < current.stage["rounds"]):
            entered = _without(current.lines, withdrawn)
            # A first stage that would knock nobody out is passed over.
            is_needless = current.is_knockout and 1 < len(entered) <= self.left_by_knockout(current.number)
            return current.number + is_needless, Cut(entered, [])
        if not current.is_knockout and current.number + 1 == len(self.plan["stages"]):
            return current.number + 1, Cut([], [])
        field = self._cut_after(count, withdrawn)
        left = len(field.going_on) + sum(tie.places for tie in field.ties)
        goes_on = current.is_knockout and left > self.left_by_knockout(current.number)
        return current.number + (not goes_on), field

    def _cut_after(self, count: int, withdrawn: frozenset[str]) -> Cut:
        stage = self.stages[self.rounds[count - 1].stage]
        if stage.is_knockout:
            return stage.survivors(len(self._rounds_of(stage, count)), withdrawn)
        lines = [line for line in stage.lines if line.entrant not in withdrawn]
        return cut(lines, self.plan["stages"][stage.number + 1]["top"] or len(lines))

    def _rounds_of(self, stage: PlayedStage, count: int) -> list[PlayedRound]:
        return [round_ for round_ in stage.rounds if round_.number <= count]


def _without(lines: Iterable[Line], withdrawn: frozenset[str]) -> list[str]:
    return [line.entrant for line in lines if line.entrant not in withdrawn]
