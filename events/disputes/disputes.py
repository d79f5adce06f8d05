"""Finding disputes, and telling which of them wait for a director."""

from collections.abc import Iterable

from events.disputes.events import TESTIMONY_GIVEN, TestimonyGiven
from events.disputes.projections import Dispute
from events.log.envelope import AnyEvent, Event
from events.log.projection import Facts
from events.refusal import NotFound, Refusal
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
    if dispute.status == "withdrawn":
        raise Refusal("dispute_withdrawn", "This dispute was withdrawn. Raise a new one.")
