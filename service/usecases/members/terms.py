"""The club's terms for its members: the time for a dispute, and ratings."""

from events.members.events import MEMBER_TERMS_SET, TERMS_STREAM, MemberTermsSet
from events.members.projections import member_terms
from events.refusal import Refusal
from service.storage.append import Write
from service.storage.read import Read
from service.usecases.callers import ADMIN, DIRECTOR, PLAYER, STAFF
from service.usecases.context import Context, command, query
from service.usecases.replies import Appended

MOST_DISPUTE_DAYS, MOST_UNRATED_TABLES = 366, 1000


@query(*STAFF, PLAYER)
def show_terms(_context: Context, log: Read) -> MemberTermsSet:
    return _present_terms(log)


@command(ADMIN, DIRECTOR)
def set_terms(
    _context: Context,
    log: Write,
    dispute_days: int | None = None,
    ratings: bool | None = None,
    rated_after: int | None = None,
) -> Appended:
    """Change the terms that are given."""
    old = _present_terms(log)
    new = MemberTermsSet(
        dispute_days=old["dispute_days"] if dispute_days is None else dispute_days,
        ratings=old["ratings"] if ratings is None else ratings,
        rated_after=old["rated_after"] if rated_after is None else rated_after,
    )
    if not 0 <= new["dispute_days"] <= MOST_DISPUTE_DAYS:
        raise Refusal(
            "out_of_range", "The time for a dispute is from 0 to {most} days.", most=MOST_DISPUTE_DAYS
        ).adding(field="dispute_days")
    if not 1 <= new["rated_after"] <= MOST_UNRATED_TABLES:
        raise Refusal("out_of_range", "A rating needs from 1 to {most} tables.", most=MOST_UNRATED_TABLES).adding(
            field="rated_after"
        )
    if new == old:
        raise Refusal("no_change", "Say what should change.")
    return {"position": log.append(TERMS_STREAM, MEMBER_TERMS_SET, new).position}


def _present_terms(log: Read) -> MemberTermsSet:
    terms = member_terms(log)
    return MemberTermsSet(dispute_days=terms.dispute_days, ratings=terms.ratings, rated_after=terms.rated_after)
