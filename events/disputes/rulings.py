"""What a ruling does. It is a difference tied to an action, kept beside the verdict until it is withdrawn."""

from collections.abc import Mapping
from typing import NamedTuple

from events.books.projections import CHIPS, FINES, player_account, pot_account
from events.games.play import not_at_table, stake_chips, summed
from events.log.event_type import BookLine
from events.refusal import NotFound, Refusal
from events.tables.events import RuledDifference, RulingEffect, RulingTerms, RulingWithdrawn
from events.tables.rounds import round_of
from events.tables.table import Ruling, Table, change_between
from events.wording import NOTHING, quoted

STANDS, CORRECTED, ADJUSTED, FINE, VOID = KINDS = ("stands", "corrected", "adjusted", "fine", "void")


class Terms(NamedTuple):
    """What the director decided. All else that is stored follows from these and the table."""

    kind: str
    chips: Mapping[str, int] = NOTHING  # the table's own
    points: Mapping[str, int] = NOTHING
    fine: Mapping[str, int] = NOTHING  # the club's chips
    whole_table: bool = False

    @classmethod
    def stored_in(cls, data: RulingTerms) -> "Terms":
        kind, fine = data["ruling"], data.get("fine", {})
        if difference := data.get("difference"):
            chips, points = difference.get("chips", {}), difference.get("points", {})
            return cls(kind, chips, points, fine, difference.get("void", False))
        return cls(kind, fine=fine)

    @classmethod
    def decided_in(cls, data: RulingTerms) -> "Terms":
        """Read the terms as the director gave them, before a stake added its chips."""
        terms = cls.stored_in(data)
        return terms._replace(chips=change_between(data.get("stake", {}), terms.chips))


def ruling_data(table: Table, terms: Terms, action_id: str | None) -> RulingTerms:
    if terms.kind == VOID:
        terms = _voiding(table, terms, action_id)
    elif terms.kind == ADJUSTED:
        _must_be_adjustment(table, terms)
    for player in (*terms.chips, *terms.points, *terms.fine):
        if player not in table.play.tally.chips:
            raise not_at_table(player)
    if stake := _stake_on(table, terms.points):
        terms = terms._replace(chips=summed(terms.chips, stake))
    data = RulingTerms(ruling=terms.kind, action=action_id, stake=stake, **_effect(table, terms, 1))
    if not stake:
        del data["stake"]
    return data


def withdrawal_data(table: Table, ruling_id: str) -> RulingWithdrawn:
    ruling = find_ruling(table, ruling_id)
    if ruling.withdrawal:
        raise Refusal("already_withdrawn", "This ruling has already been withdrawn.")
    data = ruling.event.data
    terms = Terms.stored_in(data)
    if terms.chips:
        _must_not_be_void(table)
    return RulingWithdrawn(
        withdraws=ruling.id, action=data["action"], dispute=data["dispute"], **_effect(table, terms, -1)
    )


def find_ruling(table: Table, ruling_id: str) -> Ruling:
    for ruling in table.rulings:
        if ruling.id == ruling_id:
            return ruling
    raise NotFound("unknown_ruling", "This table has no ruling {id}.", id=quoted(ruling_id))


def is_void(table: Table) -> bool:
    return any(terms.whole_table for terms in _in_force(table))


def with_rulings(table: Table) -> tuple[Mapping[str, int], Mapping[str, int]]:
    """Return the table's chips and points once the adjustments in force are added."""
    chips, points = table.play.tally.chips, table.play.tally.points
    for terms in _in_force(table):
        chips, points = summed(chips, terms.chips), summed(points, terms.points)
    return chips, points


def must_keep_ruled_players(table: Table) -> None:
    for terms in _in_force(table):
        for player in (*terms.chips, *terms.points):
            if player not in table.play.tally.chips:
                raise Refusal("ruling_in_force", "A ruling adjusts {player}'s score. Withdraw it first.", player=player)


def _in_force(table: Table) -> list[Terms]:
    return [Terms.stored_in(ruling.event.data) for ruling in table.rulings_in_force()]


def _stake_on(table: Table, points: Mapping[str, int]) -> dict[str, int]:
    """Work out the chips that a change of points is worth, at a table that plays for a stake."""
    stake, before = table.play.options.get("stake"), with_rulings(table)[1]
    return change_between(stake_chips(before, stake), stake_chips(summed(before, points), stake)) if stake else {}


def _must_be_adjustment(table: Table, terms: Terms) -> None:
    _must_not_be_void(table)
    if not any((*terms.chips.values(), *terms.points.values())):
        raise Refusal("no_adjustment", "An adjustment needs points or chips that change something.")
    if total := sum(terms.chips.values()):
        raise Refusal("unbalanced", "The chips sum to {total}. What one player gains, others give.", total=total)


def _must_not_be_void(table: Table) -> None:
    if is_void(table):
        raise Refusal("table_void", "This table is void. Withdraw that ruling first.")


def _voiding(table: Table, terms: Terms, action_id: str | None) -> Terms:
    """Work out the terms that void the whole table, or that undo the chips and points of the action's round."""
    _must_not_be_void(table)
    if terms.whole_table:
        return Terms(VOID, whole_table=True)
    step = table.step_of(action_id)
    if step is None or all(round_.end <= step for round_ in table.play.tally.rounds):
        raise Refusal("round_not_over", "Only a finished round can be void. Record a misdeal, or void the table.")
    span = round_of(table.play, step)
    steps = table.steps()[span.start : span.stop]
    voided = {ruling.event.data["action"] for ruling in table.rulings_in_force() if ruling.event.data["ruling"] == VOID}
    if any(taken.id in voided for taken in steps):
        raise Refusal("already_void", "This round is already void.")
    chips: Mapping[str, int] = NOTHING
    points: Mapping[str, int] = NOTHING
    for taken in steps:
        chips, points = summed(chips, taken.outcome.chips), summed(points, taken.outcome.points)
    if "stake" in table.play.options:
        chips = NOTHING  # the last round pays the stake of them all, so a round's share follows from its points
    if sum(chips.values()):
        raise Refusal("pot_carried", "This round shares its pot with another. Adjust the chips, or void the table.")
    return Terms(VOID, change_between(chips, {}), change_between(points, {}))


def _effect(table: Table, terms: Terms, sign: int) -> RulingEffect:
    """Work out what a ruling changes in the standings and the ledger. `sign` is -1 for its withdrawal."""
    chips, points, fine = (_times(sign, amounts) for amounts in (terms.chips, terms.points, terms.fine))
    effect, difference = RulingEffect(), RuledDifference(ranks_by=table.play.game.plays_for)
    if chips:
        difference["chips"] = chips
    if points:
        difference["points"] = points
    if terms.whole_table:
        difference["void"], chips = sign > 0, _times(-sign, with_rulings(table)[0])
    if chips or points or terms.whole_table:
        effect["difference"] = difference
    lines = {player_account(player): amount for player, amount in chips.items()}
    lines = _times(table.chip_value, lines | {pot_account(table.id): -sum(chips.values())})
    if fine:
        lines = {player_account(player): -amount for player, amount in fine.items()} | {FINES: sum(fine.values())}
        effect["fine"] = fine
    if lines:
        postings: list[BookLine] = [[account, CHIPS, amount] for account, amount in sorted(lines.items())]
        effect |= RulingEffect(kind=FINE if fine else "ruling", night=table.night, table=table.id, postings=postings)
    return effect


def _times(factor: int, amounts: Mapping[str, int]) -> dict[str, int]:
    return {holder: factor * amount for holder, amount in amounts.items() if factor * amount}
