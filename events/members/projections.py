"""The club's present terms for its members."""

from typing import NamedTuple

from events.log.envelope import Event
from events.log.projection import Facts, Rows, projection
from events.members.events import TERMS_STREAM, MemberTermsSet


@projection("proj_member_terms")
class MemberTerms(NamedTuple):
    id: str = TERMS_STREAM
    dispute_days: int = 7  # with 0, a member's link raises no dispute
    ratings: bool = True
    rated_after: int = 10  # tables of one game


def member_terms(facts: Facts) -> MemberTerms:
    return facts.get(MemberTerms, TERMS_STREAM) or MemberTerms()


def set_terms(rows: Rows, event: Event[MemberTermsSet]) -> None:
    rows.put(MemberTerms(TERMS_STREAM, **event.data))
