"""Storing a phone's waiting entries in their right places among those recorded meanwhile, and previewing that.

A phone only adds. What it puts before a recorded entry is stored as a correction under its name, so the director sees
it and the table as it stood can be replayed. A director can also strike entries, and can do all this on a closed night.
"""

from typing import NamedTuple, TypedDict

from events.games.game import Action, Outcome
from events.games.play import record
from events.nights.nights import find_night, must_be_open
from events.refusal import Refusal, Stale
from events.tables.events import StoredChange
from events.tables.table import Table, change_between
from events.wording import Sentence, say
from service.storage.append import Write
from service.storage.read import Read
from service.usecases.basis import basis_of
from service.usecases.callers import DIRECTOR, SCORER
from service.usecases.context import Context, command, rehearsing, settle_decisions
from service.usecases.tables import lining_up
from service.usecases.tables.comparing import difference
from service.usecases.tables.correcting import append_correction
from service.usecases.tables.due_player import read_entry
from service.usecases.tables.lining_up import Line, Order
from service.usecases.tables.loading import load_table
from service.usecases.tables.meanwhile import Meanwhile, compare, read_waiting
from service.usecases.tables.presence import must_be_free_to_join
from service.usecases.tables.recording import enter_action
from service.usecases.tables.replies import TableDifference
from service.usecases.tables.viewing import view_table

REASON = say("Entries that had waited on a phone were put in their places.")


class ShownLine(TypedDict):
    line: Line
    recorded: str | None  # in words
    added: str | None  # the waiting entry in words, with its player, if it fits
    gains: dict[str, int]  # points, or else chips, in this order
    is_undo: bool
    is_done: bool  # an undo whose entry has gone already
    is_fixed: bool
    waits: bool  # it is not stored with the others, but stays in the phone's queue
    cause: str | None  # why it does not fit
    moves: list[str]


class OrderPreview(TypedDict):
    game: str
    lines: list[ShownLine]
    basis: str  # sent back with the order, it makes sure that nothing has been entered since
    is_renewed: bool  # something has, so this is not the order that was sent
    is_behind: bool  # the record is older than what the phone has seen, as after a restore
    is_amended: bool
    is_night_open: bool
    corrects: bool
    score: TableDifference | None  # None if the order cannot be saved


class StoredOrder(TypedDict):
    version: int
    waiting: list[str]  # the keys of the entries that stay in the queue
    dropped: list[str]


class Trial(NamedTuple):
    """An order played through, as far as it fits."""

    taken: dict[Line, tuple[Action, Outcome]]
    waiting: list[Line]  # left in the queue, to be judged one by one
    misfit: tuple[Line, Refusal] | None

    @property
    def is_blocked(self) -> bool:
        return self.misfit is not None and not self.waiting


@command(DIRECTOR, SCORER)
def store_order(context: Context, log: Write, table_id: str, entries: object, order: object, basis: str) -> StoredOrder:
    """Store a phone's waiting entries in an order that has been previewed."""
    table, meanwhile = _load(context, log, table_id, entries)
    if basis != _basis(log, table, meanwhile):
        raise Stale("stale_basis", "Something was entered meanwhile. Check the order again.")
    lines = lining_up.read_order(order)
    lining_up.must_be_allowed(meanwhile, lines)
    trial = _try(context, log, table, meanwhile, lines)
    if trial.misfit and trial.is_blocked:
        raise trial.misfit[1]
    return StoredOrder(
        version=_store(context, log, table, lines, trial).version,
        waiting=[line.waiting for line in trial.waiting if line.waiting],
        dropped=[line.waiting for line in lines if line.waiting and line.is_dropped and not line.recorded],
    )


def preview_order(
    context: Context, table_id: str, entries: object, order: object, basis: str | None, move: str | None
) -> OrderPreview:
    """Show an order after one more move, with its score. It is really appended, and then rolled back.

    With no `basis`, or one that is out of date, the likeliest order is shown, keeping only what `order` had dropped.
    """
    return _rehearse(rehearsing(context), table_id, entries, order, basis, move)


@command(DIRECTOR, SCORER)
def _rehearse(
    context: Context, log: Write, table_id: str, entries: object, order: object, basis: str | None, move: str | None
) -> OrderPreview:
    table, meanwhile = _load(context, log, table_id, entries)
    lines, current = lining_up.read_order(order), _basis(log, table, meanwhile)
    if basis == current:
        lining_up.must_be_allowed(meanwhile, lines)
        lines = lining_up.moved(meanwhile, lines, move) if move else lines
    else:
        lines = lining_up.likeliest_order(table.play, meanwhile, [line.waiting for line in lines if line.is_dropped])
    trial, score = _try(context, log, table, meanwhile, lines), None
    shown, is_open = _describe(context, log, table, meanwhile, lines, trial), find_night(log, table.night).is_open
    if not trial.is_blocked:
        after = _store(context, log, table, lines, trial)
        settle_decisions(context, log)
        score = difference(view_table(context, log, table), view_table(context, log, table, after))
    return OrderPreview(
        game=table.play.game.name,
        lines=shown,
        basis=current,
        is_renewed=basis not in (None, current),
        is_behind=min(entry.version for entry in meanwhile.waiting.values()) > table.version,
        is_amended=meanwhile.is_amended,
        is_night_open=is_open,
        corrects=any(line.is_added for line in lines[: lining_up.end_of_recorded(lines)]),
        score=score,
    )


