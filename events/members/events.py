"""The club's terms for its members."""

from typing import TypedDict

from events.log.event_type import EventType
from events.log.readers import RESULTS_READERS, when
from events.wording import say

TERMS_STREAM = "members"


class MemberTermsSet(TypedDict):
    dispute_days: int
    ratings: bool
    rated_after: int


MEMBER_TERMS_SET = EventType(
    "members.terms_set",
    MemberTermsSet,
    "For how many days a member may dispute a finished table, whether `ratings` are shown, and after how many tables.",
    stream="`members`",
    says=[
        when(say("Ratings are on. Days in which a member may raise a dispute: {dispute_days}."), ratings=True),
        say("Ratings are off. Days in which a member may raise a dispute: {dispute_days}."),
    ],
    seen_by=RESULTS_READERS.see("dispute_days", "ratings", "rated_after"),
)
