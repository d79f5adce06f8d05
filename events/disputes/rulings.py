"""Which rulings a director may give or withdraw. `ruled_result.py` works out what they are worth."""

from events.disputes.ruled_result import ADJUSTED, VOID, RuledTable, is_void
from events.games.play import not_at_table
from events.refusal import NotFound, Refusal
from events.tables.events import RulingTerms, RulingWithdrawn
from events.tables.table import Ruling, Table
from events.wording import quoted


def must_be_possible(table: Table, kind: str, terms: RulingTerms, action_id: str | None) -> None:
    if kind in (ADJUSTED, VOID) and is_void(table):
        raise Refusal("table_void", "This table is void. Withdraw that ruling first.")
    if kind == VOID and not terms.get("whole_table"):
        _must_be_voidable(table, action_id)
    elif kind == ADJUSTED and not terms.get("remedy"):
        _must_be_adjustment(terms)
    for player in (*_adjusted_players(terms), *terms.get("fine", ())):
        if player not in table.play.tally.chips:
            raise not_at_table(player)


def withdrawal_data(table: Table, ruling_id: str) -> RulingWithdrawn:
    ruling = find_ruling(table, ruling_id)
    if ruling.withdrawal:
        raise Refusal("already_withdrawn", "This ruling has already been withdrawn.")
    return RulingWithdrawn(withdraws=ruling.id, action=ruling.action, dispute=ruling.event.data["dispute"])


def find_ruling(table: Table, ruling_id: str) -> Ruling:
    for ruling in table.rulings:
        if ruling.id == ruling_id:
            return ruling
    raise NotFound("unknown_ruling", "This table has no ruling {id}.", id=quoted(ruling_id))


def must_keep_ruled_players(table: Table) -> None:
    for ruling in table.rulings_in_force():
        for player in _adjusted_players(ruling.terms):
            if player not in table.play.tally.chips:
                raise Refusal("ruling_in_force", "A ruling adjusts {player}'s score. Withdraw it first.", player=player)


def _adjusted_players(terms: RulingTerms) -> list[str]:
    return [*terms.get("chips", ()), *terms.get("points", ())]


def _must_be_adjustment(terms: RulingTerms) -> None:
    if not _adjusted_players(terms):
        raise Refusal("no_adjustment", "An adjustment needs points or chips that change something.")
    if total := sum(terms.get("chips", {}).values()):
        raise Refusal("unbalanced", "The chips sum to {total}. What one player gains, others give.", total=total)


def _must_be_voidable(table: Table, action_id: str | None) -> None:
    ruled = RuledTable(table)
    number = ruled.round_of(action_id)
    if number is None or number >= len(table.play.tally.rounds):
        raise Refusal("round_not_over", "Only a finished round can be void. Record a misdeal, or void the table.")
    if number in ruled.void_rounds:
        raise Refusal("already_void", "This round is already void.")
    steps = table.steps()
    if sum(sum(steps[step].outcome.chips.values()) for step in ruled.steps_of({number})):
        raise Refusal("pot_carried", "This round shares its pot with another. Adjust the chips, or void the table.")
