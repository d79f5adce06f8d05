"""The standings and the progress of a competition with a plan."""

from collections.abc import Iterable, Iterator

from events.competitions.events import FINAL, KNOCKOUT
from events.competitions.progress import (
    ENTER,
    FINISHED,
    MEND_PLAN,
    PLAY,
    REPLAY,
    SETTLE_TIE,
    Progress,
    WrongCut,
    find_competition,
)
from events.competitions.rounds import ABSENT, BYE, LATE, SUBSTITUTE, VOID, PlayedRound
from events.competitions.stages import Line, PlayedStage
from events.competitions.tie_breaks import about_tie_break
from events.nights.projections import TablePlace
from events.standings.projections import Result
from events.standings.scales import adding_among
from events.standings.season_table import in_decimals
from events.standings.standings import sums, totals_of
from events.wording import Sentence, Translate, say
from service.storage.read import Read
from service.usecases.callers import STAFF
from service.usecases.competitions.replies import (
    CompetitionProgress,
    CompetitionRow,
    CutInDoubt,
    NamedEntrant,
    NextStep,
    OpenTie,
    Placing,
    RoundAtTable,
    ScoreOfRound,
    ShownRound,
    ShownStage,
    StageLine,
    StageScore,
)
from service.usecases.competitions.rounds import VOID_FINAL
from service.usecases.context import Context, query
from service.usecases.roster.names import named

_MOST_NAMED = 8
_STATED = {
    SUBSTITUTE: say("Round {round} was played by a substitute, and scores {score}."),
    BYE: say("Round {round} was a bye, and scores {score}."),
    VOID: say("The table of round {round} counts for nobody, so it scores {score}, as a bye does."),
    LATE: say("Round {round} was before their entry, and scores {score}."),
    ABSENT: say("Round {round} was missed, and scores {score}."),
}


@query(*STAFF)
def show_progress(context: Context, log: Read, competition_id: str) -> CompetitionProgress:
    """Show the next step, every stage's rounds and table, and any cut that a correction has put in doubt."""
    return ProgressView(log, Progress(log, find_competition(log, competition_id)), context.translate).describe()


