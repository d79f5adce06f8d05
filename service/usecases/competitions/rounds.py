"""Drawing and opening a competition's rounds, settling a tie at a cut, and mending a round."""

import secrets
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from events.competitions.drawing import draw_round, going_on
from events.competitions.events import (
    KNOCKOUT,
    ROUND_OPENED,
    ROUND_STRUCK,
    TABLE_COUNTED,
    TIE_SETTLED,
    OneRound,
    RoundOpened,
    RoundTable,
    TableCounted,
    TieSettled,
)
from events.competitions.plans import cut_too_large
from events.competitions.progress import DRAW, ENTER, MEND_PLAN, PLAY, REPLAY, SETTLE_TIE, Progress
from events.competitions.rounds import PlayedTable
from events.games.play import read_action
from events.nights.drawing import by_lot
from events.nights.events import SEATING_DRAWN, DrawnTable, SeatingDrawn
from events.nights.nights import house_rules, must_be_open, still_here
from events.nights.projections import Night, Seating
from events.nights.seating import seated_in
from events.nights.table_sizes import legal_sizes
from events.refusal import NotFound, Refusal, Stale
from events.roster.players import current_id
from events.standings.projections import Entered, Result
from events.tables.projections import TableRow
from events.tables.table import unknown_table
from events.texts import clean_note
from events.wording import Code, say
from service.storage.append import Write
from service.usecases.callers import DIRECTOR
from service.usecases.competitions.competitions import running
from service.usecases.competitions.offices import with_next_in_office
from service.usecases.context import Context, command
from service.usecases.doubts import Doubt, WarnedAppended, heed
from service.usecases.replies import Appended
from service.usecases.tables.recording import append_action

VOID_FINAL = say("The final counts for nobody. Take it back and draw it again, or count another table in its place.")


class PlannedDraw(NamedTuple):
    data: SeatingDrawn
    doubts: list[Doubt]


def draw_planned_round(
    progress: Progress, night: Night, free: Collection[str], method: str | None, turns: Mapping[str, int]
) -> PlannedDraw:
    """Draw the next round of a plan among those who are here and free.

    `method` overrides the stage's own. `turns` is how often each player has run a table.
    """
    must_be_ready_to_draw(progress)
    step, seed, game = progress.next_step, secrets.token_hex(16), progress.plan["game"]
    lineups = {entrant: progress.entrants.lineup(entrant, step.round) for entrant in step.field}
    present = [entrant for entrant, players in lineups.items() if set(players) <= set(free)]
    for player, count in Counter(player for entrant in present for player in lineups[entrant]).items():
        if count > 1:  # after a merge, or the return of someone who has been a substitute since withdrawing
            raise Refusal(
                "entered_twice",
                "{player} would play twice in this round. Mend an entry or a substitute.",
                player=player,
            )
    drawn = draw_round(progress, present, legal_sizes(house_rules(night, game)), seed, method)
    # Partners sit opposite: every entrant's first player, and then every entrant's second.
    seats = [
        [player for across in zip(*map(lineups.get, table), strict=True) for player in across] for table in drawn.tables
    ]
    data = SeatingDrawn(
        night=night.id,
        method=drawn.method,
        seed=seed,
        tables=[DrawnTable(game=game, players=with_next_in_office(players, turns)) for players in seats],
        sitting_out=[player for entrant in drawn.byes for player in lineups[entrant]],
        competition=progress.competition.id,
        round=step.round,
    )
    missing = [player for entrant, players in lineups.items() if entrant not in present for player in players]
    return PlannedDraw(data, list(_doubts_about_draw(progress, missing)))


def must_be_ready_to_draw(progress: Progress) -> None:
    step = progress.next_step
    if step.kind == ENTER:
        raise Refusal("too_few_entrants", "Enter at least two entrants first.")
    if step.kind == PLAY:
        raise round_in_play()
    if step.kind == REPLAY:
        raise Refusal("final_void", "{cause}", cause=VOID_FINAL)
    if step.kind == SETTLE_TIE:
        level = [player for one in step.ties[0].level for player in progress.entrants.by_id[one].players]
        raise Refusal("tie_open", "The tie-breaks leave {players} level. Settle who goes on first.", players=level)
    if step.kind == MEND_PLAN:
        raise cut_too_large(progress.stage_of(step)["top"] or 0, len(step.field))
    if step.kind != DRAW:
        raise Refusal("competition_over", "Every round of the plan has been played.")


def round_in_play() -> Refusal:
    return Refusal("round_in_play", "The last round has not ended. End its tables first.")


