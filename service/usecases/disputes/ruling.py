"""A director's rulings: on a dispute, or straight on an action."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field

from events.disputes.disputes import find_testimony, must_be_undecided
from events.disputes.projections import Dispute
from events.disputes.ruled_result import ADJUSTED, CORRECTED, FINE, KINDS, VOID
from events.disputes.rulings import must_be_possible, withdrawal_data
from events.refusal import Refusal
from events.roster.players import current_id
from events.tables.changes import step_in
from events.tables.events import RULING_WITHDRAWN, TABLE_RULED, RulingTerms, StoredChange, TableRuled
from events.tables.table import Ruling, Table, change_between, evolve
from events.texts import clean_note
from events.wording import Json, quoted, say
from service.storage.append import Write
from service.usecases.books.doubts import huge_fine, repeated_fine, same_fine
from service.usecases.callers import DIRECTOR
from service.usecases.context import Context, command, rehearsing
from service.usecases.disputes.disputing import reach_dispute
from service.usecases.disputes.replies import GivenRuling
from service.usecases.doubts import Doubt, heed
from service.usecases.tables.consequences import figures_of
from service.usecases.tables.correcting import (
    TablePreview,
    append_correction,
    conclude,
    must_be_as_previewed,
    preview_of,
)
from service.usecases.tables.loading import load_table, own_seat
from service.usecases.tables.replies import TableAmended
from service.usecases.tables.viewing import view_table

_FIELDS = {
    CORRECTED: ("changes", "account"),
    ADJUSTED: ("points", "chips", "remedy"),
    FINE: ("player", "amount"),
    VOID: ("whole_table",),
}


@dataclass(frozen=True)
class Decision:
    """A ruling as the director gives it. Each kind has its own fields."""

    kind: str
    changes: list[Json] | None = None
    account: str | None = None  # the id of a testimony whose changes are adopted
    points: Mapping[str, int] = field(default_factory=dict)
    chips: Mapping[str, int] = field(default_factory=dict)
    remedy: bool = False  # adjust by what the game's laws propose for the irregularity
    player: str | None = None
    amount: int | None = None
    whole_table: bool = False


@dataclass(frozen=True)
class Matter:
    """What is ruled on: a dispute, or a table's step. With both, the step says which action of the dispute's table."""

    dispute_id: str | None = None
    table_id: str | None = None
    step: int | None = None


@command(DIRECTOR)
def give_ruling(
    context: Context, log: Write, matter: Matter, decision: Decision, reason: str, basis: str | None = None
) -> GivenRuling:
    dispute, table = _find(context, log, matter, basis)
    figures = figures_of(log, table.night) if basis else None
    ruled = _rule(context, log, table, dispute, matter.step, decision, clean_note(reason))
    amended = conclude(context, log, table, ruled, [asdict(matter), asdict(decision)], figures, basis)
    return GivenRuling(**amended, **heed(context, _doubts(log, table, ruled.rulings[-1])), id=ruled.rulings[-1].id)


def preview_ruling(context: Context, matter: Matter, decision: Decision) -> TablePreview:
    return _rehearse(rehearsing(context), matter, decision)


@command(DIRECTOR)
def withdraw_ruling(context: Context, log: Write, table_id: str, ruling_id: str, reason: str) -> TableAmended:
    """Undo what a ruling adjusted, fined or voided, and reopen its dispute. A correction that it made stays."""
    table = load_table(context, log, table_id)
    withdrawn = append_withdrawal(log, table, ruling_id, clean_note(reason))
    return conclude(context, log, table, withdrawn, ruling_id, None, None)


@command(DIRECTOR)
def _rehearse(context: Context, log: Write, matter: Matter, decision: Decision) -> TablePreview:
    dispute, table = _find(context, log, matter, None)
    changes = _changes(log, table, dispute, decision) if decision.kind == CORRECTED else []
    table = view_table(context, log, table).for_preview(changes)
    figures = figures_of(log, table.night)
    ruled = _rule(context, log, table, dispute, matter.step, decision, None)
    return preview_of(context, log, table, ruled, [asdict(matter), asdict(decision)], figures)


def _find(context: Context, log: Write, matter: Matter, basis: str | None) -> tuple[Dispute | None, Table]:
    if matter.dispute_id is None:
        dispute, table = None, load_table(context, log, matter.table_id or "")
    else:
        dispute, table = reach_dispute(context, log, matter.dispute_id)
    must_be_as_previewed(table, basis)
    if dispute:
        must_be_undecided(dispute)
    return dispute, table


def _rule(
    context: Context,
    log: Write,
    table: Table,
    dispute: Dispute | None,
    step: int | None,
    decision: Decision,
    reason: str | None,
) -> Table:
    _must_be_of_its_kind(decision)
    if step is None and dispute is None:
        raise (
            Refusal("missing_field", "`{field}` is missing.", field="step")
            .on_a_page("Something is not filled in.")
            .adding(field="step")
        )
    action_id = dispute.action if dispute else None
    if step is not None:
        action_id = table.action_id(step_in(step, table.play.steps - 1))
    sat_at_table = own_seat(context, log, table) is not None
    for earlier in table.rulings:
        if dispute and not earlier.withdrawal and earlier.event.data["dispute"] == dispute.id:
            table = append_withdrawal(log, table, earlier.id, reason)
    if decision.kind == CORRECTED:
        table = append_correction(log, table, _changes(log, table, dispute, decision), reason, decision.account)
    terms = _terms(context, log, table, action_id, decision)
    data = TableRuled(
        ruling=decision.kind,
        terms=terms,
        action=action_id,
        dispute=dispute.id if dispute else None,
        sat_at_table=sat_at_table or own_seat(context, log, table) is not None,
    )
    return append_ruling(log, table, data, reason)


def append_ruling(log: Write, table: Table, data: TableRuled, reason: str | None) -> Table:
    must_be_possible(table, data["ruling"], data["terms"], data["action"])
    return evolve(table, log.append(table.id, TABLE_RULED, data, {"reason": reason}, after=table.version))


def append_withdrawal(log: Write, table: Table, ruling_id: str, reason: str | None) -> Table:
    data = withdrawal_data(table, ruling_id)
    return evolve(table, log.append(table.id, RULING_WITHDRAWN, data, {"reason": reason}, after=table.version))


def _doubts(log: Write, table: Table, ruling: Ruling) -> Iterator[Doubt]:
    """Yield what is unlikely about a ruling. `table` is as it was before it."""
    rests_on_action = ruling.action and ruling.kind != CORRECTED and not ruling.terms.get("whole_table")
    if rests_on_action and table.step_of(ruling.action) is None:
        sentence = say("The entry that this case is about has been struck. The ruling would hold all the same.")
        yield Doubt("action_struck", sentence)
    for player, chips in ruling.terms.get("fine", {}).items():
        yield from huge_fine(log, table.night, player, chips)
        alike = (other for other in table.rulings_in_force() if other.terms == ruling.terms)
        # A ruling on a dispute replaces that dispute's earlier one, so it repeats nothing.
        if any(other.action == ruling.action for other in alike) and not ruling.event.data["dispute"]:
            yield same_fine(player)
        else:
            yield from repeated_fine(log, table.night, current_id(log, player), chips, table.id)


def _must_be_of_its_kind(decision: Decision) -> None:
    if decision.kind not in KINDS:
        raise Refusal("malformed", "{value} is not one of: {values}.", value=quoted(decision.kind), values=KINDS)
    for kind, names in _FIELDS.items():
        for name in names:
            if kind != decision.kind and getattr(decision, name):
                refusal = Refusal("unknown_field", "`{field}` is only for the kind {kind}.", field=name, kind=kind)
                raise refusal.adding(field=name)


def _changes(log: Write, table: Table, dispute: Dispute | None, decision: Decision) -> list[StoredChange]:
    if (decision.account is None) == (decision.changes is None):
        raise Refusal("malformed", "A ruling that corrects needs either `changes` or the `account` that it adopts.")
    if decision.account is None:
        return table.read_changes(decision.changes)
    changes = find_testimony(log.stream(dispute.id) if dispute else [], decision.account).data["changes"]
    if not changes:
        raise Refusal("nothing_to_adopt", "This account changes no action. Give the `changes` yourself.")
    if any(correction.event.position > int(decision.account) for correction in table.corrections):
        raise Refusal("account_outdated", "The table has been corrected since this account. Take the account again.")
    return changes


def _terms(context: Context, log: Write, table: Table, action_id: str | None, decision: Decision) -> RulingTerms:
    if decision.kind == FINE:
        if decision.player is None or not decision.amount or decision.amount < 0:
            raise Refusal("missing_field", "A fine needs its player and an amount of chips.")
        return RulingTerms(fine={decision.player: decision.amount})
    if decision.remedy and (decision.points or decision.chips):
        raise Refusal("malformed", "Give either `remedy`, or `points` and `chips` of your own.")
    if decision.remedy:
        _must_have_remedy(context, log, table, action_id)
        return RulingTerms(remedy=True)
    terms = RulingTerms(whole_table=True) if decision.whole_table else RulingTerms()
    if chips := change_between({}, decision.chips):
        terms["chips"] = chips
    if points := change_between({}, decision.points):
        terms["points"] = points
    return terms


def _must_have_remedy(context: Context, log: Write, table: Table, action_id: str | None) -> None:
    play, step, view = table.play, table.step_of(action_id), view_table(context, log, table)
    remedy = play.game.remedy(play.state, step) if step is not None and view.has_finding_at(step) else None
    if remedy is None:
        raise Refusal("no_remedy", "The laws propose nothing for this action. Name the irregularity's `step`.")
    if not any(remedy.points.values()):
        raise Refusal("no_remedy", "The laws propose no change of score. {why}", why=remedy.sentence)
    for ruling in table.rulings_in_force():
        if (ruling.action, ruling.kind) == (action_id, ADJUSTED):
            raise Refusal("already_adjusted", "The score is already adjusted for this. Withdraw that ruling first.")
