"""The events of a dispute. A ruling on one is an event of its table."""

from typing import TypedDict

from events.log.event_type import EventType, NoData
from events.log.readers import AT_TABLE, STAFF, when
from events.tables.events import StoredChange
from events.wording import say


class DisputeRaised(TypedDict):
    table: str
    night: str
    action: str | None
    call: bool


class DisputeMoved(TypedDict):
    action: str


class TestimonyGiven(TypedDict):
    by: str | None
    changes: list[StoredChange]
    hands: dict[str, list[str]]


DISPUTE_RAISED = EventType(
    "dispute.raised",
    DisputeRaised,
    "A dispute over an action, or with `call` a bare call for the director.",
    stream="the dispute",
    texts=("text",),
    says=[when(say("The table calls the director."), call=True), say("A dispute is raised.")],
    seen_by=STAFF.see("table", "night", "action", "call", "text") | AT_TABLE.see("table", "night", "action", "call"),
)
DISPUTE_MOVED = EventType(
    "dispute.moved",
    DisputeMoved,
    "The dispute or call was about another `action`.",
    stream="the dispute",
    says=say("The dispute is moved to another entry."),
    seen_by=STAFF.see("action") | AT_TABLE.see("action"),
)
TESTIMONY_GIVEN = EventType(
    "dispute.account_given",
    TestimonyGiven,
    "One side's account: the changes that it would make to the record, and the cards that it remembers.",
    stream="the dispute",
    texts=("text",),
    says=[say("{by} gives an account of what happened."), say("An account of what happened is given.")],
    seen_by=STAFF.see("by") | AT_TABLE.see("by"),
)
DISPUTE_APPEALED = EventType(
    "dispute.appealed",
    NoData,
    "The ruling holds until another replaces it.",
    stream="the dispute",
    texts=("text",),
    says=say("The ruling is appealed against."),
    seen_by=STAFF.see("text") | AT_TABLE.see(),
)
DISPUTE_WITHDRAWN = EventType(
    "dispute.withdrawn",
    NoData,
    "A dispute, a call or an appeal is dropped.",
    stream="the dispute",
    texts=("text",),
    says=say("A dispute, a call or an appeal is dropped."),
    seen_by=STAFF.see("text") | AT_TABLE.see(),
)