def _doubts_about_draw(progress: Progress, missing: Sequence[str]) -> Iterator[Doubt]:
    if missing:
        sentence = say("Not here, or at another table: {players}. They miss this round.", players=list(missing))
        yield Doubt("entrants_missing", sentence)
    field = len(progress.next_step.field)
    for top in (stage["top"] for stage in progress.plan["stages"] if not progress.rounds):
        if top and top > field:
            yield Doubt("cut_too_large", cut_too_large(top, field).sentence)
            break


def why_outdated(progress: Progress, seating: Seating) -> Refusal | None:
    """Tell why a planned round cannot open as it was drawn, or changed by hand, if there is a reason."""
    step = progress.next_step
    if (step.kind, step.round) != (DRAW, seating.round):
        return Stale("draw_outdated", "The competition has moved on since this draw. Draw again.")
    playing_for, field = progress.entrants.playing_for(step.round), set(step.field)
    table_of = {player: number for number, table in enumerate(seating.tables) for player in table["players"]}
    for player in table_of:
        # Someone who is no entrant at all may make up a table.
        if (entrant := playing_for.get(player)) is None:
            continue
        if entrant not in field:
            return Stale("not_in_round", "{player} is not in this round any more. Draw again.", player=player)
        lineup = progress.entrants.lineup(entrant, step.round)
        if player not in lineup:
            return Stale("not_in_round", "{player} has a substitute in this round. Swap the two.", player=player)
        if len({table_of.get(one) for one in lineup}) > 1:
            return Refusal("partners_apart", "{players} are partners, and must share a table.", players=lineup)
    return None


def note_round_opened(log: Write, progress: Progress, seating: Seating, table_ids: Sequence[str]) -> None:
    """Record who plays in a round whose tables have just been opened. `progress` is from before that."""
    step = progress.next_step
    playing_for, field = progress.entrants.playing_for(step.round), set(step.field)
    # Someone who gave up a seat by going home has missed the round. A bye from the draw itself stands.
    drawn_byes = SEATING_DRAWN.expect(log.stream(seating.id)[0]).data["sitting_out"]
    resting = {*still_here(log, seating.night), *(current_id(log, player) for player in drawn_byes)}
    unseated = _entrants_among(seating.sitting_out, playing_for, field)
    byes = [one for one in unseated if resting.issuperset(progress.entrants.lineup(one, step.round))]
    present = list(dict.fromkeys([*_entrants_among(seated_in(seating), playing_for, field), *byes]))
    tables = [RoundTable(table=table) for table in table_ids]
    if progress.stage_of(step)["kind"] == KNOCKOUT:
        sizes = [len(_entrants_among(table["players"], playing_for, field)) for table in seating.tables]
        counts = going_on(progress, len(present), sizes)
        tables = [table | {"go_on": count} for table, count in zip(tables, counts, strict=True)]
    data = RoundOpened(
        round=step.round,
        stage=step.stage,
        night=seating.night,
        field=step.field,
        present=present,
        withdrawn=sorted(progress.withdrawn),
        tables=tables,
    )
    log.append(progress.competition.id, ROUND_OPENED, data)


def _entrants_among(players: Sequence[str], playing_for: Mapping[str, str], field: Collection[str]) -> list[str]:
    return list(dict.fromkeys(playing_for[player] for player in players if playing_for.get(player) in field))


@command(DIRECTOR)
def settle_tie(
    _context: Context, log: Write, competition_id: str, order: Sequence[str] | None = None, reason: str | None = None
) -> Appended:
    """Settle who of those level goes on, by lot or in a stated order. Whoever the order leaves out comes after.

    An order may also replace an earlier one, until the next round opens, or part those who share a final place.
    """
    progress = Progress(log, running(log, competition_id))
    step = progress.next_step
    if order is None:
        if not step.ties:
            raise Refusal("no_tie", "No tie waits to be settled.")
        seed = secrets.token_hex(16)
        data = TieSettled(round=step.round, order=by_lot(seed, step.ties[0].level), seed=seed)
    else:
        data = TieSettled(round=step.round, order=_whole_order(progress, order))
    # An order must cover everyone who is level, and that may include someone who has withdrawn.
    level = next(line.level_with for line in progress.stages[-1].lines if line.entrant == data["order"][0])
    data["order"] += [one for one in level if one in progress.withdrawn and one not in data["order"]]
    texts = {"reason": clean_note(reason) if reason else None}
    return {"position": log.append(progress.competition.id, TIE_SETTLED, data, texts).position}


