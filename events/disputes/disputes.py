"""Finding disputes, and telling which of them wait for a director."""

from collections.abc import Iterable, Sequence

from events.disputes.events import DISPUTE_MOVED, DISPUTE_RAISED, TESTIMONY_GIVEN, TestimonyGiven
from events.disputes.projections import Dispute
from events.log.envelope import AnyEvent, Event
from events.log.projection import Facts
from events.refusal import NotFound, Refusal
from events.tables.table import Table
from events.wording import quoted


def find_dispute(facts: Facts, dispute_id: str) -> Dispute:
    dispute = facts.get(Dispute, dispute_id)
    if dispute is None:
        raise NotFound("unknown_dispute", "This club has no dispute {id}.", id=quoted(dispute_id))
    return dispute


def find_testimony(history: Iterable[AnyEvent], testimony_id: str) -> Event[TestimonyGiven]:
    """Find a testimony among a dispute's events. Its id is its log position."""
    for event in TESTIMONY_GIVEN.among(history):
        if str(event.position) == testimony_id:
            return event
    raise Refusal("unknown_account", "This dispute has no account {id}.", id=quoted(testimony_id))


def open_disputes(facts: Facts, night: str) -> list[Dispute]:
    """List a night's disputes, appeals and calls that wait for a director, oldest first."""
    return [dispute for dispute in facts.find(Dispute, night=night) if dispute.is_open]


def must_be_undecided(dispute: Dispute) -> None:
    if dispute.status == "ruled":
        raise Refusal("already_ruled", "This dispute has been ruled on. Appeal, or withdraw the ruling, to reopen it.")
    must_not_be_withdrawn(dispute)


def must_not_be_withdrawn(dispute: Dispute) -> None:
    if dispute.status == "withdrawn":
        raise Refusal("dispute_withdrawn", "This dispute was withdrawn. Raise a new one.")


def actions_since(history: Sequence[AnyEvent], position: int) -> list[str | None]:
    """List the action that a dispute was about at a log position, and each to which it has been moved since."""
    actions = [DISPUTE_RAISED.expect(history[0]).data["action"]]
    for moved in DISPUTE_MOVED.among(history):
        actions = [*(actions if moved.position > position else ()), moved.data["action"]]
    return actions


def likely_step(table: Table, dispute: Dispute, history: Sequence[AnyEvent]) -> int | None:
    """Find the step that a call was probably about, if it was made during a round entered only as a result."""
    if not dispute.is_call or dispute.status == "withdrawn" or DISPUTE_MOVED.among(history):
        return None
    moves, called_at = table.play.game.moves, table.step_of(dispute.action)
    if dispute.action and called_at is None:
        return None
    first = 0 if called_at is None else called_at + 1
    for number, step in enumerate(table.steps()[first:], start=first):
        move = moves[step.action["type"]]
        if move.deals or move.lays or move.scraps:
            return None
        if step.outcome.ends_round:
            return number
    return None