class ProgressView:
    def __init__(self, log: Read, progress: Progress, translate: Translate = str) -> None:
        self._log, self._progress, self._translate = log, progress, translate
        entries = progress.entrants.by_id.values()
        self._names = {one["id"]: one["name"] for one in named(log, (p for entry in entries for p in entry.players))}
        self._names |= {entry.id: " & ".join(self._names[player] for player in entry.players) for entry in entries}

    def describe(self) -> CompetitionProgress:
        progress = self._progress
        stages = [self._stage(stage) for stage in progress.stages]
        return {
            "next": self.next_step(),
            "standings": self.standings(),
            "stages": stages,
            "wrong_cuts": self.wrong_cuts(),
        }

    def standings(self) -> list[Placing]:
        return [
            Placing(place=place, stage=stage + 1, entrant=line.entrant)
            for place, stage, line in self._progress.standings
        ]

    def rows(self) -> list[CompetitionRow]:
        """Give the standings, a line for each player. Their sums are over every stage, a substitute's part included."""
        progress, rows = self._progress, []
        results = {entrant: list(self._results(entrant)) for entrant in progress.entrants.by_id}
        adding = adding_among(result for own in results.values() for result in own)
        for place, stage, line in progress.standings:
            players = progress.entrants.by_id[line.entrant].players
            score: StageScore = self._score(line, progress.stages[stage]) | {"place": place}
            for player in players:
                own = totals_of(one for one in results[line.entrant] if one.player == player)
                rows.append(
                    CompetitionRow(player=player, entrant=line.entrant, stage=stage + 1, **score, **sums(own, adding))
                )
        return rows

    def _results(self, entrant: str) -> Iterator[Result]:
        """Yield the results of an entrant's players, with a substitute's under the player who was replaced."""
        entrants = self._progress.entrants
        for round_ in self._progress.rounds:
            if side := round_.side(entrant):
                replaced = dict(
                    zip(entrants.lineup(entrant, round_.number), entrants.by_id[entrant].players, strict=True)
                )
                yield from (one._replace(player=replaced.get(one.player, one.player)) for one in side.own)

    def next_step(self) -> NextStep:
        progress, step = self._progress, self._progress.next_step
        last = progress.rounds[-1] if progress.rounds and not step.is_opened and step.kind != FINISHED else None
        is_cut = last is not None and len(step.field) < len(set(last.field) - progress.withdrawn)
        return NextStep(
            kind=step.kind,
            round=step.round,
            stage=min(step.stage + 1, len(progress.plan["stages"])),
            is_cut=is_cut,
            field=self.entrants(step.field),
            ties=[OpenTie(level=self.entrants(tie.level), places=tie.places) for tie in step.ties],
            message=self._words(self._what_next(is_cut)),
        )

    def wrong_cuts(self) -> list[CutInDoubt]:
        return [
            CutInDoubt(
                round=wrong.round,
                should_have=self.entrants(wrong.should_have),
                should_not_have=self.entrants(wrong.should_not_have),
                message=self._words(about_wrong_cut(wrong)),
            )
            for wrong in self._progress.wrong_cuts()
        ]

    def _what_next(self, is_cut: bool) -> Sentence:
        progress, step = self._progress, self._progress.next_step
        fixed = {
            ENTER: say("Enter the players."),
            PLAY: say("Round {round} is being played.", round=step.round),
            REPLAY: VOID_FINAL,
            FINISHED: say("The competition is over."),
        }
        if step.kind in fixed:
            return fixed[step.kind]
        if step.kind == SETTLE_TIE:
            level, places = step.ties[0]
            if progress.stages[-1].is_knockout and not progress.rounds[-1].side(level[0]):
                return say(
                    "The table of {players} counts for nobody. Say who goes on, or count another table in its place.",
                    players=level,
                )
            return say(
                "The tie-breaks leave {players} level. Places left for them: {count}.", players=level, count=places
            )
        if step.kind == MEND_PLAN:
            return say("Only {count} are left, which is too few for the cut. Change the plan.", count=len(step.field))
        if progress.stage_of(step)["kind"] == FINAL:
            return say("Draw the final, for {players}.", players=step.field)
        if is_cut:
            return say("Draw round {round}, for the {count} who go on.", round=step.round, count=len(step.field))
        return say("Draw round {round}.", round=step.round)

    def _stage(self, stage: PlayedStage) -> ShownStage:
        lines = [
            StageLine(
                **self._score(line, stage),
                entrant=self.entrants([line.entrant])[0],
                withdrawn=line.entrant in self._progress.withdrawn,
            )
            for line in stage.lines
        ]
        return ShownStage(
            number=stage.number + 1, stage=stage.stage, rounds=list(map(self._round, stage.rounds)), lines=lines
        )

    def _round(self, round_: PlayedRound) -> ShownRound:
        places = self._log.get_many(TablePlace, (table.id for table in round_.tables))
        tables = [
            RoundAtTable(
                table=table.id,
                number=places[table.id].physical_number if table.id in places else None,
                in_play=table.in_play,
                go_on=table.go_on,
                entrants=self.entrants(table.entrants),
            )
            for table in round_.tables
        ]
        byes = self.entrants(round_.byes)
        return ShownRound(number=round_.number, night=round_.night, over=round_.is_over, tables=tables, byes=byes)

    def _score(self, line: Line, stage: PlayedStage) -> StageScore:
        rounds = [
            ScoreOfRound(
                round=one.round,
                how=one.how,
                score=float(in_decimals(one.score)),
                table=one.side.result.table_id if one.side else None,
            )
            for one in line.rounds
        ]
        return StageScore(
            place=line.place,
            score=float(in_decimals(line.score)),
            exact=str(line.score),
            carried=float(in_decimals(line.carried)),
            rounds=rounds,
            tie_break=line.tie_break,
            explanation=list(map(self._words, _explanation(line, stage))),
        )

    def entrants(self, entrants: Iterable[str]) -> list[NamedEntrant]:
        by_id = self._progress.entrants.by_id
        return [
            NamedEntrant(id=one, players=[{"id": player, "name": self._names[player]} for player in by_id[one].players])
            for one in entrants
        ]

    def _words(self, sentence: Sentence) -> str:
        return sentence.render(self._names, self._translate)


def about_wrong_cut(wrong: WrongCut) -> Sentence:
    """Put a doubt about a cut into words. Its facts are entrants' ids."""
    facts = {"round": wrong.round, "missed": wrong.should_have, "played": wrong.should_not_have}
    if wrong.should_have and wrong.should_not_have:
        return say(
            "By today's results {missed} should have played in round {round}, and not {played}. "
            "The seats stay as they were.",
            **facts,
        )
    if wrong.should_have:
        return say(
            "By today's results {missed} should have played in round {round}. The seats stay as they were.", **facts
        )
    return say(
        "By today's results {played} should not have played in round {round}. The seats stay as they were.", **facts
    )


def _explanation(line: Line, stage: PlayedStage) -> Iterator[Sentence]:
    if stage.stage["kind"] == KNOCKOUT:
        return
    if line.carried:
        yield say("Carried over from the stage before: {score}.", score=in_decimals(line.carried))
    for one in line.rounds:
        if one.how in _STATED:
            yield _STATED[one.how]._replace(facts={"round": one.round, "score": in_decimals(one.score)})
    if not (stage.rounds and line.level_with):
        return
    level = (
        line.level_with if len(line.level_with) <= _MOST_NAMED else say("{count} others", count=len(line.level_with))
    )
    if line.tie_break:
        about = about_tie_break(line.tie_break)
        yield say("Level with {players}. The tie was broken by {tie_break}.", players=level, tie_break=about)
    else:
        yield say("Level with {players}. The tie-breaks leave this place shared.", players=level)