def orderable_ties(progress: Progress) -> list[tuple[list[str], int | None]]:
    """List the groups of level entrants that a director may put in order, each with how many of them go on.

    That number is None for a tie that is settled already, and for entrants who share a place at the end.
    """
    step, ties = progress.next_step, list[tuple[list[str], int | None]](progress.next_step.ties)
    settled = [tie["order"] for tie in reversed(progress.competition.settled_ties) if tie["round"] == step.round]
    lines = progress.stages[-1].lines if progress.is_finished else []
    sharing = [[one.entrant for one in level] for _, level in groupby(lines, lambda line: line.place)]
    listed = {entrant for level, _ in ties for entrant in level}
    for level in (*sharing, *map(progress.entrants.among, settled)) if not step.is_opened else ():
        if len(level) > 1 and listed.isdisjoint(level):
            listed.update(level)
            ties.append((level, None))
    return ties


def _whole_order(progress: Progress, given: Sequence[str]) -> list[str]:
    order = progress.entrants.among(given)
    if len(set(given)) < len(given):
        raise Refusal("repeated_player", "An entrant is named twice.").adding(field="order")
    for level, places in orderable_ties(progress):
        if order and len(order) == len(given) and set(order) <= set(level):
            if len(order) < (places or 1):
                raise Refusal("too_few_named", "Name the {count} who go on.", count=places).adding(field="order")
            return list(dict.fromkeys([*order, *level]))
    raise Refusal("no_tie", "These entrants are not level with one another.").adding(field="order")


@command(DIRECTOR)
def strike_round(context: Context, log: Write, competition_id: str, round_number: int, reason: str) -> WarnedAppended:
    """Take back the latest round, so that it can be drawn again. Its tables end, and stay tables of their night."""
    progress = Progress(log, running(log, competition_id))
    if not progress.rounds or round_number != len(progress.rounds):
        raise Refusal("not_latest_round", "Only the latest round can be taken back.")
    round_, texts = progress.rounds[-1], {"reason": clean_note(reason)}
    sentence = say("Tables of this round have results. They will count for their night, and not for the competition.")
    warned = heed(context, [Doubt("round_has_results", sentence)] if any(t.sides for t in round_.tables) else [])
    _end_tables(context, log, round_.tables)
    struck = log.append(progress.competition.id, ROUND_STRUCK, OneRound(round=round_number), texts)
    return {"position": struck.position, **warned}


def _end_tables(context: Context, log: Write, tables: Iterable[PlayedTable]) -> None:
    """End the tables that are in play, so that their players are free for the next draw."""
    for table in (context.installation.tables.load(log, one.id) for one in tables if one.in_play):
        must_be_open(log, table.night)
        append_action(log, table, read_action(table.play.game, {"type": "end"}))


@command(DIRECTOR)
def count_table(
    context: Context, log: Write, competition_id: str, round_number: int, table: str, instead_of: str | None = None
) -> Appended:
    """Count a table that was opened by hand, or entered results, in a round: as one more, or in another's place."""
    progress = Progress(log, running(log, competition_id))
    if not 0 < round_number <= len(progress.rounds):
        raise NotFound("unknown_round", "This competition has no round {round}.", round=round_number)
    round_, found = progress.rounds[round_number - 1], log.get(TableRow, table) or log.get(Entered, table)
    if found is None:
        raise Refusal("unknown_table", "{cause}", cause=unknown_table(table).sentence).adding(field="table")
    if found.game != progress.plan["game"] or found.night not in progress.competition.nights:
        raise Refusal(
            "not_in_competition", "Only {game} on this competition's nights counts.", game=Code(progress.plan["game"])
        )
    if any(table == one.id for other in progress.rounds for one in other.tables):
        raise Refusal("no_change", "This table counts already.")
    if instead_of is not None and all(one.id != instead_of for one in round_.tables):
        raise Refusal("unknown_table", "The table to replace is not in this round.").adding(field="instead_of")
    people = found.players if isinstance(found, TableRow) else [one.player for one in log.find(Result, table_id=table)]
    playing_for = progress.entrants.playing_for(round_number)
    for player in (current_id(log, one) for one in people):
        other = round_.table_of.get(playing_for.get(player, ""))
        if other and other.id != instead_of and (other.sides or other.in_play):
            raise Refusal(
                "entered_twice", "{player} already plays in round {round}.", player=player, round=round_number
            )
    _end_tables(context, log, (one for one in round_.tables if one.id == instead_of))
    data = TableCounted(round=round_number, table=table, instead_of=instead_of)
    return {"position": log.append(progress.competition.id, TABLE_COUNTED, data).position}