def _load(context: Context, log: Write, table_id: str, entries: object) -> tuple[Table, Meanwhile]:
    table = load_table(context, log, table_id)
    if not context.caller.has(DIRECTOR):
        must_be_open(log, table.night)
    return table, compare(context, log, table, read_waiting(entries, log.now))


def _basis(log: Read, table: Table, meanwhile: Meanwhile) -> str:
    entries = [(entry.key, entry.version) for entry in meanwhile.waiting.values()]
    return f"{table.version}-{basis_of([entries, meanwhile.fixed, find_night(log, table.night).is_open])}"


def _try(context: Context, log: Read, table: Table, meanwhile: Meanwhile, lines: Order) -> Trial:
    """Play an order through. Entries after the last recorded one can wait, if one does not fit or cards are hidden."""
    steps, end = table.steps(), lining_up.end_of_recorded(lines)
    play = table.play_after(len(steps) - len(meanwhile.recorded))
    is_open = find_night(log, table.night).is_open
    taken: dict[Line, tuple[Action, Outcome]] = {}
    for place, line in enumerate(lines):
        if line.is_dropped:
            continue
        if place >= end and meanwhile.has_hidden_cards:
            return Trial(taken, [later for later in lines[place:] if later.is_added], None)
        try:
            if line.recorded:
                action = steps[meanwhile.recorded[line.recorded].step].action
            else:
                action = read_entry(play, meanwhile.waiting[line.waiting or ""].action)
                action |= {"irregular": True} if line.stands else {}
            play, outcome = record(play, action)
            for player in outcome.joined if line.is_added and not context.caller.has(DIRECTOR) else ():
                must_be_free_to_join(context, log, table, player)
        except Refusal as refusal:
            rest = [later for later in lines[place:] if later.is_added] if place >= end and is_open else []
            return Trial(taken, rest, (line, refusal))
        taken[line] = action, outcome
    return Trial(taken, [], None)


def _store(context: Context, log: Write, table: Table, lines: Order, trial: Trial) -> Table:
    """Append what goes before recorded entries as one correction, and what follows them as ordinary entries."""
    changes: list[StoredChange] = []
    added: list[Action] = []
    for line in lines:
        if line.is_added and line in trial.taken:
            added.append(trial.taken[line][0])
        elif line.recorded and line.is_dropped:
            changes.append({"action": line.recorded, "with": None})
        elif line.recorded and added:
            changes.append({"before": line.recorded, "insert": added})
            added = []
    if added and not find_night(log, table.night).is_open:
        changes.append({"before": None, "insert": added})
        added = []
    if changes:
        table = append_correction(log, table, changes, REASON.render(translate=context.translate))
    for action in added:
        table = enter_action(context, log, table, action)
    return table


def _describe(
    context: Context, log: Read, table: Table, meanwhile: Meanwhile, lines: Order, trial: Trial
) -> list[ShownLine]:
    view, waiting, shown = view_table(context, log, table), set(trial.waiting), []
    steps = table.steps()
    for place, line in enumerate(lines):
        action, outcome = trial.taken.get(line, (None, Outcome()))
        refusal = trial.misfit[1] if trial.misfit and trial.misfit[0] == line else None
        can_stand = bool(refusal and refusal.details.get("can_stand"))
        is_undo = line.waiting in meanwhile.undone
        shown.append(
            ShownLine(
                line=line,
                recorded=view.narrate(steps[meanwhile.recorded[line.recorded].step].action) if line.recorded else None,
                added=view.narrate(action) if action and line.is_added else None,
                gains=change_between({}, outcome.points or outcome.chips),
                is_undo=is_undo,
                is_done=is_undo and not meanwhile.undone[line.waiting or ""],
                is_fixed=lining_up.is_fixed(meanwhile, line),
                waits=line in waiting,
                cause=view.words(_cause(refusal, can_stand=can_stand)) if refusal else None,
                moves=[move for move in lining_up.moves_of(meanwhile, lines, place) if move != "stand" or can_stand],
            )
        )
    return shown


def _cause(refusal: Refusal, *, can_stand: bool) -> Sentence:
    cause: Sentence = refusal.sentence.facts["what"] if can_stand else refusal.sentence.for_a_page()
    return cause
